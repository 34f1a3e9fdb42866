"""How a character sheet writes a figure, a class or armour, where a party file wants a plain number or word."""

import re

from tenfoot.errors import Refused
from tenfoot.procedures.sheets.base import Sheet

LOWEST_ASCENDING = 7
"""The armour class of someone unarmoured and as clumsy as can be. A lower one was counted downwards."""

_DATE = re.compile(r"(?i)\d+[-/. ][a-z]{3}(?:[-/. ]\d+)?|[a-z]{3}[-/. ]\d+|\d+([-/.])\d+\1\d+(?: [\d:]+)?")
_TRIMMINGS = re.compile(r"(?i)(?<=\d)(?:[.,]00?|(?:'| ?ft\.?)? ?\([^()]*\)|'| ?ft\.?| ?gp|st|nd|rd|th)$")
_LEVEL = r"(?:(?:level|lvl|lv|l)\.? ?)?\(?([0-9]{1,2})\)?(?:(?:st|nd|rd|th)[ -]level)?"
_CLASS_AND_LEVEL = re.compile(rf"(?i)([^\d(]{{1,60}}?)[ ,/]{{1,3}}{_LEVEL}|{_LEVEL} (\D{{1,60}})")
_WEIGHTS = {"heavy": "chain|plate|banded|splint|scale", "light": "leather|padded|hide", "none": "unarmou?red|robes?"}


def figures_in(key: str, cell: str, sheet: Sheet) -> dict[str, str]:
    """Read a number as sheets show it: 16 (+2), 5/8 for what is left of the whole, or 7 [12] for armour."""
    if _DATE.fullmatch(cell):
        raise Refused(
            f'the spreadsheet has turned this into a date, "{cell}". Format the column as text.', code="not_understood"
        )
    if (part := re.fullmatch(r"(d?\d+)(?: ?/ ?| of )(d?\d+)", cell)) and sheet.knows(f"max_{key}"):
        return {key: part[1], f"max_{key}": part[2]}
    if key in ("ac", "aac") and (both := re.fullmatch(r"-?\d+ ?[\[(](\d+)[\])]", cell)):
        return {"ac": both[1]}
    if re.fullmatch(r"\d+ ?\(\d+\)", cell) and sheet.knows(f"max_{key}"):
        raise Refused(f'"{cell}" does not say which is the full figure. Write it like 5/8.', code="ambiguous")
    number = _TRIMMINGS.sub("", cell.replace("−", "-"))
    number = re.sub(r"^1(?=[dD]\d+$)|(?<=\d)[, ](?=\d{3}\b)", "", number)
    if key == "thac0" and re.fullmatch("[0-9]{1,2}", number):
        return {"attack": str(19 - int(number))}
    if key == "ac" and re.fullmatch("-?[0-9]{1,2}", number) and int(number) < LOWEST_ASCENDING:
        raise Refused(
            f"{number} looks like a descending armour class. Head the column DAC if so, and AAC if not.",
            code="ambiguous",
        )
    return {{"thac0": "attack", "aac": "ac"}.get(key, key): number}


def class_in(cell: str) -> dict[str, str]:
    """A class, with its level if that stands beside it, as in "Thief 3"."""
    both = _CLASS_AND_LEVEL.fullmatch(cell)
    return {"class": both[1] or both[4], "level": both[2] or both[3]} if both else {"class": cell}


def weight_of(armour: str) -> str:
    """Whether a kind of armour is light or heavy, or nothing if it is not known."""
    return next((weight for weight, kinds in _WEIGHTS.items() if re.search(rf"(?i)\b(?:{kinds})", armour)), "")
