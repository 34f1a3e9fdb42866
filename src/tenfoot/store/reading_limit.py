"""A limit on how much of a log one task may read, for a thread that has more urgent work."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tenfoot.engine.history import Record
from tenfoot.errors import Refused

_events_left: ContextVar[int | None] = ContextVar("events_left", default=None)


class TooMuchToRead(Refused):
    """The task was given up, and changed nothing."""


@contextmanager
def reading_at_most(events: int) -> Iterator[None]:
    """Within this block, reading more than so many from a crawl's file raises `TooMuchToRead`."""
    before = _events_left.set(events)
    try:
        yield
    finally:
        _events_left.reset(before)


def counted(records: Iterable[Record]) -> Iterator[Record]:
    """Each record counts as one event more than it has."""
    for record in records:
        if (left := _events_left.get()) is not None:
            if left <= len(record.events):
                raise TooMuchToRead("That is too much to read at once.", code="out_of_range")
            _events_left.set(left - len(record.events) - 1)
        yield record
