"""An adventure's words, parted into rooms and sections. Nothing has yet been read out of them."""

from collections.abc import Iterable
from typing import Literal, NamedTuple


class Paragraph(NamedTuple):
    text: str
    """Plain, and with no blank line. Wrapped prose is joined. A table or a list of figures keeps its line ends."""
    kind: Literal["prose", "heading", "item", "table", "code"] = "prose"
    """A table's cells are parted by " | "."""
    stressed: tuple[str, ...] = ()
    """Each run of it that is bold or italic."""
    links: tuple[str, ...] = ()
    """The id of each room that it has a link to."""


class RoomEntry(NamedTuple):
    id: str
    """Its printed key, with whatever is needed to tell it from all others."""
    heading: str
    paragraphs: tuple[Paragraph, ...]
    level: int = 1
    section: str = ""
    printed: str = ""
    """Its printed key, where its id has a tag before that."""


class SectionEntry(NamedTuple):
    name: str
    """No other section has it."""
    paragraphs: tuple[Paragraph, ...]
    level: int = 1


class AdventureKey(NamedTuple):
    title: str
    rooms: tuple[RoomEntry, ...]
    sections: tuple[SectionEntry, ...]
    """In the book's order. They hold every word that is in no room."""
    levels: tuple[tuple[int, str], ...] = ()
    """The number and name of each level that the book names."""
    pictures: tuple[tuple[int, str], ...] = ()
    """Each picture that the text shows or names, with the level that it stands in."""


def text_of(paragraphs: Iterable[Paragraph]) -> str:
    return "\n\n".join(paragraph.text for paragraph in paragraphs)
