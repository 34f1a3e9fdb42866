"""CSV and its kin: cells parted by commas, semicolons, tabs, pipes or runs of spaces."""

import csv
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from tenfoot.formats.tables import grids
from tenfoot.formats.tables.columns import Cells, within_cell_limit
from tenfoot.formats.tables.draft import MAX_COLUMNS, Draft, SourceLine, Unreadable
from tenfoot.formats.tables.headings import Heading, is_header_word, is_roll_header
from tenfoot.formats.tables.markup import unstyled, without_html
from tenfoot.formats.tables.ranges import is_date, opening_of, runs_on, spans_in

_SPACES = " "
_SAMPLE = 200
_SLACK = 2
"""How many spaces before its heading a cell may start."""
_HIDDEN, _SHOWN = str.maketrans('|"', "\ufdd0\ufdd1"), str.maketrans("\ufdd0\ufdd1", '|"')
"""Hides marks from the CSV reader, as code points that Unicode keeps out of text."""


def drafts(lines: list[SourceLine], separators: str = "\t|;, ", heading: Heading | None = None) -> list[Draft]:
    """The tables in these lines, or none if they are not in columns."""
    if lines and (named := re.fullmatch(r"(?i)sep=(.)", lines[0].text.strip(" "))) and named[1] in separators:
        lines, separators = lines[1:], named[1]
    sample = [line for line in lines if line.text.strip()][:_SAMPLE]
    separators = "".join(each for each in separators if any(each in line.text for line in sample))
    for test in (_has_rolls, _has_header):
        for separator in separators:
            # A quote that is never closed swallows the rest, so the lines are also tried one by one.
            parts = ([sample], [[line] for line in sample])
            tries = ([row for lines in part for row in _rows(lines, separator, strict=False)] for part in parts)
            if any(test(rows, separator, sample) for rows in tries):
                rows = _rows(lines, separator, strict=True)
                within_cell_limit(rows)
                rows = _rejoined(rows, separator)
                return grids.drafts([Cells(n, [*map(tidied, cells)]) for n, cells in rows], heading or Heading("", ""))
    return []


def _rows(lines: list[SourceLine], separator: str, *, strict: bool) -> list[Cells]:
    if separator == _SPACES:
        return list(_aligned(lines))
    reader = csv.reader((_guarded(text, separator) + "\n" for _, text in lines), delimiter=separator)
    rows, start = [], 0
    try:
        for cells in reader:
            if strict and cells and cells[-1].endswith("\n") and reader.line_num == len(lines) > start + 1:
                raise csv.Error
            if any(cell.strip() for cell in cells):
                while not cells[-1] and len(cells) > MAX_COLUMNS:  # A sheet may be saved with thousands of empty ones.
                    cells.pop()
                kept = cells if strict else cells[: MAX_COLUMNS + 1]
                rows.append(Cells(lines[start].number, [cell and cell.translate(_SHOWN) for cell in kept]))
            start = reader.line_num
    except csv.Error:
        if strict:
            raise Unreadable(lines[start].place, 'a quote (") opens here and is never closed. Close it.') from None
    return rows


def _aligned(lines: list[SourceLine]) -> Iterator[Cells]:
    """Cells parted by runs of spaces. In a row that lacks some, each goes to the heading that it stands under."""
    starts: list[int] = []
    for number, text in lines:
        found = list(re.finditer(r"\S+(?: \S+)*", text))
        cells = [cell[0] for cell in found]
        if len(cells) > 2 and is_roll_header(cells[0]):
            starts = [cell.start() for cell in found]
        elif 0 < len(cells) < len(starts) <= MAX_COLUMNS:
            cells = [""] * len(starts)
            for cell in found:
                at = max(bisect_right(starts, cell.start() + _SLACK) - 1, 0)
                cells[at] = f"{cells[at]} {cell[0]}".strip()
        if text.strip("-= "):
            yield Cells(number, cells)


def _guarded(text: str, separator: str) -> str:
    """A line with plain quotes round its cells, and with the quotes of speech and the pipes of wikilinks hidden."""
    if not re.search(r'["“\[]', text):
        return text
    edge = re.escape(separator)
    text = re.sub(rf"(^|{edge}) *“([^“”]*)” *(?={edge}|$)", r'\1"\2"', text)
    text = re.sub(rf'(^|{edge}) +(?="[^"]*" *(?:{edge}|$))', r"\1", text)
    innocent = rf'\[\[[^\[\]"]{{0,300}}\]\]|(?<![^{edge}])"[^"{edge}]+"(?= *[^" {edge}])'
    return re.sub(innocent, lambda found: found[0].translate(_HIDDEN), text)


