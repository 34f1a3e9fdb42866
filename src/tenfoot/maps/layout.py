"""Gives every room a floor and every doorway a square. What the dungeon leaves open is laid out as a diagram.

A room's place depends only on the rooms before it, so a diagram keeps its shape as it grows.
"""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, product
from math import ceil, dist, isqrt, sqrt
from typing import NamedTuple

from tenfoot.maps.chart import End, FloorPlan, Shape
from tenfoot.maps.floors import MAX_SIZE, Floor, bounds_of, cells_of, outward_from, without_overlaps
from tenfoot.maps.mouths import Mouth, along, mouth_at, mouth_for, nearest
from tenfoot.maps.routing import Router
from tenfoot.model.dungeon import WALLS, Cell, Rect, Side
from tenfoot.model.geometry import SIDE_OF_STEP, STEPS

GAP = 3
"""The squares between a room and the next in a diagram."""
_IN_ROWS = 4, 3
"""The size of a room in the rows of those that join nothing. It leaves space for a name."""
_MOST_COLUMNS = 5
"""As many as can be read across a screen."""
_STAGE = 16
"""A growing diagram is laid out afresh only from the last multiple of so many rooms."""
BEARINGS = STEPS | {"northeast": (1, -1), "southeast": (1, 1), "southwest": (-1, 1), "northwest": (-1, -1)}


class Layout(NamedTuple):
    floors: list[Floor]
    mouths: dict[End, Mouth]
    courses: dict[tuple[End, End], tuple[Cell, ...]]
    """For each link, its squares from one mouth to the other. It has none where two floors touch."""


@lru_cache(maxsize=32)
def lay_out(plan: FloorPlan) -> Layout:
    return _begun(plan).finish()


_stages: deque["_Draft"] = deque(maxlen=16)
"""Diagrams as they stood with their first rooms placed. They are never changed."""


def _begun(plan: FloorPlan) -> "_Draft":
    """A draft with every room placed that can be, taken up from an earlier one where the plan is a mere diagram."""
    rooms = (len(plan.shapes) - 2) // _STAGE * _STAGE  # The last two are likely to gain doorways.
    if rooms <= 0 or any(shape.floor or shape.traced_at for shape in plan.shapes):
        return _Draft(plan).with_rooms_placed()
    early = _first_rooms(plan, rooms)
    longest_first = sorted(_stages, key=lambda stage: -len(stage.plan.shapes))
    stage = next((stage for stage in longest_first if stage.is_beginning_of(early)), None)
    for size in (rooms - 4 * _STAGE, rooms):  # The first serves if the party turns back and opens another door.
        if size > (len(stage.plan.shapes) if stage else 0):
            stage = _Draft(_first_rooms(early, size), stage).with_rooms_placed()
            _stages.append(stage)
    return _Draft(plan, stage).with_rooms_placed()


def _first_rooms(plan: FloorPlan, rooms: int) -> FloorPlan:
    if rooms == len(plan.shapes):
        return plan
    links = tuple(link for link in plan.links if link[0][0] < rooms and link[1][0] < rooms)
    return FloorPlan(plan.shapes[:rooms], links, plan.partial)


