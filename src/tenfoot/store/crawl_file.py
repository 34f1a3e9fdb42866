"""A crawl as one SQLite file."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext
from datetime import datetime
from functools import cache, reduce
from operator import or_
from pathlib import Path
from typing import Any

import msgspec

from tenfoot.engine.history import Record, Setup
from tenfoot.errors import BadFile
from tenfoot.formats.imported import Picture
from tenfoot.model import events
from tenfoot.model.state import State
from tenfoot.store.checksums import sealed, sound, verified
from tenfoot.store.connections import locking, make_durable
from tenfoot.store.creating import new_file
from tenfoot.store.errors import MOVED, REPLACED, Damaged, Replaced, explained
from tenfoot.store.labels import read_label, write_label
from tenfoot.store.lineage import FileState, follows, leave_trail, state_of
from tenfoot.store.opening import CRAWL, FORMAT, Sighting, connect, only_row, sighting
from tenfoot.store.pictures import PicturesInFile, insert_picture
from tenfoot.store.reading_limit import counted
from tenfoot.store.side_files import has_side_files
from tenfoot.store.spare_copy import SpareCopy

SQLITE_MARK = b"SQLite format 3\0"
SNAPSHOT_SHAPE = 6
"""Snapshots are only a cache. Raise this when `State` changes meaning, and older ones are passed over."""
WHOLE_CHECK_BYTES = 2_000_000
"""A file up to this size is checked whole on opening. In a larger one, each part is checked as it is read."""

_SCHEMA = """
CREATE TABLE setup (body BLOB NOT NULL, crc INTEGER NOT NULL);
CREATE TABLE position (head INTEGER NOT NULL, tip INTEGER NOT NULL, revision INTEGER NOT NULL, now TEXT);
CREATE TABLE lines (number INTEGER PRIMARY KEY, body BLOB NOT NULL, crc INTEGER NOT NULL);
CREATE TABLE snapshots (
    number INTEGER PRIMARY KEY, serial INTEGER NOT NULL, shape INTEGER NOT NULL,
    body BLOB NOT NULL, crc INTEGER NOT NULL
);
"""


class CrawlFile(PicturesInFile):
    """A journal on disk. It uses SQLite's rollback journal, because people copy save files."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.head = self.tip = self.revision = 0
        self.now: datetime | None = None
        self._place = path.absolute()
        self._state: FileState | None = None
        self._spare: SpareCopy | None = None
        self._first_written: int | None = None
        """The number of the first line that the present transaction has written."""
        self._seen: Sighting | None = None
        if (seen := sighting(self._place, path)) is None:
            raise BadFile(f'{path}: there is no such crawl. Begin one with "tenfoot new {path}".')
        with explained(path):
            self._db = connect(self._place, path)
        try:
            with self.transaction(write=False):
                if seen.size <= WHOLE_CHECK_BYTES:
                    self._check_whole()
                row = only_row(self._db, "SELECT body, crc FROM setup")
                self.setup = msgspec.json.decode(verified(*row), type=Setup)
        except BaseException:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path, setup: Setup, first: Record, pictures: Iterable[Picture] = ()) -> "CrawlFile":
        with new_file(path, CRAWL) as db:
            db.executescript(_SCHEMA)
            db.execute("INSERT INTO setup VALUES (?, ?)", sealed(msgspec.json.encode(setup)))
            db.execute("INSERT INTO position VALUES (0, 0, 0, ?)", (first.now and first.now.isoformat(),))
            db.execute("INSERT INTO lines VALUES (0, ?, ?)", sealed(msgspec.json.encode(first)))
            for picture in pictures:
                insert_picture(db, picture)
        return cls(path)

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[None]:
        if self._db.in_transaction:
            yield
            return
        with explained(self.path):
            seen = self._reconnect()
            self._db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                self._read_position()
                # A file's size and time can stay as they were, or be put back, so its revision is compared too.
                if seen != self._seen or (self._state and self._state.revision != self.revision):
                    # SQLite notices missing pages, but not a last one that has been cut short.
                    if seen.size % only_row(self._db, "PRAGMA page_size")[0]:
                        self._check_whole()
                    self._recognise()
                    self._seen = seen
                self._bring_spare_up(may_take=not write)
                self._first_written = None
                yield
                if write:
                    self._commit()
                else:
                    self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")

    def records(self, first: int, last: int) -> Iterable[Record]:
        query = "SELECT body, crc FROM lines WHERE number BETWEEN ? AND ? ORDER BY number"
        with closing(self._db.execute(query, (first, last))) as rows:
            stored = list(counted(_record_decoder().decode(verified(*row)) for row in rows))
        if len(stored) != max(0, last - first + 1):
            raise Damaged("lines are missing")
        return stored

    def append(self, record: Record, snapshot: State | None) -> None:
        if self.head < self.tip:
            for table in ("lines", "snapshots"):
                self._db.execute(f"DELETE FROM {table} WHERE number > ?", (self.head,))
        if only_row(self._db, "PRAGMA user_version")[0] < FORMAT:
            # An older release would pass over the fields that it does not know, and so misread the crawl.
            self._db.execute(f"PRAGMA user_version = {FORMAT}")
        self.move(self.head + 1)
        self.tip = self.head
        self._first_written = min(self._first_written or self.head, self.head)
        body = msgspec.json.encode(record)
        _record_decoder().decode(body)  # Never acknowledge what could not be read back.
        self._db.execute("INSERT INTO lines VALUES (?, ?, ?)", (self.head, *sealed(body)))
        if snapshot:
            latest = self._db.execute("SELECT serial FROM snapshots ORDER BY number DESC LIMIT 1").fetchone()
            serial = latest[0] + 1 if latest else 0
            row = (self.head, serial, SNAPSHOT_SHAPE, *sealed(msgspec.json.encode(snapshot)))
            self._db.execute("INSERT INTO snapshots VALUES (?, ?, ?, ?, ?)", row)
            # A state grows with the map, so keep the recent ones and only a few of the old.
            self._db.execute("DELETE FROM snapshots WHERE serial = ? AND serial % 32", (serial - 8,))

    def move(self, head: int) -> None:
        self.head = head
        self.revision += 1

    def snapshot(self, at_most: int) -> tuple[int, State] | None:
        """A damaged snapshot is passed over, since the lines can make it again."""
        query = "SELECT number, body, crc FROM snapshots WHERE number <= ? AND shape = ? ORDER BY number DESC"
        with closing(self._db.execute(query, (at_most, SNAPSHOT_SHAPE))) as rows:
            whole = ((number, body) for number, body, crc in rows if sound(body, crc))
            return next(((number, msgspec.json.decode(body, type=State)) for number, body in whole), None)

    def display_name(self) -> str:
        """What the referee has called the crawl, if anything."""
        return self._label("display_name")

    def title(self) -> str:
        """Its display name, or else the title of the dungeon that it began in."""
        return self.display_name() or self.setup.dungeon.shown_title

    def set_display_name(self, name: str) -> None:
        self._set_label("display_name", name)

    def library_dungeon(self) -> str:
        """The id of the library's dungeon that it was begun from, if it was."""
        return self._label("library_dungeon")

    def set_library_dungeon(self, dungeon_id: str) -> None:
        self._set_label("library_dungeon", dungeon_id)

    def log_indexes(self) -> str:
        """A cache for following the log, as JSON. It is empty until a long log has been followed."""
        return self._label("log_indexes")

    def set_log_indexes(self, text: str) -> None:
        self._set_label("log_indexes", text)

    def is_of_earlier_format(self) -> bool:
        with self.transaction(write=False):
            return bool(only_row(self._db, "PRAGMA user_version")[0] < FORMAT)

    def keep_spare(self, spare: SpareCopy) -> None:
        """From the next transaction on. If it is of an earlier opening, the file must follow from that one."""
        self._spare, self._state, self._seen = spare, spare.state or self._state, None

    def copy_to(self, path: Path) -> None:
        """A whole copy, even while another program is playing."""
        with self.transaction(write=False), closing(locking(path, "rwc")) as copy:
            make_durable(copy)
            self._db.backup(copy)

    def close(self) -> None:
        self._db.close()

    def _label(self, table: str) -> str:
        with self.transaction(write=False):
            return read_label(self._db, table).decode(errors="replace")

    def _set_label(self, table: str, text: str) -> None:
        """It is no line of play, so the revision and the format stay."""
        with self.transaction(write=True):
            write_label(self._db, table, text.encode())

    def _commit(self) -> None:
        before = self._state
        assert before
        position = (self.head, self.tip, self.revision, self.now and self.now.isoformat())
        self._db.execute("UPDATE position SET head = ?, tip = ?, revision = ?, now = ?", position)
        if self.revision != before.revision:
            leave_trail(self._db, before)
        after = state_of(self._db)
        with self._spare.following(self._db, before, after, self._first_written) if self._spare else nullcontext():
            self._db.execute("COMMIT")
        self._state = after

    def _bring_spare_up(self, *, may_take: bool) -> None:
        if self._spare and self._state and self._spare.state != self._state:
            if self._spare.state:
                self._spare.catch_up(self._db, self._state)
            elif may_take:
                self._spare.take(self._db, self._state)

    def _reconnect(self) -> Sighting:
        """A connection keeps to the file, pages and permissions that it first saw, so a change needs another.

        It would also roll back any journal that has turned up since, and `connect` first sees whose that is.
        """
        seen = sighting(self._place, self.path)
        if seen is None:
            raise BadFile(f"{self.path}: {MOVED}")
        if seen != self._seen or has_side_files(self._place):
            old, self._db = self._db, connect(self._place, self.path)
            old.close()
        return seen

    def _recognise(self) -> None:
        state = state_of(self._db)
        if self._state and not follows(self._db, state, self._state):
            advice = "Nothing was changed. Open it again to play what it now holds."
            raise Replaced(f"{self.path}: {REPLACED} {advice}")
        self._state = state

    def _read_position(self) -> None:
        row = only_row(self._db, "SELECT head, tip, revision, now FROM position")
        try:
            self.head, self.tip, self.revision, self.now = msgspec.convert(row, tuple[int, int, int, datetime | None])
        except msgspec.ValidationError:
            raise Damaged("its place in the log is unreadable") from None

    def _check_whole(self) -> None:
        if self._db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise Damaged("its pages do not fit together")
        for row in self._db.execute("SELECT body, crc FROM lines"):
            verified(*row)


def record_from(body: bytes) -> Record:
    record: Record = _record_decoder().decode(body)
    return record


@cache
def _record_decoder() -> "msgspec.json.Decoder[Any]":
    """Reads a record whose events are of any stored kind."""
    any_event: Any = reduce(or_, events.kinds())
    stored = msgspec.defstruct(
        "Stored", [("events", list[any_event])], bases=(Record,), frozen=True, omit_defaults=True
    )
    return msgspec.json.Decoder(stored)
