"""The JSON that Watabou's One Page Dungeon exports, and that other programs imitate."""

import math
import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from itertools import count, product
from typing import Any, NamedTuple

from msgspec.structs import replace

from tenfoot.formats.chains import chains
from tenfoot.formats.document import Place
from tenfoot.formats.door_materials import with_material
from tenfoot.formats.dungeon_json import MAX_NAME, MAX_SQUARES, Group, JsonFile, figure, text_of
from tenfoot.formats.dungeon_toml import completed
from tenfoot.formats.watabou_notes import MAIN_LOCK, Lock, glow_in, items_in, lock_in
from tenfoot.model.dungeon import MAX_ROOMS, MAX_SPAN, OPPOSITE, OUTSIDE, Cell, Dungeon, Passage, Rect, Room, Side
from tenfoot.model.fields import MAX_FIGURE
from tenfoot.model.geometry import SIDE_OF_STEP, STEPS

_OPENING, _DOOR, _ARCHWAY, _ENTRANCE, _PORTCULLIS, _LOCKED, _SECRET, _BARRED, _STAIRS_OUT, _STEPS = range(10)
_PLAIN = Passage("", "")
_TYPES = {
    _OPENING: replace(_PLAIN, kind="opening"),
    _DOOR: _PLAIN,
    _ARCHWAY: replace(_PLAIN, kind="archway"),
    _ENTRANCE: replace(_PLAIN, kind="opening"),
    _PORTCULLIS: replace(_PLAIN, kind="portcullis"),
    _LOCKED: replace(_PLAIN, locked=True, key=MAIN_LOCK),
    _SECRET: replace(_PLAIN, secret=True, draught=True),
    _BARRED: _PLAIN,
    _STAIRS_OUT: replace(_PLAIN, kind="stairs"),
    _STEPS: replace(_PLAIN, kind="steps"),
}
_REF = re.compile("[0-9]{1,6}[a-z]?")


class _Door(NamedTuple):
    at: Cell
    side: Side
    type: int


class _Note(NamedTuple):
    ref: str
    text: str
    at: Cell


def watabou_dungeon(file: JsonFile) -> Dungeon:
    export = _Export(file)
    floor_map = _FloorMap(export)
    notes: dict[int | None, list[_Note]] = defaultdict(list)
    for note in sorted(export.notes, key=lambda note: (len(note.ref), note.ref)):
        notes[floor_map.owner.get(note.at)].append(note)
    # A note that lies off the floor is still the referee's to read.
    strays = [f"{note.ref}. {note.text}" if note.ref else note.text for note in notes.pop(None, [])]
    rooms = _rooms(export, floor_map, notes)
    ways = _ways(floor_map, rooms, notes)
    entrances = [way.start for door, way in ways if door.type == _ENTRANCE]
    dungeon = completed(
        Dungeon(
            title=export.title,
            story=text_of("\n".join([export.story, *strays])),
            start=next(iter(entrances), ""),
            rooms=tuple(sorted(rooms.values(), key=lambda room: (room.id[0] == "c", len(room.id), room.id))),
            passages=tuple(way for _, way in ways),
        )
    )
    return _with_bars(dungeon, [door.type in (_PORTCULLIS, _BARRED) for door, _ in ways])


