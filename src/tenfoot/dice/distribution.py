"""How many ways there are to roll each total."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from math import comb

from tenfoot.dice.notation import MAX_EXPLOSIONS, Bracket, Dice, Term
from tenfoot.dice.supposing import CheckTime

Ways = Mapping[int, int]
"""Each total, with a weight in proportion to its chance."""

_MAX_WORK = 250_000
"""The sums that one roll's distribution may take."""
QUICK_WORK = 2000
"""The sums that take well under a millisecond."""


class OutOfReach(Exception):
    """Exact odds would take too much work."""


class _Budget:
    def __init__(self, sums: int, check_time: CheckTime) -> None:
        self._left, self._check_time = sums, check_time

    def spend(self, sums: int) -> None:
        self._check_time()
        self._left -= sums
        if self._left < 0:
            raise OutOfReach


@lru_cache(maxsize=256)
def ways_to_roll(dice: Dice, times: int = 1, *, most_work: int = _MAX_WORK) -> Ways:
    """The distribution of the dice, or of the sum of so many rolls of them, from the lowest total up."""
    return work_out_ways(dice, times, lambda: None, most_work)


def work_out_ways(dice: Dice, times: int, check_time: CheckTime, most_work: int = _MAX_WORK) -> Ways:
    """As `ways_to_roll`, but it can be stopped, and is not kept."""
    return dict(sorted(_sum(dice, times, _Budget(most_work, check_time)).items()))


def _sum(dice: Dice, times: int, budget: _Budget) -> Ways:
    ways: Ways = {dice.bonus * times: 1}
    for part in [part for term in dice.terms for part in _parts(term, budget)] * times:
        ways = _added(ways, part, budget)
    return ways


def _added(ways: Ways, part: Ways, budget: _Budget) -> Ways:
    sums: Counter[int] = Counter()
    totals = range(min(ways) + 1, max(ways) + len(part) + 1)
    if len(totals) < len(ways) * len(part) and part == dict.fromkeys(range(1, len(part) + 1), 1):
        # With a plain die, each new total comes from the few just below it, so a running sum serves.
        budget.spend(3 * len(totals))
        running = 0
        for total in totals:
            running += ways.get(total - 1, 0) - ways.get(total - 1 - len(part), 0)
            sums[total] = running
        return +sums
    budget.spend(len(ways) * len(part))
    for total, weight in ways.items():
        for more, its_weight in part.items():
            sums[total + more] += weight * its_weight
    return sums


def _parts(term: Term | Bracket, budget: _Budget) -> list[Ways]:
    """Independent distributions that add up to the term."""
    if isinstance(term, Bracket):
        values: Counter[int] = Counter()
        for total, weight in _sum(term.dice, 1, budget).items():
            values[term.value(total)] += weight
        return [values]
    if not term.times:
        return []
    part, copies = (_one_die(term), term.number) if term.keep == term.number else (_kept(term, budget), 1)
    return [{total * term.times: weight for total, weight in part.items()}] * copies


def _one_die(term: Term) -> Ways:
    if not term.explodes:
        return dict.fromkeys(term.faces(), 1)
    return {face: term.sides ** (MAX_EXPLOSIONS - (face - 1) // term.sides) for face in term.faces()}


def _kept(term: Term, budget: _Budget) -> Ways:
    """The ways for a term such as 4d6kh3. Dice are dealt to the faces, best first, until all that count are dealt."""
    die = _one_die(term)
    done: Counter[int] = Counter()
    worse, dealing = sum(die.values()), Counter({(0, 0): 1})
    for face in sorted(die, reverse=term.highest):
        budget.spend(3 * len(dealing) * term.number)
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
    return +done
