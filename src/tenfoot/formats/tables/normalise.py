"""Makes a draft into a table with exactly one row for each roll, and notes what that took."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from tenfoot.formats.tables.die import dice_for_list, dice_for_ranges, totals_of
from tenfoot.formats.tables.draft import MAX_TOGETHER, Draft, DraftRow, Unreadable, quoted, within_row_limit
from tenfoot.formats.tables.ranges import OPEN, RollRange, with_modified_rolls
from tenfoot.formats.tables.reading import modifier_notes
from tenfoot.formats.tables.rows import note_encounters, row_of, settle_movement
from tenfoot.model.tables import Row, Table


class Settled(NamedTuple):
    table: Table
    sources: list[list[DraftRow]]
    """The entries that each row was made from."""


def settle(draft: Draft) -> Settled:
    if any(entry.spans for entry in draft.entries):
        _mend_spans(draft)
        dice = dice_for_ranges(draft)
    else:
        dice = dice_for_list(draft)
        for entry, total in zip(draft.entries, totals_of(dice), strict=True):
            entry.spans = (RollRange(total, total),)
    rolled = totals_of(dice)
    spans = (span for entry in draft.entries for span in entry.spans)
    totals = with_modified_rolls(rolled, [(b if a == -OPEN else a, a if b == OPEN else b) for a, b in spans])
    owners = _owners(draft, dice, totals)
    if not any(owner for owner, total in zip(owners, totals, strict=True) if rolled[0] <= total <= rolled[-1]):
        raise Unreadable(draft.place, f"{dice} cannot roll any of the rows. Mend the dice or the numbers.")
    settle_movement(draft)
    rows, sources = list[Row](), list[list[DraftRow]]()
    for owner, run in groupby(zip(owners, totals, strict=True), key=lambda pair: pair[0]):
        rolls = [total for _, total in run]
        span, entries = RollRange(rolls[0], rolls[-1]), [draft.entries[at] for at in owner]
        if entries:
            rows.append(row_of(draft, span, entries))
        else:
            near = next((made[0].place for made in reversed(sources) if made), draft.entries[0].place)
            draft.note(near, f"there is a gap, with no row for {span}. That roll will tell you to roll again.")
            rows.append(Row(*span, text=f"The table has no row for {span}: roll again, or choose.", event=True))
        sources.append(entries)
    within_row_limit(draft.place, rows)
    note_encounters(draft, rows)
    table = Table(dice, tuple(rows))
    for note in modifier_notes(table):
        draft.note(draft.place, note)
    return Settled(table, sources)


def _mend_spans(draft: Draft) -> None:
    """Read a 0 after other rolls as 10 or 100, and a first 00 as nought. Refuse a range that runs backwards."""
    first, last = draft.entries[0], draft.entries[-1]
    spans = [span for entry in draft.entries for span in entry.spans]
    top = max(end for span in spans for end in span if end != OPEN)
    falling = len(spans) > 2 and all(before.low > after.low for before, after in pairwise(spans))
    stated = max(totals_of(draft.dice), default=0)
    highest = stated if stated in (10, 100, 1000) and top < stated else 10 ** len(str(top))
    for entry in draft.entries:
        low, high = entry.spans[-1]
        if high == 0 and (low > 0 or (low == 0 and entry is not first and first.spans[0].low > 0 and not falling)):
            entry.spans = (*entry.spans[:-1], RollRange(low or highest, highest))
    if first.spans == (RollRange(100, 100),) and last.spans[-1].high == 99:
        first.spans = (RollRange(0, 0),)
    for entry in draft.entries:
        if backwards := next((span for span in entry.spans if span.low > span.high), None):
            raise Unreadable(entry.place, f"the range {backwards} runs backwards. Put the lower number first.")


def _owners(draft: Draft, dice: str, totals: Sequence[int]) -> list[tuple[int, ...]]:
    """For each roll, the positions of the entries that it gives."""
    owners: list[tuple[int, ...]] = [()] * len(totals)
    for at, entry in enumerate(draft.entries):
        rolls = [n for low, high in entry.spans for n in range(bisect_left(totals, low), bisect_right(totals, high))]
        printed = ", ".join(map(str, entry.spans))
        if not rolls:
            draft.note(entry.place, f"{dice} cannot roll {printed}, so {quoted(entry.text)} is left out.")
            continue
        if totals[-1] < entry.spans[-1].high < OPEN or -OPEN < entry.spans[0].low < totals[0]:
            draft.note(entry.place, f"{dice} cannot roll all of {printed}, so the range is cut short.")
        taken = [roll for roll in rolls if owners[roll]]
        if taken:
            shared = RollRange(totals[taken[0]], totals[taken[-1]])
            earlier = draft.entries[owners[taken[0]][0]].place.rpartition(", ")[2]
            overlap = f"{printed} overlaps the row of {earlier} at {shared}."
            # A row with no roll of its own would be lost.
            mend = "That roll gives both." if taken == rolls else "The earlier row keeps it."
            draft.note(entry.place, f"{overlap} {mend}")
        for roll in rolls:
            if not owners[roll] or taken == rolls:
                owners[roll] += (at,)
            if len(owners[roll]) > MAX_TOGETHER:
                raise Unreadable(entry.place, f"over {MAX_TOGETHER} rows are for {totals[roll]}. Mend their numbers.")
    return owners
