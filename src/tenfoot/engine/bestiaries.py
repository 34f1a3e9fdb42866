"""Takes from bestiaries the monsters that a crawl names, so that procedures find them in the state."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from tenfoot.engine.history import Journal, Setup
from tenfoot.model.amounts.counts import number_and_monster
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.effects import SummonEffect
from tenfoot.model.events import Event
from tenfoot.model.events.table import BestiaryAdded, MonstersLookedUp
from tenfoot.model.monster_index import MonsterIndex
from tenfoot.model.monsters import Monster
from tenfoot.model.state import State
from tenfoot.model.tables import Row
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.words import singular


class Bestiaries(NamedTuple):
    """Those of the user's library."""

    indexes: Sequence[MonsterIndex] = ()
    """The latest first."""
    troubles: Sequence[str] = ()
    """Why any others could not be read."""


class MonsterFinder:
    def __init__(self, setup: Setup, journal: Journal) -> None:
        self._setup, self._journal = setup, journal
        self._named: tuple[Dungeon, frozenset[str]] | None = None

    def look_up(
        self, state: State, rules: Ruleset, written: Dungeon, library: Bestiaries, named: object
    ) -> list[Event]:
        """For any monster that the crawl, its present dungeon or `named` names, and that has not been looked up yet."""
        names = {*self._named_with(written), *names_in(named)}
        known = state.table.monsters
        return _found(rules, self.indexes(state, library), (name for name in names if _id(name) not in known))

    def indexes(self, state: State, library: Bestiaries) -> list[MonsterIndex]:
        """The crawl's own bestiaries and then the library's, in the order in which they are tried."""
        own = [_index(self._added(record).monsters) for record in reversed(state.table.bestiaries)]
        return [*own, *library.indexes]

    def add(
        self, state: State, rules: Ruleset, written: Dungeon, name: str, monsters: Sequence[Monster]
    ) -> list[Event]:
        """A crawl's own bestiary, whose monsters take the place of any that were looked up before."""
        added = BestiaryAdded(name, len(monsters), self._journal.head + 1, msgspec.json.encode(monsters).decode())
        names = {
            *self._named_with(written),
            *state.table.monsters,
            *names_in((state.site.tables, state.site.rooms, state.site.edited, state.table.road)),
        }
        return [added, *_found(rules, [_index(added.monsters)], names)]

    def _named_with(self, written: Dungeon) -> frozenset[str]:
        if self._named is None or self._named[0] is not written:
            self._named = written, frozenset(names_in((written, self._setup.own_table, self._setup.rules.tables)))
        return self._named[1]

    def _added(self, record: int) -> BestiaryAdded:
        events = (event for one in self._journal.records(record, record) for event in one.events)
        return next(event for event in events if isinstance(event, BestiaryAdded))


def names_in(value: Any) -> Iterator[str]:
    """Each monster that is named by a group, a row or an effect, however deep it lies."""
    if isinstance(value, Struct):
        if isinstance(name := getattr(value, "monster", None), str) and name:
            yield number_and_monster(name, value.number)[1] if isinstance(value, SummonEffect) else name
        if isinstance(value, Row):
            yield from value.openings
        value = astuple(value)
    if isinstance(value, dict | tuple | list):
        for part in value.values() if isinstance(value, dict) else value:
            if part and not isinstance(part, str | int):
                yield from names_in(part)


def _id(name: str) -> str:
    return singular(name.lower())


def monsters_in(indexes: Sequence[MonsterIndex], rules: Ruleset, named: object) -> dict[str, Monster]:
    """What some bestiaries have of the monsters that `named` or the rules' tables name, by id."""
    return _by_id(rules, indexes, set(names_in((named, rules.tables)))) if indexes else {}


def _found(rules: Ruleset, indexes: Sequence[MonsterIndex], names: Iterable[str]) -> list[Event]:
    found = _by_id(rules, indexes, names)
    return [MonstersLookedUp(found)] if found else []


def _by_id(rules: Ruleset, indexes: Sequence[MonsterIndex], names: Iterable[str]) -> dict[str, Monster]:
    found = {}
    for name in sorted(names):
        if monster := next(filter(None, (index.find(name) for index in indexes)), None):
            found[_id(name)] = _with_signs(monster, rules.monsters.get(_id(name), Monster()))
    return found


def _with_signs(monster: Monster, stock: Monster) -> Monster:
    """A stat block seldom says how a monster sounds or behaves, where the ruleset's own of that name does.

    It loses its name in the book's index, and goes by the one that it was called.
    """
    unsaid = Monster()
    kept = ("plural", "sound", "traces", "moods", "clever", "silent", "undead")
    signs = {key: getattr(stock, key) for key in kept if getattr(monster, key) == getattr(unsaid, key)}
    return replace(monster, name="", **signs)


@lru_cache(maxsize=8)
def _index(monsters: str) -> MonsterIndex:
    return MonsterIndex(msgspec.json.decode(monsters, type=list[Monster]))
