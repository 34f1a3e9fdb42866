"""Marks of particular lines in the log, for what is kept outside it."""

from bisect import bisect_left
from datetime import datetime

from msgspec import Struct

from tenfoot.engine.history import Journal, replay


class LineStamp(Struct, frozen=True):
    """A record's number is not enough, since after an undo another line takes it."""

    number: int
    text: str
    at: datetime | None

    @classmethod
    def of(cls, journal: Journal, number: int) -> "LineStamp":
        (record,) = journal.records(number, number)
        return cls(number, record.text, record.now)

    def stands(self, journal: Journal) -> bool:
        """Whether the line is in the log, and has not been undone."""
        return self.number <= journal.head and self == LineStamp.of(journal, self.number)


def joining_of(journal: Journal, character: int) -> LineStamp:
    """The line that gave out a character's id. Ids only rise, so a long log need not be read through."""
    numbers = range(journal.head + 1)
    return LineStamp.of(journal, bisect_left(numbers, character, key=lambda at: replay(journal, at)[0].party.last_id))
