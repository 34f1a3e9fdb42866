"""Finds where a room's entry stops. Where that is in doubt the words stay with the room, where they will be seen."""

import re
from itertools import pairwise
from typing import NamedTuple

from tenfoot.formats.adventures.book import Book, is_division
from tenfoot.formats.adventures.levels import level_named
from tenfoot.formats.adventures.lines import BookLine, paragraphs_of
from tenfoot.formats.adventures.vocabulary import (
    BACK_MATTER,
    CREDITS,
    FIGURE,
    LIST_HEADING,
    ROOM_PART,
    is_about_the_book,
    names_a_place,
)

_LONGEST_BARE_KEY = len("Room 100a.")
_NAME_OF_FIGURES = re.compile(rf"(?m)(?:^|(?<=[.;:] ))((?:[0-9]+ )?[A-Z][a-z][^:.,;0-9(]{{1,40}}?)[:.]? \(?{FIGURE}")


class EntrySpan(NamedTuple):
    start: int
    limit: int
    """The line of the next room, or the end of the book."""
    goes_on: bool
    """Whether the next room has a higher number, so that what lies between is more likely this room's."""
    divided_by: frozenset[float]
    """The ranks of the headings that name a level, a lair or a place before the first room."""


def dividing_ranks(book: Book, first_room: int) -> frozenset[float]:
    headings = (book.lines[at] for at in book.headings if at < first_room)
    return frozenset(line.rank for line in headings if is_division(line) or names_a_place(line.text))


def is_level_caption(line: BookLine) -> bool:
    return line.kind == "picture" and level_named(line.text) is not None


def end_of_room(book: Book, span: EntrySpan) -> int:
    stop = next((at for at in range(span.start + 1, span.limit) if _ends_room(book, span, at)), span.limit)
    return _before_closing_matter(book, span.start, stop) if span.limit == len(book.lines) else stop


def _ends_room(book: Book, span: EntrySpan, at: int) -> bool:
    room, line = book.lines[span.start], book.lines[at]
    if line.kind != "heading":
        return at + 1 == span.limit and is_level_caption(line)
    if line.note or room.note:
        return line.rank >= room.rank
    is_its_name = at == span.start + 1 and len(room.text) <= _LONGEST_BARE_KEY and not is_division(line)
    if is_its_name and (line.is_guess or line.rank <= room.rank):
        return False
    if line.rank < room.rank and not room.is_guess:
        return not span.goes_on and line.text.lower().startswith("appendix")
    if level_named(line.text) is not None:
        return True
    is_above = line.rank > room.rank > 0 and not line.is_guess
    if span.goes_on:
        return not book.heads_figures(at) and (is_above or _starts_a_section(book, span, at))
    return is_above or not _belongs_to_last_room(book, span, at)


def _starts_a_section(book: Book, span: EntrySpan, at: int) -> bool:
    """Whether a heading between two rooms, and not plainly above them, is of what follows."""
    room, heading = book.lines[span.start], book.lines[at]
    if ROOM_PART.match(heading.text):
        return False
    is_a_place = is_division(heading) or names_a_place(heading.text)
    if at + 1 == span.limit:  # A short line with nothing under it may be only the entry's last, such as "Silver Key".
        return not heading.is_guess or is_a_place or heading.text.isupper() or heading.text.startswith("The ")
    if heading.is_guess:
        return is_a_place and heading.rank in span.divided_by and heading.rank > 1 and not _is_told_of(book, span, at)
    if room.rank:
        return is_a_place or is_about_the_book(heading.text)
    over = book.heading_over(span.start)
    return is_a_place or bool(LIST_HEADING.search(heading.text)) or (over is not None and heading.rank >= over.rank)


def _belongs_to_last_room(book: Book, span: EntrySpan, at: int) -> bool:
    """Whether a heading after the last room of a run is of a part of it, or of something that it speaks of."""
    heading = book.lines[at]
    if is_division(heading) or BACK_MATTER.match(heading.text) or is_about_the_book(heading.text):
        return False
    if at + 1 == span.limit:
        return heading.is_guess and span.limit == len(book.lines)
    return bool(ROOM_PART.match(heading.text) or _is_told_of(book, span, at))


def _is_told_of(book: Book, span: EntrySpan, at: int) -> bool:
    name = book.lines[at].text.lower()
    told = " ".join(line.text for line in book.lines[span.start : min(at, span.start + 40)]).lower()
    return (name.split()[-1][:4] if book.heads_figures(at) else name.rstrip(":")) in told


def _before_closing_matter(book: Book, start: int, stop: int) -> int:
    """Where the last room ends, if credits or the stat blocks of the whole key follow it under no heading."""
    starts = [at for at in range(max(start + 1, stop - 200), stop) if book.lines[at].joint == "paragraph"]
    openings = ((at, book.lines[at : min(at + 3, after)]) for at, after in pairwise([*starts, stop]))
    stop = next((at for at, lines in openings if CREDITS.search(" ".join(one.text[:200] for one in lines))), stop)
    end = stop
    for at in reversed([at for at in starts if at < stop]):
        if not _NAME_OF_FIGURES.search(book.lines[at].text[:60]):
            break
        end = at
    figures = "\n".join(paragraph.text for paragraph in paragraphs_of(book.lines[end:stop]))[:10_000]
    names = [re.sub(r".*\W", "", name)[:4].lower() for name in _NAME_OF_FIGURES.findall(figures)]
    told = " ".join(line.text for line in book.lines[start:end]).lower()
    return end if len(names) > 1 and sum(name not in told for name in names) * 2 > len(names) else stop
