"""What one audience knows of one room. Every fact is put in by name, and a secret one only for the referee."""

from collections.abc import Iterator
from typing import NamedTuple

from tenfoot.maps.chart import Doorway, Gate, RoomLabel, Shape, Token
from tenfoot.maps.layout import bounds_of
from tenfoot.model.atlas import Atlas, Exit, is_unmapped, players_title
from tenfoot.model.dungeon import OUTSIDE, Cell, Passage, Room
from tenfoot.model.geometry import SQUARE_FEET
from tenfoot.model.state import State
from tenfoot.procedures.movement.arrival import exit_state
from tenfoot.words import capital


class RoomChart(NamedTuple):
    shape: Shape
    place: RoomLabel
    gates: tuple[Gate, ...]
    tokens: tuple[Token, ...]
    through: tuple[tuple[str, int], ...]
    """The id and index of each doorway whose far end is known."""
    concerns: frozenset[str]
    """The ids of the rooms and passages that it depends on."""


class RoomCharter:
    def __init__(self, atlas: Atlas, state: State, *, referee: bool, lit: bool) -> None:
        self._atlas, self._state, self._referee, self._lit = atlas, state, referee, lit
        # A room that nobody has described is drawn on the level of the door that led to it.
        self._levels: dict[str, int] = {}
        for way in state.site.passages.values():
            if way.end == way.id:
                self._levels[way.end] = self.level(way.start)

    def level(self, room: str) -> int:
        return self._levels.get(room) or self._atlas.room(self._state, room).level

    def account(self, room: Room, origin: Cell) -> RoomChart:
        every = self._atlas.passages(self._state, room.id)
        ways = every if self._referee else self._known(every, room.id)
        present = room.id == self._state.site.room and not self._state.party.outside
        return RoomChart(
            _shape(room, ways, origin),
            self._place(room, ways, origin),
            tuple(self._gates(room, ways, present)),
            (*self._monsters(room, present), *self._things(room, present), *self._traps(room, ways)),
            tuple((way.id, nth) for nth, way in enumerate(ways) if self._leads_to(way, room.id)),
            frozenset({room.id}.union(*((way.id, way.beyond(room.id)) for way in every))),
        )

    def _known(self, ways: list[Passage], room: str) -> list[Passage]:
        """In an order that later finds and additions leave alone, so that no doorway moves."""
        state = self._state
        # A door added elsewhere would give away where it leads, by turning up in this room.
        seen = (
            way
            for way in ways
            if (not way.secret or way.id in state.site.found)
            and (not is_unmapped(way.id) or way.id in state.site.walked or room in (way.start, state.site.room))
        )

        def rank(way: Passage) -> tuple[int, int]:
            if is_unmapped(way.id):
                return 1 if way.start == room else 2, 0
            return 0, state.site.found[way.id] if way.secret else -1

        return sorted(seen, key=rank)

    def _leads_to(self, way: Passage, room: str) -> str:
        """The room beyond, if the audience knows which it is."""
        beyond = way.beyond(room)
        return (
            beyond
            if self._referee or (way.id in self._state.site.walked and self._state.site.visited.get(beyond))
            else ""
        )

    def _label(self, room: str) -> str:
        return room if self._referee and not is_unmapped(room) else self._state.site.visited.get(room, "")

    def _place(self, room: Room, ways: list[Passage], origin: Cell) -> RoomLabel:
        visited = self._state.site.visited
        label, letter = self._label(room.id), visited.get(room.id, "")
        return RoomLabel(
            key=room.id if self._referee else letter,
            label=label,
            letter="" if letter == label else letter,
            name=room.name,
            title=capital(
                self._atlas.title(self._state, room) if self._referee else players_title(room.kind, letter, room.name)
            ),
            corridor=room.kind == "corridor",
            explored=room.id in visited or not visited,
            columns=_shifted(room.columns, origin) if room.floor else (),
            water=_shifted(room.water, origin) if room.floor else (),
            captions=tuple((nth, words) for nth, way in enumerate(ways) if (words := self._caption(way, room.id))),
        )

    def _caption(self, way: Passage, room: str) -> str:
        side, beyond = way.side_from(room), self._leads_to(way, room)
        climb = side if side in ("up", "down") else ""
        if beyond == OUTSIDE or not self._label(beyond):
            return climb
        return "" if self.level(beyond) == self.level(room) else f"{climb} to {self._label(beyond)}".strip()

    def _gates(self, room: Room, ways: list[Passage], present: bool) -> Iterator[Gate]:
        state = self._state
        names = {way.passage.id: way.name for way in self._atlas.exits(state, room.id)} if present else {}
        for way in ways:
            found, name, title = not way.secret or way.id in state.site.found, names.get(way.id, ""), ""
            if room.id in state.site.visited:
                words = exit_state(state, Exit(name, way, found), referee=self._referee)
                title = capital(f"{name}: {words}" if name else words)
            yield Gate(tuple(self._symbols(way, room.id)), not found, title, name)

    def _symbols(self, way: Passage, room: str) -> Iterator[str]:
        door, side = self._state.site.door(way), way.side_from(room)
        if way.kind == "door":
            symbol = "broken" if door.broken else "open" if door.open else "door"
        elif way.kind == "portcullis":
            symbol = "raised" if door.open else "portcullis"
        elif way.kind == "stairs" or side in ("up", "down"):
            symbol = "stairs up" if side == "up" else "stairs"
        else:
            symbol = way.kind
        held = {"locked": door.locked, "barred": door.barred and way.kind == "door", "stuck": door.stuck}
        holds = [word for word, true in held.items() if true and (self._referee or door.tried)]
        if way.secret and symbol in ("door", "opening") and not holds:
            yield "secret"
        elif symbol != "opening":
            yield from (symbol, *holds, "secret aside") if way.secret else (symbol, *holds)
        if door.spiked:
            yield "spiked"
        if OUTSIDE in (way.start, way.end):
            yield "way out"

    def _monsters(self, room: Room, present: bool) -> Iterator[Token]:
        state = self._state
        if present and state.encounter:
            yield Token("monster", state.encounter.band.title if self._referee else state.encounter.band.players_title)
        elif self._referee and self._atlas.occupied(state, room):
            if room.id in state.site.occupants:
                yield Token("monster", state.site.occupants[room.id].title)
            elif room.occupants:
                yield Token("monster", f"{room.occupants.monster} ({room.occupants.number})")

    def _things(self, room: Room, present: bool) -> Iterator[Token]:
        # The state does not say what the party saw in the rooms behind it, some of which were dark.
        if self._referee or (present and self._lit):
            in_sight = self._atlas.items_in_sight(self._state, room)
            if in_sight:
                yield Token("treasure", ", ".join(item.name for item in in_sight.values()))
            items = self._atlas.items(self._state, room) if self._referee else {}
            if hidden := [item.name for key, item in items.items() if key not in in_sight]:
                yield Token("treasure", f"{', '.join(hidden)} (hidden)", unfound=True)

    def _traps(self, room: Room, ways: list[Passage]) -> Iterator[Token]:
        doorways = {way.id: nth for nth, way in enumerate(ways)}
        for trap in self._atlas.traps(self._state, room):
            found, doorway = trap.id in self._state.site.found, doorways.get(trap.guards)
            unseen_door = doorway is None and self._atlas.passage(self._state, trap.guards)
            if (found or self._referee) and not unseen_door:
                title = trap.trap.name + ("" if found else " (unfound)")
                yield Token("trap", title, not found, 0 if trap.guards else trap.trap.square, doorway)
        for nth, way in enumerate(ways):
            if self._referee and way.trap and way.secret and way.id not in self._state.site.found:
                yield Token("trap", f"{way.trap.name} (unfound)", unfound=True, doorway=nth)


def _shape(room: Room, ways: list[Passage], origin: Cell) -> Shape:
    left, top = origin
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
    # A round room with something built on to it is drawn square by square.
    is_round = room.round and (len(floor) < 2 or len(set(bounds_of(floor)[2:])) == 1)
    return Shape(floor, (room.size[0] // SQUARE_FEET, room.size[1] // SQUARE_FEET), is_round, doorways)


def _shifted(cells: tuple[Cell, ...], origin: Cell) -> tuple[Cell, ...]:
    return tuple((x - origin[0], y - origin[1]) for x, y in cells)
