"""Makes teleporters and one-way doors work. Donjon names them, and leaves where they lead to the referee."""

import re
from collections import defaultdict
from collections.abc import Iterable
from zlib import crc32

from msgspec.structs import replace

from tenfoot.formats.dungeon_json import text_of
from tenfoot.model.dungeon import OUTSIDE, Dungeon, Room, Trap
from tenfoot.model.effects import MoveEffect, ShutEffect

_MOST_ONE_WAY = 50
"""Each needs a search of the whole map for another way back. Donjon writes only a handful."""


def with_moves(dungeon: Dungeon) -> Dungeon:
    """The dungeon with a choice made for each, and with a note of it for the referee."""
    return _Mover(dungeon).dungeon()


class _Mover:
    def __init__(self, dungeon: Dungeon) -> None:
        self._dungeon = dungeon
        self._notes: dict[str, list[str]] = defaultdict(list)
        self._ways = list(dungeon.passages)
        self._beside: dict[str, list[int]] = defaultdict(list)
        """The places of each room's passages among them all, less any that is secret or leads outside."""
        for at, way in enumerate(self._ways):
            if not way.secret and way.end != OUTSIDE:
                self._beside[way.start].append(at)
                self._beside[way.end].append(at)
        self._order = self._reached(dungeon.start)
        self._landings = [room.id for room in dungeon.rooms if room.kind == "room" and room.id in self._order]

    def dungeon(self) -> Dungeon:
        one_way = [at for at, way in enumerate(self._ways) if _is_a("one-way", way.trap)]
        for nth, at in enumerate(one_way):
            self._hang(at, may_search=nth < _MOST_ONE_WAY)
        ways = tuple(
            replace(way, trap=self._aimed(way.trap, way.start, way.end)) if way.trap else way for way in self._ways
        )
        return replace(self._dungeon, rooms=tuple(map(self._room, self._dungeon.rooms)), passages=ways)

    def _room(self, room: Room) -> Room:
        traps = tuple(self._aimed(trap, room.id) for trap in room.traps)
        items = tuple(replace(one, trap=self._aimed(one.trap, room.id)) if one.trap else one for one in room.items)
        note = text_of("\n".join(filter(None, (room.note, *self._notes[room.id]))))
        return replace(room, traps=traps, items=items, note=note)

    def _aimed(self, trap: Trap, *rooms: str) -> Trap:
        """A teleporter leads to a room from which the party can walk out without finding a secret door."""
        if not _is_a("teleport", trap):
            return trap
        first = crc32(" ".join((self._dungeon.title, *rooms)).encode())
        tried = (self._landings[(first + nth) % len(self._landings)] for nth in range(min(len(self._landings), 3)))
        landing = next((room for room in tried if room not in rooms), "")
        choice = f"Tenfoot sends the party to room {landing}" if landing else "no other room will do, so you decide"
        self._note(rooms, f"The export does not say where the {trap.name} leads: {choice}.")
        return replace(trap, effects=(MoveEffect(landing),)) if landing else trap

    def _hang(self, at: int, *, may_search: bool) -> None:
        """A one-way door opens from the side that is reached first, and never shuts a party in for good."""
        way = self._ways[at]
        ends, last = (way.start, way.end), len(self._order)
        if way.end == OUTSIDE:
            self._note(ends, "The one-way door leads outside. Tenfoot runs it as any other, so you rule on it.")
            return
        if self._order.get(way.end, last) < self._order.get(way.start, last):
            way = replace(way, start=way.end, end=way.start, side=way.side_from(way.end))
        self._ways[at] = replace(way, one_way=True)
        if may_search and way.start in self._reached(way.end):
            said = f"opens only from {way.start}, and is no exit from {way.end}"
        else:
            name = way.id or f"one-way door {at + 1}"  # An effect can name only an id that is written.
            self._ways[at] = replace(way, id=name, once=True, effects=(ShutEffect(name, locked=True),))
            said = "locks behind the party, which may have no other way back"
        self._note(ends, f"The one-way door between {way.start} and {way.end} {said}. Disarming does not change that.")

    def _reached(self, start: str) -> dict[str, int]:
        """The rooms that can be walked to, each with its place in the order of nearness."""
        order, queue = {start: 0}, [start]
        for here in queue:
            for way in (self._ways[at] for at in self._beside[here]):
                if way.leaves(here) and (there := way.beyond(here)) not in order:
                    order[there] = len(order)
                    queue.append(there)
        return order

    def _note(self, rooms: Iterable[str], words: str) -> None:
        for room in rooms:
            self._notes[room].append(words)


def _is_a(kind: str, trap: Trap | None) -> bool:
    return bool(trap and re.search(rf"\b{kind}", trap.name))
