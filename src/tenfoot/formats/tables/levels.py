"""A level that is printed with no stat block: "a 3rd level fighter", "Rival Band (Lvl 2)" or "Bear: Level 3"."""

import re

from tenfoot.model.monsters import MAX_LEVEL

_LEVEL = r"(?:([0-9]{1,2})(?:st|nd|rd|th)[ -](?:level|lvl)|(?:level|lvl|lv)\.?[ -]?([0-9]{1,2}))"
_BEFORE_A_NAME = rf"(?i)(?:^|(?<=\ba )|(?<=\ban )|(?<=[0-9×x] )){_LEVEL} (?=[^\W\d]{{3}})"
# In "goblins from level 3" it is the dungeon's, so after a name it must be set off by a mark.
_AFTER_A_NAME = rf"(?i)[(:,] ?{_LEVEL}(?=[.,;)]| \(|$)"


def level_in(words: str) -> int:
    """The level that one group's words give it, or 0."""
    found = re.search(_BEFORE_A_NAME, words) or re.search(_AFTER_A_NAME, words)
    level = int(found[1] or found[2]) if found else 0
    return level if level <= MAX_LEVEL else 0


def without_level(words: str) -> str:
    """The words without a level that stands before a name."""
    return re.sub(_BEFORE_A_NAME, "", words)
