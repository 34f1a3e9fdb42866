"""The patterns that a map is filled with: hatching for the rock, the grid, and ripples."""

from functools import cache
from itertools import product
from math import cos, hypot, pi, sin
from random import Random

from tenfoot.maps.shapes import UNIT, Point, number

_PATCHES, _PATCH = 7, 6
_SPACING, _MARGIN = 1.45, 0.3


@cache
def patterns() -> str:
    tiles = {
        "hatch": (_PATCHES * _PATCH, _hatching(1)),
        # Some of the same patches reach further out, which frays the edge. A dashed stroke would be slow to pan.
        "fray": (_PATCHES * _PATCH, _hatching(0.5)),
        "grid": (UNIT, f"M0 0h{UNIT}v{UNIT}H0z"),
        "ripple": (UNIT, "M1 3q1-1 2 0t2 0M5 8q1-1 2 0t2 0"),
    }
    return "".join(
        f'<pattern id="map-{name}" width="{size}" height="{size}" patternUnits="userSpaceOnUse">'
        f'<path class="m-{name}" d="{data}"/></pattern>'
        for name, (size, data) in tiles.items()
    )


def _hatching(share: float) -> str:
    """Patches of parallel strokes, each at its own slant and each stopping where the next begins."""
    source, size = Random(10), _PATCHES * _PATCH
    seeds = {
        (column, row): (source.uniform(0.15, 0.85), source.uniform(0.15, 0.85), source.uniform(-0.3, 0.3))
        for column, row in product(range(_PATCHES), repeat=2)
    }
    kept = {patch for patch in seeds if source.random() < share}

    def centre(column: int, row: int) -> Point:
        x, y, _ = seeds[column % _PATCHES, row % _PATCHES]
        return (column + x) * _PATCH, (row + y) * _PATCH

    strokes = []
    # The patches along each edge are drawn on both sides of the tile, so that it has no seam.
    for column, row in product(range(-1, _PATCHES + 1), repeat=2):
        home = column % _PATCHES, row % _PATCHES
        if home not in kept:
            continue
        slant = (home[0] + 2 * home[1]) * 2 * pi / _PATCHES + seeds[home][2]
        others = [centre(column + dx, row + dy) for dx, dy in product((-1, 0, 1), repeat=2) if dx or dy]
        for offset in range(-3, 4):
            ends = _stroke(centre(column, row), slant, offset * _SPACING, others)
            if ends and any(0 < x < size and 0 < y < size for x, y in ends):
                (x0, y0), (x1, y1) = ends
                strokes.append(f"M{number(x0)} {number(y0)}l{number(x1 - x0)} {number(y1 - y0)}")
    return "".join(strokes)


def _stroke(centre: Point, slant: float, offset: float, others: list[Point]) -> tuple[Point, Point] | None:
    """The part of a line that is nearer to this patch's centre than to any other."""
    dx, dy = cos(slant), sin(slant)
    x, y = -dy * offset, dx * offset
    low, high = -float(_PATCH), float(_PATCH)
    for other in others:
        across, down = other[0] - centre[0], other[1] - centre[1]
        apart = hypot(across, down)
        room = apart / 2 - _MARGIN - (x * across + y * down) / apart
        rate = (dx * across + dy * down) / apart
        if rate > 0:
            high = min(high, room / rate)
        else:
            low = max(low, room / rate)
    x, y = x + centre[0], y + centre[1]
    return ((x + dx * low, y + dy * low), (x + dx * high, y + dy * high)) if high - low > 1 else None
