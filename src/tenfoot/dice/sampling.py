"""The source of chance behind estimated odds. Its dice are fair, and fall the same way every time.

Within one play the rolls are independent. Across the plays of a set they are spread evenly, so that Ada's second
attack, say, is low in some and high in others, and never low in most by bad luck. This is Latin hypercube sampling.
For a fight it is about as close as twice as many plain plays.
"""

from bisect import bisect_right
from collections.abc import Hashable, Iterator
from functools import lru_cache
from hashlib import shake_128
from itertools import accumulate, chain, count
from struct import unpack

from tenfoot.dice.distribution import QUICK_WORK, OutOfReach, ways_to_roll
from tenfoot.dice.notation import parse
from tenfoot.dice.sources import Request, Throw
from tenfoot.dice.supposing import CheckTime, Supposing

PLAYS_A_SET = 19
"""The chance of a roll is cut into this many equal parts. It is prime, so any stride visits each part once."""
_DRAW = 2**32


class Sampling(Supposing):
    def __init__(self, check_time: CheckTime) -> None:
        super().__init__(check_time)
        self._draws = chain.from_iterable(self._blocks())
        self._play = -1
        self._made: dict[Hashable, int] = {}
        """How many rolls of each kind this play has made."""
        self._parts: dict[Hashable, tuple[int, int]] = {}
        """For each roll, the part that it falls in for the set's first play, and its stride from play to play."""

    @property
    def rolls(self) -> int:
        """How many this play has made."""
        return sum(self._made.values())

    def begin_play(self) -> None:
        self._play, self._made = (self._play + 1) % PLAYS_A_SET, {}
        if not self._play:
            self._parts = {}

    def roll(self, request: Request) -> Throw:
        return Throw(self.total(request.dice.text, request.purpose, request.character))

    def total(self, dice: str, purpose: str, roller: int | None) -> int:
        kind, draws = (dice, purpose, roller), self._draws
        nth = self._made[kind] = self._made.get(kind, 0) + 1
        if (spread := _spread(dice)) is None:
            return parse(dice).roll(lambda sides: next(draws) % sides + 1)[1]
        if (parts := self._parts.get((kind, nth))) is None:
            parts = self._parts[kind, nth] = next(draws), 1 + next(draws) % (PLAYS_A_SET - 1)
        (first, stride), (totals, ends) = parts, spread
        return totals[bisect_right(ends, (first + stride * self._play) % PLAYS_A_SET * _DRAW + next(draws))]

    def _blocks(self) -> Iterator[tuple[int, ...]]:
        for nth in count():
            self.check_time()
            yield unpack("<128I", shake_128(b"%d" % nth).digest(512))


@lru_cache(maxsize=256)
def _spread(dice: str) -> tuple[list[int], list[int]] | None:
    """The totals from the lowest up, and where each one's share of all the parts ends. Many dice are simply rolled."""
    try:
        ways = ways_to_roll(parse(dice), most_work=QUICK_WORK)
    except OutOfReach:
        return None
    whole = sum(ways.values())
    return list(ways), [so_far * PLAYS_A_SET * _DRAW // whole for so_far in accumulate(ways.values())]
