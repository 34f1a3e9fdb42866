"""Reads a price and a piece of gear as a list writes them: "1,200 sp", "½ gp", "Rations (iron, 7 days)"."""

import re
from fractions import Fraction
from typing import NamedTuple

from tenfoot.formats.prices.headings import UNIT
from tenfoot.model.amounts import amount_of
from tenfoot.model.amounts.counts import count_before
from tenfoot.model.amounts.prices import MOST_COPPERS, Price, price_in
from tenfoot.words import singular

_FRACTIONS = {"½": "1/2", "¼": "1/4", "¾": "3/4"}
_THOUSANDS = r"[1-9][0-9]{0,2}(?:[,'’ ][0-9]{3}){1,3}"
# "1.000" is left out, since it is one in some countries and a thousand in others.
_NUMBER = rf"(?:{_THOUSANDS}(?:\.00)?|[0-9]{{0,9}}\.[0-9]{{1,2}}|[0-9]{{1,9}}(?:,[0-9]{{1,2}})?|[13]/[24]|[½¼¾])"
_SUM = rf"({_NUMBER}) ?({UNIT})(?![^\W_])"
_BUNDLE = r"(?: each| ea\.?| apiece|(?: for | per | ?/ ?)(?P<number>[1-9][0-9]{0,3}))?"
MONEY = rf"(?i:(?P<sums>{_SUM}(?:(?:,| and| \+)? {_SUM}){{0,2}}){_BUNDLE})"
"""A pattern for a price that names its coin."""

_COUNT = r"(?:(?:bundle|set|pack|box|bag|quiver|case) of |per |[x×] ?)?([1-9][0-9]{0,3})(?: (?:flask|pint|piece)s?)?"
_DAYS = r"(?:for )?([1-9][0-9]?) (day|week)s?(?:['’]s?)?(?: worth)?"
_MEASURE = r"[0-9][0-9.,]* ?(?:['’′\"]|-? ?(?:ft|feet|foot|m|lbs?|oz)\b\.?)"
_NO_KIND = ("each", "flask", "per flask", "per day", "single")
MAX_GEAR_NAME = 60


class Unsure(Exception):
    """Why a row cannot be read."""


class ListedGear(NamedTuple):
    name: str
    fuller_name: str
    """With what stood in brackets, to tell it from another of the same name."""
    number: int


def price_of(cell: str, unit: str) -> Price | None:
    """`unit` is the coin of a bare number. None if the cell is anything but one sure price."""
    if cell.lower() == "free":
        return Price(0)
    if bare := re.fullmatch(rf"({_NUMBER})((?: each| for [0-9]+| per [0-9]+)?)", cell):
        cell = f"{bare[1]} {unit or 'coins'}{bare[2]}"
    if not (found := re.fullmatch(MONEY, cell)):
        return None
    coppers = sum(_value(number) * _coppers_in(coin) for number, coin in re.findall(f"(?i){_SUM}", found["sums"]))
    return Price(int(coppers), int(found["number"] or 1)) if coppers % 1 == 0 and coppers <= MOST_COPPERS else None


def _value(number: str) -> Fraction:
    if re.match(_THOUSANDS, number):
        return Fraction(re.sub(r"[,'’ ]", "", number))
    return Fraction(_FRACTIONS.get(number, number.replace(",", ".")))


def _coppers_in(coin: str) -> int:
    price = price_in(f"1 {coin.replace('.', '')}")
    assert price, "Each unit is a coin that prices know"
    return price.coppers


def gear_of(cell: str) -> ListedGear:
    """Words after a comma go in front, so that "Sword, short" is a short sword."""
    text = cell.lower().strip(" *†")
    bracketed = [part for inner in re.findall(r"[(\[]([^()\[\]]*)[)\]]", text) for part in re.split("[,;]", inner)]
    head, *after = re.sub(r" ?[(\[][^()\[\]]*[)\]]", "", text).split(",")
    if measured := re.fullmatch(rf"({_MEASURE}) (?:of )?(.+)|(.+?) ({_MEASURE})", head.strip()):
        head, bracketed = measured[2] or measured[3], [measured[1] or measured[4], *bracketed]
    number, kinds, details = _counted(head.strip()), list[str](), list[str]()
    for part in filter(None, map(str.strip, (*after, *bracketed))):
        if counted := re.fullmatch(_COUNT, part):
            number = int(counted[1])
        elif (days := re.fullmatch(_DAYS, part)) and amount_of(head)[1] == "provision":
            number = int(days[1]) * (7 if days[2] == "week" else 1)
        elif part not in _NO_KIND:
            (kinds if part in map(str.strip, after) and not re.search("[0-9]", part) else details).append(part)
    name = amount_of(" ".join((*kinds, amount_of(head)[1] if not kinds else head.strip())))[1]
    if not re.search(r"[^\W\d_]{2}", name) or len(name) > MAX_GEAR_NAME or re.fullmatch(MONEY, text):
        raise Unsure(f"it needs a name of up to {MAX_GEAR_NAME} characters")
    return ListedGear(name, " ".join((*details[:1], name)), number)


def _counted(head: str) -> int:
    number, _ = amount_of(head)
    before = count_before(head)
    # In "2 Lantern", the 2 may be the row's own number.
    if number < 1 or (number > 1 and before and " " not in before.name and singular(before.name) == before.name):
        raise Unsure("it is not clear how many that is")
    return number
