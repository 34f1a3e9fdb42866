"""Draws the rock, floors and labels. Walls are a broad stroke under the floors, so floors that meet merge."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from tenfoot.maps.chart import End, FloorPlan, RoomLabel
from tenfoot.maps.floors import Floor, bounds_of, cells_of
from tenfoot.maps.layout import Layout, lay_out
from tenfoot.maps.mouths import Mouth
from tenfoot.maps.rock import patterns
from tenfoot.maps.shapes import UNIT, Box, ahead, inside, line, loops, middle, number, path, spots, text, walls_of
from tenfoot.model.atlas import shown_number
from tenfoot.model.dungeon import Cell

_MARGIN = 25
_LETTER_WIDTH = 1.85
"""Of a room's name, on average."""


class _Corridor(NamedTuple):
    data: str
    width: str
    places: tuple[int, ...]
    """The places at its ends. With only one, it leads off this map."""


class _Masonry(NamedTuple):
    outlines: list[str]
    rock: str
    """The hatching and the walls, with the definitions that they use."""
    grid: str
    tunnels: list[list[_Corridor]]
    """Each group is drawn over the one before, so that passages which cross do not seem to meet."""
    box: Box


@lru_cache(maxsize=32)
def draw_ground(plan: FloorPlan, places: tuple[RoomLabel, ...], tints: str, pieces: str) -> tuple[str, Box]:
    """A level's rock, floors and labels as SVG, and their bounds. `tints` go under its grid, and `pieces` over it."""
    layout, masonry = lay_out(plan), _masonry(plan)
    parts = [masonry.rock, *(svg for group in masonry.tunnels for svg in _tunnels(group, places))]
    for explored, kind in ((False, "m-floor m-quiet"), (True, "m-floor")):
        parts.append(path(kind, (data for at, data in enumerate(masonry.outlines) if places[at].explored == explored)))
    if water := "".join(_pool(place.water) for place in places if place.water):
        parts += [path("m-water", water), f'<path fill="url(#map-ripple)" d="{water}"/>']
    parts += [tints, masonry.grid, pieces]
    parts.append(path("m-edge", (data for at, data in enumerate(masonry.outlines) if plan.shapes[at].corners)))
    parts.append(path("m-column", (f"M{x * UNIT} {y * UNIT}h0" for place in places for x, y in place.columns)))
    parts += map(_room, places, layout.floors, masonry.outlines)
    parts += (_caption(layout.mouths[at, nth], words) for at, one in enumerate(places) for nth, words in one.captions)
    return "".join(parts), masonry.box


def _tunnels(tunnels: list[_Corridor], places: tuple[RoomLabel, ...]) -> list[str]:
    walls: dict[str, list[str]] = {}
    floors: dict[str, list[str]] = {}
    for data, width, ends in tunnels:
        explored = places[ends[0]].explored or places[ends[-1]].explored
        walls.setdefault(f"m-tunnel-wall {width}", []).append(data)
        floors.setdefault(f"m-tunnel {width}" if explored else f"m-tunnel {width} m-quiet", []).append(data)
    return [path(kind, data) for kind, data in (walls | floors).items()]


@lru_cache(maxsize=32)
def _masonry(plan: FloorPlan) -> _Masonry:
    layout = lay_out(plan)
    outlines = [walls_of(floor, shape) for floor, shape in zip(layout.floors, plan.shapes, strict=True)]
    floors = "".join(outlines)
    # Two maps may share a page, so the id comes from the shape that it names.
    name = f"map-{crc32(floors.encode()):x}"
    groups = _digging(plan, layout)
    long = "".join(tunnel.data for group in groups[:-1] for tunnel in group)
    burrows = f'<path class="m-burrow" stroke="url(#map-hatch)" d="{long}"/>' if long else ""
    rock = (
        f'<defs>{patterns()}<path id="{name}" d="{floors}"/></defs><use href="#{name}" class="m-shade"/>'
        + f'<use href="#{name}" class="m-rock" stroke="url(#map-hatch)"/>'
        + f'<use href="#{name}" class="m-scree" stroke="url(#map-fray)"/>'
        + burrows
        + f'<use href="#{name}" class="m-wall"/>'
    )
    grid = f'<use href="#{name}" fill="url(#map-grid)"/>' + path("m-partition", _partitions(plan, layout))
    dug = ((x, y, 1, 1) for course in layout.courses.values() if len(course) > 1 for x, y in course)
    extent = bounds_of((*(rect for floor in layout.floors for rect in floor), *dug) or ((0, 0, 3, 3),))
    left, top, width, height = (UNIT * figure for figure in extent)
    box = left - _MARGIN, top - _MARGIN, width + 2 * _MARGIN, height + 2 * _MARGIN
    return _Masonry(outlines, rock, grid, groups, box)


