"""The numbers and dice in a field's value."""

import re
from functools import lru_cache

from tenfoot.dice.inline import notation

_DIE = "[0-9]{0,3}[dD][0-9]{1,3}"
AMOUNT = rf"(?<![\w.])(?:{_DIE}(?: ?[-+−–] ?(?:{_DIE}|[0-9]{{1,3}})){{0,4}}|[0-9]{{1,2}}[-–][0-9]{{1,3}})(?![0-9])"
"""A pattern for dice, or for a range that stands for them, as older books print 2-8."""
_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)


@lru_cache(maxsize=1024)
def whole_number(value: str) -> int | None:
    """The number that a value starts with, unless it starts with dice."""
    found = re.match(r"([-−–+]?)([0-9]{1,3}(?:,[0-9]{3})(?![0-9])|[0-9]{1,6})(?![0-9]|[dD][0-9])", value)
    if not found:
        return None
    number = int(found[2].replace(",", ""))
    return number if found[1] in "+" else -number


@lru_cache(maxsize=1024)
def dice_of(amount: str) -> str:
    """An amount as dice notation, or nothing if no dice give it."""
    span = re.fullmatch("([0-9]+)[-–]([0-9]+)", amount)
    if not span:
        return notation(amount)
    low, high = int(span[1]), int(span[2])
    if low and not high % low and high // low in _SIDES:
        return notation(f"{low}d{high // low}")
    for dice in range(1, low + 1):
        sides, odd = divmod(high - low + dice, dice)
        if not odd and sides in _SIDES:
            return notation(f"{dice}d{sides}+{low - dice}")
    return notation(f"1d{high - low + 1}{low - 1:+}") if high > low else ""


@lru_cache(maxsize=1024)
def number_appearing(value: str) -> str:
    """The first number that is not 0. Books give the number in a dungeon first, and then that in the wild."""
    for found in re.finditer(rf"(?:\({AMOUNT}\)|{AMOUNT}) ?[x×*] ?[0-9]+|{AMOUNT}|(?<!\w)[1-9][0-9]{{0,3}}\b", value):
        return dice_of(found[0])
    return ""
