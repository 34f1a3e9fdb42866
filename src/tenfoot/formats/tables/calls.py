"""Finds the rows that call another table of the same file."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from tenfoot.formats.tables.draft import Draft, DraftRow, PastLimit, quoted
from tenfoot.formats.tables.markup import unlinked
from tenfoot.formats.tables.normalise import Settled
from tenfoot.formats.tables.reading import loosely
from tenfoot.model.tables import Table

MAX_NESTING = 20
MAX_CALLS = 2000
_MAX_ORDERS = 5
"""How many phrases such as "roll on" are followed up in one row."""

_ORDER = re.compile(
    r"(?i)\b(?:(?P<roll>(?:re-?)?roll(?: again| once| (?:an? )?[0-9]*d[0-9]+)? (?:on|from))|see|consult|use|go to) "
    r"(?:the )?(?=(?P<name>[^.;:()]{1,120}))"
)
_AGAIN = re.compile(r"(?i)\broll (?:again|twice|two times)\b|\bre-?roll\b")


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

    def linked(self, draft: Draft, name: str, settled: Settled) -> Table:
        """The table with its calls filled in."""
        rows = []
        for row, entries in zip(settled.table.rows, settled.sources, strict=True):
            called = [*dict.fromkeys(other for entry in entries for other in self._called(draft, entry, name))]
            if len(called) > 1:
                draft.note(entries[0].place, f"it calls {len(called)} tables. Only {called[0]} is rolled for you.")
            if entries and not called and _AGAIN.search(row.text):
                draft.note(entries[0].place, f"{quoted(row.text)} is shown as it stands, for you to roll again.")
            rows.append(replace(row, table=called[0]) if called else row)
        return Table(settled.table.dice, tuple(rows), name)

    def _called(self, draft: Draft, entry: DraftRow, caller: str) -> Iterator[str]:
        text, targets = unlinked(f"{entry.text} {entry.detail}")
        found = [self._names.get(loosely(target)) for target in (entry.link, *targets)]
        if loosely(text).endswith(" table"):
            found.append(self._names.get(loosely(text).removesuffix(" table")))
        orders = list(islice(_ORDER.finditer(text), _MAX_ORDERS))
        found += [self._named_first_in(order["name"]) for order in orders]
        if not any(found) and (entry.link or any(order["roll"] for order in orders)):
            draft.note(entry.place, f"{quoted(text)} calls a table that is not found here, so it is only text.")
        return (name for name in found if name and name != caller)

    def _named_first_in(self, phrase: str) -> str | None:
        words = loosely(phrase).split()
        starts = (words[:length] for length in range(len(words), 0, -1))
        # "See Undead below" calls Undead, but "see rats scatter" does not call Rats.
        ending = (start for start in starts if set(words[len(start) :][:1]) <= _AFTER_A_NAME)
        return next((self._names[key] for start in ending if (key := " ".join(start)) in self._names), None)


_AFTER_A_NAME = {"table", "subtable", "sub", "list", "column", "chart", "below", "above", "instead", "for", "to", "and"}


def reach(root: Table, tables: dict[str, Table], notes: list[str]) -> tuple[Table, dict[str, Table]]:
    """A table and all that it leads to. A call that would lead back is left as text, so that every roll ends."""
    reached: dict[str, Table] = {}
    depths: dict[str, int] = {}

    def visit(table: Table, trail: tuple[str, ...]) -> None:
        name, depth = trail[-1], 1
        for called in dict.fromkeys(row.table.lower() for row in table.rows if row.table):
            if called in trail:
                notes.append(f"{table.name} calls {tables[called].name} in a loop, so that call is only text.")
                rows = (replace(row, table="") if row.table.lower() == called else row for row in table.rows)
                table = replace(table, rows=tuple(rows))
            elif called in tables:
                if called not in reached and len(trail) < MAX_NESTING:
                    visit(tables[called], (*trail, called))
                depth = max(depth, 1 + depths.get(called, MAX_NESTING))
            if depth > MAX_NESTING:
                raise PastLimit(quoted(root.name), "tables that call each other in a chain", MAX_NESTING)
        reached[name], depths[name] = table, depth

    visit(root, (root.name.lower(),))
    return reached.pop(root.name.lower()), reached
