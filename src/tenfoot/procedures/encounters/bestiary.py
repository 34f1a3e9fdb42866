"""Finds a monster in the dungeon or the rules, by its id, its name or its plural."""

from msgspec import Struct

from tenfoot.model.monsters import Monster
from tenfoot.procedures.core.situation import Situation
from tenfoot.words import plural, singular


class MonsterKind(Struct, frozen=True, gc=False):
    id: str
    """Empty for a monster of which nothing is known."""
    name: str
    """In the singular."""
    monster: Monster


def look_up(now: Situation, name: str) -> MonsterKind:
    """The dungeon's monsters come before the ruleset's. The name keeps the spelling that it was given, if it can."""
    bestiaries = (now.atlas.dungeon.monsters, now.rules.monsters)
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
