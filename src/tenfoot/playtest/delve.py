"""One simulated delve: a plan and a number in, its events out."""

from functools import cached_property
from hashlib import blake2b
from pathlib import Path

from msgspec import Raw, Struct

from tenfoot.dice.sources import Question
from tenfoot.engine.bestiaries import MonsterFinder
from tenfoot.engine.game import Game
from tenfoot.engine.history import MemoryJournal, Setup
from tenfoot.engine.language.controls import Reply
from tenfoot.engine.language.sent import line_of
from tenfoot.local_files import LocalFiles
from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.events import Event
from tenfoot.model.orders import Order
from tenfoot.model.party import Character
from tenfoot.model.state import State
from tenfoot.model.tables import Linked
from tenfoot.model.viewer import PLAYERS, REFEREE
from tenfoot.playtest.bot.driver import Driver
from tenfoot.playtest.bot.play import play
from tenfoot.playtest.bot.rules_knowledge import RulesKnowledge
from tenfoot.playtest.bot.styles import Style
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.registry import ruleset_from_json
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.store.crawl_file import CrawlFile
from tenfoot.store.library import Library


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

    def setup(self, variant: Variant, seed: int) -> Setup:
        return Setup.of(seed, variant.stored_rules, self.dungeon, self.table)

    def start(self, variant: Variant) -> Situation:
        """What each of a variant's delves begins from: no party yet, but the library's monsters looked up."""
        key = bytes(variant.stored_rules)
        if key not in self._starts:
            state, finder = State(), MonsterFinder(self.setup(variant, self.seed), MemoryJournal())
            for event in finder.look_up(state, variant.rules, self.dungeon, Library(None).bestiaries(), ()):
                event.apply(state)
            self._starts[key] = Situation(state, self.atlas, variant.rules)
        return self._starts[key]

    @cached_property
    def _starts(self) -> dict[bytes, Situation]:
        return {}


class Delve(Struct, frozen=True, dict=True):
    """A delve that has been played with nothing recorded. Its log is made only when it is asked for."""

    plan: Plan
    variant: Variant
    seed: int
    ending: str
    state: State
    events: list[Event]
    """All that happened, secrets included."""
    lines: list[tuple[Order, ...]]
    answers: list[int]

    @cached_property
    def setup(self) -> Setup:
        return self.plan.setup(self.variant, self.seed)

    @cached_property
    def journal(self) -> MemoryJournal:
        """The log of a real crawl that is given the same seed, lines and answers."""
        journal, answers = MemoryJournal(), iter(self.answers)
        game = Game(self.setup, journal, LocalFiles(self.setup), self.plan.atlas)
        game.begin([one.copy() for one in self.variant.party], None)
        for orders in self.lines:
            game.do(line_of(*orders), PLAYERS, rolls={}, now=None)
            while pending := game.state.table.pending:
                question = pending.question
                reply = line_of(_reply(question, next(answers)))
                game.do(reply, PLAYERS if question.player else REFEREE, rolls={}, now=None)
        return journal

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
    party = [one.copy() for one in variant.party]
    driver = Driver(plan.start(variant), seed, party, variant.known_rules, variant.style)
    ending = play(driver, plan.turns, plan.expeditions)
    return Delve(plan, variant, seed, ending, driver.game.state, driver.game.events, driver.lines, driver.answers)


def _reply(question: Question, answer: int) -> Reply:
    if question.ways:
        return Reply(None, is_total=False, way=question.ways[answer - 1])
    return Reply(answer, is_total=False)
