"""Draws what rarely changes. Walls are a broad stroke under the floors, so floors that meet need no joinery."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from tenfoot.maps.chart import Place, Plan
from tenfoot.maps.layout import Floor, Layout, Mouth, bounds_of, cells_of, lay_out
from tenfoot.maps.rock import patterns
from tenfoot.maps.shapes import UNIT, ahead, inside, line, loops, middle, number, outline, path, spots, text
from tenfoot.model.dungeon import Cell

Box = tuple[float, float, float, float]

_MARGIN = 25
_LETTER_WIDTH = 1.85
"""Of a room's name, on average."""


class _Tunnel(NamedTuple):
    data: str
    wide: bool
    places: tuple[int, ...]
    """The places at its ends. With only one, it leads nobody knows where."""


class _Masonry(NamedTuple):
    outlines: dict[int, str]
    tunnels: list[_Tunnel]
    long: list[_Tunnel]
    """These may cross each other, so each is drawn whole over the one before."""
    partitions: str
    box: Box


@lru_cache(maxsize=32)
def draw_ground(plan: Plan, places: tuple[Place, ...]) -> tuple[str, Box]:
    layout = lay_out(plan)
    outlines, tunnels, long, partitions, box = _masonry(plan, tuple(bool(place.key) for place in places))
    floors = "".join(outlines.values())
    # Two maps may share a page, so the id comes from the shape that it names.
    name = f"map-{crc32(floors.encode()):x}"
    parts = [
        f'<defs>{patterns()}<path id="{name}" d="{floors}"/></defs>',
        f'<use href="#{name}" class="m-shade"/>',
        *(f'<use href="#{name}" class="{kind}" stroke="url(#map-hatch)"/>' for kind in ("m-rock", "m-scree")),
        f'<use href="#{name}" class="m-wall"/>',
    ]
    for group in ([tunnel] for tunnel in long), [tunnels]:
        for some in group:
            parts += _tunnels(some, places)
    for explored in (False, True):
        chosen = (data for at, data in outlines.items() if places[at].explored == explored)
        parts.append(path("m-floor" + " m-quiet" * (not explored), chosen))
    water = "".join(_pool(place.water) for place in places if place.water)
    if water:
        parts += [path("m-water", water), f'<path fill="url(#map-ripple)" d="{water}"/>']
    parts += [f'<use href="#{name}" fill="url(#map-grid)"/>', path("m-partition", partitions)]
    parts.append(path("m-column", (f"M{x * UNIT} {y * UNIT}h0" for place in places for x, y in place.columns)))
    for at, data in outlines.items():
        place = places[at]
        parts.append(_room(place, layout.floors[at], data))
        parts += (_caption(layout.mouths[at, nth], words) for nth, words in place.captions)
    return "".join(parts), box


def _tunnels(tunnels: list[_Tunnel], places: tuple[Place, ...]) -> Iterator[str]:
    for wide, kind in ((True, "m-wide"), (False, "m-narrow")):
        yield path(f"m-tunnel-wall {kind}", (tunnel.data for tunnel in tunnels if tunnel.wide == wide))
    paths: dict[str, list[str]] = {}
    for tunnel in tunnels:
        quiet = not any(places[at].explored for at in tunnel.places)
        paths.setdefault(f"m-tunnel {'m-wide' if tunnel.wide else 'm-narrow'}{' m-quiet' * quiet}", []).append(
            tunnel.data
        )
    yield from (path(kind, data) for kind, data in paths.items())


@lru_cache(maxsize=32)
def _masonry(plan: Plan, drawn: tuple[bool, ...]) -> _Masonry:
    layout = lay_out(plan)
    outlines = {at: outline(floor, plan.shapes[at].round) for at, floor in enumerate(layout.floors) if drawn[at]}
    loose = {end: mouth for end, mouth in layout.mouths.items() if drawn[end[0]]}
    starts = {end: inside(layout.floors[end[0]], plan.shapes[end[0]].round, mouth) for end, mouth in loose.items()}
    tunnels, long, reach = [], [], [layout.floors[at] for at in outlines]
    for (near, far), course in layout.courses.items():
        if near in loose and far in loose:
            del loose[near], loose[far]
            data = line([starts[near], *map(middle, course), starts[far]])
            if len(course) > 1:
                long.append(_Tunnel(data, False, (near[0], far[0])))
                reach.append(tuple((x, y, 1, 1) for x, y in course))
            else:
                tunnels.append(_Tunnel(data, plan.shapes[near[0]].doorways[near[1]].wide, (near[0], far[0])))
    for (at, nth), mouth in loose.items():
        if not mouth.inset:
            doorway = plan.shapes[at].doorways[nth]
            wide = doorway.wide and bool(plan.shapes[at].floor)
            tunnels.append(_Tunnel(line([starts[at, nth], ahead(mouth, UNIT // 2)]), wide, (at,)))
    left, top, width, height = (
        UNIT * n for n in bounds_of(tuple(r for floor in reach for r in floor) or ((0, 0, 3, 3),))
    )
    box = left - _MARGIN, top - _MARGIN, width + 2 * _MARGIN, height + 2 * _MARGIN
    return _Masonry(outlines, tunnels, long, "".join(_partitions(plan, layout)), box)


def _partitions(plan: Plan, layout: Layout) -> Iterator[str]:
    """The thin walls between floors that touch."""
    owners = {cell: at for at, shape in enumerate(plan.shapes) if not shape.round for cell in cells_of(shape.floor)}
    gaps = {frozenset((mouth.cell, mouth.doorstep)) for mouth in layout.mouths.values()}
    walls = [
        (near, leg)
        for (x, y), at in owners.items()
        for near, leg in (((x + 1, y), "v"), ((x, y + 1), "h"))
        if owners.get(near, at) != at and frozenset(((x, y), near)) not in gaps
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
def _room(place: Place, floor: Floor, data: str) -> str:
    """Its lettering, and the area that a finger can tap."""
    where = spots(floor)
    x, y = where.label
    kind = "m-minor" if place.corridor else "m-label" if where.width or len(place.label) < 3 else "m-label m-small"
    letter = f'<tspan class="m-letter" dx="0.6">{text(place.letter)}</tspan>' if place.letter else ""
    label = _clipped(place.label, max(6, where.width // 5))
    baseline = y + (1.4 if place.corridor else 2.2)
    svg = f'<text class="{kind}" x="{number(x)}" y="{number(baseline)}">{text(label)}{letter}</text>'
    if place.name and where.width:
        name = _clipped(place.name, int((where.width - 2) / _LETTER_WIDTH))
        svg += f'<text class="m-name" x="{number(x)}" y="{number(y + 6.4)}">{text(name)}</text>'
    return (
        f'{svg}<path class="m-hit" data-room="{text(place.key)}" d="{data}"><title>{text(place.title)}</title></path>'
    )


def _clipped(words: str, length: int) -> str:
    return words if len(words) <= length else words[: length - 1].rstrip() + "…"


def _caption(mouth: Mouth, words: str) -> str:
    x, y = ahead(mouth, 9 if mouth.step[1] else 7)
    anchor = {-1: ' text-anchor="end"', 0: ' text-anchor="middle"', 1: ""}[mouth.step[0]]
    return f'<text class="m-caption" x="{x}" y="{y + 1}"{anchor}>{text(_clipped(words, 14))}</text>'
