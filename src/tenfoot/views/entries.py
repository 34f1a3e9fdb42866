"""The log as one viewer reads it."""

from collections.abc import Iterable
from typing import Any, Literal

from tenfoot.engine.history import Record, standing
from tenfoot.knowledge.events import facts_of, is_told
from tenfoot.model.events import Event, kinds
from tenfoot.model.events.base import Notice
from tenfoot.model.events.clock import ClockSet, TurnPassed
from tenfoot.model.events.notices.table import Said
from tenfoot.model.events.table import Overridden
from tenfoot.model.viewer import PLAYERS, Viewer
from tenfoot.views.wording import sentence_for

Role = Literal["referee", "player"]


class Entry:
    """One event, as one viewer is told it. Its facts and words are made only when read, since a script reads few."""

    __slots__ = ("_event", "_viewer", "turn", "type")

    def __init__(self, kind: str, turn: int, event: Event, viewer: Viewer) -> None:
        self.type = kind
        self.turn = turn
        self._event = event
        self._viewer = viewer

    @property
    def text(self) -> str:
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
        facts = self.details
        text = sentence_for(_tag(self._event), facts)
        return {"type": self.type, "turn": self.turn, "text": text, "secret": self.secret, **facts}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entry) and self.as_dict() == other.as_dict()

    def __hash__(self) -> int:
        return hash((self.type, self.turn, self.text))

    def __repr__(self) -> str:
        return f"Entry({self.type!r}, turn={self.turn}, text={self.text!r})"


def entries_of(record: Record, viewer: Viewer) -> list[Entry]:
    events: list[Any] = [Overridden(record.overrides), *record.events] if record.overrides else record.events
    entries, turn = [], record.turn
    for event in events:
        kind = type(event)
        if kind is TurnPassed or kind is ClockSet:
            turn = event.turn
        if is_told(event, viewer):
            entries.append(Entry(_TYPES.get(kind) or _type_of_notice(event), turn, event, viewer))
    return entries


def info(text: str, turn: int) -> Entry:
    """The answer to a line that only asks. It is shown, and never logged."""
    return Entry("info", turn, Said(text, public=True), PLAYERS)


def log_of(records: Iterable[Record], viewer: Viewer) -> list[Entry]:
    return [entry for record in standing(records) for entry in entries_of(record, viewer)]


def _tag(event: Event) -> str:
    return str(event.__struct_config__.tag)


def _type_of_notice(notice: Notice) -> str:
    """A notice's type says who is told, and its fact `code` says which it is."""
    return "hint" if notice.once else "announced" if notice.public else "explained"


_TYPES = {kind: str(kind.__struct_config__.tag) for kind in kinds() if not issubclass(kind, Notice)}
