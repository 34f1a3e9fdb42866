"""Moves or destroys a crawl's or a dungeon's file, together with the files that SQLite keeps beside it."""

import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from tenfoot.errors import BadFile
from tenfoot.store.errors import explained, is_one_of
from tenfoot.store.opening import CRAWL, FileKind, connect
from tenfoot.store.side_files import side_files
from tenfoot.store.writing import rename


def move(path: Path, target: Path, kind: FileKind = CRAWL) -> None:
    """Move it between lines, whoever is writing them. A file that cannot be opened is moved as it is."""
    with ExitStack() as lock:
        with explained(path, kind.holding):
            _lock(path, kind, lock)
        try:
            rename(path, target)
        except PermissionError:
            # Windows moves no file that is open, so there the lock is both in the way and not needed.
            lock.close()
            rename(path, target)
        for side, moved in zip(side_files(path), side_files(target), strict=True):
            with suppress(FileNotFoundError):
                rename(side, moved)


def destroy(path: Path) -> None:
    for file in (*side_files(path), path):
        file.unlink(missing_ok=True)


def _lock(path: Path, kind: FileKind, held: ExitStack) -> None:
    """Wait for any writer, and keep others out. Taking the lock also rolls back a line that a crash cut short."""
    try:
        held.enter_context(closing(connect(path.absolute(), path, kind))).execute("BEGIN IMMEDIATE")
    except BadFile:
        return  # It is no file that this release writes to.
    except sqlite3.Error as error:
        if is_one_of(error, "BUSY", "LOCKED"):
            raise
