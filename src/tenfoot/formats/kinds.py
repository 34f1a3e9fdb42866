"""Tells what a dropped file is meant to be, so that a broken one gets its own reader's complaint."""

import re
from typing import Literal

Kind = Literal["dungeon", "rules", "party", "table"]

_COLUMN = r"""(?:^|[,;\t|])[ "']*(?:{})[ "']*(?=[,;\t|]|$)"""
_NAME = _COLUMN.format("name|character|character name|pc")
_FIGURE = _COLUMN.format("class|calling|background|hp|hit points|grit|stamina|luck|str|strength|dex|dexterity")
_MARKS: tuple[tuple[Kind, str], ...] = (
    ("dungeon", r'\A\s*\[?\s*\{(?s:.*)"(?:rects|cell_bit)"\s*:|^[ \t]*(?:\[\[ *rooms? *\]\]|rooms? *= *\[)'),
    ("rules", r"^[ \t]*extends *="),
    ("party", r"^[ \t]*(?:\[\[ *(?:character|hireling)s? *\]\]|characters? *= *\[)"),
)
_HEADER_LINES = 10


def kind_of(text: str) -> Kind:
    for kind, mark in _MARKS:
        if re.search(mark, text, re.IGNORECASE | re.MULTILINE):
            return kind
    headers = [line[:2000] for line in text.strip().split("\n", _HEADER_LINES)[:_HEADER_LINES]]
    sheet = any(all(re.search(column, line, re.IGNORECASE) for column in (_NAME, _FIGURE)) for line in headers)
    return "party" if sheet else "table"
