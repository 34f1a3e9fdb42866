"""Reads hit dice, as in "6+3* (30hp)", "½" or "2d8+2", and what follows from them."""

import re
from functools import lru_cache
from typing import NamedTuple

from tenfoot.dice.inline import notation

_HIT_DICE = (
    r"(?:(?P<part>½|¼|<1|0?\.[0-9]+|1/[2-8]\b|1d8 ?/ ?2)|(?P<number>[0-9]{0,3})(?:[dD](?P<sides>[0-9]{1,2}))?)"
    r"(?: ?(?P<more>[-+−–] ?[0-9]{1,3})(?![0-9]|[dD][0-9]))?"
    r"(?P<sizes>(?: to |/| or )[0-9]{1,2}(?:/[0-9]{1,2})*\b(?!d))?(?P<stars> ?\\?\*)?"
)
_PARTS = {"½": 4, "¼": 2, "<1": 4}
"""The sides of the one die that stands for part of a d8."""


class HitDice(NamedTuple):
    level: int
    dice: str
    """Nothing, if they are a d8 for each level."""
    starred: bool
    attack: int
    """The bonus that B/X gives for them."""
    has_sizes: bool = False
    """Whether these are only the first of several, as in "3 to 7"."""


@lru_cache(maxsize=1024)
def hit_dice_in(value: str) -> HitDice | None:
    found = re.match(_HIT_DICE, value)
    if not found or not (found["part"] or found["number"] or found["sides"]):
        return None
    starred = bool(found["stars"])
    if part := found["part"] or ("½" if found["number"] == "0" else ""):
        return HitDice(1, f"1d{_sides_for(part)}", starred, 0)
    number, sides = max(int(found["number"] or 1), 1), int(found["sides"] or 8)
    more = int(re.sub("[−–]", "-", found["more"] or "0").replace(" ", ""))
    is_range = not found["sides"] and -more > number  # "3-7" gives sizes, and "1-1" a penalty.
    if is_range:
        more = 0
    dice = "" if sides == 8 and not more else notation(f"{number}d{sides}{more:+}".removesuffix("+0"))
    attack = attack_bonus(number + 1 if more > 0 else number)
    return HitDice(number, dice, starred, attack, is_range or bool(found["sizes"]))


def attack_bonus(level: int) -> int:
    """It rises by one for each hit die up to 8, and then by one for every two."""
    return level - 1 if level <= 8 else min(7 + (level - 8) // 2, 14)


def _sides_for(part: str) -> int:
    if part in _PARTS:
        return _PARTS[part]
    share = 1 / int(part[-1]) if "/" in part else float(part)
    return max(round(8 * share), 1)
