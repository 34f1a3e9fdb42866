"""The log from a given point onward, for a program that follows it.

A point is the number of entries that one viewer has been told, and a digest of them all. So it holds nothing that they
do not know, and it stays good for just as long as those entries stand, whatever has been undone and done again.
"""

import re
from collections.abc import Iterator
from hashlib import blake2b
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tenfoot.engine.history import Journal, Record, standing_by_number
from tenfoot.errors import Refused, TakenBack
from tenfoot.model.viewer import Viewer
from tenfoot.views.entries import Entry, entries_of

START = "start"
"""The point before the first entry."""
CHECKPOINT_EVERY = 500
"""Events between checkpoints, which bounds the work of finding a point."""


class LogPoint(NamedTuple):
    entries: int = 0
    digest: str = ""

    @classmethod
    def read(cls, text: str) -> "LogPoint":
        if text == START:
            return cls()
        if found := re.fullmatch(r"([1-9][0-9]{0,11})-([0-9a-f]{16})", text):
            return cls(int(found[1]), found[2])
        raise Refused(f'That is not a point in the log. Give an entry\'s point, or "{START}".', code="not_understood")

    def after(self, entry: Entry) -> "LogPoint":
        told = msgspec.json.encode([self.digest, entry.type, entry.turn, entry.details])
        return LogPoint(self.entries + 1, blake2b(told, digest_size=8).hexdigest())

    def __str__(self) -> str:
        return f"{self.entries}-{self.digest}"


class LogCheckpoint(NamedTuple):
    """The point that the log has reached at the end of a record."""

    record: int = -1
    point: LogPoint = LogPoint()


class LogIndex(Struct, frozen=True):
    """One viewer's checkpoints. It is only a cache, and no viewer is given it."""

    revision: int = 0
    """The journal's, when they were made."""
    checkpoints: tuple[LogCheckpoint, ...] = ()


class LogReader:
    """Reads from the checkpoint before what is wanted, and makes those after it anew. Use it in one transaction."""

    def __init__(self, journal: Journal, viewer: Viewer, index: LogIndex) -> None:
        self._journal, self._viewer = journal, viewer
        # Each revision since has written one record at most, and records are written only at the end.
        unchanged = min(journal.head, journal.tip - (journal.revision - index.revision))
        self._known = tuple(one for one in index.checkpoints if one.record <= unchanged)
        self._checkpoints = [LogCheckpoint(), *self._known]

    @property
    def new_index(self) -> LogIndex | None:
        """After reading, the index to keep in place of the one given, if it is any better."""
        checkpoints = tuple(self._checkpoints[1:])
        return None if checkpoints == self._known else LogIndex(self._journal.revision, checkpoints)

    def entries_after(self, point: LogPoint, last: int | None) -> list[Entry]:
        """Each has its own point. `last` leaves out all but the last so many."""
        passed = point.entries
        if last is not None and not passed:
            *_, (end, _) = self._points_from(self._checkpoints[-1].point.entries)
            passed = max(0, end.entries - last)
        points = self._points_from(passed)
        found = next((reached for reached, _ in points if reached.entries == passed), None)
        if point.entries and found != point:
            mend = "Forget it, and ask again from the entry before."
            raise TakenBack(f"The entry at that point has been taken back. {mend}", code="taken_back")
        entries = [replace(entry, point=str(reached)) for reached, entry in points if entry]
        return entries if last is None else entries[max(0, len(entries) - last) :]

    def _points_from(self, entries: int) -> Iterator[tuple[LogPoint, Entry | None]]:
        """The point of a checkpoint that has passed no more than so many entries, then each entry and its point."""
        self._checkpoints = [one for one in self._checkpoints if one.point.entries <= entries]
        records = self._records_since_checkpoint()
        point, events = self._checkpoints[-1].point, 0
        yield point, None
        for number, record in records.items():
            for entry in entries_of(record, self._viewer):
                point = point.after(entry)
                yield point, entry
            events += len(record.events) + 1
            if events >= CHECKPOINT_EVERY:
                self._checkpoints.append(LogCheckpoint(number, point))
                events = 0

    def _records_since_checkpoint(self) -> dict[int, Record]:
        """A checkpoint is given up if an override has replaced a record that went into it."""
        while True:
            first = self._checkpoints[-1].record + 1
            records = dict(enumerate(self._journal.records(first, self._journal.head), first))
            if all(number - record.back >= first for number, record in records.items() if record.overrides):
                return dict(standing_by_number(records.values(), first))
            self._checkpoints.pop()
