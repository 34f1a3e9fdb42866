"""The rolls that a row is for, in all their spellings: 4, 1-2, 01-04, 97-00, 13,14, 16+ and 1 or less."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tenfoot.model.tables import MAX_ROWS

OPEN = 10**9
"""The far end of a range such as 16+."""

_HIGHEST = {"00": 100, "000": 1000, "0000": 10_000}
_NUMBER = r"[-−]?(?:10000|[0-9]{1,4})(?![0-9])"
_TO = r" ?(?:--|[-‐‑‒–—―−~…]|\.\.\.?) ?| (?:to|through) "
_UP = r" ?\+| (?:or|and|&) (?:more|higher|above|greater|over|up|better)\b"
_DOWN = r" (?:or|and|&) (?:less|lower|below|under|fewer)\b"
_SPAN = rf"(?:[<>]=?|[≤≥]|up to) ?{_NUMBER}|{_NUMBER}(?:(?:{_TO}){_NUMBER}|{_UP}|{_DOWN})?"
_AND = r" ?[,/&] ?|,? (?:or|and) "
_PARTS = re.compile(rf"(?i)([<>]=?|[≤≥]|up to)? ?({_NUMBER})(?:(?:{_TO})({_NUMBER})|({_UP})|({_DOWN}))?")
_CELL = re.compile(rf"(?i)[(\[]?((?:{_SPAN})(?:(?:{_AND})(?:{_SPAN})){{0,20}})(?:\.0+|-|[.):\]%*†])?")
_OPENINGS = [
    re.compile(rf"(?i)[(\[]?({spans})(?:([.):\]]{{1,2}})(?![0-9])|( ?[-–—=|;](?![0-9])|,(?![0-9]))|%? |$) ?(.*)")
    for spans in (rf"(?:{_SPAN})(?:(?:{_AND})(?:{_SPAN})){{1,20}}", _SPAN, _NUMBER)
]
_FIGURES = re.compile(r"(?i)[0-9]{1,3} (?:hp|grit|armou?r|str|dex|wil), (?:d?[0-9]{1,3} \w+,|str |\w+ \(d[0-9])")
"""A stat block that has wrapped onto a line of its own, as "5 HP, 13 STR," may."""
_MONTH = "jan|feb|m[aä]r|mr[zt]|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]|ene|abr|ago|dic|fév|avr|jui|aoû|déc"
_DATE = re.compile(
    rf"(?i)[0-9]{{1,2}}[-./ ]{{1,2}}(?:{_MONTH})[a-z]{{0,6}}\.?(?:[-./ ][0-9]{{2,4}})?"
    rf"|(?:{_MONTH})[a-z]{{0,6}}[-./ ]{{1,2}}[0-9]{{1,4}}(?:,? [0-9]{{4}})?"
    r"|[0-9]{1,4}([-./])[0-9]{1,2}\1[0-9]{2,4}(?:[ T][0-9:]{4,8})?|4[0-9]{4}"
)


class RollRange(NamedTuple):
    low: int
    high: int

    def __str__(self) -> str:
        if self.high == OPEN:
            return f"{self.low}+"
        if self.low == -OPEN:
            return f"{self.high} or less"
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


class LeadingRolls(NamedTuple):
    """A line that starts with a roll."""

    spans: tuple[RollRange, ...]
    rest: str
    marked: bool
    """Whether a range or a mark shows that it is a roll, and not the number of something."""


@lru_cache(maxsize=4096)
def spans_in(cell: str) -> tuple[RollRange, ...]:
    """The rolls that a cell holds, or none if it holds anything else."""
    found = _CELL.fullmatch(cell)
    return _spans(found[1]) if found and not is_date(cell) else ()


def opening_of(line: str) -> LeadingRolls | None:
    if _FIGURES.match(line):
        return None
    for pattern in _OPENINGS:
        found = pattern.fullmatch(line)
        spans = _spans(found[1]) if found else ()
        # In "3 - 2 orcs" the dash is a mark. With no spaces it is a range that runs backwards.
        if found and spans and (spans[0].low <= spans[0].high or " " not in found[1] or spans[0].high == 0):
            rest = re.sub(r"^(?:\. ?){4,}", "", found[4])  # Dots lead the eye from a roll to its result.
            return LeadingRolls(spans, rest, bool(found[2] or found[3]) or not found[1].isdigit())
    spaced = re.fullmatch(r"([0-9]{1,4}) [-–—] (.*)", line)
    return LeadingRolls(_spans(spaced[1]), spaced[2], True) if spaced else None


def is_date(cell: str) -> bool:
    """Whether this is what a spreadsheet makes of a range."""
    return bool(_DATE.fullmatch(cell))


def follows(before: tuple[RollRange, ...], after: tuple[RollRange, ...]) -> bool:
    """Whether one row's rolls take up where another's end. On a d66, 21 follows 16."""
    high, low = before[-1].high, after[0].low
    if low == high + 1 or (low == 0 and high in (9, 99, 999)):
        return True
    return high > 10 and high % 10 in (4, 6, 8) and low in (high // 10 * 10 + 11, high // 100 * 100 + 111)


def runs_on(rolls: Iterable[tuple[RollRange, ...]]) -> bool:
    """Whether nearly all of these follow each other, as the rolls of a table do."""
    steps = [follows(before, after) for before, after in pairwise(rolls)]
    return bool(steps) and 4 * sum(steps) >= 3 * len(steps)


def _spans(text: str) -> tuple[RollRange, ...]:
    spans = []
    for sign, first, second, up, down in _PARTS.findall(text):
        low = _value(first)
        if sign:
            bound = low + {"<": -1, ">": 1}.get(sign, 0)
            spans.append(RollRange(bound, OPEN) if sign[0] in ">≥" else RollRange(-OPEN, bound))
        elif up or down:
            spans.append(RollRange(low, OPEN) if up else RollRange(-OPEN, low))
        elif first in _HIGHEST and second and second != first:
            spans.append(RollRange(0, _value(second)))
        else:
            spans.append(RollRange(low, _value(second or first)))
    # A list of rolls rises, which tells "1,2" from "1,000".
    rises = all(before.high < after.low for before, after in pairwise(spans))
    return tuple(spans) if rises and not re.search(",[0-9]{3}", text.replace(",100", "")) else ()


def _value(digits: str) -> int:
    return _HIGHEST.get(digits) or int(digits.replace("−", "-"))


def with_modified_rolls(totals: Sequence[int], spans: Sequence[tuple[int, int]]) -> list[int]:
    """The dice's totals, and those of the rows that carry on from either end of them, for a roll with a modifier."""
    low = -_carried_on(-totals[0], [(-end, -start) for start, end in spans])
    return [*range(low, totals[0]), *totals, *range(totals[-1] + 1, _carried_on(totals[-1], spans) + 1)]


def _carried_on(highest: int, spans: Sequence[tuple[int, int]]) -> int:
    """How far the rows go on with no gap, if a whole one lies past the highest total."""
    reached = highest
    for start, end in sorted(spans):
        if start <= reached + 1 and reached < end <= highest + MAX_ROWS:
            reached = end
    return reached if any(highest < start <= reached for start, _ in spans) else highest
