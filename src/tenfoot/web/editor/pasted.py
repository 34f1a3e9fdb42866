"""Reads pasted or typed text into edits: a table, a table's rows, or a monster's stat block."""

import re
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct

from tenfoot.errors import Refused
from tenfoot.formats.editing.checking import checked, keys_of
from tenfoot.formats.tables import parse_tables
from tenfoot.formats.tables.ranges import RollRange
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.edits import AddPart, Edit, RevisePart
from tenfoot.model.monsters import Monster
from tenfoot.model.tables import Table
from tenfoot.web.editor.titles import row_words
from tenfoot.words import count

_ROW = re.compile(r"(-?[0-9]{1,5}(?: ?[-–—] ?-?[0-9]{1,5})?) ?[:.)] ?(.*)")


class PastedText(Struct, forbid_unknown_fields=True):
    kind: Literal["table", "rows", "monster", "stats", "faction"]
    name: Annotated[str, Meta(max_length=200)] = ""
    text: str = ""


class PastedEdits(NamedTuple):
    edits: list[Edit]
    notes: tuple[str, ...] = ()
    """All that was mended or guessed."""


def edits_for(dungeon: Dungeon, pasted: PastedText) -> PastedEdits:
    name, text = pasted.name.strip(), pasted.text.strip()
    match pasted.kind:
        case "table":
            return _tables(dungeon, name, text)
        case "rows":
            return PastedEdits([_rows(dungeon, name, text)])
        case "stats":
            return PastedEdits([_stats(name, text)])
        case "monster":
            return PastedEdits([AddPart(("monsters", name), keys_of(checked(Monster, text)) if text else {})])
    return PastedEdits([AddPart(("factions", name), {})])


def rows_text(table: Table) -> str:
    return "\n".join(f"{RollRange(row.min, row.max)}: {row_words(row)}" for row in table.rows)


def _tables(dungeon: Dungeon, name: str, text: str) -> PastedEdits:
    """Every table of the text, with those that they call. The name is for the first."""
    first, *others = readings = parse_tables(name or "Pasted table", text)
    title = name or first.table.name
    tables = {title.lower(): {**keys_of(first.table), "name": title}}
    tables |= {other.table.name.lower(): keys_of(other.table) for other in others if other.table.name.lower() != title}
    for reading in readings:
        for called, table in reading.calls.items():
            if called not in dungeon.tables:
                tables.setdefault(called, keys_of(table))
    notes = [f"It held {count(len(tables), 'table')}."] if len(tables) > 1 else []
    notes += [note for reading in readings for note in reading.notes] + list(first.unread)
    return PastedEdits([AddPart(("tables", key), keys) for key, keys in tables.items()], tuple(notes))


def _rows(dungeon: Dungeon, name: str, text: str) -> Edit:
    """A row whose words are as they were keeps its monsters and effects. The dice follow the rolls."""
    if not (table := dungeon.tables.get(name)):
        raise Refused("The dungeon no longer has that table.", code="unknown_name")
    old: dict[str, list[dict[str, Any]]] = {}
    for row, keys in zip(table.rows, keys_of(table)["rows"], strict=True):
        old.setdefault(row_words(row), []).append({key: keys[key] for key in keys if key not in ("min", "max")})
    rows = []
    for line in filter(None, (" ".join(line.split()) for line in text.splitlines())):
        if not (found := _ROW.fullmatch(line)):
            raise Refused(f'Begin each row with its roll, as in "3-4: {line[:40]}".', code="not_understood")
        alike = old.get(found[2])
        rows.append({**(alike.pop(0) if alike else {"text": found[2]}), "roll": found[1]})
    try:
        new = checked(Table, {"dice": table.dice, "rows": rows})
    except Refused:
        new = checked(Table, {"rows": rows})
    return RevisePart(("tables", name), {"dice": new.dice, "rows": keys_of(new)["rows"]})


def _stats(name: str, text: str) -> Edit:
    """The block takes the place of all that the last one said. What the referee wrote beside it stays."""
    figures = ("level", "challenge", "figures", "damage", "speed", "attacks", "hit_dice", "special", "printed", "block")
    return RevisePart(("monsters", name), dict.fromkeys(figures) | (keys_of(checked(Monster, text)) if text else {}))
