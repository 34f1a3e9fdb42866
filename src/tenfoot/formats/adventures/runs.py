"""Strings openings of one form into runs of rising numbers, and measures how like a key each is."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean, median
from typing import NamedTuple

from tenfoot.formats.adventures.book import Book
from tenfoot.formats.adventures.lines import NUMBERED, BookLine
from tenfoot.formats.adventures.openings import Form, Opening, opening_of
from tenfoot.formats.adventures.vocabulary import DIE, LIST_HEADING, names_a_place

_MOST_OPEN = 6
"""How many runs, each within the last, may wait for their next number."""
_FULL_ENTRY = 60
"""Words. An entry is no more like a room's for being longer."""
_LIST_ITEM = 12
"""Words. Entries shorter than this are more often a list's."""


class RisingRun(NamedTuple):
    openings: list[Opening]
    length: float
    """The words in a typical entry."""
    places: float
    """The share of its entries that tell of a place."""
    marked: bool
    named: bool
    is_list: bool
    """Whether the words over it say that it is a table or a list."""
    weight: float
    """How much speaks for its being the key."""

    @property
    def form(self) -> Form:
        return self.openings[0].form


def runs_in(book: Book, openings: Sequence[Opening]) -> list[RisingRun]:
    forms = defaultdict(list)
    for opening in openings:
        if not opening.doubtful:
            forms[opening.form].append(opening)
    return [_measured(book, run) for alike in forms.values() for run in _over_skips(book, _unbroken(book, alike))]


def entry_weight(words: int, is_place: bool) -> float:
    return (0.25 + min(words, _FULL_ENTRY) / _FULL_ENTRY) * (2.5 if is_place else 1)


def _unbroken(book: Book, alike: list[Opening]) -> list[list[Opening]]:
    """Runs with no number missing. One may stop for another, as a key does for a list within an entry."""
    runs: list[list[Opening]] = []
    waiting: list[list[Opening]] = []
    for nth, opening in enumerate(alike):
        if opening.number <= 1 and nth and book.is_divided(alike[nth - 1].at, opening.at):
            waiting = []
        depth = _run_for(book, opening, waiting, alike[nth + 1 : nth + 25])
        if depth is None:
            runs.append([opening])
            waiting = [*waiting[-_MOST_OPEN:], runs[-1]]
        else:
            waiting[depth].append(opening)
            del waiting[depth + 1 :]
    return runs


def _run_for(book: Book, opening: Opening, waiting: list[list[Opening]], later: list[Opening]) -> int | None:
    """Which of the waiting runs this goes on with."""
    fits = [depth for depth, run in enumerate(waiting) if _follows(run[-1], opening)]
    if not fits:
        return None
    # A list that another run has come after is over.
    fits = [depth for depth in fits[:-1] if not _is_announced(book, waiting[depth])] + fits[-1:]
    inner = waiting[-1]
    if waiting[fits[-1]] is not inner:
        return fits[-1] if _may_hold(book, waiting[fits[-1]], inner) else None
    if len(fits) == 1 or _comes_again(opening, later):
        return fits[-1]
    outer = waiting[fits[-2]]
    if not _is_like(opening, outer) or not _is_like(opening, inner):
        return fits[-2] if _is_like(opening, outer) else fits[-1]
    is_within = _is_announced(book, inner) or _spacing(book, outer) >= 2 * _spacing(book, inner) > 0
    length = book.words_between(opening.at, later[0].at if later else book.next_paragraph(opening.at))
    is_an_item = length <= _spacing(book, inner) * 1.2 and length * 3 < _spacing(book, outer)
    return fits[-2] if is_within and not is_an_item else fits[-1]


def _is_like(opening: Opening, run: list[Opening]) -> bool:
    return any((other.marked, other.named) == (opening.marked, opening.named) for other in run[-3:])


def _follows(before: Opening, opening: Opening) -> bool:
    is_part = opening.number == before.number and opening.suffix > before.suffix
    return opening.prefix == before.prefix and (is_part or opening.number == before.last + 1)


def _comes_again(opening: Opening, later: list[Opening]) -> bool:
    """Whether its number is used once more before the numbers start afresh."""
    again = next((other for other in later if other.number <= opening.number), None)
    return again is not None and again.number == opening.number


