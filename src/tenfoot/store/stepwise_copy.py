"""Copies a crawl's file while it is being played, without keeping a line waiting."""

import sqlite3
from contextlib import closing
from pathlib import Path
from time import monotonic

from tenfoot.errors import BadFile
from tenfoot.store.errors import WAIT_SECONDS, explained
from tenfoot.store.opening import connect

PAGES_A_STEP = 2048
"""8 MB, which takes a few milliseconds. The file is locked only during a step."""


def copy_stepwise(path: Path, target: Path) -> None:
    """The copy is of one moment, since SQLite begins again if a line is saved meanwhile. It is not yet synced."""
    deadline, last_left = monotonic() + WAIT_SECONDS, None

    def check_time(status: int, pages_left: int, pages: int) -> None:
        nonlocal last_left
        is_set_back, last_left = last_left is not None and pages_left >= last_left, pages_left
        if is_set_back and monotonic() > deadline:
            raise BadFile(f"{path}: it was in use for too long to be copied. Try again in a pause.")

    with explained(path), closing(connect(path.absolute(), path)) as db, closing(sqlite3.connect(target)) as copy:
        # The last step would otherwise keep its lock until the whole copy had reached the disk.
        copy.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF;")
        db.backup(copy, pages=PAGES_A_STEP, progress=check_time)