def _has_rolls(rows: list[Cells], separator: str, lines: list[SourceLine]) -> bool:
    """Whether most rows have a roll in a cell of its own."""
    filled = [[cell for cell in map(tidied, row.cells) if cell] for row in rows]
    wide = [cells for cells in filled if len(cells) > 1]
    rolled = [cells for cells in wide if spans_in(cells[0]) or is_date(cells[0])]
    rolled = [cells for cells in rolled if separator != "," or not re.match(r"0[0-9]{2}\b", cells[1])]  # As in 1,000.
    if separator == _SPACES:  # Only a header shows that these are columns, and not loose typing.
        width = next((len(cells) for cells in wide if len(cells) > 2 and is_roll_header(cells[0])), 0)
        return max(map(len, rolled), default=-1) == width
    openings = [opening.spans for line in lines if (opening := opening_of(unstyled(line.text)))]
    # "1,2 Bats" is for rolls of 1 and 2 if the next line is for 3, and is two bats if the next line is for 2.
    listed = separator == "," and any(len(spans) > 1 for spans in openings)
    firsts = [spans for cells in rolled if (spans := spans_in(cells[0]))]
    if (
        listed
        and runs_on((span,) for spans in openings for span in spans)
        and not (len(firsts) >= len(openings) and runs_on(firsts))
    ):
        return False
    if len(rolled) == 1:
        return len(openings) < 2 and (len(wide) == len(rows) == 1 or is_roll_header(wide[0][0]))
    return bool(rolled) and 2 * len(rolled) >= max(len(openings), len(wide) - 4)


def _has_header(rows: list[Cells], separator: str, lines: list[SourceLine]) -> bool:
    """Whether rows with no rolls in front still have columns. In a sentence a comma has a space after it."""
    wide = [row.cells for row in rows if sum(bool(cell.strip()) for cell in row.cells) > 1]
    if separator == _SPACES or len(wide) < 2:
        return False
    if all(is_header_word(tidied(cell)) for cell in wide[0] if cell.strip()):
        return True
    for column in list(zip(*(cells[:MAX_COLUMNS] for cells in wide), strict=False))[1:]:  # The rolls may stand later.
        rolls = [spans for cell in column if (spans := spans_in(tidied(cell)))]
        if 2 * len(rolls) > len(rows) and rolls[0][0].low == 1 < rolls[0][-1].high and runs_on(rolls):
            return True
    columned = [cells for cells in wide if separator in "\t|" or re.match(r"(?! |[0-9]{3}\b)", cells[1])]
    return len(columned) == len(wide) and 2 * len(wide) > len(rows) and not opening_of(tidied(wide[1][0]))


def _rejoined(rows: list[Cells], separator: str) -> list[Cells]:
    """Put together the cells that a sentence's own commas have split."""
    if separator not in ",;":
        return rows
    first = next((at for at, row in enumerate(rows) if spans_in(tidied(row.cells[0]))), None)
    if first is None:
        return rows
    header = rows[first - 1].cells if first and len(rows[first - 1].cells) > 1 else None
    widths = Counter(len(row.cells) for row in rows[first:])
    spaced = all(re.match(r" |[0-9]{3} ", cell) for row in rows[first:] for cell in row.cells[2:] if cell)
    if header:
        width = len(header)
    elif spaced:
        width = 2
    else:
        width = min(width for width in widths if width > 1)
    for _, cells in rows[first:]:
        while len(cells) > width and not cells[-1].strip():
            cells.pop()
        if not spans_in(tidied(cells[0])):  # A later table may be wider.
            width = max(len(cells), 2) if is_roll_header(tidied(cells[0])) else width
            continue
        while len(cells) > width:
            at = next((at for at in range(2, len(cells)) if cells[at].startswith(" ")), width)
            cells[at - 1 : at + 1] = [separator.join(cells[at - 1 : at + 1])]
    return rows


def tidied(cell: str) -> str:
    """A cell without the guards that keep a spreadsheet from taking a range for a date."""
    return cell and re.sub(r"""^(?:'|=")([0-9][-–0-9 ]*)"?$""", r"\1", unstyled(without_html(cell)))
