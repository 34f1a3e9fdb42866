"""Gives rooms other ids, wherever in a dungeon they are named."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.model.dungeon import Dungeon, Passage, Room
from tenfoot.model.effects import Effect
from tenfoot.model.tables import Row

T = TypeVar("T")

_ROOM_FIELDS: tuple[tuple[Any, tuple[str, ...]], ...] = (
    (Dungeon, ("start",)),
    (Room, ("id",)),
    (Passage, ("start", "end", "barred")),
    (Row, ("lair",)),
    (Effect, ("room",)),
)


def renumbered(part: T, ids: Mapping[str, str]) -> T:
    """The part, with each room that `ids` has under its new id. Users' own words are left as they are."""
    ids = {old: new for old, new in ids.items() if old != new}
    return _renumbered(part, ids) if ids else part


def _renumbered(part: Any, ids: Mapping[str, str]) -> Any:
    if isinstance(part, dict):
        return {key: _renumbered(inner, ids) for key, inner in part.items()}
    if isinstance(part, tuple) and part and isinstance(part[0], Struct):
        return tuple(_renumbered(inner, ids) for inner in part)
    if not isinstance(part, Struct):
        return part
    rooms = next((fields for kind, fields in _ROOM_FIELDS if isinstance(part, kind)), ())
    fields = {name: getattr(part, name) for name in part.__struct_fields__}
    return replace(
        part,
        **{name: ids.get(old, old) if name in rooms else _renumbered(old, ids) for name, old in fields.items() if old},
    )
