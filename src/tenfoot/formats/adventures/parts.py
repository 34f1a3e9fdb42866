"""Parts a book's lines among its rooms and its sections."""

from collections.abc import Iterator
from typing import NamedTuple

from tenfoot.formats.adventures.book import Book, is_division
from tenfoot.formats.adventures.lines import BookLine, names_figures
from tenfoot.formats.adventures.named_rooms import entrances, named_rooms, weight_of
from tenfoot.formats.adventures.numbered_rooms import NumberedRooms
from tenfoot.formats.adventures.openings import Opening
from tenfoot.formats.adventures.room_ends import EntrySpan, dividing_ranks, end_of_room, is_level_caption
from tenfoot.formats.adventures.vocabulary import (
    KEY_HEADING,
    is_about_the_book,
)

Rooms = dict[int, Opening | None]
"""The line that each room opens on, in order, with its number if it has one."""


class BookPart(NamedTuple):
    lines: list[BookLine]
    is_room: bool = False
    opening: Opening | None = None


class FoundRooms(NamedTuple):
    rooms: Rooms
    is_sure: bool
    """Whether they show that this is an adventure, to one who was not told so."""


def rooms_in(book: Book) -> FoundRooms:
    numbered = NumberedRooms(book)
    best, count = numbered.best, len(numbered.openings)
    is_plain = best is not None and best.marked and best.places >= 0.5 and count > 3
    named = [] if is_plain else named_rooms(book)
    if best is None or weight_of(named) > numbered.weight * 1.5:
        places = sum(room.is_place and not book.heads_figures(room.at) for room in named)
        over = book.heading_over(named[0].at) if named else None
        is_sure = places >= max(3, len(named) / 2) or bool(over and KEY_HEADING.search(over.text))
        return FoundRooms(dict.fromkeys(room.at for room in named), is_sure)
    rooms: Rooms = {opening.at: opening for opening in numbered.openings}
    creatures = sum(book.heads_figures(at) or names_figures(book.lines[at].text) for at in rooms)
    tells_of_places = best.places >= 0.5 and best.length >= (5 if best.marked or best.named else 10)
    is_headed = bool(best.form.word) or (book.lines[best.openings[0].at].rank > 0 and best.length >= 20)
    is_sure = not best.is_list and creatures * 2 < count and (tells_of_places or is_headed)
    return FoundRooms(dict(sorted((rooms | dict.fromkeys(entrances(book, list(rooms)))).items())), is_sure)


def parts_of(book: Book, rooms: Rooms) -> Iterator[BookPart]:
    """Every line is in just one part."""
    starts = list(rooms)
    divided_by = dividing_ranks(book, starts[0])
    yield from _sections(book, 0, starts[0])
    for start, after in zip(starts, [*starts[1:], None], strict=True):
        limit = len(book.lines) if after is None else after
        goes_on = after is not None and _goes_on(rooms[start], rooms[after])
        stop = end_of_room(book, EntrySpan(start, limit, goes_on, divided_by))
        yield BookPart(book.lines[start:stop], True, rooms[start])
        yield from _sections(book, stop, limit)


def _goes_on(opening: Opening | None, after: Opening | None) -> bool:
    if opening is None or after is None:
        return opening is after
    return after.prefix == opening.prefix and after.number >= opening.last


def _sections(book: Book, start: int, stop: int) -> Iterator[BookPart]:
    """A section for each heading. A creature's heading stays with its stat block, in the section that it is under."""
    first = start
    for at in range(start + 1, stop):
        line, over = book.lines[at], book.lines[first]
        if line.kind == "heading":
            is_lesser = line.rank < over.rank and not line.note and not is_division(line)
            is_subtitle = first == 0 and at < 3
            is_aside = line.is_guess and (line.rank <= 1 or is_subtitle) and not is_about_the_book(line.text)
            if is_lesser and (is_aside or book.heads_figures(at)):
                continue
        elif not is_level_caption(line):
            continue
        yield BookPart(book.lines[first:at])
        first = at
    if first < stop:
        yield BookPart(book.lines[first:stop])
