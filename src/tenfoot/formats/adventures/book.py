"""An adventure's lines, with what is asked of them again and again."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from tenfoot.formats.adventures.levels import level_named
from tenfoot.formats.adventures.lines import BookLine, is_figures, names_figures, parted_at_numbers
from tenfoot.formats.adventures.vocabulary import LETTERED, names_a_place

_OPENING_LINES = 8
_OPENING_LETTERS = 500


class Book:
    def __init__(self, lines: Iterable[BookLine]) -> None:
        self.lines = list(parted_at_numbers(lines))
        self.headings = [at for at, line in enumerate(self.lines) if line.kind == "heading"]
        self._divisions = [at for at in self.headings if is_division(self.lines[at])]
        self._words = [0, *accumulate(line.text.count(" ") + 1 for line in self.lines)]

    def words_between(self, start: int, stop: int) -> int:
        return self._words[stop] - self._words[start]

    def next_heading(self, at: int, rank: float = 0) -> int:
        """The line of the next heading of at least this rank, or the end of the book."""
        first = bisect_right(self.headings, at)
        near = self.headings[first : first + 50]
        beyond = near[-1] if first + 50 < len(self.headings) else len(self.lines)
        return next((heading for heading in near if self.lines[heading].rank >= rank), beyond)

    def next_paragraph(self, at: int) -> int:
        stop = min(len(self.lines), at + 50)
        return next((after for after in range(at + 1, stop) if self.lines[after].joint == "paragraph"), stop)

    def heading_over(self, at: int) -> BookLine | None:
        nth = bisect_right(self.headings, at - 1)
        return self.lines[self.headings[nth - 1]] if nth else None

    def is_divided(self, start: int, stop: int) -> bool:
        """Whether a level or a lair begins between these lines."""
        return bisect_right(self._divisions, start) < bisect_right(self._divisions, stop - 1)

    def tells_of_a_place(self, start: int, stop: int) -> bool:
        opening = self.lines[start : min(stop, start + _OPENING_LINES)]
        return names_a_place(" ".join(line.text[:_OPENING_LETTERS] for line in opening)[:_OPENING_LETTERS])

    def heads_figures(self, at: int) -> bool:
        """Whether this heading is a creature's, with its stat block under it."""
        under = self.lines[at + 1 : min(at + 4, self.next_heading(at))]
        texts = [line.text.lstrip("•| ") for line in under]
        for text in texts:
            if is_figures(text) or (names_figures(text) and text.startswith(self.lines[at].text)):
                return True
            if len(text) > 45 or text.endswith("."):  # Only a line such as "Small undead" may come before the figures.
                break
        return False


def is_division(heading: BookLine) -> bool:
    return level_named(heading.text) is not None or bool(LETTERED.match(heading.text))
