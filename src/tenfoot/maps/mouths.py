"""Chooses the square that a doorway fills."""

from collections.abc import Iterable
from typing import NamedTuple

from tenfoot.maps.chart import Doorway
from tenfoot.maps.floors import MAX_SIZE, Floor, cells_of, wall_of
from tenfoot.model import geometry
from tenfoot.model.dungeon import WALLS, Cell, Side
from tenfoot.model.geometry import STEPS

# A diagonal leaves by the end of a wall, chosen so that it and its opposite meet in one bend.
_CORNERS: dict[Side, tuple[Side, int]] = {
    "northeast": ("east", 0), "southwest": ("south", 0), "northwest": ("west", 0), "southeast": ("south", -1),
}  # fmt: skip


class Mouth(NamedTuple):
    """The square that a doorway fills, and the way that it faces from its room."""

    cell: Cell
    step: Cell
    inset: bool = False
    """Whether the square is part of the room's own floor."""

    @property
    def doorstep(self) -> Cell:
        return self.cell[0] - self.step[0], self.cell[1] - self.step[1]


def mouth_at(floor: Floor, at: Cell, side: Side) -> Mouth | None:
    """The mouth for a square that the dungeon names, if that is in the floor, beside it, or straight out from it."""
    cells = cells_of(floor)
    if step := STEPS.get(side):
        for back in range(-1, MAX_SIZE):
            mouth = Mouth((at[0] - step[0] * back, at[1] - step[1] * back), step)
            if mouth.doorstep in cells and mouth.cell not in cells:
                return mouth
    mouths = (Mouth(at, step, inset=at in cells) for step in STEPS.values())
    return next((mouth for mouth in mouths if mouth.doorstep in cells), None)


def mouth_for(floor: Floor, doorway: Doorway, facing: Side, used: set[Mouth]) -> Mouth:
    """The free stretch nearest to where the doorway should be. A full wall spills over into the next."""
    side, corner = _CORNERS.get(doorway.side) or (doorway.side if doorway.side in STEPS else facing, None)
    stretches = along(floor, side)
    wanted = stretches[geometry.place(doorway.stretch, len(stretches)) if corner is None else corner]
    for walls in ([side], WALLS):
        if free := nearest((m for wall in walls for m in along(floor, wall) if m not in used), wanted.cell):
            return free
    return wanted


def along(floor: Floor, side: Side) -> list[Mouth]:
    dx, dy = step = STEPS[side]
    return [Mouth((x + dx, y + dy), step) for x, y in wall_of(floor, side)]


def nearest(mouths: Iterable[Mouth], to: Cell) -> Mouth | None:
    return min(mouths, key=lambda mouth: (mouth.cell[0] - to[0]) ** 2 + (mouth.cell[1] - to[1]) ** 2, default=None)
