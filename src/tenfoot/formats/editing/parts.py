"""Adds, revises and removes any part of a dungeon by its address.

The dungeon's members are its rooms, passages, levels, sections, tables, monsters and factions. The one that holds the
address is changed as a file's keys, and then checked whole.
"""

from collections.abc import Callable
from typing import Any

from msgspec.structs import fields, replace

from tenfoot.errors import Refused
from tenfoot.formats.editing import members
from tenfoot.formats.editing.checking import checked, keys_of
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.edits import AddPart, Address, RemovePart, RevisePart

_LISTS = ("item", "trap", "feature", "occupants", "suggestion")
"""Those of a room, where a door or a thing has only one trap."""
_OTHER_LISTS = ("effects", "rows", "attacks", "powers", "with")


def revise(dungeon: Dungeon, edit: RevisePart) -> tuple[Dungeon, str]:
    if not edit.at:
        return _with_own_keys(dungeon, edit.keys), "changed the dungeon"

    def write(holder: Any, step: Any) -> None:
        holder[step] = _written(holder[step] if isinstance(holder, list) else holder.get(step, {}), edit.keys)

    return _changed(dungeon, edit.at, write)


def add(dungeon: Dungeon, edit: AddPart) -> tuple[Dungeon, str]:
    keys = _written({}, edit.keys)
    if members.is_new(dungeon, edit.at):
        return members.added(dungeon, edit.at, keys)

    def append(holder: Any, step: Any) -> None:
        if step in _OTHER_LISTS or (edit.at[0] == "room" and len(edit.at) == 3 and step in _LISTS):
            holder.setdefault(step, []).append(keys)
        elif isinstance(holder, dict) and step not in holder and len(edit.at) > 2:
            holder[step] = keys
        else:
            raise Refused("There is one already. Change that one, or choose another name.", code="name_taken")

    return _changed(dungeon, edit.at, append)


def remove(dungeon: Dungeon, edit: RemovePart) -> tuple[Dungeon, str]:
    if len(edit.at) == 2:
        return members.removed(dungeon, edit.at)
    return _changed(dungeon, edit.at, lambda holder, step: holder.pop(step))


def _changed(dungeon: Dungeon, at: Address, change: Callable[[Any, Any], object]) -> tuple[Dungeon, str]:
    """`change` is given whatever holds the part, and the part's key or place there."""
    old = members.member_at(dungeon, at[:2])
    whole = {"member": keys_of(old)}
    holder: Any = whole
    *steps, last = ("member", *at[2:])
    try:
        for step in steps:
            holder = holder[step]
        if isinstance(holder, dict) and isinstance(last, int):
            raise members.missing()
        change(holder, last)
    except (LookupError, TypeError, AttributeError):
        raise members.missing() from None
    new = checked(type(old), whole["member"])
    return members.replaced(dungeon, at[:2], new), f"changed {members.title_of(new, at[1])}"


def _written(old: dict[str, Any], keys: dict[str, Any]) -> dict[str, Any]:
    new = old | keys
    if old.get("asleep") and not (new.get("asleep") or new.get("hidden")):  # Nothing is left to wake them from.
        new |= {"noise_wakes": None, "solo_wakes": None}
    return {key: value for key, value in new.items() if value is not None}


def _with_own_keys(dungeon: Dungeon, keys: dict[str, Any]) -> Dungeon:
    own = [field for field in fields(Dungeon) if field.encode_name not in members.KINDS]
    if others := keys.keys() - {field.encode_name for field in own}:
        raise Refused(f'The dungeon has no "{min(others)}" of its own to change.', code="unknown_name")
    old = {field.encode_name: getattr(dungeon, field.name) for field in own}
    new = checked(Dungeon, _written(old, keys))
    revised = replace(dungeon, **{field.name: getattr(new, field.name) for field in own})
    return revised if revised.start or not revised.rooms else replace(revised, start=revised.rooms[0].id)
