"""Connects to a crawl's or a library dungeon's file, and to nothing else.

Only SQLite may open the file. On Linux and macOS, closing it in any other way lets go of every lock that the
process has on it, and so lets another program write into the middle of another thread's line.
"""

import sqlite3
import stat
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from tenfoot.errors import BadFile
from tenfoot.formats.text import reason
from tenfoot.store.connections import as_it_lies, locking, make_durable
from tenfoot.store.errors import RECOVER, Damaged, DamagedFile, is_one_of
from tenfoot.store.side_files import has_side_files, settle_side_files
from tenfoot.store.soundness import LogTables

FORMAT = 2
"""Format 2 only adds events and fields, so a file of format 1 is read as it is, and marked when it is next written."""


class FileKind(NamedTuple):
    holding: str
    application_id: int
    format: int
    command: str
    """What makes one."""
    tables: LogTables


CRAWL = FileKind("crawl", int.from_bytes(b"10ft"), FORMAT, "tenfoot new", LogTables("lines", "snapshots"))
DUNGEON = FileKind("dungeon", int.from_bytes(b"10fd"), 1, "tenfoot dungeon add", LogTables("changes", "versions"))


class Sighting(NamedTuple):
    """What the file system says of a file. It changes when the file is written, replaced or made writable."""

    inode: int
    size: int
    changed: int
    mode: int


def sighting(place: Path, name: Path) -> Sighting | None:
    """None if there is no such file. `name` is what the user called it."""
    try:
        found = place.stat()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise BadFile(f"{name}: it cannot be read ({reason(error)}). Name a crawl file that you can open.") from None
    if not stat.S_ISREG(found.st_mode):
        raise BadFile(f"{name}: it cannot be read, since it is not a file. Name a crawl file.")
    return Sighting(found.st_ino, found.st_size, found.st_mtime_ns, found.st_mode)


def connect(place: Path, name: Path, kind: FileKind = CRAWL) -> sqlite3.Connection:
    _vet(place, name, kind)
    try:
        if has_side_files(place):
            settle_side_files(place, kind.tables)
    except OSError as error:
        mend = "It is untouched. Make room on the disk, and see that its folder can be written to."
        raise BadFile(
            f"{name}: a file that a crash left beside it cannot be dealt with ({reason(error)}). {mend}"
        ) from None
    db = locking(place, "rw")
    try:
        make_durable(db)
    except BaseException:
        db.close()
        raise
    return db


def only_row(db: sqlite3.Connection, query: str, *values: object) -> Any:
    rows = db.execute(query, values).fetchall()
    if len(rows) != 1:
        raise Damaged("a part is missing")
    return rows[0]


def has_table(db: sqlite3.Connection, table: str) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchall())


def _vet(place: Path, name: Path, kind: FileKind) -> None:
    """Look at it as immutable first, since SQLite may otherwise write to a file merely on opening it."""
    try:
        with closing(as_it_lies(place)) as db:
            maker, version = (db.execute(f"PRAGMA {key}").fetchone()[0] for key in ("application_id", "user_version"))
    except sqlite3.Error as error:
        if is_one_of(error, "CANTOPEN"):
            raise BadFile(f"{name}: it cannot be read ({error}). Check its permissions.") from None
        if not is_one_of(error, "NOTADB"):
            raise
        maker = version = 0
    if maker != kind.application_id:
        if kind == CRAWL and maker != DUNGEON.application_id:
            raise DamagedFile(f"{name}: this is not a Tenfoot crawl, or its beginning is damaged. {RECOVER}", name)
        mend = f'Begin one with "{kind.command}".'
        raise BadFile(f"{name}: this is not a Tenfoot {kind.holding}. It is untouched. {mend}")
    if version > kind.format:
        raise BadFile(f"{name}: it has format {version}, from a newer Tenfoot. It is untouched. Upgrade to open it.")
