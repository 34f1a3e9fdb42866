"""A dungeon as written, for its referee to read."""

from typing import Any

from tenfoot.model.atlas import Atlas, room_title
from tenfoot.model.dungeon import Dungeon, Room
from tenfoot.model.state import State, door_as_written
from tenfoot.procedures.arrival import exit_state
from tenfoot.words import capital, count


def dungeon_data(dungeon: Dungeon) -> dict[str, Any]:
    return {
        "title": dungeon.title,
        "story": dungeon.story,
        "start": dungeon.start,
        "rooms": [
            {
                "id": room.id,
                "kind": room.kind,
                "name": room.name,
                "level": room.level,
                "text": " ".join(filter(None, (room.text, room.note))),
                "floor": [list(rect) for rect in room.floor],
                "contents": _contents(room),
            }
            for room in dungeon.rooms
        ],
        "doors": [
            {
                "from": way.start,
                "to": way.end,
                "side": way.side,
                "kind": way.kind,
                "secret": way.secret,
                "locked": way.locked,
                "keys": way.keys if way.locked else 0,
                "stuck": bool(way.stuck),
                "barred": door_as_written(way).barred,
            }
            for way in dungeon.passages
        ],
    }


def dungeon_text(dungeon: Dungeon) -> str:
    atlas, untouched = Atlas(dungeon), State()
    rooms = sum(room.kind == "room" for room in dungeon.rooms)
    size = f"{count(rooms, 'room')} and {count(len(dungeon.rooms) - rooms, 'corridor')}"
    lines = [dungeon.title, dungeon.story, f"{size}. The party starts in {dungeon.start}."]
    for room in dungeon.rooms:
        exits = [
            f"{way.name} ({exit_state(untouched, way, referee=True)}) to {way.passage.beyond(room.id)}"
            for way in atlas.exits(untouched, room.id)
        ]
        level = f" (level {room.level})" if room.level > 1 else ""
        details = [room.text, room.note, *_contents(room), f"Exits: {'; '.join(exits) or 'none'}"]
        lines += [f"\n{capital(room_title(room))}{level}", *(f"  {detail}" for detail in details if detail)]
    return "\n".join(filter(None, lines))


def _contents(room: Room) -> list[str]:
    contents = [f"Occupants: {room.occupants.number} {room.occupants.monster}"] if room.occupants else []
    contents += [f"Trap: {trap.name}" for trap in room.traps]
    for item in room.items:
        marks = ["hidden"] * item.hidden + ["a key"] * bool(item.key) + ["trapped"] * bool(item.trap)
        contents.append(f"Thing: {item.name}" + (f" ({', '.join(marks)})" if marks else ""))
    return contents
