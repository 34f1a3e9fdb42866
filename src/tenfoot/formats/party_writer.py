"""Writes a party as TOML or CSV that reads back the same."""

import csv
import io
from collections.abc import Callable, Sequence
from typing import Any

from tenfoot.formats.party_cells import conditions_cell, counts_cell, guarded, notes_cell
from tenfoot.formats.party_figures import LOWEST_ASCENDING
from tenfoot.formats.toml_writer import Section, toml_file
from tenfoot.model.party import Character
from tenfoot.procedures.sheets.base import Sheet

_CELLS: dict[str, Callable[[Any], str]] = {
    "hireling": lambda _: "yes",
    "skills": counts_cell,
    "damage_row": lambda row: " ".join(map(str, row)),
    "gear": lambda gear: counts_cell(gear, "x"),
    "conditions": conditions_cell,
    "notes": notes_cell,
}


def party_toml(party: Sequence[Character], sheet: Sheet) -> str:
    return toml_file({"character": [Section(entry_of(one, sheet)) for one in party]})


def party_csv(party: Sequence[Character], sheet: Sheet) -> str:
    entries = [entry_of(one, sheet) for one in party]
    keys = [key for key in _everything(party[0], sheet) if any(key in entry for entry in entries)]
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    low = any(one.figures.get("ac", LOWEST_ASCENDING) < LOWEST_ASCENDING for one in party)
    writer.writerow("aac" if key == "ac" and low else key for key in keys)
    for entry in entries:
        writer.writerow(guarded(_CELLS.get(key, str)(entry[key])) if key in entry else "" for key in keys)
    text = out.getvalue()
    # Without the mark, Excel takes UTF-8 for the local code page.
    return text if text.isascii() else f"\N{BYTE ORDER MARK}{text}"


def entry_of(one: Character, sheet: Sheet) -> dict[str, Any]:
    """The keys that a party file has for a character."""
    return {key: value for key, value in _everything(one, sheet).items() if value or key in one.figures}


def _everything(one: Character, sheet: Sheet) -> dict[str, Any]:
    # Where armour is a figure, a word for it goes under the other spelling.
    worn = "armor" if "armour" in sheet.figures else "armour"
    return {
        "name": one.name,
        "class" if sheet.callings() else "background": one.calling,
        "hireling": one.hireling,
        "alignment": one.alignment,
        **{figure: one.figures.get(figure) for figure in sheet.figures},
        worn: one.armour,
        "weapon": one.weapon,
        "damage": one.damage,
        "damage_row": one.damage_row,
        "skills": one.skills,
        "gear": one.gear,
        "coins": one.coins,
        "fatigue": one.fatigue,
        "down": one.down,
        "conditions": one.conditions,
        "notes": one.notes,
    }
