"""Makes a chart. Every fact is put in by name, and a secret one only for the referee."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache

from tenfoot.maps.chart import Chart, Doorway, End, Gate, Place, Plan, Shape, Token
from tenfoot.model.atlas import Atlas, Exit, is_unmapped, players_title, room_title
from tenfoot.model.dungeon import OUTSIDE, Cell, Passage, Room, Side
from tenfoot.model.geometry import SQUARE_FEET
from tenfoot.model.state import Door, State
from tenfoot.procedures.arrival import exit_state
from tenfoot.words import capital


class Survey:
    """The rooms and passages of one level that an audience knows, and how they stand."""

    def __init__(self, atlas: Atlas, state: State, *, referee: bool, level: int | None) -> None:
        self.atlas, self.state, self.referee = atlas, state, referee
        self._depths = _depths(atlas, state)
        known = _referees_rooms(atlas, state) if referee else _players_rooms(state)
        self._last = state.room if state.room in known else next(reversed(known), "")
        levels = {self._depth(room) for room in known} or {1}
        self.level = level if level is not None and level in levels else self._depth(self._last)
        self.levels = tuple(map(self._named, sorted(levels)))
        self._rooms = [atlas.room(state, room) for room in known if self._depth(room) == self.level]
        self._ways = [self._known_ways(room) for room in self._rooms]
        # A map's own coordinates would tell players how much of it lies to the north and west.
        self._origin = (0, 0) if referee else next((room.floor[0][:2] for room in self._rooms if room.floor), (0, 0))

    def chart(self, *, lit: bool = True) -> Chart:
        index = {room.id: at for at, room in enumerate(self._rooms)}
        party = None if self.state.outside else index.get(self.state.room)
        rooms = list(zip(self._rooms, self._ways, strict=True))
        tokens = ((at, tuple(self._tokens(room, ways, at == party, lit))) for at, (room, ways) in enumerate(rooms))
        return Chart(
            level=self.level,
            levels=self.levels,
            plan=Plan(tuple(self._shape(room, ways) for room, ways in rooms), self._links()),
            places=tuple(self._place(room, ways) for room, ways in rooms),
            gates=tuple(gate for at in range(len(rooms)) for gate in self._gates(at, at == party)),
            tokens=tuple(pair for pair in tokens if pair[1]),
            party=party,
            last=index.get(self._last),
        )

    def _depth(self, room: str) -> int:
        return self._depths.get(room) or self.atlas.room(self.state, room).level

    def _named(self, level: int) -> tuple[int, str]:
        name = self.atlas.level(Room("", level=level)).name if self.referee else ""
        return level, f"Level {level}: {name}" if name else f"Level {level}"

    def _exists(self, room: str) -> bool:
        return room in self.state.visited or room in self.state.rooms or self.atlas.charted(room)

    def _known_ways(self, room: Room) -> list[Passage]:
        """In an order that later finds and additions leave alone, so that no doorway moves."""
        state, ways = self.state, self.atlas.passages(self.state, room.id)
        if self.referee:
            return ways
        # A door added elsewhere would give away where it leads, by turning up in this room.
        seen = (
            way
            for way in ways
            if (not way.secret or way.id in state.found)
            and (not is_unmapped(way.id) or way.id in state.walked or room.id in (way.start, state.room))
        )
        return sorted(seen, key=lambda way: (is_unmapped(way.id), state.found[way.id] if way.secret else -1))

    def _leads_to(self, way: Passage, room: str) -> str:
        """The room beyond, if the audience knows which it is."""
        beyond = way.beyond(room)
        return beyond if self.referee or (way.id in self.state.walked and self.state.visited.get(beyond)) else ""

    def _links(self) -> tuple[tuple[End, End], ...]:
        ends: dict[str, list[End]] = {}
        for at, (room, ways) in enumerate(zip(self._rooms, self._ways, strict=True)):
            for nth, way in enumerate(ways):
                if self._leads_to(way, room.id):
                    ends.setdefault(way.id, []).append((at, nth))
        added = {way: nth for nth, way in enumerate(self.state.passages) if is_unmapped(way)}
        # The state does not say which way first led into a room, but it was most likely from the room before.
        pairs = ((way, pair[0], pair[1]) for way, pair in ends.items() if len(pair) == 2)
        ranked = sorted((added.get(way, -1), -near[0], near, far) for way, near, far in pairs)
        return tuple((near, far) for _, _, near, far in ranked)

    def _shifted(self, cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
        return tuple((x - self._origin[0], y - self._origin[1]) for x, y in cells) if cells else ()

    def _shape(self, room: Room, ways: list[Passage]) -> Shape:
        left, top = self._origin
        doorways = tuple(
            Doorway(
                way.side_from(room.id),
                (way.at[0] - left, way.at[1] - top) if way.at and room.floor else None,
                way.stretch,
                way.kind in ("opening", "stairs", "steps") and not way.secret,
            )
            for way in ways
        )
        floor = tuple((x - left, y - top, width, height) for x, y, width, height in room.floor)
        return Shape(floor, (room.size[0] // SQUARE_FEET, room.size[1] // SQUARE_FEET), room.round, doorways)

    def _label(self, room: str) -> str:
        return room if self.referee and not is_unmapped(room) else self.state.visited.get(room, "")

    def _place(self, room: Room, ways: list[Passage]) -> Place:
        if not self._exists(room.id):
            return Place("")
        label, letter = self._label(room.id), self.state.visited.get(room.id, "")
        captions = ((nth, self._caption(way, room.id)) for nth, way in enumerate(ways))
        return Place(
            key=room.id if self.referee else letter,
            label=label,
            letter="" if letter == label else letter,
            name=room.name,
            title=capital(room_title(room) if self.referee else players_title(room.kind, letter, room.name)),
            corridor=room.kind == "corridor",
            explored=room.id in self.state.visited or not self.state.visited,
            columns=self._shifted(room.columns) if room.floor else (),
            water=self._shifted(room.water) if room.floor else (),
            captions=tuple(pair for pair in captions if pair[1]),
        )

    def _caption(self, way: Passage, room: str) -> str:
        side, beyond = way.side_from(room), self._leads_to(way, room)
        climb = side if side in ("up", "down") else ""
        if beyond and beyond != OUTSIDE and self._depth(beyond) != self.level:
            return f"{climb} to {self._label(beyond)}".strip()
        return climb

    def _gates(self, at: int, present: bool) -> Iterator[Gate]:
        state, room = self.state, self._rooms[at]
        if not self._exists(room.id):
            return
        names = {way.passage.id: way.name for way in self.atlas.exits(state, room.id)} if present else {}
        for nth, way in enumerate(self._ways[at]):
            found, side = not way.secret or way.id in state.found, way.side_from(room.id)
            out = OUTSIDE in (way.start, way.end)
            symbols = _symbols(way.kind, side, state.door(way), way.secret, out, self.referee)
            title = name = ""
            if room.id in state.visited:
                name = names.get(way.id, "")
                words = exit_state(state, Exit(name, way, found), referee=self.referee)
                title = capital(f"{name or side}: {words}" if name or side else words)
            yield Gate((at, nth), symbols, not found, title, name)

    def _tokens(self, room: Room, ways: list[Passage], present: bool, lit: bool) -> Iterator[Token]:
        state, atlas = self.state, self.atlas
        if present and (encounter := state.encounter):
            yield Token("monster", encounter.band.title if self.referee else encounter.band.players_title)
        elif self.referee and atlas.occupied(state, room):
            met, written = state.bands.get(room.id), room.occupants
            yield Token("monster", met.title if met else f"{written.monster} ({written.number})" if written else "")
        in_sight = atlas.items_in_sight(state, room) if room.items else {}
        if in_sight and (self.referee or (present and lit)):
            yield Token("treasure", ", ".join(item.name for item in in_sight.values()))
        items = atlas.items(state, room) if self.referee and room.items else {}
        if hidden := [item.name for key, item in items.items() if key not in in_sight]:
            yield Token("treasure", f"{', '.join(hidden)} (hidden)", unfound=True)
        doorways = {way.id: nth for nth, way in enumerate(ways)}
        for trap in atlas.traps(state, room):
            found = trap.id in state.found
            if found or self.referee:
                title = trap.trap.name + ("" if found else " (unfound)")
                yield Token("trap", title, not found, 0 if trap.guards else trap.trap.square, doorways.get(trap.guards))


def _players_rooms(state: State) -> dict[str, None]:
    """Those on the party's map, in the order mapped."""
    mapped = sorted((int(label[1:] or 1), label[0], room) for room, label in state.visited.items() if label)
    return dict.fromkeys(room for _, _, room in mapped)


