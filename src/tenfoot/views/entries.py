"""The log as one viewer reads it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct

from tenfoot.engine.history import Record, standing
from tenfoot.knowledge.events import Test, audience, facts_of, is_told
from tenfoot.model.events import Event, kinds
from tenfoot.model.events.base import Notice
from tenfoot.model.events.clock import ClockSet, TurnPassed
from tenfoot.model.events.notices.table import Said
from tenfoot.model.events.table import Overridden
from tenfoot.model.viewer import PLAYERS, REFEREE, Viewer
from tenfoot.views.wording import sentence_for, sentence_with_advice

Role = Literal["referee", "player"]

_CLOCKS = (TurnPassed, ClockSet)


class Entry(Struct, gc=False):
    """One event, as one viewer is told it. Its facts and words are made only when read, since a script reads few."""

    type: str
    turn: int
    _event: Event
    _viewer: Viewer
    point: str | None = None
    """Where it stands in its viewer's log, if it was asked for as one that comes after a point."""

    @property
    def text(self) -> str:
        return sentence_with_advice(_tag(self._event), self.details)

    @property
    def words(self) -> str:
        """Its text without any advice on what to type, for a page. It is empty if it was all advice."""
        return sentence_for(_tag(self._event), self.details)

    @property
    def secret(self) -> bool:
        """Whether the players together are told nothing of it."""
        return not is_told(self._event, PLAYERS)

    @property
    def details(self) -> dict[str, Any]:
        """Its facts."""
        return facts_of(self._event, self._viewer)

    def as_dict(self) -> dict[str, Any]:
        return self._told() if self.point is None else self._told() | {"point": self.point}

    def _told(self) -> dict[str, Any]:
        facts = self.details
        text = sentence_with_advice(_tag(self._event), facts)
        return {"type": self.type, "turn": self.turn, "text": text, "secret": self.secret, **facts}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entry) and self._told() == other._told()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.type, self.turn, self.text))

    def __repr__(self) -> str:
        return f"Entry({self.type!r}, turn={self.turn}, text={self.text!r})"


def entries_of(record: Record, viewer: Viewer) -> list[Entry]:
    events = [Overridden(record.overrides), *record.events] if record.overrides else record.events
    return entries_since(record.turn, events, viewer)


def entries_since(turn: int, events: Iterable[Any], viewer: Viewer) -> list[Entry]:
    """For events that began when the clock showed this turn."""
    entries, readable = [], _readable(viewer)
    for event in events:
        if type(event) in readable:
            entry_type, test, sets_clock = readable[type(event)]
            if sets_clock:
                turn = event.turn
            if test is True or (test and test(event)):
                entries.append(Entry(entry_type or _type_of_notice(event), turn, event, viewer))
    return entries


def info(text: str, turn: int, *, secret: bool = False) -> Entry:
    """The answer to a line that only asks. It is shown, and never logged."""
    return Entry("info", turn, Said(text, public=not secret), REFEREE if secret else PLAYERS)


def kind_of(entry: Entry) -> str:
    """Its type, or for a notice its code."""
    return _tag(entry._event)


def words_of(event: Event) -> str:
    """The sentence for an event that has not happened, as players would be told it."""
    return sentence_for(_tag(event), facts_of(event, PLAYERS))


def log_of(records: Iterable[Record], viewer: Viewer) -> list[Entry]:
    return [entry for record in standing(records) for entry in entries_of(record, viewer)]


def _tag(event: Event) -> str:
    return str(event.__struct_config__.tag)


def _type_of_notice(notice: Notice) -> str:
    """A notice's type says who is told, and its fact `code` says which it is."""
    return "hint" if notice.once else "announced" if notice.public else "explained"


@lru_cache(maxsize=64)
def _readable(viewer: Viewer) -> dict[type[Event], tuple[str, Test | bool, bool]]:
    """For each kind of event that the viewer may be told of: its entries' type, the test, and if it sets the clock."""
    told = audience(viewer)
    return {
        kind: ("" if issubclass(kind, Notice) else str(kind.__struct_config__.tag), told[kind], kind in _CLOCKS)
        for kind in kinds()
        if told[kind]
    }
