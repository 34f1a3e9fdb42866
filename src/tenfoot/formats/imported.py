"""A dungeon together with the files that came with it."""

from typing import NamedTuple

from tenfoot.formats.pictures import Picture
from tenfoot.model.dungeon import Dungeon


class Book(NamedTuple):
    """The PDF that a dungeon was read from. Any of its pages can be made a level's map."""

    name: str
    data: bytes

    def __repr__(self) -> str:
        return f"<Book {self.name}>"


class ImportedDungeon(NamedTuple):
    dungeon: Dungeon
    pictures: tuple[Picture, ...] = ()
    """Each that its levels name."""
    book: Book | None = None
