"""The end of the log, a line's worth at a time."""

from typing import NamedTuple

from tenfoot.engine.history import Journal, standing
from tenfoot.views.entries import Entry, entries_of


class Beat(NamedTuple):
    """What came of one line."""

    line: str
    """As it was typed. Players are not told."""
    entries: list[Entry]


def story_of(journal: Journal, *, referee: bool, most: int) -> list[Beat]:
    """The last so many entries. How far back that reaches never depends on lines that the audience is not told of."""
    reach = max(1, most // 3)
    while True:
        beats, room = list[Beat](), most
        for record in reversed(standing(journal.records(max(0, journal.head + 1 - reach), journal.head))):
            if entries := entries_of(record, referee=referee)[-room:]:
                beats.append(Beat(record.text if referee else "", entries))
                room -= len(entries)
            if not room:
                break
        if not room or reach > journal.head:
            return beats[::-1]
        reach *= 2
