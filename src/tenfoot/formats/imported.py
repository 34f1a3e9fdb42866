"""A dungeon together with the files that came with it."""

from hashlib import sha256
from typing import NamedTuple

from tenfoot.model.dungeon import Dungeon

MAX_SIDE = 5000
"""A picture with more pixels to a side is kept smaller."""

_SUFFIXES = {"image/png": ".png", "image/jpeg": ".jpg"}


class Picture(NamedTuple):
    """A PNG or JPEG of our own making: upright, opaque, and with nothing in it but its pixels."""

    name: str
    """A digest of its bytes, with a suffix. So one name never stands for two pictures."""
    data: bytes
    width: int
    height: int
    media_type: str

    @classmethod
    def of(cls, data: bytes, size: tuple[int, int], media_type: str) -> "Picture":
        return cls(sha256(data).hexdigest()[:32] + _SUFFIXES[media_type], data, *size, media_type)

    def __repr__(self) -> str:
        return f"<Picture {self.name}, {self.width} by {self.height}>"


class MeasuredPicture(NamedTuple):
    picture: Picture
    given_size: tuple[int, int]
    """The width and height of the user's own file, which is what they would count pins in."""


class SourcePdf(NamedTuple):
    """The PDF that a dungeon was read from. Any of its pages can be made a level's map."""

    name: str
    data: bytes

    def __repr__(self) -> str:
        return f"<SourcePdf {self.name}>"


class ImportedDungeon(NamedTuple):
    dungeon: Dungeon
    pictures: tuple[Picture, ...] = ()
    """Each that its levels name."""
    book: SourcePdf | None = None
    picture_paths: tuple[str, ...] = ()
    """The files that were read for those pictures, and so need not be read again."""
