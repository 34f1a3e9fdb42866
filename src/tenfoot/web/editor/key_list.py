"""The key as a list: sections and rooms in the book's order, level by level, with what each still needs."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tenfoot.model.atlas import shown_number
from tenfoot.model.dungeon import Dungeon, Room
from tenfoot.model.edits import Address
from tenfoot.views.book import listed_name
from tenfoot.web.editor.findings import Finding, Findings


class KeyLine(NamedTuple):
    kind: str
    """A room, a section, a level's heading, or one of the pages for the whole dungeon."""
    key: str
    name: str
    faults: int = 0
    warnings: int = 0
    suggestions: int = 0
    unpinned: bool = False

    @property
    def number(self) -> str:
        return shown_number(self.key, self.name) if self.kind == "room" else ""


def key_lines(dungeon: Dungeon, findings: Findings) -> Iterator[KeyLine]:
    found = _by_line(dungeon, findings)

    def line(kind: str, key: str, name: str) -> KeyLine:
        faults = sum(one.is_fault for one in found[kind, key])
        return KeyLine(kind, key, name, faults, len(found[kind, key]) - faults)

    yield from (line("dungeon", "", "Title and levels"), line("tables", "", "Tables"), line("monsters", "", "Bestiary"))
    pictured = {level.number for level in dungeon.levels if level.picture}
    for one in _in_order(dungeon):
        if isinstance(one, Room):
            unpinned = one.level in pictured and not (one.pin or one.outline)
            name = listed_name(one) or one.kind.title()
            yield line("room", one.id, name)._replace(suggestions=len(one.suggestions), unpinned=unpinned)
        else:
            yield one


def rooms_by_level(dungeon: Dungeon) -> list[Room]:
    return sorted(dungeon.rooms, key=lambda room: room.level)


def _in_order(dungeon: Dungeon) -> Iterator[KeyLine | Room]:
    """A section with no rooms keeps its place among those that have some."""
    waiting = {one.name: KeyLine("section", str(nth), one.name) for nth, one in enumerate(dungeon.sections)}
    places = {name: nth for nth, name in enumerate(waiting)}
    with_rooms, names = {room.section for room in dungeon.rooms}, {one.number: one.name for one in dungeon.levels}
    several_levels, level = len({room.level for room in dungeon.rooms}) > 1, 0
    for room in rooms_by_level(dungeon):
        if section := waiting.pop(room.section, None):
            earlier = [name for name in waiting if places[name] < places[room.section] and name not in with_rooms]
            yield from map(waiting.pop, earlier)
        if several_levels and room.level != level:
            level = room.level
            yield KeyLine("level", str(level), names.get(level) or f"Level {level}")
        yield from (section, room) if section else (room,)
    yield from waiting.values()


def _by_line(dungeon: Dungeon, findings: Findings) -> dict[Address, list[Finding]]:
    """A door's findings count for the rooms at both its ends."""
    ends = {way.id: (way.start, way.end) for way in dungeon.passages}
    found: dict[Address, list[Finding]] = defaultdict(list)
    for at, here in findings.items():
        match at:
            case ("room", room, *_):
                found["room", room] += here
            case ("passage", str(way)):
                for end in ends.get(way, ()):
                    found["room", end] += here
            case ("tables" | "monsters" as page, _):
                found[page, ""] += here
            case _:
                found["dungeon", ""] += here
    return found
