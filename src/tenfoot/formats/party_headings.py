"""What the headings of a party's spreadsheet mean."""

import re

from tenfoot.errors import Refused
from tenfoot.formats.document import tidy_key
from tenfoot.procedures.party.sheet_keys import COMMON_ENTRIES, FIGURES, SAME_FIGURE, meaning
from tenfoot.procedures.sheets.base import Sheet
from tenfoot.words import did_you_mean

NOTE = "note"
"""The key of a column that no game has a use for, such as Player. It is kept among the character's notes."""
ORDER = re.compile(r"(?i)(?:march(?:ing)?[ _])?order")


def keys_for(headings: list[str], sheet: Sheet) -> list[str]:
    """The key of each column, which is empty where it has no heading."""
    keys = [_key(heading, sheet) if heading else "" for heading in headings]
    if "class" in keys:
        keys = [NOTE if key == "background" else key for key in keys]
    seen: dict[str, str] = {}
    for key, heading in zip(keys, headings, strict=True):
        figure = SAME_FIGURE.get(key, key)
        if figure in seen and key not in ("", NOTE, "notes"):
            raise Refused(f'"{seen[figure]}" and "{heading}" mean the same. Keep one column.', code="ambiguous")
        seen[figure] = heading
    return keys


def _key(heading: str, sheet: Sheet) -> str:
    key = meaning(heading)
    if key in FIGURES and key not in COMMON_ENTRIES and not sheet.knows(key):
        raise Refused(
            f"{heading}: {sheet.complaint(key)} Choose the rules that it belongs to, or remove it.", code="unknown_name"
        )
    if not key and (hint := did_you_mean(tidy_key(heading), (*sheet.figures, *COMMON_ENTRIES), cutoff=0.85)):
        raise Refused(
            f'there is no such column as "{heading}".{hint} If not, give it a less similar name.', code="unknown_name"
        )
    return key or NOTE
