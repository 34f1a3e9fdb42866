"""What each column of a grid is for: rolls, results, the number appearing, or details."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from tenfoot.formats.tables import headings
from tenfoot.formats.tables.die import totals_of
from tenfoot.formats.tables.draft import MAX_CELLS, Draft, DraftRow, PastLimit, Unreadable, quoted, refuse_dates
from tenfoot.formats.tables.headings import Heading, heading_of, is_roll_header, names_the_roll
from tenfoot.formats.tables.markup import unlinked
from tenfoot.formats.tables.monster_counts import amount
from tenfoot.formats.tables.ranges import RollRange, follows, is_date, runs_on, spans_in

BLANKS = ("", "-", "--", "–", "—", "n/a", "N/A")


class Cells(NamedTuple):
    line: int
    cells: list[str]

    @property
    def place(self) -> str:
        return f"line {self.line}"

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def within_cell_limit(rows: list[Cells]) -> None:
    if sum(len(row.cells) - row.cells.count("") for row in rows) > MAX_CELLS:
        raise PastLimit(rows[0].place, "cells", MAX_CELLS)


@lru_cache(maxsize=256)
def _words_of(cell: str) -> str:
    return unlinked(cell)[0]


class ColumnBlock(Struct):
    """One grid, which may hold several tables."""

    heading: Heading
    header: list[str]
    body: list[Cells] = []
    notes: list[tuple[str, str]] = []

    @property
    def place(self) -> str:
        return self.body[0].place

    def label(self, column: int) -> str:
        return _words_of(self.header[column]) if self.header else ""

    def headed(self, words: re.Pattern[str]) -> list[int]:
        return [column for column in range(len(self.header)) if words.fullmatch(self.label(column))]

    def filled(self, column: int) -> list[str]:
        return [row.cells[column] for row in self.body if row.cells[column] not in BLANKS]

    def rolls(self, column: int) -> list[tuple[RollRange, ...]]:
        return [spans for cell in self.filled(column) if (spans := spans_in(cell))]


class ResultColumn(Struct):
    """A column of results, with the columns that say more about them."""

    column: int
    number: int | None = None
    details: list[int] = []


def drafts(block: ColumnBlock) -> list[Draft]:
    found: list[Draft] = []
    groups = list(_groups(block))
    for rolls, others in groups:
        results = _results(block, others)
        made = [_draft(block, roll, result, rolls) for roll in rolls for result in results]
        if len(rolls) == 1 and _is_folded(found[-len(made) :], made):
            for left, right in zip(found[-len(made) :], made, strict=True):
                left.entries += right.entries
                left.notes += right.notes
            continue
        labels = [(roll, result.column) for roll in rolls for result in results]
        for draft, (roll, column) in zip(made, labels, strict=True):
            parts = [heading_of(block.label(roll)).title] if roll is not None and len(rolls) > 1 else []
            if len(results) > 1 or not parts:
                parts.append(block.label(column))
            draft.column = " ".join(filter(None, parts))
        found += made
    found = [draft for draft in found if draft.entries]
    for number, draft in enumerate(found, start=1):
        if len(found) > 1:
            draft.column = draft.column or f"column {number}"
        elif draft.title or headings.RESULT.fullmatch(draft.column):
            draft.aliases, draft.column = [draft.column], ""
    return found


def _groups(block: ColumnBlock) -> Iterator[tuple[list[int | None], list[int]]]:
    """Each run of roll columns, with the other columns that those rolls lead to."""
    width = len(block.body[0].cells)
    rolled: list[int] = []
    named = [at for at in range(width) if names_the_roll(block.label(at)) and runs_on(sorted(block.rolls(at)))]
    # Before a column that is named as the rolls, numbers are levels, pages or ids.
    for column in range(named[0] if named and not _is_rolled_first(block) else 0, width):
        if _holds_rolls(block, column, rolled):
            rolled.append(column)
    runs = [list(run) for _, run in groupby(range(width), key=rolled.__contains__)]
    if len(runs) == 1:  # The results, if there are any rolls, are numbers too.
        if rolled and width > 1:
            yield [0], runs[0][1:]
        else:
            yield [None], runs[0]
    elif runs[0][0] not in rolled:
        yield [*runs[1]], [column for run in (runs[0], *runs[2:]) for column in run]
    else:
        if len(runs) % 2:
            runs[-2:] = [runs[-2] + runs[-1]]
        for rolls, others in zip(runs[::2], runs[1::2], strict=True):
            yield [*rolls], others


def _is_rolled_first(block: ColumnBlock) -> bool:
    """Whether the first column is a table's rolls although a later one has the name, as when two stand side by side."""
    label = block.label(0)
    return names_the_roll(label) or bool(heading_of(label).dice) or (not label and runs_on(block.rolls(0)))


