"""Leaves each missing key and tool where a party can come by it before it needs it."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection

from msgspec.structs import replace

from tenfoot.formats.dungeon_walk import holds_tool, needs_tool
from tenfoot.generator.chance import Deck, GeneratorDice
from tenfoot.generator.contents import added, with_item
from tenfoot.generator.themes import common
from tenfoot.generator.wings import ways_from
from tenfoot.model.dungeon import Dungeon, Item, Passage

_LATEST = 8
"""A key or tool is in one of so many rooms that were last reached on its door's level, which keeps the hunt short."""


def leave_keys(dungeon: Dungeon, dice: GeneratorDice, hearts: Collection[str]) -> Dungeon:
    """The dungeon with its missing keys, and each tool that it lacks on every level that needs it.

    It is walked as a party would: open ways, then those that want a key or a tool, then secret doors.
    """
    rooms, ways = {room.id: room for room in dungeon.rooms}, ways_from(dungeon)
    cut = Counter(item.key.casefold() for room in dungeon.rooms for item in room.items)
    tools = {way.tool for way in dungeon.passages if needs_tool(way)}
    lacking = {tool for tool in tools if not any(holds_tool(room, tool) for room in dungeon.rooms)}
    tools_left: set[tuple[str, int]] = set()
    key_texts, tool_texts = Deck(dice, common().keys), Deck(dice, common().tools)
    reached: set[str] = set()
    places: dict[int, list[str]] = defaultdict(list)
    queues: list[deque[tuple[str, Passage]]] = [deque(), deque(), deque()]
    unlocked, locked, secret = queues

    def enter(here: str) -> None:
        reached.add(here)
        if rooms[here].kind == "room" and here not in hearts:
            places[rooms[here].level].append(here)
        for way in ways[here]:
            if way.barred in ("", here) and way.leaves(here):
                if way.secret:
                    secret.append((here, way))
                elif way.locked or needs_tool(way):
                    locked.append((here, way))
                else:
                    unlocked.append((here, way))

    def leave(item: Item, here: str, way: Passage) -> None:
        latest = places[rooms[here].level][-_LATEST:]
        near = [room for room in latest if room not in (way.start, way.end, dungeon.start)]
        near = [room for room in near if not any(thing.key for thing in rooms[room].items)] or near
        room = with_item(rooms[dice.pick(near or [here])], item)
        note = f"The {room.items[-1].name} opens the {way.kind} between {way.start} and {way.end}."
        rooms[room.id] = replace(room, note=added(room.note, note))

    enter(dungeon.start)
    while easiest := next(filter(None, queues), None):
        here, way = easiest.popleft()
        while way.locked and way.key and cut[way.key.casefold()] < way.keys:
            leave(Item(f"{way.key} key", key_texts.deal(), key=way.key), here, way)
            cut[way.key.casefold()] += 1
        if needs_tool(way) and way.tool in lacking and (way.tool, rooms[here].level) not in tools_left:
            leave(Item(way.tool, tool_texts.deal()), here, way)
            tools_left.add((way.tool, rooms[here].level))
        if way.beyond(here) not in reached:
            enter(way.beyond(here))
    return replace(dungeon, rooms=tuple(rooms.values()))
