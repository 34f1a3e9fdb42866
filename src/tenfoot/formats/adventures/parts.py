"""Parts a book's lines among its rooms and its sections."""

from collections.abc import Iterator
from typing import NamedTuple

from tenfoot.formats.adventures.book import Book, is_division
from tenfoot.formats.adventures.levels import level_named
from tenfoot.formats.adventures.lines import Line, names_figures, paragraphs_of
from tenfoot.formats.adventures.named_rooms import entrances, named_rooms, weight_of
from tenfoot.formats.adventures.numbered_rooms import NumberedRooms
from tenfoot.formats.adventures.openings import Opening
from tenfoot.formats.adventures.vocabulary import (
    BACK_MATTER,
    LIST_HEADING,
    ROOM_PART,
    is_about_the_book,
    names_a_place,
)

Rooms = dict[int, Opening | None]
"""The line that each room opens on, in order, with its number if it has one."""


class BookPart(NamedTuple):
    lines: list[Line]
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
        return FoundRooms(dict.fromkeys(room.at for room in named), places >= max(3, len(named) / 2))
    rooms: Rooms = {opening.at: opening for opening in numbered.openings}
    creatures = sum(book.heads_figures(at) or names_figures(book.lines[at].text) for at in rooms)
    tells_of_places = best.places >= 0.5 and best.length >= (5 if best.marked or best.named else 10)
    is_headed = bool(best.form.word) or (book.lines[best.openings[0].at].rank > 0 and best.length >= 20)
    is_sure = not best.is_list and creatures * 2 < count and (tells_of_places or is_headed)
    return FoundRooms(dict(sorted((rooms | dict.fromkeys(entrances(book, list(rooms)))).items())), is_sure)


def parts_of(book: Book, rooms: Rooms) -> Iterator[BookPart]:
    """Every line is in just one part."""
    starts = list(rooms)
    yield from _sections(book, 0, starts[0])
    for start, after in zip(starts, [*starts[1:], None], strict=True):
        limit = len(book.lines) if after is None else after
        stop = _end_of_room(book, start, limit, after is not None and _goes_on(rooms[start], rooms[after]))
        if after is None:
            stop = _before_gathered_figures(book, start, stop)
        yield BookPart(book.lines[start:stop], True, rooms[start])
        yield from _sections(book, stop, limit)


def is_level_caption(line: Line) -> bool:
    return line.kind == "picture" and level_named(line.text) is not None


def _goes_on(opening: Opening | None, after: Opening | None) -> bool:
    if opening is None or after is None:
        return opening is after
    return after.prefix == opening.prefix and after.number >= opening.number


def _end_of_room(book: Book, start: int, limit: int, goes_on: bool) -> int:
    """`goes_on`: the next room has the next number, so what lies between is more likely this room's."""
    for at in range(start + 1, limit):
        line = book.lines[at]
        if is_level_caption(line) and at + 1 == limit:
            return at
        if line.kind == "heading" and _ends_room(book, start, at, limit, goes_on):
            return at
    return limit


def _ends_room(book: Book, start: int, at: int, limit: int, goes_on: bool) -> bool:
    room, heading = book.lines[start], book.lines[at]
    if heading.note or room.note:
        return heading.rank >= room.rank
    if at == start + 1 and heading.rank <= max(room.rank, 1) and not is_division(heading) and len(room.text) < 12:
        return False  # It is the name, under a number that has a line to itself.
    if heading.rank < room.rank and not heading.is_guess:
        return not goes_on and heading.text.lower().startswith("appendix")
    if is_division(heading) or (BACK_MATTER.match(heading.text) and not goes_on):
        return True
    is_above = heading.rank > room.rank > 0 and not heading.is_guess
    if ROOM_PART.match(heading.text) and not is_above:
        return not goes_on and heading.text.lower().startswith(("monsters", "creatures", "notes"))
    if book.heads_figures(at) and goes_on:
        return False
    if is_above or at + 1 == limit:
        return True
    if not goes_on:  # What the entry itself speaks of, such as a creature or a relic, may have a heading within it.
        told = " ".join(line.text for line in book.lines[start : min(at, start + 40)]).lower()
        name = heading.text.lower()
        return is_about_the_book(name) or (name.split()[-1][:4] if book.heads_figures(at) else name) not in told
    over = book.heading_over(start)
    if not room.rank and over and heading.rank >= over.rank and not heading.is_guess:
        return True
    is_minor = heading.is_guess and heading.rank <= 1
    is_topic = is_about_the_book(heading.text) and (bool(room.rank) or bool(LIST_HEADING.search(heading.text)))
    return not is_minor and (is_topic or names_a_place(heading.text))


def _before_gathered_figures(book: Book, start: int, stop: int) -> int:
    """Where the last room ends, if the stat blocks of the whole key follow it under no heading."""
    from tenfoot.model.stat_blocks import find_blocks

    end = stop
    for at in range(stop - 1, max(start, stop - 200), -1):
        if book.lines[at].joint == "paragraph":
            if not names_figures(book.lines[at].text):
                break
            end = at
    figures = "\n".join(paragraph.text for paragraph in paragraphs_of(book.lines[end:stop]))[:10_000]
    names = [figures[: block.start].rstrip(":. ").rsplit(" ", 1)[-1][:4].lower() for block in find_blocks(figures)]
    told = " ".join(line.text for line in book.lines[start:end]).lower()
    return end if len(names) > 1 and sum(name not in told for name in names) * 2 > len(names) else stop


def _sections(book: Book, start: int, stop: int) -> Iterator[BookPart]:
    """A section for each heading. A creature's heading stays with its stat block, in the section that it is under."""
    first = start
    for at in range(start + 1, stop):
        line, over = book.lines[at], book.lines[first]
        if line.kind == "heading":
            is_lesser = line.rank < over.rank and not line.note and not is_division(line)
            is_aside = line.is_guess and (line.rank <= 1 or (first == 0 and at < 3)) and not is_about_the_book(line.text)
            if is_lesser and (is_aside or book.heads_figures(at)):
                continue
        elif not is_level_caption(line):
            continue
        yield BookPart(book.lines[first:at])
        first = at
    if first < stop:
        yield BookPart(book.lines[first:stop])
