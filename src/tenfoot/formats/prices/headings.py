"""What the headings of a price list mean."""

import re
from typing import NamedTuple

UNIT = r"(?:[csegp]\.?p\.?|(?:copper|silver|electrum|gold|platinum)(?: pieces?| coins?)?|pence|penn(?:y|ies)|coins?|p)"
_COST = r"(?:costs?|prices?|preis|kosten|prix|co[uû]t|precio|coste?|pre[cç]o|prezzo)"
_EACH = r"(?:[ _]each| \(each\)|(?:/| per )(?:unit|item))"
_PRICE = rf"(?i)(?:(?:base|buy|buying|list|purchase|shop|unit|{UNIT})[ _])?{_COST}{_EACH}?"
_IN_UNIT = rf"(?:[ _,/]{{0,2}}[(\[]?(?:in[ _])?{UNIT}[)\]]?)?:?"
_IN_OTHER = r" ?\((?!each)[^()]+\)"
UNKNOWN_UNIT = "?"
"""No bare number is read under a heading such as "Cost (credits)"."""
_NAME = r"(?i)(?:item |gear )?names?|items?|gear|equipment|goods?|weapons?|armou?r|wares?|things?|articles?|products?"
_NO_NAME = r"(?i)#|no\.?|id|index|roll|[0-9]?d[0-9%]+|category|type|group|kind|section|source|page|weight.*|wt\.?"
_QUANTITY = r"(?i)qty\.?|quantity|number|amount|count|per|bundle"


class PriceColumns(NamedTuple):
    """Where one list stands. A sheet may have several side by side."""

    name: int
    prices: dict[int, str]
    """The unit that each column is in, which may be empty. There are several for gp, sp and cp."""
    quantity: int | None


def heads_a_price(cell: str) -> bool:
    return len(cell) < 60 and bool(
        re.fullmatch(rf"{_PRICE}(?:{_IN_UNIT}|{_IN_OTHER})|(?:value|worth){_IN_UNIT}|[csegp]p", cell)
    )


def is_no_name(heading: str) -> bool:
    """Whether it heads something other than the gear, such as its weight."""
    return bool(re.fullmatch(_NO_NAME, heading) or re.fullmatch(_QUANTITY, heading))


def unit_in(words: str) -> str:
    """The coin that a heading or a title says that prices are in, as in "Cost (sp)" or "All prices in silver"."""
    found = re.search(rf"(?i)(?:^(?={UNIT}(?:[ _]{_COST})?$)|[(\[]|\bin[ _]|{_COST}[ _,/]+)({UNIT})(?![^\W_])", words)
    return found[1] if found else ""


def columns_under(cells: list[str]) -> list[PriceColumns]:
    """Nothing, if these are not the headings of a price list."""
    priced = [at for at, cell in enumerate(cells) if heads_a_price(cell)]
    priced = [at for at in priced if not re.match("(?i)value|worth", cells[at])] or priced
    lists: list[PriceColumns] = []
    for at in priced:
        unit = unit_in(cells[at]) or (UNKNOWN_UNIT if re.search(_IN_OTHER, cells[at], re.IGNORECASE) else "")
        start = max(lists[-1].prices) + 1 if lists else 0
        if lists and at == start and unit and unit not in lists[-1].prices.values() and all(lists[-1].prices.values()):
            if re.fullmatch(UNIT, cells[at], re.IGNORECASE):
                lists[-1].prices[at] = unit
        elif not lists or cells[at].lower() == cells[min(lists[0].prices)].lower():
            end = len(cells) if at == priced[-1] and not lists else at
            if (name := _name_among(cells, range(start, end), priced)) is not None:
                quantity = next((n for n in range(start, end) if re.fullmatch(_QUANTITY, cells[n])), None)
                lists.append(PriceColumns(name, {at: unit}, quantity))
    return lists


def _name_among(cells: list[str], columns: range, priced: list[int]) -> int | None:
    named = [at for at in columns if re.fullmatch(_NAME, cells[at])]
    others = [at for at in columns if at not in priced and not is_no_name(cells[at])]
    return next(iter(named or [at for at in others if cells[at]] or others[-1:]), None)
