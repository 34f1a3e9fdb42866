"""A party as a spreadsheet saves it: headings, then one character to a row."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, NoReturn

from tenfoot.errors import BadFile, Refused
from tenfoot.formats.document import MAX_MISTAKES, Mistake, tidy_key
from tenfoot.formats.party_cells import (
    GROUP,
    HIRED,
    NOTHING,
    class_beside_race,
    conditions_in,
    names_in,
    notes_in,
    unguarded,
)
from tenfoot.formats.party_headings import ITEM, MAX_COLUMNS, NOTE, ORDER, keys_for, known_headings
from tenfoot.formats.party_items import items_under
from tenfoot.formats.party_rows import MAX_TITLES, PartyRow
from tenfoot.formats.text import TOTAL
from tenfoot.model.amounts.lists import gear_in, ranks_in
from tenfoot.model.party import MAX_PARTY
from tenfoot.procedures.party.sheet_keys import COMMON_ENTRIES, FIGURES, heads_race_and_class, meaning
from tenfoot.procedures.party.sheet_values import FLAGS, damage_row_in, experience_in
from tenfoot.procedures.sheets.base import Sheet

_MAX_CELL = 50_000

_LISTS: dict[str, Callable[[str], Any]] = {
    "gear": gear_in,
    "skills": ranks_in,
    "own_figures": ranks_in,
    "ticked_skills": names_in,
    "chosen_ticks": names_in,
    "conditions": conditions_in,
    "damage_row": damage_row_in,
}
_DATE = re.compile(r"(?i)\d+[-/. ][a-z]{3}(?:[-/. ]\d+)?|[a-z]{3}[-/. ]\d+|\d+([-/.])\d+\1\d+(?: [\d:]+)?")


class Spreadsheet:
    """Gives the same `data` as a TOML party does, and reports mistakes by line and heading."""

    def __init__(self, name: str, rows: Iterator[PartyRow], sheet: Sheet) -> None:
        self._name = name
        top = list(islice(rows, MAX_TITLES))
        self._header = max(top, key=lambda row: known_headings(row.cells))
        if any(self._header.cells[MAX_COLUMNS:]):
            self._stop(self._header.place, f"there are more than {MAX_COLUMNS} columns. Remove some.")
        try:
            self._keys = keys_for(self._header.cells, sheet)
        except Refused as refusal:
            self._stop(self._header.place, str(refusal))
        below = (row for part in (top[top.index(self._header) + 1 :], rows) for row in part)
        self._hired: set[str] = set()
        """The places of the rows that stand under a subheading such as Hirelings."""
        self._rows = list(islice(self._characters(below), MAX_PARTY + 1))
        self._check_shape()
        self._put_in_order()
        mistakes: list[Mistake] = []
        self.data = {"character": [self._entry(at, mistakes) for at in range(len(self._rows))]}
        self.refuse(mistakes)

    def refuse(self, mistakes: Iterable[Mistake]) -> None:
        headings = dict(zip(self._keys, self._header.cells, strict=True))
        lines = []
        for (_, at, *keys), message in islice(mistakes, MAX_MISTAKES):
            heading = next((f"{headings[key]}: " for key in keys if key in headings), "")
            lines.append(f"{self._name}, {self._rows[int(at)].place}: {heading}{message}")
        if lines:
            raise BadFile("\n".join(lines))

    def _stop(self, place: str, message: str) -> NoReturn:
        raise BadFile(f"{self._name}, {place}: {message}") from None

    def _characters(self, rows: Iterable[PartyRow]) -> Iterator[PartyRow]:
        """The rows that are not totals, subheadings or the headings again."""
        hired = False
        for row in rows:
            name = self._name_in(row)
            if sum(map(bool, row.cells)) == 1 and GROUP.fullmatch(alone := "".join(row.cells)):
                hired = bool(HIRED.fullmatch(alone))
            elif row.cells != self._header.cells and not TOTAL.fullmatch(name):
                if hired:
                    self._hired.add(row.place)
                yield row

    def _name_in(self, row: PartyRow) -> str:
        at = self._keys.index("name")
        return row.cells[at] if at < len(row.cells) else ""

    def _check_shape(self) -> None:
        header, rows = self._header, self._rows
        if not rows:
            self._stop(header.place, "there is nobody under these headings. Add a row for each character.")
        if len(rows) > MAX_PARTY:
            self._stop(rows[-1].place, f"a party has at most {MAX_PARTY} members. Remove some.")
        known = {meaning(cell) for cell in header.cells} - {""} | {"name"}
        if NOTE in self._keys and sum(bool(meaning(self._name_in(row))) for row in rows) > len(known):
            self._stop(header.place, "the characters run across the columns. Give each a row instead.")

    def _put_in_order(self) -> None:
        """A column of places in the marching order overrules the order of the rows. Those with none go last."""
        at = next((at for at, cell in enumerate(self._header.cells) if ORDER.fullmatch(cell)), None)
        if at is not None:
            places = {row.place: re.match("[0-9]{1,3}", "".join(row.cells[at : at + 1])) for row in self._rows}
            self._rows.sort(key=lambda row: int(place[0]) if (place := places[row.place]) else math.inf)

    def _entry(self, at: int, mistakes: list[Mistake]) -> dict[str, Any]:
        entry: dict[str, Any] = {"notes": [], ITEM: [], "hireling": self._rows[at].place in self._hired}
        cells = self._rows[at].cells
        for column, cell in islice(((n, cell) for n, cell in enumerate(cells) if cell), MAX_COLUMNS + 1):
            key = self._keys[column] if column < len(self._keys) else ""
            try:
                if not key:
                    raise Refused(
                        f'"{cell[:60]}" is under no heading. Add one, or put quotes round the whole cell.',
                        code="not_understood",
                    )
                if len(cell) > _MAX_CELL:
                    raise Refused(f"it is longer than {_MAX_CELL:,} characters. Shorten it.", code="out_of_range")
                if not NOTHING.fullmatch(cell):
                    self._fill(entry, key, self._header.cells[column], unguarded(cell))
            except Refused as refusal:
                mistakes.append(Mistake(("character", at, key or "-"), str(refusal)))
        try:
            gear, notes = items_under(entry.pop(ITEM))
            gear.update(entry.get("gear", {}))
            entry |= {"gear": dict(gear), "notes": entry["notes"] + notes}
        except Refused as refusal:
            mistakes.append(Mistake(("character", at), str(refusal)))
        if "name" not in entry:
            mistakes.append(Mistake(("character", at), "this row has no name. Give it one, or remove the row."))
        return entry

    def _fill(self, entry: dict[str, Any], key: str, heading: str, cell: str) -> None:
        if key == "notes":
            entry["notes"] += notes_in(cell)
        elif key == ITEM:
            entry[ITEM].append((heading, cell))
        elif key == NOTE or _is_remark(key, heading, cell):
            entry["notes"].append(f"{heading.rstrip(':')}: {cell}")
        elif key == "class" and heads_race_and_class(heading):
            entry[key] = class_beside_race(cell)
            if entry[key] != cell:
                entry["notes"].append(f"{heading.rstrip(':')}: {cell}")
        elif key in _LISTS:
            entry[key] = _LISTS[key](cell)
        elif key == "hireling":
            entry[key] = FLAGS.get(tidy_key(cell), cell)
        elif (key not in COMMON_ENTRIES or key in ("coins", "fatigue")) and _DATE.fullmatch(cell):
            raise Refused(
                f'the spreadsheet has turned this into a date, "{cell}". Format the column as text.',
                code="not_understood",
            )
        else:
            entry[key] = cell


def _is_remark(key: str, heading: str, cell: str) -> bool:
    """Whether words stand under a heading that was only likely to be a figure's, as "poorly" under Health."""
    if key == "xp":
        try:
            return experience_in(cell) < 0
        except Refused:
            return True
    return (key in FIGURES or key == "coins") and not meaning(heading) and not re.match(r"[-+−dD]?[0-9]", cell)
