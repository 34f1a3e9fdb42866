"""Parts a table file into tables of rows: a spreadsheet, CSV, Markdown, HTML, plain text, YAML, JSON or TOML."""

import csv
import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any, NamedTuple

from tenfoot.formats.document import Document
from tenfoot.formats.prices.headings import heads_a_price, is_no_name
from tenfoot.formats.spreadsheets import is_spreadsheet, sheets_of
from tenfoot.formats.tables import foundry, markdown, pipes, web_pages, yaml_values
from tenfoot.formats.tables.draft import MAX_CELLS, MAX_COLUMNS, MAX_LINES, MAX_TEXT, PastLimit, SourceLine, Unreadable
from tenfoot.formats.tables.markup import unlinked, unstyled, without_html
from tenfoot.formats.text import as_text

_TOP = 30
"""How many lines are searched for the headings of a CSV file."""
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


class PriceRow(NamedTuple):
    place: str
    cells: list[str]
    """A line that is not in columns is one cell."""
    opens: bool = False
    """Whether a new table begins with it, so that the headings above no longer hold."""
    is_title: bool = False
    is_ruled: bool = False
    """Whether it has a rule of bars beneath it, as only headings have in Markdown."""


def rows_in(name: str, data: bytes) -> Iterator[PriceRow]:
    """Those that hold anything."""
    cells = 0
    for row in (row for row in _rows(name, data) if any(row.cells)):
        if (cells := cells + len(row.cells) - row.cells.count("")) > MAX_CELLS:
            raise PastLimit(row.place, "cells", MAX_CELLS)
        if any(row.cells[MAX_COLUMNS:]):
            raise PastLimit(row.place, "columns", MAX_COLUMNS)
        if sum(map(len, row.cells)) > MAX_TEXT:
            raise PastLimit(row.place, "characters in this row", MAX_TEXT)
        yield row._replace(
            cells=[cell and unlinked(unstyled(without_html(cell)))[0] for cell in row.cells[:MAX_COLUMNS]]
        )


def _rows(name: str, data: bytes) -> Iterator[PriceRow]:
    if is_spreadsheet(data):
        for title, rows in sheets_of(name, data).items():
            yield PriceRow(f'sheet "{title}"', [title], opens=True, is_title=True)
            yield from (PriceRow(f'sheet "{title}", row {at}', cells) for at, cells in enumerate(rows, start=1))
        return
    text, suffix = as_text(name, data).translate(_FULL_WIDTH), PurePath(name).suffix.lower()
    if foundry.is_json(text):
        yield from _in_values([value for _, value in foundry.json_values(text)], "")
    elif suffix in (".yaml", ".yml") or yaml_values.is_yaml(text):
        yield from _in_values([value for _, value in yaml_values.values_in(text)], "")
    elif suffix == ".toml":
        yield from _in_values(Document(name, text).data, "")
    elif web_pages.is_page(text):
        yield from _in_lines(web_pages.as_markdown(text))
    else:
        yield from _in_text(text.rstrip("\n ,;\t"))


def _in_text(text: str) -> Iterator[PriceRow]:
    if text.count("\n") >= MAX_LINES:
        raise PastLimit(f"line {MAX_LINES + 1}", "lines", MAX_LINES)
    texts = pipes.with_plain_lines(text).split("\n")
    lines = [SourceLine(number, line) for number, line in enumerate(texts, start=1)]
    if long := next((line for line in lines if len(line.text) > 2 * MAX_TEXT), None):
        raise PastLimit(long.place, "characters in this line", 2 * MAX_TEXT)
    separator = next((mark for line in texts[:_TOP] for mark in "\t;," if _is_heading_row(line, mark)), "")
    if separator and not markdown.is_markdown(lines):
        return _separated(texts, separator)
    return _in_lines(web_pages.with_html_rewritten(markdown.uncommented(lines[markdown.front_matter(lines) :])))


def _is_heading_row(line: str, separator: str) -> bool:
    cells = [cell.strip(" \"'") for cell in line.split(separator)]
    return sum(map(bool, cells)) > 1 and any(map(heads_a_price, cells))


def _separated(lines: list[str], separator: str) -> Iterator[PriceRow]:
    # An empty last line lets a quotation mark that is never closed show, by swallowing it.
    reader, start = csv.reader((f"{line}\n" for line in (*lines, "")), delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            if cells and reader.line_num > len(lines):
                raise csv.Error
            yield PriceRow(f"line {start}", cells)
            start = reader.line_num + 1
    except csv.Error:
        raise Unreadable(f"line {start}", 'a quote (") opens here and is never closed. Close it.') from None


def _in_lines(lines: list[SourceLine]) -> Iterator[PriceRow]:
    for line, following in zip(lines, [*lines[1:], SourceLine(0, "")], strict=False):
        text = re.sub(r"^\s*(?:> *)*(?:[-*+•] +|[0-9]{1,3}[.)] +)?", "", line.text).rstrip()
        if pipes.is_rule(text) or re.fullmatch(r"[-=_*\s]*|(?:```|~~~).*|sep=.", text):
            continue
        if title := re.match(r"#{1,6} +", text):
            yield PriceRow(line.place, [text[title.end() :]], opens=True, is_title=True)
        elif "|" in pipes.with_inner_pipes_escaped(text).replace("\\|", ""):
            ruled = pipes.is_rule(following.text) and "+" not in following.text
            yield PriceRow(line.place, pipes.split(text), opens=ruled, is_ruled=ruled)
        else:
            yield PriceRow(line.place, [cell.strip('" ') for cell in re.split(r"[\t;]|(?<![ .:,-]) {2,}", text)])


def _in_values(value: Any, place: str) -> Iterator[PriceRow]:
    """Names with prices, records with a name and a price, or lines of text, under any groups."""
    if isinstance(value, list):
        for number, inner in enumerate(value, start=1):
            yield from _in_values(inner, f"{place} {number}" if place else f"entry {number}" if value[1:] else "")
    elif not isinstance(value, dict):
        yield PriceRow(place or "line 1", [_cell(value)], opens=True)
    elif _is_record(value):
        yield PriceRow(place or "line 1", [str(key).replace("_", " ") for key in value], opens=True)
        yield PriceRow(place or "line 1", list(map(_cell, value.values())))
    elif "name" in value and not any(isinstance(inner, dict | list) for inner in value.values()):
        yield PriceRow(place or "line 1", [f"{value['name']}: no price"], opens=True)
    elif key := next((key for key in ("results", "rows", "text") if key in value), None):  # A table to roll on.
        yield from _in_values(value[key], place)
    else:
        for key, inner in value.items():
            if isinstance(inner, dict) and _is_record(inner):
                yield from _in_values({"item": key} | inner, f'"{key}"')
            elif isinstance(inner, dict | list):
                yield from _in_values(inner, f'"{key}"')
            elif not is_no_name(str(key)):
                yield PriceRow(f'"{key}"', [str(key).replace("_", " "), _cell(inner)], opens=True)


def _is_record(value: dict[Any, Any]) -> bool:
    """Whether it is about one thing, and so has one price, which may be in parts."""
    prices = (inner for key, inner in value.items() if heads_a_price(str(key)))
    return any(
        not {"unit", "denomination"}.isdisjoint(price) if isinstance(price, dict) else not isinstance(price, list)
        for price in prices
    )


def _cell(value: Any) -> str:
    """A price may come in parts, as a quantity and a unit."""
    if isinstance(value, dict):
        return " ".join(sorted(str(part) for part in value.values() if not isinstance(part, dict | list)))
    return "" if value is None or isinstance(value, list) else str(value)
