"""The generator's dice, which give the same rolls for a seed on every platform and Python."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import blake2b
from random import Random
from typing import Generic, TypeVar

T = TypeVar("T")


class GeneratorDice:
    """A stream of rolls for one purpose. Rolls for another purpose never shift it."""

    def __init__(self, seed: int, purpose: str) -> None:
        # Python promises to keep the sequence of random(), and of no other method.
        self._random = Random(int.from_bytes(blake2b(f"{seed:x}/{purpose}".encode()).digest())).random

    def between(self, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def in_six(self, chance: int) -> bool:
        return self.between(1, 6) <= chance

    def one_in(self, sides: int) -> bool:
        return self.between(1, sides) == 1

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]

    def weighted(self, weights: Mapping[T, int]) -> T:
        return self.pick([choice for choice, weight in weights.items() for _ in range(weight)])

    def shuffled(self, choices: Iterable[T]) -> list[T]:
        return sorted(choices, key=lambda _: self._random())


class Deck(Generic[T]):
    """Deals every card that suits before it deals any again."""

    def __init__(self, dice: GeneratorDice, *piles: Iterable[T]) -> None:
        """Earlier piles are dealt first."""
        self._cards = [card for pile in piles for card in dice.shuffled(pile)]
        self._dice = dice
        self._left = list(self._cards)

    def deal(self, suits: Callable[[T], bool] = lambda _: True) -> T:
        if not any(map(suits, self._left)):
            self._left += self._dice.shuffled(filter(suits, self._cards))
        return self._left.pop(next(at for at, card in enumerate(self._left) if suits(card)))
