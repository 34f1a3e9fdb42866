"""Sets the words of a page in rows, each within one column."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, takewhile

from tenfoot.formats.adventures.lines import BULLET, PLAIN
from tenfoot.formats.adventures.numerals import CIRCLED
from tenfoot.formats.adventures.pdf.words import Font, PageWord

_LABEL = re.compile(rf"[(#]?(?:[A-Z]?\d{{1,3}}[a-zA-Z]?|[A-Z]|{CIRCLED})[.):]?")
_MOST_LOOSE = 300
"""A page with more lone numbers and letters is a map or a grid."""


@dataclass(slots=True, eq=False)
class PageRow:
    text: str
    stress: str
    left: float
    right: float
    base: float
    font: Font
    """That of most of its letters."""
    first: PageWord
    gaps: list[tuple[int, float]]
    """Each space that is wide enough to part a table's cells: its place in the text, and its width."""
    is_even: bool
    """Whether all its spaces are equally wide, as those of justified text are."""
    lead: int
    """How many of its letters come before the font first changes."""

    @property
    def top(self) -> float:
        return self.base - self.font.size * 0.75

    @property
    def is_labels(self) -> bool:
        """Whether it has only numbers and single letters, as a map has."""
        return all(map(_LABEL.fullmatch, self.text.split(" ")))


def rows_of(words: list[PageWord]) -> list[PageRow]:
    rows: list[list[PageWord]] = []
    for word in words:
        if rows and _goes_on(rows[-1][-1], word):
            rows[-1].append(word)
        else:
            rows.append([word])
    rows = _with_loose_words(_joined_where_touching(_parted_at_gutters(rows)))
    return [_row(_without_letter_spacing(row)) for row in rows]


def _goes_on(before: PageWord, word: PageWord) -> bool:
    size = min(before.font.size, word.font.size)
    return abs(word.base - before.base) < size * 0.6 and word.left > before.right - size


def _is_wide(before: PageWord, word: PageWord) -> bool:
    return word.left - before.right > word.font.size * 0.8


def _parted_at_gutters(rows: list[list[PageWord]]) -> list[list[PageWord]]:
    """Some files are written straight across the page. A gutter is a gap with prose on both sides, in many rows."""
    gaps = [[nth for nth in range(1, len(row)) if _is_wide(row[nth - 1], row[nth])] for row in rows]
    starts = Counter(
        round(row[cut].left / 4)
        for row, cuts in zip(rows, gaps, strict=True)
        for before, cut, after in zip([0, *cuts], cuts, [*cuts[1:], len(row)], strict=False)
        if cut - before > 3 and after - cut > 3
    )
    gutters = [start * 4 for start, count in starts.items() if count > 2]
    parted = []
    for row, cuts in zip(rows, gaps, strict=True):
        kept = [cut for cut in cuts if any(row[cut - 1].right < gutter - 2 < row[cut].left + 2 for gutter in gutters)]
        parted += [row[start:stop] for start, stop in pairwise([0, *kept, len(row)])]
    return parted


def _joined_where_touching(rows: list[list[PageWord]]) -> list[list[PageWord]]:
    """The pieces of one row may be written in any order."""
    kept: list[PageWord] = []
    for row in sorted(rows, key=lambda row: (round(row[0].base), row[0].left)):
        word, size = row[0], row[0].font.size
        is_level = kept and abs(kept[-1].base - word.base) < 1 and kept[-1].font.size < size * 1.5
        if is_level and -1 < word.left - kept[-1].right < size * 0.4:
            kept += row
            row.clear()
        else:
            kept = row
    return [row for row in rows if row]


def _with_loose_words(rows: list[list[PageWord]]) -> list[list[PageWord]]:
    """Puts each drop capital, bullet and number in a margin before the row that it stands beside."""
    loose = [(row, after) for row, after in pairwise([*rows, []]) if len(row) == 1 and _is_loose(row[0].text)]
    if len(loose) > _MOST_LOOSE:
        return rows
    for lone, after in loose:
        word = lone[0]
        beside = [row for row in rows if len(row) > 1 or (row and len(row[0].text) > 3) if _stands_before(word, row[0])]
        if len(after) > 2 and _is_centred_on(word, after[0]):
            beside = [after]
        if not beside:
            continue
        row = min(beside, key=lambda row: (row[0].base, row[0].left))
        first = row[0]
        if word.text.isalpha() and word.font.size > first.font.size * 1.6:
            is_a_word = word.text in "AI" and first.left - word.right > first.font.size * 0.5
            row[0] = first._replace(text=word.text + (" " if is_a_word else "") + first.text, left=word.left)
        elif not first.text[0].islower() or BULLET.match(word.text):
            row.insert(0, word._replace(base=first.base))
        else:
            continue
        lone.clear()
    return [row for row in rows if row]


def _is_loose(word: str) -> bool:
    return bool(_LABEL.fullmatch(word) or BULLET.fullmatch(word))


def _is_centred_on(word: PageWord, first: PageWord) -> bool:
    """Whether a number is halfway down the table's cell that is written next."""
    size = first.font.size
    is_near = 0 < first.left - word.right < size * 3.5 and 0 < word.base - first.base < size * 20
    return is_near and word.text[0].isdigit() and word.font.size > size * 0.95


def _stands_before(word: PageWord, first: PageWord) -> bool:
    size = first.font.size
    if not -size * 0.3 < first.left - word.right < size * 3.5:
        return False
    if word.font.size > size * 1.25:
        return word.base - word.font.size * 0.8 < first.base < word.base + size * 0.4
    return abs(first.base - word.base) < size * 0.2 and (word.font.size > size * 0.95 or bool(BULLET.match(word.text)))


def _without_letter_spacing(words: list[PageWord]) -> list[PageWord]:
    """PDFium takes each letter of a widely spaced heading for a word."""
    if len(words) < 4 or sum(len(word.text) == 1 and word.text.isalpha() for word in words) < len(words) * 0.6:
        return words
    gaps = [word.left - before.right for before, word in pairwise(words)]
    narrow = min(sorted(gaps)[len(gaps) // 2] + words[0].font.size * 0.15, words[0].font.size * 0.6)
    joined = words[:1]
    for gap, word in zip(gaps, words[1:], strict=True):
        if gap < narrow:
            joined[-1] = joined[-1]._replace(text=joined[-1].text + word.text, right=word.right)
        else:
            joined.append(word)
    return joined


def _row(words: list[PageWord]) -> PageRow:
    first = words[0]
    letters = {first.font: len(first.text)}
    stress, gaps, spaces = first.font.stress * len(first.text), [], []
    for before, word in pairwise(words):
        font = word.font
        letters[font] = letters.get(font, 0) + len(word.text)
        spaces.append(word.left - before.right)
        if spaces[-1] > font.size * 0.8:
            gaps.append((len(stress), spaces[-1]))
        stress += (font.stress if font.stress == before.font.stress else PLAIN) + font.stress * len(word.text)
    is_even = not spaces or max(spaces) < min(spaces) * 1.5 + 2
    font = max(letters, key=letters.__getitem__)
    text = " ".join([word.text for word in words])
    lead = sum(len(word.text) + 1 for word in takewhile(lambda word: word.font == first.font, words)) - 1
    base = words[len(words) // 2].base
    return PageRow(text, stress, first.left, words[-1].right, base, font, first, gaps, is_even, lead)
