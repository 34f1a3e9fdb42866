"""The plan of one level: its rooms, corridors and doorways, and the squares that they take up."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tenfoot.generator.shapes import ACROSS, Footprint, step
from tenfoot.model.dungeon import OPPOSITE, Cell, Rect, Side

_AROUND = tuple((dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))


@dataclass(eq=False)
class Area:
    """A room or a corridor."""

    shape: Footprint
    level: int
    corridor: bool = False
    beyond: dict[Side, "Area | None"] = field(default_factory=dict)
    """What each wall's door leads to, with None for outside. A wall has one at most, so "go north" is clear."""

    def doorsteps(self, side: Side) -> list[Cell]:
        if side in self.beyond:
            return []
        if not self.corridor:
            return self.shape.doorsteps(side)
        cells = self.shape.cells()
        return [cell for cell in cells if all(step(step(cell, side), way) not in cells for way in ACROSS[side])]

    def neighbours(self) -> list["Area"]:
        return [other for other in self.beyond.values() if other]


class PlannedDoorway(NamedTuple):
    start: Area
    end: Area | None
    side: Side
    at: Cell
    spare: bool = False
    """Whether it closes a loop. Every room can be reached without the spare doorways."""


class LevelPlan:
    def __init__(self, level: int) -> None:
        self.level = level
        self.areas: list[Area] = []
        self.doorways: list[PlannedDoorway] = []
        self.owner: dict[Cell, Area] = {}
        self.walls: set[Cell] = set()
        """The floors and the square of rock that is kept all round each."""
        self._jambs: set[Cell] = set()

    def clear(self, cells: Iterable[Cell]) -> bool:
        return self.walls.isdisjoint(cells)

    def takes_door(self, at: Cell) -> bool:
        return at not in self.owner and at not in self._jambs

    def add(self, shape: Footprint, *, corridor: bool = False) -> Area:
        area = Area(shape, self.level, corridor)
        self.areas.append(area)
        self._dig(area, shape)
        return area

    def extend(self, corridor: Area, pieces: Iterable[Rect]) -> None:
        spur = Footprint(tuple(pieces))
        corridor.shape = Footprint(corridor.shape.floor + spur.floor)
        self._dig(corridor, spur)

    def join(self, start: Area, end: Area | None, side: Side, at: Cell, *, spare: bool = False) -> None:
        self.doorways.append(PlannedDoorway(start, end, side, at, spare))
        self._jambs.update((at[0] + dx, at[1] + dy) for dx, dy in _AROUND)
        start.beyond[side] = end
        if end:
            end.beyond[OPPOSITE[side]] = start

    def moved(self, dx: int, dy: int) -> "LevelPlan":
        plan = LevelPlan(self.level)
        twins = {area: plan.add(area.shape.moved(dx, dy), corridor=area.corridor) for area in self.areas}
        for start, end, side, (x, y), spare in self.doorways:
            plan.join(twins[start], end and twins[end], side, (x + dx, y + dy), spare=spare)
        return plan

    def _dig(self, area: Area, shape: Footprint) -> None:
        for x, y in shape.cells():
            self.owner[x, y] = area
            self.walls.update((x + dx, y + dy) for dx, dy in _AROUND)
