"""A crawl as one SQLite file."""

import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from functools import cache, reduce
from operator import or_
from pathlib import Path
from typing import Any, NamedTuple, TypeGuard

import msgspec

from tenfoot.engine.history import Record, Setup
from tenfoot.errors import BadFile
from tenfoot.formats.text import reason
from tenfoot.model import events
from tenfoot.model.state import State
from tenfoot.store.errors import MOVED, Damaged, Replaced, explained, is_one_of
from tenfoot.store.opening import APPLICATION_ID, FORMAT, Sighting, connect, sighting

SQLITE_MARK = b"SQLite format 3\0"
SNAPSHOT_SHAPE = 3
"""Snapshots are only a cache. Raise this when `State` changes meaning, and older ones are passed over."""
WHOLE_CHECK_BYTES = 2_000_000
"""A file up to this size is checked whole on opening. In a larger one, each part is checked as it is read."""

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE setup (body BLOB NOT NULL, crc INTEGER NOT NULL);
CREATE TABLE position (head INTEGER NOT NULL, tip INTEGER NOT NULL, revision INTEGER NOT NULL, now TEXT);
CREATE TABLE lines (number INTEGER PRIMARY KEY, body BLOB NOT NULL, crc INTEGER NOT NULL);
CREATE TABLE snapshots (
    number INTEGER PRIMARY KEY, serial INTEGER NOT NULL, shape INTEGER NOT NULL,
    body BLOB NOT NULL, crc INTEGER NOT NULL
);
"""


class _Mark(NamedTuple):
    """Enough to tell whether a file is the crawl that was last seen, or a later state of it."""

    setup_crc: int
    revision: int
    head_crc: int | None

    def follows(self, last: "_Mark") -> bool:
        return self == last or (self.setup_crc == last.setup_crc and self.revision > last.revision)


class CrawlFile:
    """A journal on disk. It uses SQLite's rollback journal, because people copy save files."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.head = self.tip = self.revision = 0
        self.now: datetime | None = None
        self._place = path.absolute()
        self._mark: _Mark | None = None
        self._seen: Sighting | None = None
        if (seen := sighting(self._place, path)) is None:
            raise BadFile(f'{path}: there is no such crawl. Begin one with "tenfoot new {path}".')
        with explained(path):
            self._db = connect(self._place, path)
        try:
            with self.transaction(write=False):
                # SQLite notices missing pages, but not a last one that has been cut short.
                if seen.size <= WHOLE_CHECK_BYTES or seen.size % self._only("PRAGMA page_size")[0]:
                    self._check_whole()
                row = self._only("SELECT body, crc FROM setup")
                self.setup = msgspec.json.decode(_verified(*row), type=Setup)
        except BaseException:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path, setup: Setup, first: Record) -> "CrawlFile":
        """Build the file under another name, so that a crawl is either whole or absent."""
        draft = path.with_name(f".{path.name}.{os.getpid()}.new")
        try:
            if os.path.lexists(path) or Path(f"{path}-journal").exists():
                raise FileExistsError
            with closing(sqlite3.connect(draft)) as db, db:
                db.executescript(_SCHEMA)
                db.execute("INSERT INTO setup VALUES (?, ?)", _sealed(msgspec.json.encode(setup)))
                db.execute("INSERT INTO position VALUES (0, 0, 0, ?)", (first.now and first.now.isoformat(),))
                db.execute("INSERT INTO lines VALUES (0, ?, ?)", _sealed(msgspec.json.encode(first)))
            _claim(draft, path)
        except FileExistsError:
            raise BadFile(f"{path}: there is already a file of that name. Choose another, or play that one.") from None
        except (OSError, sqlite3.Error) as error:
            mend = "Make room on the disk, or choose" if is_one_of(error, "FULL", "IOERR") else "Choose"
            raise BadFile(
                f"{path}: it cannot be made ({reason(error)}). {mend} a folder that you can write to."
            ) from None
        finally:
            with suppress(OSError):
                draft.unlink()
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
                if seen != self._seen:
                    self._recognise()
                    self._seen = seen
                yield
                if write:
                    position = (self.head, self.tip, self.revision, self.now and self.now.isoformat())
                    self._db.execute("UPDATE position SET head = ?, tip = ?, revision = ?, now = ?", position)
                mark = self._read_mark() if write else self._mark
                self._db.execute("COMMIT")
                self._mark = mark
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")

    def records(self, first: int, last: int) -> Iterable[Record]:
        query = "SELECT body, crc FROM lines WHERE number BETWEEN ? AND ? ORDER BY number"
        stored = [_record_decoder().decode(_verified(*row)) for row in self._db.execute(query, (first, last))]
        if len(stored) != max(0, last - first + 1):
            raise Damaged("lines are missing")
        return stored

    def append(self, record: Record, snapshot: State | None) -> None:
        if self.head < self.tip:
            for table in ("lines", "snapshots"):
                self._db.execute(f"DELETE FROM {table} WHERE number > ?", (self.head,))
        if self._only("PRAGMA user_version")[0] < FORMAT:
            # An older release would pass over the fields that it does not know, and so misread the crawl.
            self._db.execute(f"PRAGMA user_version = {FORMAT}")
        self.move(self.head + 1)
        self.tip = self.head
        body = msgspec.json.encode(record)
        _record_decoder().decode(body)  # Never acknowledge what could not be read back.
        self._db.execute("INSERT INTO lines VALUES (?, ?, ?)", (self.head, *_sealed(body)))
        if snapshot:
            latest = self._db.execute("SELECT serial FROM snapshots ORDER BY number DESC LIMIT 1").fetchone()
            serial = latest[0] + 1 if latest else 0
            row = (self.head, serial, SNAPSHOT_SHAPE, *_sealed(msgspec.json.encode(snapshot)))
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
            sound = ((number, body) for number, body, crc in rows if _sound(body, crc))
            return next(((number, msgspec.json.decode(body, type=State)) for number, body in sound), None)

    def display_name(self) -> str:
        """What the referee has called the crawl, if anything. A damaged name is passed over, so that play goes on."""
        with self.transaction(write=False):
            if not self._db.execute("SELECT 1 FROM sqlite_master WHERE name = 'display_name'").fetchall():
                return ""
            rows = self._db.execute("SELECT body, crc FROM display_name").fetchall()
        return next((body.decode(errors="replace") for body, crc in rows if _sound(body, crc)), "")

    def set_display_name(self, name: str) -> None:
        """It is no line of play, and older releases pass over its table, so the revision and the format stay."""
        with self.transaction(write=True):
            self._db.execute("CREATE TABLE IF NOT EXISTS display_name (body BLOB NOT NULL, crc INTEGER NOT NULL)")
            self._db.execute("DELETE FROM display_name")
            self._db.execute("INSERT INTO display_name VALUES (?, ?)", _sealed(name.encode()))

    def copy_to(self, path: Path) -> None:
        """A whole copy, even while another program is playing."""
        with self.transaction(write=False), closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)

    def close(self) -> None:
        self._db.close()

    def _reconnect(self) -> Sighting:
        """A connection keeps to the file, pages and permissions that it first saw, so a change needs another."""
        seen = sighting(self._place, self.path)
        if seen is None:
            raise BadFile(f"{self.path}: {MOVED}")
        if seen != self._seen:
            old, self._db = self._db, connect(self._place, self.path)
            old.close()
            self._db.execute("PRAGMA synchronous = EXTRA")
        return seen

    def _recognise(self) -> None:
        mark = self._read_mark()
        if self._mark and not mark.follows(self._mark):
            advice = "Nothing was changed. Open it again to play what it now holds."
            raise Replaced(f"{self.path}: it has been replaced by another crawl, or another copy. {advice}")
        self._mark = mark

    def _read_mark(self) -> _Mark:
        query = "SELECT setup.crc, revision, (SELECT crc FROM lines WHERE number = head) FROM setup, position"
        return _Mark(*self._only(query))

    def _only(self, query: str) -> Any:
        rows = self._db.execute(query).fetchall()
        if len(rows) != 1:
            raise Damaged("a part is missing")
        return rows[0]

    def _read_position(self) -> None:
        row = self._only("SELECT head, tip, revision, now FROM position")
        try:
            self.head, self.tip, self.revision, self.now = msgspec.convert(row, tuple[int, int, int, datetime | None])
        except msgspec.ValidationError:
            raise Damaged("its place in the log is unreadable") from None

    def _check_whole(self) -> None:
        if self._db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise Damaged("its pages do not fit together")
        for row in self._db.execute("SELECT body, crc FROM lines"):
            _verified(*row)


def _claim(draft: Path, path: Path) -> None:
    """Give the draft its name, failing if another file has taken it meanwhile."""
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:  # Some file systems have no links.
        path.touch(exist_ok=False)
        draft.replace(path)


def _sealed(body: bytes) -> tuple[bytes, int]:
    return body, zlib.crc32(body)


def _sound(body: object, crc: object) -> TypeGuard[bytes]:
    return isinstance(body, bytes) and zlib.crc32(body) == crc


def _verified(body: object, crc: object) -> bytes:
    if not _sound(body, crc):
        raise Damaged("a checksum is wrong")
    return body


@cache
def _record_decoder() -> "msgspec.json.Decoder[Any]":
    """Reads a record whose events are of any stored kind."""
    any_event: Any = reduce(or_, events.kinds())
    stored = msgspec.defstruct(
        "Stored", [("events", list[any_event])], bases=(Record,), frozen=True, omit_defaults=True
    )
    return msgspec.json.Decoder(stored)
