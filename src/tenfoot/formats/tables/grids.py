"""Rows of cells, from Markdown or a spreadsheet: which are titles, headers and bodies."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tenfoot.formats.tables import columns, shapes
from tenfoot.formats.tables.columns import BLANKS, Cells, ColumnBlock, counts_something, within_cell_limit
from tenfoot.formats.tables.draft import (
    MAX_COLUMNS,
    Draft,
    PastLimit,
    Unreadable,
    quoted,
    within_row_limit,
)
from tenfoot.formats.tables.headings import (
    MONSTER,
    RESULT,
    Heading,
    heading_of,
    is_header_word,
    is_roll_header,
    names_the_roll,
)
from tenfoot.formats.tables.monster_counts import amount
from tenfoot.formats.tables.ranges import RollRange, is_date, runs_on, spans_in
from tenfoot.formats.text import TOTAL

_ENDS = re.compile(r"(?i)(?:range|roll)?[ _]?(?:min|low|from|start)\w*\|(?:range|roll)?[ _]?(?:max|high|to|end)\w*")
_TWO_NUMBERS = re.compile(r"[0-9]{1,4}\|[0-9]{1,4}\|.*[^\W\d]")
_STAMP = re.compile(r"(?i)[# ]*(?:exported|generated|created|updated|source|author|date|version)(?: \w+)?:")


def drafts(rows: list[Cells], heading: Heading) -> list[Draft]:
    rows = _with_ends_joined(_squared(rows))
    if not rows:
        return []
    rows = shapes.upright(rows)
    if across := list(shapes.matrix(rows, heading)):
        return across
    rows, notes = shapes.rolls_in_front(rows)
    found = []
    for block in _blocks(rows, heading):
        block.notes += notes
        try:
            within_row_limit(block.place, block.body)
            _drop_empty_columns(block)
            special = shapes.square(block) or shapes.two_dice(block) or shapes.by_first_column(block)
            found += special or columns.drafts(block)
        except Unreadable as error:
            found.append(Draft(block.place, fault=str(error)))
    return found


def _squared(rows: list[Cells]) -> list[Cells]:
    """The rows at one width, without the rows and columns that are empty."""
    used = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})
    if len(used) > MAX_COLUMNS:
        raise PastLimit(rows[0].place, "columns", MAX_COLUMNS)
    within_cell_limit(rows)
    return [Cells(n, [cells[at] if at < len(cells) else "" for at in used]) for n, cells in rows if any(cells)]


def _drop_empty_columns(block: ColumnBlock) -> None:
    """Drop the columns that were never filled in, or that belong to a wider table in the same sheet."""
    used = [at for at in range(len(block.body[0].cells)) if any(row.cells[at] for row in block.body)]
    unfilled = [label for at, label in enumerate(block.header) if at not in used]
    alone = len(used) == 1 and block.rolls(used[0]) and len(block.body[0].cells) > 1
    if alone or any(MONSTER.fullmatch(label) or RESULT.fullmatch(label) for label in unfilled):
        raise Unreadable(block.place, "these rolls have no results beside them. Fill them in.")
    if block.header:
        block.header = [block.header[at] for at in used]
    block.body = [Cells(n, [cells[at] for at in used]) for n, cells in block.body]


def _with_ends_joined(rows: list[Cells]) -> list[Cells]:
    """Make one column of two that are headed min and max, or that stand first and can only be those."""
    for top, (_, header) in enumerate(rows[:10]):
        at = next((at for at, pair in enumerate(pairwise(header)) if _ENDS.fullmatch("|".join(pair))), None)
        if at is not None:
            for _, cells in rows[top:]:
                cells[at : at + 2] = ["-".join(filter(None, cells[at : at + 2]))]
            header[at] = "roll"
            return rows
    ends = [(int(row.cells[0]), int(row.cells[1])) for row in rows if _TWO_NUMBERS.match("|".join(row.cells))]
    spans = [(RollRange(low, high),) for low, high in ends if low <= high]
    if len(spans) == len(ends) and runs_on(spans) and any(low < high for low, high in ends):
        for _, cells in rows:
            cells[:2] = ["-".join(dict.fromkeys(filter(None, cells[:2])))]
    return rows


def _blocks(rows: list[Cells], heading: Heading) -> Iterator[ColumnBlock]:
    """Tables that stand one below another. A new one begins where the rolls begin again."""
    column = _roll_column(rows)
    if column is None:
        yield _unnumbered(rows, heading)
        return
    block: ColumnBlock | None = None
    between: list[Cells] = []
    for row in rows:
        cell = row.cells[column]
        rolled = spans_in(cell) or is_date(cell)
        if not rolled and not (block and not between and cell in BLANKS):
            between.append(row)
            continue
        if block is None or (between and _starts_again(block, column, cell)):
            if block:
                yield block
            above, unrolled = _cut_below_header(between, column)
            block = _block(above, heading)
            block.body = unrolled
        else:
            _interrupt(block, between, column)
        block.body.append(row)
        between = []
    if block:
        _interrupt(block, between, column)
        yield block


def _cut_below_header(rows: list[Cells], column: int) -> tuple[list[Cells], list[Cells]]:
    """The rows above the first roll, as those down to the header and those below it whose roll was left blank."""
    ends = [at for at, row in enumerate(rows, start=1) if len(row.filled) > 1 and is_roll_header(row.cells[column])]
    below = rows[ends[-1] :] if ends else []
    # A header may take up two rows, as when Day and Night stand below Encounter.
    if not below or not all(header := rows[ends[-1] - 1].cells):
        return rows, []
    if any(row.cells[column] not in BLANKS for row in below) and not all(map(_is_label, header)):
        return rows, []
    return rows[: ends[-1]], below


def _is_label(cell: str) -> bool:
    return is_header_word(cell) or names_the_roll(cell)


def _roll_column(rows: list[Cells]) -> int | None:
    """The first column that is named as the rolls, or else the first that holds some."""
    for top, row in enumerate(rows[:10]):
        if any(map(spans_in, row.cells)):
            break
        at = next((at for at, cell in enumerate(row.cells) if names_the_roll(cell)), None)
        if at and not heading_of(row.cells[0]).dice and row.cells[0]:
            rolls = [spans for below in rows[top:] if (spans := spans_in(below.cells[at]))]
            if runs_on(sorted(rolls)):
                return at
    for at in range(len(rows[0].cells)):
        cells = [row.cells[at] for row in rows]
        rolled = [place for place, cell in enumerate(cells) if spans_in(cell) or is_date(cell)]
        above = cells[: rolled[0]] if rolled else []
        rising = runs_on(filter(None, map(spans_in, cells)))
        if any(counts_something(cell, first=not at, rising=rising) for cell in above):
            continue
        if at and not rising and sum(bool(heading_of(cell).dice and amount(cell)) for cell in cells) > 1:
            continue  # These are numbers appearing, of which some are plain.
        headed = any(map(is_roll_header, above[-1:])) or (not at and any(map(names_the_roll, above)))
        most = 2 * len(rolled) >= sum(cell not in BLANKS for cell in cells) - 2
        if rolled and ((most and (rising or headed)) or (not at and (most or headed))):
            return at
    return None


def _starts_again(block: ColumnBlock, column: int, cell: str) -> bool:
    first = next((spans for row in block.body if (spans := spans_in(row.cells[column]))), ())
    last = next((spans for row in reversed(block.body) if (spans := spans_in(row.cells[column]))), ())
    spans = spans_in(cell)
    return bool(first and spans) and (spans[0].low <= first[0].low + 2 and spans[0].low <= last[-1].high)


def _interrupt(block: ColumnBlock, rows: list[Cells], column: int) -> None:
    """Deal with the rows inside or below a table that have no roll."""
    for row in rows:
        cell, filled = row.cells[column], row.filled
        if row.cells == block.header:  # It is printed again on a new page.
            continue
        if (len(filled) > 1 and not TOTAL.fullmatch(cell)) or cell[:1].isdigit():
            block.body.append(row)
        else:
            block.notes.append((row.place, f"{quoted(filled[0])} has no roll, so it is left out."))


def _block(above: list[Cells], heading: Heading) -> ColumnBlock:
    """A block with the header and the title that these rows give."""
    header: list[str] = []
    if above and (len(above[-1].filled) > 1 or len(above[-1].cells) == 1 or _is_lone_header(above[-1])):
        *above, (_, header) = above
    block = ColumnBlock(heading, header)
    titles = [row for row in above if not any(re.search("[0-9]", cell) for cell in row.cells[1:]) or not header]
    titles = [row for row in titles if not _STAMP.match(row.cells[0])]
    if titles:
        own = heading_of(" ".join(filter(None, titles[0].cells)))
        block.heading = Heading(heading.title or own.title, own.dice or heading.dice, own.modified or heading.modified)
    for row in above:
        if len(row.filled) > 1:
            block.notes.append((row.place, f"{quoted(' '.join(row.cells))} is above the header, so it is not a row."))
    return block


def _is_lone_header(row: Cells) -> bool:
    cell = "".join(row.cells)
    return not row.cells[0] or is_header_word(cell) or not heading_of(cell).title


def _unnumbered(rows: list[Cells], heading: Heading) -> ColumnBlock:
    """A block with no rolls. Its first full row is the header, unless it holds a number appearing."""
    top = next((at for at, row in enumerate(rows) if len(row.filled) > 1), 0)
    is_header = len(rows) > top + 1 and not any(map(amount, rows[top].cells[1:]))
    first = top + 1 if is_header else top
    block = _block(rows[:first], heading)
    block.body = rows[first:]
    if is_header and not any(is_header_word(cell) or is_roll_header(cell) for cell in block.header):
        block.notes.append((rows[top].place, f"{quoted(', '.join(block.header))} is taken as the header."))
    return block
