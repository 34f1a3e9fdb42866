"""What the headings of a party's spreadsheet mean."""

import re

from tenfoot.errors import Refused
from tenfoot.formats.document import tidy_key
from tenfoot.model.party import gear_name
from tenfoot.procedures import registry
from tenfoot.procedures.sheets.base import Sheet
from tenfoot.words import did_you_mean

NOTE = "note"
"""The key of a column that no game has a use for, such as Player. It is kept among the character's notes."""
WORDS = ("name", "class", "background", "alignment", "weapon", "damage", "down")
ORDER = re.compile(r"(?i)(?:march(?:ing)?[ _])?order")
FLAGS = dict.fromkeys(("y", "yes", "true", "x", "1", "✓"), True) | dict.fromkeys(("n", "no", "false", "0"), False)

_OWN = (
    *WORDS,
    "hireling",
    "armour",
    "armor",
    "coins",
    "fatigue",
    "gear",
    "skills",
    "damage_row",
    "conditions",
    "notes",
)
SUPPLIES = ("torch", "oil", "lantern", "provision", "spike")
_SAME = {"aac": "ac", "dac": "ac", "thac0": "attack"}
"""Other ways to count a figure."""
_SHEETS = [kind for kind in registry.BUILT_IN if issubclass(kind, Sheet)]
_FIGURES = {figure for kind in _SHEETS for figure in (*kind.figures, *kind.synonyms)} | {"thac0", "aac"}
_SPELLINGS = {
    "name": "character character_name char_name pc pc_name names",
    "class": "character_class profession calling class/level class_/_level class_&_level class_and_level",
    "alignment": "align al",
    "level": "lvl lv",
    "hp": "hit_points hitpoints hits hit_pts",
    "ac": "armour_class armor_class",
    "aac": "ascending_ac",
    "dac": "descending_ac",
    "attack": "attack_bonus ab bab to_hit atk",
    "damage": "dmg",
    "slots": "spell_slots",
    "will": "willpower",
    "hireling": "retainer henchman",
    "coins": "coin gold gp",
    "gear": "equipment inventory items",
    "skills": "advanced_skills",
    "conditions": "condition",
    "notes": "note comments",
}
_KEYS = {spelling: key for key, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_KEYS |= {short: long for kind in _SHEETS for short, long in kind.synonyms.items() if short not in _SAME}


def meaning(heading: str) -> str:
    """The key that a heading stands for in any game, or nothing."""
    words = tidy_key(re.sub(r"[.:*#()]", " ", heading[:60]))
    if words not in _FIGURES and (part := re.fullmatch("(max|maximum)_(.+)|(.+)_(?:max|maximum)", words)):
        whole = f"max_{_KEYS.get(part[2] or part[3], part[2] or part[3])}"
        return whole if whole in _FIGURES else ""
    words = re.sub("^current_|_(?:current|score)$", "", words)
    key = _KEYS.get(words, words)
    return key if key in _OWN or key in _FIGURES else gear_name(key) if gear_name(key) in SUPPLIES else ""


def keys_for(headings: list[str], sheet: Sheet) -> list[str]:
    """The key of each column, which is empty where it has no heading."""
    keys = [_key(heading, sheet) if heading else "" for heading in headings]
    if "class" in keys:
        keys = [NOTE if key == "background" else key for key in keys]
    seen: dict[str, str] = {}
    for key, heading in zip(keys, headings, strict=True):
        figure = _SAME.get(key, key)
        if figure in seen and key not in ("", NOTE, "notes"):
            raise Refused(f'"{seen[figure]}" and "{heading}" mean the same. Keep one column.', code="ambiguous")
        seen[figure] = heading
    return keys


def _key(heading: str, sheet: Sheet) -> str:
    key = meaning(heading)
    if key in _FIGURES and key not in _OWN and not sheet.knows(_SAME.get(key, key)):
        raise Refused(
            f"{heading}: {sheet.complaint(key)} Choose the rules that it belongs to, or remove it.", code="unknown_name"
        )
    if not key and (hint := did_you_mean(tidy_key(heading), (*sheet.figures, *_OWN), cutoff=0.85)):
        raise Refused(
            f'there is no such column as "{heading}".{hint} If not, give it a less similar name.', code="unknown_name"
        )
    return key or NOTE
