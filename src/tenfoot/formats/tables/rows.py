"""Makes a table's row of what a file says for one roll."""

import re

from msgspec.structs import replace

from tenfoot.formats.tables.draft import MAX_TEXT, Draft, DraftRow, PastLimit, quoted
from tenfoot.formats.tables.groups import met_in, uncounted_in
from tenfoot.formats.tables.happenings import is_happening, says_nobody_comes
from tenfoot.formats.tables.markup import unlinked
from tenfoot.formats.tables.monster_counts import Appearing, amount
from tenfoot.formats.tables.monster_names import monster_in
from tenfoot.formats.tables.ranges import RollRange
from tenfoot.model.monsters import MAX_GROUPS, Group
from tenfoot.model.stat_blocks.armour_class_games import moves_by_the_round
from tenfoot.model.stat_blocks.finding import blocks_in
from tenfoot.model.tables import Row
from tenfoot.words import harmless

_ASIDE = re.compile(r"[;,:]? \(.*")
_FEW_WORDS = r"(?i)(?!(?:re-?)?roll|see\b)[^\W\d][\w'’-]*(?:,? [^\W\d][\w'’-]*){0,3}"
_BOTH = "To be sure, give both rates, like 180' (60')."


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
    groups, doubts = met_in(f"{words}: {detail}" if first else text, first, draft.rate)
    if entry.levelled and not groups and _is_only_a_name(entry.text):
        groups, doubts = met_in(text, Appearing(monster_in(words, whole=True), ""))
    for doubt in doubts:
        draft.note(entry.place, doubt)
    if groups:
        return with_groups(Row(*span, text=text), list(groups))
    happening = "no" if doubts else is_happening(words or detail)
    if happening == "perhaps":
        draft.encounter_notes.append((entry.place, f"{quoted(words)} is taken as a happening, with nobody to meet."))
    elif happening == "no" and (uncounted := uncounted_in(text)):
        draft.encounter_notes.append((entry.place, uncounted))
    return Row(*span, text=text, event=happening != "no")


def _is_only_a_name(text: str) -> bool:
    """Whether it is a few words that are neither a happening nor a further roll."""
    return bool(re.fullmatch(_FEW_WORDS, text)) and is_happening(text) == "no"


def note_encounters(draft: Draft, rows: list[Row]) -> None:
    if any(row.monster for row in rows):
        for place, note in draft.encounter_notes:
            draft.note(place, note)


def settle_movement(draft: Draft) -> None:
    """Decide from all the rows whether a movement such as 30' is for a round or a turn."""
    texts = (f"{entry.text}: {entry.detail}"[:MAX_TEXT] for entry in draft.entries)
    blocks = [block.fields for text in texts if re.search(r"(?i)\bm(?:v|ove)", text) for block in blocks_in(text)]
    by_the_round = moves_by_the_round(blocks)
    if by_the_round == "yes":
        draft.rate = "feet a round"
        draft.note(draft.place, f"movement is taken as feet a round, as in Basic Fantasy, so 30' is 90 a turn. {_BOTH}")
    elif by_the_round == "perhaps":
        draft.note(draft.place, f"movement is taken as feet a turn, but it may be feet a round. {_BOTH}")


def _within_limit(entry: DraftRow, text: str) -> str:
    if len(text) > MAX_TEXT:
        raise PastLimit(entry.place, "characters in this row", MAX_TEXT)
    return text
