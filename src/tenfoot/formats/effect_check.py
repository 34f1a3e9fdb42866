"""Finds the effects in a file that name something that is not there."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from tenfoot.formats.document import Mistake, Place
from tenfoot.model import effects as e
from tenfoot.model.dungeon import Dungeon, Feature, Item, Passage, Room, Trap, passage_named
from tenfoot.words import did_you_mean

_Named = Item | Trap | Feature | Passage


def effects_in(value: Any, place: Place = ()) -> Iterator[tuple[Place, e.Effect]]:
    """Every effect, however deep it lies."""
    if isinstance(value, e.Effect):
        yield place, value
    if isinstance(value, Struct):
        parts: Iterable[tuple[Any, Any]] = zip(value.__struct_encode_fields__, astuple(value), strict=True)
    else:
        parts = value.items() if isinstance(value, dict) else enumerate(value)
    for key, part in parts:
        # A long list of squares is not worth going through.
        if isinstance(part, Struct | dict) or (part and isinstance(part, tuple) and isinstance(part[0], Struct)):
            yield from effects_in(part, (*place, key))


def effect_mistakes(dungeon: Dungeon) -> Iterator[Mistake]:
    rooms = {room.id for room in dungeon.rooms}
    for place, effect in effects_in(dungeon):
        if isinstance(effect, e.OpenEffect | e.ShutEffect):
            yield from _door_mistakes(dungeon, effect.passage, (*place, "passage"))
        elif isinstance(effect, e.MoveEffect | e.SilenceEffect) and effect.room not in rooms:
            if effect.room or isinstance(effect, e.MoveEffect):
                yield Mistake((*place, "room"), f'there is no room "{effect.room}". Give the id of one.')
        elif isinstance(effect, e.RevealEffect) and effect.what and place[0] == "room":
            room = dungeon.rooms[int(place[1])]
            ways = _ways(dungeon, room)
            traps = [thing.trap for thing in room.items if thing.trap] + [way.trap for way in ways if way.trap]
            things: list[_Named] = [*room.items, *room.traps, *room.features, *ways, *traps]
            yield from _name_mistakes(room, things, effect.what, (*place, "what"), "something there")
    for at, room in enumerate(dungeon.rooms):
        for nth, feature in enumerate(room.features):
            place = ("room", at, "feature", nth, "of")
            if feature.of and feature.on != "open":
                yield Mistake(place, 'this says what is opened. Add on = "open", or leave it out.')
            elif feature.of:
                openable: list[_Named] = [*room.items, *(way for way in _ways(dungeon, room) if way.shuts)]
                yield from _name_mistakes(room, openable, feature.of, place, "a door or an item there")


def _door_mistakes(dungeon: Dungeon, name: str, place: Place) -> Iterator[Mistake]:
    passage = passage_named(dungeon, name) if name else None
    if passage is None:
        hint = did_you_mean(name, (way.id or way.name for way in dungeon.passages))
        yield Mistake(
            place, f'no one passage has the id or name "{name}".{hint or " Give the door an id, and use that."}'
        )
    elif not passage.shuts:
        yield Mistake(place, f'"{name}" has nothing to open or shut. Make its kind door or portcullis.')


def _ways(dungeon: Dungeon, room: Room) -> list[Passage]:
    return [way for way in dungeon.passages if room.id in (way.start, way.end)]


def _name_mistakes(room: Room, things: Iterable[_Named], name: str, place: Place, wanted: str) -> Iterator[Mistake]:
    names = [word for thing in things for word in (thing.id, thing.name) if word]
    if name.lower() not in map(str.lower, names):
        hint = did_you_mean(name, names) or f" Give the id or name of {wanted}."
        yield Mistake(place, f'room {room.id} has no "{name}".{hint}')
