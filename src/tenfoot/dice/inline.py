"""Dice that stand inside a sentence, as in "2d4 goblins with d6 x 10 gp"."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from tenfoot.dice.notation import parse
from tenfoot.errors import Refused

# Another language's letter for a die needs a number before it, since W6 may be a room's key.
_DIE = r"(?:[0-9]{0,3}[dD]|[0-9]{1,3}[wWkKtTкКдД])(?:[0-9]{1,4}|%)(?:k[hl]?[0-9]{1,2}|[kd][hl](?:[0-9]{1,2}|\b))?"
_TIMES = r" ?[x×*] ?[0-9]{1,6}(?:,[0-9]{3})?"
# A slash also parts two attacks, as in 1d6/2d4, and gives a rate, as in 1d4/2 rounds.
_DIVIDED = r"/[2-9](?![\w/-]| (?i:round|turn|min|hour|day|week|level))"
# A minus with spaces round it is a dash, so only a plus may have them.
_MORE = rf"(?:(?: ?\+ ?|[-−])(?:{_DIE}|[0-9]{{1,4}}))"
DICE = rf"(?:\({_DIE}{_MORE}{{1,4}}\){_TIMES}|{_DIE}(?:{_TIMES}|{_DIVIDED})?{_MORE}{{0,4}})(?![0-9])"
"""A pattern for dice as books print them."""

_LEFT_ALONE = r"[Rr]oll(?:s|ing)? (?:an? )?|on an? |\b(?i:hd|dmg):? "
_IN_TEXT = rf"(?P<order>{_LEFT_ALONE})?(?<!\w)(?P<dice>{DICE})(?=[A-Za-z]{{0,3}}\b|\W|$)"


def notation(printed: str) -> str:
    """Dice as `parse` writes them, or nothing if they cannot be rolled."""
    try:
        return parse(printed.replace(",", "")).text
    except Refused:
        return ""


@lru_cache(maxsize=1024)
def has_dice(text: str) -> bool:
    return re.search(_IN_TEXT, text) is not None


def with_dice_rolled(text: str, roll: Callable[[str], int], keep: slice | Sequence[slice] = slice(0, 0)) -> str:
    """The text with a total in place of each of its dice, except an order ("roll d6") or a figure ("Dmg 1d6").

    `keep` is where dice stay as printed: the place of a stat block, or of each of several.
    """
    kept = [keep] if isinstance(keep, slice) else keep

    def total(found: re.Match[str]) -> str:
        if found["order"] or any(place.start <= found.start() < place.stop for place in kept):
            return found[0]
        dice = notation(found["dice"])
        return str(roll(dice)) if dice else found[0]

    return re.sub(_IN_TEXT, total, text)
