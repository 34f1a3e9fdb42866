"""Floors, as rectangles of squares."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count, product
from math import hypot

from tenfoot.model import geometry
from tenfoot.model.dungeon import Cell, Rect, Room, Side

Floor = tuple[Rect, ...]

MAX_SIZE = 20
"""The squares along a room of a diagram."""


@lru_cache(maxsize=4096)
def cells_of(floor: Floor) -> frozenset[Cell]:
    return frozenset(cell for x, y, w, h in floor for cell in product(range(x, x + w), range(y, y + h)))


def bounds_of(floor: Floor) -> Rect:
    left, top = min(rect[0] for rect in floor), min(rect[1] for rect in floor)
    return left, top, max(x + w for x, _, w, _ in floor) - left, max(y + h for _, y, _, h in floor) - top


def wall_of(floor: Floor, side: Side) -> tuple[Cell, ...]:
    return geometry.wall(Room("", floor=floor), side)


def outward_from(cell: Cell) -> Iterator[Cell]:
    """Every square, ring by ring."""
    for reach in count():
        span = range(-reach, reach + 1)
        ring = {step for edge in (-reach, reach) for along in span for step in ((edge, along), (along, edge))}
        for dx, dy in sorted(ring, key=lambda step: (hypot(*step), step)):
            yield cell[0] + dx, cell[1] + dy


def without_overlaps(floors: Mapping[int, Floor]) -> dict[int, Floor]:
    """A square that two floors share goes to the smaller, unless the other would be left with none."""
    parted: dict[int, Floor] = {}
    owners: dict[Cell, int] = {}
    for at in sorted(floors, key=lambda at: len(cells_of(floors[at]))):
        left = floors[at]
        for other in sorted({owners[cell] for cell in cells_of(left) if cell in owners}):
            for hole in parted[other]:
                left = tuple(part for rect in left for part in _around(rect, hole))
        parted[at] = left or floors[at]
        owners |= dict.fromkeys(cells_of(parted[at]), at)
    return parted


def _around(rect: Rect, hole: Rect) -> list[Rect]:
    """What is left of a rectangle once another is taken out of it."""
    x, y, width, height = rect
    left, top = max(x, hole[0]), max(y, hole[1])
    right, bottom = min(x + width, hole[0] + hole[2]), min(y + height, hole[1] + hole[3])
    if left >= right or top >= bottom:
        return [rect]
    above, below = (x, y, width, top - y), (x, bottom, width, y + height - bottom)
    west, east = (x, top, left - x, bottom - top), (right, top, x + width - right, bottom - top)
    return [part for part in (above, west, east, below) if part[2] and part[3]]
