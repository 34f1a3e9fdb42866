"""The end of the log as a screen tells it, a line's worth at a time."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.engine.history import Journal, Record, standing
from tenfoot.model.events import Event
from tenfoot.model.events.table import Answered, Asked, Hinted
from tenfoot.views.entries import Entry, entries_of

_WHAT_TO_TYPE = ("hint/encounter", "hint/relight", "hint/return", "hint/signs", "hint/tend")


class Beat(NamedTuple):
    """What came of one line, and of the answers to its questions."""

    entries: list[Entry]
    replayable: bool
    """Whether it is one line of the referee's audience, whose rolls can be counted off for an override."""


def story_of(journal: Journal, *, referee: bool, most: int) -> list[Beat]:
    """The last so many entries. How far back that reaches never depends on lines that the audience is not told of."""
    reach = max(1, most // 3)
    while True:
        beats, room = list[Beat](), most
        records = standing(journal.records(max(0, journal.head + 1 - reach), journal.head))
        for line in reversed(_with_answers(records)):
            told = [entry for record in line for entry in entries_of(_for_a_screen(record), referee=referee)]
            if entries := told[-room:]:
                beats.append(Beat(entries, referee and len(line) == 1 and bool(line[0].text)))
                room -= len(entries)
            if not room:
                break
        if not room or reach > journal.head:
            return beats[::-1]
        reach *= 2


def _with_answers(records: Iterable[Record]) -> list[list[Record]]:
    lines: list[list[Record]] = []
    for record in records:
        if lines and record.events and isinstance(record.events[0], Answered):
            lines[-1].append(record)
        else:
            lines.append([record])
    return lines


def _for_a_screen(record: Record) -> Record:
    return replace(record, events=[event for event in record.events if not _has_a_control(event)])


def _has_a_control(event: Event) -> bool:
    """Whether a button or a box on the screen already says it."""
    if isinstance(event, Asked):
        return bool(event.pending.question.dice)
    return isinstance(event, Hinted) and event.key in _WHAT_TO_TYPE
