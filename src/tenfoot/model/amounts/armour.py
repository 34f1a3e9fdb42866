"""Armour as sheets and stat blocks give it: "chain mail", "AC 2 [17]"."""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple

UNARMOURED = 9
"""The descending armour class of someone with no armour. A lone figure above it counts upwards."""
WORST_DESCENDING = 12
"""The same, for someone as clumsy as can be."""
LOWEST_ASCENDING = 7
"""Their armour class, counted upwards."""

WEARS = "Wears: "
"""The label of the note that names the suit which someone wears."""

Counting = Literal["up", "down"]

ARMOUR_CLASS = r"([-−]?[0-9]{1,2})\b(?: ?([\[(/]) ?([-−]?[0-9]{1,2})\b[\])]?)?"
_KINDS = {
    "plate|banded|splint": ("heavy",),
    "chain|scale|mail|medium": ("modest", "medium", "heavy"),
    "leather|padded|hide": ("light",),
    "unarmou?red|robes?|no armou?r": ("none",),
}
"""The weights that may stand for each kind of armour, with the closest first."""
_SUIT = r"(?:suit of )?(?:(?:[a-z]+[ -]){0,2}(?:[a-z]*mail|armou?r)|(?:full |half )?plate|(?:studded )?leathers?)"


class ArmourClass(NamedTuple):
    figure: int
    sure: bool
    """Whether it was given both ways, so that `figure` is known to count upwards."""


def armour_class_in(text: str) -> ArmourClass | None:
    """Read "5", or "5 [14]", which gives it counted both ways. Another second figure, as in "5 (6)", is an aside."""
    found = re.fullmatch(ARMOUR_CLASS, text)
    if not found:
        return None
    first, second = (int(figure.replace("−", "-")) for figure in (found[1], found[3] or found[1]))
    if found[2] == "[" and first <= WORST_DESCENDING:
        return ArmourClass(second, sure=True)
    if found[2] and first + second in (19, 20):
        return ArmourClass(max(first, second), sure=True)
    return ArmourClass(first, sure=False)


def is_armour(gear: str) -> bool:
    """Whether a piece of gear is surely armour, which a "leather bag", a "chain" or a "silver plate" is not."""
    return re.fullmatch(_SUIT, gear.lower()) is not None


def suit_in(notes: Collection[str]) -> str:
    return next((note.removeprefix(WEARS) for note in notes if note.startswith(WEARS)), "")


def without_suit(notes: Collection[str]) -> tuple[str, ...]:
    return tuple(note for note in notes if not note.startswith(WEARS))


def weight_of(armour: str, among: Collection[str]) -> str:
    """Which of a game's weights of armour a kind of it is, or nothing if it is not known."""
    for kinds, weights in _KINDS.items():
        if re.search(rf"(?i)\b(?:{kinds})", armour):
            return next((weight for weight in weights if weight in among), "")
    return next((weight for weight in among if weight in armour.lower().split()), "")
