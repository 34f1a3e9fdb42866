"""The sources of chance behind odds: one takes every branch in turn, and one takes a sample."""

from collections.abc import Collection, Hashable, Iterator
from fractions import Fraction
from hashlib import blake2b
from itertools import count
from math import prod
from struct import unpack

from tenfoot.dice.distribution import ways_to_roll
from tenfoot.dice.sources import Answer, Question, Request, Throw

_YES = Answer(1)


class _Agreeable:
    """Answers every question yes, and remembers what it was asked."""

    def __init__(self) -> None:
        self.questions: dict[str, None] = {}

    def answer(self, question: Question) -> Answer:
        self.questions[question.text] = None
        return _YES


class Sampling(_Agreeable):
    """Plain dice, which fall the same way every time that a sample is taken."""

    def __init__(self) -> None:
        super().__init__()
        blocks = (blake2b(b"%d" % nth).digest() for nth in count())
        self._draws: Iterator[int] = (draw for block in blocks for draw in unpack("<8Q", block))

    def roll(self, request: Request) -> Throw:
        dice = request.dice
        return Throw(self._face(dice.one_die) if dice.one_die else dice.roll(self._face)[1])

    def _face(self, sides: int) -> int:
        return next(self._draws) % sides + 1


class _Fork:
    """A roll met on the way: one total from each of its buckets, with the bucket's weight."""

    def __init__(self, request: Request, times: int) -> None:
        ways = ways_to_roll(request.dice, times)
        buckets: dict[Hashable, tuple[int, int]] = {}
        for total, weight in ways.items():
            bucket = request.bucket(total) if request.bucket else total
            first, so_far = buckets.get(bucket, (total, 0))
            buckets[bucket] = first, so_far + weight
        self.buckets = list(buckets.values())
        self.whole = sum(ways.values())
        self.taken = 0


class Branching(_Agreeable):
    """Walks the tree of a procedure's rolls. Run the procedure, call `advance`, and repeat while that is true.

    Each run repeats the rolls of the last as far as the deepest that has another bucket to try.
    A roll of scenery for an `idle` purpose decides nothing that is wanted, and does not branch.
    """

    def __init__(self, idle: Collection[str] = ()) -> None:
        super().__init__()
        self._idle = idle
        self._path: list[_Fork] = []
        self._depth = 0

    def roll(self, request: Request, times: int = 1) -> Throw:
        if request.scenery and request.purpose in self._idle:
            return Throw(times * request.dice.roll(lambda sides: 1)[1])
        if self._depth == len(self._path):
            self._path.append(_Fork(request, times))
        fork = self._path[self._depth]
        self._depth += 1
        return Throw(fork.buckets[fork.taken][0])

    def chance(self) -> Fraction:
        """The chance of the branch just run."""
        path = self._path
        return Fraction(prod(fork.buckets[fork.taken][1] for fork in path), prod(fork.whole for fork in path))

    def breadth(self) -> int:
        """How many branches the tree would have, if all were like the one just run."""
        return prod(len(fork.buckets) for fork in self._path)

    def advance(self) -> bool:
        """Move on to the next branch. After the last, it is ready for another tree."""
        path, self._depth = self._path, 0
        while path and path[-1].taken + 1 == len(path[-1].buckets):
            path.pop()
        if path:
            path[-1].taken += 1
        return bool(path)
