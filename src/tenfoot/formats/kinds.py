"""Tells what a dropped file is meant to be, so that a broken one gets its own reader's complaint."""

import re
from itertools import islice
from typing import Literal

from tenfoot.formats.party_headings import MAX_COLUMNS, known_headings
from tenfoot.formats.spreadsheets import is_spreadsheet, sheets_of
from tenfoot.formats.text import as_text
from tenfoot.procedures.party.sheet_keys import likely_meaning
from tenfoot.procedures.ruleset import Ruleset

Kind = Literal["dungeon", "rules", "party", "table"]

_ROLL = re.compile("(?i)roll|die|dice|[0-9]*d(?:[0-9]+|%)")
_PROCEDURE = "|".join(key for key in Ruleset.__struct_fields__ if key not in ("name", "summary", "tables", "monsters"))
_MARKS: tuple[tuple[Kind, str], ...] = (
    ("dungeon", r'\A\s*+\[?\s*+\{(?s:.*)"(?:rects|cell_bit)"\s*:|^[ \t]*(?:\[\[ *rooms? *\]\]|"?rooms?"? *= *\[)'),
    ("rules", rf"^[ \t]*(?:extends *=|\[ *(?:{_PROCEDURE}) *\][ \t]*$|(?:{_PROCEDURE})\.[\w.]+ *=)"),
    ("party", r"^[ \t]*(?:\[\[ *(?:character|hireling)s? *\]\]|characters? *= *\[)"),
    # A character from another program. It cannot be read, but the party's reader says so best.
    ("party", r'\A\s*+\[?\s*+\{(?!(?s:.*)"results")(?s:.*)"(?:type": ?"character"|(?:class(?:es)?|ancestry|race)":)'),
)
_HEADER_LINES = 10


def kind_of_file(name: str, data: bytes) -> Kind:
    if not is_spreadsheet(data):
        return kind_of(as_text(name, data))
    # The first sheet that is plainly one or the other decides.
    for rows in sheets_of(name, data).values():
        top = [[cell.strip() for cell in row[:MAX_COLUMNS]] for row in islice(filter(any, rows), _HEADER_LINES)]
        if any(map(_heads_a_party, top)):
            return "party"
        if any(map(_has_rolls, top)):
            break
    return "table"


def kind_of(text: str) -> Kind:
    for kind, mark in _MARKS:
        if re.search(mark, text, re.IGNORECASE | re.MULTILINE):
            return kind
    lines = text.strip().split("\n", _HEADER_LINES)[:_HEADER_LINES]
    top = [[cell.strip(" \"'") for cell in re.split(r"[,;\t|]", line[:2000])] for line in lines]
    return "party" if any(map(_heads_a_party, top)) else "table"


def _heads_a_party(cells: list[str]) -> bool:
    """Whether these headings have a name and something from a sheet, and not the rolls of a table of monsters."""
    from_a_sheet = set(map(likely_meaning, cells)) - {"name", "notes", ""}
    return bool(known_headings(cells) and from_a_sheet) and not _has_rolls(cells)


def _has_rolls(cells: list[str]) -> bool:
    return any(map(_ROLL.fullmatch, cells))
