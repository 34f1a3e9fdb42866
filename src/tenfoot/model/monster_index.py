"""Finds a monster of a bestiary by any of the ways in which its name is said."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from tenfoot.model.monsters import Monster
from tenfoot.words import singular


class MonsterIndex:
    def __init__(self, monsters: Sequence[Monster]) -> None:
        """A whole name comes before a shortened one, and of two monsters with one name the first is meant."""
        short = [(name, monster) for monster in monsters for name in set(_shortened(monster.name))]
        sharing = Counter(name for name, _ in short)
        self._by_name = {name: monster for name, monster in short if sharing[name] == 1}
        self._by_name |= {name: monster for monster in reversed(monsters) for name in _whole(monster)}

    def find(self, name: str) -> Monster | None:
        key = _plain(name)
        return self._by_name.get(key) or self._by_name.get(singular(key)) if key else None


def _plain(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.casefold()))


def _whole(monster: Monster) -> Iterator[str]:
    """An index puts "Rat, Giant" or "Rat (Giant)" for a giant rat."""
    head, *kinds = re.split(r"[,(]", monster.name)
    yield _plain(monster.plural)
    yield _plain(monster.name)
    yield _plain(" ".join((*reversed(kinds), head)))


def _shortened(name: str) -> Iterator[str]:
    """Either part of "Cat, Lion" may be said alone, if no other monster has it. "Giant" is no name for a rat."""
    head, *kinds = re.split(r"[,(]", name)
    if kinds:
        yield _plain(head)
        if _plain(kinds[0]) not in _ONLY_A_KIND:
            yield _plain(kinds[0])


_ONLY_A_KIND = frozenset(("giant", "cave", "dire", "common", "normal", "young", "adult", "leader", "chief", "guard"))
