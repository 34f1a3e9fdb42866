"""Leaves fuel along the way, so that a party is turned back by danger and seldom by the dark."""

from msgspec.structs import replace

from tenfoot.generator.chance import Deck, GeneratorDice
from tenfoot.generator.contents import with_item
from tenfoot.generator.themes import common
from tenfoot.generator.wings import doors_from_start
from tenfoot.model.dungeon import Dungeon, Item

ROOMS_TO_A_CACHE = 6


def leave_lights(dungeon: Dungeon, dice: GeneratorDice) -> Dungeon:
    """The dungeon with some fuel in plain sight in each full run of rooms, going outwards from the start."""
    far, rooms = doors_from_start(dungeon), {room.id: room for room in dungeon.rooms}
    caches = Deck(dice, tuple(filter(is_fuel, common().supplies)))
    outwards = [rooms[room] for room in far if far[room] and rooms[room].kind == "room"]
    for end in range(ROOMS_TO_A_CACHE, len(outwards) + 1, ROOMS_TO_A_CACHE):
        run = outwards[end - ROOMS_TO_A_CACHE : end]
        if not any(is_fuel(item) for room in run for item in room.items):
            # A party that backs away from a room's occupants takes nothing from it.
            room = dice.pick([room for room in run if not room.occupants] or run)
            rooms[room.id] = with_item(room, caches.deal())
    return replace(dungeon, rooms=tuple(rooms.values()))


def is_fuel(item: Item) -> bool:
    return not item.hidden and bool(item.supplies.keys() & {"torch", "oil"})
