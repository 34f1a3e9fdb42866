"""How many ways there are to roll each total."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from tenfoot.dice.notation import MAX_EXPLOSIONS, Dice, Term

Ways = Mapping[int, int]
"""Each total, with a weight in proportion to its chance."""

_MAX_WORK = 250_000
"""The sums that one roll's distribution may take."""


class OutOfReach(Exception):
    """Exact odds would take too much work."""


@lru_cache(maxsize=256)
def ways_to_roll(dice: Dice, times: int = 1) -> Ways:
    """The distribution of the dice, or of the sum of so many rolls of them, from the lowest total up."""
    parts = [part for term in dice.terms for part in _parts(term)] * times
    ways: Ways = {dice.bonus * times: 1}
    work = 0
    for part in parts:
        work += len(ways) * len(part)
        if work > _MAX_WORK:
            raise OutOfReach
        sums: Counter[int] = Counter()
        for total, weight in ways.items():
            for more, its_weight in part.items():
                sums[total + more] += weight * its_weight
        ways = sums
    return dict(sorted(ways.items()))


def _parts(term: Term) -> list[Ways]:
    """Independent distributions that add up to the term."""
    die = _one_die(term)
    parts = [die] * term.number if term.keep == term.number else [_kept(term, die)]
    scaled: list[Ways] = []
    for part in parts:
        scaled.append({total * term.times: weight for total, weight in part.items()} if term.times else {0: 1})
    return scaled


def _one_die(term: Term) -> Ways:
    if not term.explodes:
        return dict.fromkeys(term.faces(), 1)
    return {face: term.sides ** (MAX_EXPLOSIONS - (face - 1) // term.sides) for face in term.faces()}


def _kept(term: Term, die: Ways) -> Ways:
    if comb(len(die) + term.number - 1, term.number) * term.number > _MAX_WORK:
        raise OutOfReach
    ways: Counter[int] = Counter()
    for faces in combinations_with_replacement(sorted(die, reverse=term.highest), term.number):
        orderings = factorial(term.number) // prod(map(factorial, Counter(faces).values()))
        ways[sum(faces[: term.keep])] += orderings * prod(die[face] for face in faces)
    return ways
