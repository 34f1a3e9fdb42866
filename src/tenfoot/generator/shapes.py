"""The shapes of rooms and corridors."""

from collections.abc import Callable
from typing import NamedTuple

from tenfoot.generator.chance import GeneratorDice
from tenfoot.model.dungeon import Cell, Rect, Side
from tenfoot.model.geometry import STEPS

ACROSS: dict[Side, tuple[Side, Side]] = {
    "north": ("west", "east"), "south": ("west", "east"), "east": ("north", "south"), "west": ("north", "south"),
}  # fmt: skip


class Footprint(NamedTuple):
    floor: tuple[Rect, ...]
    round: bool = False
    columns: tuple[Cell, ...] = ()

    def moved(self, dx: int, dy: int) -> "Footprint":
        floor = tuple((x + dx, y + dy, width, height) for x, y, width, height in self.floor)
        return Footprint(floor, self.round, tuple((x + dx, y + dy) for x, y in self.columns))

    def transposed(self) -> "Footprint":
        floor = tuple((y, x, height, width) for x, y, width, height in self.floor)
        return Footprint(floor, self.round, tuple((y, x) for x, y in self.columns))

    def cells(self) -> list[Cell]:
        return [(x + dx, y + dy) for x, y, width, height in self.floor for dy in range(height) for dx in range(width)]

    def doorsteps(self, side: Side) -> list[Cell]:
        """The squares from which a door may lead that way. A round room meets its walls only at their middles."""
        rims = [_rim(rect, side) for rect in self.floor]
        furthest = max(reach(rim[0], side) for rim in rims)
        edge = sorted(cell for rim in rims if reach(rim[0], side) == furthest for cell in rim)
        if self.round:
            return [edge[len(edge) // 2]]
        return edge[1:-1] or edge


def step(cell: Cell, side: Side, squares: int = 1) -> Cell:
    dx, dy = STEPS[side]
    return cell[0] + dx * squares, cell[1] + dy * squares


def reach(cell: Cell, side: Side) -> int:
    """How far the square lies towards that side."""
    dx, dy = STEPS[side]
    return cell[0] * dx + cell[1] * dy


def run(first: Cell, last: Cell) -> Rect:
    """A straight piece of corridor."""
    (x1, y1), (x2, y2) = first, last
    return min(x1, x2), min(y1, y2), abs(x1 - x2) + 1, abs(y1 - y2) + 1


def _rim(rect: Rect, side: Side) -> list[Cell]:
    x, y, width, height = rect
    if side in ("north", "south"):
        return [(x + dx, y if side == "north" else y + height - 1) for dx in range(width)]
    return [(x if side == "west" else x + width - 1, y + dy) for dy in range(height)]


def any_room(dice: GeneratorDice) -> Footprint:
    """A room with its north-west corner at the origin."""
    shape = dice.weighted(_KINDS)(dice)
    return shape.transposed() if dice.one_in(2) else shape


def _box(width: int, height: int) -> Footprint:
    return Footprint(((0, 0, width, height),))


def _closet(dice: GeneratorDice) -> Footprint:
    return _box(*dice.pick(((2, 2), (3, 2), (3, 2), (3, 3))))


def _chamber(dice: GeneratorDice) -> Footprint:
    return _box(*dice.pick(((3, 3), (4, 3), (4, 3), (5, 3), (5, 3), (4, 4), (5, 4))))


def _hall(dice: GeneratorDice) -> Footprint:
    width, height = dice.pick(((5, 5), (6, 4), (6, 5), (7, 5), (7, 4)))
    return _box(width, height)._replace(columns=tuple((x, y) for x in range(1, width) for y in (1, height - 1)))


def _rotunda(dice: GeneratorDice) -> Footprint:
    across = dice.pick((3, 5, 5, 5, 7))
    ring = {7: ((2, 2), (5, 2), (2, 5), (5, 5))}.get(across, ())
    return Footprint(((0, 0, across, across),), True, ring)


def _cross(dice: GeneratorDice) -> Footprint:
    width = dice.pick((5, 5, 7))
    return Footprint(((1, 0, width - 2, 1), (0, 1, width, 3), (1, 4, width - 2, 1)))


def _apse(dice: GeneratorDice) -> Footprint:
    height, depth = dice.between(3, 4), dice.between(1, 2)
    if dice.one_in(2):
        return Footprint(((0, 0, 5, height), (1, height, 3, depth)))
    return Footprint(((1, 0, 3, depth), (0, depth, 5, height)))


def _ell(dice: GeneratorDice) -> Footprint:
    width, x = dice.pick(((4, 0), (4, 2), (5, 0), (5, 3)))
    if dice.one_in(2):
        return Footprint(((0, 0, width, 3), (x, 3, 2, 2)))
    return Footprint(((x, 0, 2, 2), (0, 2, width, 3)))


def _alcoves(dice: GeneratorDice) -> Footprint:
    width = dice.pick((5, 7))
    return Footprint(((0, 1, width, 3), *((x, y, 1, 1) for y in (0, 4) for x in range(1, width, 2))))


_KINDS: dict[Callable[[GeneratorDice], Footprint], int] = {
    _closet: 3, _chamber: 8, _hall: 3, _rotunda: 3, _cross: 1, _apse: 2, _ell: 1, _alcoves: 1,
}  # fmt: skip
