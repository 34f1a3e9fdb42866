"""The sources of chance behind odds: one takes every branch in turn, and one takes a sample."""

from collections.abc import Collection, Hashable
from fractions import Fraction
from math import prod

from tenfoot.dice.distribution import ways_to_roll
from tenfoot.dice.sources import Answer, Question, Request, Seeded, Throw

_YES = Answer(1)


class _Agreeable:
    """Answers every question yes, and remembers what it was asked."""

    def __init__(self) -> None:
        self.questions: dict[str, None] = {}

    def answer(self, question: Question) -> Answer:
        self.questions[question.text] = None
        return _YES


class Sampling(_Agreeable):
    """Plain dice, with a seed of their own for each sample."""

    def __init__(self) -> None:
        super().__init__()
        self.reseed(0)

    def reseed(self, sample: int) -> None:
        self._seeded = Seeded(sample)

    def roll(self, request: Request) -> Throw:
        return self._seeded.roll(request)


class _Fork:
    """A roll met on the way: one total from each of its bands, with the band's weight."""

    def __init__(self, request: Request, times: int) -> None:
        ways = ways_to_roll(request.dice, times)
        bands: dict[Hashable, tuple[int, int]] = {}
        for total, weight in ways.items():
            band = request.band(total) if request.band else total
            first, so_far = bands.get(band, (total, 0))
            bands[band] = first, so_far + weight
        self.bands = list(bands.values())
        self.whole = sum(ways.values())
        self.taken = 0


class Branching(_Agreeable):
    """Walks the tree of a procedure's rolls. Run the procedure, call `advance`, and repeat while that is true.

    Each run repeats the rolls of the last as far as the deepest that has another band to try.
    A roll for an `idle` purpose decides nothing that is wanted, and does not branch.
    """

    def __init__(self, idle: Collection[str] = ()) -> None:
        super().__init__()
        self._idle = idle
        self._path: list[_Fork] = []
        self._depth = 0

    def roll(self, request: Request, times: int = 1) -> Throw:
        if request.purpose in self._idle:
            return Throw(times * request.dice.roll(lambda sides: 1)[1])
        if self._depth == len(self._path):
            self._path.append(_Fork(request, times))
        fork = self._path[self._depth]
        self._depth += 1
        return Throw(fork.bands[fork.taken][0])

    def chance(self) -> Fraction:
        """The chance of the branch just run."""
        path = self._path
        return Fraction(prod(fork.bands[fork.taken][1] for fork in path), prod(fork.whole for fork in path))

    def breadth(self) -> int:
        """How many branches the tree would have, if all were like the one just run."""
        return prod(len(fork.bands) for fork in self._path)

    def advance(self) -> bool:
        """Move on to the next branch. After the last, it is ready for another tree."""
        path, self._depth = self._path, 0
        while path and path[-1].taken + 1 == len(path[-1].bands):
            path.pop()
        if path:
            path[-1].taken += 1
        return bool(path)
