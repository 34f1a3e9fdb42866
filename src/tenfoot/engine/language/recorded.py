"""A record's line, read again."""

from functools import lru_cache

import msgspec

from tenfoot.engine.history import Record
from tenfoot.engine.language.lines import Line, read_line
from tenfoot.engine.language.sent import read_sent


def line_of_record(record: Record) -> Line:
    return _sent_line(record.orders) if record.orders else read_line(record.text)


@lru_cache(maxsize=256)
def _sent_line(orders: str) -> Line:
    """A line is run again at each of its questions, and checking its orders is slow."""
    return read_sent(msgspec.json.decode(orders))
