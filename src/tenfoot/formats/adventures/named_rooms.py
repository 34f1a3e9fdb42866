"""Finds the rooms of a key that has only names, and the entrances that a numbered key leaves unnumbered."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tenfoot.formats.adventures.book import Book
from tenfoot.formats.adventures.levels import level_named
from tenfoot.formats.adventures.lines import BOLD, BULLET, BookLine, is_figures
from tenfoot.formats.adventures.room_names import is_title_case
from tenfoot.formats.adventures.runs import entry_weight
from tenfoot.formats.adventures.vocabulary import ENTRANCE, ROOM_PART, is_about_the_book, names_a_place

_RUN_IN = re.compile(r"([^\W\d][^.:!?]{1,50}?)(?:[.:] | [-–—] |$)")
_ENDS_UNMARKED = re.compile(r"[^\W\d] [A-Z0-9“\"]")
_FEWEST = 3


class NamedRoom(NamedTuple):
    at: int
    name: str
    is_place: bool
    """Whether its name alone is a place's."""
    tells_of_a_place: bool
    weight: float


def named_rooms(book: Book) -> list[NamedRoom]:
    """The names of one look that are most like places, less those that head something else."""
    looks = defaultdict(list)
    for at, line in enumerate(book.lines):
        if name := name_opening(line):
            looks[line.look, line.rank, _emphasis(line, name)].append((at, name))
    keys = [list(_rooms_among(book, alike)) for alike in looks.values()]
    return max((key for key in keys if len(key) >= _FEWEST), key=weight_of, default=[])


def _emphasis(line: BookLine, name: str) -> str:
    return "" if line.rank else line.stress[line.text.find(name)].strip() or ("capitals" if name.isupper() else "")


def weight_of(rooms: Sequence[NamedRoom]) -> float:
    return sum(room.weight for room in rooms)


def name_opening(line: BookLine) -> str:
    """The name that a line opens with: a heading, or a paragraph's first words in stress or with capitals."""
    if line.kind == "heading":
        return line.text
    if line.joint != "paragraph" or line.kind not in ("prose", "item"):
        return ""
    line = line.part(bullet.end()) if (bullet := BULLET.match(line.text)) else line
    text, stress = line.text, line.stress[:60]
    stressed = len(stress) - len(stress.lstrip(stress[:1].strip()))
    if stress[:1] == BOLD and text[0].isupper() and _ENDS_UNMARKED.match(text, stressed - 1):
        name, rest = text[:stressed], text[stressed + 1 :]
    elif found := _RUN_IN.match(text):
        name, rest = found[1], text[found.end() :]
    else:
        return ""
    return name if (stressed >= len(name) or is_title_case(name)) and not is_figures(rest) else ""


def entrances(book: Book, rooms: Sequence[int]) -> Iterator[int]:
    """The line of each entrance that has an entry and no number, just before one of these rooms."""
    for before, room in zip([-1, *rooms], rooms, strict=False):
        rank = book.lines[room].rank
        found = None
        is_in_a_room = before >= 0
        for at in range(before + 1, room):
            line = book.lines[at]
            is_alike = line.rank == rank if rank else not line.rank
            if is_alike and (line.rank or not is_in_a_room) and _is_an_entrance(book, at):
                found = at if found is None else found
            elif line.kind == "heading" and line.rank >= rank:
                found, is_in_a_room = None, False
        if found is not None and book.words_between(found + bool(rank), room):
            yield found


def _is_an_entrance(book: Book, at: int) -> bool:
    line = book.lines[at]
    return line.kind != "item" and bool(ENTRANCE.match(line.text) and name_opening(line))


def _rooms_among(book: Book, alike: list[tuple[int, str]]) -> Iterator[NamedRoom]:
    """Those under one heading are judged together, since a bestiary's names may be printed as the rooms' are."""
    rank = book.lines[alike[0][0]].rank
    groups: list[list[NamedRoom]] = [[]]
    uses = defaultdict[str, int](int)
    for _, name in alike:
        uses[name] += 1
    for (at, name), (after, _) in zip(alike, [*alike[1:], (len(book.lines), "")], strict=True):
        stop = min(after, book.next_heading(at, rank))
        words = book.words_between(at, stop) - len(name.split())
        is_place = names_a_place(name) and not ROOM_PART.match(name)
        is_other = is_about_the_book(name) or ROOM_PART.match(name) or level_named(name) is not None
        is_creature = bool(rank) and not names_a_place(name.split()[-1]) and book.heads_figures(at)
        if words > 0 and not (is_other or is_creature) and uses[name] <= max(2, len(alike) // 8):
            tells = book.tells_of_a_place(at, stop)
            weight = entry_weight(words, tells) * (1 if is_place else 0.4) * (1 if rank else 0.6)
            groups[-1].append(NamedRoom(at, name, is_place, tells, weight))
        if stop < after or (is_other and rank and not ROOM_PART.match(name)):
            groups.append([])
    has_places = any(room.is_place for group in groups for room in group)
    for group in groups:
        is_named_so = sum(room.is_place for room in group) * 4 >= len(group)
        is_told_so = len(group) >= _FEWEST and sum(room.tells_of_a_place for room in group) >= len(group) * 0.7
        if is_named_so or (rank and (is_told_so or (not has_places and len(group) > _FEWEST))):
            yield from group
