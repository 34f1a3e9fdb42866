"""A dungeon as written, for its referee to read."""

from collections import defaultdict
from typing import Any

from msgspec.structs import asdict

from tenfoot.formats.dungeon_check import Flaw
from tenfoot.knowledge import Knowledge
from tenfoot.model.atlas import Atlas, room_title
from tenfoot.model.dungeon import Dungeon, Feature, Room
from tenfoot.model.effects import name_of
from tenfoot.model.state import State, door_as_written
from tenfoot.model.tables import Row
from tenfoot.model.viewer import REFEREE
from tenfoot.views.phrasing import exit_state
from tenfoot.words import capital, count, listing

_MAX_LISTED = 6


def dungeon_data(dungeon: Dungeon) -> dict[str, Any]:
    return {
        "title": dungeon.title,
        "hook": dungeon.hook,
        "story": dungeon.story,
        "start": dungeon.start,
        "rooms": [
            {
                "id": room.id,
                "kind": room.kind,
                "name": room.name,
                "level": room.level,
                "text": " ".join(filter(None, (room.text, room.notes))),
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
                "trap": way.trap.name if way.trap else None,
            }
            for way in dungeon.passages
        ],
        "wandering": [{"min": row.min, "max": row.max, "text": _row_text(row)} for row in _wandering(dungeon)],
    }


def dungeon_text(dungeon: Dungeon) -> str:
    atlas, untouched = Atlas(dungeon), State()
    known = Knowledge(untouched, atlas, REFEREE, lit=True)
    rooms = sum(room.kind == "room" for room in dungeon.rooms)
    size = f"{count(rooms, 'room')} and {count(len(dungeon.rooms) - rooms, 'corridor')}"
    lines = [dungeon.title, dungeon.hook, dungeon.story, f"{size}. The party starts in {dungeon.start}."]
    for room in dungeon.rooms:
        exits = [
            f"{way.name} ({exit_state(known.exit(way))}) to {way.passage.beyond(room.id)}"
            for way in atlas.exits(untouched, room.id)
        ]
        level = f" (level {room.level})" if room.level > 1 else ""
        details = [room.text, *room.notes.split("\n"), *_contents(room), f"Exits: {'; '.join(exits) or 'none'}"]
        lines += [f"\n{capital(room_title(room))}{level}", *(f"  {detail}" for detail in details if detail)]
    if rows := _wandering(dungeon):
        lines.append("\nWandering monsters")
        lines += [f"  {row.min}{f'-{row.max}' if row.max > row.min else ''}. {_row_text(row)}" for row in rows]
    return "\n".join(filter(None, lines))


def flaws_data(flaws: list[Flaw]) -> dict[str, Any]:
    faults = sum(flaw.severity == "fault" for flaw in flaws)
    return {"faults": faults, "warnings": len(flaws) - faults, "flaws": [asdict(flaw) for flaw in flaws]}


def flaws_text(name: str, flaws: list[Flaw]) -> str:
    """Each fault on a line of its own. An import can have the same warning for dozens of places, so those share one."""
    lines = [f"Fault: {flaw}" for flaw in flaws if flaw.severity == "fault"]
    summary = f"{name} has {count(len(lines), 'fault')} and {count(len(flaws) - len(lines), 'warning')}."
    alike = defaultdict(list)
    for flaw in flaws:
        if flaw.severity == "warning":
            alike[f"{flaw.problem} {flaw.mend}"].append(flaw.where)
    for warning, places in alike.items():
        more = [f"{len(places) - _MAX_LISTED} more"] if len(places) > _MAX_LISTED else []
        lines.append(f"Warning: {listing([*places[:_MAX_LISTED], *more])}: {warning}")
    return "\n".join([*lines, summary if flaws else f"{name} has no faults and no warnings."])


def _wandering(dungeon: Dungeon) -> tuple[Row, ...]:
    table = dungeon.tables.get(dungeon.table.lower())
    return table.rows if table else ()


def _row_text(row: Row) -> str:
    return row.text or (f"{row.number} {row.monster}" if row.monster else f"Roll on {row.table}.")


def _contents(room: Room) -> list[str]:
    contents = [f"Occupants: {group.number} {group.monster}" for group in room.groups]
    contents += [f"Trap: {trap.name}" for trap in room.traps]
    for item in room.items:
        marks = [word for word, true in (("hidden", item.hidden), ("a key", item.key), ("trapped", item.trap)) if true]
        contents.append(f"Thing: {item.name}" + (f" ({', '.join(marks)})" if marks else ""))
    return contents + [f"Feature: {one.name} (on {one.on}: {_effects(one)})" for one in room.features]


def _effects(feature: Feature) -> str:
    return listing(map(name_of, feature.effects)) or "nothing"