class _Draft:
    def __init__(self, plan: FloorPlan, earlier: "_Draft | None" = None) -> None:
        """`earlier` has placed the first rooms of the same diagram."""
        self.plan = plan
        self._placed: int = len(earlier.plan.shapes) if earlier else 0
        self._floors: dict[int, Floor] = dict(earlier._floors) if earlier else {}
        self._mouths: dict[End, Mouth] = dict(earlier._mouths) if earlier else {}
        self._courses: dict[tuple[End, End], tuple[Cell, ...]] = dict(earlier._courses) if earlier else {}
        self._router: Router = earlier._router.copy() if earlier else Router()
        self._plots_corner: Cell | None = earlier._plots_corner if earlier else None
        self._plots_passed: int = earlier._plots_passed if earlier else 0
        self._links: dict[int, list[tuple[End, End]]] = {}
        for link in plan.links:
            for place, _ in link:
                self._links.setdefault(place, []).append(link)

    def is_beginning_of(self, plan: FloorPlan) -> bool:
        shapes = self.plan.shapes
        return shapes == plan.shapes[: len(shapes)] and self.plan == _first_rooms(plan, len(shapes))

    def with_rooms_placed(self) -> "_Draft":
        shapes = self.plan.shapes
        # Rooms that were met before any with a floor are laid out backwards from it.
        first = self._placed or self._fix_floors()
        for at in (*reversed(range(self._placed, first)), *range(first, len(shapes))):
            if at not in self._floors and (shapes[at].doorways or not self.plan.partial):
                self._place(at)
        return self

    def _fix_floors(self) -> int:
        """Set down the rooms that have floors or places of their own. Gives the first of them."""
        shapes = self.plan.shapes
        self._floors = {at: shape.floor for at, shape in enumerate(shapes) if shape.floor}
        self._floors |= without_overlaps({at: floor for at, floor in self._floors.items() if shapes[at].traced_at})
        self._router.barred.update(*map(cells_of, self._floors.values()))
        for at, shape in enumerate(shapes):
            if shape.traced_at and not shape.floor:
                self._pin(at, shape.traced_at)
        fixed = sorted(self._floors)
        for near, far in self.plan.links:
            if shapes[near[0]].traced_at and shapes[far[0]].traced_at:
                self._face(near, far)
        for at in fixed:
            self._open(at, self._mouths_of(at))
        return fixed[0] if fixed else 0

    def finish(self) -> Layout:
        shapes = self.plan.shapes
        # The links that close loops come last, and so move no room.
        loops = [link for link in self.plan.links if link not in self._courses]
        for near, far in loops:
            self._turn(near, far)
            self._turn(far, near)
        self._router.barred |= {mouth.cell for mouth in self._mouths.values()}
        for link in loops:
            self._dig(link)
        self._set_in_rows([at for at in range(len(shapes)) if at not in self._floors])
        return Layout([self._floors[at] for at in range(len(shapes))], self._mouths, self._courses)

    def _pin(self, at: int, middle: Cell) -> None:
        """Put a room as near to its pin as leaves a square of rock all round it."""
        width, height = _size(self.plan.shapes[at])
        for x, y in outward_from((middle[0] - width // 2, middle[1] - height // 2)):
            if self._router.barred.isdisjoint(product(range(x - 1, x + width + 1), range(y - 1, y + height + 1))):
                self._floors[at] = ((x, y, width, height),)
                self._router.barred |= cells_of(self._floors[at])
                return

    def _face(self, near: End, far: End) -> None:
        """Put both ends of a way between traced rooms where their walls come closest."""

        def choices(end: End, other: End) -> list[Mouth]:
            side, beyond = self.plan.shapes[end[0]].doorways[end[1]].side, cells_of(self._floors[other[0]])
            walls = [side] if side in STEPS else WALLS
            every = [mouth for wall in walls for mouth in along(self._floors[end[0]], wall)]
            used = self._mouths_of(end[0]).values()
            clear = (mouth for mouth in every if mouth.cell in beyond or mouth.cell not in self._router.barred)
            return [mouth for mouth in clear if mouth not in used] or every

        def apart(pair: tuple[Mouth, Mouth]) -> float:
            return dist(pair[0].cell, pair[1].doorstep) + dist(pair[1].cell, pair[0].doorstep)

        pairs = list(product(choices(near, far), choices(far, near)))
        least = min(map(apart, pairs))
        closest = [pair for pair in pairs if apart(pair) == least]
        self._mouths[near], self._mouths[far] = closest[len(closest) // 2]

    def _mouths_of(self, at: int) -> dict[int, Mouth]:
        doorways = range(len(self.plan.shapes[at].doorways))
        return {nth: self._mouths[at, nth] for nth in doorways if (at, nth) in self._mouths}

    def _set_in_rows(self, rooms: list[int]) -> None:
        """In reading order, below all the rest."""
        drawn = tuple(rect for floor in self._floors.values() for rect in floor)
        left, top, width, height = bounds_of(drawn) if drawn else (0, 0, 0, -GAP)
        across, down = _IN_ROWS[0] + 1, _IN_ROWS[1] + 1
        columns = min(_MOST_COLUMNS, ceil(sqrt(len(rooms))))
        left += (width - columns * across + 1) // 2
        for nth, at in enumerate(rooms):
            row, column = divmod(nth, columns)
            self._floors[at] = ((left + column * across, top + height + GAP + row * down, *_IN_ROWS),)

    def _place(self, at: int) -> None:
        shape = self.plan.shapes[at]
        width, height = _size(shape)
        link = next((link for link in self._links.get(at, ()) if any(end in self._mouths for end in link)), None)
        if link is None:
            self._settle(
                at, next(rect for x, y in self._spare_plots() if self._is_free(rect := (x, y, width, height))), {}
            )
            return
        there, here = link if link[1][0] == at else link[::-1]
        origin, doorway = self._mouths[there], shape.doorways[here[1]]
        bearing = BEARINGS.get(self.plan.shapes[there[0]].doorways[there[1]].side, origin.step)
        facing = SIDE_OF_STEP[-origin.step[0], -origin.step[1]]
        (x, y), step, _ = mouth_for(((0, 0, width, height),), doorway, facing, set())
        for left, top in _sites(bounds_of(self._floors[there[0]]), origin.cell, bearing, (x, y), (width, height)):
            if self._is_free((left, top, width, height)):
                self._settle(at, (left, top, width, height), {here[1]: Mouth((left + x, top + y), step)})
                self._dig(link)
                return

    def _spare_plots(self) -> Iterator[Cell]:
        """Corners for rooms that join no earlier one: the origin, and then a block to the east of all the rest."""
        if not self._floors:
            yield 0, 0
        if self._plots_corner is None:
            left, top, width, _ = bounds_of(tuple(rect for floor in self._floors.values() for rect in floor))
            self._plots_corner = left + width + GAP, top
        while True:
            ring = isqrt(self._plots_passed)
            nth = self._plots_passed - ring * ring
            column, row = (ring, nth) if nth < ring else (nth - ring, ring)
            self._plots_passed += 1
            yield self._plots_corner[0] + 2 * GAP * column, self._plots_corner[1] + 2 * GAP * row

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
        floor, doorways = self._floors[at], self.plan.shapes[at].doorways
        for nth, doorway in enumerate(doorways):
            if doorway.at and (mouth := mouth_at(floor, doorway.at, doorway.side)):
                mouths[nth] = mouth
        for nth, doorway in enumerate(doorways):
            if nth not in mouths:
                used = set(mouths.values())
                facing = doorway.side if doorway.side in BEARINGS else self._clearest_wall(floor, used)
                mouths[nth] = mouth_for(floor, doorway, facing, used)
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
        doorways, floor = self.plan.shapes[end[0]].doorways, self._floors[end[0]]
        if not (doorways[end[1]].side in BEARINGS or doorways[end[1]].at):
            used = {self._mouths[end[0], nth] for nth in range(len(doorways)) if nth != end[1]}
            left, top, width, height = bounds_of(self._floors[towards[0]])
            free = (mouth for side in WALLS for mouth in along(floor, side) if mouth not in used)
            self._mouths[end] = nearest(free, (left + width // 2, top + height // 2)) or self._mouths[end]

    def _dig(self, link: tuple[End, End]) -> None:
        for one, other in (link, link[::-1]):
            mouth, beyond = self._mouths[one], cells_of(self._floors[other[0]])
            if mouth.cell == self._mouths[other].cell:
                self._courses[link] = (mouth.cell,)
                return
            (x, y), (dx, dy) = mouth.cell, mouth.step
            if (x, y) in beyond or (x + dx, y + dy) in beyond:
                touching = (x, y) in beyond
                self._mouths[other] = Mouth(mouth.doorstep if touching else mouth.cell, (-dx, -dy))
                self._courses[link] = () if touching else (mouth.cell,)
                return
        near, far = (self._mouths[end] for end in link)
        self._courses[link] = tuple(self._router.dig(near.cell, near.step, far.cell))


def _size(shape: Shape) -> tuple[int, int]:
    return min(shape.size[0], MAX_SIZE), min(shape.size[1], MAX_SIZE)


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
