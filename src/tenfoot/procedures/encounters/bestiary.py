"""Finds a monster in the dungeon, a bestiary or the rules, by its id, its name or its plural."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from tenfoot.model.monsters import Monster, overlaid
from tenfoot.procedures.core.situation import Situation
from tenfoot.words import plural, singular


class MonsterKind(Struct, frozen=True, gc=False):
    id: str
    """Empty for a monster of which nothing is known."""
    name: str
    """In the singular."""
    monster: Monster


def look_up(now: Situation, name: str) -> MonsterKind:
    """The dungeon's monsters come first, then a bestiary's, then the ruleset's.

    A dungeon's monster that has no figures takes them from a bestiary that has it.
    """
    looked_up = now.state.table.monsters
    kind = _find(name, (now.atlas.dungeon.monsters, looked_up, now.rules.monsters))
    if looked_up and kind.id and not kind.monster.has_figures and (other := _find(kind.id, [looked_up])).id:
        return MonsterKind(kind.id, kind.name, overlaid(other.monster, kind.monster))
    return kind


def _find(name: str, bestiaries: Sequence[Mapping[str, Monster]]) -> MonsterKind:
    """The name keeps the spelling that it was given, if it can."""
    key = name.lower()
    for bestiary in bestiaries:
        if monster := bestiary.get(key):
            return MonsterKind(key, monster.name or name, monster)
        if monster := bestiary.get(singular(key)):
            return MonsterKind(singular(key), monster.name or singular(name), monster)
    for bestiary in bestiaries:
        for its_id, monster in bestiary.items():
            own = monster.name or its_id
            if key in (own.lower(), plural(own).lower(), monster.plural.lower()) and key:
                return MonsterKind(its_id, own, monster)
    return MonsterKind("", name, Monster())
