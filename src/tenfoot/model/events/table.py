"""Events at the table rather than in the dungeon: dice, questions, notes and changes of rules."""

from datetime import datetime
from typing import Literal

import msgspec

from tenfoot.dice.sources import DiceMode
from tenfoot.model.events.base import Event
from tenfoot.model.monsters import Monster
from tenfoot.model.party import Who
from tenfoot.model.progress import Interruption, Remainder
from tenfoot.model.state import Pending, State
from tenfoot.model.state.table import PrivateNote
from tenfoot.model.tables import Linked

Modifier = tuple[str, int]
"""A cause, and what it adds in the roller's favour."""


RollAim = Literal[
    "", "defend", "act first", "avoid a wound", "cross safely", "survive", "avoid harm", "oppose", "stay up"
]  # fmt: skip


class Rolled(Event, frozen=True, tag="roll"):
    purpose: str
    rule: str
    dice: str
    total: int
    faces: tuple[int, ...] = ()
    by: Literal["engine", "hand"] = "engine"
    key: str = ""
    roller: str = ""
    secret: bool = False
    modifiers: tuple[Modifier, ...] = ()
    at_most: int | None = None
    at_least: int | None = None
    aim: RollAim = ""
    result: str = ""

    def apply(self, state: State) -> None:
        if self.key:
            rolls = state.table.rolls
            rolls[self.key] = rolls.get(self.key, 0) + 1

    @property
    def passed(self) -> bool | None:
        if self.at_most is not None:
            return self.total <= self.at_most
        return None if self.at_least is None else self.total >= self.at_least


class Marked(Event, frozen=True, tag="marked"):
    key: str
    value: int = 1

    def apply(self, state: State) -> None:
        state.marks[self.key] = self.value


class Asked(Event, frozen=True, tag="question"):
    pending: Pending

    def apply(self, state: State) -> None:
        state.table.pending = self.pending


class Answered(Event, frozen=True, tag="answer"):
    said: str = ""
    """Yes, no or the way chosen. A total is not repeated, since its roll follows."""
    player: str = ""

    def apply(self, state: State) -> None:
        state.table.pending = None


class Noted(Event, frozen=True, tag="note"):
    text: str
    public: bool = False

    to: int | None = None
    """The id of the one character whose player is told."""
    name: str = ""
    """That character's."""
    at: datetime | None = None


class WhisperKept(Event, frozen=True, tag="whisper_kept"):
    """It goes among the character's notes. A `Noted` tells of it."""

    note: PrivateNote

    def apply(self, state: State) -> None:
        state.table.private_notes += (self.note,)


class PrivateNoteWritten(Event, frozen=True, tag="private_note"):
    """It replaces the character's note of that number. With no text, that is erased."""

    who: Who
    number: int
    text: str
    at: datetime | None = None

    def apply(self, state: State) -> None:
        notes = {(note.character, note.number): note for note in state.table.private_notes}
        notes[self.who.id, self.number] = PrivateNote(self.who.id, self.number, self.text, self.at)
        state.table.private_notes = tuple(note for note in notes.values() if note.text)


class Announced(Event, frozen=True, tag="announced"):
    """A sentence of format 1 that everyone was told. A `Notice` does this now."""

    text: str


class Explained(Event, frozen=True, tag="explained"):
    """A sentence of format 1 that only the referee was told."""

    text: str


class Hinted(Event, frozen=True, tag="hint"):
    """A hint of format 1."""

    key: str
    text: str

    def apply(self, state: State) -> None:
        state.marks[self.key] = 1


class Stopped(Event, frozen=True, tag="stopped"):
    reason: str = ""
    left: str = ""
    interruption: Interruption | None = None
    remainder: Remainder | None = None
    unwalked: bool = False
    """Whether what is left is of a passage whose length the party does not know."""


class LinesLost(Event, frozen=True, tag="lines_lost"):
    """Stands in a recovered crawl where lines could not be read."""

    lines: int
    state: str = ""
    """As JSON, how things stood after the run of records that are only told. The first in that run has it."""

    def apply(self, state: State) -> None:
        if self.state:
            later = msgspec.json.decode(self.state, type=State)
            for name in State.__struct_fields__:
                setattr(state, name, getattr(later, name))


class Overridden(Event, frozen=True, tag="override"):
    """Stands in the log for a record's `overrides`."""

    rolls: dict[str, int]


class DiceModeSet(Event, frozen=True, tag="dice_mode"):
    mode: DiceMode

    def apply(self, state: State) -> None:
        state.table.dice = self.mode


class SoloSet(Event, frozen=True, tag="solo"):
    on: bool

    def apply(self, state: State) -> None:
        state.table.solo = self.on


class TableChosen(Event, frozen=True, tag="table_chosen"):
    place: str
    table: Linked | None

    def apply(self, state: State) -> None:
        if self.place == "road":
            state.table.road = self.table
            return
        others = {place: table for place, table in state.site.tables.items() if place != self.place}
        state.site.tables = others | {self.place: self.table} if self.table else others


class BestiaryAdded(Event, frozen=True, tag="bestiary_added"):
    name: str
    count: int
    record: int
    """The number of the record that holds this event."""
    monsters: str
    """As JSON, which is read only when a monster is looked up."""

    def apply(self, state: State) -> None:
        state.table.bestiaries += (self.record,)


class MonstersLookedUp(Event, frozen=True, tag="monsters_looked_up"):
    """The crawl keeps what it takes from a bestiary, so it needs no other file."""

    monsters: dict[str, Monster]

    def apply(self, state: State) -> None:
        state.table.monsters = state.table.monsters | self.monsters


class RulesChanged(Event, frozen=True, tag="rules_changed"):
    summary: str
    ruleset: str
    public: str = ""

    def apply(self, state: State) -> None:
        state.table.rules = self.ruleset


class SessionTimed(Event, frozen=True, tag="session_timed"):
    ends: datetime | None
    over: bool = False
    """Whether the time is cleared because the session has ended."""
    minutes: int = 0
    """How long that leaves."""

    def apply(self, state: State) -> None:
        state.table.session_ends = self.ends
