"""Gives the simulated party's orders, and stands in for the referee."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from tenfoot.dice.sources import Question
from tenfoot.engine.unrecorded import UnrecordedGame
from tenfoot.errors import Refused
from tenfoot.knowledge.facts import Facts
from tenfoot.model.orders import Order
from tenfoot.model.party import Character
from tenfoot.model.viewer import PLAYERS
from tenfoot.playtest.bot.choices import best_way
from tenfoot.playtest.bot.memory import Memory
from tenfoot.playtest.bot.news import facts_in
from tenfoot.playtest.bot.rules_knowledge import RulesKnowledge
from tenfoot.playtest.bot.styles import Style
from tenfoot.playtest.bot.surroundings import look_round, party_status
from tenfoot.playtest.bot.talkers import can_be_talked_to
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.ruleset import Ruleset

MOST_LINES = 5000
MOST_IDLE_LINES = 200
FAVOURABLE_IN_6 = 4

THE_REFEREE = (
    f"What the rules leave to the referee's judgement goes the party's way {FAVOURABLE_IN_6} times in 6.",
    "Where the referee would choose a wandering monster, it comes from the dungeon's table or else the stock one.",
    "Every draught on offer is told to the players. A tell that the rules leave to the referee is not read out.",
    "The referee's notes play no part: there are no bargains, and occupants at peace do not guard their treasure.",
    "There is no real time. A light that burns by real minutes burns by the game's, and no session ends.",
    "Animals and mindless things cannot be talked to.",
    "Nobody gains a level or a rank. Time in town and fresh supplies cost nothing, and the dungeon is not restocked.",
)

_PROGRESS = frozenset(("turn", "entered", "round", "taken"))


class Stuck(Exception):
    """The party has said too much, or too much to no effect."""


def as_refereed(rules: Ruleset) -> Ruleset:
    """The rules with the stand-in referee's standing answers written in."""
    cues = replace(rules.cues, air="tell") if rules.cues.air == "offer" else rules.cues
    experience = replace(rules.experience, counted=False)  # A party that steps out and in again is no stronger.
    # Nobody can foresee a roll that puts a light out, so where that has consequences the dark must fall.
    sudden = rules.light.lasts == "event" and any("dark" in one.on for one in rules.triggers.values())
    return replace(
        rules,
        cues=cues,
        experience=experience,
        light=rules.light if sudden else replace(rules.light, relight=True),
        meeting=replace(rules.meeting, table="stock"),
        town=replace(rules.town, accounts=False),
    )


class Driver:
    describes = False
    """Whether the engine is to say what changes nothing in play. The built-in party has no use for it."""

    def __init__(
        self, start: Situation, seed: int, party: Iterable[Character], known_rules: RulesKnowledge, style: Style
    ) -> None:
        self.known_rules, self.style = known_rules, style
        self.lines: list[tuple[Order, ...]] = []
        """The orders of each line that was not refused. With the answers, they are enough to play the delve again."""
        self.answers: list[int] = []
        self._judgement = Random(seed)
        self.game = game = UnrecordedGame(start, seed, self._answer, describes=self.describes)
        """For whoever scores the delve. The party must not read it."""
        self._latest = game.begin(party)
        """The events of the last orders."""
        self.memory = Memory(
            known_rules,
            lambda: party_status(game.situation(PLAYERS)),
            lambda: look_round(game.situation(PLAYERS)),
        )
        self._kinds = self.memory.read(self._latest)
        self.refusal: Refused | None = None
        self.homeward = ""
        """Why the party has turned for home, once it has."""
        self.home_at = style.most_turns
        """The turn on which it will, at the latest."""
        self.resolute = False
        """Whether it has come back for monsters that were all that stood in its way."""
        self._lines = self._idle = 0

    def set_out_afresh(self) -> None:
        """For another expedition."""
        self.homeward, self._lines = "", 0
        self.memory.set_out_afresh()

    def finish(self) -> UnrecordedGame:
        """Give the game up. It and the driver refer to one another, and so would not be freed at once."""
        self.memory.forget()
        game = self.game
        del self.game, self.memory
        return game

    def do(self, *orders: Order) -> set[str]:
        """Give orders, and answer any questions. Gives the tags of what players were told of, or just "refused"."""
        self._lines += 1
        self._idle += 1
        if self._lines > MOST_LINES or self._idle > MOST_IDLE_LINES:
            raise Stuck
        answered = len(self.answers)
        try:
            self._latest = self.game.do(orders, PLAYERS)
        except Refused as refusal:
            del self.answers[answered:]
            # Its traceback would keep the whole delve from being freed.
            self._latest, self.refusal = [], refusal.with_traceback(None)
            return self.memory.read(()) | {"refused"}
        self.lines.append(orders)
        self.refusal = None
        self._kinds = kinds = self.memory.read(self._latest)
        if not kinds.isdisjoint(_PROGRESS):
            self._idle = 0
        return kinds

    def facts(self, kind: str) -> list[Facts]:
        """Those of each event of one tag that the last orders brought."""
        return facts_in(self._latest, kind) if kind in self._kinds else []

    def hands(self) -> int:
        """How many things the party can do in one turn."""
        return len(self.memory.able) if self.known_rules.rules.turn.together else 1

    def able_among(self, names: list[str]) -> list[str]:
        able = {one.name for one in self.memory.able}
        return [name for name in names if name in able]

    def choose(self, question: Question) -> int:
        """A player's answer: 1 for yes and 0 for no, or the number of one of the question's ways."""
        if not question.ways:
            return 1
        best = best_way(question.ways, self.known_rules, self.memory, self.style)
        return 1 + (self._judgement.randrange(len(question.ways)) if best is None else best)

    def own_move(self) -> bool:
        """Let a program's own player move, if there is one. Says whether it did."""
        return False

    def they_can_talk(self) -> bool:
        """The referee's ruling on those who have been met, which anyone would learn at the first word."""
        encounter = self.game.state.encounter
        return encounter is not None and any(can_be_talked_to(group) for group in encounter.groups if group.number)

    def _answer(self, question: Question) -> int:
        answer = self.choose(question) if question.player else int(self._judgement.random() * 6 < FAVOURABLE_IN_6)
        self.answers.append(answer)
        return answer
