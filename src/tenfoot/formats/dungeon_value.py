"""A dungeon as a Python value: a mapping with the keys of a dungeon file."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tenfoot.errors import BadFile
from tenfoot.formats.document import MAX_DEPTH, Document, Place
from tenfoot.formats.dungeon_toml import dungeon_of
from tenfoot.formats.dungeon_writer import dungeon_keys
from tenfoot.formats.text import MAX_BYTES, typeable
from tenfoot.model.dungeon import Dungeon

DungeonValue = Mapping[str, Any]

NAME = "dungeon"
"""What messages call it, where they would name a file."""
_BYTES_A_VALUE = 5
"""About the least that one takes in a file, besides any text."""


def value_as_dungeon(value: DungeonValue) -> Dungeon:
    """Checked as a file is. Any table files that it names are looked for in the working folder."""
    return dungeon_of(_ValueDocument(value), Path())


def dungeon_as_value(dungeon: Dungeon) -> dict[str, Any]:
    """Nothing but dictionaries, lists, text, numbers and truths, so that JSON can hold it."""
    value: dict[str, Any] = json.loads(json.dumps(dungeon_keys(dungeon)))
    return value


class _ValueDocument(Document):
    def __init__(self, value: DungeonValue) -> None:
        self._value = value
        super().__init__(NAME, text="")

    def _parse(self) -> dict[str, Any]:
        data: dict[str, Any] = _Copier().copy(self._value)
        return data

    def _where(self, place: Place) -> str:
        return _subscripted(place)


class _Copier:
    """Makes what the TOML parser would. Reading changes its data, and the caller's must be left alone."""

    def __init__(self) -> None:
        self._size = 0

    def copy(self, value: Any, place: Place = ()) -> Any:
        self._size += _BYTES_A_VALUE + (len(value) if isinstance(value, str) else 0)
        if self._size > MAX_BYTES:
            raise _bad((), f"as a file it would be larger than the limit of {MAX_BYTES // 1_000_000} MB. Split it up.")
        if len(place) > MAX_DEPTH:
            raise _bad(place[:3], "it is nested too deeply, or holds itself. Simplify it.")
        match value:
            case Mapping():
                given = ((_key(key, place), inner) for key, inner in value.items() if inner is not None)
                return {key: self.copy(inner, (*place, key)) for key, inner in given}
            case list() | tuple():
                return [self.copy(inner, (*place, at)) for at, inner in enumerate(value)]
            case str():
                return _text(value, place)
            case int() if value.bit_length() > 64:
                raise _bad(place, "this number is huge. Give a smaller one.")
            case int() | float():
                return value
            case _:
                kind = "None" if value is None else f"a {type(value).__name__}"
                raise _bad(place, f"a dungeon file cannot hold {kind}. Give a dict, list, str, int or bool.")


def _key(key: object, place: Place) -> str:
    if not isinstance(key, str):
        raise _bad(place, f"one of its keys is of the type {type(key).__name__}. Make every key a str.")
    return _text(key, place)


def _text(text: str, place: Place) -> str:
    try:
        return typeable(text.encode().decode())
    except UnicodeEncodeError:
        raise _bad(place, "it has half of a surrogate pair, which cannot be saved. Take that out.") from None


def _bad(place: Place, message: str) -> BadFile:
    return BadFile(f"{_subscripted(place)}: {message}")


def _subscripted(place: Place) -> str:
    """As Python would reach it, so lists count from 0."""
    return NAME + "".join(f"[{json.dumps(part, ensure_ascii=False)}]" for part in place)
