"""Gives rooms and passages other ids, wherever in a dungeon they are named."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.model.dungeon import Dungeon, Passage, Room, TrapPlace
from tenfoot.model.effects import Effect
from tenfoot.model.tables import Row

T = TypeVar("T")

_Ids = Mapping[str, str]
_Fields = tuple[tuple[Any, tuple[str, ...]], ...]

_NAMING_ROOMS: _Fields = (
    (Dungeon, ("start",)),
    (Room, ("id",)),
    (Passage, ("start", "end", "barred")),
    (Row, ("lair",)),
    (TrapPlace, ("room",)),
    (Effect, ("room",)),
)
_NAMING_PASSAGES: _Fields = ((Passage, ("id",)), (Effect, ("passage",)))


def renumbered(part: T, rooms: _Ids, passages: _Ids | None = None) -> T:
    """The part, with each of those rooms and passages under its new id. Users' own words are left as they are."""
    for naming, ids in ((_NAMING_ROOMS, rooms), (_NAMING_PASSAGES, passages or {})):
        if changed := {old: new for old, new in ids.items() if old != new}:
            part = _renumbered(part, naming, changed)
    return part


def _renumbered(part: Any, naming: _Fields, ids: _Ids) -> Any:
    if isinstance(part, dict):
        return {key: _renumbered(inner, naming, ids) for key, inner in part.items()}
    if isinstance(part, tuple) and part and isinstance(part[0], Struct):
        return tuple(_renumbered(inner, naming, ids) for inner in part)
    if not isinstance(part, Struct):
        return part
    holding_ids = next((fields for kind, fields in naming if isinstance(part, kind)), ())
    new = {
        name: ids.get(old, old) if name in holding_ids else _renumbered(old, naming, ids)
        for name in part.__struct_fields__
        if (old := getattr(part, name))
    }
    return replace(part, **new)
