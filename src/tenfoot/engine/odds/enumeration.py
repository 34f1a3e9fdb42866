"""Finds the chance of each outcome: exactly, by following every branch, or else from a sample."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from tenfoot.dice.branching import Branching, Sampling
from tenfoot.dice.distribution import OutOfReach
from tenfoot.engine.odds.branch import Branch, Position, TooCoarse
from tenfoot.engine.odds.outcomes import Focus
from tenfoot.errors import Refused
from tenfoot.model.orders import Order

_HOPELESS = 4
"""One branch that suggests a tree of this many budgets is enough to give up on."""
_MAX_BITS = 2000
"""Nobody reads a longer fraction than this, and Python will not print a much longer one."""

Weighted = tuple[Branch, Fraction]


class Chances(NamedTuple):
    chances: dict[str, Fraction]
    """Each outcome that can happen."""
    questions: tuple[str, ...]
    """What was asked on the way, and answered yes."""
    samples: int = 0
    """How many plays the chances come from. 0 if they are exact."""


def enumerated(position: Position, orders: Sequence[Order], focus: Focus, budget: int) -> Chances:
    """Exact chances. It is OutOfReach if they take more than `budget` branches of half a step each."""
    try:
        # With several orders, one may pick its actor by the health that another has left them.
        return _enumerated(position, orders, focus, budget, coarse=len(orders) == 1)
    except TooCoarse:
        return _enumerated(position, orders, focus, budget, coarse=False)


def sampled(position: Position, orders: Sequence[Order], focus: Focus, budget: int, samples: int) -> Chances:
    """Chances from so many plays, or from fewer once the budget is spent. The same scene gives the same figures."""
    source, endings = Sampling(), _Endings()
    start, played = Branch(position, orders, focus, source, coarse=False), 0
    while played < samples and budget > 0:
        branch = start.fork()
        while not branch.ended:
            branch.go_on()
            budget -= 1
        endings.add(branch, 1)
        played += 1
    return Chances(endings.chances(), tuple(source.questions), played)


def _enumerated(position: Position, orders: Sequence[Order], focus: Focus, budget: int, *, coarse: bool) -> Chances:
    source, endings = Branching(focus.idle), _Endings()
    frontier = [(Branch(position, orders, focus, source, coarse=coarse), Fraction(1))]
    left = budget
    while frontier:
        going_on = []
        for branch, chance in _branches(frontier, source):
            left -= 1
            if left < 0 or source.breadth() > _HOPELESS * budget or chance.denominator.bit_length() > _MAX_BITS:
                raise OutOfReach
            if branch.ended:
                endings.add(branch, chance)
            else:
                going_on.append((branch, chance))
        frontier = _merged(going_on)
    return Chances(endings.chances(), tuple(source.questions))


def _branches(frontier: Iterable[Weighted], source: Branching) -> Iterator[Weighted]:
    for parent, chance in frontier:
        more = True
        while more:
            child = parent.fork()
            child.go_on()
            yield child, chance * source.chance()
            more = source.advance()


def _merged(branches: list[Weighted]) -> list[Weighted]:
    if len(branches) < 2:
        return branches
    groups: dict[Hashable, list[Weighted]] = defaultdict(list)
    for branch, chance in branches:
        branch.state.table.rolls.clear()  # Only seeded dice care how many rolls have been made.
        group = groups[branch.key()]
        for at, (other, its_chance) in enumerate(group):
            if other.absorb(branch):
                group[at] = other, its_chance + chance
                break
        else:
            group.append((branch, chance))
    return [branch for group in groups.values() for branch in group]


class _Endings:
    def __init__(self) -> None:
        self._weights: dict[frozenset[str], Fraction | int] = defaultdict(int)
        self._refusal: Refused | None = None

    def add(self, branch: Branch, weight: Fraction | int) -> None:
        # Flight ends the encounter before it is known whether they follow.
        self._weights[branch.seen - {"escaped"} if "pursued" in branch.seen else branch.seen] += weight
        self._refusal = self._refusal or branch.refusal

    def chances(self) -> dict[str, Fraction]:
        """Raises the refusal of a line that is refused whatever is rolled."""
        whole = sum(self._weights.values())
        chances: dict[str, Fraction] = defaultdict(Fraction)
        for seen, weight in self._weights.items():
            for name in seen:
                chances[name] += Fraction(weight, whole)
        if self._refusal and chances["refused"] == 1:
            raise self._refusal
        return dict(chances)
