"""Gathers the lines of a text into stat blocks, headings and words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct

from tenfoot.formats.bestiaries import grids, records
from tenfoot.formats.bestiaries.entries import MonsterEntry
from tenfoot.formats.bestiaries.figure_lines import Figures, cells_of, figures_on, has_cells, is_wrapped
from tenfoot.formats.bestiaries.lines import BestiaryLine, lines_of
from tenfoot.formats.bestiaries.words import add_words, name_before, plain
from tenfoot.model.stat_blocks.finding import Fields, is_whole, starts_another

_OTHER_FIELD = r"[\s>*+|-]{0,12}[^\s\d:|][^:|\t]{0,30}[:|\t].{0,80}$"
_RULES = " \t-–—_=*~#@|:+>.•"
"""What the lines that only part one thing from another are drawn with."""
_MOST_VARIANTS = 20


class Part(Struct, gc=False):
    kind: Literal["words", "block", "title"]
    line: int
    text: str = ""
    depth: int = 0
    """Of a heading. 1 is the outermost."""
    entries: list[MonsterEntry] = []
    variants: Sequence[str] = ()
    """The name of each entry's column, if they stand side by side."""


def parts_of(text: str, notes: list[str]) -> Iterator[Part]:
    lines = _unwrapped(lines_of(text, notes))
    at = 0
    while at < len(lines):
        line = lines[at]
        if line.keys is not None:
            parts, at = _of_keys(line.keys, line.number, notes), at + 1
        elif line.depth:
            parts, at = [Part("words", line.number, line.text, line.depth)], at + 1
        elif "|" in line.text and grids.is_header(cells_of(line.text)):
            parts, at = _of_table(lines, at, notes)
        else:
            parts, at = _of_text(lines, at, notes)
        yield from parts


def _unwrapped(lines: Iterable[BestiaryLine]) -> list[BestiaryLine]:
    """The lines that have words, with each stat block that was wrapped put back on one."""
    kept: list[BestiaryLine] = []
    follows = False
    for line in lines:
        if line.kind != "text":
            kept.append(line)
        elif follows and is_wrapped(kept[-1].text, line.text):
            kept[-1].text = f"{kept[-1].text.rstrip()} {line.text.strip()}"
        elif line.text.strip(_RULES):
            line.follows = follows
            kept.append(line)
        elif "|" not in line.text or not follows:  # The rule under a table's header does not end the table.
            follows = False
            continue
        follows = line.kind == "text"
    return kept


def _of_keys(keys: dict[str, Any], line: int, notes: list[str]) -> list[Part]:
    entry = records.entry_of(keys, f"line {line}")
    if is_whole(entry.fields):
        return [Part("block", line, entries=[entry])]
    if line > 1 or "monster" in keys:
        notes.append(f"Skipped the YAML at line {line}: it has no figures such as ac and hit_dice.")
    return [Part("title", line, entry.name)] if entry.name and line == 1 else []


def _of_table(lines: list[BestiaryLine], start: int, notes: list[str]) -> tuple[list[Part], int]:
    """A table with a monster in each row, and the index of the line after it."""
    end = start + 1
    while end < len(lines) and "|" in lines[end].text and lines[end].follows:
        end += 1
    rows = [(line.number, [*map(plain, cells_of(line.text))]) for line in lines[start:end]]
    entries = grids.in_rows(rows, "line", notes, named=False)
    return [Part("block", lines[start].number, entries=[entry]) for entry in entries], end


