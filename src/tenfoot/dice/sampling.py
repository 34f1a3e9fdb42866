"""The source of chance behind estimated odds: plain dice, which fall the same way every time."""

from collections.abc import Iterator
from hashlib import shake_128
from itertools import chain, count, product
from struct import Struct as Layout

from tenfoot.dice.notation import Dice, parse
from tenfoot.dice.sources import Request, Throw
from tenfoot.dice.supposing import CheckTime, Supposing

_BATCH = 32
_DRAWS = Layout(f"<{_BATCH}I")
_MOST_LISTED = 216
"""Dice that can fall in no more ways than 3d6 have all their totals listed, so that one draw rolls them."""


class Sampling(Supposing):
    """Each kind of dice has a sequence of totals, rolled a batch at a time, since one by one they are slow."""

    def __init__(self, check_time: CheckTime) -> None:
        super().__init__(check_time)
        self.totals = _Totals(self)
        self.rolled = 0
        """How many totals have been made, as a measure of work that is the same on any machine."""

    def roll(self, request: Request) -> Throw:
        return Throw(next(self.totals[request.dice.text]))

    def batches(self, text: str) -> Iterator[list[int]]:
        dice = parse(text)
        blocks = (_DRAWS.unpack(shake_128(f"{text}/{nth}".encode()).digest(_DRAWS.size)) for nth in count())
        listed, draws = _listed(dice), chain.from_iterable(blocks)
        while True:
            self.check_time()
            if listed:
                ways = len(listed)
                batch = [listed[draw % ways] for draw in next(blocks)]
            else:
                batch = [dice.roll(lambda sides: next(draws) % sides + 1)[1]]
            self.rolled += len(batch)
            yield batch


class _Totals(dict[str, Iterator[int]]):
    """The totals still to come, by the dice as they are written."""

    def __init__(self, source: Sampling) -> None:
        self._source = source

    def __missing__(self, text: str) -> Iterator[int]:
        totals = self[text] = chain.from_iterable(self._source.batches(text))
        return totals


def _listed(dice: Dice) -> list[int]:
    """The total for each way that the dice can fall, all equally likely. Empty unless they are few and plain."""
    if dice.one_die:
        return list(range(1, dice.one_die + 1))
    if (term := dice.handful) and term.sides**term.number <= _MOST_LISTED:
        return [sum(faces) * term.times + dice.bonus for faces in product(term.faces(), repeat=term.number)]
    return []
