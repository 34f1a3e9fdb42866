"""Finds the rows that call another table of the same file."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.formats.tables.draft import Draft, DraftRow, quoted
from tenfoot.formats.tables.further_rolls import (
    MAX_TIMES,
    CallPhrase,
    call_phrases,
    modifier_at_start,
    rolls_again,
    speaks_of_rolling_again,
    times_in,
)
from tenfoot.formats.tables.markup import rolls_on_a_link, unlinked
from tenfoot.formats.tables.reading import loosely
from tenfoot.model.tables import Row, Table

MAX_CALLS = 2000
_MAX_CALLS_IN_ROW = 11

_KIND_OF_TABLE = r"(?i)(?: (?:sub-?|sub )?(?:table|list|column|chart)s?\b)?(?: (?:below|above)\b)?"
_AFTER_A_NAME = re.compile(
    r"(?i)$| ?[,()+−!&]| [-–—]| (?:instead|for|to|and|or|at|with|then|twice|thrice|adding|plus|minus)\b"
)
_AND = re.compile(r"(?i)(?:,? (?:and then|and|&|then|or)|,) (?:(?P<times>once|twice) )?(?:on )?(?:the )?")


class _Call(NamedTuple):
    table: str
    times: int = 1
    modifier: int = 0


class Directory:
    """The tables of a file, under every name by which a row may call one."""

    def __init__(self, drafts: Sequence[Draft], names: Sequence[str]) -> None:
        owners: dict[str, set[str]] = {}
        for draft, name in zip(drafts, names, strict=True):
            for alias in (name, name.partition(" (")[0], *draft.aliases):
                for key in (loosely(alias), loosely(alias).removesuffix(" table").removeprefix("the ")):
                    owners.setdefault(key, set()).add(name)
        self._names = {key: name for key, (name, *others) in owners.items() if key and not others}
        self._names |= {loosely(name): name for name in names if loosely(name)}

    def linked(self, draft: Draft, name: str, table: Table, sources: list[list[DraftRow]]) -> Table:
        """The table with its calls filled in. `sources` are the entries that each row was made from."""
        rows = [
            self._row(draft, name, row, entries) if entries else row
            for row, entries in zip(table.rows, sources, strict=True)
        ]
        return Table(table.dice, tuple(rows), name)

    def _row(self, draft: Draft, caller: str, row: Row, entries: list[DraftRow]) -> Row:
        place = entries[0].place
        every = [call for entry in entries for call in self._calls(draft, entry)]
        calls = [call for call in every if call.table != caller]
        again = sum(call.times for call in every if call.table == caller and not call.modifier) or rolls_again(row.text)
        if len(calls) > 1 and len(entries) == 1 and re.search(r"(?i)\b(?:or|if|otherwise)\b", row.text):
            draft.note(place, f"it offers a choice of {len(calls)} tables. Only {calls[0].table} is rolled for you.")
            calls = calls[:1]
        modifiers = {call.modifier for call in calls}
        if len(modifiers) > 1:
            draft.note(place, "its tables have different modifiers, so none is added. Add them yourself.")
        if not (calls or again):
            if speaks_of_rolling_again(row.text):
                draft.note(place, f"{quoted(row.text)} is shown as it stands, for you to roll again.")
            return row
        names = [call.table for call in calls for _ in range(call.times)]
        if len(names) > _MAX_CALLS_IN_ROW:
            draft.note(place, f"only the first {_MAX_CALLS_IN_ROW} of its {len(names)} rolls are made for you.")
        first, *also = names[:_MAX_CALLS_IN_ROW] or [""]
        modifier = modifiers.pop() if len(modifiers) == 1 else 0
        return replace(row, table=first, also=tuple(also), modifier=modifier, again=min(again, MAX_TIMES), event=False)

    def _calls(self, draft: Draft, entry: DraftRow) -> list[_Call]:
        written = f"{entry.text} {entry.detail}"
        text, targets = unlinked(written)
        phrases = list(call_phrases(text))
        calls = [call for phrase in phrases for call in self._named_in(phrase)]
        linked = [self._names.get(loosely(target)) for target in (entry.link, *targets)]
        if loosely(text).endswith(" table"):
            linked.append(self._names.get(loosely(text).removesuffix(" table")))
        said = {call.table for call in calls}
        unsaid = [name for name in linked if name and name not in said]
        if len(unsaid) == len(phrases) == 1 and not calls:  # The link's label is not the table's name.
            modifier = phrases[0].modifier or _modifier_in(phrases[0].rest)
            calls.append(_Call(unsaid[0], phrases[0].times, modifier))
        elif len(unsaid) == 1 and not phrases:  # The row may be only the link, as in "Treasure +2".
            named = self._named_in(CallPhrase(text[:160], says_roll=False))
            calls.append(next((call for call in named if call.table == unsaid[0]), _Call(unsaid[0])))
        else:
            calls += map(_Call, unsaid if rolls_on_a_link(written) else dict.fromkeys(unsaid))
        if not calls and (entry.link or rolls_on_a_link(written) or any(phrase.says_roll for phrase in phrases)):
            draft.note(entry.place, f"{quoted(text)} calls a table that is not found here, so it is only text.")
        return calls

    def _named_in(self, phrase: CallPhrase) -> Iterator[_Call]:
        """The tables that a phrase names one after another, as in "roll on Traps and twice on Treasure at +2"."""
        rest, times = phrase.rest, phrase.times
        while found := self._name_at_start(rest):
            name, rest = found
            if twice := re.match(r"(?i) (twice|thrice)\b", rest):
                times, rest = times_in(twice[1]), rest[twice.end() :]
            modifier, rest = modifier_at_start(rest)
            yield _Call(name, times, modifier or phrase.modifier)
            if not (joint := _AND.match(rest)):
                return
            rest, times = rest[joint.end() :], times_in(joint["times"]) if joint["times"] else phrase.times

    def _name_at_start(self, words: str) -> tuple[str, str] | None:
        """The longest name of a table that these words start with, and the words after it."""
        for end in reversed([word.end() for word in re.finditer(r"[^\W_]+[)\"”'’]?", words)]):
            if name := self._names.get(loosely(words[:end])):
                rest = re.sub(_KIND_OF_TABLE, "", words[end:], count=1)
                # "See Undead below" calls Undead, but "see rats scatter" does not call Rats.
                if rest != words[end:] or _AFTER_A_NAME.match(rest):
                    return name, rest
        return None


def _modifier_in(words: str) -> int:
    modifiers = (modifier_at_start(words[space.start() :])[0] for space in re.finditer(" ", words))
    return next(filter(None, modifiers), 0)
