"""Walls, squares and distances, measured in the 10-foot squares of a room's floor."""

from collections import deque
from functools import lru_cache

from tenfoot.model.dungeon import Cell, Passage, Rect, Room, Side

SQUARE_FEET = 10
STEPS: dict[Side, Cell] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
SIDE_OF_STEP = {step: side for side, step in STEPS.items()}


def squares(room: Room) -> tuple[Cell, ...]:
    """The room's squares in reading order."""
    return _squares(_floor(room))


def wall(room: Room, side: Side) -> tuple[Cell, ...]:
    """The squares along one wall, from the west or north. Each faces one stretch."""
    return _wall(_floor(room), side)


def stretch_of(room: Room, passage: Passage) -> int:
    """Which stretch of its wall holds the passage, counting from 0."""
    stretches = wall(room, passage.side_from(room.id))
    doorstep = _doorstep(room, passage)
    if doorstep in stretches:
        return stretches.index(doorstep)
    return place(passage.stretch, len(stretches))


def place(written: int, among: int) -> int:
    """The index for a position that an author counts from 1, or leaves at 0 for the middle."""
    return min(written, among) - 1 if written else among // 2


def feet(passage: Passage, *ends: Room) -> int:
    """The walk from the middle of one room to the middle of the next."""
    return passage.feet or SQUARE_FEET * (1 + sum(_reach(room, passage) for room in ends))


def _reach(room: Room, passage: Passage) -> int:
    walks = _walks(_floor(room))
    doorstep = _doorstep(room, passage)
    return walks[doorstep] if doorstep in walks else max(walks.values()) // 2


def _doorstep(room: Room, passage: Passage) -> Cell | None:
    step = STEPS.get(passage.side_from(room.id))
    if not room.floor or passage.at is None or step is None:
        return None
    return passage.at[0] - step[0], passage.at[1] - step[1]


def _floor(room: Room) -> tuple[Rect, ...]:
    return room.floor or ((0, 0, room.size[0] // SQUARE_FEET, room.size[1] // SQUARE_FEET),)


@lru_cache(maxsize=1024)
def _squares(floor: tuple[Rect, ...]) -> tuple[Cell, ...]:
    cells = {(x + dx, y + dy) for x, y, width, height in floor for dx in range(width) for dy in range(height)}
    return tuple(sorted(cells, key=lambda cell: (cell[1], cell[0])))


@lru_cache(maxsize=1024)
def _wall(floor: tuple[Rect, ...], side: Side) -> tuple[Cell, ...]:
    cells = set(_squares(floor))
    dx, dy = STEPS[side]
    edge = [(x, y) for x, y in _squares(floor) if (x + dx, y + dy) not in cells]
    return tuple(sorted(edge) if dy else edge)


@lru_cache(maxsize=1024)
def _walks(floor: tuple[Rect, ...]) -> dict[Cell, int]:
    """Steps from the middle square to each other, going round the bends of a corridor."""
    cells = _squares(floor)
    mid_x, mid_y = (sum(axis) / len(cells) for axis in zip(*cells, strict=True))
    middle = min(cells, key=lambda cell: abs(cell[0] - mid_x) + abs(cell[1] - mid_y))
    inside, walks, queue = set(cells), {middle: 0}, deque([middle])
    while queue:
        x, y = queue.popleft()
        for dx, dy in STEPS.values():
            if (near := (x + dx, y + dy)) in inside and near not in walks:
                walks[near] = walks[x, y] + 1
                queue.append(near)
    return walks
