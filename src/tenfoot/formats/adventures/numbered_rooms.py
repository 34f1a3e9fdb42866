"""Chooses the runs of numbers that are the key, and mends the slips in them."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator

from tenfoot.formats.adventures.book import Book
from tenfoot.formats.adventures.openings import Form, Opening, openings_in
from tenfoot.formats.adventures.runs import RisingRun, runs_in

_MOST_RUNS = 2000


class NumberedRooms:
    """The openings that are taken for rooms. `best` is the run that the others were held against."""

    def __init__(self, book: Book) -> None:
        self.openings: list[Opening] = []
        self.weight = 0.0
        self._book = book
        self._keys: set[str] = set()
        self._names: set[tuple[str, str]] = set()
        found = openings_in(book.lines)
        runs = runs_in(book, found)
        likely = sorted(filter(_could_be_a_key, runs), key=lambda run: -run.weight)[:_MOST_RUNS]
        heaviest = max(filter(_will_do, runs), key=lambda run: run.weight, default=None)
        if heaviest and (not likely or heaviest.weight > likely[0].weight * 4):
            likely = [heaviest]
        form = _likeliest_form(likely)
        self.best = next((run for run in likely if run.form == form and len(run.openings) > 1), None)
        if self.best is None:
            return
        self._take(self.best)
        for run in sorted(likely, key=lambda run: run.form != form):
            if run is not self.best and self._belongs(run, self.best):
                self._take(run)
        first_of = {opening.at: run.openings[0] for run in runs for opening in run.openings}
        self.openings = sorted([*self.openings, *self._slips(found, first_of)])

    def _take(self, run: RisingRun) -> None:
        self.openings = sorted([*self.openings, *run.openings])
        self.weight += run.weight
        self._keys.update(opening.key for opening in run.openings)
        self._names.update(map(self._name, run.openings))

    def _name(self, opening: Opening) -> tuple[str, str]:
        words = self._book.lines[opening.at].text[opening.words]
        return opening.key, "".join(filter(str.isalpha, words[:20].lower()))[:6]

    def _belongs(self, run: RisingRun, best: RisingRun) -> bool:
        """Whether a further run is more of the key, and no list, summary or set of chapters."""
        first, last, count = run.openings[0], run.openings[-1], len(run.openings)
        start = bisect_left(self.openings, (first.at,))
        before = self.openings[start - 1] if start else None
        after = self.openings[start] if start < len(self.openings) else None
        is_new = self._keys.isdisjoint(opening.key for opening in run.openings)
        is_within = before and after and after.prefix == before.prefix and 0 <= after.number - before.last <= 1
        is_alike = run.form == best.form and run.marked == best.marked
        has_places = run.places >= best.places * 0.45
        if is_alike and is_new and run.marked and (first.prefix == best.openings[0].prefix or has_places):
            return True
        if is_alike and count == 1:  # A number that the author used twice.
            return bool(run.marked and first.named and before and before.number == first.number and has_places)
        repeats = sum(name in self._names and bool(name[1]) for name in map(self._name, run.openings))
        if is_within or count < 2 or (repeats * 2 > count and run.length * 2 < best.length):
            return False
        is_divided = self._book.is_divided(before.at if before else max(0, first.at - 12), first.at)
        if is_alike or (run.form == best.form and run.named and best.named):
            is_full = run.length >= best.length * 0.3 and has_places
            return is_full or (is_divided and (run.marked or has_places))
        is_apart = before is None or self._book.next_heading(before.at, self._book.lines[before.at].rank) < first.at
        holds_rooms = after is not None and after.at < last.at
        is_full = count > 2 and run.length >= best.length * 0.4 and run.places >= max(0.6, best.places * 0.8)
        return is_apart and is_full and not holds_rooms and run.marked >= best.marked and not first.form.lettered

    def _slips(self, found: list[Opening], first_of: dict[int, Opening]) -> Iterator[Opening]:
        """Openings of any form that have just the number that the key lacks there, or that are part of a room."""
        taken = [opening.at for opening in self.openings]
        before = None
        for opening in found:
            nth = bisect_right(taken, opening.at)
            if nth and taken[nth - 1] == opening.at:
                before = opening
                continue
            after = self.openings[nth] if nth < len(taken) else None
            first = first_of.get(opening.at, opening)
            is_listed = first.number < opening.number and bisect_right(taken, first.at) == nth
            is_listed = is_listed and (before is None or first.at > before.at)
            if not is_listed and _fills(before, opening, after):
                before = opening
                yield opening


def _could_be_a_key(run: RisingRun) -> bool:
    form = run.form
    if run.is_list or run.length < 3:
        return False
    if form.lettered:
        return len(run.openings) > 2
    return run.marked or len(run.openings) > (1 if form.marks else 2)


def _will_do(run: RisingRun) -> bool:
    """With nothing better to be the key, it may be a bare list of places, or a table that tells of them at length."""
    return len(run.openings) > 1 and ((run.places > 0.6 and not run.is_list) or (run.places >= 0.5 and run.length > 15))


def _likeliest_form(runs: list[RisingRun]) -> Form | None:
    """Each further run of a form counts for less, as many short ones are more often lists within entries."""
    weights: dict[Form, float] = {}
    seen: Counter[tuple[Form, str]] = Counter()
    for run in runs:
        seen[kind := (run.form, run.openings[0].prefix)] += 1
        weights[run.form] = weights.get(run.form, 0) + run.weight / seen[kind] ** 0.5
    return max(weights, key=weights.__getitem__, default=None)


def _fills(before: Opening | None, opening: Opening, after: Opening | None) -> bool:
    neighbour = before or after
    if neighbour is None or opening.form.lettered != neighbour.form.lettered:
        return False
    is_clear = (
        opening.marked and not opening.doubtful and bool(opening.form.marks or opening.form.word or opening.named)
    )
    if after and (opening.prefix, opening.last + 1) == (after.prefix, after.number) and opening.number == 1:
        return is_clear and (before is None or before.number != 1)
    if before is None or opening.prefix != before.prefix:
        return False
    if opening.number == before.number:
        return opening.suffix > before.suffix and not opening.doubtful and opening.named
    if opening.number != before.last + 1:
        return False
    if after and after.prefix == before.prefix and after.number > before.last:
        is_likely = opening.form == before.form or is_clear or (opening.form.marks != "" and not opening.doubtful)
        return opening.last < after.number and is_likely
    return (is_clear and opening.named and bool(opening.form.marks)) or (opening.form == before.form and opening.named)
