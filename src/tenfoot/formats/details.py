"""One key of a room, door, trap, thing or group of monsters, given during play and checked as a file's would be."""

import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect as types

from tenfoot.errors import Refused
from tenfoot.formats.document import tidy_key
from tenfoot.formats.schema import Checker, bare, note_of, shape_of, struct_of
from tenfoot.model.dungeon import Describable, Item, Occupants, Passage, Room, Trap
from tenfoot.model.orders import Part
from tenfoot.words import did_you_mean, listing

_FIXED: dict[type, frozenset[str]] = {
    Room: frozenset((
        "id", "floor", "round", "columns", "water", "item", "trap", "occupants", "printed", "section", "suggestion",
        "pin", "outline",
    )),
    Passage: frozenset(("id", "from", "to", "side", "back", "at", "trap", "open", "stuck", "locked", "barred")),
    Trap: frozenset(("id", "name", "stock")),
    Item: frozenset(("id", "name", "hidden", "trap", "loose")),
    Occupants: frozenset(),
}  # fmt: skip
"""The keys that say which one it is or where it lies, and those that "add" and "set" look after."""


PARTS: dict[Part, type[Describable]] = {
    "room": Room,
    "door": Passage,
    "trap": Trap,
    "thing": Item,
    "monsters": Occupants,
}


class Detail(NamedTuple):
    key: str
    note: str
    answers: tuple[str, ...]
    """What its value can be, if that is a closed choice."""
    is_list: bool
    """Whether its value is written as in TOML, in brackets or braces."""


def details_of(kind: type[Describable]) -> list[Detail]:
    return [one for one in _details(struct_of(kind), "") if one.key.partition(".")[0] not in _FIXED[kind]]


def revised(part: Describable, key: str, typed: str) -> Describable:
    details = {one.key: one for one in details_of(type(part))}
    key = ".".join(map(tidy_key, key.split(".")))
    if key not in details:
        hint = did_you_mean(key, details) or f" It has {listing(details)}."
        raise Refused(f'It has no "{key}" to describe.{hint}', code="unknown_name")
    data = holder = msgspec.to_builtins(part)
    *outer, last = key.split(".")
    for name in outer:
        holder = holder.setdefault(name, {})
    holder[last] = _toml(typed) if details[key].is_list else typed
    checker = Checker({})
    cleaned = checker.clean(shape_of(type(part)), data)
    if checker.mistakes:
        raise Refused(
            " ".join(f"For {key}, {mistake.message}" for mistake in checker.mistakes[:3]), code="not_understood"
        )
    return msgspec.convert(cleaned, type(part))


def _details(shape: types.StructType, prefix: str) -> Iterator[Detail]:
    for field in shape.fields:
        key, inner = prefix + field.encode_name, bare(field.type)
        if isinstance(inner, types.StructType):
            yield from _details(inner, f"{key}.")
            continue
        answers = tuple(map(str, inner.values)) if isinstance(inner, types.LiteralType) else ()
        is_list = isinstance(inner, types.VarTupleType | types.TupleType | types.DictType)
        yield Detail(key, note_of(field.type), ("yes", "no") if isinstance(inner, types.BoolType) else answers, is_list)


def _toml(typed: str) -> Any:
    try:
        return tomllib.loads(f"value = {typed or '[]'}")["value"]
    except (ValueError, RecursionError):
        raise Refused(
            "Write that value as a dungeon file would, in [brackets] or {braces}.", code="not_understood"
        ) from None
