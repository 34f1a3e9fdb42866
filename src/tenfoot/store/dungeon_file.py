"""A dungeon of the user's library as one SQLite file: as it was imported, with every edit since."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from os import urandom
from pathlib import Path
from threading import RLock
from typing import NamedTuple

import msgspec
from msgspec import Struct

from tenfoot.errors import BadFile, Refused
from tenfoot.formats.imported import ImportedDungeon, SourcePdf
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.dungeon_change import DungeonChange
from tenfoot.store.checksums import sealed, verified
from tenfoot.store.creating import new_file
from tenfoot.store.errors import Damaged, explained
from tenfoot.store.opening import DUNGEON, connect, only_row
from tenfoot.store.pictures import PicturesInFile, insert_picture, pictures_named

_CHANGES_PER_VERSION = 100
"""How often the dungeon is stored whole, so that opening it and undoing stay quick."""

_SCHEMA = """
CREATE TABLE position (id TEXT NOT NULL, head INTEGER NOT NULL, tip INTEGER NOT NULL, revision INTEGER NOT NULL);
CREATE TABLE versions (number INTEGER PRIMARY KEY, body BLOB NOT NULL, crc INTEGER NOT NULL);
CREATE TABLE changes (number INTEGER PRIMARY KEY, summary TEXT NOT NULL, body BLOB NOT NULL, crc INTEGER NOT NULL);
CREATE TABLE reading (body BLOB NOT NULL, crc INTEGER NOT NULL);
CREATE TABLE book (name TEXT NOT NULL, body BLOB NOT NULL, crc INTEGER NOT NULL);
"""


class ImportNotes(Struct, frozen=True, omit_defaults=True):
    """How a dungeon was last read from its source."""

    source: str = ""
    """The name of the file or folder."""
    pages: str = ""
    """Such as 83-87, if only those of a PDF were read."""
    page_count: int = 0
    """How many its PDF has. With no PDF, 0."""
    notices: tuple[str, ...] = ()


class _Position(NamedTuple):
    id: str
    head: int
    tip: int
    revision: int


class DungeonFile(PicturesInFile):
    """It is open only during a call or a `transaction`, so it needs no closing and any thread may use it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = RLock()
        self._is_open = False
        self._latest: tuple[_Position, Dungeon] | None = None

    @classmethod
    def create(cls, path: Path, imported: ImportedDungeon, notes: ImportNotes) -> "DungeonFile":
        with new_file(path, DUNGEON) as db:
            db.executescript(_SCHEMA)
            db.execute("INSERT INTO position VALUES (?, 0, 0, 0)", (urandom(16).hex(),))
            db.execute("INSERT INTO versions VALUES (0, ?, ?)", _readable(imported.dungeon))
            db.execute("INSERT INTO reading VALUES (?, ?)", _readable(notes))
            if imported.book:
                db.execute("INSERT INTO book VALUES (?, ?, ?)", (imported.book.name, *sealed(imported.book.data)))
            for picture in imported.pictures:
                insert_picture(db, picture)
        return cls(path)

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[None]:
        """Hold it still against other threads and programs. Writes are durable once the outermost ends."""
        with self._lock:
            if self._is_open:
                yield
                return
            if not self.path.is_file():
                raise BadFile(f"{self.path}: it has been moved or deleted. Nothing was changed. Put it back to go on.")
            with explained(self.path, "dungeon"), closing(connect(self.path.absolute(), self.path, DUNGEON)) as db:
                self._db, self._is_open = db, True
                try:
                    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    yield
                    db.execute("COMMIT")
                except BaseException:
                    self._latest = None  # Closing rolls back whatever it was made from.
                    raise
                finally:
                    self._is_open = False

    @property
    def name(self) -> str:
        """Its name in links and on the command line."""
        return self.path.stem

    @property
    def id(self) -> str:
        """What a crawl knows it by. No other dungeon ever has it, though another may come to have its name."""
        return self._position().id

    @property
    def revision(self) -> int:
        """It goes up with every change, undo and redo."""
        return self._position().revision

    @property
    def can_undo(self) -> bool:
        return self._position().head > 0

    @property
    def can_redo(self) -> bool:
        position = self._position()
        return position.head < position.tip

    @property
    def dungeon(self) -> Dungeon:
        with self.transaction(write=False):
            position = self._position()
            if not self._latest or self._latest[0] != position:
                self._latest = position, self._replayed(position.head)
            return self._latest[1]

    def change(self, dungeon: Dungeon, summary: str) -> None:
        """Make this the dungeon, and discard whatever could have been redone.

        Read the old one within the same `transaction`, or another's change in between would be lost.
        """
        with self.transaction(write=True):
            old, number = self.dungeon, self._position().head + 1
            if dungeon == old:
                return
            change = DungeonChange.between(old, dungeon)
            for table in ("changes", "versions"):
                self._db.execute(f"DELETE FROM {table} WHERE number >= ?", (number,))
            self._db.execute("INSERT INTO changes VALUES (?, ?, ?, ?)", (number, summary, *_readable(change)))
            if number % _CHANGES_PER_VERSION == 0 or change.applied_to(old) != dungeon:  # As when passages are sorted.
                self._db.execute("INSERT INTO versions VALUES (?, ?, ?)", (number, *_readable(dungeon)))
            self._db.execute("UPDATE position SET head = ?1, tip = ?1, revision = revision + 1", (number,))
            self._latest = self._position(), dungeon

    def undo(self) -> str:
        """Gives the summary of the change that was undone."""
        with self.transaction(write=True):
            if not self.can_undo:
                raise Refused("There is nothing to undo.", code="history")
            self._db.execute("UPDATE position SET head = head - 1, revision = revision + 1")
            return str(only_row(self._db, "SELECT summary FROM changes, position WHERE number = head + 1")[0])

    def redo(self) -> str:
        """Gives the summary of the change that was made again."""
        with self.transaction(write=True):
            if not self.can_redo:
                raise Refused("There is nothing to redo.", code="history")
            self._db.execute("UPDATE position SET head = head + 1, revision = revision + 1")
            return str(only_row(self._db, "SELECT summary FROM changes, position WHERE number = head")[0])

    def book(self) -> SourcePdf | None:
        """The PDF that it came from, if it did. `notes` tells that without reading the whole of it."""
        with self.transaction(write=False):
            rows = self._db.execute("SELECT name, body, crc FROM book").fetchall()
            return next((SourcePdf(str(name), verified(body, crc)) for name, body, crc in rows), None)

    def notes(self) -> ImportNotes:
        with self.transaction(write=False):
            return msgspec.json.decode(verified(*only_row(self._db, "SELECT body, crc FROM reading")), type=ImportNotes)

    def set_notes(self, notes: ImportNotes) -> None:
        with self.transaction(write=True):
            self._db.execute("UPDATE reading SET body = ?, crc = ?", _readable(notes))

    def with_pictures(self) -> ImportedDungeon:
        """The dungeon as it stands, and the pictures that it uses."""
        with self.transaction(write=False):
            return ImportedDungeon(self.dungeon, pictures_named(self, self.dungeon.picture_files))

    def _position(self) -> _Position:
        with self.transaction(write=False):
            row = only_row(self._db, "SELECT id, head, tip, revision FROM position")
            try:
                return msgspec.convert(row, _Position)
            except msgspec.ValidationError:
                raise Damaged("its place among its changes is unreadable") from None

    def _replayed(self, head: int) -> Dungeon:
        latest = "SELECT number, body, crc FROM versions WHERE number <= ? ORDER BY number DESC LIMIT 1"
        number, body, crc = only_row(self._db, latest, head)
        dungeon = msgspec.json.decode(verified(body, crc), type=Dungeon)
        since = "SELECT body, crc FROM changes WHERE number > ? AND number <= ? ORDER BY number"
        changes = self._db.execute(since, (number, head)).fetchall()
        if len(changes) != head - number:
            raise Damaged("changes are missing")
        for row in changes:
            dungeon = msgspec.json.decode(verified(*row), type=DungeonChange).applied_to(dungeon)
        return dungeon


def _readable(value: Struct) -> tuple[bytes, int]:
    """Its body and checksum. What could not be read back is never acknowledged."""
    body = msgspec.json.encode(value)
    msgspec.json.decode(body, type=type(value))
    return sealed(body)
