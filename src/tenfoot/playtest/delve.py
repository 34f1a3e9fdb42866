"""One simulated delve: a plan and a number in, its events out."""

from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from typing import Literal

from msgspec import Raw, Struct

from tenfoot.dice.sources import Question
from tenfoot.engine.game import Game
from tenfoot.engine.history import MemoryJournal, Setup
from tenfoot.engine.language.controls import Reply
from tenfoot.engine.language.sent import line_of
from tenfoot.local_files import LocalFiles
from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.events import Event
from tenfoot.model.events.clock import TurnPassed
from tenfoot.model.events.table import MonstersLookedUp, TableChosen
from tenfoot.model.monsters import Monster
from tenfoot.model.orders import Order
from tenfoot.model.party import Character
from tenfoot.model.state import State
from tenfoot.model.tables import Linked
from tenfoot.model.viewer import PLAYERS, REFEREE
from tenfoot.playtest.bot.driver import Driver
from tenfoot.playtest.bot.play import play
from tenfoot.playtest.bot.player import Player
from tenfoot.playtest.bot.player_driver import PlayerDriver
from tenfoot.playtest.bot.rules_knowledge import RulesKnowledge
from tenfoot.playtest.bot.styles import Style
from tenfoot.playtest.exits_wanted import rooms_with_no_way_in
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.registry import ruleset_from_json
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.store.crawl_file import CrawlFile

PartySource = Literal["ready-made", "given", "crawl"]


class Provenance(Struct, frozen=True):
    """Where a plan came from, for its report to say."""

    dungeon: Literal["given", "crawl", "edited in the crawl", "sample for want of a map"] = "given"
    crawl: bool = False
    members: tuple[str, ...] = ()
    """The names of that crawl's living characters."""
    changed: tuple[str, ...] = ()
    """The key of each setting that has been changed since it began."""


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
    party_from: PartySource = "given"
    monsters: dict[str, Monster] = {}
    """Those that were taken from bestiaries, by id."""
    player: Player | None = None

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
    tables: dict[str, Linked] = {}
    """The encounter tables that were chosen in play, as a site's state has them."""
    provenance: Provenance = Provenance()

    @cached_property
    def cut_off(self) -> frozenset[str]:
        """The rooms that nothing leads to."""
        return frozenset(rooms_with_no_way_in(self.dungeon))

    @cached_property
    def atlas(self) -> Atlas:
        """One for all the delves, so that each room is worked out once."""
        return Atlas(self.dungeon, self.table)

    def setup(self, variant: Variant, seed: int) -> Setup:
        return Setup.of(seed, variant.stored_rules, self.dungeon, self.table)

    def start(self, variant: Variant) -> Situation:
        """What each of a variant's delves begins from: no party yet, but its tables and monsters."""
        key = bytes(variant.stored_rules)
        if key not in self._starts:
            state = State()
            for event in self.brought(variant):
                event.apply(state)
            self._starts[key] = Situation(state, self.atlas, variant.rules)
        return self._starts[key]

    def brought(self, variant: Variant) -> list[Event]:
        chosen: list[Event] = [TableChosen(place, table) for place, table in self.tables.items()]
        return [*chosen, MonstersLookedUp(variant.monsters)] if variant.monsters else chosen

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
        game.begin([one.copy() for one in self.variant.party], None, brought=self.plan.brought(self.variant))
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
    given = plan.start(variant), seed, party, variant.known_rules, variant.style
    driver = Driver(*given) if variant.player is None else PlayerDriver(*given, variant.player)
    ending = play(driver, plan.turns, plan.expeditions)
    game = driver.finish()
    state, events = game.state, game.events
    if plan.turns and plan.expeditions == 1 and state.turn > plan.turns:
        state, events = _until(plan.turns, plan.start(variant).state, events)
        ending = (driver.homeward or "time") if state.party.anyone_alive() else "wiped"
    return Delve(plan, variant, seed, ending, state, events, driver.lines, driver.answers)


def _until(last_turn: int, start: State, events: list[Event]) -> tuple[State, list[Event]]:
    """An order may take several turns, and an evening has only so many."""
    state, kept = start.copy(), list[Event]()
    for event in events:
        if type(event) is TurnPassed and state.turn == last_turn:
            break
        event.apply(state)
        kept.append(event)
    return state, kept


def _reply(question: Question, answer: int) -> Reply:
    if question.ways:
        return Reply(None, is_total=False, way=question.ways[answer - 1])
    return Reply(answer, is_total=False)