def counts_something(label: str, *, first: bool, rising: bool) -> bool:
    """Whether a column's numbers are weights or numbers appearing. Under "No." or "%" they may yet be rolls."""
    if headings.WEIGHT.fullmatch(label):
        return not (label == "%" and rising)
    return bool(headings.NUMBER.fullmatch(label)) and not (first and rising and is_roll_header(label))


def _holds_rolls(block: ColumnBlock, column: int, earlier: list[int]) -> bool:
    label, cells, rolls = block.label(column), block.filled(column), block.rolls(column)
    rising = runs_on(rolls)
    if counts_something(label, first=not column, rising=rising) or (column and _is_detail(block, column)):
        return label == block.label(0) and 0 in earlier
    if earlier and headings.LEVEL.fullmatch(label):
        return label == block.label(0)
    if 2 * (len(rolls) + sum(map(is_date, cells))) < max(len(cells), 1):
        return False
    if not column or is_roll_header(label):
        return True
    if not earlier:
        return rising or (len(rolls) == 1 < len(block.body) and rolls[0][0].low == 1 < rolls[0][-1].high)
    # Numbers that merely count up beside the rolls are results, such as levels.
    before = block.rolls(earlier[-1])
    ranged = len(cells) < len(block.body) or any(spans[0].low < spans[-1].high for spans in rolls)
    folded = bool(before and rolls) and follows(before[-1], rolls[0])
    return folded or (ranged and bool(before and rolls) and rolls[0][0].low <= 3 and (rising or len(rolls) == 1))


def _is_detail(block: ColumnBlock, column: int) -> bool:
    label = block.label(column)
    return bool(headings.DETAIL.fullmatch(label) or (headings.FIGURE.fullmatch(label) and _has_figures(block)))


def _has_figures(block: ColumnBlock) -> bool:
    """Whether several columns make up a stat block. Headed Skill and Save, they might instead be lists of words."""
    figures = block.headed(headings.FIGURE)
    return len(figures) > 1 and any(re.search("[0-9]", cell) for at in figures for cell in block.filled(at)[:3])


def _results(block: ColumnBlock, columns: list[int]) -> list[ResultColumn]:
    numbers = [column for column in columns if len(columns) > 1 and _holds_numbers(block, column)]
    weights = block.headed(headings.WEIGHT) if len(columns) > 1 else []
    others = [column for column in columns if column not in numbers and column not in weights]
    subject = _subject(block, others)
    only_one = subject is not None and (len(numbers) == 1 or _has_figures(block) or _has_levels(block, subject))
    results: list[ResultColumn] = []
    leading: list[int] = []
    for column in others:
        if only_one:
            describes = column != subject
        elif results:
            doing = headings.DOING.fullmatch(block.label(column)) and _names_monsters(block, results[-1].column)
            describes = bool(doing) or _is_detail(block, column)
        else:
            describes = (subject is not None and _is_detail(block, column)) or _only_counts(block, column, others)
        if describes:
            (results[-1].details if results else leading).append(column)
        else:
            results.append(ResultColumn(column, details=[] if results else leading))
    if not results:
        return [ResultColumn(columns[0], details=columns[1:])]
    leads = numbers and numbers[0] < results[0].column
    for column in numbers:
        near = [result for result in results if (result.column > column) == bool(leads)] or results
        result = near[0 if leads else -1]
        if result.number is None:
            result.number = column
        else:
            result.details.append(column)
    return results


def _subject(block: ColumnBlock, columns: list[int]) -> int | None:
    """The one column that names the monsters, of which the others then say more."""
    for words in (headings.MONSTER, headings.NAME):
        if named := [column for column in block.headed(words) if column in columns]:
            return named[0] if len(named) == 1 else None
    return None


def _only_counts(block: ColumnBlock, column: int, columns: list[int]) -> bool:
    """Whether a column of levels or ids stands before the results."""
    label = block.label(column)
    counts = headings.SCALE.fullmatch(label) or headings.ROLL.fullmatch(label)
    return bool(counts) and column != columns[-1] and all(map(spans_in, block.filled(column)))


def _holds_numbers(block: ColumnBlock, column: int) -> bool:
    if label := block.label(column):
        return bool(headings.NUMBER.fullmatch(label))
    cells = [unlinked(cell)[0] for cell in block.filled(column)]
    return bool(cells) and all(map(amount, cells))


def _names_monsters(block: ColumnBlock, column: int) -> bool:
    return bool(headings.MONSTER.fullmatch(block.label(column)))


def _has_levels(block: ColumnBlock, column: int) -> bool:
    """Whether this column names monsters, and another gives their levels."""
    return _names_monsters(block, column) and any(map(block.rolls, block.headed(headings.LEVEL)))


