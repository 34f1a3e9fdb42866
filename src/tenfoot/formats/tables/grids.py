"""Rows of cells, from Markdown or a spreadsheet: which are titles, headers and bodies."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tenfoot.formats.tables import columns
from tenfoot.formats.tables.appearing import amount
from tenfoot.formats.tables.columns import BLANKS, Block, Cells
from tenfoot.formats.tables.draft import MAX_COLUMNS, Draft, Entry, PastLimit, Unreadable, quoted, within_row_limit
from tenfoot.formats.tables.headings import NUMBER, WEIGHT, Heading, heading_of, is_header_word, is_roll_header
from tenfoot.formats.tables.ranges import Span, follows, is_date, runs_on, spans_in

_ENDS = re.compile(r"(?i)(?:range|roll)?[ _]?(?:min|low|from|start)\w*\|(?:range|roll)?[ _]?(?:max|high|to|end)\w*")


def drafts(rows: list[Cells], heading: Heading) -> list[Draft]:
    rows = _with_ends_joined(_squared(rows))
    if not rows:
        return []
    if across := list(_matrix(rows, heading)):
        return across
    found = []
    for block in _blocks(rows, heading):
        try:
            within_row_limit(block.place, block.body)
            _drop_empty_columns(block)
            found += _crossed(block) or columns.drafts(block)
        except Unreadable as error:
            found.append(Draft(block.place, fault=str(error)))
    return found


def _squared(rows: list[Cells]) -> list[Cells]:
    """The rows at one width, without the rows and columns that are empty."""
    used = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})
    if len(used) > MAX_COLUMNS:
        raise PastLimit(rows[0].place, "columns", MAX_COLUMNS)
    return [Cells(n, [cells[at] if at < len(cells) else "" for at in used]) for n, cells in rows if any(cells)]


def _drop_empty_columns(block: Block) -> None:
    """A table may be narrower than another in the same sheet, or have a column that was never filled in."""
    used = [at for at in range(len(block.body[0].cells)) if any(row.cells[at] for row in block.body)]
    if len(used) == 1 and block.rolls(used[0]) and len(block.body[0].cells) > 1:
        raise Unreadable(block.place, "these rolls have no results beside them. Fill them in.")
    block.header = [block.header[at] for at in used if block.header]
    block.body = [Cells(n, [cells[at] for at in used]) for n, cells in block.body]


def _with_ends_joined(rows: list[Cells]) -> list[Cells]:
    """Make one column of two that are headed min and max."""
    for top, (_, header) in enumerate(rows[:10]):
        at = next((at for at, pair in enumerate(pairwise(header)) if _ENDS.fullmatch("|".join(pair))), None)
        if at is not None:
            for _, cells in rows[top:]:
                cells[at : at + 2] = ["-".join(filter(None, cells[at : at + 2]))]
            header[at] = "roll"
            break
    return rows


def _blocks(rows: list[Cells], heading: Heading) -> Iterator[Block]:
    """Tables that stand one below another. A new one begins where the rolls begin again."""
    column = _roll_column(rows)
    if column is None:
        yield _unnumbered(rows, heading)
        return
    block: Block | None = None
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
            block = _block(between, heading)
        else:
            _interrupt(block, between, column)
        block.body.append(row)
        between = []
    if block:
        _interrupt(block, between, column)
        yield block


def _roll_column(rows: list[Cells]) -> int | None:
    """The first column that holds rolls."""
    for at in range(len(rows[0].cells)):
        cells = [row.cells[at] for row in rows]
        rolled = [place for place, cell in enumerate(cells) if spans_in(cell) or is_date(cell)]
        header = cells[rolled[0] - 1] if rolled and rolled[0] else ""
        rising = runs_on(filter(None, map(spans_in, cells)))
        if at and (NUMBER.fullmatch(header) or WEIGHT.fullmatch(header)):
            continue
        if not at and WEIGHT.fullmatch(header) and not (header == "%" and rising):
            continue
        most = 2 * len(rolled) >= sum(cell not in BLANKS for cell in cells) - 2
        if rolled and (is_roll_header(header) or (most and (rising or not at))):
            return at
    return None


def _starts_again(block: Block, column: int, cell: str) -> bool:
    first = next((spans for row in block.body if (spans := spans_in(row.cells[column]))), ())
    last = next((spans for row in reversed(block.body) if (spans := spans_in(row.cells[column]))), ())
    spans = spans_in(cell)
    return bool(first and spans) and (spans[0].low <= first[0].low + 2 and spans[0].low <= last[-1].high)


def _interrupt(block: Block, rows: list[Cells], column: int) -> None:
    """Deal with the rows inside or below a table that have no roll."""
    for row in rows:
        cell, filled = row.cells[column], [cell for cell in row.cells if cell]
        if row.cells == block.header:  # It is printed again on a new page.
            continue
        if len(filled) > 1 or cell[:1].isdigit():
            block.body.append(row)
        else:
            block.notes.append((row.place, f"{quoted(filled[0])} has no roll, so it is left out."))


def _block(above: list[Cells], heading: Heading) -> Block:
    """A block with the header and the title that these rows give."""
    header: list[str] = []
    if above and (sum(map(bool, above[-1].cells)) > 1 or len(above[-1].cells) == 1 or _is_lone_header(above[-1])):
        *above, (_, header) = above
    block = Block(heading, header)
    titles = [row for row in above if not any(re.search("[0-9]", cell) for cell in row.cells[1:]) or not header]
    if titles:
        own = heading_of(" ".join(filter(None, titles[0].cells)))
        block.heading = Heading(heading.title or own.title, own.dice or heading.dice)
    for row in above:
        if sum(map(bool, row.cells)) > 1:
            block.notes.append((row.place, f"{quoted(' '.join(row.cells))} is above the header, so it is not a row."))
    return block


def _is_lone_header(row: Cells) -> bool:
    cell = "".join(row.cells)
    return not row.cells[0] or is_header_word(cell) or not heading_of(cell).title


def _unnumbered(rows: list[Cells], heading: Heading) -> Block:
    """With no rolls, the first full row is the header, unless it holds a number appearing."""
    top = next((at for at, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0)
    is_header = len(rows) > top + 1 and not any(map(amount, rows[top].cells[1:]))
    block = _block(rows[: top + is_header], heading)
    block.body = rows[top + is_header :]
    if is_header and not any(is_header_word(cell) or is_roll_header(cell) for cell in block.header):
        block.notes.append((rows[top].place, f"{quoted(', '.join(block.header))} is taken as the header."))
    return block


def _matrix(rows: list[Cells], heading: Heading) -> Iterator[Draft]:
    """A grid whose cells are rolls and whose header holds the results. Each of its rows is a table."""
    tops = [_top_of_run(row.cells[1:]) for row in rows]
    start = len(rows)
    while start and tops[start - 1] and tops[start - 1] == tops[-1]:
        start -= 1
    if not 0 < start < len(rows) - 1:
        return
    header = rows[start - 1].cells
    caption = "".join(rows[start - 2].cells[1:]) if start > 1 else ""
    for row in rows[start:]:
        draft = Draft(row.place, heading.title, dice=heading.dice, column=f"{header[0]} {row.cells[0]}".strip())
        for result, cell in zip(header[1:], row.cells[1:], strict=True):
            text = f"{caption} {result}" if caption and result.isdigit() else result
            if spans := spans_in(cell):
                draft.entries.append(Entry(row.place, f"[[{text}]]" if text else "", spans))
        draft.note(row.place, "the rolls run across, so this row is a table, and the header holds its results.")
        yield draft


def _top_of_run(cells: list[str]) -> int:
    """The highest roll, if these cells hold only rolls that run on from 1."""
    rolls = [spans_in(cell) for cell in cells if cell not in BLANKS]
    if len(cells) < 2 or not rolls or not all(rolls) or rolls[0][0].low != 1:
        return 0
    return rolls[-1][-1].high if all(follows(*pair) for pair in pairwise(rolls)) else 0


def _crossed(block: Block) -> list[Draft]:
    """A d66 laid out as a square, with the tens down and the units across."""
    faces = [str(face) for face in range(1, 7)]
    corner = block.header[0] if block.header else ""
    if block.header[1:] != faces or [row.cells[0] for row in block.body] != faces:
        return []
    if not re.search(r"(?i)d66|d6\W+d6", f"{corner} {block.heading.dice}") and corner:
        return []
    draft = Draft(block.place, block.heading.title, dice="d66")
    for tens, row in enumerate(block.body, start=1):
        rolls = [Span(10 * tens + units, 10 * tens + units) for units in range(1, 7)]
        draft.entries += [Entry(row.place, cell, (roll,)) for roll, cell in zip(rolls, row.cells[1:], strict=True)]
    draft.note(block.place, "this square is read as a d66, with the first die down and the second across.")
    return [draft]
