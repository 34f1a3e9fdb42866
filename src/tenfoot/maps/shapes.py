"""Squares as SVG path data, in units of 10 to a square."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from tenfoot.maps.chart import Shape
from tenfoot.maps.floors import Floor, bounds_of, cells_of
from tenfoot.maps.mouths import Mouth
from tenfoot.model.dungeon import Cell
from tenfoot.words import harmless

UNIT = 10
Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""A left, top, width and height."""


class Spots(NamedTuple):
    """Where things are written and put in a room."""

    label: Point
    party: Point
    tokens: tuple[Point, ...]
    """Empty where there is room for a row of them under the label."""
    width: int
    """How much room there is for its name."""


def text(words: str) -> str:
    """Users' text, safe in an element or an attribute. XML allows neither of the last two code points."""
    return escape(harmless(words)).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")


def number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def path(kind: str, data: Iterable[str]) -> str:
    """Many shapes as one element, which a browser handles far faster than many."""
    return f'<path class="{kind}" d="{joined}"/>' if (joined := "".join(data)) else ""


def hit(kind: str, value: str, data: str, title: str) -> str:
    """A place to tap."""
    return f'<path data-{kind}="{text(value)}" d="{data}"><title>{text(title)}</title></path>'


def through(points: Iterable[Point]) -> str:
    """A line of any slant."""
    return "M" + "L".join(f"{number(x)} {number(y)}" for x, y in points)


def box_around(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def middle(cell: Cell) -> Cell:
    return cell[0] * UNIT + UNIT // 2, cell[1] * UNIT + UNIT // 2


def ahead(mouth: Mouth, units: int) -> Cell:
    """A point so far beyond the middle of a doorway."""
    x, y = middle(mouth.cell)
    return x + mouth.step[0] * units, y + mouth.step[1] * units


def line(points: Sequence[Cell]) -> str:
    """A line whose every leg is level or upright."""
    legs: list[tuple[str, int]] = []
    for (x0, y0), (x1, y1) in pairwise(points):
        for axis, length in (("h", x1 - x0), ("v", y1 - y0)):
            if length and legs and legs[-1][0] == axis:
                legs[-1] = axis, legs[-1][1] + length
            elif length:
                legs.append((axis, length))
    return f"M{points[0][0]} {points[0][1]}" + "".join(f"{axis}{length}" for axis, length in legs)


@lru_cache(maxsize=4096)
def outline(floor: Floor, is_round: bool = False) -> str:
    x, y, width, height = (UNIT * figure for figure in bounds_of(floor))
    if is_round:
        arc = f"a{width // 2} {height // 2} 0 0 1"
        return f"M{x} {y + height // 2}{arc} {width} 0{arc} {-width} 0z"
    if len(floor) == 1:
        return f"M{x} {y}h{width}v{height}h{-width}z"
    return "".join(line([(x * UNIT, y * UNIT) for x, y in loop]) + "z" for loop in loops(cells_of(floor)))


def walls_of(floor: Floor, shape: Shape) -> str:
    return through(shape.corners) + "z" if shape.corners else outline(floor, shape.round)


def loops(cells: frozenset[Cell]) -> list[list[Cell]]:
    """The corners along each edge of some squares: clockwise round the outside, and the other way round a hole."""
    onward: dict[Cell, list[Cell]] = {}
    for x, y in sorted(cells):
        corners = (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)
        for near, (start, end) in zip(((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)), pairwise(corners), strict=True):
            if near not in cells:
                onward.setdefault(start, []).append(end)
    found = []
    for start, ends in onward.items():
        while ends:
            loop = [start]
            while (corner := onward[loop[-1]].pop()) != start:
                loop.append(corner)
            found.append(loop)
    return found


def inside(floor: Floor, shape: Shape, mouth: Mouth) -> Cell:
    """The point from which a doorway's floor is drawn. A round or traced wall may be some way in from its square."""
    if not shape.round:
        return ahead(mouth, -UNIT - 1 if shape.corners else 0 if mouth.inset else -6)
    _, _, width, height = bounds_of(floor)
    return ahead(mouth, -UNIT // 2 - UNIT // 2 * (width if mouth.step[0] else height))


@lru_cache(maxsize=4096)
def spots(floor: Floor) -> Spots:
    left, top, width, height = max(floor, key=lambda rect: (min(rect[2:]), rect[2] * rect[3]))
    x, y = (left + width / 2) * UNIT, (top + height / 2) * UNIT
    if width >= 2 and height >= 3:
        return Spots((x, y), (x, y - 9.5), (), width * UNIT)
    squares = sorted(map(middle, cells_of(floor)), key=lambda at: (hypot(at[0] - x, at[1] - y), at[1], at[0]))
    return Spots(squares[0], squares[1 % len(squares)], tuple(squares[2:8] or squares[-1:]), 0)
