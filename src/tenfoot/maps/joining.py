"""Where the line of a way goes between rooms on a picture. A room is its corners, or the one point of its pin."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import cos, dist, hypot, pi, sin

from tenfoot.maps.layout import BEARINGS
from tenfoot.maps.shapes import Point, box_around
from tenfoot.model.dungeon import Side

Corners = Sequence[Point]
Line = tuple[Point, Point]

_FANNING = pi / 5
"""Between ways that leave by the same side."""


def line_between(near: Corners, far: Corners) -> Line:
    """From wall to wall, across the middle of where they face each other."""
    (x, y, width, height), (left, top, across, down) = box_around(near), box_around(far)
    between = (max(x, left) + min(x + width, left + across)) / 2, (max(y, top) + min(y + height, top + down)) / 2
    start = _nearest(near, between)
    return start, _nearest(far, start)


def lines_out(room: Corners, sides: Sequence[Side], length: float) -> Iterator[Line]:
    """A short line for each way whose far end is not on the picture. Those with no bearing start from the south."""
    left, top, width, height = box_around(room)
    bearings = [BEARINGS.get(side, (0, 1)) for side in sides]
    for nth, (east, south) in enumerate(bearings):
        turn = _FANNING * (bearings[:nth].count((east, south)) - (bearings.count((east, south)) - 1) / 2)
        size = hypot(east, south)
        dx, dy = (east * cos(turn) - south * sin(turn)) / size, (east * sin(turn) + south * cos(turn)) / size
        x, y = _nearest(room, (left + width * (1 + dx) / 2, top + height * (1 + dy) / 2))
        yield (x, y), (x + dx * length, y + dy * length)


def beside(line: Line, distance: float) -> Line:
    """The same line moved sideways, for a second way between the same rooms."""
    (x0, y0), (x1, y1), length = *line, dist(*line)
    dx, dy = ((y0 - y1) / length * distance, (x1 - x0) / length * distance) if length else (distance, 0)
    return (x0 + dx, y0 + dy), (x1 + dx, y1 + dy)


def halfway(line: Line) -> Point:
    (x0, y0), (x1, y1) = line
    return (x0 + x1) / 2, (y0 + y1) / 2


def _nearest(room: Corners, to: Point) -> Point:
    """The point of its walls that is nearest."""

    def on(wall: Line) -> Point:
        (x, y), (dx, dy) = wall[0], (wall[1][0] - wall[0][0], wall[1][1] - wall[0][1])
        share = min(1, max(0, ((to[0] - x) * dx + (to[1] - y) * dy) / ((dx * dx + dy * dy) or 1)))
        return x + share * dx, y + share * dy

    return min(map(on, pairwise((*room, room[0]))), key=lambda point: dist(point, to))