def _of_text(lines: list[BestiaryLine], start: int, notes: list[str]) -> tuple[list[Part], int]:
    """The part that starts on a line, and the index of the line after it."""
    first, line = start, lines[start]
    found = figures_on(line.text, in_block=False)
    header = cells_of(line.text) if not found and has_cells(line.text) else []
    if header and start + 1 < len(lines) and lines[start + 1].follows:  # It may be the row that names the variants.
        found = figures_on(lines[start + 1].text, in_block=False)
        found = found if found and not found[0].before else []
        start += bool(found)
    names = [name_before(figures.before) for figures in found]
    if not found or names[0] is None:
        if found and len(found[0].fields) > 2:
            notes.append(f"The figures in the sentence at line {line.number} were kept as words.")
        return [Part("words", each.number, each.text) for each in lines[first : start + 1]], start + 1
    rows, end = _with_later_rows(found[-1], lines, start + 1)
    blocks = [*([figures] for figures in found[:-1]), rows]
    parts = [_block(block, name or "", header, line.number) for block, name in zip(blocks, names, strict=True)]
    if is_whole(parts[-1].entries[0].fields):
        titles = [cell for cell in header if cell]
        if len(titles) == len(parts[0].variants) + 1:  # The first cell of the header may be the monster's name.
            parts.insert(0, Part("words", line.number, titles[0]))
        return parts, end
    if not parts[-1].entries[0].fields.keys().isdisjoint(("ac", "hd", "hp", "skill", "grit")):
        notes.append(f"The figures at line {line.number} are too few for a monster, and were kept as words.")
    return [Part("words", each.number, each.text) for each in lines[first:end]], end


def _with_later_rows(first: Figures, lines: list[BestiaryLine], start: int) -> tuple[list[Figures], int]:
    """A block's rows, and the index of the line after them. One such as "Frequency: rare" may stand among them."""
    rows, fields, end = [first], dict(first.fields), start
    others: list[Figures] = []
    for at in range(start, len(lines)):
        line = lines[at]
        if line.kind != "text" or (not line.follows and len(rows[-1].fields) > 3):
            break
        found = figures_on(line.text, in_block=True)
        if not found and line.follows and re.match(_OTHER_FIELD, line.text):
            others.append(Figures({}, ": ".join(cells_of(line.text))))
            continue
        if len(found) != 1 or found[0].before.strip(_RULES):
            break
        if not fields.keys().isdisjoint(found[0].fields) and starts_another(fields, found[0].fields):
            break
        rows += others
        rows.append(found[0])
        fields.update(found[0].fields)
        others, end = [], at + 1
    return rows, end


def _block(rows: list[Figures], name: str, header: list[str], line: int) -> Part:
    width = max((len(row.columns) for row in rows if not row.fields.keys().isdisjoint(("ac", "hd", "hp"))), default=0)
    width = min(max(width, 1), _MOST_VARIANTS)
    titles = [plain(cell) for cell in header if cell.strip()]
    entries = [_column(rows, name, line, column, width) for column in range(width)]
    if width == 1:
        entries[0].printed = "\n".join([*([": ".join(titles)] if titles[1:] else []), entries[0].printed])
        return Part("block", line, entries=entries)
    if len(titles) < width:
        titles = [str(number) for number in range(1, width + 1)]
        entries[0].doubts.append(f"its {width} columns have no headings, so they are numbered")
    return Part("block", line, entries=entries, variants=titles[-width:])


def _column(rows: list[Figures], name: str, line: int, column: int, width: int) -> MonsterEntry:
    """One variant. A row with a single value is for them all."""
    fields: Fields = {}
    entry = MonsterEntry(name, f"line {line}", fields, "")
    printed = []
    for row in rows:
        if width > 1 and row.columns:
            label = row.printed.partition(":")[0]
            if len(row.columns) != width:
                entry.doubts.append(f"its {label} has {len(row.columns)} values for {width} columns")
            value = row.columns[min(column, len(row.columns) - 1)]
            row = Figures(dict.fromkeys(row.fields, value), f"{label}: {value}")
        for field, value in row.fields.items():
            fields.setdefault(field, value)
        printed.append(row.printed)
        if row.after:
            add_words(entry, [row.after.lstrip(" .,;)]*_")])
    entry.printed = "\n".join(printed)
    return entry
