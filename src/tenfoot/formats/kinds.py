"""Tells what a dropped file is meant to be, so that a broken one gets its own reader's complaint."""

import re
from contextlib import suppress
from itertools import islice
from typing import Literal

from tenfoot.errors import BadFile
from tenfoot.formats.adventures.sources import has_key
from tenfoot.formats.dungeons import is_data
from tenfoot.formats.party_headings import MAX_COLUMNS, known_headings
from tenfoot.formats.source_forms import form_of
from tenfoot.formats.spreadsheets import is_spreadsheet, sheets_of
from tenfoot.formats.tables import parse_table_file
from tenfoot.formats.text import MAX_BYTES, as_text, encoding_notices
from tenfoot.model.stat_blocks import find_block
from tenfoot.procedures.party.sheet_keys import likely_meaning
from tenfoot.procedures.ruleset import Ruleset

Kind = Literal["dungeon", "rules", "party", "table", "bestiary"]
FileRole = Literal["adventure", "dungeon", "picture", "other", "unsure"]
"""An adventure is whatever only the library of dungeons can read. Of an unsure one, the user must say."""

_NUMBERED_HEADING = re.compile(r"(?m)^#{1,6} +[0-9]{1,3}\b")
_NAMED_ENTRY = re.compile(
    r"(?im)^[#*(]{0,3}(?:room |area )?[0-9]{1,3}[.:)]? [^\n\d.:|\t]{2,40}(?:[.:]\*{0,2} \w| [-–—] \w|\n{1,2}[^\W\d])"
)
"""A number, a short name and more words, as in "2. Hall. Empty."."""
_DIE = re.compile(r"(?i)\b[0-9]?d(?:[0-9]+\b|%)")
_MANY_TABLES = 10
"""More than an adventure usually has. Such a file may be wanted for its tables, and have a key as an example."""
_GLANCE = 200_000
_ROLL = re.compile("(?i)roll|die|dice|[0-9]*d(?:[0-9]+|%)")
_PROCEDURE = "|".join(key for key in Ruleset.__struct_fields__ if key not in ("name", "summary", "tables", "monsters"))
_WITH_NO_TABLE = r'\A(?!(?s:.*)(?:"results"|^results:|\brows *=))(?s:.*)'
_MARKS: tuple[tuple[Kind, str], ...] = (
    ("dungeon", r'\A\s*+\[?\s*+\{(?s:.*)"(?:rects|cell_bit)"\s*:|^[ \t]*(?:\[\[ *rooms? *\]\]|"?rooms?"? *= *\[)'),
    ("rules", rf"^[ \t]*(?:extends *=|\[ *(?:{_PROCEDURE}) *\][ \t]*$|(?:{_PROCEDURE})\.[\w.]+ *=)"),
    ("bestiary", rf'{_WITH_NO_TABLE}(?:^\[ *monsters[.\]]|\btype"?: ?"?monster\b)'),
    ("bestiary", r"^(?:```|~~~) *statblock\b|^statblock:"),
    ("party", r"^[ \t]*(?:\[\[ *(?:character|hireling)s? *\]\]|characters? *= *\[)"),
    # A character from another program. It cannot be read, but the party's reader says so best.
    ("party", r'\A\s*+\[?\s*+\{(?!(?s:.*)"results")(?s:.*)"(?:type": ?"character"|(?:class(?:es)?|ancestry|race)":)'),
)
_HEADER_LINES = 10
_OPENING = 3000
"""How much of a text is looked through for a stat block."""
_ROLLED_ON = (
    r"(?im)^[#*|\s]{0,9}(?:[0-9]?d[0-9%]|roll\b|1(?:[-–][0-9]+)?[.):|\t ] ?\W{0,3}\w)|^#.{0,80}\([0-9]?d[0-9]+\)"
)


def role_of_file(name: str, opening: bytes) -> FileRole:
    """What a dropped file is, by as much of it as an added file may have."""
    if (form := form_of(opening)) != "text":
        return "picture" if form == "picture" else "other" if is_spreadsheet(opening) else "adventure"
    with suppress(BadFile), encoding_notices(lambda _: None):  # These are told when it is read.
        return _role_of(as_text(name, opening[: opening.rfind(b"\n")] if len(opening) >= MAX_BYTES else opening))
    return "other"


def _role_of(text: str) -> FileRole:
    if is_data(text):
        return "dungeon" if kind_of(text) == "dungeon" else "other"
    if not has_key(text):
        return "unsure" if _may_be_a_short_key(text[:_GLANCE]) else "other"
    with suppress(BadFile):
        if len(parse_table_file("", text[:_GLANCE].encode())) >= _MANY_TABLES:
            return "unsure"
    return "adventure"


def _may_be_a_short_key(text: str) -> bool:
    """A few brief rooms look just like a table, but a table usually names its die above its rows."""
    entries = [found.start() for found in islice(_NAMED_ENTRY.finditer(text), 2)]
    return len(_NUMBERED_HEADING.findall(text)) > 1 or (len(entries) > 1 and not _DIE.search(text[: entries[0]]))


def kind_of_file(name: str, data: bytes) -> Kind:
    if not is_spreadsheet(data):
        return kind_of(as_text(name, data))
    # The first sheet that is plainly one or the other decides.
    for rows in sheets_of(name, data).values():
        top = [[cell.strip() for cell in row[:MAX_COLUMNS]] for row in islice(filter(any, rows), _HEADER_LINES)]
        if any(map(_heads_a_bestiary, top)):
            return "bestiary"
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
    if any(map(_heads_a_bestiary, top)):
        return "bestiary"
    if any(map(_heads_a_party, top)):
        return "party"
    # A table of monsters may have their stat blocks too, but it has dice or numbered rows.
    opening = text[:_OPENING]
    return "bestiary" if find_block(opening).stop and not re.search(_ROLLED_ON, opening) else "table"


def _heads_a_bestiary(cells: list[str]) -> bool:
    """Whether these headings have hit dice, or a monster and its figures, and neither a class nor rolls."""
    headings = {cell.lower() for cell in cells}
    by_hit_dice = "name" in headings and headings & {"hd", "hit dice"}
    by_name = headings & {"monster", "creature"} and headings & {"ac", "hd", "hit dice", "hp"}
    return bool(by_hit_dice or by_name) and "class" not in headings and not _has_rolls(cells)


def _heads_a_party(cells: list[str]) -> bool:
    """Whether these headings have a name and something from a sheet, and not the rolls of a table of monsters."""
    from_a_sheet = set(map(likely_meaning, cells)) - {"name", "notes", "xp", ""}
    return bool(known_headings(cells) and from_a_sheet) and not _has_rolls(cells)


def _has_rolls(cells: list[str]) -> bool:
    return any(map(_ROLL.fullmatch, cells))
