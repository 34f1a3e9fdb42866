"""The end of the log as a screen tells it, a line's worth at a time."""

from collections.abc import Iterable
from typing import NamedTuple

from tenfoot.engine.history import Journal, Record, standing
from tenfoot.model.events.table import Answered
from tenfoot.model.viewer import Viewer
from tenfoot.views.entries import Entry, entries_of

_WHAT_TO_TYPE = ("encounter", "relight", "return", "signs", "tend")


class Beat(NamedTuple):
    """What came of one line, and of the answers to its questions."""

    entries: list[Entry]
    replayable: bool
    """Whether it is one line of the referee's audience, whose rolls can be counted off for an override."""


def story_of(journal: Journal, viewer: Viewer, *, most: int) -> list[Beat]:
    """The last so many entries. How far back that reaches never depends on lines that the audience is not told of."""
    reach = max(1, most // 3)
    while True:
        beats, room = list[Beat](), most
        records = standing(journal.records(max(0, journal.head + 1 - reach), journal.head))
        for line in reversed(_with_answers(records)):
            told = [entry for record in line for entry in entries_of(record, viewer) if not _has_a_control(entry)]
            if entries := told[-room:]:
                beats.append(Beat(entries, viewer.referee and len(line) == 1 and bool(line[0].text)))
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


def _has_a_control(entry: Entry) -> bool:
    """Whether a button or a box on the screen already says it."""
    if entry.type == "question":
        return bool(entry.details["dice"])
    return entry.type == "hint" and entry.details["hint"] in _WHAT_TO_TYPE
