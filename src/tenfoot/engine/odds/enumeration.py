"""Finds the exact chance of each outcome, by following every branch."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction

from tenfoot.dice.branching import Branching
from tenfoot.dice.distribution import OutOfReach
from tenfoot.dice.supposing import CheckTime
from tenfoot.engine.odds.branch import Branch, TooCoarse
from tenfoot.engine.odds.chances import Chances, Ending, chances_of
from tenfoot.engine.odds.outcomes import Focus
from tenfoot.engine.odds.position import Position
from tenfoot.model.orders import Order

_HOPELESS = 4
"""A tree that looks to be of this many budgets is given up at once."""
_MAX_BITS = 2000
"""Nobody reads a longer fraction than this, and Python will not print a much longer one."""

Weighted = tuple[Branch, Fraction]


def enumerated(
    position: Position, orders: Sequence[Order], focus: Focus, budget: int, check_time: CheckTime
) -> Chances:
    """Exact chances. It is OutOfReach if they take more than `budget` branches of half a step each."""

    def followed(*, coarse: bool) -> Chances:
        source = Branching(check_time, focus.idle)
        return _followed(Branch(position, orders, focus, source, coarse=coarse), source, budget)

    try:
        # With several orders, one may pick its actor by the health that another has left them.
        return followed(coarse=len(orders) == 1)
    except TooCoarse:
        return followed(coarse=False)


def _followed(start: Branch, source: Branching, budget: int) -> Chances:
    endings: dict[Ending, Fraction] = defaultdict(Fraction)
    frontier = [(start, Fraction(1))]
    left = budget
    while frontier:
        going_on = []
        for branch, chance in _branches(frontier, source, _HOPELESS * budget):
            left -= 1
            if left < 0 or chance.denominator.bit_length() > _MAX_BITS:
                raise OutOfReach
            if branch.ended:
                endings[branch.ending] += chance
            else:
                going_on.append((branch, chance))
        frontier = _merged(going_on, source.check_time)
    return Chances(chances_of(endings), source.questions)


def _branches(frontier: Iterable[Weighted], source: Branching, too_many: int) -> Iterator[Weighted]:
    for parent, chance in frontier:
        more, followed, covered = True, 0, 0.0
        while more:
            child = parent.fork()
            child.go_on()
            its_chance = source.chance()
            followed, covered = followed + 1, covered + float(its_chance)
            # One deep branch proves nothing, if a few before it had most of the chance between them.
            if source.breadth() > too_many and followed > covered * too_many:
                raise OutOfReach
            yield child, chance * its_chance
            more = source.advance()


def _merged(branches: list[Weighted], check_time: CheckTime) -> list[Weighted]:
    if len(branches) < 2:
        return branches
    groups: dict[Hashable, list[Weighted]] = defaultdict(list)
    for branch, chance in branches:
        check_time()
        branch.state.table.rolls.clear()  # Only seeded dice care how many rolls have been made.
        group = groups[branch.key()]
        for at, (other, its_chance) in enumerate(group):
            if other.absorb(branch):
                group[at] = other, its_chance + chance
                break
        else:
            group.append((branch, chance))
    return [branch for group in groups.values() for branch in group]
