"""Gives the simulated party's orders, and stands in for the referee."""

from random import Random

from msgspec.structs import replace

from tenfoot.engine.game import Game
from tenfoot.engine.language.controls import Reply
from tenfoot.engine.language.sent import line_of
from tenfoot.errors import Refused
from tenfoot.knowledge.facts import Facts
from tenfoot.model.orders import Order
from tenfoot.model.viewer import PLAYERS, REFEREE, Viewer
from tenfoot.playtest.bot.memory import Memory
from tenfoot.playtest.bot.rules_knowledge import RulesKnowledge
from tenfoot.playtest.bot.styles import Style
from tenfoot.playtest.bot.surroundings import look_round, party_status
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.views.entries import Entry, entries_of, log_of

MOST_LINES = 5000
MOST_IDLE_LINES = 200
FAVOURABLE_IN_6 = 4

THE_REFEREE = (
    f"What the rules leave to the referee's judgement goes the party's way {FAVOURABLE_IN_6} times in 6.",
    "Where the referee would choose a wandering monster, it comes from the dungeon's table or else the stock one.",
    "Every draught on offer is told to the players. A tell that the rules leave to the referee is not read out.",
    "The referee's notes play no part: there are no bargains, and occupants at peace do not guard their treasure.",
    "There is no real time. A light that burns by real minutes burns by the game's, and no session ends.",
    "Nobody gains a level or a rank.",
)

_PROGRESS = frozenset(("turn", "entered", "round", "taken"))

_YES, _NO = Reply(1, is_total=False), Reply(0, is_total=False)


class Stuck(Exception):
    """The party has said too much, or too much to no effect."""


def as_refereed(rules: Ruleset) -> Ruleset:
    """The rules with the stand-in referee's standing answers written in."""
    cues = replace(rules.cues, air="tell") if rules.cues.air == "offer" else rules.cues
    experience = replace(rules.experience, counted=False)  # A party that steps out and in again is no stronger.
    return replace(rules, cues=cues, experience=experience, meeting=replace(rules.meeting, table="stock"))


class Driver:
    def __init__(self, game: Game, known_rules: RulesKnowledge, style: Style) -> None:
        self.known_rules, self.style = known_rules, style
        self._game, self._judgement = game, Random(game.setup.seed)
        self.memory = Memory(
            known_rules,
            lambda: party_status(game.situation(PLAYERS)),
            lambda: look_round(game.situation(PLAYERS)),
        )
        self.told = log_of(game.journal.records(0, game.journal.head), PLAYERS)
        """What the last orders brought."""
        self.memory.read(self.told)
        self.refusal: Refused | None = None
        self.homeward = ""
        """Why the party has turned for home, once it has."""
        self.home_at = style.most_turns
        """The turn on which it will, at the latest."""
        self._lines = self._idle = 0

    def set_out_afresh(self) -> None:
        """For another expedition."""
        self.homeward, self._lines = "", 0
        self.memory.set_out_afresh()

    def do(self, *orders: Order) -> set[str]:
        """Give orders, and answer any questions. Gives the types of entry that they brought, or just "refused"."""
        self._lines += 1
        self._idle += 1
        if self._lines > MOST_LINES or self._idle > MOST_IDLE_LINES:
            raise Stuck
        try:
            self.told, self.refusal = self._give(PLAYERS, *orders), None
        except Refused as refusal:
            self._game.refresh()
            self.told, self.refusal = [], refusal
            return self.memory.read(()) | {"refused"}
        while pending := self._game.state.table.pending:
            if pending.question.player:
                self.told += self._give(PLAYERS, _YES)
            else:
                self.told += self._give(REFEREE, _YES if self._judgement.random() * 6 < FAVOURABLE_IN_6 else _NO)
        kinds = self.memory.read(self.told)
        if not kinds.isdisjoint(_PROGRESS):
            self._idle = 0
        return kinds

    def facts(self, kind: str) -> list[Facts]:
        """Those of each entry of one type that the last orders brought."""
        return [entry.details for entry in self.told if entry.type == kind]

    def hands(self) -> int:
        """How many things the party can do in one turn."""
        return len(self.memory.able) if self.known_rules.rules.turn.together else 1

    def able_among(self, names: list[str]) -> list[str]:
        able = {one.name for one in self.memory.able}
        return [name for name in names if name in able]

    def _give(self, giver: Viewer, *orders: Order) -> list[Entry]:
        """Whoever gives them, the party learns only what players are told."""
        return entries_of(self._game.do(line_of(*orders), giver, rolls={}, now=None), PLAYERS)
