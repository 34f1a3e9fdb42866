"""Grids that are not laid out as a column of rolls beside columns of results."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tenfoot.formats.tables import columns
from tenfoot.formats.tables.columns import BLANKS, Cells, ColumnBlock
from tenfoot.formats.tables.draft import Draft, DraftRow, Unreadable
from tenfoot.formats.tables.headings import Heading, heading_of, is_roll_header, names_the_roll
from tenfoot.formats.tables.monster_counts import amount
from tenfoot.formats.tables.ranges import RollRange, follows, spans_in


def upright(rows: list[Cells]) -> list[Cells]:
    """Turn a table whose rolls run along its top."""
    (line, top), *below = rows
    sideways = below and len(top) > 2 and is_roll_header(top[0]) and _top_of_run(top[1:])
    if not sideways or any(spans_in(row.cells[0]) for row in below):
        return rows
    return [Cells(line, list(column)) for column in zip(*(row.cells for row in rows), strict=True)]


def rolls_in_front(rows: list[Cells]) -> tuple[list[Cells], list[tuple[str, str]]]:
    """With no header, the last column holds rolls if they run on from 1. The notes say what was made of the first."""
    body = [row for row in rows if len(row.filled) > 1]
    firsts, lasts = [row.cells[0] for row in body], [row.cells[-1] for row in body]
    if len(body) < 3 or len(body[0].cells) < 3 or not (all(map(amount, firsts)) and all(map(spans_in, lasts))):
        return rows, []
    if not _top_of_run(lasts) or any(spans_in(row.cells[-2]) for row in body):
        return rows, []
    if _top_of_run(firsts) == len(body):
        front, reading = [-1], "the last holds the rolls, and the first only numbers the rows"
    elif _top_of_run(firsts):
        front, reading = [0, -1], "the first and the last each hold a table's rolls"
    else:
        front, reading = [-1, 0], "the last holds the rolls, and the first the numbers appearing"
    for _, cells in body:
        cells[:] = [*(cells[at] for at in front), *cells[1:-1], ""][: len(cells)]
    return rows, [(body[0].place, f"no header names the columns, so it is taken that {reading}. If not, add one.")]


def matrix(rows: list[Cells], heading: Heading) -> Iterator[Draft]:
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
                draft.entries.append(DraftRow(row.place, f"[[{text}]]" if text else "", spans))
        draft.note(row.place, "the rolls run across, so this row is a table, and the header holds its results.")
        yield draft


def _top_of_run(cells: list[str]) -> int:
    """The highest roll, if these cells hold only rolls that run on from 1."""
    rolls = [spans_in(cell) for cell in cells if cell not in BLANKS]
    if len(cells) < 2 or not rolls or not all(rolls) or rolls[0][0].low != 1:
        return 0
    return rolls[-1][-1].high if all(follows(*pair) for pair in pairwise(rolls)) else 0


def square(block: ColumnBlock) -> list[Draft]:
    """A d66 laid out as a square, with the tens down and the units across."""
    faces = [str(face) for face in range(1, 7)]
    corner = block.header[0] if block.header else ""
    if block.header[1:] != faces or [row.cells[0] for row in block.body] != faces:
        return []
    if not re.search(r"(?i)d66|d6\W+d6", f"{corner} {block.heading.dice}") and corner:
        return []
    draft = Draft(block.place, block.heading.title, dice="d66")
    for tens, row in enumerate(block.body, start=1):
        rolls = [RollRange(10 * tens + units, 10 * tens + units) for units in range(1, 7)]
        draft.entries += [DraftRow(row.place, cell, (roll,)) for roll, cell in zip(rolls, row.cells[1:], strict=True)]
    draft.note(block.place, "this square is read as a d66, with the first die down and the second across.")
    return [draft]


def by_first_column(block: ColumnBlock) -> list[Draft]:
    """Tables in one grid, whose first column says which of them each row is in, as Terrain or Level may."""
    if len(block.header) < 3 or names_the_roll(block.label(0)) or not names_the_roll(block.label(1)):
        return []
    parts: dict[str, list[Cells]] = {}
    key = ""
    for line, (first, *cells) in block.body:
        key = first or key
        parts.setdefault(key, []).append(Cells(line, cells))
    starts = {spans[0].low if (spans := spans_in(rows[0].cells[0])) else None for rows in parts.values()}
    if len(parts) < 2 or len(starts) > 1 or None in starts or len(parts) == len(block.body):
        return []
    found = []
    for key, rows in parts.items():
        label = f"{block.label(0)} {key}" if key[:1].isdigit() else key
        made = columns.drafts(ColumnBlock(block.heading, block.header[1:], rows, block.notes))
        for draft in made:
            draft.column = f"{label} {draft.column}" if len(made) > 1 else label
        found += made
    return found


def two_dice(block: ColumnBlock) -> list[Draft]:
    """A grid where one die picks a group and a second picks a row in it. They are read as the digits of one roll."""
    dice = [re.fullmatch(r"(?i)1?d([0-9]{1,2})", heading_of(label).dice) for label in block.header[:2]]
    if len(block.header) != 3 or not (dice[0] and dice[1]) or sum(s[0].low == 1 for s in block.rolls(1)) < 2:
        return []
    first, second = int(dice[0][1]), int(dice[1][1])
    step = 10 if second < 10 else 100
    draft = Draft(block.place, block.heading.title, dice=f"d{first}x{step}+d{second}")
    group: tuple[RollRange, ...] = ()
    for row in block.body:
        group, inner = spans_in(row.cells[0]) if row.cells[0] else group, spans_in(row.cells[1])
        if not (group and inner) or inner[-1].high > second:
            raise Unreadable(row.place, "this row needs a roll for each of the two dice. Write them like 4 or 1-3.")
        faces = [face for face in range(1, first + 1) if any(low <= face <= high for low, high in group)]
        spans = tuple(RollRange(step * face + max(low, 1), step * face + high) for face in faces for low, high in inner)
        if spans:
            draft.entries.append(DraftRow(row.place, row.cells[2], spans))
    draft.note(block.place, f"the two dice are read as one roll, with the first counting {step} times.")
    return [draft]
