"""Where a suggested trap can be set, and where it goes if the referee does not say."""

from collections.abc import Iterator

from tenfoot.model.dungeon import Dungeon, Item, Passage, Room, TrapPlace
from tenfoot.words import singular

_MAY_BE_A_DOOR = ("door", "portcullis", "opening", "archway")


def ways_for_traps(dungeon: Dungeon, room: Room) -> list[Passage]:
    """The room's ways that have no trap, and are doors or may turn out to be: those entered, then those suggested."""
    entered = [way for way in dungeon.passages if room.id in (way.start, way.end)]
    ends = {(way.beyond(room.id), way.secret) for way in entered}
    suggested = (one.passage for other in dungeon.rooms for one in other.suggestions if one.passage)
    new = [
        way for way in suggested if room.id in (way.start, way.end) and (way.beyond(room.id), way.secret) not in ends
    ]
    return [way for way in (*entered, *new) if way.kind in _MAY_BE_A_DOOR and not way.trap]


def place_of_way(way: Passage, room: Room) -> TrapPlace:
    return TrapPlace(side=way.side_from(room.id), secret=way.secret, room=way.beyond(room.id))


def ways_meant(dungeon: Dungeon, room: Room, place: TrapPlace) -> list[Passage]:
    """With none, a new door is meant. With several, the referee must choose."""
    ways = [way for way in ways_for_traps(dungeon, room) if way.secret == place.secret]
    if exact := [way for way in ways if (place.room or place.secret) and place_of_way(way, room) == place]:
        return exact[:1]
    if place.room:
        return []
    sided = [way for way in ways if place.side and way.side_from(room.id) == place.side]
    return sided or [way for way in ways if way.shuts and not (place.side and way.side_from(room.id))]


def thing_meant(room: Room, place: TrapPlace) -> Item | None:
    """The thing of that name, or else one of that kind, as "iron chest" is a chest. With none, a new one is meant."""
    free = [item for item in room.items if not item.trap]
    alike = (item for item in free if place.thing in map(singular, item.name.lower().split()[-2:]))
    return next((item for item in free if item.name == place.thing), None) or next(alike, None)


def places_in(dungeon: Dungeon, room: Room) -> Iterator[TrapPlace]:
    """Every door and thing that a trap could be set on. A new door and a new chest stand in where there are none."""
    ways = ways_for_traps(dungeon, room)
    yield from (place_of_way(way, room) for way in ways)
    if not ways_meant(dungeon, room, TrapPlace()):
        yield TrapPlace()
        # The door that a book tells of most often leads to the next room in its key.
        at = [one.id for one in dungeon.rooms].index(room.id)
        ends = {way.beyond(room.id) for way in (*ways, *dungeon.passages) if room.id in (way.start, way.end)}
        yield from (TrapPlace(room=one.id) for one in dungeon.rooms[at + 1 : at + 2] if one.id not in ends)
    yield from (TrapPlace(thing=item.name) for item in room.items if not (item.trap or item.only_coins))
    if not thing_meant(room, TrapPlace(thing="chest")):
        yield TrapPlace(thing="chest")
