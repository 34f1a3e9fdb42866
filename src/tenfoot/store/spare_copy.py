"""A running program's own copy of a crawl, which still has every line when the file has been written over.

It is one of SQLite's temporary databases: in memory while it is small, never synced, and gone when the program ends.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tenfoot.store.checksums import verified
from tenfoot.store.connections import locking
from tenfoot.store.errors import Damaged, explained
from tenfoot.store.labels import read_label, write_label
from tenfoot.store.lineage import FileState, has_last_line
from tenfoot.store.opening import has_table, only_row
from tenfoot.store.pictures import copy_new_pictures

_LABELS = ("display_name", "library_dungeon")


class SpareCopy:
    """Play goes on if it cannot be written to, as on a full disk. It catches up when it can."""

    def __init__(self) -> None:
        self.state: FileState | None = None
        """That of the file which it is a copy of. None until it has been taken."""
        self.is_played = False
        """Whether this program has written any of it."""
        self._db = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        self._db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;")

    def take(self, file: sqlite3.Connection, state: FileState) -> None:
        """The file must not be in a transaction that writes."""
        with suppress(sqlite3.Error):
            file.backup(self._db)
            self.state = state

    def catch_up(self, file: sqlite3.Connection, state: FileState) -> None:
        """With what another program has played."""
        try:
            with suppress(sqlite3.Error):
                ours, theirs = (set(db.execute("SELECT number, crc FROM lines")) for db in (self._db, file))
                self._copy(file, min((number for number, _ in ours ^ theirs), default=None))
                self._settle(state)
        finally:
            self._db.rollback()

    @contextmanager
    def following(
        self, file: sqlite3.Connection, before: FileState, after: FileState, first_line: int | None
    ) -> Iterator[None]:
        """Take what a transaction has written, and keep that only if the block commits it."""
        copied = False
        try:
            with suppress(sqlite3.Error, Damaged):
                if self.state == before:
                    self._copy(file, first_line)
                    copied = True
            yield
            self.is_played = True
            if copied:
                with suppress(sqlite3.Error):
                    self._settle(after)
        finally:
            self._db.rollback()

    def lacks_last_line(self, of: FileState) -> bool:
        """Whether that is a state of the same crawl, with play that this one has not."""
        return bool(self.state and self.state.setup_crc == of.setup_crc and not has_last_line(self._db, of))

    def write_to(self, draft: Path) -> None:
        """As a crawl's file. It is not yet synced."""
        with explained(draft.parent), closing(locking(draft, "rwc")) as copy:
            copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
            self._db.backup(copy)
            copy.executescript("DROP TABLE IF EXISTS log_indexes; DROP TABLE IF EXISTS trail;")  # They have gone stale.

    def close(self) -> None:
        self._db.close()

    def _copy(self, file: sqlite3.Connection, first_line: int | None) -> None:
        """Snapshots are left out, since the lines can make them again."""
        db = self._db
        db.execute("BEGIN")
        if first_line is not None:
            for table in ("lines", "snapshots"):
                db.execute(f"DELETE FROM {table} WHERE number >= ?", (first_line,))
            lines = file.execute("SELECT number, body, crc FROM lines WHERE number >= ?", (first_line,)).fetchall()
            db.executemany(
                "INSERT INTO lines VALUES (?, ?, ?)", [(n, verified(body, crc), crc) for n, body, crc in lines]
            )
        position = only_row(file, "SELECT head, tip, revision, now FROM position")
        db.execute("UPDATE position SET head = ?, tip = ?, revision = ?, now = ?", position)
        db.execute(f"PRAGMA user_version = {only_row(file, 'PRAGMA user_version')[0]}")
        for table in _LABELS:
            if has_table(file, table):
                write_label(db, table, read_label(file, table))
        copy_new_pictures(file, db)

    def _settle(self, state: FileState) -> None:
        self._db.execute("COMMIT")
        self.state = state
