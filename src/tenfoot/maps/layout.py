"""Gives every room a floor and every doorway a square. What the dungeon leaves open is laid out as a diagram.

A room's place depends only on the rooms before it, so a diagram keeps its shape as it grows.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count, product
from typing import NamedTuple

from tenfoot.maps.chart import Doorway, End, FloorPlan, Shape
from tenfoot.maps.routing import Router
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
def lay_out(plan: FloorPlan) -> Layout:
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
    def __init__(self, plan: FloorPlan) -> None:
        self._plan = plan
        self._floors: dict[int, Floor] = {}
        self._mouths: dict[End, Mouth] = {}
        self._courses: dict[tuple[End, End], list[Cell]] = {}
        self._router = Router()
        self._plots = self._spare_plots()
        self._links: dict[int, list[tuple[End, End]]] = {}
        for link in plan.links:
            for place, _ in link:
                self._links.setdefault(place, []).append(link)

    def finish(self) -> Layout:
        shapes = self._plan.shapes
        fixed = [at for at, shape in enumerate(shapes) if shape.floor]
        for at in fixed:
            self._floors[at] = shapes[at].floor
            self._router.barred |= cells_of(shapes[at].floor)
        for at in fixed:
            self._open(at, {})
        # Rooms that were met before any with a floor are laid out backwards from it.
        first = fixed[0] if fixed else 0
        for at in (*reversed(range(first)), *range(first, len(shapes))):
            if at not in self._floors:
                self._place(at)
        # The links that close loops come last, and so move no room.
        loops = [link for link in self._plan.links if link not in self._courses]
        for near, far in loops:
            self._turn(near, far)
            self._turn(far, near)
        self._router.barred |= {mouth.cell for mouth in self._mouths.values()}
        for link in loops:
            self._dig(link)
        return Layout([self._floors[at] for at in range(len(shapes))], self._mouths, self._courses)

    def _place(self, at: int) -> None:
        shape = self._plan.shapes[at]
        width, height = _size(shape)
        link = next((link for link in self._links.get(at, ()) if any(end in self._mouths for end in link)), None)
        if link is None:
            self._settle(at, next(rect for x, y in self._plots if self._is_free(rect := (x, y, width, height))), {})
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

    def _spare_plots(self) -> Iterator[Cell]:
        """Corners for rooms that join no earlier one: the origin, and then a block to the east of all the rest."""
        if not self._floors:
            yield 0, 0
        left, top, width, _ = bounds_of(tuple(rect for floor in self._floors.values() for rect in floor))
        for ring in count():
            for column, row in (*product([ring], range(ring)), *product(range(ring + 1), [ring])):
                yield left + width + GAP + 2 * GAP * column, top + 2 * GAP * row

    def _is_free(self, rect: Rect) -> bool:
        x, y, width, height = rect
        around = product(range(x - 2, x + width + 2), range(y - 2, y + height + 2))
        close = product(range(x - 1, x + width + 1), range(y - 1, y + height + 1))
        return self._router.barred.isdisjoint(around) and self._router.dug.isdisjoint(close)

    def _settle(self, at: int, rect: Rect, mouths: dict[int, Mouth]) -> None:
        self._floors[at] = (rect,)
        self._router.barred |= cells_of((rect,))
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
        """The wall for a doorway with no side. One near the middle is best, so that a long walk fits a screen."""
        left, top, width, height = bounds_of(floor)

        def drawbacks(side: Side) -> tuple[int, bool, int]:
            dx, dy = step = STEPS[side]
            x, y = left + dx * (GAP + width), top + dy * (GAP + height)
            doors = sum(mouth.step == step for mouth in used)
            return doors, not self._is_free((x, y, GAP, GAP)), max(2 * abs(x), 3 * abs(y))

        return min(WALLS, key=drawbacks)

    def _turn(self, end: End, towards: End) -> None:
        """Move a doorway that has no side to the free spot that is nearest to where it leads."""
        doorways, floor = self._plan.shapes[end[0]].doorways, self._floors[end[0]]
        if not (doorways[end[1]].side in _BEARINGS or doorways[end[1]].at):
            used = {self._mouths[end[0], nth] for nth in range(len(doorways)) if nth != end[1]}
            left, top, width, height = bounds_of(self._floors[towards[0]])
            free = (mouth for side in WALLS for mouth in _along(floor, side) if mouth not in used)
            self._mouths[end] = _nearest(free, (left + width // 2, top + height // 2)) or self._mouths[end]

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
        self._courses[link] = self._router.dig(near.cell, near.step, far.cell)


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
    stretches = _along(floor, side)
    wanted = stretches[geometry.place(doorway.stretch, len(stretches)) if corner is None else corner]
    for walls in ([side], WALLS):
        if free := _nearest((m for wall in walls for m in _along(floor, wall) if m not in used), wanted.cell):
            return free
    return wanted


def _along(floor: Floor, side: Side) -> list[Mouth]:
    dx, dy = step = STEPS[side]
    return [Mouth((x + dx, y + dy), step) for x, y in wall_of(floor, side)]


def _nearest(mouths: Iterable[Mouth], to: Cell) -> Mouth | None:
    return min(mouths, key=lambda mouth: (mouth.cell[0] - to[0]) ** 2 + (mouth.cell[1] - to[1]) ** 2, default=None)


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
