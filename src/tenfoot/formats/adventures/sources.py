"""Reads an adventure's key from a PDF, a text, or a folder or zip of notes."""

import re
from itertools import pairwise
from pathlib import Path

from tenfoot.errors import BadFile
from tenfoot.formats.adventures.book import Book
from tenfoot.formats.adventures.entries import key_of
from tenfoot.formats.adventures.key import AdventureKey
from tenfoot.formats.adventures.lines import BookLine
from tenfoot.formats.adventures.notes import Notes, lines_in_notes, notes_in
from tenfoot.formats.adventures.parts import Rooms, rooms_in
from tenfoot.formats.adventures.pdf.process import read_pdf
from tenfoot.formats.adventures.texts import read_lines
from tenfoot.formats.isolation import isolated
from tenfoot.formats.source_folder import DiskFolder, ZipFolder
from tenfoot.formats.source_forms import form_of
from tenfoot.formats.text import anchored, notify, read_opening, read_text
from tenfoot.model.dungeon import MAX_ROOMS
from tenfoot.words import listing

MAX_FILE_BYTES = 200_000_000
_MOST_IN_PROCESS = 200_000
"""Letters. More are read in the separate process, where they cannot hold up the table."""
_GLANCE = 30_000
"""How many letters at each end of a text are looked at, to tell whether it is an adventure."""
_DATA = re.compile(
    r"""\A\s*+(?:\{\s*+"|\[\s*+[{"]|<(?:[?!]|html|svg|table))|^(?:\[\[?[\w.]+\]\]?\n)\w+ *= *["'\d\[]""", re.MULTILINE
)


def read_key(path: Path, pages: tuple[int, int] | None = None) -> AdventureKey:
    """`pages` are the first and last to read of a PDF, counted from 1. What a file is, is told from its first bytes."""
    name, form = str(path), "folder" if anchored(path).is_dir() else form_of(read_opening(path))
    if form in ("pdf", "zip") and anchored(path).stat().st_size > MAX_FILE_BYTES:
        mend = "Save the pages of the key as a file of their own."
        raise BadFile(f"{path}: it is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB. {mend}")
    if form == "pdf":
        return _key(name, isolated(name, read_pdf)(name, anchored(path).absolute(), pages))
    if pages:
        raise BadFile(f"{name}: only a PDF has pages to choose from. Leave the pages out.")
    if form in ("folder", "zip"):
        notes = notes_in(DiskFolder(path) if form == "folder" else ZipFolder(path))
        is_long = sum(map(len, notes.values())) > _MOST_IN_PROCESS
        return (isolated(name, _key_in_notes) if is_long else _key_in_notes)(path, notes)
    return key_in(name, read_text(path))


def key_in(name: str, text: str) -> AdventureKey:
    """The key in Markdown or plain text. `name` is for messages, and is the title if the text has none."""
    return (isolated(name, _key_in_text) if len(text) > _MOST_IN_PROCESS else _key_in_text)(name, text)


def has_key(text: str) -> bool:
    """Whether a text is plainly an adventure, and not a table, a bestiary or a file of data."""
    if _DATA.search(text[:_GLANCE]):
        return False
    glance = text if len(text) <= _GLANCE * 2 else f"{text[:_GLANCE]}\n\n{text[-_GLANCE:]}"
    return rooms_in(Book(read_lines(glance)[1])).is_sure


def _key_in_text(name: str, text: str) -> AdventureKey:
    title, lines = read_lines(text)
    key = _key(name, lines)
    return key._replace(title=title[:200]) if title else key


def _key_in_notes(path: Path, notes: Notes) -> AdventureKey:
    return _key(str(path), lines_in_notes(path, notes))


def _key(name: str, lines: list[BookLine]) -> AdventureKey:
    book = Book(lines)
    rooms = rooms_in(book).rooms
    if not rooms:
        mend = (
            'A key has an entry for each room, and each starts a line with its number and name, as in "1. Guard room".'
        )
        raise BadFile(f"{name}: no rooms were found in it. {mend}")
    if len(rooms) > MAX_ROOMS:
        raise BadFile(f"{name}: it has more than the limit of {MAX_ROOMS:,} rooms. Split it up.")
    _tell_of_doubts(Path(name).name, rooms)
    return key_of(book, rooms, Path(name).stem[:200] or "Adventure")


def _tell_of_doubts(name: str, rooms: Rooms) -> None:
    numbered = [opening for opening in rooms.values() if opening]
    if not numbered:
        notify(f"{name}: it has no numbered rooms, so its headings were taken for rooms. Check that each is one.")
    had = {(opening.prefix, opening.number) for opening in numbered}
    missing = [
        f"{before.prefix}{number}"
        for before, after in pairwise(numbered)
        if before.prefix == after.prefix and after.number - before.last <= 4 and not before.form.lettered
        for number in range(before.last + 1, after.number)
        if (before.prefix, number) not in had
    ]
    if missing:
        which = listing([*missing[:10], "others"] if len(missing) > 10 else missing, "or")
        notify(f"{name}: no entry was found for {which}. If the book has one, look for it in the room before.")
