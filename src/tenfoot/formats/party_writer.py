"""Writes a party as TOML or CSV that reads back the same."""

import csv
import io
from collections.abc import Callable, Sequence
from typing import Any

from tenfoot.formats.party_cells import conditions_cell, gear_cell, guarded, names_cell, notes_cell, skills_cell
from tenfoot.formats.toml_writer import Section, toml_file
from tenfoot.model.amounts.armour import UNARMOURED
from tenfoot.model.party import Character
from tenfoot.procedures.sheets.base import Sheet

_CELLS: dict[str, Callable[[Any], str]] = {
    "hireling": lambda _: "yes",
    "skills": skills_cell,
    "own_figures": skills_cell,
    "damage_row": lambda row: " ".join(map(str, row)),
    "ticked_skills": names_cell,
    "chosen_ticks": names_cell,
    "gear": gear_cell,
    "conditions": conditions_cell,
    "notes": notes_cell,
}


def party_toml(party: Sequence[Character], sheet: Sheet) -> str:
    entries = ({_spelt(key, party): value for key, value in entry_of(one, sheet).items()} for one in party)
    return toml_file({"character": list(map(Section, entries))})


def party_csv(party: Sequence[Character], sheet: Sheet) -> str:
    entries = [entry_of(one, sheet) for one in party]
    keys = [key for key in _everything(party[0], sheet) if any(key in entry for entry in entries)]
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(_spelt(key, party) for key in keys)
    for entry in entries:
        writer.writerow(guarded(_CELLS.get(key, str)(entry[key])) if key in entry else "" for key in keys)
    text = out.getvalue()
    # Without the mark, Excel takes UTF-8 for the local code page.
    return text if text.isascii() else f"\N{BYTE ORDER MARK}{text}"


def entry_of(one: Character, sheet: Sheet) -> dict[str, Any]:
    """The keys that a party file has for a character."""
    return {key: value for key, value in _everything(one, sheet).items() if value or key in one.figures}


def _spelt(key: str, party: Sequence[Character]) -> str:
    """A low armour class goes under the key that says that it counts upwards."""
    low = key == "ac" and any(one.figures["ac"] <= UNARMOURED for one in party if "ac" in one.figures)
    return "aac" if low else key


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
        "ticked_skills": one.ticks,
        "chosen_ticks": one.chosen_ticks,
        "own_figures": one.own_figures,
        "gear": one.gear,
        "coins": one.coins,
        "fatigue": one.fatigue,
        "down": one.down,
        "conditions": one.conditions,
        "notes": one.notes,
    }