def _referees_rooms(atlas: Atlas, state: State) -> dict[str, None]:
    """Those written, outwards from the first, and then those added, in the order added."""
    written = atlas.dungeon.rooms
    rooms = dict.fromkeys(room.id for room in written if room.floor)
    if len(rooms) < len(written):
        as_written, queue = State(), deque(rooms)
        for first in (atlas.start, *(room.id for room in written)):
            if not queue and first not in rooms:
                rooms[first] = None
                queue.append(first)
            while queue:
                for _, beyond in atlas.neighbours(as_written, queue.popleft()):
                    if beyond.id not in rooms:
                        rooms[beyond.id] = None
                        queue.append(beyond.id)
    rooms[atlas.start] = None
    for way in state.passages.values():
        # Space is kept for what lies behind a door, unless it is a nameless one that play may yet forget.
        if way.end != OUTSIDE and (way.side or way.name or way.end in state.visited or way.end in state.rooms):
            rooms |= dict.fromkeys((way.start, way.end))
    return rooms | dict.fromkeys([*state.visited, *state.rooms])


def _depths(atlas: Atlas, state: State) -> dict[str, int]:
    """A room that nobody has described is drawn on the level of the door that led to it."""
    depths: dict[str, int] = {}
    for way in state.passages.values():
        if way.end == way.id:
            depths[way.end] = depths.get(way.start) or atlas.room(state, way.start).level
    return depths


@lru_cache(maxsize=1024)
def _symbols(kind: str, side: Side, door: Door, secret: bool, out: bool, referee: bool) -> tuple[str, ...]:
    if kind == "door":
        symbols = ["broken" if door.broken else "open" if door.open else "door"]
    elif kind == "portcullis":
        symbols = ["raised" if door.open else "portcullis"]
    elif kind == "stairs" or side in ("up", "down"):
        symbols = ["stairs up" if side == "up" else "stairs"]
    else:
        symbols = [kind] * (kind != "opening")
    if secret:
        symbols = ["secret"] if symbols in ([], ["door"]) else [*symbols, "secret aside"]
    if referee or door.tried:
        held = {"locked": door.locked, "barred": door.barred and kind == "door", "stuck": door.stuck}
        symbols += [word for word, true in held.items() if true]
    return (*symbols, *["spiked"] * door.spiked, *["way out"] * out)
