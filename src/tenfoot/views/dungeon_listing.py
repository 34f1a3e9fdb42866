"""A dungeon as written, for its referee to read."""

from collections import defaultdict
from typing import Any

from msgspec.structs import asdict

from tenfoot.formats.dungeon_check import Flaw
from tenfoot.knowledge import Knowledge
from tenfoot.model.atlas import Atlas, Exit, room_title
from tenfoot.model.dungeon import Dungeon, Feature, Item, Occupants, Passage, Room
from tenfoot.model.effects import name_of
from tenfoot.model.monsters import Group, Monster, overlaid
from tenfoot.model.state import State, door_as_written
from tenfoot.model.tables import Row
from tenfoot.model.viewer import REFEREE
from tenfoot.views.phrasing import exit_state
from tenfoot.views.suggestions import group_marks
from tenfoot.words import capital, count, listing, singular

_MAX_LISTED = 6


def dungeon_data(dungeon: Dungeon) -> dict[str, Any]:
    return {
        "title": dungeon.title,
        "hook": dungeon.hook,
        "story": dungeon.story,
        "start": dungeon.start,
        "rooms": [
            {
                "id": room.printed or room.id,
                "ref": room.id,
                "kind": room.kind,
                "name": room.referees_name,
                "level": room.level,
                "section": room.section,
                "text": " ".join(filter(None, (room.text, room.notes))),
                "floor": [list(rect) for rect in room.floor],
                "contents": _contents(room),
                "monsters": [_group_data(dungeon, group) for group in room.groups],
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
                "one_way": way.one_way,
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
        exits = [_exit_text(known, way, room) for way in atlas.exits(untouched, room.id)]
        level = f" (level {room.level})" if room.level > 1 else ""
        details = [room.text, *room.notes.split("\n"), *_contents(room), f"Exits: {'; '.join(exits) or 'none'}"]
        lines += [f"\n{capital(room_title(room))}{level}", *(f"  {detail}" for detail in details if detail)]
    if dungeon.factions:
        lines.append("\nFactions")
        for name, faction in dungeon.factions.items():
            lines.append(f"  {_remarked(capital(name), faction.temper)}. {faction.text}".rstrip())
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
    calls = f"Roll on {listing(row.calls)}." if row.calls else "Roll again." if row.again else ""
    return row.text or listing(map(_group_text, row.groups)) or calls


def _exit_text(known: Knowledge, way: Exit, room: Room) -> str:
    passage = way.passage
    one_way = "one way" if passage.one_way else ""
    state = ", ".join(filter(None, (exit_state(known.exit(way)), one_way, _effects(passage))))
    return f"{way.name} ({state}) to {passage.beyond(room.id)}"


def _contents(room: Room) -> list[str]:
    contents = [f"Occupants: {_group_text(group, *group_marks(group), _effects(group))}" for group in room.groups]
    contents += [f"Trap: {trap.name}" for trap in room.traps]
    for item in room.items:
        marks = [word for word, true in (("hidden", item.hidden), ("a key", item.key), ("trapped", item.trap)) if true]
        contents.append(f"Thing: {_remarked(item.name, *marks, _effects(item))}")
    return contents + [f"Feature: {one.name} ({_effects(one) or f'on {one.on}: nothing'})" for one in room.features]


def _group_text(group: Group, *remarks: str) -> str:
    leader = group.leader and f"{'named' if group.number == '1' else 'led by'} {group.leader}"
    faction = group.faction and f"faction {group.faction}"
    hp = f"hp {' '.join(map(str, group.hp))}" if group.hp else ""
    printed = group.stats.printed if group.stats else ""
    return _remarked(f"{group.number} {group.monster}", leader, faction, hp, printed, *remarks)


def _group_data(dungeon: Dungeon, group: Occupants) -> dict[str, Any]:
    """Its figures are those that the dungeon gives. Any others depend on the rules that it is played under."""
    name = group.monster
    if name.lower() not in dungeon.monsters and group.number != "1":
        name = singular(name)
    monster = overlaid(dungeon.monsters.get(name.lower(), Monster()), group.stats)
    return {
        "name": monster.name or name,
        "number": group.number or "1",
        "figures": monster.figures,
        "level": monster.level or None,
        "leader": group.leader or None,
        "faction": group.faction or None,
        "hp": list(group.hp),
        "asleep": group.asleep,
        "hidden": group.hidden,
        "disguise": group.disguise or None,
    }


def _effects(trigger: Feature | Item | Occupants | Passage) -> str:
    names = dict.fromkeys(map(name_of, trigger.effects))
    return f"on {trigger.on}: {listing(names)}" if names else ""


def _remarked(words: str, *remarks: str | None) -> str:
    return f"{words} ({', '.join(filter(None, remarks))})" if any(remarks) else words