def _draft(block: ColumnBlock, roll: int | None, result: ResultColumn, rolls: list[int | None]) -> Draft:
    """The table that one of the columns of `rolls` makes with one of results."""
    label = block.label(result.column if roll is None else roll)
    draft = Draft(block.place, block.heading.title, dice=heading_of(label).dice or block.heading.dice)
    draft.modified = heading_of(label).modified or block.heading.modified
    unrolled: list[DraftRow] = []
    for place, note in block.notes:
        draft.note(place, note)
    levelled = _has_levels(block, result.column) and not _has_figures(block)
    if levelled:
        advice = 'If they are the dungeon\'s, head them "Dungeon level".'
        draft.encounter_notes.append((block.place, f"the levels are taken as the monsters' own. {advice}"))
    for row in block.body:
        entry = _entry(block, row, result)
        entry.levelled = levelled
        cell = "" if roll is None else row.cells[roll]
        refuse_dates(row.place, cell, entry.number)
        entry.spans = spans_in(cell)
        if entry.text in ('"', "〃", "”") and draft.entries:
            entry.text = draft.entries[-1].text
        if entry.spans or (roll is None and entry.text not in BLANKS):
            _place(draft, unrolled, before=entry.spans[0].low if unrolled else 0)
            draft.entries.append(entry)
            unrolled = []
        elif cell not in BLANKS:
            raise Unreadable(row.place, f"{quoted(cell)} is not a roll. Write it like 4, 1-3 or 16+.")
        elif entry.text not in BLANKS and not cell and not any(row.cells[at] for at in rolls if at is not None):
            unrolled.append(entry)
    _place(draft, unrolled, before=max(totals_of(draft.dice), default=0) + 1)
    weights = next((at for at in range(len(block.header)) if headings.WEIGHT.fullmatch(block.label(at))), None)
    if roll is None and weights is not None and weights != result.column:
        cells = [row.cells[weights] for row in block.body if row.cells[result.column] not in BLANKS]
        draft.weigh([int(found[1]) if (found := re.fullmatch(r"([0-9]{1,4}) ?%?", cell)) else cell for cell in cells])
    elif roll is None and not draft.dice:
        draft.doubt = "the rows have no rolls" if len(block.body[0].cells) > 1 or len(block.body) < 2 else ""
    elif roll is not None and len(rolls) == 1 and not draft.dice and headings.SCALE.fullmatch(label):
        draft.doubt = f"{quoted(label)} is not a die"
    return draft


def _entry(block: ColumnBlock, row: Cells, result: ResultColumn) -> DraftRow:
    figures, details = [], []
    # A cell that spans several columns of a web page is repeated in each.
    blanks = (*BLANKS, row.cells[result.column])
    for column in result.details:
        cell, label = row.cells[column], re.sub("(?i)notes?|stats", "", block.label(column))
        if cell not in blanks and headings.FIGURE.fullmatch(label):
            figures.append(f"{label.rstrip(':.')} {cell}")
        elif cell not in blanks:
            needs_label = cell.isdigit() or (len(cell) < 8 and len(label) < 7)
            details.append(f"{label} {cell}".strip() if needs_label else cell)
    number = "" if result.number is None or row.cells[result.number] in blanks else row.cells[result.number]
    detail = ". ".join(filter(None, (", ".join(figures), ", ".join(details))))
    return DraftRow(row.place, row.cells[result.column], number=number, detail=detail)


def _place(draft: Draft, unrolled: list[DraftRow], before: int) -> None:
    """Deal with the rows that have no roll, and stand just above the row whose lowest roll is `before`."""
    if not unrolled:
        return
    above = draft.entries[-1].spans if draft.entries else ()
    free = RollRange(above[-1].high + 1 if above else min(totals_of(draft.dice), default=1), before - 1)
    room = free.low <= free.high and not (above and follows(above, (RollRange(before, before),)))
    for entry in unrolled:
        if room and len(unrolled) == 1 and not (above and entry.text[0].islower() and not entry.number):
            entry.spans = (free,)
            draft.entries.append(entry)
            draft.note(entry.place, f"{quoted(entry.text)} has no roll, so it is given {free}, which no other row has.")
        elif above and not entry.number:
            draft.entries[-1].text += f" {entry.text}"
            draft.entries[-1].detail += f" {entry.detail}".rstrip()
            draft.note(entry.place, f"{quoted(entry.text)} has no roll, so it is joined to the row above.")
        else:
            draft.note(entry.place, f"{quoted(entry.text)} has no roll, so it is left out. Give it one.")


def _is_folded(left: list[Draft], right: list[Draft]) -> bool:
    """Whether these columns carry on from those to their left, as a long table does to fit a page."""
    if len(left) != len(right) or not (left[0].entries and right[0].entries):
        return False
    start, earlier = right[0].entries[0].spans[0].low, [span for entry in left[0].entries for span in entry.spans]
    return start > earlier[0].low + 2 or (
        start > earlier[0].low and not any(low <= start <= high for low, high in earlier)
    )
