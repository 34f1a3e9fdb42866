"""A crawl's dungeon with all that was added in play, in a form that a dungeon file can hold."""

from collections.abc import Iterable
from itertools import chain, count

from msgspec.structs import replace

from tenfoot.formats.dungeon_toml import completed
from tenfoot.model.atlas import Atlas, is_unmapped
from tenfoot.model.dungeon import OUTSIDE, Dungeon, Item, Passage, Room
from tenfoot.model.state import State


def has_dungeon(atlas: Atlas, state: State) -> bool:
    """Whether there is a map, or the referee has put something in a room or given one the book's number or name."""
    return bool(atlas.rooms or state.site.rooms or state.site.called)


def played_dungeon(atlas: Atlas, state: State) -> Dungeon:
    """It is ready for a new party: nothing in it is found, taken, sprung or slain."""
    written = {way.id: way for way in atlas.dungeon.passages}
    ways = list((written | state.site.passages).values())
    if not atlas.rooms and not any(OUTSIDE in (way.start, way.end) for way in ways):
        ways.append(Passage(atlas.start, OUTSIDE, kind="opening"))
    ends = (end for way in ways for end in (way.start, way.end) if end != OUTSIDE)
    ids = _file_ids(state, list(dict.fromkeys([*atlas.rooms, atlas.start, *atlas.room_ids(state), *ends])))
    return completed(
        replace(
            atlas.dungeon,
            start=ids[atlas.start],
            rooms=tuple(_room(state, atlas.room(state, room), file_id) for room, file_id in ids.items()),
            passages=tuple(_passage(way, ids) for way in ways),
        )
    )


def _file_ids(state: State, rooms: list[str]) -> dict[str, str]:
    """A room off the map takes the book's number, or else the players' letter, or else one that is made up."""
    ids = {room: room for room in rooms if not is_unmapped(room)}
    taken = {OUTSIDE, *(room.casefold() for room in ids)}
    made_up = (f"new-{n}" for n in count(1))  # A bare number would pass for one of the book's.
    booked = {room: number for room, (number, _) in state.site.called.items() if number and not is_unmapped(number)}
    for room in sorted(rooms, key=lambda room: room not in booked):
        if room not in ids:
            ids[room] = _claim(chain([booked.get(room, ""), state.site.visited.get(room, "")], made_up), taken)
    return {room: ids[room] for room in rooms}


def _room(state: State, room: Room, file_id: str) -> Room:
    _, name = state.site.called.get(room.id, ("", ""))
    unseen = is_unmapped(room.id) and room.id not in state.site.visited
    note = room.note or ("The party never came here." if unseen else "")
    return replace(room, id=file_id, name=name or room.name, note=note, items=_named_apart(room.items))


def _named_apart(items: tuple[Item, ...]) -> tuple[Item, ...]:
    """In play a hidden thing may share its name with one in sight, which a file does not allow."""
    taken = set[str]()

    def renamed(item: Item) -> Item:
        return replace(item, name=_claim(chain([item.name], (f"{item.name} {n}" for n in count(2))), taken))

    return tuple(map(renamed, items))


def _passage(way: Passage, ids: dict[str, str]) -> Passage:
    # A bar that the referee only spoke of lifts from the far side.
    barred = way.end if way.barred and way.barred != way.start else way.barred
    start, end, barred = (ids.get(room, room) for room in (way.start, way.end, barred))
    return replace(way, id="" if is_unmapped(way.id) else way.id, start=start, end=end, barred=barred)


def _claim(names: Iterable[str], taken: set[str]) -> str:
    """The first of the names that is free, which is then taken."""
    name = next(name for name in names if name and name.casefold() not in taken)
    taken.add(name.casefold())
    return name
