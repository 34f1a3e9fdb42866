"""Gear as people write it: "3 torches", "oil (2 flasks)", "six spikes", "sword +1"."""

import re
from functools import lru_cache
from typing import Literal

from tenfoot.errors import Refused
from tenfoot.model.amounts.counts import VAGUE, count_after, count_before, has_unread_number, without_article
from tenfoot.model.amounts.numbers import DIGITS, WHOLE, whole_number
from tenfoot.model.fields import MAX_FIGURE
from tenfoot.model.party import SUPPLIES, gear_name
from tenfoot.words import singular

_SIGNED = re.compile(rf"(?s)([+-])({DIGITS}) (.+)")
_RATIONS = re.compile(r"(?i)\b(?:(?:iron|standard|trail) rations?\b|rations? \((?:iron|standard)\))")
_FOOD = "(?:rations?|food|provisions?)"
_DAYS = rf"(?:(?P<number>{WHOLE}) |an? )?(?P<unit>day|week)s?(?:['’]s?)?"
_FOOD_FOR_DAYS = (rf"(?i){_DAYS}(?: worth)?(?: of)? {_FOOD}", rf"(?i){_FOOD} (?:for |\(){_DAYS}\)?")
_USUAL_LENGTHS = {"rope": "50|fifty", "pole": "10|ten"}
"""In feet. A price list seldom says them, and a buyer often does."""


@lru_cache(maxsize=1024)
def amount_of(words: str) -> tuple[int, str]:
    """Read "3 torches" as a number and a piece of gear. What has no plain count is one of something."""
    words = _RATIONS.sub("rations", words.strip())
    if re.search("(?i)day|week", words) and (provisions := _days_of_food(words)) is not None:
        return provisions, "provision"
    # A "+1 sword" is one sword.
    if (signed := _SIGNED.fullmatch(words)) and (signed[1] == "-" or is_counted(signed[3])):
        return int(f"{signed[1]}{whole_number(signed[2])}"), gear_name(signed[3])
    marked = re.search(r" [x×] ?[0-9]+$", words)  # In "twelve bones x2", there are two.
    for counted in (None if marked else count_before(words), count_after(words)):
        if counted and re.fullmatch(WHOLE, counted.number) and not counted.name.lower().endswith(" worth"):
            return whole_number(counted.number), gear_name(counted.name)
    return 1, gear_name(without_article(words))


def _days_of_food(words: str) -> int | None:
    """Read "a week's rations" or "food for 3 days"."""
    found = next(filter(None, (re.fullmatch(shape, words) for shape in _FOOD_FOR_DAYS)), None)
    return found and whole_number(found["number"] or "1") * (7 if found["unit"].lower() == "week" else 1)


def without_usual_length(gear: str) -> str:
    """Read "50' rope" as rope. Any other length stays, since it is not what a price for rope buys."""
    for name, feet in _USUAL_LENGTHS.items():
        length = rf"(?:{feet})[ -]?(?:'|ft\.?|foot|feet)"
        if re.fullmatch(rf"{length} (?:of )?{name}|{name},? \(?{length}\)?", gear):
            return name
    return gear


def sure_amount_of(words: str) -> tuple[int, str]:
    """As `amount_of`, but a count that cannot be read is refused, where it would have become part of the name."""
    number, gear = amount_of(words)
    before, after, vague = count_before(gear), count_after(gear), re.fullmatch(rf"{VAGUE} (.+)", gear)
    # After anything but supplies, dice are its damage, as in "dagger (d4)".
    unread = any(gear_name(name) in SUPPLIES for name in (after and after.name, vague and vague[1]) if name)
    if (before or has_unread_number(gear)) and is_counted(words.rpartition(" ")[2]):
        unread = unread or number == 1
    if unread or abs(number) > MAX_FIGURE:
        raise Refused(
            f'It is not clear how many "{words[:60]}" is. Give a whole number of at most {MAX_FIGURE:,}, '
            "like 3 torches.",
            code="not_understood",
        )
    return number, gear


def is_counted(name: str) -> bool:
    """Whether a number before this name is sure to be how many there are."""
    return singular(name) != name or gear_name(name) in SUPPLIES


def weapon_kind(name: str) -> Literal["ordinary", "silver", "magic"]:
    """What a weapon is, as a sheet writes it: "sword +1" or "silver dagger"."""
    if re.search(r"(?i)\+ ?[1-9]|\b(?:magic|magical|enchanted)\b", name):
        return "magic"
    return "silver" if re.search(r"(?i)\bsilver", name) else "ordinary"
