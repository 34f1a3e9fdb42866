"""Gives each table of wandering monsters to the dungeon, a level or some rooms, as its place in the book shows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.formats.adventures.contents.blocks import NamedBlock
from tenfoot.formats.adventures.key import SectionEntry
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.monsters import MAX_GROUPS
from tenfoot.model.tables import Row, Table
from tenfoot.words import plural

_LEVEL = r"(?i)\blevel ([0-9]{1,3})\b|\b([0-9]{1,3})(?:st|nd|rd|th) level"
_LONGEST_KEY = 150


class PlacedTable(NamedTuple):
    table: Table
    wandering: bool
    section: SectionEntry | None = None
    room: str = ""


def table_of(blocks: Sequence[NamedBlock], name: str) -> Table:
    """The table that a section's blocks such as "1d6 Wandering Orcs" stand for."""
    rows = []
    for roll, block in enumerate(blocks[:MAX_GROUPS], start=1):
        text = f"{block.number} {plural(block.name)}" if block.number not in ("", "1") else block.name
        rows.append(Row(roll, roll, text, block.name, block.number or "1", stats=block.stats))
    return Table(f"d{len(rows)}", tuple(rows), f"{name[:_LONGEST_KEY]}: wandering monsters")


def with_tables(dungeon: Dungeon, found: Sequence[PlacedTable]) -> Dungeon:
    """Where two tables are for one place, the first is used and the other is kept by name."""
    tables: dict[str, Table] = {}
    users: dict[tuple[str, str | int], str] = {}
    levels = {level.number for level in dungeon.levels}
    sections = {room.section for room in dungeon.rooms}
    wandering = [one for one in found if one.wandering]
    by_level = len({one.section.level for one in wandering if one.section}) > 1
    for one in found:
        key = one.table.name.lower()[:_LONGEST_KEY].strip() or "table"
        key = f"{key} ({len(tables) + 1})" if key in tables else key
        tables[key] = one.table
        if one.wandering:
            users.setdefault(_place(one, levels, sections, by_level=by_level), key)
    return replace(
        dungeon,
        tables=tables,
        table=users.get(("dungeon", ""), ""),
        levels=tuple(replace(level, table=users.get(("level", level.number), "")) for level in dungeon.levels),
        rooms=tuple(
            replace(room, table=users.get(("room", room.id)) or users.get(("section", room.section), ""))
            for room in dungeon.rooms
        ),
    )


def _place(one: PlacedTable, levels: set[int], sections: set[str], *, by_level: bool) -> tuple[str, str | int]:
    if not one.section:
        return "room", one.room
    named = re.search(_LEVEL, one.table.name) or re.search(_LEVEL, one.section.name)
    if named and (level := int(named[1] or named[2])) in levels:
        return "level", level
    if one.section.name in sections and len(sections) > 1:
        return "section", one.section.name
    title = f"{one.section.name} {one.table.name}".lower()
    if len(sections) > 1 and (meant := [name for name in sections if len(name) > 3 and name.lower() in title]):
        return "section", max(sorted(meant), key=len)
    return ("level", one.section.level) if by_level else ("dungeon", "")
