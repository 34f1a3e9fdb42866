"""One simulated delve: a plan and a number in, a crawl in memory out."""

from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from msgspec import Raw, Struct

from tenfoot.engine.game import Game
from tenfoot.engine.history import MemoryJournal, Setup
from tenfoot.local_files import LocalFiles
from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.party import Character
from tenfoot.model.state import State
from tenfoot.model.tables import Linked
from tenfoot.playtest.bot.driver import Driver
from tenfoot.playtest.bot.play import play
from tenfoot.playtest.bot.rules_knowledge import RulesKnowledge
from tenfoot.playtest.bot.styles import Style
from tenfoot.procedures.registry import ruleset_from_json
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.store.crawl_file import CrawlFile


class Variant(Struct, frozen=True, dict=True):
    """One column of a report: some rules, a party, and how it plays."""

    name: str
    stored_rules: Raw
    party: tuple[Character, ...]
    style: Style
    setting: str = ""
    """In a sweep, the one that has been changed, as "light.torch=4"."""
    level: int | None = None
    """What the party has been brought to, if it is not as it was written."""

    @property
    def title(self) -> str:
        return f"{self.name} {self.setting}".rstrip()

    @cached_property
    def rules(self) -> Ruleset:
        return ruleset_from_json(bytes(self.stored_rules))

    @cached_property
    def known_rules(self) -> RulesKnowledge:
        return RulesKnowledge(self.rules, self.party)


class Plan(Struct, frozen=True, dict=True):
    """All that a worker needs, as values. It names no file."""

    variants: tuple[Variant, ...]
    dungeon: Dungeon
    table: Linked | None
    seed: int
    turns: int | None = None
    """The length of an evening. Play stops then, or with several expeditions the party turns for home."""
    expeditions: int = 1
    """The most that a party makes."""

    @cached_property
    def atlas(self) -> Atlas:
        """One for all the delves, so that each room is worked out once."""
        return Atlas(self.dungeon, self.table)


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
    setup, journal = Setup.of(seed, variant.stored_rules, plan.dungeon, plan.table), MemoryJournal()
    game = Game(setup, journal, LocalFiles(setup), plan.atlas)
    game.begin([one.copy() for one in variant.party], None)
    ending = play(Driver(game, variant.known_rules, variant.style), plan.turns, plan.expeditions)
    return Delve(setup, journal, ending, game.state)
