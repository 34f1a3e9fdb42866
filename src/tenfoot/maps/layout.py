"""Gives every room a floor and every doorway a square. What the dungeon leaves open is laid out as a diagram.

A room's place depends only on the rooms before it, so a diagram keeps its shape as it grows.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count, product
from typing import NamedTuple

from tenfoot.maps.chart import Doorway, End, Plan, Shape
from tenfoot.maps.routing import route
from tenfoot.model import geometry
from tenfoot.model.dungeon import WALLS, Cell, Rect, Room, Side
from tenfoot.model.geometry import STEPS

Floor = tuple[Rect, ...]

GAP = 3
"""The squares between a room and the next in a diagram."""
_MAX_SIZE = 20
_SIDES = {step: side for side, step in STEPS.items()}
# A diagonal leaves by the end of a wall, chosen so that it and its opposite meet in one bend.
_CORNERS: dict[Side, tuple[Side, int]] = {
    "northeast": ("east", 0), "southwest": ("south", 0), "northwest": ("west", 0), "southeast": ("south", -1),
}  # fmt: skip
_BEARINGS = STEPS | {"northeast": (1, -1), "southeast": (1, 1), "southwest": (-1, 1), "northwest": (-1, -1)}


class Mouth(NamedTuple):
    """The square that a doorway fills, and the way that it faces from its room."""

    cell: Cell
    step: Cell
    inset: bool = False
    """Whether the square is part of the room's own floor."""

    @property
    def doorstep(self) -> Cell:
        return self.cell[0] - self.step[0], self.cell[1] - self.step[1]


class Layout(NamedTuple):
    floors: list[Floor]
    mouths: dict[End, Mouth]
    courses: dict[tuple[End, End], list[Cell]]
    """For each link, its squares from one mouth to the other. It has none where two floors touch."""


@lru_cache(maxsize=32)
def lay_out(plan: Plan) -> Layout:
    return _Draft(plan).finish()


@lru_cache(maxsize=4096)
def cells_of(floor: Floor) -> frozenset[Cell]:
    return frozenset(cell for x, y, w, h in floor for cell in product(range(x, x + w), range(y, y + h)))


def bounds_of(floor: Floor) -> Rect:
    left, top = min(rect[0] for rect in floor), min(rect[1] for rect in floor)
    return left, top, max(x + w for x, _, w, _ in floor) - left, max(y + h for _, y, _, h in floor) - top


def wall_of(floor: Floor, side: Side) -> tuple[Cell, ...]:
    return geometry.wall(Room("", floor=floor), side)


class _Draft:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._floors: dict[int, Floor] = {}
        self._mouths: dict[End, Mouth] = {}
        self._courses: dict[tuple[End, End], list[Cell]] = {}
        self._taken: set[Cell] = set()
        self._dug: set[Cell] = set()
        self._links: dict[int, list[tuple[End, End]]] = {}
        for link in plan.links:
            for place, _ in link:
                self._links.setdefault(place, []).append(link)

    def finish(self) -> Layout:
        shapes = self._plan.shapes
        fixed = [at for at, shape in enumerate(shapes) if shape.floor]
        for at in fixed:
            self._floors[at] = shapes[at].floor
            self._taken |= cells_of(shapes[at].floor)
        for at in fixed:
            self._open(at, {})
        # Rooms that were met before any with a floor are laid out backwards from it.
        first = fixed[0] if fixed else 0
        for at in (*reversed(range(first)), *range(first, len(shapes))):
            if at not in self._floors:
                self._place(at)
        for link in self._plan.links:
            if link not in self._courses:
                self._dig(link)
        return Layout([self._floors[at] for at in range(len(shapes))], self._mouths, self._courses)

    def _place(self, at: int) -> None:
        shape = self._plan.shapes[at]
        width, height = _size(shape)
        link = next((link for link in self._links.get(at, ()) if any(end in self._mouths for end in link)), None)
        if link is None:
            left = max((x + w + GAP + 1 for floor in self._floors.values() for x, _, w, _ in floor), default=0)
            top = next((floor[0][1] for floor in self._floors.values()), 0)
            self._settle(at, next(r for x in count(left) if self._is_free(r := (x, top, width, height))), {})
            return
        there, here = link if link[1][0] == at else link[::-1]
        origin, doorway = self._mouths[there], shape.doorways[here[1]]
        bearing = _BEARINGS.get(self._plan.shapes[there[0]].doorways[there[1]].side, origin.step)
        facing = _SIDES[-origin.step[0], -origin.step[1]]
        (x, y), step, _ = _mouth(((0, 0, width, height),), doorway, facing, set())
        for left, top in _sites(bounds_of(self._floors[there[0]]), origin.cell, bearing, (x, y), (width, height)):
            if self._is_free((left, top, width, height)):
                self._settle(at, (left, top, width, height), {here[1]: Mouth((left + x, top + y), step)})
                self._dig(link)
                return

    def _is_free(self, rect: Rect) -> bool:
        x, y, width, height = rect
        around = product(range(x - 2, x + width + 2), range(y - 2, y + height + 2))
        close = product(range(x - 1, x + width + 1), range(y - 1, y + height + 1))
        return self._taken.isdisjoint(around) and self._dug.isdisjoint(close)

    def _settle(self, at: int, rect: Rect, mouths: dict[int, Mouth]) -> None:
        self._floors[at] = (rect,)
        self._taken |= cells_of((rect,))
        self._open(at, mouths)

    def _open(self, at: int, mouths: dict[int, Mouth]) -> None:
        """Find a mouth for each doorway that has none."""
        floor, doorways = self._floors[at], self._plan.shapes[at].doorways
        for nth, doorway in enumerate(doorways):
            if doorway.at and (mouth := _mouth_at(floor, doorway.at, doorway.side)):
                mouths[nth] = mouth
        for nth, doorway in enumerate(doorways):
            if nth not in mouths:
                used = set(mouths.values())
                facing = doorway.side if doorway.side in _BEARINGS else self._clearest_wall(floor, used)
                mouths[nth] = _mouth(floor, doorway, facing, used)
        self._mouths |= {(at, nth): mouth for nth, mouth in mouths.items()}

    def _clearest_wall(self, floor: Floor, used: set[Mouth]) -> Side:
        """For a doorway with no side. Keeping near the middle coils a long walk up, so that it fits a screen."""
        left, top, width, height = bounds_of(floor)

        def drawbacks(side: Side) -> tuple[int, bool, int]:
            dx, dy = step = STEPS[side]
            x, y = left + dx * (GAP + width), top + dy * (GAP + height)
            doors = sum(mouth.step == step for mouth in used)
            return doors, not self._is_free((x, y, GAP, GAP)), max(2 * abs(x), 3 * abs(y))

        return min(WALLS, key=drawbacks)

    def _dig(self, link: tuple[End, End]) -> None:
        for one, other in (link, link[::-1]):
            mouth, beyond = self._mouths[one], cells_of(self._floors[other[0]])
            if mouth.cell == self._mouths[other].cell:
                self._courses[link] = [mouth.cell]
                return
            (x, y), (dx, dy) = mouth.cell, mouth.step
            if (x, y) in beyond or (x + dx, y + dy) in beyond:
                touching = (x, y) in beyond
                self._mouths[other] = Mouth(mouth.doorstep if touching else mouth.cell, (-dx, -dy))
                self._courses[link] = [] if touching else [mouth.cell]
                return
        near, far = (self._mouths[end] for end in link)
        self._courses[link] = route(near.cell, near.step, far.cell, self._taken, self._dug)
        self._dug.update(self._courses[link])


