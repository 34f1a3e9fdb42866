"""What the entries of a sheet are called, as a spreadsheet's headings, a file's keys or typed words."""

import re
from functools import lru_cache

from tenfoot.model.party import SUPPLIES, gear_name
from tenfoot.procedures.sheets.attributes import Attributes
from tenfoot.procedures.sheets.base import Sheet
from tenfoot.procedures.sheets.classes import Classes
from tenfoot.procedures.sheets.skills import Skills

WORD_ENTRIES = {"class": "calling", "background": "calling", "alignment": "alignment", "weapon": "weapon"}
LIST_ENTRIES = ("gear", "skills", "damage_row", "notes")
WRITTEN_ENTRIES = (*WORD_ENTRIES, *LIST_ENTRIES, "armour", "armor", "damage", "coins")
"""What can be written on a sheet of any game."""
COMMON_ENTRIES = (
    *WRITTEN_ENTRIES,
    "name",
    "hireling",
    "fatigue",
    "down",
    "conditions",
    "own_figures",
    "ticked_skills",
    "chosen_ticks",
)
"""Those, and what only a file can say."""
UNLABELLED = "with"
"""The key of typed words that came with none, such as "3 torches"."""
SAME_FIGURE = {"aac": "ac", "dac": "ac", "thac0": "attack"}
"""Other ways to count a figure."""

_SHEETS = (Attributes, Classes, Skills)
FIGURES = {figure for kind in _SHEETS for figure in (*kind.figures, *kind.synonyms)}
"""The figures of every game that does not declare its own."""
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
_KEYS |= {short: long for kind in _SHEETS for short, long in kind.synonyms.items() if short not in SAME_FIGURE}

_PEOPLE = {
    "adventurer",
    "adventurers",
    "char",
    "character",
    "hero",
    "heroes",
    "member",
    "members",
    "party",
    "pc",
    "who",
}
_FILLERS = {"ability", "attribute", "cur", "curr", "current", "now", "of", "score", "stat", "the", "value"}
_WHOLE = {"full", "max", "maximum", "total"}
_HEALTH = ("health", "health points", "life", "life points")
_LIKELY = {"class name": "class", "classes": "class", "weapons": "weapon", "armour worn": "armour"}
_LIKELY |= dict.fromkeys(("exp", "experience", "experience points", "xp earned"), "xp")
_LIKELY |= dict.fromkeys(("gold pieces", "gold coins", "money"), "coins")


@lru_cache(maxsize=1024)
def meaning(heading: str) -> str:
    """The key that a heading stands for in any game, or nothing."""
    words = _as_a_key(heading)
    if words not in FIGURES and (part := re.fullmatch("(max|maximum)_(.+)|(.+)_(?:max|maximum)", words)):
        whole = f"max_{_KEYS.get(part[2] or part[3], part[2] or part[3])}"
        return whole if whole in FIGURES else ""
    words = re.sub("^current_|_(?:current|score)$", "", words)
    key = _KEYS.get(words, words)
    return key if key in COMMON_ENTRIES or key in FIGURES else gear_name(key) if gear_name(key) in SUPPLIES else ""


def figure_meant(sheet: Sheet, heading: str) -> str:
    """The figure of this sheet that a heading gives by its name or its label, or nothing."""
    words = re.sub("^current_|_(?:current|score)$", "", _as_a_key(heading))
    words = re.sub("^maximum_(.+)|(.+)_max(?:imum)?$", r"max_\1\2", words)
    figure = words if words in SAME_FIGURE else sheet.synonyms.get(words, words)
    return figure if figure in sheet.figures and words not in WRITTEN_ENTRIES else ""


def _as_a_key(heading: str) -> str:
    return "_".join(re.sub(r"[-.:*#()]", " ", heading[:60].lower()).split())


def heads_race_and_class(heading: str) -> bool:
    words = set(re.findall("[a-z]+", heading[:60].lower())) - {"and", "or", "character", "level", "lvl"}
    return any(words == {race, "class"} for race in ("race", "ancestry", "kin", "kindred", "species"))


@lru_cache(maxsize=1024)
def likely_meaning(heading: str, health: str = "hp") -> str:
    """As `meaning`, for a wordier heading such as "Party Member Name", "maxHealth" or "Dexterity (DEX)".

    `health` is the figure that harm comes off in this game.
    """
    if sure := meaning(heading):
        return sure
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|['’]s\b|[-_.:*#]", " ", heading[:60]).lower()
    parts = [part.split() for part in re.split(r"[()/]", spaced.replace("player character", "pc"))]
    words = {word for part in parts for word in part}
    if heads_race_and_class(heading):
        return "class"
    phrases = [" ".join(word for word in part if word not in _PEOPLE | _FILLERS | _WHOLE) for part in parts]
    keys = {health if phrase in _HEALTH else _LIKELY.get(phrase) or meaning(phrase) for phrase in phrases if phrase}
    if not keys:
        return "name" if words & _PEOPLE and not words & _WHOLE else ""
    key = keys.pop() if len(keys) == 1 else ""
    if not words & _WHOLE or "current" in words or key == "name":
        return key
    # "Total gold" is all of it, but "Max level" is not the level.
    return f"max_{key}" if f"max_{key}" in FIGURES else key if "total" in words else ""
