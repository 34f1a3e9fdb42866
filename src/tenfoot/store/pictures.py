"""The pictures of a crawl or a library dungeon. None is ever removed, so undo can always bring a map back."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Protocol

from tenfoot.formats.imported import Picture
from tenfoot.store.checksums import sealed, verified
from tenfoot.store.opening import has_table

# The body comes last, so that SQLite can read the rest of a row without it.
_TABLE = """CREATE TABLE IF NOT EXISTS pictures (
    name TEXT PRIMARY KEY, width INTEGER NOT NULL, height INTEGER NOT NULL, media_type TEXT NOT NULL,
    crc INTEGER NOT NULL, body BLOB NOT NULL
)"""


class PictureStore(Protocol):
    def add_picture(self, picture: Picture) -> None:
        """Keep it under its name. It is no line of play and no edit, so no revision changes."""

    def picture(self, name: str) -> Picture | None: ...


class MemoryPictures:
    def __init__(self, pictures: Iterable[Picture] = ()) -> None:
        self._pictures = {picture.name: picture for picture in pictures}

    def add_picture(self, picture: Picture) -> None:
        self._pictures[picture.name] = picture

    def picture(self, name: str) -> Picture | None:
        return self._pictures.get(name)


class PicturesInFile(ABC):
    """Makes a `PictureStore` of an SQLite file. Its table is made when the first picture comes."""

    _db: sqlite3.Connection

    @abstractmethod
    def transaction(self, *, write: bool) -> AbstractContextManager[object]: ...

    def add_picture(self, picture: Picture) -> None:
        with self.transaction(write=True):
            insert_picture(self._db, picture)

    def picture(self, name: str) -> Picture | None:
        query = "SELECT body, crc, width, height, media_type FROM pictures WHERE name = ?"
        with self.transaction(write=False):
            rows = self._db.execute(query, (name,)).fetchall() if has_table(self._db, "pictures") else []
            for body, crc, width, height, media_type in rows:
                # A file may come from anyone, and what it says here is told to a browser.
                served_as = "image/png" if media_type == "image/png" else "image/jpeg"
                return Picture(name, verified(body, crc), width, height, served_as)
        return None


def insert_picture(db: sqlite3.Connection, picture: Picture) -> None:
    """One of the same name is replaced, which mends it if it was damaged."""
    body, crc = sealed(picture.data)
    row = (picture.name, picture.width, picture.height, picture.media_type, crc, body)
    db.execute(_TABLE)
    db.execute("INSERT OR REPLACE INTO pictures VALUES (?, ?, ?, ?, ?, ?)", row)


def copy_new_pictures(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    if has_table(source, "pictures"):
        target.execute(_TABLE)
        theirs, known = (set(db.execute("SELECT name FROM pictures")) for db in (source, target))
        for name in theirs - known:
            row = source.execute("SELECT * FROM pictures WHERE name = ?", name).fetchone()
            target.execute("INSERT INTO pictures VALUES (?, ?, ?, ?, ?, ?)", row)


def pictures_named(store: PictureStore, names: Iterable[str]) -> tuple[Picture, ...]:
    return tuple(filter(None, map(store.picture, names)))
