"""Finds a monster of a bestiary by any of the ways in which its name is said."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from tenfoot.model.monsters import Monster
from tenfoot.words import singular

_Words = frozenset[str]
"""A name's words in any order, since an index puts "Rat, Giant" or "Rat (Giant)" for a giant rat."""

_MOST_PARTS = 4
_ONLY_A_KIND = frozenset((
    "giant", "cave", "dire", "common", "normal", "young", "adult", "lesser", "greater", "leader", "chief", "guard",
))  # fmt: skip


class MonsterIndex:
    def __init__(self, monsters: Sequence[Monster]) -> None:
        """A whole name comes before a shortened one, and of two monsters with one name the first is meant."""
        sharing: dict[_Words, list[Monster]] = {}
        for monster in monsters:
            for name in set(_shortened(monster.name)):
                sharing.setdefault(name, []).append(monster)
        self._by_name = {name: alike[0] for name, alike in sharing.items() if _are_one_kind(alike)}
        self._by_name |= {_words(name): one for one in reversed(monsters) for name in (one.plural, one.name) if name}

    def find(self, name: str) -> Monster | None:
        return self._by_name.get(_words(name)) or self._by_name.get(_words(singular(name.lower())))


def _words(name: str) -> _Words:
    return frozenset(re.findall(r"[^\W_]+", name.casefold())) - {"the"}


def _shortened(name: str) -> Iterator[_Words]:
    """Some of the parts of a name such as "Spider (Giant), Black Widow". "Giant" alone is no name for it."""
    parts = [words for part in re.split(r"[,()]", name) if (words := _words(part))][:_MOST_PARTS]
    for size in range(1, len(parts)):
        for some in combinations(parts, size):
            if not (words := frozenset().union(*some)) <= _ONLY_A_KIND:
                yield words


def _are_one_kind(monsters: Sequence[Monster]) -> bool:
    """Whether they differ only by a number, as "Hydra (5 heads)" and "Hydra (6 heads)" do. The first stands for all."""
    return len({_words(re.sub("[0-9]+", "", one.name)) for one in monsters}) == 1
