"""Tells what a dropped file is meant to be, so that a broken one gets its own reader's complaint."""

import re
from typing import Literal

from tenfoot.procedures.party.sheet_keys import meaning
from tenfoot.procedures.ruleset import Ruleset

Kind = Literal["dungeon", "rules", "party", "table"]

_COLUMN = r"""(?:^|[,;\t|])[ "']*(?:{})[ "']*(?=[,;\t|]|$)"""
_ROLL = _COLUMN.format("roll|die|dice|[0-9]*d(?:[0-9]+|%)")
_PROCEDURE = "|".join(key for key in Ruleset.__struct_fields__ if key not in ("name", "summary", "tables", "monsters"))
_MARKS: tuple[tuple[Kind, str], ...] = (
    ("dungeon", r'\A\s*+\[?\s*+\{(?s:.*)"(?:rects|cell_bit)"\s*:|^[ \t]*(?:\[\[ *rooms? *\]\]|"?rooms?"? *= *\[)'),
    ("rules", rf"^[ \t]*(?:extends *=|\[ *(?:{_PROCEDURE}) *\][ \t]*$|(?:{_PROCEDURE})\.[\w.]+ *=)"),
    ("party", r"^[ \t]*(?:\[\[ *(?:character|hireling)s? *\]\]|characters? *= *\[)"),
)
_HEADER_LINES = 10


def kind_of(text: str) -> Kind:
    for kind, mark in _MARKS:
        if re.search(mark, text, re.IGNORECASE | re.MULTILINE):
            return kind
    headers = [line[:2000] for line in text.strip().split("\n", _HEADER_LINES)[:_HEADER_LINES]]
    return "party" if any(map(_heads_a_party, headers)) else "table"


def _heads_a_party(line: str) -> bool:
    """Whether these headings have a name and something from a sheet, and not the rolls of a table of monsters."""
    keys = {meaning(cell.strip(" \"'")) for cell in re.split(r"[,;\t|]", line)}
    return "name" in keys and bool(keys - {"name", "notes", ""}) and not re.search(_ROLL, line, re.IGNORECASE)
