"""The table's part of the state: the rules in force, the dice, and any question that is waiting."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.dice.sources import Answer, DiceMode, Question
from tenfoot.model.monsters import Monster
from tenfoot.model.state.sessions import Sessions
from tenfoot.model.tables import Linked


class Pending(Struct, frozen=True, omit_defaults=True):
    """A line that stopped at a question. An answer runs it again, and skips the events already logged."""

    question: Question
    line: int
    answers: tuple[Answer, ...] = ()


class PrivateNote(Struct, frozen=True, omit_defaults=True):
    """Words that only the referee and one character's player may read."""

    character: int
    number: int
    """Tells it from that character's others."""
    text: str
    at: datetime | None = None
    whispered: bool = False
    """Whether the referee wrote it, and not the player."""


class TableState(Struct, omit_defaults=True, gc=False):
    rules: str = ""
    """The ruleset in force as JSON, once it differs from the one that the crawl began with."""
    dice: DiceMode = "engine"
    rolls: dict[str, int] = {}
    """How often each key has been rolled at the present dungeon."""
    pending: Pending | None = None
    session_ends: datetime | None = None
    sessions: Sessions | None = None
    """None in a crawl from a release that did not count them, until its next line."""
    solo: bool = False
    """Whether the engine stands in for the referee."""
    bestiaries: tuple[int, ...] = ()
    """The number of each record that holds a bestiary. They are too large to keep in every snapshot."""
    monsters: dict[str, Monster] = {}
    """Those that have been looked up in a bestiary, by id. Events replace it, so a copy can share it."""
    road: Linked | None = None
    """The encounter table chosen for journeys."""
    private_notes: tuple[PrivateNote, ...] = ()
    """They are kept apart from the sheets, which everyone may see and take away."""

    def next_note_for(self, character: int) -> int:
        return 1 + max((note.number for note in self.private_notes if note.character == character), default=0)

    def copy(self) -> "TableState":
        return replace(self, rolls=self.rolls.copy())
