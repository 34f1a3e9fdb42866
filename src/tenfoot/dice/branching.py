"""The source of chance behind exact odds, which takes every branch in turn."""

from collections.abc import Collection, Hashable
from fractions import Fraction
from math import prod

from tenfoot.dice.distribution import QUICK_WORK, OutOfReach, Ways, ways_to_roll, work_out_ways
from tenfoot.dice.notation import Dice
from tenfoot.dice.sources import Request, Throw
from tenfoot.dice.supposing import CheckTime, Supposing


class _Fork:
    """A roll met on the way: one total from each of its buckets, with the bucket's weight."""

    def __init__(self, request: Request, ways: Ways) -> None:
        buckets: dict[Hashable, tuple[int, int]] = {}
        for total, weight in ways.items():
            bucket = request.bucket(total) if request.bucket else total
            first, so_far = buckets.get(bucket, (total, 0))
            buckets[bucket] = first, so_far + weight
        self.buckets = list(buckets.values())
        self.whole = sum(ways.values())
        self.taken = 0


class Branching(Supposing):
    """Walks the tree of a procedure's rolls. Run the procedure, call `advance`, and repeat while that is true.

    Each run repeats the rolls of the last as far as the deepest that has another bucket to try.
    A roll of scenery for an `idle` purpose decides nothing that is wanted, and does not branch.
    """

    def __init__(self, check_time: CheckTime, idle: Collection[str] = ()) -> None:
        super().__init__(check_time)
        self._idle = idle
        self._path: list[_Fork] = []
        self._depth = 0
        self._known: dict[tuple[Dice, int], Ways] = {}

    def roll(self, request: Request, times: int = 1) -> Throw:
        if request.scenery and request.purpose in self._idle:
            return Throw(times * request.dice.roll(lambda sides: 1)[1])
        if self._depth == len(self._path):
            self.check_time()
            self._path.append(_Fork(request, self._ways(request.dice, times)))
        fork = self._path[self._depth]
        self._depth += 1
        return Throw(fork.buckets[fork.taken][0])

    def _ways(self, dice: Dice, times: int) -> Ways:
        if (dice, times) not in self._known:
            try:
                self._known[dice, times] = ways_to_roll(dice, times, most_work=QUICK_WORK)
            except OutOfReach:
                self._known[dice, times] = work_out_ways(dice, times, self.check_time)
        return self._known[dice, times]

    def chance(self) -> Fraction:
        """The chance of the branch just run."""
        path = self._path
        return Fraction(prod(fork.buckets[fork.taken][1] for fork in path), prod(fork.whole for fork in path))

    def breadth(self) -> int:
        """How many branches the tree would have, if all were like the one just run."""
        return prod(len(fork.buckets) for fork in self._path)

    def advance(self) -> bool:
        """Move on to the next branch. After the last, it is ready for another tree."""
        self.check_time()
        path, self._depth = self._path, 0
        while path and path[-1].taken + 1 == len(path[-1].buckets):
            path.pop()
        if path:
            path[-1].taken += 1
        return bool(path)
