"""Makes a table's row of what a file says for one roll."""

import re

from msgspec.structs import replace

from tenfoot.formats.tables.draft import MAX_TEXT, Draft, DraftRow, PastLimit, quoted
from tenfoot.formats.tables.groups import met_in
from tenfoot.formats.tables.happenings import is_happening, says_nobody_comes
from tenfoot.formats.tables.markup import unlinked
from tenfoot.formats.tables.monster_counts import Appearing, amount
from tenfoot.formats.tables.monster_names import monster_in
from tenfoot.formats.tables.ranges import RollRange
from tenfoot.model.monsters import MAX_GROUPS, Group
from tenfoot.model.tables import Row
from tenfoot.words import harmless

_ASIDE = re.compile(r"[;,:]? \(.*")


def row_of(draft: Draft, span: RollRange, entries: list[DraftRow]) -> Row:
    """The row for these rolls, which give all of these entries at once."""
    if sum(len(entry.text) + len(entry.detail) for entry in entries) > 5 * MAX_TEXT:
        raise PastLimit(entries[0].place, "characters in this row", MAX_TEXT)
    rows = [_result(draft, span, entry) for entry in entries]
    if len(rows) == 1:
        return rows[0]
    row = Row(*span, text=_within_limit(entries[0], "; ".join(row.text for row in rows)))
    return with_groups(replace(row, event=all(row.event for row in rows)), [g for row in rows for g in row.groups])


def with_groups(row: Row, groups: list[Group]) -> Row:
    if not groups:
        return row
    first, *others = groups[:MAX_GROUPS]
    return replace(
        row, monster=first.monster, number=first.number, leader=first.leader, stats=first.stats, others=tuple(others)
    )


def _result(draft: Draft, span: RollRange, entry: DraftRow) -> Row:
    words, number, detail = (harmless(unlinked(part)[0]) for part in (entry.text, entry.number, entry.detail))
    if not (words or detail):
        draft.note(entry.place, f"the row for {span} is empty, so it gives nothing.")
        words = "Nothing"
    text = _within_limit(entry, ": ".join(filter(None, (f"{words} ({number})" if number else words, detail))))
    if says_nobody_comes(words):
        return Row(*span, text=text, event=True)
    first = None
    # Books put the number in the lair after the number abroad, in brackets.
    if (dice := amount(_ASIDE.sub("", number))) and (monster := monster_in(words, one=dice == "1", whole=True)):
        first = Appearing(monster, dice)
    elif number:
        draft.note(entry.place, f"{quoted(number)} is not a number appearing that can be rolled, so it is only text.")
    groups, doubts = met_in(f"{words}: {detail}" if first else text, first)
    for doubt in doubts:
        draft.note(entry.place, doubt)
    if groups:
        return with_groups(Row(*span, text=text), list(groups))
    happening = "no" if doubts else is_happening(words or detail)
    if happening == "perhaps":
        draft.unsure_happenings.append(entry)
    return Row(*span, text=text, event=happening != "no")


def note_unsure_happenings(draft: Draft, rows: list[Row]) -> None:
    """Only a table of encounters needs these notes."""
    for entry in draft.unsure_happenings if any(row.monster for row in rows) else ():
        draft.note(entry.place, f"{quoted(unlinked(entry.text)[0])} is taken as a happening, with nobody to meet.")


def _within_limit(entry: DraftRow, text: str) -> str:
    if len(text) > MAX_TEXT:
        raise PastLimit(entry.place, "characters in this row", MAX_TEXT)
    return text
