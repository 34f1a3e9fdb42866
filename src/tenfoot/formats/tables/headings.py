"""What the words above a table, or above a column, say about it."""

import re
from typing import NamedTuple

from tenfoot.dice.inline import DICE
from tenfoot.formats.tables.markup import unlinked

_DICE = re.compile(rf"(?<![\w-])({DICE})(?!\w)")
_DICE_IN_TITLE = re.compile(
    rf"(?i)^(?:(?:roll|dice:?) (?:an? )?)?\(?({DICE})(?!\w)(?: ?\+ ?[a-z]+)?\)?(?: roll\b)?|\((?:roll )?({DICE})\)"
    rf"|\b(?:roll (?:an? )?)?({DICE})\W{{0,2}}$"
)


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?:{pattern})[.:]?")


ROLL = _words(r"(?:di(?:c?e) )?(?:rolls?|range|di(?:c?e)|total)(?: result| range)?|d|#|%|n[or]|num|number|id|index")
NUMBER = _words(r"(?:no\.?|number|num\.?|#) ?(?:app\w*|enc\w*)?|n\.?a|qty|quantity|count|amount|how many|appearing")
WEIGHT = _words(r"weights?|chance|frequency|probability|odds|%")
DETAIL = _words(
    r"notes?|desc(?:ription)?|details?|effects?|comments?|remarks?|source|book|page|pg|ref(?:erence)?"
    r"|hd|hit dice|ac|hp|cr|xp|ml|morale|mv|move|attacks?|damage|dmg|stats"
)
SCALE = _words(r"(?:\w+ )?(?:level|lvl|score|rank|hd|hit dice|cr|xp|year|day|str|dex|con|int|wis|cha)")
"""Numbers that are looked up, and not rolled."""
DOING = _words(r"activity|doing|what they(?: are|'re|’re) doing")
MONSTER = _words(r"(?:(?:wandering|random) )?(?:monsters?|encounters?|creatures?|foes?|enemy|enemies)(?: name| type)?")
RESULT = _words(r"results?|outcomes?|names?|entry|entries|text|values?|items?|options?")
TOPIC = _words(r"events?|treasures?|traps?|loot|rumou?rs?|weather|rooms?|empty|special|nothing")
TITLE = _words(r"(?:random|wandering|table)\b.{1,60}|.{1,60} (?:table|encounters|list)")


class Heading(NamedTuple):
    title: str
    dice: str


def heading_of(text: str) -> Heading:
    """Take the dice out of "d6 Vermin", "Vermin (d6)" or "Vermin: roll 1d6"."""
    text = unlinked(text[:400].lstrip("# "))[0]
    found = _DICE_IN_TITLE.search(text)
    if found:
        text = f"{text[: found.start()].strip()} {text[found.end() :].strip()}"
    return Heading(text.strip(" ,;|:-–—"), next(filter(None, found.groups())) if found else "")


def dice_mentioned(text: str) -> list[str]:
    return _DICE.findall(text[:2000])[:5]


def is_roll_header(cell: str) -> bool:
    return bool(ROLL.fullmatch(cell) or heading_of(cell).dice)


def is_header_word(cell: str) -> bool:
    return any(words.fullmatch(cell) for words in (ROLL, NUMBER, WEIGHT, DETAIL, MONSTER, RESULT))
