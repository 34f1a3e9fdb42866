"""Makes a key of a book's parts: it gives each room an id, a level and a section, and each section a name."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePosixPath

from tenfoot.formats.adventures.book import Book
from tenfoot.formats.adventures.ids import RoomIds, in_order, slug
from tenfoot.formats.adventures.key import AdventureKey, Paragraph, RoomEntry, SectionEntry
from tenfoot.formats.adventures.levels import UNNUMBERED, level_named
from tenfoot.formats.adventures.lines import NUMBERED, BookLine, paragraphs_of, spellings_in
from tenfoot.formats.adventures.openings import opening_of
from tenfoot.formats.adventures.parts import BookPart, Rooms, parts_of
from tenfoot.formats.adventures.room_ends import is_level_caption
from tenfoot.formats.adventures.room_names import MOST_LETTERS, name_and_words, opens_with_a_phrase
from tenfoot.formats.adventures.vocabulary import is_about_the_book

_PICTURE_NAME = re.compile(r"(?i)(?<![^\s(\"'])[\w./-]{1,100}\.(?:png|jpe?g|webp|svg)\b")


def key_of(book: Book, rooms: Rooms, title: str) -> AdventureKey:
    """`title` is for a book whose opening pages have none."""
    spellings = spellings_in(book.lines)
    parts = [part._replace(lines=paragraphs_of(part.lines, spellings)) for part in parts_of(book, rooms)]
    phrases = [opens_with_a_phrase(part.lines, part.opening) for part in parts if part.is_room]
    entries = _Entries(_title(book.lines[: next(iter(rooms))]) or title, sum(phrases) > len(phrases) * 0.6)
    for part in parts:
        if part.is_room:
            entries.add_room(part)
        else:
            entries.add_section(part.lines)
    return entries.key()


def _title(front: list[BookLine]) -> str:
    headings = [line for line in front if line.kind == "heading" and len(line.text) <= MOST_LETTERS]
    if not headings:
        return ""
    if notes := [line for line in headings if line.note]:
        return notes[0].text if notes[0] is front[0] and notes[0].text != notes[0].note else ""
    top = headings[0] if headings[0].is_guess and headings[0] is front[0] else max(headings, key=lambda line: line.rank)
    is_other = level_named(top.text) is not None or opening_of(top) or (top.is_guess and top is not front[0])
    return "" if is_other or (is_about_the_book(top.text) and top.text.count(" ") < 2) else top.text


class _Entries:
    def __init__(self, title: str, by_phrase: bool) -> None:
        self._title, self._by_phrase = title, by_phrase
        self._ids = RoomIds()
        self._rooms: list[tuple[RoomEntry, list[BookLine]]] = []
        self._sections: list[tuple[SectionEntry, list[BookLine]]] = []
        self._names: Counter[str] = Counter()
        self._over: list[tuple[float, str]] = []
        """The rank and name of each section that the next room would be in, outermost first."""
        self._level = 1
        self._deepest = 0
        """The deepest level that has a room."""
        self._levels: dict[int, str] = {}
        self._captions = 0
        """How many pictures of levels have come since the last room."""
        self._pictures: list[tuple[int, str]] = []
        self._linked: dict[str, str] = {}

    def add_room(self, part: BookPart) -> None:
        first, opening = part.lines[0], part.opening
        name, words = name_and_words(part.lines, opening, by_phrase=self._by_phrase)
        if opening and (depth := re.fullmatch(r"L?([1-9]\d?)[-.]", opening.prefix)) and self._level not in self._levels:
            self._level = int(depth[1])
        section = next((name for rank, name in reversed(self._over) if rank >= first.rank), "")
        room = self._ids.numbered(opening, self._level, section) if opening else self._ids.unnumbered(name)
        self._rooms.append((RoomEntry(room, name, (), self._level, section, self._ids.printed(room)), words))
        for target in (first.note, first.text if first.kind == "heading" else "", name):
            self._linked.setdefault(slug(target), room)
        self._deepest, self._captions = max(self._deepest, self._level), 0
        self._note_pictures(part.lines)
        for line in filter(is_level_caption, part.lines):
            self._note_level(line)

    def add_section(self, paragraphs: list[BookLine]) -> None:
        first = paragraphs[0]
        is_named = (first.kind == "heading" or is_level_caption(first)) and len(first.text) <= MOST_LETTERS
        name = first.text.rstrip(": ") if is_named else "Notes" if self._rooms else "Introduction"
        if is_named:
            self._note_level(first)
        self._note_pictures(paragraphs)
        words = paragraphs[is_named:]
        if first.kind == "picture" and not words and name in self._levels.values():
            return
        if name == self._title and not words:
            return
        name = self._unused(name or "Notes")
        self._sections.append((SectionEntry(name, (), self._level), words))
        if first.kind == "heading" and first.text != self._title:
            is_place = not is_about_the_book(first.text) or level_named(first.text) is not None
            while self._over and self._over[-1][0] < first.rank + (0.001 if is_place else 0):
                self._over.pop()
            if is_place:
                self._over.append((first.rank, name))

    def _unused(self, name: str) -> str:
        wanted = name
        while self._names[name.lower()]:
            self._names[wanted.lower()] += 1
            name = f"{wanted} ({self._names[wanted.lower()]})"
        self._names[name.lower()] += 1
        return name

    def _note_level(self, line: BookLine) -> None:
        level = level_named(line.text)
        if level is None:
            return
        if level == UNNUMBERED:
            known = (number for number, name in self._levels.items() if name == line.text)
            level = next(known, self._deepest + 1)
        if line.kind == "heading" or level not in self._levels:
            self._levels[level] = line.text
        self._captions += line.kind == "picture"
        # Maps that are gathered in one place say nothing of the rooms after them.
        if line.kind == "heading" or self._captions == 1:
            self._level = level

    def _note_pictures(self, paragraphs: list[BookLine]) -> None:
        for line in paragraphs:
            if line.kind == "picture":
                file = line.targets[0]
                level = level_named(line.text) or level_named(PurePosixPath(file).stem) or self._level
                self._pictures.append((level, file))
            else:
                self._pictures += [(self._level, file) for file in _PICTURE_NAME.findall(line.text)]

    def key(self) -> AdventureKey:
        self._linked.pop("", None)
        return AdventureKey(
            self._title,
            tuple(in_order(room._replace(paragraphs=tuple(self._paragraphs(words))) for room, words in self._rooms)),
            tuple(section._replace(paragraphs=tuple(self._paragraphs(words))) for section, words in self._sections),
            tuple(sorted(self._levels.items())),
            tuple(dict.fromkeys(self._pictures)),
        )

    def _paragraphs(self, lines: list[BookLine]) -> Iterator[Paragraph]:
        for line in lines:
            runs = (line.text[run.start() : run.end()].strip() for run in re.finditer("b+|i+", line.stress))
            links = dict.fromkeys(filter(None, map(self._room_linked, line.targets)))
            kind = "prose" if line.kind == "picture" else line.kind
            if kind == "prose" and NUMBERED.match(line.text):
                kind = "item"
            if line.text:
                yield Paragraph(line.text, kind, tuple(filter(None, runs)), tuple(links))

    def _room_linked(self, target: str) -> str | None:
        """A link names a note, a heading, or a heading in a note."""
        file, _, heading = target.partition("#")
        note = file.rpartition("/")[2].removesuffix(".md").removesuffix(".txt")
        return self._linked.get(slug(heading)) or self._linked.get(slug(note))
