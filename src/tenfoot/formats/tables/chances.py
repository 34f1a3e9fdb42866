"""The exact chance of each row of a table."""

from bisect import bisect_right
from collections import Counter
from fractions import Fraction

from tenfoot.dice.distribution import OutOfReach, ways_to_roll
from tenfoot.dice.notation import parse
from tenfoot.errors import Refused
from tenfoot.model.tables import Table

_MAX_WORK = 3_000_000


def chances_of(table: Table) -> list[Fraction]:
    try:
        ways = ways_to_roll(parse(table.dice), most_work=_MAX_WORK)
    except OutOfReach:
        raise Refused(
            f"{table.dice} is too many dice to work out each row's chance. Use fewer or smaller ones.",
            code="out_of_range",
        ) from None
    starts = sorted(row.min for row in table.rows)
    by_start: Counter[int] = Counter()
    for total, weight in ways.items():
        by_start[starts[bisect_right(starts, total) - 1]] += weight
    every = by_start.total()
    return [Fraction(by_start[row.min], every) for row in table.rows]
