"""Finds the tables to roll on among a book's paragraphs, and tells which are of wandering monsters."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.errors import BadFile
from tenfoot.formats.adventures.contents.sentences import BOX
from tenfoot.formats.adventures.key import Paragraph
from tenfoot.formats.tables import parse_tables
from tenfoot.formats.tables.vocabulary import sort_of
from tenfoot.model.tables import Table

_DIE = r"(?<![\w+])[0-9]?[dD](?:[0-9]{1,3}|%)(?!\w)"
_ROW = r"\W{0,3}[0-9]{1,3}(?: ?[-–—] ?[0-9]{1,3}|\+)?[.):]?[ \t|]"
_HEADER = r"(?i)\W{0,3}(?:[0-9]?d(?:[0-9]{1,3}|%)|roll|die|dice)\b"
_RUN_IN_ROW = r"(?:(?<=[:;,.)] )|(?<= )(?=[0-9–-]{1,5}[.):] ))([0-9]{1,2})(?:[-–]([0-9]{1,2}))?[.):]? (?!in\b)"
_WANDERING = r"(?i)wander|\bencounters?\b|\bpatrols?\b|\brandom (?:monster|happening|event)"
_NOT_WANDERING = r"(?i)rumou?r|treasure|loot|reaction|names?\b|hooks?\b|trinket|search|effects?\b"
_NOT_A_TITLE = r"(?i)roll\b|hit points|hp\b|hit dice|damage"
_UNTITLED = "Table"
_RUN_IN_TITLE = "Wandering monsters"
_FEWEST_ROWS = 2
_LONGEST_TITLE = 80


class BookTable(NamedTuple):
    table: Table
    wandering: bool
    places: range
    """Which paragraphs hold its rows."""


def tables_in(paragraphs: Sequence[Paragraph], heading: str) -> Iterator[BookTable]:
    """`heading` is that of the section or room, and names a table that has no title of its own."""
    title, at = "", 0
    while at < len(paragraphs):
        paragraph, end = paragraphs[at], _end_of_rows(paragraphs, at)
        if end == at:
            if run_in := _rows_run_in(paragraph.text):
                yield from (BookTable(*one, range(at, at + 1)) for one in _read(run_in, _RUN_IN_TITLE, heading, ""))
            title = paragraph.text if _is_title(paragraph) else title
            at += 1
            continue
        lead = paragraphs[at - 1].text[-300:] if at else ""
        rows = "\n".join(one.text for one in paragraphs[at:end])
        for table, wandering in _read(rows, title, heading, lead):
            yield BookTable(table, wandering, range(at, end))
        title, at = "", end


def _is_title(paragraph: Paragraph) -> bool:
    text = paragraph.text
    is_short = len(text) <= _LONGEST_TITLE and not text.endswith(".") and "\n" not in text
    return paragraph.kind == "heading" or (is_short and not re.match(_NOT_A_TITLE, text))


def _has_rows(text: str) -> bool:
    return len(re.findall(rf"(?m)^{_ROW}(?! ?{BOX})", text)) >= _FEWEST_ROWS


def _end_of_rows(paragraphs: Sequence[Paragraph], start: int) -> int:
    """The paragraph after the rows that start here. It is `start` if none do."""
    first = paragraphs[start]
    numbered = bool(re.match(_ROW, first.text))
    if not numbered and (first.kind == "table" or (first.kind != "heading" and _has_rows(first.text))):
        return start + 1
    end = start
    while end < len(paragraphs) and paragraphs[end].kind != "heading":
        if not (re.match(_ROW, paragraphs[end].text) if numbered else paragraphs[end].kind == "item"):
            break
        end += 1
    return end if end - start >= _FEWEST_ROWS or (end > start and _has_rows(first.text)) else start


def _rows_run_in(text: str) -> str:
    """The rows of "Encounters: 1. rats 2-3. a ghoul 4. wind", each on a line of its own."""
    told = re.search(_WANDERING, text[:300])
    starts, last = [], 0
    for found in re.compile(_RUN_IN_ROW).finditer(text, told.end(), 2000) if told else ():
        if int(found[1]) == last + 1:
            starts.append(found)
            last = int(found[2] or found[1])
    stops = [*(found.start() for found in starts[1:]), len(text)]
    rows = [
        f"{found[0].rstrip('.): ')}. {text[found.end() : stop].strip(' ,;.')}"
        for found, stop in zip(starts, stops, strict=False)
    ]
    return "\n".join(rows) if len(rows) > _FEWEST_ROWS else ""


def _read(rows: str, title: str, heading: str, lead: str) -> Iterator[tuple[Table, bool]]:
    header = rows.partition("\n")[0][:200]
    header = "" if re.match(_ROW, header) or header.startswith("•") else header
    told = f"{title or heading} {lead} {header}"
    said_to_wander = bool(re.search(_WANDERING, told)) and not re.search(_NOT_WANDERING, f"{title or heading} {header}")
    die = re.search(_DIE, title or heading) or re.search(rf"(?i)roll (?:an? )?({_DIE})(?:[^.]*\.?|.*:)$", lead)
    is_numbered = bool(re.search(f"(?m)^{_ROW}", rows))
    if not (re.match(_HEADER, header) or die or (said_to_wander and (is_numbered or re.search(_DIE, told)))):
        return
    name = re.sub(r"\s+", " ", title or heading)[:_LONGEST_TITLE].strip(" :") or _UNTITLED
    caption = f"{name} ({die[die.lastindex or 0]})" if die and not re.search(_DIE, name) else name
    try:
        readings = parse_tables(_UNTITLED, _as_markdown(rows, caption))
    except BadFile:
        return
    unnamed = len(readings) == 1 and not title and not re.search(_NOT_WANDERING, told)
    for reading in (one for one in readings if len(one.table.rows) >= _FEWEST_ROWS):
        table, share = _standing_alone(reading.table, name), _share_of_creatures(reading.table)
        wandering = (said_to_wander and share > 0) or (unnamed and share >= 0.5)
        yield table, wandering


def _standing_alone(table: Table, name: str) -> Table:
    """A row's call could name a table that is not kept, so it is left as words."""
    rows = tuple(replace(row, table="", also=(), modifier=0) for row in table.rows)
    if table.name != _UNTITLED:
        name = table.name
    return replace(table, name=re.sub(rf" ?\(?{_DIE}\)?", "", name).strip() or name, rows=rows)


def _as_markdown(rows: str, caption: str) -> str:
    lines = rows.split("\n")
    if lines[1:] and not any(re.match(_ROW, line) or "|" in line for line in lines[:2]):
        rows = "\n".join(f"{roll}. {line.lstrip('•*- ')}" for roll, line in enumerate(lines, start=1))
    if not all("|" in line for line in lines):
        return rows if len(lines) == 1 else f"{caption}\n{rows.replace(' | ', ' ')}"
    lines = [f"| {line.strip().strip('|')} |" for line in lines if line.strip(" |:-")]
    width = lines[0].count("|") - 1 if lines else 0
    if lines and re.match(_ROW, lines[0]):
        lines.insert(0, "| Roll " + "| " * width)
    return "\n".join([f"## {caption}", "", *lines[:1], "|" + "---|" * width, *lines[1:]])


def _share_of_creatures(table: Table) -> float:
    met = (row for row in table.rows if row.monster or any(sort_of(one) == "creature" for one in row.openings))
    return sum(1 for _ in met) / len(table.rows)
