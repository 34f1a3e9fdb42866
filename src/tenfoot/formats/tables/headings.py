"""What the words above a table, or above a column, say about it."""

import re
from typing import NamedTuple

from tenfoot.dice.inline import DICE
from tenfoot.dice.notation import with_d_for_dice
from tenfoot.formats.tables.markup import unlinked

_ROLLED = rf"1?[dD]10,?000|{DICE}"
_DICE = re.compile(rf"(?<![\w-])({_ROLLED})(?!\w)")
_PLUS = r"(?: ?[+±] ?(?:dungeon )?[a-z]+(?: mod\w*)?)?"
_MODIFIED = re.compile(r"(?i)[0-9] ?[+±] ?[a-z]{2}|\b(?:modifie[rd]s?|add|subtract)\b")
_DICE_IN_TITLE = re.compile(
    rf"(?i)^(?:(?:roll|dice:?) (?:an? )?)?\(?({_ROLLED})(?!\w){_PLUS}\)?(?: roll\b)?"
    rf"|\((?:roll )?({_ROLLED}){_PLUS}\)|\b(?:roll (?:an? )?)?({_ROLLED}){_PLUS}\W{{0,2}}$"
)


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?:{pattern})[.:]?")


ROLL = _words(
    r"(?:di(?:c?e) )?(?:rolls?|range|di(?:c?e)|total)(?: result| range)?|d|#|%|n[or]|num|number|id|index|t[0-9]{1,3}"
)
NUMBER = _words(
    r"(?:no\.?|number|num\.?|#) ?(?:app\w*|enc\w*)?|n\.?a|qty|quantity|count|amount|how many|appearing"
    r"|group size|anzahl|antal|liczba|cantidad|quantidade|quantité|количество"
)
WEIGHT = _words(r"weights?|chance|frequency|probability|odds|%")
_ALWAYS_A_FIGURE = r"hd|hit dice|a?ac|armou?r class|hp|hit points|cr|xp|ml|morale|mv|move|attacks?|damage|dmg|thac0"
DETAIL = _words(
    r"notes?|desc(?:ription)?|details?|effects?|comments?|remarks?|source|book|page|pg|ref(?:erence)?"
    rf"|stats|stat ?block|statistics|{_ALWAYS_A_FIGURE}"
)
FIGURE = _words(
    rf"{_ALWAYS_A_FIGURE}|armou?r|# ?att?s?|no\.? of attacks|atk|atts?|dam|movement|speed|saves?|save as|sv|al|align"
    r"|alignment|tt|lv|lvl|level|skill|stamina|init(?:iative)?|grit|str|dex|wil|sk|st|in|ar"
)
"""A part of a stat block, if several such stand together."""
SCALE = _words(r"(?:\w+ )?(?:level|lvl|score|rank|hd|hit dice|cr|xp|year|day|str|dex|con|int|wis|cha)")
"""Numbers that are looked up, and not rolled."""
LEVEL = _words(r"level|lvl|lv")
DOING = _words(r"activity|doing|what they(?: are|'re|’re) doing")
MONSTER = _words(r"(?:(?:wandering|random) )?(?:monsters?|encounters?|creatures?|foes?|enemy|enemies)(?: name| type)?")
RESULT = _words(r"results?|outcomes?|names?|entry|entries|text|values?|items?|options?")
NAME = _words(r"results?|names?")
TOPIC = _words(r"events?|treasures?|traps?|loot|rumou?rs?|weather|rooms?|empty|special|nothing")
TITLE = _words(r"(?:random|wandering|table)\b.{1,60}|.{1,60} (?:table|encounters|list)")


class Heading(NamedTuple):
    title: str
    dice: str
    modified: bool = False
    """Whether it says that something is added to the roll."""


def heading_of(text: str) -> Heading:
    """Take the dice out of "d6 Vermin", "Vermin (d6)" or "Vermin: roll 1d6"."""
    text = unlinked(text[:400].lstrip("# "))[0]
    found = _DICE_IN_TITLE.search(with_d_for_dice(text))
    modified = bool(_MODIFIED.search(text))
    if found:
        text = f"{text[: found.start()].strip()} {text[found.end() :].strip()}"
    return Heading(text.strip(" ,;|:-–—"), next(filter(None, found.groups())) if found else "", modified)


def dice_mentioned(text: str) -> list[str]:
    return _DICE.findall(with_d_for_dice(text[:2000]))[:5]


def is_roll_header(cell: str) -> bool:
    return bool(ROLL.fullmatch(cell) or heading_of(cell).dice)


def names_the_roll(cell: str) -> bool:
    """Whether a header can only be that of the rolls, as "d%" and "Roll" can, and "No." and "ID" cannot."""
    title, dice, _ = heading_of(cell)
    return bool(dice and not title) or bool(re.fullmatch(r"(?i)(?:di(?:c?e) )?rolls?|di(?:c?e)|(?:roll )?range", cell))


def is_header_word(cell: str) -> bool:
    return any(words.fullmatch(cell) for words in (ROLL, NUMBER, WEIGHT, DETAIL, MONSTER, RESULT))
