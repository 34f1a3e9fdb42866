"""Writes a dungeon in Tenfoot's own format, laid out for editing by hand."""

from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import FieldInfo, fields, replace

from tenfoot.formats.document import FORMAT
from tenfoot.formats.dungeon_toml import completed
from tenfoot.formats.toml_writer import Section, toml_file
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.tables import Row

_HEADED_LISTS = ("level", "room", "passage", "item", "trap", "feature", "occupants", "section", "suggestion")
_NAMED = ("factions", "monsters", "tables")


def dungeon_toml(dungeon: Dungeon) -> str:
    """Text that reads back as the same dungeon. Whatever has its usual value is left out."""
    return toml_file(dungeon_keys(dungeon))


def dungeon_keys(dungeon: Dungeon) -> dict[str, Any]:
    keys = {"format": FORMAT, **_plain(_without_made_up_ids(dungeon))}
    for group in _NAMED:
        if members := keys.pop(group, None):
            keys[group] = Section({name: Section(member) for name, member in members.items()})
    return keys


def _without_made_up_ids(dungeon: Dungeon) -> Dungeon:
    """The dungeon without the passage ids that reading makes up again, which an edit would leave stale."""
    if not dungeon.rooms:
        return dungeon
    bare = replace(dungeon, passages=tuple(replace(way, id="") for way in dungeon.passages))
    ways = zip(dungeon.passages, bare.passages, completed(bare).passages, strict=True)
    shorter = replace(dungeon, passages=tuple(blank if way == made else way for way, blank, made in ways))
    return shorter if completed(shorter) == completed(dungeon) else dungeon


def _plain(value: Any) -> Any:
    if isinstance(value, Struct):
        keys = _keys(value)
        return _row(value, keys) if isinstance(value, Row) else keys
    if isinstance(value, dict):
        return {name: _plain(inner) for name, inner in value.items()}
    return [_plain(inner) for inner in value] if isinstance(value, tuple | list) else value


def _keys(struct: Struct) -> dict[str, Any]:
    """A struct's tag, if it has one, and each field that differs from its default."""
    config = struct.__struct_config__
    keys: dict[str, Any] = {config.tag_field: config.tag} if config.tag_field else {}
    for field in _fields(type(struct)):
        value = getattr(struct, field.name)
        if value in (field.default, {}):
            continue
        if field.encode_name in _HEADED_LISTS and isinstance(value, tuple | list):
            keys[field.encode_name] = [Section(_plain(member)) for member in value]
        else:
            keys[field.encode_name] = _plain(value)
    return keys


def _row(row: Row, keys: dict[str, Any]) -> dict[str, Any]:
    if row.text and not keys.keys() & {"monster", "number", "event"}:
        keys["monster"] = ""  # Or one might be read out of the text.
    if not 0 <= row.min <= row.max <= 9999:
        return keys
    del keys["min"], keys["max"]
    return {"roll": row.min if row.min == row.max else f"{row.min}-{row.max}", **keys}


@cache
def _fields(cls: type[Struct]) -> tuple[FieldInfo, ...]:
    return fields(cls)
