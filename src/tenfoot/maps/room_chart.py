"""One room as a map shows it. Every fact is put in by name, from what the viewer may know."""

from collections.abc import Iterator
from typing import NamedTuple

from tenfoot.knowledge import Knowledge, title_of
from tenfoot.maps.chart import Doorway, Gate, Piece, RoomLabel, Shape, Token, Tracing
from tenfoot.maps.floors import bounds_of
from tenfoot.maps.pieces import cut_of
from tenfoot.model.atlas import Atlas, Exit, is_unmapped
from tenfoot.model.dungeon import OUTSIDE, Cell, Passage, Room
from tenfoot.model.events.places import SeenExit
from tenfoot.model.geometry import SQUARE_FEET
from tenfoot.model.measuring import middle_of
from tenfoot.model.state import State
from tenfoot.views.book import listed_name
from tenfoot.views.phrasing import exit_state
from tenfoot.words import capital, listing


class RoomChart(NamedTuple):
    shape: Shape
    place: RoomLabel
    gates: tuple[Gate, ...]
    tokens: tuple[Token, ...]
    through: tuple[tuple[str, int], ...]
    """The id and index of each doorway whose far end is known."""
    concerns: frozenset[str]
    """The ids of the rooms and passages that it depends on."""
    tracing: Tracing | None
    piece: Piece | None


