"""Has the files that an order names read, so that its procedure is given only values."""

from collections.abc import Sequence
from typing import Protocol

import msgspec
from msgspec.structs import replace

from tenfoot.engine import edits_in_play, steps
from tenfoot.engine.bestiaries import Bestiaries
from tenfoot.engine.stored_sites import StoredSites
from tenfoot.engine.visits import DungeonFinder
from tenfoot.errors import ArmourEitherWay, Refused
from tenfoot.model.dungeon import Describable, Dungeon
from tenfoot.model.edits import Edit
from tenfoot.model.events.table import RulesChanged
from tenfoot.model.monsters import Monster
from tenfoot.model.orders import (
    AddParty,
    Admit,
    ChangeRules,
    Describe,
    EditDungeon,
    Order,
    Rewrite,
    UseTable,
)
from tenfoot.model.party import Character
from tenfoot.model.state import FIRST_SITE
from tenfoot.model.tables import Linked
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.referee.describing import part_meant
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.words import listing


class Files(Protocol):
    """Reads what a line names, which the engine may not do for itself."""

    @property
    def dungeons(self) -> DungeonFinder: ...

    def amended(self, rules: Ruleset, order: ChangeRules, dungeons: Sequence[Dungeon]) -> tuple[Ruleset, str, str]:
        """The rules that an order asks for, a summary for the referee, and what players may be told."""

    def table(self, source: str) -> Linked: ...

    def party(self, rules: Ruleset, source: str) -> list[Character]: ...

    def bestiary(self, source: str) -> tuple[str, Sequence[Monster], Sequence[str]]:
        """Its name, its monsters, and notes on how it was read."""

    def library(self, *, afresh: bool) -> Bestiaries:
        """As it was when last read, unless `afresh`."""

    def revised(self, part: Describable, key: str, value: str) -> Describable:
        """A part of the dungeon with one key changed, which is checked as it would be in a file."""

    def edited(self, dungeon: Dungeon, edits: Sequence[Edit]) -> tuple[Dungeon, str]:
        """The dungeon after some edits, checked likewise, and what was done in a few words."""


def with_files_read(ctx: Context, order: Order, files: Files) -> Order:
    steps.admit(ctx, order)  # Only the referee may have a file read.
    match order:
        case UseTable() if order.source:
            return replace(order, table=files.table(order.source))
        case AddParty():
            return _newcomers(ctx.rules, order.source, files)
        case Describe():
            return Rewrite(order, files.revised(part_meant(ctx, order), order.key, order.value))
        case EditDungeon():
            return edits_in_play.change_for(ctx.atlas, ctx.state, order.edits, files.edited)
    return order


def _newcomers(rules: Ruleset, source: str, files: Files) -> Admit:
    try:
        return Admit(tuple(files.party(rules, source)))
    except ArmourEitherWay as doubt:
        upwards, downwards = (tuple(files.party(rules, f"{source}#{way}")) for way in ("aac", "dac"))
        return Admit(upwards, downwards, doubt.figure)


def rules_change(now: Situation, order: ChangeRules, files: Files, stored: StoredSites) -> RulesChanged:
    """It is refused if anyone who has been met, in any dungeon, would be left without a sheet."""
    state = now.state
    if not now.referee:
        raise Refused("Only the referee can change the rules.", code="referee_only")
    if state.encounter and state.encounter.round:
        raise Refused("The rules cannot change in the middle of a fight. Finish it first.", code="in_encounter")
    sites = state.sites or [FIRST_SITE]
    dungeons = [stored.as_written(state, site).dungeon for site in sites]
    rules, summary, public = files.amended(now.rules, order, dungeons)
    met = [group for site in sites for groups in stored.state_of(state, site).occupants.values() for group in groups]
    met += state.encounter.groups if state.encounter else ()
    for one in (*state.party.members, *(foe for group in met for foe in group.foes)):
        if now.rules.sheet.holds(one) and not rules.sheet.holds(one):
            raise Refused(
                f"Those rules need {rules.sheet.health} on every sheet, and {one.name} has none. "
                "Borrow single procedures from them instead, or begin a new crawl.",
                code="bad_rules",
            )
    for one in state.party.members:
        if unknown := [name for name in one.figures if now.rules.sheet.knows(name) and not rules.sheet.knows(name)]:
            raise Refused(
                f"Sheets under those rules have no {listing(unknown, 'or')}, which {one.name}'s has. "
                "Borrow single procedures from them instead, or begin a new crawl.",
                code="bad_rules",
            )
    return RulesChanged(summary, msgspec.json.encode(rules).decode(), public)
