"""Reads what a monster is from what is said of it: undead, silent, or proof against something."""

import re
from collections.abc import Sequence
from functools import lru_cache

from tenfoot.model.monsters import Immunity
from tenfoot.model.stat_blocks.powers import Trait
from tenfoot.model.stat_blocks.sentences import sentences_with

_UNDEAD_TRAIT = r"(?i)(?!turn|rais|anim|command|control|creat|detect|summon|slay|hate)(?:\w+ )?undead"
_IS_UNDEAD = (
    r"\b(?:are|is) (?:an? )?(?!not|no\b)(?:\w+,? )?undead|\blike (?:all|other|most) undead"
    r"|\b(?:may|can) be turned (?:by|as)\b"
)
# In a description's first sentence it is enough that undead are not what something is done to.
_OTHER_UNDEAD = r"\b(?:not|of|to|by|the|for|from|with|against|and|or|than|hunt|slay|turn|\w{2,}[^su]s) undead"
_ONLY_BY = r"\bonly (?:be )?(?:harmed|damaged|hit|hurt|wounded|struck) (?:only )?(?:by|with) (.*)"
_ONLY_BY_TOO = r"\b(?:harmed|damaged|hit|hurt|wounded|struck) only (?:by|with) (.*)|((?:silver|magic)[a-z ]*) to hit"
_NOT_POISONED = r"\b(?:immune to|unharmed by|unaffected by) (?:(?!\bmost\b|\bbut\b|except|['’]).){0,80}?\bpoisons?\b"
_CUES = ("only", " to hit", "immune", "unharmed", "unaffected", "be turned")
_MARKS: dict[str, tuple[Immunity, ...]] = {"s": ("ordinary weapons",), "m": ("ordinary weapons", "silver weapons")}
"""What the letter after Basic Fantasy's armour class says: that it takes silver, or magic, to hit."""


def is_undead(traits: Sequence[Trait], description: str) -> bool:
    if any(re.fullmatch(_UNDEAD_TRAIT, trait.name) for trait in traits):
        return True
    for sentence in sentences_with(description, ["undead", "be turned"]):
        words = sentence.lower()
        is_first = "undead" in words and description.startswith(sentence)
        if re.search(_IS_UNDEAD, words) or (is_first and not re.search(_OTHER_UNDEAD, words)):
            return True
    return False


def immunities(said: str, armour_class: str) -> tuple[Immunity, ...]:
    """`said` is all that is said of the monster, and `armour_class` is as printed."""
    mark = re.search(r"\(([sm])\)", armour_class)
    found = list(_MARKS[mark[1]]) if mark else []
    for sentence in sentences_with(said, _CUES):
        found += _immunities_in(sentence.lower()[:400])
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=1024)
def _immunities_in(words: str) -> tuple[Immunity, ...]:
    found: list[Immunity] = []
    if harmed := re.search(_ONLY_BY, words) or re.search(_ONLY_BY_TOO, words):
        means = harmed[harmed.lastindex or 0]
        if "silver" in means:
            found += _MARKS["s"]
        elif "magic" in means:
            found += _MARKS["m"]
    if re.search(_NOT_POISONED, words):
        found.append("poison")
    if re.search(r"\b(?:cannot|can't|may not) be turned\b(?! (?:to|into))|\bimmune to (?:being )?turn", words):
        found.append("turning")
    return tuple(found)
