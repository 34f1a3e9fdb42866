"""Reads the figures of games with no armour class or level: those of Skill and Stamina, of Grit, or of three scores."""

import re

from tenfoot.model.monsters import ATTRIBUTES, MAX_LEVEL, BlockKind, Monster
from tenfoot.model.stat_blocks.attacks import has_armour_class
from tenfoot.model.stat_blocks.finding import Fields
from tenfoot.model.stat_blocks.numbers import whole_number

_FIGURES: dict[BlockKind, tuple[str, ...]] = {
    "skill": ("skill", "stamina", "initiative", "armour"),
    "grit": ("grit", "armour", *ATTRIBUTES),
    "scores": ("hp", "armour", *ATTRIBUTES, "morale"),
}
_AT_LEVELS: dict[BlockKind, dict[str, tuple[int, int, int, int]]] = {
    "skill": {"skill": (5, 7, 9, 12), "stamina": (6, 13, 19, 28)},
    "grit": {"grit": (3, 5, 7, 10), "strength": (6, 8, 10, 12)},
    "scores": {"hp": (3, 6, 9, 14), "strength": (10, 13, 15, 18)},
}
"""The usual figures at each of `_LEVELS`. The built-in rulesets' tables of levels say the same."""
_LEVELS = (1, 3, 5, 8)
_MOOD = r"[\s.:)|–—-]+([^\W\d][^\d\n|,;]{0,60})[\s,;|]*"


def kind_of(fields: Fields) -> BlockKind:
    if "skill" in fields and "stamina" in fields:
        return "skill"
    if "grit" in fields:
        return "grit"
    if has_armour_class(fields):
        return "armour class"
    has_scores = any(field in fields for field in ATTRIBUTES)
    if "hp" in fields and (has_scores or whole_number(fields.get("armour", "")) in range(4)):
        return "scores"
    return "armour class"


def other_monster(fields: Fields, kind: BlockKind) -> Monster:
    figures = {
        name: figure
        for name in _FIGURES[kind]
        if (figure := whole_number(re.sub("^1?[dD]", "", fields.get(name, "")))) is not None and figure >= 0
    }
    figures.setdefault("armour", 0)  # These games leave out an armour of 0.
    weapon = re.match(r"(?i)(?:as )?(?:an? )?([a-z]+(?: (?!or\b|and\b|plus\b)[a-z]+)?)", fields.get("damage", ""))
    return Monster(
        block=kind,
        level=_level(figures, kind),
        figures=figures,
        weapon=weapon[1].lower() if weapon and kind == "skill" else "",
    )


def moods_in(text: str) -> tuple[str, ...]:
    """A d6 list of moods, numbered or after a label."""
    if numbered := re.search(r"(?<!\w)" + "".join(f"{face}{_MOOD}" for face in range(1, 7)), text):
        return tuple(mood.strip(" .)").lower() for mood in numbered.groups())
    listed = re.search(r"(?i)\b(?:miens?|moods)\W{1,5}((?:[^\W\d][^,;\n]{0,60}[,;] ?){5}[^,;.)\n]{1,60})", text)
    return tuple(mood.strip().lower() for mood in re.split("[,;]", listed[1])) if listed else ()


def _level(figures: dict[str, int], kind: BlockKind) -> int:
    levels = [_level_with(figures[name], usual) for name, usual in _AT_LEVELS[kind].items() if name in figures]
    return min(max(round(sum(levels) / len(levels)), 1), MAX_LEVEL) if levels else 1


def _level_with(figure: int, usual: tuple[int, ...]) -> float:
    """The level that has such a figure, on a line through the nearest two that are known."""
    upper = next((index for index in range(1, len(usual)) if figure <= usual[index]), len(usual) - 1)
    share = (figure - usual[upper - 1]) / (usual[upper] - usual[upper - 1])
    return max(_LEVELS[upper - 1] + share * (_LEVELS[upper] - _LEVELS[upper - 1]), 1)
