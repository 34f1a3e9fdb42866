"""Dice that stand inside a sentence, as in "2d4 goblins with d6 x 10 gp"."""

import re
from collections.abc import Callable

from tenfoot.dice.notation import parse
from tenfoot.errors import Refused

_DIE = r"[0-9]{0,3}[dD](?:[0-9]{1,4}|%)(?:k[hl]?[0-9]{1,2})?"
_TIMES = r" ?[x×*] ?[0-9]{1,6}(?:,[0-9]{3})?"
# A minus with spaces round it is a dash, so only a plus may have them.
DICE = rf"{_DIE}(?:{_TIMES})?(?:(?: ?\+ ?|[-−])(?:{_DIE}|[0-9]{{1,4}})){{0,4}}(?![0-9])"
"""A pattern for dice as books print them."""

_LEFT_ALONE = r"[Rr]oll(?:s|ing)? (?:an? )?|on an? |\b(?i:hd|dmg):? "
_IN_TEXT = rf"(?P<order>{_LEFT_ALONE})?(?<!\w)(?P<dice>{DICE})(?=[A-Za-z]{{0,3}}\b|\W|$)"


def notation(printed: str) -> str:
    """Dice as `parse` writes them, or nothing if they cannot be rolled."""
    try:
        return parse(printed.replace(",", "")).text
    except Refused:
        return ""


def with_dice_rolled(text: str, roll: Callable[[str], int]) -> str:
    """The text with a total in place of each of its dice, except an order ("roll d6") or a figure ("Dmg 1d6")."""

    def total(found: re.Match[str]) -> str:
        dice = "" if found["order"] else notation(found["dice"])
        return str(roll(dice)) if dice else found[0]

    return re.sub(_IN_TEXT, total, text)
