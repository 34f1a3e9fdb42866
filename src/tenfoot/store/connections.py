"""The ways in which SQLite is asked to open a file."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path, PurePath
from typing import Literal

from tenfoot.store.errors import WAIT_SECONDS

BRIEF_SECONDS = 0.2
"""Long enough for another program to save a line."""

_is_brief = ContextVar("is_brief", default=False)


@contextmanager
def waiting_briefly() -> Iterator[None]:
    """A connection that is made within this block soon gives up on a file that another program holds."""
    before = _is_brief.set(True)
    try:
        yield
    finally:
        _is_brief.reset(before)


def address_of(place: PurePath) -> str:
    """An absolute path as SQLite takes it. It refuses an address with a host, so a share's server goes in the path."""
    address = place.as_uri()
    return address if address.startswith("file:///") else address.replace("file://", "file:////", 1)


def locking(place: Path, mode: Literal["ro", "rw", "rwc"]) -> sqlite3.Connection:
    """It waits for other programs, and begins no transaction by itself. With "rwc" it makes the file if need be."""
    address = f"{address_of(place.absolute())}?mode={mode}"
    seconds = BRIEF_SECONDS if _is_brief.get() else WAIT_SECONDS
    return sqlite3.connect(address, timeout=seconds, isolation_level=None, uri=True)


def as_it_lies(place: Path) -> sqlite3.Connection:
    """It takes no lock, heeds no journal and never writes."""
    db = sqlite3.connect(f"{address_of(place.absolute())}?mode=ro&immutable=1", uri=True)
    # Without this, the header is withheld if the file is shorter than it says, as it is in mid-write.
    db.execute("PRAGMA writable_schema = ON")
    return db


def make_durable(db: sqlite3.Connection) -> None:
    """Have each commit reach the disk. It reads the file, and so rolls back a journal that a kill has left."""
    db.execute("PRAGMA fullfsync = ON")  # On macOS, a plain sync stops at the drive's own cache.
    db.execute("PRAGMA synchronous = EXTRA")
    db.execute("PRAGMA secure_delete = ON")  # So that recovery never has to tell an undone line from one that stands.