def _size(shape: Shape) -> tuple[int, int]:
    return min(shape.size[0], _MAX_SIZE), min(shape.size[1], _MAX_SIZE)


def _mouth_at(floor: Floor, at: Cell, side: Side) -> Mouth | None:
    """The mouth for a square that the dungeon names, if that is in the floor, beside it, or straight out from it."""
    cells = cells_of(floor)
    if step := STEPS.get(side):
        for back in range(-1, _MAX_SIZE):
            mouth = Mouth((at[0] - step[0] * back, at[1] - step[1] * back), step)
            if mouth.doorstep in cells and mouth.cell not in cells:
                return mouth
    mouths = (Mouth(at, step, inset=at in cells) for step in STEPS.values())
    return next((mouth for mouth in mouths if mouth.doorstep in cells), None)


def _mouth(floor: Floor, doorway: Doorway, facing: Side, used: set[Mouth]) -> Mouth:
    """The free stretch nearest to where the doorway should be. A full wall spills over into the next."""
    side, corner = _CORNERS.get(doorway.side) or (doorway.side if doorway.side in STEPS else facing, None)

    def along(side: Side) -> list[Mouth]:
        dx, dy = step = STEPS[side]
        return [Mouth((x + dx, y + dy), step) for x, y in wall_of(floor, side)]

    stretches = along(side)
    wanted = stretches[geometry.place(doorway.stretch, len(stretches)) if corner is None else corner]
    if wanted not in used:
        return wanted
    free = [mouth for mouth in stretches if mouth not in used]
    free = free or [mouth for other in WALLS for mouth in along(other) if mouth not in used]
    return min(free, key=lambda m: abs(m.cell[0] - wanted.cell[0]) + abs(m.cell[1] - wanted.cell[1]), default=wanted)


def _sites(parent: Rect, origin: Cell, bearing: Cell, mouth: Cell, size: tuple[int, int]) -> Iterator[Cell]:
    """Places for a room's corner, best first, all of them on that bearing from its parent."""
    left, top, width, height = parent
    dx, dy = bearing
    x = {-1: left - GAP - size[0], 0: origin[0] - mouth[0], 1: left + width + GAP}[dx]
    y = {-1: top - GAP - size[1], 0: origin[1] - mouth[1], 1: top + height + GAP}[dy]
    for reach in count(0, 2):
        for aside in range(0, reach + 1, 2):
            ahead = reach - aside
            if dx and dy:
                yield x + dx * ahead, y + dy * aside
            else:
                for sign in (1, -1) if aside else (1,):
                    yield x + dx * ahead + dy * aside * sign, y + dy * ahead + dx * aside * sign
