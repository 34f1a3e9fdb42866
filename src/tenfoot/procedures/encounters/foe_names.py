"""What each foe is called. Players read these names, so they say no more than the party knows."""

from collections.abc import Container, Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from tenfoot.model.party import Character
from tenfoot.model.state import MonsterGroup

UNSEEN = "unseen foe"


def word_for(group: MonsterGroup) -> str:
    if group.unseen:
        return UNSEEN
    # A table's own words may say more than the party can see.
    return group.disguise or ((group.id or "stranger") if group.untold else group.name)


def free_names(monster: str, taken: Container[str]) -> Iterator[str]:
    """Two groups may be of one monster, and no two foes may share a name."""
    return (name for number in count(1) if (name := f"{monster} {number}") not in taken)


def new_names(group: MonsterGroup, number: int, among: Sequence[MonsterGroup], taken: Container[str]) -> list[str]:
    """For so many of a group, which is one of those that it is `among`."""
    word = word_for(group)
    alone = number == 1 == sum(word_for(other) == word for other in among)
    first = "" if group.unseen else group.leader or (f"the {word}" if alone else "")
    names = [first] if first and number and first not in taken else []
    numbered = free_names(word, taken)
    return names + [next(numbered) for _ in range(number - len(names))]


def renamed(group: MonsterGroup, others: Sequence[MonsterGroup] = ()) -> list[Character]:
    """The group's sheets, once the party knows it for something else."""
    taken = {foe.name for other in others for foe in other.foes}
    if not (group.foes and group.foes[0].leads):  # Its leader is gone.
        group = replace(group, leader="")
    names = new_names(group, len(group.foes), (group, *others), taken)
    return [replace(foe.copy(), name=name) for foe, name in zip(group.foes, names, strict=True)]
