"""Draws the referee's marks over a level's picture. They are few and small, so that the book's map can be read."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tenfoot.maps.chart import Chart, End, FloorPlan, Gate, RoomLabel, Token, Tracing
from tenfoot.maps.joining import Line, beside, halfway, line_between, lines_out
from tenfoot.maps.overlays import party_marker
from tenfoot.maps.picture_frame import PictureFrame
from tenfoot.maps.shapes import UNIT, Point, box_around, hit, number, path, text, through
from tenfoot.maps.symbols import NORTH, painted, stamps
from tenfoot.model.dungeon import Cell
from tenfoot.words import capital

_SMALL = 0.62
"""The size of a symbol here, beside its size in Tenfoot's own drawing."""
_BADGE, _LETTER_WIDTH, _TOKEN_WIDTH = 3.6, 2.7, 5.4
_WAY_OUT, _PIN_REACH = 13, 8
_MOST_LETTERS = 8


class WayMark(NamedTuple):
    line: Line
    at: Point
    """Where its symbol goes."""
    ends: tuple[End, ...]

    @property
    def step(self) -> Cell:
        (x0, y0), (x1, y1) = self.line
        return (1 if x1 > x0 else -1, 0) if abs(x1 - x0) > abs(y1 - y0) else (0, 1 if y1 > y0 else -1)


def draw_on_picture(chart: Chart, frame: PictureFrame) -> tuple[str, Point | None]:
    """The marks as SVG, and where to look."""
    placed = {at: tracing for at, tracing in enumerate(chart.tracings) if tracing}
    # The larger rooms go first, so that one within another can be tapped.
    order = sorted(placed, key=lambda at: -_extent(placed[at]))
    rooms = [_room(chart.places[at], placed[at], chart.tokens[at], frame, at == chart.party) for at in order]
    ways = way_marks(chart.plan, chart.tracings, frame)
    gates = [_gate(chart, way) for way in ways]
    lines = (
        path(kind, (through(way.line) for way, gate in zip(ways, gates, strict=True) if gate.unfound == unfound))
        for unfound, kind in ((False, "m-way"), (True, "m-way m-unfound"))
    )
    doors = "".join(_door(gate, way.at, way.step) for way, gate in zip(ways, gates, strict=True))
    exits = "".join(
        hit("exit", gate.exit, through([way.at]) + "h0", gate.title)
        for way, gate in zip(ways, gates, strict=True)
        if gate.exit
    )
    floors, badges = ("".join(parts) for parts in zip(*rooms, ("", ""), strict=True))
    svg = f'<g class="m-over">{floors}{"".join(lines)}{doors}<g class="m-spots">{exits}</g>{badges}</g>'
    return svg, frame.point(placed[chart.last].middle) if chart.last in placed else None


def _extent(tracing: Tracing) -> float:
    _, _, width, height = box_around((tracing.middle, *tracing.outline))
    return width * height


def corners_on(tracing: Tracing, frame: PictureFrame) -> list[Point]:
    return [frame.point(pixel) for pixel in tracing.outline or [tracing.middle]]


def floor_on(tracing: Tracing, frame: PictureFrame) -> str:
    """A room's outline as a path, or a disc round its pin."""
    corners = corners_on(tracing, frame)
    return through(corners) + "z" if tracing.outline else _disc(corners[0], _PIN_REACH)


