"""Tells a later state of a crawl from a copy that has gone its own way.

The revision cannot: a copy that was played on elsewhere may have a higher one. Nor can the lines, since an undo and
another line rightly replace one. So a file keeps a trail, which has a digest of each of its latest states.
"""

import sqlite3
import struct
import zlib
from typing import NamedTuple

from tenfoot.store.labels import read_label, write_label
from tenfoot.store.opening import only_row

_STEP = struct.Struct("<qI")
"""A revision, and the digest of the state that the file had at it."""
_TRAIL_BYTES = 300 * _STEP.size
"""It fits in one page, so it adds only that to what a line writes."""


class FileState(NamedTuple):
    setup_crc: int
    revision: int
    head: int
    head_crc: int | None
    trail: bytes

    @property
    def digest(self) -> int:
        """It takes in the trail, and so every state before."""
        return zlib.crc32(self.trail, zlib.crc32(repr(self[:-1]).encode()))


def state_of(db: sqlite3.Connection) -> FileState:
    query = "SELECT setup.crc, revision, head, (SELECT crc FROM lines WHERE number = head) FROM setup, position"
    setup_crc, revision, head, head_crc = only_row(db, query)
    trail = read_label(db, "trail")
    return FileState(setup_crc, revision, head, head_crc, b"" if len(trail) % _STEP.size else trail)


def leave_trail(db: sqlite3.Connection, left: FileState) -> None:
    """Note the state that a transaction is leaving."""
    write_label(db, "trail", (left.trail + _STEP.pack(left.revision, left.digest))[-_TRAIL_BYTES:])


def follows(db: sqlite3.Connection, state: FileState, earlier: FileState) -> bool:
    """Whether the file, which is now in `state`, is as it was or has been played on from there."""
    if state.setup_crc != earlier.setup_crc or state.revision <= earlier.revision:
        return state == earlier
    if (digest := dict(_STEP.iter_unpack(state.trail)).get(earlier.revision)) is not None:
        return bool(digest == earlier.digest)
    # That was too long ago, or the file has been played by a release that leaves no trail.
    return has_last_line(db, earlier)


def has_last_line(db: sqlite3.Connection, of: FileState) -> bool:
    return db.execute("SELECT crc FROM lines WHERE number = ?", (of.head,)).fetchall() == [(of.head_crc,)]
