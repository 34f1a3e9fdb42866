"""Adds, removes, merges and renumbers rooms, with the passages that join them."""

from collections.abc import Iterable
from itertools import chain, count
from typing import Any, TypeVar

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.formats.editing.checking import checked
from tenfoot.model.dungeon import OUTSIDE, Dungeon, Feature, Item, Level, Passage, Room, Trap
from tenfoot.model.edits import MergeRooms, RenumberRoom
from tenfoot.model.measuring import measured
from tenfoot.model.monsters import MAX_GROUPS
from tenfoot.model.renumbering import renumbered

Thing = TypeVar("Thing", bound=Item | Trap | Feature)

_TAKEN_IF_UNSAID = ("name", "heading", "hazard", "sound", "smell", "glow", "air", "table", "danger", "lair")
_PLACE = ("pin", "outline", "floor", "columns", "water")


def room_of(dungeon: Dungeon, room_id: str) -> Room:
    room = next((room for room in dungeon.rooms if room.id == room_id), None)
    if room is None:
        raise Refused(f'There is no room "{room_id}".', code="unknown_name")
    return room


def way_title(way: Passage) -> str:
    return f"the {way.kind} from {way.start} to {way.end}"


def free_name(name: str, taken: Iterable[str], joint: str = " ") -> str:
    """The name, or else the name with a number."""
    used = {one.casefold() for one in taken}
    return next(one for one in chain([name], (f"{name}{joint}{n}" for n in count(2))) if one.casefold() not in used)


def with_things(things: tuple[Thing, ...], more: Iterable[Thing]) -> tuple[Thing, ...]:
    """Each thing in a room needs a name of its own."""
    for thing in more:
        names = [word for one in things for word in (one.name, one.id)]
        things = (*things, replace(thing, name=free_name(thing.name, names), id="" if thing.id in names else thing.id))
    return things


def with_room(dungeon: Dungeon, new: Room) -> Dungeon:
    return replace(dungeon, rooms=tuple(new if room.id == new.id else room for room in dungeon.rooms))


def with_level(dungeon: Dungeon, new: Level) -> Dungeon:
    levels = {level.number: level for level in (*dungeon.levels, new)}
    return replace(dungeon, levels=tuple(levels[number] for number in sorted(levels)))


def with_new_room(dungeon: Dungeon, new: Room, after: str = "") -> Dungeon:
    """It goes after that room, or else at the end of its section, or else at the end."""
    must_be_free(dungeon, new.id)
    near = [at for at, room in enumerate(dungeon.rooms) if (room.id == after if after else room.section == new.section)]
    at = near[-1] + 1 if near else len(dungeon.rooms)
    return replace(dungeon, rooms=(*dungeon.rooms[:at], new, *dungeon.rooms[at:]), start=dungeon.start or new.id)


def with_new_way(dungeon: Dungeon, way: Passage) -> Dungeon:
    """The picture gives it a side and a length, unless it has its own."""
    on_picture = measured_in(dungeon, way)
    way = replace(way, side=way.side or on_picture.side, feet=way.feet or on_picture.feet)
    label = way.id or free_name(f"{way.start}:{way.side}:{way.end}", (one.id for one in dungeon.passages), "#")
    return replace(dungeon, passages=(*dungeon.passages, replace(way, id=label)))


def measured_in(dungeon: Dungeon, way: Passage) -> Passage:
    ends = {room.id: room for room in dungeon.rooms if room.id in (way.start, way.end)}
    if len(ends) < 2:
        return way
    return measured(way, ends[way.start], ends[way.end], dungeon.picture_of(ends[way.start].level))


def moved_off_its_picture(old: Room, new: Room) -> Room:
    """A pin or an outline means nothing on another level's picture."""
    return replace(new, pin=None, outline=(), floor=() if old.outline else new.floor)


def without_room(dungeon: Dungeon, room_id: str) -> Dungeon:
    left = tuple(room for room in dungeon.rooms if room.id != room_id)
    if not left:
        raise Refused("A dungeon needs one room, so its last cannot be deleted.", code="not_understood")
    return replace(
        dungeon,
        rooms=tuple(_without_ways_suggested(room, to=room_id) for room in left),
        passages=tuple(way for way in dungeon.passages if room_id not in (way.start, way.end)),
        start=left[0].id if dungeon.start == room_id else dungeon.start,
    )


def renumber(dungeon: Dungeon, edit: RenumberRoom) -> tuple[Dungeon, str]:
    old, new = room_of(dungeon, edit.room).id, checked(Room, {"id": edit.to}).id
    if new.casefold() != old.casefold():
        must_be_free(dungeon, new)
    dungeon = with_room(dungeon, replace(room_of(dungeon, old), printed=""))
    return renumbered(dungeon, {old: new}), f"renumbered room {old} as {new}"


def merge(dungeon: Dungeon, edit: MergeRooms) -> tuple[Dungeon, str]:
    """The words of the one that goes keep its number and heading, since it may have been no room at all."""
    gone, kept = room_of(dungeon, edit.room), room_of(dungeon, edit.into)
    if gone is kept:
        raise Refused("Choose another room to merge it into.", code="not_understood")
    if len(gone.groups) + len(kept.groups) > MAX_GROUPS:
        raise Refused(f"A room holds at most {MAX_GROUPS} groups. Remove some first.", code="out_of_range")
    unsaid: dict[str, Any] = {key: getattr(kept, key) or getattr(gone, key) for key in _TAKEN_IF_UNSAID}
    if kept.level == gone.level and not (kept.floor or kept.pin):
        unsaid |= {key: getattr(gone, key) for key in _PLACE}
    elif kept.level == gone.level and kept.floor and not (kept.outline or gone.outline):
        unsaid |= {key: getattr(kept, key) + getattr(gone, key) for key in ("floor", "columns", "water")}
    both = replace(
        kept.with_groups(*kept.groups, *gone.groups),
        text=_joined(kept.text, gone.text),
        note=_joined(kept.note, gone.note and f"{gone.id}. {gone.referees_name}".strip(), gone.note),
        items=with_things(kept.items, gone.items),
        traps=with_things(kept.traps, gone.traps),
        features=with_things(kept.features, gone.features),
        suggestions=kept.suggestions + gone.suggestions,
        **unsaid,
    )
    others = tuple(both if room is kept else room for room in dungeon.rooms if room is not gone)
    ways = tuple(way for way in dungeon.passages if {way.start, way.end} != {gone.id, kept.id})
    merged = renumbered(replace(dungeon, rooms=others, passages=ways), {gone.id: kept.id})
    both = _without_ways_suggested(room_of(merged, kept.id), to=kept.id)
    return with_room(merged, both), f"merged room {gone.id} into {kept.id}"


def _without_ways_suggested(room: Room, *, to: str) -> Room:
    kept = tuple(one for one in room.suggestions if not (one.passage and one.passage.beyond(room.id) == to))
    return room if len(kept) == len(room.suggestions) else replace(room, suggestions=kept)


def _joined(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def must_be_free(dungeon: Dungeon, room_id: str) -> None:
    if not room_id or room_id.casefold() == OUTSIDE:
        raise Refused("Give the room a number.", code="not_understood")
    if any(room.id.casefold() == room_id.casefold() for room in dungeon.rooms):
        raise Refused(f"There is a room {room_id} already. Choose another number.", code="name_taken")