class _Export:
    """The file's contents, checked."""

    def __init__(self, file: JsonFile) -> None:
        self.file = file
        self.title = text_of(file.data.get("title"), MAX_NAME)
        self.story = text_of(file.data.get("story"))
        self.rects = [(self._rect(*entry), entry[0].get("rotunda") is True) for entry in self._each("rects")]
        self.doors = list(dict.fromkeys(self._door(*entry) for entry in self._each("doors")))
        if len(file.entries(file.data.get("notes"), ("notes",))) > MAX_ROOMS:
            file.refuse(("notes",), f"there are more than {MAX_ROOMS:,}. Remove some.")
        self.notes = [self._note(*entry) for entry in self._each("notes")]
        self.columns = [self._point(*entry) for entry in self._each("columns")]
        self.water = [_square(self._point(*entry)) for entry in self._each("water")]
        if sum(width * height for (_, _, width, height), _ in self.rects) > MAX_SQUARES:
            file.refuse(("rects",), f"they cover more than {MAX_SQUARES:,} squares. Split the dungeon.")

    def _each(self, key: str) -> Iterator[tuple[Group, Place]]:
        return self.file.each(self.file.data.get(key), (key,))

    def _point(self, value: Any, place: Place) -> tuple[float, float]:
        point = self.file.group(value, place)
        x, y = (self.file.number(point.get(key), (*place, key), -MAX_FIGURE, MAX_FIGURE) for key in "xy")
        return x, y

    def _rect(self, rect: Group, place: Place) -> Rect:
        width, height = (int(self.file.number(rect.get(key), (*place, key), 1, MAX_SPAN)) for key in "wh")
        return *_square(self._point(rect, place)), width, height

    def _door(self, door: Group, place: Place) -> _Door:
        side = SIDE_OF_STEP.get(_square(self._point(door.get("dir"), (*place, "dir"))))
        if side is None:
            self.file.refuse((*place, "dir"), 'it must be one step along x or y. Write it like {"x": 0, "y": -1}.')
        # A type that a later version adds is most likely some kind of door.
        kind = next((kind for kind in _TYPES if kind == figure(door.get("type"))), _DOOR)
        return _Door(_square(self._point(door, place)), side, kind)

    def _note(self, note: Group, place: Place) -> _Note:
        ref = note.get("ref")
        ref = f"{ref:g}" if isinstance(ref, float) else text_of(ref)
        at = _square(self._point(note.get("pos"), (*place, "pos")))
        return _Note(ref if _REF.fullmatch(ref) else "", text_of(note.get("text")), at)


class _FloorMap:
    """The floors, with each chain of corridor rects made into one. A floor is known by its first rect."""

    def __init__(self, export: _Export) -> None:
        self._doorways = {door.at for door in export.doors}
        rects = {
            at: rect
            for at, (rect, _) in enumerate(export.rects)
            if rect[2:] != (1, 1) or rect[:2] not in self._doorways
        }
        self.owner = {
            cell: at
            for at, (x, y, width, height) in rects.items()
            for cell in product(range(x, x + width), range(y, y + height))
        }
        self.corridors = {at for at, rect in rects.items() if 1 in rect[2:]}
        joints = {}
        for door in export.doors:
            if door.type in (_OPENING, _ARCHWAY, _STEPS):
                near, far = self.ends(door)
                if near in self.corridors and far in self.corridors:
                    joints[door] = (near, far)
        first = chains(rects, joints.values())
        self.floors: dict[int, list[Rect]] = defaultdict(list)
        for at, rect in rects.items():
            self.floors[first[at]].append(rect)
        for door, (near, _) in joints.items():
            if door.at not in self.owner:
                self.owner[door.at] = near
                self.floors[first[near]].append((*door.at, 1, 1))
        self.owner = {cell: first[at] for cell, at in self.owner.items()}
        self.doors = [door for door in export.doors if door not in joints]

    def ends(self, door: _Door) -> tuple[int | None, int | None]:
        """The floors behind and ahead of the door."""
        return self._floor_from(door.at, OPPOSITE[door.side]), self._floor_from(door.at, door.side)

    def _floor_from(self, at: Cell, side: Side) -> int | None:
        (x, y), (dx, dy) = at, STEPS[side]
        near = x + dx, y + dy
        # Two doors back to back have no floor between them, and neither leads outside.
        back_to_back = near in self._doorways and near not in self.owner
        return self.owner.get((x + 2 * dx, y + 2 * dy) if back_to_back else near)