class RoomCharter:
    def __init__(self, atlas: Atlas, state: State, known: Knowledge) -> None:
        self._atlas, self._state, self._known, self._referee = atlas, state, known, known.viewer.referee
        # A room that nobody has described is drawn on the level of the door that led to it.
        self._levels: dict[str, int] = {}
        for way in state.site.passages.values():
            if way.end == way.id:
                self._levels[way.end] = self.level(way.start)

    def level(self, room: str) -> int:
        return self._levels.get(room) or self._atlas.room(self._state, room).level

    def traced_at(self, room: Room) -> Cell | None:
        picture, middle = self._atlas.level(room).picture, middle_of(room)
        if not (picture and middle):
            return None
        east, south = picture.in_feet(middle)
        return int(east // SQUARE_FEET), int(south // SQUARE_FEET)

    def chart(self, room: Room, origin: Cell) -> RoomChart:
        every = self._atlas.passages(self._state, room.id)
        ways = every if self._referee else self._in_order(every, room.id)
        present = room.id == self._state.site.room and not self._state.party.outside
        middle, cut = middle_of(room), cut_of(room, self._atlas, self._known)
        piece = cut.placed(self._known.room_key(room.id), origin) if cut and not self._referee else None
        return RoomChart(
            _shape(room, ways, origin, self.traced_at(room))._replace(corners=piece.corners if piece else ()),
            self._place(room, ways, origin),
            tuple(self._gates(room, ways, present)),
            (*self._monsters(room, present), *self._things(room, present), *self._traps(room, ways)),
            tuple((way.id, nth) for nth, way in enumerate(ways) if self._is_joined(way, room.id)),
            frozenset({room.id}.union(*((way.id, way.beyond(room.id)) for way in every))),
            self._known.secret(Tracing(middle, room.outline)) if middle else None,
            piece,
        )

    def _is_joined(self, way: Passage, room: str) -> bool:
        return bool(self._known.beyond(way, room)) or self._known.is_seen_from_both_sides(way)

    def _in_order(self, ways: list[Passage], room: str) -> list[Passage]:
        """In an order that later finds and additions leave alone, so that no doorway moves."""
        state = self._state
        # A door added elsewhere would give away where it leads, by turning up in this room.
        seen = (
            way
            for way in ways
            if self._known.passage(way)
            and (way.leaves(room) or way.id in state.site.walked)
            and (not is_unmapped(way.id) or way.id in state.site.walked or room in (way.start, state.site.room))
        )

        def rank(way: Passage) -> tuple[int, int]:
            if is_unmapped(way.id):
                return 1 if way.start == room else 2, 0
            return 0, state.site.found[way.id] if way.secret else -1

        return sorted(seen, key=rank)

    def _label(self, room: str) -> str:
        return self._known.secret(self._atlas.number(self._state, room)) or self._state.site.visited.get(room, "")

    def _in_the_book(self, room: str) -> tuple[str, str]:
        """The number and name that the referee has given it."""
        return self._known.secret(self._state.site.called.get(room)) or ("", "")

    def _place(self, room: Room, ways: list[Passage], origin: Cell) -> RoomLabel:
        visited = self._state.site.visited
        label, letter = self._label(room.id), visited.get(room.id, "")
        in_a_key = self._referee and self._atlas.dungeon.partial
        return RoomLabel(
            key=self._known.room_key(room.id),
            label=label,
            letter="" if letter == label else letter,
            name=self._in_the_book(room.id)[1] or (listed_name(room) if in_a_key else self._known.room_name(room)),
            title=capital(self._known.room_title(room)),
            corridor=room.kind == "corridor",
            explored=room.id in visited or not visited,
            columns=_shifted(room.columns, origin) if room.floor else (),
            water=_shifted(room.water, origin) if room.floor else (),
            captions=tuple((nth, words) for nth, way in enumerate(ways) if (words := self._caption(way, room.id))),
        )

    def _caption(self, way: Passage, room: str) -> str:
        side, beyond = way.side_from(room), self._known.beyond(way, room)
        climb = side if side in ("up", "down") else ""
        if beyond == OUTSIDE or not self._label(beyond):
            return climb
        return "" if self.level(beyond) == self.level(room) else f"{climb} to {self._label(beyond)}".strip()

    def _gates(self, room: Room, ways: list[Passage], present: bool) -> Iterator[Gate]:
        state = self._state
        names = {way.passage.id: way.name for way in self._atlas.exits(state, room.id)} if present else {}
        for way in ways:
            name, title = names.get(way.id, ""), ""
            seen = self._known.exit(Exit(name, way, state.site.knows(way)))
            if room.id in state.site.visited:
                words = exit_state(seen)
                title = capital(f"{name}: {words}" if name else words)
            yield Gate(tuple(self._symbols(way, seen, room.id)), not seen.found, title, name)

    def _symbols(self, way: Passage, seen: SeenExit, room: str) -> Iterator[str]:
        door, side = self._known.door(way), way.side_from(room)
        if way.kind == "door":
            symbol = "broken" if door.broken else "open" if door.open else "door"
        elif way.kind == "portcullis":
            symbol = "raised" if door.open else "portcullis"
        elif way.kind == "stairs" or side in ("up", "down"):
            symbol = "stairs up" if side == "up" else "stairs"
        else:
            symbol = way.kind
        holds = seen.held
        if way.secret and symbol in ("door", "opening") and not holds:
            yield "secret"
        elif symbol != "opening":
            yield from (symbol, *holds, "secret aside") if way.secret else (symbol, *holds)
        if door.spiked:
            yield "spiked"
        if OUTSIDE in (way.start, way.end):
            yield "way out"
        elif way.one_way and self._known.length_known(way):  # Players learn it by going through.
            yield "one way" if room == way.start else "one way in"

    def _monsters(self, room: Room, present: bool) -> Iterator[Token]:
        state, viewer = self._state, self._known.viewer
        if present and state.encounter:
            yield Token("monster", title_of(state.encounter.groups, viewer))
        elif self._referee and room.occupants:
            counted, awake = state.site.occupants.get(room.id), self._atlas.awake(state, room)
            titles = [group.title for group in counted or () if group.number]
            for nth, group in enumerate(room.groups):
                if nth not in awake or counted is None:
                    mark = "" if nth in awake else ", asleep" if group.asleep else ", hidden"
                    titles.append(f"{group.monster} ({group.number}{mark})")
            if titles:
                yield Token("monster", listing(titles))

    def _things(self, room: Room, present: bool) -> Iterator[Token]:
        if not (present or self._referee):
            return
        things, in_sight = self._known.things(room), self._atlas.items_in_sight(self._state, room)
        if seen := [item.name for key, item in things.items() if key in in_sight]:
            yield Token("treasure", ", ".join(seen))
        if hidden := [item.name for key, item in things.items() if key not in in_sight]:
            yield Token("treasure", f"{', '.join(hidden)} (hidden)", unfound=True)

    def _traps(self, room: Room, ways: list[Passage]) -> Iterator[Token]:
        doorways = {way.id: nth for nth, way in enumerate(ways)}
        for trap in self._known.traps(room):
            found, doorway = trap.id in self._state.site.found, doorways.get(trap.guards)
            unseen_door = doorway is None and self._atlas.passage(self._state, trap.guards)
            if not unseen_door:
                title = trap.trap.name + ("" if found else " (unfound)")
                yield Token("trap", title, not found, 0 if trap.guards else trap.trap.square, doorway)
        for nth, way in enumerate(ways):
            if way.trap and not self._state.site.knows(way):
                yield Token("trap", f"{way.trap.name} (unfound)", unfound=True, doorway=nth)


def _shape(room: Room, ways: list[Passage], origin: Cell, traced_at: Cell | None) -> Shape:
    left, top = origin
    doorways = tuple(
        Doorway(
            way.side_from(room.id),
            (way.at[0] - left, way.at[1] - top) if way.at and room.floor else None,
            way.stretch,
            way.kind in ("opening", "stairs", "steps") and not (way.secret or traced_at),
        )
        for way in ways
    )
    floor = tuple((x - left, y - top, width, height) for x, y, width, height in room.floor)
    # A round room with something built on to it is drawn square by square.
    is_round = room.round and (len(floor) < 2 or len(set(bounds_of(floor)[2:])) == 1)
    size = room.size[0] // SQUARE_FEET, room.size[1] // SQUARE_FEET
    return Shape(floor, size, is_round, doorways, traced_at and (traced_at[0] - left, traced_at[1] - top))


def _shifted(cells: tuple[Cell, ...], origin: Cell) -> tuple[Cell, ...]:
    return tuple((x - origin[0], y - origin[1]) for x, y in cells)
