"""The log as one audience reads it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from tenfoot.engine.history import Record, standing
from tenfoot.model.events import Event
from tenfoot.model.events.clock import ClockSet, TurnPassed
from tenfoot.model.events.table import Announced, Overridden, Rolled
from tenfoot.views.wording import PUBLIC, REFEREE, OnlyIf, Wording

Role = Literal["referee", "player"]
_Audience = dict[type[Event], tuple[str, Callable[[Any], object] | None, Wording]]


def _audience(wordings: Mapping[type[Event], Wording | OnlyIf]) -> _Audience:
    audience: _Audience = {}
    for kind, words in wordings.items():
        tag = str(kind.__struct_config__.tag)
        audience[kind] = (tag, words.told, words.wording) if isinstance(words, OnlyIf) else (tag, None, words)
    return audience


_PLAYERS, _REFEREE = _audience(PUBLIC), _audience(PUBLIC | REFEREE)


class Entry:
    """One event, as one audience is told it. Its words are made only when read, since a script may read few."""

    __slots__ = ("_event", "_wording", "turn", "type")

    def __init__(self, kind: str, turn: int, event: Event, wording: Wording) -> None:
        self.type = kind
        self.turn = turn
        self._event = event
        self._wording = wording

    @property
    def text(self) -> str:
        return self._wording(self._event)

    @property
    def secret(self) -> bool:
        """Whether players are told nothing of it."""
        return not _told([self._event], self.turn, _PLAYERS)

    @property
    def details(self) -> dict[str, Any]:
        """For a roll: for, rule, dice, total, by, faces, who, modifiers and passed."""
        return _roll(self._event) if isinstance(self._event, Rolled) else {}

    def as_dict(self) -> dict[str, Any]:
        return {"type": self.type, "turn": self.turn, "text": self.text, "secret": self.secret, **self.details}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entry) and self.as_dict() == other.as_dict()

    def __hash__(self) -> int:
        return hash((self.type, self.turn, self.text))

    def __repr__(self) -> str:
        return f"Entry({self.type!r}, turn={self.turn}, text={self.text!r})"


def entries_of(record: Record, *, referee: bool) -> list[Entry]:
    events = [Overridden(record.overrides), *record.events] if record.overrides else record.events
    return _told(events, record.turn, _REFEREE if referee else _PLAYERS)


def info(text: str, turn: int) -> Entry:
    """The answer to a line that only asks. It is shown, and never logged."""
    return Entry("info", turn, Announced(text), lambda event: event.text)


def log_of(records: Iterable[Record], *, referee: bool) -> list[Entry]:
    return [entry for record in standing(records) for entry in entries_of(record, referee=referee)]


def _told(events: Iterable[Any], turn: int, audience: _Audience) -> list[Entry]:
    entries = []
    for event in events:
        kind = type(event)
        if kind is TurnPassed or kind is ClockSet:
            turn = event.turn
        if telling := audience.get(kind):
            tag, told, wording = telling
            if told is None or told(event):
                entries.append(Entry(tag, turn, event, wording))
    return entries


def _roll(roll: Rolled) -> dict[str, Any]:
    return {
        "for": roll.purpose,
        "rule": roll.rule,
        "dice": roll.dice,
        "total": roll.total,
        "by": roll.by,
        "faces": list(roll.faces),
        "who": roll.roller or None,
        "modifiers": [{"cause": cause, "amount": amount} for cause, amount in roll.modifiers],
        "passed": roll.passed,
    }
