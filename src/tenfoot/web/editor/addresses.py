"""Finds the part of a dungeon that an edit's address names."""

from typing import Any

from msgspec import Struct

from tenfoot.model.dungeon import Dungeon, Level, Room
from tenfoot.model.edits import Address


def part_at(dungeon: Dungeon, at: Address) -> Any:
    """None if there is no such part."""
    part: Any = dungeon
    match at:
        case ("room" | "passage" as kind, key, *steps):
            part = next((one for one in value_of(dungeon, str(kind)) if one.id == key), None)
        case ("level", int(number), *steps):
            part = next((level for level in dungeon.levels if level.number == number), Level(number))
        case _:
            steps = list(at)
    for step in steps:
        if isinstance(part, Struct):
            part = value_of(part, str(step))
        elif isinstance(part, tuple):
            part = part[step] if isinstance(step, int) and 0 <= step < len(part) else None
        else:
            part = part.get(step) if isinstance(part, dict) else None
    return part


def value_of(part: Struct, key: str) -> Any:
    """By its key in a file."""
    if isinstance(part, Room) and key == "occupants":
        return part.groups
    name = dict(zip(part.__struct_encode_fields__, part.__struct_fields__, strict=True)).get(key)
    return getattr(part, name) if name else None
