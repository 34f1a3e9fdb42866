"""Writes a dungeon in Tenfoot's own format, laid out for editing by hand."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import FieldInfo, fields, replace

from tenfoot.formats import toml_text
from tenfoot.formats.document import FORMAT
from tenfoot.formats.dungeon_toml import completed
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.tables import Row

_HEADED_LISTS = ("level", "room", "passage", "item", "trap")
_NAMED = ("monsters", "tables")


def dungeon_toml(dungeon: Dungeon) -> str:
    """Text that reads back as the same dungeon. Whatever has its usual value is left out."""
    keys = {"format": FORMAT, **_plain(_without_made_up_ids(dungeon))}
    named = {group: keys.pop(group, {}) for group in _NAMED}
    blocks = list(_blocks("", "", keys))
    for group, members in named.items():
        for name, member in members.items():
            path = f"{group}.{toml_text.key(name)}"
            blocks += _blocks(f"[{path}]", f"{path}.", member)
    return "\n\n".join(blocks) + "\n"


def _without_made_up_ids(dungeon: Dungeon) -> Dungeon:
    """An id that reading makes up again would only go stale when its passage is edited."""
    if not dungeon.rooms:
        return dungeon
    bare = replace(dungeon, passages=tuple(replace(way, id="") for way in dungeon.passages))
    ways = zip(dungeon.passages, bare.passages, completed(bare).passages, strict=True)
    shorter = replace(dungeon, passages=tuple(blank if way == made else way for way, blank, made in ways))
    return shorter if completed(shorter) == completed(dungeon) else dungeon


def _blocks(heading: str, path: str, keys: dict[str, Any]) -> Iterator[str]:
    """A heading with its keys, and then whatever inside it needs a heading of its own."""
    inner = {
        name: value
        for name, value in keys.items()
        if (name in _HEADED_LISTS and isinstance(value, list))
        or (isinstance(value, dict) and len(toml_text.pairs({name: value})[0]) > toml_text.WIDTH)
    }
    own = toml_text.pairs({name: value for name, value in keys.items() if name not in inner})
    yield "\n".join([heading, *own]).lstrip()
    for name, value in inner.items():
        below = path + toml_text.key(name)
        for member in value if isinstance(value, list) else [value]:
            yield from _blocks(f"[[{below}]]" if isinstance(value, list) else f"[{below}]", f"{below}.", member)


def _plain(value: Any) -> Any:
    if isinstance(value, Struct):
        given = ((field, getattr(value, field.name)) for field in _fields(type(value)))
        keys = {field.encode_name: _plain(inner) for field, inner in given if inner not in (field.default, {})}
        return _row(value, keys) if isinstance(value, Row) else keys
    if isinstance(value, dict):
        return {name: _plain(inner) for name, inner in value.items()}
    return [_plain(inner) for inner in value] if isinstance(value, tuple | list) else value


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
