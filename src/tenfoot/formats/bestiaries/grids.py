"""Monsters in rows under a header: CSV, a spreadsheet or a Markdown table."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from tenfoot.errors import BadFile
from tenfoot.formats.bestiaries.entries import MonsterEntry
from tenfoot.formats.bestiaries.pairs import NAME_KEYS, entry_of_pairs, is_known_key, is_stat_block_key
from tenfoot.formats.text import TOTAL
from tenfoot.model.stat_blocks.finding import blocks_in, is_whole
from tenfoot.model.stat_blocks.labels import field_of

_TITLE_LINES = 20
_SPACES = "  "
_MOST_COLUMNS = 200
_DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}-[A-Z][a-z]{2}\b|[A-Z][a-z]{2}-[0-9]{2}|[0-9]+[./][0-9]+[./][0-9]+"

NumberedRow = tuple[int, Sequence[str]]


def is_header(cells: Sequence[str]) -> bool:
    fields = {field: "" for cell in cells[:_MOST_COLUMNS] if (field := field_of(cell[:40]))}
    return is_whole(fields) or any(map(is_stat_block_key, cells[:_MOST_COLUMNS]))


def separator_of(text: str) -> str:
    """What parts the cells, if a header comes early, before any stat block, and is not that of a Markdown table."""
    if re.match(r"---\n[\w-]+:(?: [^,;\t|]*)?\n", text):  # A note with front matter.
        return ""
    opening = text.lstrip("\n")[:100_000].split("\n", _TITLE_LINES)[:_TITLE_LINES]
    for line, following in zip(opening, [*opening[1:], ""], strict=True):
        if re.match(r"[ |:]*-[-: ]*\|[-|: ]*$", following) or next(blocks_in(line[:1000]), None):
            return ""
        for separator in ("\t", ";", ",", "|", _SPACES):
            cells = [cell.strip(' "“”') for cell in line.split(separator)]
            if len(cells) > 1 and is_header(cells):
                return separator
    return ""


def in_delimited(name: str, text: str, separator: str, notes: list[str]) -> Iterator[MonsterEntry]:
    return in_rows(_delimited(name, text, separator), "line", notes)


def in_sheets(sheets: dict[str, list[list[str]]], notes: list[str]) -> Iterator[MonsterEntry]:
    for title, rows in sheets.items():
        if any(map(is_header, rows[:_TITLE_LINES])):
            yield from in_rows(enumerate(rows, start=1), f"sheet {title}, row", notes)
        elif rows:
            notes.append(f"The sheet {title} has no header with figures such as AC and HD, and was skipped.")


def in_rows(
    rows: Iterable[NumberedRow], called: str, notes: list[str], *, named: bool = True
) -> Iterator[MonsterEntry]:
    """`called` is what a row's number counts. Unless rows must be `named`, a heading elsewhere may name them."""
    header: list[str] = []
    for number, row in rows:
        cells = [cell.strip() for cell in row[:_MOST_COLUMNS]]
        place = f"{called} {number}"
        if not any(cell[:1].isdigit() for cell in cells) and is_header(cells):
            header = _with_names(cells, named)
        elif header and any(cells[len(header) :]):
            notes.append(f"Skipped {place}: it has more cells than the header. Put quotes round any with a comma.")
        elif header and any(cells):
            entry = entry_of_pairs(zip(header, cells, strict=False), place)
            _set_dates_aside(entry)
            if (entry.name or not named) and is_whole(entry.fields) and not TOTAL.fullmatch(entry.name):
                yield entry
            else:
                lack = "too few figures" if entry.name else "no name"
                notes.append(f'Skipped {place} ("{next(filter(None, cells))[:40]}"): it has {lack}.')


def _delimited(name: str, text: str, separator: str) -> Iterator[NumberedRow]:
    if separator == _SPACES:
        text, separator = re.sub(r"(?m)^ +", "", text), "\t"
        text = re.sub("  +", separator, text)
    text = re.sub(rf"(?m)(^|[{separator}]) ?“([^“”\n]*)”(?=[{separator}]|$)", r'\1"\2"', text) if "“" in text else text
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        mend = 'Close the quote, and write any quote inside a cell twice, as in "12""".'
        raise BadFile(
            f'{name}, line {line}: a cell that opens with a quote (") does not end with one. {mend}'
        ) from None


def _with_names(header: list[str], named: bool) -> list[str]:
    """A header that says which column has the names. If none does, it is the first that is of nothing known."""
    if any(cell.lower().strip("*") in NAME_KEYS for cell in header):
        return header
    for index, cell in enumerate(islice(header, None if named else 1)):
        if not is_known_key(cell):
            return [*header[:index], "name", *header[index + 1 :]]
    return header


def _set_dates_aside(entry: MonsterEntry) -> None:
    """A spreadsheet takes 1-1 or 1/2 for a date, and what was typed cannot be told from that."""
    for field in ("hd", "damage", "number", "challenge"):
        if re.match(_DATE, entry.fields.get(field, "")) and not re.fullmatch("[0-9/]{5,7}", entry.fields[field]):
            date = entry.fields.pop(field)
            entry.doubts.append(f'a spreadsheet has turned a figure into the date "{date}". Format its column as text')
