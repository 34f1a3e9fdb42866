"""Finds a party's rows and headings, in CSV or among the sheets of an xlsx or ods file."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from tenfoot.errors import BadFile
from tenfoot.formats.party_headings import known_headings
from tenfoot.formats.text import notify
from tenfoot.words import listing

MAX_TITLES = 30
"""How many rows are searched for the headings."""
_MAX_TOP = 500_000
"""How many characters are."""
_END = "\0"
"""Marks the end of the text, which cannot hold it."""

_BOLD = re.compile(r"^\*\*([^*]+)\*\*$")
_RULE = re.compile(r"[\s:=-]*")


class PartyRow(NamedTuple):
    place: str
    """Such as "line 3"."""
    cells: list[str]


def csv_rows(name: str, text: str) -> Iterator[PartyRow] | None:
    """The rows, by the separator that gives the most known headings. None if no row has one for a name."""
    scores = dict.fromkeys(",;\t|", 0)
    for separator in scores:
        try:
            for row in islice(_separated(name, text[:_MAX_TOP], separator), MAX_TITLES):
                scores[separator] = max(scores[separator], known_headings(row.cells))
        except BadFile:
            continue  # If this is the separator, reading the file will say what is wrong.
    best = max(scores, key=scores.__getitem__)
    return _separated(name, text, best) if scores[best] else None


def sheet_rows(name: str, sheets: dict[str, list[list[str]]], choice: str) -> Iterator[PartyRow] | None:
    """The rows of the chosen sheet, or else of the one with the most known headings. None if none has a name."""
    titles = [title for title in sheets if not choice or title.casefold() == choice.casefold()]
    if choice and not titles:
        raise BadFile(f'{name}: it has no sheet "{choice}". Choose from {listing(islice(sheets, 20), "or")}.')
    tops = {title: islice(_filled(title, sheets[title]), MAX_TITLES) for title in titles}
    scores = {title: max((known_headings(row.cells) for row in top), default=0) for title, top in tops.items()}
    parties = sorted(filter(scores.__getitem__, scores), key=scores.__getitem__, reverse=True)
    if parties[1:]:
        file = Path(name).name
        notify(
            f'{file}: the party is read from the sheet "{parties[0]}", and not from {listing(parties[1:20], "or")}. '
            f'Put everyone on one sheet, or name another, as in "{file}#{parties[1]}".'
        )
    return _filled(parties[0], sheets[parties[0]]) if parties else None


def _filled(title: str, rows: list[list[str]]) -> Iterator[PartyRow]:
    for number, cells in enumerate(rows, start=1):
        if not _RULE.fullmatch("".join(cells)):
            yield PartyRow(f'sheet "{title}", row {number}', [cell.strip() for cell in cells])


def _separated(name: str, text: str, separator: str) -> Iterator[PartyRow]:
    """The rows that hold anything."""
    # A strict reader would refuse a space after a closing quote. A lax one lets an open quote swallow the rest.
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise csv.Error
            if not _RULE.fullmatch("".join(cells)):
                plain = [_BOLD.sub(r"\1", cell.strip()) if separator == "|" else cell.strip() for cell in cells]
                yield PartyRow(f"line {line}", plain)
            line = reader.line_num + 1
    except csv.Error:
        message = "a quotation mark is never closed, or a cell is far too long. Mend it."
        raise BadFile(f"{name}, line {line}: {message}") from None
