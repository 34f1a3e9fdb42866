"""Tenfoot keeps the clock of a tabletop dungeon crawl. Only the names exported here are public."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

# An older Python must be able to read this file, or it would give a syntax error in place of the message.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"Tenfoot needs Python 3.11 or later, and this is Python {sys.version.split()[0]}.\n"
        "Install a newer one and try again, or use start-mac.command or start-windows.cmd, which fetch their own."
    )

from tenfoot.errors import BadFile, Refused, TenfootError

if TYPE_CHECKING:
    from tenfoot.crawl import Crawl
    from tenfoot.formats.dungeon_check import Flaw
    from tenfoot.playtest.bot.player import Player
    from tenfoot.playtest.dungeon_playtest import report_dungeon
    from tenfoot.playtest.dungeon_report import DungeonReport
    from tenfoot.playtest.odds import Odds, odds
    from tenfoot.playtest.report import Report
    from tenfoot.playtest.simulation import simulate
    from tenfoot.playtest.tuning import Tuning, tune
    from tenfoot.prep.dungeons import check_dungeon, convert_dungeon, dungeon_from_seed, generate_dungeon, stock_dungeon
    from tenfoot.prep.handouts import journal_markdown, map_svg, turn_sheet
    from tenfoot.prep.library import add_dungeon
    from tenfoot.prep.parties import export_party
    from tenfoot.prep.safekeeping import list_copies, recover_crawl, restore_copy
    from tenfoot.prep.tables import RollTable, TableRoll, read_tables
    from tenfoot.store.copies import KeptCopy
    from tenfoot.store.recovery.saving import Recovery
    from tenfoot.views.entries import Entry
    from tenfoot.views.view import View

__all__ = [
    "BadFile", "Crawl", "DungeonReport", "Entry", "Flaw", "KeptCopy", "Odds", "Player", "Recovery", "Refused", "Report",
    "RollTable", "TableRoll", "TenfootError", "Tuning", "View", "add_dungeon", "check_dungeon", "convert_dungeon",
    "dungeon_from_seed", "export_party", "generate_dungeon", "journal_markdown", "list_copies", "map_svg", "odds",
    "read_tables", "recover_crawl", "report_dungeon", "restore_copy", "simulate", "stock_dungeon", "tune", "turn_sheet",
]  # fmt: skip

# Each is imported on first use, so that a command pays only for what it needs.
_HOMES = {
    "crawl": ("Crawl",),
    "formats.dungeon_check": ("Flaw",),
    "playtest.bot.player": ("Player",),
    "playtest.dungeon_playtest": ("report_dungeon",),
    "playtest.dungeon_report": ("DungeonReport",),
    "playtest.odds": ("Odds", "odds"),
    "playtest.report": ("Report",),
    "playtest.simulation": ("simulate",),
    "playtest.tuning": ("Tuning", "tune"),
    "prep.dungeons": ("check_dungeon", "convert_dungeon", "dungeon_from_seed", "generate_dungeon", "stock_dungeon"),
    "prep.handouts": ("journal_markdown", "map_svg", "turn_sheet"),
    "prep.library": ("add_dungeon",),
    "prep.parties": ("export_party",),
    "prep.safekeeping": ("list_copies", "recover_crawl", "restore_copy"),
    "prep.tables": ("RollTable", "TableRoll", "read_tables"),
    "store.copies": ("KeptCopy",),
    "store.recovery.saving": ("Recovery",),
    "views.entries": ("Entry",),
    "views.view": ("View",),
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return globals().setdefault(name, getattr(import_module(f"{__name__}.{home}"), name))
    raise AttributeError(f"module 'tenfoot' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
