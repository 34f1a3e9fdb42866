"""What the headings of a party's spreadsheet mean."""

import re

from tenfoot.errors import Refused
from tenfoot.formats.document import tidy_key
from tenfoot.formats.party_items import heads_an_item
from tenfoot.procedures.party.sheet_keys import (
    COMMON_ENTRIES,
    FIGURES,
    SAME_FIGURE,
    figure_meant,
    likely_meaning,
    meaning,
)
from tenfoot.procedures.sheets.base import Sheet
from tenfoot.words import did_you_mean

MAX_COLUMNS = 200
NOTE = "note"
"""The key of a column that no game has a use for, such as Player. It is kept among the character's notes."""
ITEM = "item"
"""The key of a numbered column of gear."""
ORDER = re.compile(r"(?i)(?:march(?:ing)?[ _])?order")
_PLAYER = re.compile(r"(?i)player(?:['’]?s)?[ _]?(?:name)?")


def known_headings(cells: list[str]) -> int:
    """How well a row would do for the headings. It is 0 if none of them could be for a name."""
    cells = cells[: MAX_COLUMNS + 1]
    sure = set(map(meaning, cells)) - {""}
    likely = set(map(likely_meaning, cells)) - {""} | {"name" for cell in cells if _PLAYER.fullmatch(cell)}
    # "Party" or "Heroes" with no other heading beside it is a title.
    named = "name" in sure or ("name" in likely and (len(likely) > 1 or "name" in "".join(cells).lower()))
    return len(sure) + len(likely) if named else 0


def keys_for(headings: list[str], sheet: Sheet) -> list[str]:
    """The key of each column, which is empty where it has no heading."""
    keys = [_key(heading, sheet) if heading else "" for heading in headings]
    # A likely meaning gives way to a sure one, so that "Health" beside "HP" is a note.
    # Of "Party" and "Hero's name", the second is tried first.
    for at, heading in sorted(enumerate(headings), key=lambda column: "name" not in column[1].lower()):
        likely = likely_meaning(heading, sheet.health) if keys[at] == NOTE else ""
        usable = likely in COMMON_ENTRIES or sheet.knows(likely)
        if usable and SAME_FIGURE.get(likely, likely) not in (SAME_FIGURE.get(key, key) for key in keys):
            keys[at] = likely
    if "name" not in keys:
        keys[next(at for at, heading in enumerate(headings) if _PLAYER.fullmatch(heading))] = "name"
    if "class" in keys:
        keys = [NOTE if key == "background" else key for key in keys]
    seen: dict[str, str] = {}
    for key, heading in zip(keys, headings, strict=True):
        figure = SAME_FIGURE.get(key, key)
        if figure in seen and key not in ("", NOTE, ITEM, "notes"):
            raise Refused(f'"{seen[figure]}" and "{heading}" mean the same. Keep one column.', code="ambiguous")
        seen[figure] = heading
    return keys


def _key(heading: str, sheet: Sheet) -> str:
    if heads_an_item(heading):
        return ITEM
    key = figure_meant(sheet, heading) or meaning(heading)
    if key == "xp":  # Any game's sheet may have the column, so it is only ever a likely meaning.
        return NOTE
    if key in FIGURES and key not in COMMON_ENTRIES and not sheet.knows(key):
        raise Refused(
            f"{heading}: {sheet.complaint(key)} Choose the rules that it belongs to, or remove it.", code="unknown_name"
        )
    if key or likely_meaning(heading):
        return key or NOTE
    if hint := did_you_mean(tidy_key(heading), (*sheet.figures, *COMMON_ENTRIES), cutoff=0.85):
        raise Refused(
            f'there is no such column as "{heading}".{hint} If not, give it a less similar name.', code="unknown_name"
        )
    return NOTE
