"""The exact chance of each row of a table."""

from bisect import bisect_right
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import comb

from tenfoot.dice.notation import MAX_EXPLOSIONS, Term, parse
from tenfoot.errors import Refused
from tenfoot.model.tables import Table

_MAX_STEPS = 3_000_000

Ways = Counter[int]
"""In how many equally likely ways each total can come up."""


def chances_of(table: Table) -> list[Fraction]:
    ways, starts = _ways(table.dice), sorted(row.min for row in table.rows)
    by_start: Ways = Counter()
    for total, number in ways.items():
        by_start[starts[bisect_right(starts, total) - 1]] += number
    every = ways.total()
    return [Fraction(by_start[row.min], every) for row in table.rows]


@lru_cache(maxsize=64)
def _ways(text: str) -> Ways:
    dice = parse(text)
    low, high = dice.bounds()
    steps = sum(len(t.faces()) * (t.number if t.keep == t.number else t.number * t.keep**2) for t in dice.terms)
    if steps * (high - low) > _MAX_STEPS:
        raise Refused(
            f"{text} is too many dice to work out each row's chance. Use fewer or smaller ones.", code="out_of_range"
        )
    ways = Counter({dice.bonus: 1})
    for term in dice.terms:
        keeps_all = term.keep == term.number
        parts = [_one_die(term)] * term.number if keeps_all else [_kept(term)]
        for part in parts:
            if keeps_all and term.times == 1 and not term.explodes and len(part) == max(part):
                ways = _with_plain_die(ways, len(part))
                continue
            before, ways = ways, Counter()
            for total, number in before.items():
                for value, weight in part.items():
                    ways[total + value * term.times] += number * weight
    return ways


def _with_plain_die(ways: Ways, sides: int) -> Ways:
    """The ways with one more plain die. Each new total comes from the few just below it, so a running sum serves."""
    after, running = Ways(), 0
    for total in range(min(ways) + 1, max(ways) + sides + 1):
        running += ways[total - 1] - ways[total - 1 - sides]
        after[total] = running
    return +after


def _one_die(term: Term) -> Ways:
    if not term.explodes:
        return Counter(term.faces())
    return Counter({face: term.sides ** (MAX_EXPLOSIONS - (face - 1) // term.sides) for face in term.faces()})


def _kept(term: Term) -> Ways:
    """The ways for a term such as 4d6kh3. Dice are dealt to the faces, best first, until all that count are dealt."""
    die, done = _one_die(term), Ways()
    worse, dealing = die.total(), Counter({(0, 0): 1})
    for face in sorted(die, reverse=term.highest):
        worse -= die[face]
        before, dealing = dealing, Counter()
        for (dealt, total), number in before.items():
            left = term.number - dealt
            for showing in range(left + 1):
                ways = number * comb(left, showing) * die[face] ** showing
                if dealt + showing < term.keep:
                    dealing[dealt + showing, total + face * showing] += ways
                else:
                    done[total + face * (term.keep - dealt)] += ways * worse ** (left - showing)
    return done
