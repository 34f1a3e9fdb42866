"""Makes a draft into a table with exactly one row for each roll, and notes what that took."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.formats.tables.die import dice_for_list, dice_for_ranges, totals_of
from tenfoot.formats.tables.draft import (
    MAX_TEXT,
    MAX_TOGETHER,
    Draft,
    DraftRow,
    PastLimit,
    Unreadable,
    quoted,
    within_row_limit,
)
from tenfoot.formats.tables.markup import unlinked
from tenfoot.formats.tables.monster_counts import amount, appearing, appearing_after_label, monster_in
from tenfoot.formats.tables.ranges import OPEN, RollRange
from tenfoot.model.tables import Row, Table
from tenfoot.words import harmless

_NO_ENCOUNTER = r"no (?:random |wandering )?(?:encounter|event|result|monster)s?|nothing happens"
_NOBODY = (
    rf"(?:{_NO_ENCOUNTER}|nothing|none|nobody|no[ -]one|n/a|empty|silence|(?:all(?: is|['’]s)? )?(?:quiet|clear|calm))"
    r"(?: here| at all| for now| this (?:time|turn))?"
)
_NOTHING = re.compile(rf"(?i)[-–—]\.?$|(?:.*[.!?] )?{_NOBODY}(?:[.!]*$|[.!] )")
"""A sentence that says so outright."""
_HINTS_AT_NOTHING = re.compile(rf"(?i)\b(?:{_NO_ENCOUNTER})\b|^{_NOBODY}(?:[,;:]| [-–—(])|^nothing (?!but|except)")
"""Believed only of a row that counts no monsters."""
_ASIDE = re.compile(r"[;,:]? \(.*")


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
    totals = totals_of(dice)
    owners = _owners(draft, dice, totals)
    if not any(owners):
        raise Unreadable(draft.place, f"{dice} cannot roll any of the rows. Mend the dice or the numbers.")
    rows, sources = list[Row](), list[list[DraftRow]]()
    for owner, run in groupby(zip(owners, totals, strict=True), key=lambda pair: pair[0]):
        rolls = [total for _, total in run]
        span, entries = RollRange(rolls[0], rolls[-1]), [draft.entries[at] for at in owner]
        if entries:
            rows.append(_row(draft, span, entries))
        else:
            near = next((made[0].place for made in reversed(sources) if made), draft.entries[0].place)
            draft.note(near, f"there is a gap, with no row for {span}. That roll will tell you to roll again.")
            rows.append(Row(*span, text=f"The table has no row for {span}: roll again, or choose.", event=True))
        sources.append(entries)
    within_row_limit(draft.place, rows)
    return Settled(Table(dice, tuple(rows)), sources)


def _mend_spans(draft: Draft) -> None:
    """Read a last 0 as 10 and a first 00 as nought, and refuse a range that runs backwards."""
    first, last = draft.entries[0], draft.entries[-1]
    if first is not last and last.spans[-1].high == 0 and first.spans[0].low > 0:
        last.spans = (*last.spans[:-1], RollRange(last.spans[-1].low or 10, 10))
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


def _row(draft: Draft, span: RollRange, entries: list[DraftRow]) -> Row:
    rows = [_result(draft, span, entry) for entry in entries]
    text = "; ".join(row.text for row in rows)
    if len(text) > MAX_TEXT:
        raise PastLimit(entries[0].place, "characters in this row", MAX_TEXT)
    return replace(next((row for row in rows if row.monster), rows[0]), text=text, event=all(row.event for row in rows))


def _result(draft: Draft, span: RollRange, entry: DraftRow) -> Row:
    words, number, detail = (harmless(unlinked(part)[0]) for part in (entry.text, entry.number, entry.detail))
    if not (words or detail):
        draft.note(entry.place, f"the row for {span} is empty, so it gives nothing.")
        words = "Nothing"
    text = ": ".join(filter(None, (f"{words} ({number})" if number else words, detail)))
    if _NOTHING.match(words):
        return Row(*span, text=text, event=True)
    # Books put the number in the lair after the number abroad, in brackets.
    if (dice := amount(_ASIDE.sub("", number))) and (monster := monster_in(words, one=dice == "1")):
        return Row(*span, text=text, monster=monster, number=dice)
    if number:
        draft.note(entry.place, f"{quoted(number)} is not a number appearing that can be rolled, so it is only text.")
    met = appearing(words) or (appearing(text) if text != words else None) or appearing_after_label(text)
    if met:
        return Row(*span, text=text, monster=met.monster, number=met.number)
    return Row(*span, text=text, event=bool(_HINTS_AT_NOTHING.search(text)))