def _may_hold(book: Book, outer: list[Opening], inner: list[Opening]) -> bool:
    """Whether `inner` could be a list within one of `outer`'s entries, which are then not much the shorter."""
    if len(outer) < 3 or len(inner) < 2 or outer[-1].marked > inner[-1].marked or _is_announced(book, inner):
        return True
    return _spacing(book, outer) >= 0.7 * _spacing(book, inner)


def _spacing(book: Book, run: list[Opening]) -> float:
    return book.words_between(run[0].at, run[-1].at) / max(1, len(run) - 1)


def _over_skips(book: Book, runs: list[list[Opening]]) -> list[list[Opening]]:
    """Joins each run to the one whose numbers it takes up after a skip."""
    joined: list[list[Opening]] = []
    for run in runs:
        earlier = [other for other in joined[-_MOST_OPEN:] if _may_skip(other[-1], run)]
        if earlier := [other for other in earlier if not _is_announced(book, other) or other[-1].marked]:
            max(earlier, key=lambda other: (_spacing(book, other) >= _LIST_ITEM, other[-1].at)).extend(run)
        else:
            joined.append(run)
    return joined


def _may_skip(before: Opening, run: list[Opening]) -> bool:
    first = run[0]
    if before.at > first.at or before.prefix != first.prefix or first.number <= before.last:
        return False
    if before.form.lettered:
        return first.number - before.last <= 2
    return (before.marked and first.marked) or first.number - before.last <= (10 if len(run) > 1 else 3)


def _is_announced(book: Book, run: list[Opening]) -> bool:
    """Whether the lines over a run call it a table or a list, or name a die that it fits."""
    if run[0].number > 3:
        return False
    first = book.lines[run[0].at]
    for nth, line in enumerate(_lines_over(book, run[0].at)):
        text = line.text[-200:]
        is_title = line.kind == "heading" or (
            nth == 0 and (text.endswith(":") or len(text) < 40 or line.kind == "table")
        )
        if line.kind == "heading" and opening_of(line):
            return False
        if is_title and line.rank >= first.rank and LIST_HEADING.search(text.rstrip(":")):
            return True
        if nth and not is_title:
            continue
        for die in DIE.finditer(text):
            if die[1] == str(run[-1].last) or (is_title and not text.endswith(".") and not first.rank):
                return True
    return False


def _lines_over(book: Book, at: int) -> Iterator[BookLine]:
    """The few lines before this one, nearest first, as far as a heading or another numbered line."""
    for line in reversed(book.lines[max(0, at - 4) : at]):
        if NUMBERED.match(line.text) or (line.kind != "heading" and opening_of(line) and not DIE.match(line.text)):
            return
        yield line
        if line.kind == "heading":
            return


def _first_phrase(book: Book, opening: Opening) -> str:
    return re.split("[.:|] ", book.lines[opening.at].text[opening.words][:40])[0]


def _measured(book: Book, run: list[Opening]) -> RisingRun:
    starts = [opening.at for opening in run]
    rank = book.lines[starts[0]].rank
    stops = [*starts[1:], book.next_heading(starts[-1] + 1, rank)]
    lengths = [book.words_between(start, stop) for start, stop in zip(starts, stops, strict=True)]
    if len(run) > 1:  # Nothing shows where the last entry stops, so it is taken to be like the others.
        lengths[-1] = min(lengths[-1], max(lengths[:-1]))
    places = list(map(book.tells_of_a_place, starts, stops))
    marked = fmean(opening.marked for opening in run) > 0.5
    named_places = fmean(one.named and names_a_place(_first_phrase(book, one)) for one in run)
    # A key may come straight after a word on wandering monsters, so entries that are plainly of places outweigh it.
    is_key_enough = named_places >= 0.4 and median(lengths) >= _LIST_ITEM
    is_key_enough |= marked and fmean(places) >= 0.6 and median(lengths) >= _FULL_ENTRY / 2
    is_list = not is_key_enough and _is_announced(book, run)
    weight = sum(map(entry_weight, lengths, places)) * (len(run) - 1) / len(run)
    weight *= (1.5 if marked else 1) * (0.5 if run[0].form.lettered else 1)
    named = fmean(opening.named for opening in run) > 0.5
    return RisingRun(run, median(lengths), fmean(places), marked, named, is_list, weight)