def _digging(plan: FloorPlan, layout: Layout) -> list[list[_Corridor]]:
    """The long passages, in groups that do not touch, and last the doorways of one square."""

    def start(end: End) -> Cell:
        return inside(layout.floors[end[0]], plan.shapes[end[0]], layout.mouths[end])

    def width(end: End) -> str:
        shape = plan.shapes[end[0]]
        return "m-wide" if shape.floor and shape.doorways[end[1]].wide else "m-narrow"

    long: dict[int, list[_Corridor]] = {}
    short, depths = [], dict[Cell, int]()
    for (near, far), course in layout.courses.items():
        data = _line_along(start(near), course, start(far))
        if len(course) > 1:
            depth = 1 + max(depths.get(cell, 0) for cell in course)
            depths |= dict.fromkeys(course, depth)
            long.setdefault(depth, []).append(_Corridor(data, "m-narrow", (near[0], far[0])))
        else:
            short.append(_Corridor(data, width(near), (near[0], far[0])))
    linked = {end for link in plan.links for end in link}
    for end, mouth in layout.mouths.items():
        if end not in linked and not mouth.inset:
            short.append(_Corridor(line([start(end), ahead(mouth, UNIT // 2)]), width(end), (end[0],)))
    return [*long.values(), short]


@lru_cache(maxsize=8192)
def _line_along(start: Cell, course: tuple[Cell, ...], end: Cell) -> str:
    return line([start, *map(middle, course), end])


def _partitions(plan: FloorPlan, layout: Layout) -> Iterator[str]:
    """The thin walls between floors that touch."""
    square = (at for at, shape in enumerate(plan.shapes) if shape.floor and not (shape.round or shape.corners))
    owners = {cell: at for at in square for cell in cells_of(layout.floors[at])}
    gaps = {frozenset((mouth.cell, mouth.doorstep)) for mouth in layout.mouths.values()}
    # Caverns that are open to each other are open all along where they meet.
    joined = {(near[0], far[0]) for near, far in plan.links if plan.shapes[near[0]].doorways[near[1]].wide}
    joined |= {(far, near) for near, far in joined}
    walls = [
        (near, leg)
        for (x, y), at in owners.items()
        for near, leg in (((x + 1, y), "v"), ((x, y + 1), "h"))
        if owners.get(near, at) != at and (at, owners[near]) not in joined and frozenset(((x, y), near)) not in gaps
    ]
    return (f"M{x * UNIT} {y * UNIT}{leg}{UNIT}" for (x, y), leg in sorted(walls))


@lru_cache(maxsize=1024)
def _pool(cells: tuple[Cell, ...]) -> str:
    """Squares of water, with their corners rounded off."""
    shores = []
    for loop in loops(frozenset(cells)):
        corners = [(x * UNIT, y * UNIT) for x, y in loop]
        halfway = [
            ((x0 + x1) // 2, (y0 + y1) // 2)
            for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True)
        ]
        curves = (f"Q{x} {y} {end[0]} {end[1]}" for (x, y), end in zip(corners, halfway, strict=True))
        shores.append(f"M{halfway[-1][0]} {halfway[-1][1]}{''.join(curves)}z")
    return "".join(shores)


@lru_cache(maxsize=4096)
def _room(place: RoomLabel, floor: Floor, data: str) -> str:
    """A room's lettering, and the area that a finger can tap."""
    where = spots(floor)
    x, y = where.label
    small = place.corridor or (len(place.label) > 2 and not where.width)
    letter = f'<tspan class="m-letter" dx="0.6">{text(place.letter)}</tspan>' if place.letter else ""
    label = _clipped(shown_number(place.label, place.name if where.width else ""), max(6, where.width // 5))
    kind, baseline = ("m-minor", y + 1.5) if small else ("m-label", y + 2.2)
    svg = f'<text class="{kind}" x="{number(x)}" y="{number(baseline)}">{text(label)}{letter}</text>'
    if place.name and where.width:
        name = _clipped(place.name, int((where.width - 2) / _LETTER_WIDTH))
        svg += f'<text class="m-name" x="{number(x)}" y="{number(y + 6.4)}">{text(name)}</text>'
    return f'{svg}<path data-room="{text(place.key)}" d="{data}"><title>{text(place.title)}</title></path>'


def _clipped(words: str, length: int) -> str:
    return words if len(words) <= length else words[: length - 1].rstrip() + "…"


def _caption(mouth: Mouth, words: str) -> str:
    x, y = ahead(mouth, 9 if mouth.step[1] else 7)
    anchor = {-1: ' text-anchor="end"', 0: ' text-anchor="middle"', 1: ""}[mouth.step[0]]
    return f'<text class="m-caption" x="{x}" y="{y + 1}"{anchor}>{text(_clipped(words, 14))}</text>'
