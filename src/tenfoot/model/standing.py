"""A crawl's dungeon with all that play has added, and the ids that a file or the editor has for its parts.

In play a room keeps the id that it began with, since the state and the log know it by that. The referee's number for
it may differ.
"""

from collections.abc import Iterable
from itertools import chain, count

from msgspec.structs import replace

from tenfoot.model.atlas import Atlas, is_unmapped
from tenfoot.model.dungeon import OUTSIDE, Dungeon, Passage
from tenfoot.model.state import State


def standing_dungeon(atlas: Atlas, state: State, *, unseen_too: bool = False) -> Dungeon:
    """With the ids of play. `unseen_too` has a room behind each door that was made up and never gone through."""
    ways = ({way.id: way for way in atlas.dungeon.passages} | state.site.passages).values()
    ends = (end for way in ways for end in (way.start, way.end) if end != OUTSIDE)
    beyond = (end for end in ends if unseen_too or not is_unmapped(end))
    rooms = dict.fromkeys([*atlas.rooms, atlas.start, *atlas.room_ids(state), *beyond])
    return replace(
        atlas.dungeon,
        start=atlas.start,
        rooms=tuple(atlas.room(state, room) for room in rooms),
        passages=tuple(_with_bar_placed(way) for way in ways if {way.start, way.end} - {OUTSIDE} <= rooms.keys()),
    )


def file_ids(state: State, dungeon: Dungeon) -> dict[str, str]:
    """Each room's number in the book, or else its own id, or else the players' letter, or else one that is made up."""
    rooms = [room.id for room in dungeon.rooms]
    booked = {room: number for room, (number, _) in state.site.called.items() if number and not is_unmapped(number)}
    ids = {room: room for room in rooms if not (is_unmapped(room) or room in booked)}
    taken = {OUTSIDE, *(room.casefold() for room in ids)}
    made_up = (f"new-{n}" for n in count(1))  # A bare number would pass for one of the book's.
    for room in sorted(rooms, key=lambda room: room not in booked):
        if room not in ids:
            ids[room] = claim(chain([booked.get(room, ""), state.site.visited.get(room, "")], made_up), taken)
    return {room: ids[room] for room in rooms}


def passage_file_ids(dungeon: Dungeon) -> dict[str, str]:
    """For those that were made up in play."""
    return {way.id: f"way{way.id}" for way in dungeon.passages if is_unmapped(way.id)}


def claim(names: Iterable[str], taken: set[str]) -> str:
    """The first of the names that is free, which is then taken."""
    name = next(name for name in names if name and name.casefold() not in taken)
    taken.add(name.casefold())
    return name


def _with_bar_placed(way: Passage) -> Passage:
    """A bar that the referee only spoke of lifts from the far side."""
    return replace(way, barred=way.end) if way.barred and way.barred != way.start else way
