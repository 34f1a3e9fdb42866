"""Turns parts of a dungeon into a file's keys, and back again with a file's checks."""

from typing import Any, TypeVar, cast

import msgspec

from tenfoot.errors import Refused
from tenfoot.formats.document import Mistake
from tenfoot.formats.schema import Checker, shape_of
from tenfoot.formats.tables import SHORTHANDS
from tenfoot.model.dungeon import Room
from tenfoot.model.tables import Table
from tenfoot.words import capital

T = TypeVar("T")

_MOST_TOLD = 3


def keys_of(part: object) -> dict[str, Any]:
    """A copy that can be changed, with lists for tuples."""
    keys: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(part))
    if isinstance(part, Room) and isinstance(keys.get("occupants"), dict):
        keys["occupants"] = [keys["occupants"]]
    if isinstance(part, Table):
        for row in keys["rows"]:
            row.setdefault("monster", "")  # Or one might be read out of its words.
    return keys


def checked(kind: type[T], value: object) -> T:
    checker = Checker(SHORTHANDS)
    cleaned = checker.clean(shape_of(cast(Any, kind)), value)
    if checker.mistakes:
        raise Refused(" ".join(map(_reason, checker.mistakes[:_MOST_TOLD])), code="not_understood")
    try:
        part = msgspec.convert(cleaned, kind)
    except msgspec.ValidationError:  # A file has no way to write nothing, so the checker lets it by.
        raise Refused("Something that it needs was left blank. Fill it in.", code="not_understood") from None
    return cast(T, part.with_groups(*part.groups)) if isinstance(part, Room) else part


def _reason(mistake: Mistake) -> str:
    """It is shown in the form that was filled in, so it names only the field, and a table's row."""
    field = next((step.replace("_", " ") for step in reversed(mistake.place) if isinstance(step, str)), "")
    match mistake.place:
        case ("rows", int(nth), *within):
            field = f"{field} in row {nth + 1}" if within else f"row {nth + 1}"
    return capital(f"{field}: {mistake.message}" if field else mistake.message)
