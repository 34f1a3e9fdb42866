"""The files that SQLite keeps beside a database, and whether one that has been left there belongs to it.

SQLite goes by the name alone, and would write another file's journal into a sound copy that has taken its place. So a
journal is first rolled back on a scratch copy. One that does not belong is renamed, and never deleted.
"""

import os
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from functools import lru_cache
from hashlib import file_digest
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Literal

from tenfoot.store.connections import as_it_lies, locking, make_durable
from tenfoot.store.errors import is_one_of
from tenfoot.store.soundness import LogTables, StoredHistory, history_if_sound
from tenfoot.store.writing import rename, sync_file

_Verdict = Literal["belongs", "stray", "unsure"]

_CHANGE_COUNTER = slice(24, 28)
_WAL_MODE = slice(18, 20), b"\2\2"

_settling = Lock()


def side_files(path: Path) -> list[Path]:
    return [Path(f"{path}{ending}") for ending in ("-journal", "-wal", "-shm")]


def has_side_files(place: Path) -> bool:
    real = _as_sqlite_names_it(place)
    return os.access(f"{real}-journal", os.F_OK) or os.access(f"{real}-wal", os.F_OK)


def settle_side_files(place: Path, tables: LogTables) -> None:
    """Leave nothing beside the file that could harm it. A running writer's journal is left alone."""
    place = Path(_as_sqlite_names_it(place))
    journal, wal, _ = side_files(place)
    with suppress(FileNotFoundError):  # Another program has seen to it.
        if wal.exists() and not _is_in_wal_mode(place, _stamp(place)):
            rename(wal, _aside(wal))
    while _is_abandoned(journal, place):
        with _settling, suppress(FileNotFoundError):
            _settle(journal, place, tables)


def _settle(journal: Path, place: Path, tables: LogTables) -> None:
    """This alone opens the file without SQLite, and so lets go of this process's locks on it. There are none, since
    no thread begins a transaction while an abandoned journal is there."""
    before = _stamp(place), _stamp(journal)
    if not _is_abandoned(journal, place):
        return
    verdict = _verdict_on(journal, place, tables) if journal.is_file() else "stray"
    if verdict == "stray":
        with suppress(PermissionError):
            sync_file(place)  # It may have a whole line that its writer was killed before syncing.
    if before != (_stamp(place), _stamp(journal)):
        return  # Another program has been at work on them meanwhile.
    if verdict == "stray":
        rename(journal, _aside(journal))
        return
    if verdict == "unsure":
        for file in (place, journal):
            sync_file(shutil.copyfile(file, _aside(file)))
    with closing(locking(place, "rw")) as db:
        make_durable(db)


def _is_abandoned(journal: Path, place: Path) -> bool:
    """SQLite's own test, which waits for a writer. A connection that may not write refuses where it would roll back."""
    if not journal.exists():
        return False
    try:
        with closing(locking(place, "ro")) as db:
            db.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        if is_one_of(error, "READONLY_ROLLBACK"):
            return True
        raise
    return False


def _verdict_on(journal: Path, place: Path, tables: LogTables) -> _Verdict:
    from tempfile import TemporaryDirectory  # It is slow to import, and seldom needed.

    with TemporaryDirectory() as scratch:
        trial = shutil.copyfile(place, Path(scratch, "trial"))
        shutil.copyfile(journal, f"{trial}-journal")
        _roll_back(trial)
        if _digest(place) == _digest(trial):
            return "belongs"
        # A transaction adds one to the counter, and its journal has the counter from before.
        if (_change_counter(place) - _change_counter(trial)) % 2**32 > 1:
            return "stray"
        alone, rolled_back = history_if_sound(place, tables), history_if_sound(trial, tables)
    if not alone:
        return "belongs" if rolled_back else "unsure"
    # A file that is sound alone may be a copy with one more line. If it is the journal's own, that line is whole.
    return "unsure" if rolled_back and _may_be_half_written(alone, rolled_back) else "stray"


def _may_be_half_written(alone: StoredHistory, before: StoredHistory) -> bool:
    """A step that follows an undo writes over what was undone. Cut short, it can pass for a redo, or for nothing."""
    undone_steps, undone_states = (
        {row for row in rows if row[0] > before.head} for rows in (before.steps, before.states)
    )
    if alone == before or not undone_steps or not before.steps - undone_steps <= alone.steps:
        return False
    return alone.revision == before.revision or bool(undone_steps & alone.steps or undone_states & alone.states)


def _roll_back(trial: Path) -> None:
    try:
        with closing(locking(trial, "rw")) as db:
            db.execute("PRAGMA schema_version")
    except sqlite3.DatabaseError as error:
        if not is_one_of(error, "CORRUPT", "NOTADB"):
            raise


def _change_counter(path: Path) -> int:
    return int.from_bytes(_header(path)[_CHANGE_COUNTER])


@lru_cache(maxsize=32)
def _is_in_wal_mode(place: Path, stamp: object) -> bool:
    """Tenfoot never puts a file in that mode, but another program may have. The header is read from a copy."""
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as scratch:
        with closing(as_it_lies(place)) as db, closing(locking(Path(scratch, "copy"), "rwc")) as copy:
            db.backup(copy)
        where, mark = _WAL_MODE
        return _header(Path(scratch, "copy"))[where] == mark


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(100)


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return file_digest(file, "sha256").digest()


def _stamp(path: Path) -> tuple[int, int, int]:
    found = path.stat()
    return found.st_ino, found.st_size, found.st_mtime_ns


def _aside(path: Path) -> Path:
    names = (Path(f"{path}.set-aside-{time.strftime('%Y-%m-%d')}-{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _as_sqlite_names_it(place: Path) -> str:
    """It follows a link to the file itself, except on Windows."""
    return os.path.realpath(place) if os.name == "posix" and place.is_symlink() else str(place)