@lru_cache(maxsize=4096)
def _room(
    place: RoomLabel, tracing: Tracing, tokens: tuple[Token, ...], frame: PictureFrame, has_party: bool
) -> tuple[str, str]:
    """What goes under the ways, and what goes over. An outline's number is at a corner, clear of the book's own."""
    corners, middle = corners_on(tracing, frame), frame.point(tracing.middle)
    x, y = min(corners, key=sum)
    state = "m-present" if has_party else "m-explored" if place.explored else "m-unexplored"
    shape = floor_on(tracing, frame)
    floor = path(f"m-traced {state}", shape) if tracing.outline or has_party else ""
    label = place.label[:_MOST_LETTERS]
    reach = max(0, len(label) * _LETTER_WIDTH / 2 - _BADGE + 1.2)
    badge = f"M{number(x - reach)} {number(y - _BADGE)}" + "".join(
        f"h{number(way * 2 * reach)}a{_BADGE} {_BADGE} 0 0 1 0 {number(way * 2 * _BADGE)}" for way in (1, -1)
    )
    over = [
        party_marker(middle if tracing.outline else (x, y - _PIN_REACH)) if has_party else "",
        path(f"m-badge {state}", badge),
        f'<text class="m-number {state}" x="{number(x)}" y="{number(y + 1.6)}">{text(label)}</text>',
    ]
    for nth, (symbol, unfound) in enumerate(dict.fromkeys((token.symbol, token.unfound) for token in tokens)):
        over.append(on_a_plate((symbol,), (x + reach + _BADGE + (nth + 0.5) * _TOKEN_WIDTH, y), NORTH, unfound))
    title = capital("; ".join([place.title, *(token.title for token in tokens)]))
    return floor + hit("room", place.key, shape, title), "".join(over) + hit("room", place.key, badge, title)


def _disc(at: Point, radius: float) -> str:
    arc = f"a{radius} {radius} 0 0 1"
    return f"M{number(at[0] - radius)} {number(at[1])}{arc} {2 * radius} 0{arc} {-2 * radius} 0z"


@lru_cache(maxsize=32)
def way_marks(plan: FloorPlan, tracings: tuple[Tracing | None, ...], frame: PictureFrame) -> list[WayMark]:
    rooms = {at: corners_on(tracing, frame) for at, tracing in enumerate(tracings) if tracing}
    ways, earlier = [], Counter[tuple[int, int]]()
    for near, far in plan.links:
        if near[0] in rooms and far[0] in rooms:
            line = beside(line_between(rooms[near[0]], rooms[far[0]]), earlier[near[0], far[0]] * 2 * _BADGE)
            earlier[near[0], far[0]] += 1
            ways.append(WayMark(line, halfway(line), (near, far)))
    joined = {end for way in ways for end in way.ends}
    return ways + [way for at, room in rooms.items() for way in _ways_out(plan, at, room, joined)]


def _ways_out(plan: FloorPlan, at: int, room: list[Point], joined: set[End]) -> Iterator[WayMark]:
    sides = {nth: doorway.side for nth, doorway in enumerate(plan.shapes[at].doorways) if (at, nth) not in joined}
    for nth, line in zip(sides, lines_out(room, list(sides.values()), _WAY_OUT), strict=True):
        yield WayMark(line, line[1], ((at, nth),))


def _gate(chart: Chart, way: WayMark) -> Gate:
    """As seen from the party's side, if the party is at one end."""
    return max((chart.gates[at][nth] for at, nth in way.ends), key=lambda gate: bool(gate.exit))


def _door(gate: Gate, at: Point, step: Cell) -> str:
    """An opening has no symbol, but one of the party's exits needs something to tap."""
    if not (gate.symbols or gate.exit):
        return ""
    return on_a_plate(gate.symbols, at, step, gate.unfound, 6 if gate.symbols else 3)


def on_a_plate(symbols: tuple[str, ...], at: Point, step: Cell, unfound: bool, radius: float = 4.4) -> str:
    # The arrow of a way out is drawn a square beyond its door. With no door, it takes the door's place.
    middle = (-step[0] * UNIT, -step[1] * UNIT) if symbols == ("way out",) else (0, 0)
    return (
        f'<g transform="translate({number(at[0])} {number(at[1])}) scale({_SMALL})">'
        f'<circle class="m-plate" r="{radius}"/>{painted(stamps(symbols, middle, step, unfound=unfound))}</g>'
    )
