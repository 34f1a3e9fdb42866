"""The players' seat at the table, and the stand-in for the referee who sits across from them."""

from random import Random

from msgspec.structs import replace

from tenfoot.crawl import Crawl, locked_game
from tenfoot.engine.history import Journal, Record
from tenfoot.errors import Refused
from tenfoot.model.events.table import Asked
from tenfoot.playtest.bot.memory import Memory
from tenfoot.playtest.bot.rules_knowledge import RulesKnowledge
from tenfoot.playtest.bot.styles import Style
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.views.entries import Entry, entries_of
from tenfoot.views.view import PlaceView, place_view

MOST_LINES = 5000
MOST_IDLE_LINES = 200
FAVOURABLE_IN_6 = 4

THE_REFEREE = (
    f"What the rules leave to the referee's judgement goes the party's way {FAVOURABLE_IN_6} times in 6.",
    "Where the referee would choose a wandering monster, it comes from the dungeon's table or else the stock one.",
    "Every draught on offer is told to the players.",
    "The referee's notes play no part: there are no bargains, and occupants at peace do not guard their treasure.",
    "There is no real time. A light that burns by real minutes burns by the game's, and no session ends.",
)

_PROGRESS = frozenset(("turn", "entered", "round", "taken"))


class Stuck(Exception):
    """The party has said too much, or too much to no effect."""


def as_refereed(rules: Ruleset) -> Ruleset:
    """The rules with the stand-in referee's standing answers written in."""
    cues = replace(rules.cues, air="tell") if rules.cues.air == "offer" else rules.cues
    return replace(rules, cues=cues, meeting=replace(rules.meeting, table="stock"))


class Driver:
    def __init__(self, crawl: Crawl, journal: Journal, seed: int, known_rules: RulesKnowledge, style: Style) -> None:
        self.known_rules, self.style = known_rules, style
        self._crawl, self._journal, self._judgement = crawl, journal, Random(seed)
        self.memory = Memory(known_rules, lambda: crawl.view("player"), self._look_round)
        self.told = crawl.log("player")
        """What the last line brought."""
        self.memory.read(self.told)
        self.refusal = ""
        self.homeward = ""
        """Why the party has turned for home, once it has."""
        self._lines = self._idle = 0

    def say(self, line: str) -> set[str]:
        """Give a line, and answer any questions. Gives the kinds of entry that it brought, or just "refused"."""
        self._lines += 1
        self._idle += 1
        if self._lines > MOST_LINES or self._idle > MOST_IDLE_LINES:
            raise Stuck
        try:
            self.told = self._crawl.do(line, role="player")
        except Refused as refusal:
            self.told, self.refusal = [], str(refusal)
            return self.memory.read(()) | {"refused"}
        while (events := self._last().events) and isinstance(asked := events[-1], Asked):
            self.told += self._crawl.do("yes", role="player") if asked.pending.question.player else self._judge()
        kinds = self.memory.read(self.told)
        if not kinds.isdisjoint(_PROGRESS):
            self._idle = 0
        return kinds

    def heard(self, kind: str) -> str:
        """The words of the last line's entries of one kind."""
        return " ".join(entry.text for entry in self.told if entry.type == kind)

    def hands(self) -> int:
        """How many things the party can do in one turn."""
        return len(self.memory.able) if self.known_rules.rules.turn.together else 1

    def able_among(self, names: list[str]) -> list[str]:
        able = {one.name for one in self.memory.able}
        return [name for name in names if name in able]

    def _look_round(self) -> PlaceView | None:
        """The part of the players' view that shows the room, which is all that most lines change."""
        with locked_game(self._crawl) as game:
            return None if game.state.party.outside else place_view(game, referee=False)

    def _judge(self) -> list[Entry]:
        self._crawl.do("yes" if self._judgement.random() * 6 < FAVOURABLE_IN_6 else "no")
        return entries_of(self._last(), referee=False)

    def _last(self) -> Record:
        (record,) = self._journal.records(self._journal.head, self._journal.head)
        return record
