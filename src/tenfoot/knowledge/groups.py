"""What a viewer knows of some monsters."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import asdict

from tenfoot.knowledge.facts import Facts
from tenfoot.model.state import Encounter, MonsterGroup
from tenfoot.model.viewer import Viewer
from tenfoot.words import listing


class SeenGroup(Struct, frozen=True):
    title: str
    monster: str
    number: int | None
    id: str | None = None
    level: int | None = None
    guessed: bool | None = None
    """Whether the level is only a guess."""
    speed: int | None = None


_UNSEEN = SeenGroup("something in the dark", "something in the dark", None)
_UNTOLD = SeenGroup("something", "something", None)


def seen_group(group: MonsterGroup, viewer: Viewer) -> SeenGroup:
    number = None if group.untold else group.number or None
    if viewer.referee:
        # A table's own words may not name a monster at all, and then a guess at its level says nothing.
        level = group.level if group.number and not (group.untold and group.guessed) else None
        return SeenGroup(group.title, group.name, number, group.id or None, level, group.guessed, group.monster.speed)
    if group.unseen:
        return _UNSEEN
    group = group.as_it_seems()
    return _UNTOLD if group.untold else SeenGroup(group.title, group.name, group.number or None)


def unbeaten(groups: Iterable[MonsterGroup]) -> list[MonsterGroup]:
    """Those of which any still stand, or else all of them."""
    groups = list(groups)
    return [group for group in groups if group.number] or groups


def seen_groups(groups: Iterable[MonsterGroup], viewer: Viewer) -> list[SeenGroup]:
    """Groups that the viewer cannot make out are one, since even their number is not known."""
    seen: list[SeenGroup] = []
    for group in unbeaten(groups):
        one = seen_group(group, viewer)
        if not (one in seen and one in (_UNSEEN, _UNTOLD)):
            seen.append(one)
    return seen


def title_of(groups: Iterable[MonsterGroup], viewer: Viewer) -> str:
    return listing(group.title for group in seen_groups(groups, viewer))


def encounter_facts(encounter: Encounter, viewer: Viewer) -> Facts:
    seen = viewer.referee or not encounter.first.unseen
    named = {"range": encounter.range if seen else None} if encounter.range else {}
    return named | {
        "groups": list(map(asdict, seen_groups(encounter.groups, viewer))),
        "distance": encounter.distance if seen else None,
        "in_lair": encounter.in_lair if seen else None,
        "party_surprised": encounter.party_surprised,
        "monsters_surprised": encounter.foes_surprised,
    }
