"""One simulated delve: a plan and a number in, a crawl in memory out."""

from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from tenfoot.crawl import Crawl, locked_game
from tenfoot.engine.history import MemoryJournal, Setup
from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.party import Character
from tenfoot.model.state import State
from tenfoot.model.tables import Linked, Table
from tenfoot.playtest.bot.driver import Driver
from tenfoot.playtest.bot.play import play
from tenfoot.playtest.bot.rules_knowledge import RulesKnowledge
from tenfoot.playtest.bot.styles import Style
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.store.crawl_file import CrawlFile


class Variant(Struct, frozen=True, dict=True):
    """One column of a report: some rules, a party, and how it plays."""

    name: str
    rules: Ruleset
    party: tuple[Character, ...]
    style: Style
    setting: str = ""
    """In a sweep, the one that has been changed, as "light.torch=4"."""

    @property
    def title(self) -> str:
        return f"{self.name} {self.setting}".rstrip()

    @cached_property
    def known_rules(self) -> RulesKnowledge:
        return RulesKnowledge(self.rules, self.party)


class Plan(Struct, frozen=True, dict=True):
    """All that a worker needs, as values. It names no file."""

    variants: tuple[Variant, ...]
    dungeon: Dungeon
    table: Table | None
    seed: int

    @cached_property
    def atlas(self) -> Atlas:
        """One for all the delves, so that each room is surveyed once."""
        return Atlas(self.dungeon, Linked(self.table, {}) if self.table else None)


class Delve(NamedTuple):
    setup: Setup
    journal: MemoryJournal
    ending: str
    state: State

    def save(self, path: Path) -> None:
        first, *rest = self.journal.records(0, self.journal.head)
        file = CrawlFile.create(path, self.setup, first)
        try:
            with file.transaction(write=True):
                for record in rest:
                    file.append(record, None)
        finally:
            file.close()


def delve(plan: Plan, variant: Variant, run: int) -> Delve:
    """Play the run of this number. Every variant gives it the same seed."""
    seed = int.from_bytes(blake2b(f"{plan.seed}/{run}".encode(), digest_size=7).digest())
    setup, journal = Setup(seed, variant.rules, plan.dungeon, plan.table), MemoryJournal()
    crawl = Crawl(setup, journal)
    with locked_game(crawl, write=True) as game:
        game.atlas = plan.atlas
        game.begin([one.copy() for one in variant.party], None)
    ending = play(Driver(crawl, journal, seed, variant.known_rules, variant.style))
    with locked_game(crawl) as game:
        return Delve(setup, journal, ending, game.state)
