"""What a donjon file says, checked, and with every square counted from the corner of the unpadded grid."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from tenfoot.formats.document import Place
from tenfoot.formats.dungeon_json import MAX_NAME, MAX_SQUARES, Group, JsonFile, figure, text_of
from tenfoot.model.dungeon import WALLS, Cell, Side
from tenfoot.model.tables import MAX_ROWS

CORRIDOR = 0
"""In place of a room's id, for a square of corridor."""
DIVIDER = "--"
MAX_FLOOR = 150_000
MAX_LEVEL = 40

_USUAL_BITS = {"room": 2, "corridor": 4, "room_id": 65472}
_MAX_MASK = 2**53

T = TypeVar("T")


class ExportedDoor(NamedTuple):
    at: Cell
    side: Side
    """The way that it leaves the room which lists it."""
    desc: str
    trap: str
    secret: str


class Keyed(NamedTuple):
    """A room's entry in the key."""

    round: bool = False
    features: str = ""
    monster: tuple[str, ...] = ()
    traps: tuple[str, ...] = ()
    treasure: tuple[str, ...] = ()
    source: tuple[str, ...] = ()
    """All that is said of it, but for its features."""


class WayOut(NamedTuple):
    at: Cell
    side: Side


class Export:
    def __init__(self, file: JsonFile) -> None:
        self._file = file
        settings = self._group(file.data, (), "settings")
        self.title = text_of(settings.get("name"), MAX_NAME)
        level = figure(settings.get("level"))
        self.level = int(min(level, MAX_LEVEL)) if isinstance(level, float) and level >= 1 else 1
        self._bleed = self._whole(settings.get("bleed") or 0.0, ("settings", "bleed"))
        self.floor = self._floor()
        """The id of the room that each square of floor is in."""
        self.details = {key: _line(said) for key, said in self._group(file.data, (), "details").items()}
        self.rooms: dict[int, Keyed] = {}
        self.doors: dict[Cell, ExportedDoor] = {}
        for at, room in enumerate(file.entries(file.data.get("rooms"), ("rooms",))):
            if room is not None:
                self._add_room(file.group(room, ("rooms", at)), ("rooms", at))
        stairs = sorted(self._few(self._stairs(), "stairs"), key=lambda flight: flight.side != "up")
        self.ways_out = [*self._few(self._egresses(), "egress"), *stairs]
        self.features = self._few(self._features(), "corridor_features")
        self.wandering = self._wandering()

    def _floor(self) -> dict[Cell, int]:
        file = self._file
        named = self._group(file.data, (), "cell_bit")
        room, corridor, ids = (
            self._whole(named[name], ("cell_bit", name), 1, _MAX_MASK) if name in named else usual
            for name, usual in _USUAL_BITS.items()
        )
        rows = [
            file.entries(row, ("cells", y)) for y, row in enumerate(file.entries(file.data.get("cells"), ("cells",)))
        ]
        if sum(map(len, rows)) > MAX_SQUARES:
            file.refuse(("cells",), f"there are more than {MAX_SQUARES:,} squares. Split the dungeon.")
        floor, lowest_bit = {}, ids & -ids
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                mask = self._whole(cell, ("cells", y, x), 0, _MAX_MASK) if cell != 0 else 0
                if mask & (room | corridor):
                    floor[x - self._bleed, y - self._bleed] = (mask & ids) // lowest_bit if mask & room else CORRIDOR
        if not floor:
            file.refuse(("cells",), "there is no floor. Export it again.")
        if len(floor) > MAX_FLOOR:
            file.refuse(("cells",), f"there are more than {MAX_FLOOR:,} squares of floor. Split the dungeon.")
        return floor

    def _add_room(self, room: Group, place: Place) -> None:
        number = self._whole(room.get("id"), (*place, "id"), 1)
        if number in self.rooms:
            self._file.refuse((*place, "id"), f"there is already a room {number}. Give it an id of its own.")
        contents = self._group(room, place, "contents")
        said = {key: _lines(value) for key, value in self._group(contents, (*place, "contents"), "detail").items()}
        source = [line for key in sorted(said) if key != "room_features" for line in said[key] if line != DIVIDER]
        summary = [line for line in _lines(contents.get("summary")) if line.lower().rstrip(".") != "empty"]
        self.rooms[number] = Keyed(
            round=room.get("shape") == "circle",
            features=", and ".join(said.get("room_features", ())),
            monster=said.get("monster", ()),
            traps=tuple(line for line in said.get("trap", ()) if line != DIVIDER),
            treasure=said.get("hidden_treasure", ()),
            source=tuple(source if said else summary),
        )
        for wall, doors in sorted(self._group(room, place, "doors").items()):
            side = self._side(wall, (*place, "doors", wall))
            for door, where in self._file.each(doors, (*place, "doors", wall)):
                at, desc = self._square(door, where), _line(door.get("desc")) or _line(door.get("type"))
                self.doors.setdefault(
                    at, ExportedDoor(at, side, desc, _line(door.get("trap")), _line(door.get("secret")))
                )

    def _egresses(self) -> Iterator[WayOut]:
        for egress, place in self._file.each(self._file.data.get("egress"), ("egress",)):
            yield WayOut(self._square(egress, place), self._side(egress.get("dir"), (*place, "dir")))

    def _stairs(self) -> Iterator[WayOut]:
        for stairs, place in self._file.each(self._file.data.get("stairs"), ("stairs",)):
            yield WayOut(self._square(stairs, place), "up" if _line(stairs.get("key")).lower() == "up" else "down")

    def _features(self) -> Iterator[tuple[Cell | None, str]]:
        """What is in the corridors, with the square that it marks."""
        for key, entry in sorted(self._group(self._file.data, (), "corridor_features").items()):
            place = ("corridor_features", key)
            feature = self._file.group(entry, place)
            text = _line(feature.get("detail")) or _line(feature.get("summary"))
            marks = [self._square(*mark) for mark in self._file.each(feature.get("marks"), (*place, "marks"))]
            # Marks alone are counted from the corner of the padding.
            squares: list[Cell | None] = [(x - self._bleed, y - self._bleed) for x, y in marks]
            yield from ((square, text) for square in squares or [None] if text)

    def _wandering(self) -> list[str]:
        rows = self._group(self._file.data, (), "wandering_monsters")
        rolls = sorted(self._few(rows, "wandering_monsters"), key=lambda roll: (len(roll), roll))
        return [text for roll in rolls if (text := _line(rows[roll]))]

    def _few(self, entries: Iterable[T], key: str) -> list[T]:
        """The entries, refused if there are more than a table can hold. Donjon writes only a handful."""
        few = list(islice(entries, MAX_ROWS + 1))
        if len(few) > MAX_ROWS:
            self._file.refuse((key,), f"there are more than {MAX_ROWS:,}. Remove some.")
        return few

    def _group(self, outer: Group, place: Place, key: str) -> Group:
        return self._file.group(outer.get(key) or {}, (*place, key))

    def _whole(self, value: Any, place: Place, low: int = 0, high: int = MAX_SQUARES) -> int:
        return int(self._file.number(value, place, low, high))

    def _square(self, group: Group, place: Place) -> Cell:
        x, y = (self._whole(group.get(key), (*place, key), -MAX_SQUARES) for key in ("col", "row"))
        return x, y

    def _side(self, value: Any, place: Place) -> Side:
        side = next((wall for wall in WALLS if wall == _line(value).lower()), None)
        return side or self._file.must_be(place, "north, east, south or west")


def _line(value: Any) -> str:
    return " ".join(text_of(value).split())


def _lines(value: Any) -> tuple[str, ...]:
    return tuple(filter(None, map(_line, value if isinstance(value, list) else [value])))