def _rooms(export: _Export, floor_map: _FloorMap, notes: dict[int | None, list[_Note]]) -> dict[int, Room]:
    if not floor_map.floors:
        export.file.refuse(("rects",), "there are no rooms. Add one, or export it again.")
    export.file.must_fit(floor_map.floors, floor_map.doors)
    columns, water = defaultdict(list), defaultdict(list)
    for x, y in export.columns:
        # A rotunda's columns stand on a circle, so each goes to the nearest corner of the grid.
        columns[floor_map.owner.get(_square((x, y)))].append((round(x), round(y)))
    for cell in export.water:
        water[floor_map.owner.get(cell)].append(cell)
    refs = {note.ref for note in export.notes}
    unclaimed = refs - {""}
    numbers = (str(number) for number in count(1) if str(number) not in refs)
    corridor_ids = (f"c{number}" for number in count(1))
    rooms = {}
    for at, floor in floor_map.floors.items():
        if sum(width * height for _, _, width, height in floor) > MAX_SPAN**2:
            export.file.refuse(("rects", at), f"its corridor is over {MAX_SPAN**2:,} squares. Put a door in it.")
        corridor = at in floor_map.corridors
        ref = next((note.ref for note in notes[at] if note.ref in unclaimed), "")
        unclaimed.discard(ref)
        rooms[at] = Room(
            ref or next(corridor_ids if corridor else numbers),
            kind="corridor" if corridor else "room",
            note=text_of("\n".join(note.text for note in notes[at])),
            floor=tuple(floor),
            round=export.rects[at][1] and not corridor,
            columns=tuple(dict.fromkeys(columns[at])),
            water=tuple(dict.fromkeys(water[at])),
            items=items_in(note.text for note in notes[at]),
            glow=glow_in(note.text for note in notes[at]),
        )
    return rooms


def _ways(
    floor_map: _FloorMap, rooms: dict[int, Room], notes: dict[int | None, list[_Note]]
) -> list[tuple[_Door, Passage]]:
    locks = {at: lock for at, here in notes.items() for note in here if (lock := lock_in(note.text))}
    # With one lock and one note about a lock, they belong together wherever the note lies.
    locked_doors = [door for door in floor_map.doors if door.type == _LOCKED]
    lone = len(locks) == 1 and len(locked_doors) == 1
    usual_lock = next(iter(locks.values())) if lone else Lock()
    used: Counter[str] = Counter()
    ways = []
    for door in floor_map.doors:
        (near, far), side = floor_map.ends(door), door.side
        if near is None or (door.type == _ENTRANCE and far is not None):
            near, far, side = far, near, OPPOSITE[side]
        if door.type in (_ENTRANCE, _STAIRS_OUT):
            far = None  # Stairs may pass under the room that is drawn beyond them.
        if near is None or near == far:
            continue
        end = OUTSIDE if far is None else rooms[far].id
        way = replace(_TYPES[door.type], start=rooms[near].id, end=end, side=side, at=door.at)
        if way.locked:
            lock = locks.get(near) or locks.get(far) or usual_lock
            way = with_material(replace(way, text=lock.text, keys=lock.keys), lock.text)
        # The ids that `completed` makes up grow with each repeat, and a long wall can have very many doors.
        label = f"{way.start}:{side}:{end}"
        used[label] += 1
        ways.append((door, replace(way, id=f"{label}:{used[label]}") if used[label] > 1 else way))
    return ways


def _with_bars(dungeon: Dungeon, barred: list[bool]) -> Dungeon:
    """The dungeon with a side for each bar: the one reached later, as a short cut, unless it is the only way there."""
    exits = defaultdict(list)
    for way, bar in zip(dungeon.passages, barred, strict=True):
        effort = _effort(way, barred=bar)
        if way.end != OUTSIDE:
            exits[way.start].append((effort, way.end, way.id))
            exits[way.end].append((effort, way.start, way.id))
    queues: list[deque[tuple[str, str]]] = [deque([(dungeon.start, "")]), deque(), deque(), deque()]
    order: dict[str, int] = {}
    needed = set()
    while easiest := next(filter(None, queues), None):
        room, through = easiest.popleft()
        if room not in order:
            order[room] = len(order)
            needed.add(through)
            for effort, beyond, way_id in exits[room]:
                queues[effort].append((beyond, way_id))

    def lifts_from(way: Passage) -> str:
        if way.end == OUTSIDE:
            return way.start
        sooner, later = sorted((way.start, way.end), key=lambda room: order.get(room, -1))
        return sooner if way.id in needed else later

    ways = zip(dungeon.passages, barred, strict=True)
    return replace(dungeon, passages=tuple(replace(w, barred=lifts_from(w)) if bar else w for w, bar in ways))


def _effort(way: Passage, *, barred: bool) -> int:
    """How hard a passage is to get through, from 0 to 3."""
    if barred:
        return 3
    if way.locked:
        return 2
    return 1 if way.secret else 0


def _square(point: tuple[float, float]) -> Cell:
    return math.floor(point[0]), math.floor(point[1])
