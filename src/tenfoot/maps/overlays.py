"""Draws what changes in play: doors, things in rooms, the party, and the places to tap round it."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from tenfoot.maps.chart import Chart, FloorPlan, Gate, Token
from tenfoot.maps.floors import Floor, bounds_of, cells_of, wall_of
from tenfoot.maps.layout import Layout, lay_out
from tenfoot.maps.mouths import Mouth
from tenfoot.maps.shapes import UNIT, Point, ahead, hit, line, middle, number, outline, spots, walls_of
from tenfoot.maps.symbols import Stamp, painted, stamps
from tenfoot.model.dungeon import WALLS, Cell
from tenfoot.model.geometry import STEPS
from tenfoot.words import capital

_TOKEN_WIDTH = 7.6


class DoorFrame(NamedTuple):
    """Where a doorway's symbol goes."""

    at: Cell
    step: Cell
    drawn: bool
    """Of two doorways that meet, only one is."""
    reach: str
    """The line along which a tap means this exit."""


class _Furnishing(NamedTuple):
    stamps: tuple[Stamp, ...]
    doors: tuple[tuple[Cell, str], ...]
    things: str


def draw_overlays(chart: Chart, layout: Layout) -> str:
    frames, keys = door_frames(chart.plan), (place.key for place in chart.places)
    rooms = list(map(_furnishing, keys, layout.floors, frames, chart.gates, chart.tokens))
    symbols = painted(chain.from_iterable(room.stamps for room in rooms))
    doors = dict(chain.from_iterable(room.doors for room in rooms))
    hits = f'<g class="m-spots">{"".join(room.things for room in rooms)}{"".join(doors.values())}</g>'
    if chart.party is None:
        return symbols + hits
    floor, shape = layout.floors[chart.party], chart.plan.shapes[chart.party]
    pairs = zip(chart.gates[chart.party], frames[chart.party], strict=True)
    exits = "".join(hit("exit", gate.exit, frame.reach, gate.title) for gate, frame in pairs)
    # What comes later is on top, so the exits win over the walls that they are in.
    return (
        f'<path class="m-here" d="{walls_of(floor, shape)}"/>{symbols}{party_marker(spots(floor).party)}'
        f'{hits}{"".join(_walls(floor))}<g class="m-spots">{exits}</g>'
    )


def party_marker(at: Point) -> str:
    x, y = map(number, at)
    rings = ("m-glow", 5.4), ("m-party", 3.4), ("m-eye", 1.1)
    return "".join(f'<circle class="{kind}" cx="{x}" cy="{y}" r="{radius}"/>' for kind, radius in rings)


@lru_cache(maxsize=32)
def door_frames(plan: FloorPlan) -> list[tuple[DoorFrame, ...]]:
    layout = lay_out(plan)
    frames = {}
    for (near, far), course in layout.courses.items():
        frames[near], frames[far] = _frames_of(layout.mouths[near], course)
    for end, mouth in layout.mouths.items():
        if end not in frames:
            frames[end] = DoorFrame(ahead(mouth, 0), mouth.step, True, line([ahead(mouth, 0), ahead(mouth, 4)]))
    return [tuple(frames[at, nth] for nth in range(len(shape.doorways))) for at, shape in enumerate(plan.shapes)]


@lru_cache(maxsize=8192)
def _frames_of(mouth: Mouth, course: tuple[Cell, ...]) -> tuple[DoorFrame, DoorFrame]:
    """At the near and the far end of a link."""
    at = ahead(mouth, 0 if course else -UNIT // 2)
    reach = line([*map(middle, course)] or [at]) + "h0"
    return DoorFrame(at, mouth.step, True, reach), DoorFrame(at, mouth.step, False, reach)


@lru_cache(maxsize=8192)
def _furnishing(
    key: str, floor: Floor, frames: tuple[DoorFrame, ...], gates: tuple[Gate, ...], tokens: tuple[Token, ...]
) -> _Furnishing:
    stamped: list[Stamp] = []
    doors, spots_taken = [], ""
    for gate, frame in zip(gates, frames, strict=True):
        if frame.drawn:
            stamped += stamps(gate.symbols, frame.at, frame.step, unfound=gate.unfound)
        if gate.title and gate.symbols and not gate.exit:
            doors.append((frame.at, hit("room", key, f"M{frame.at[0]} {frame.at[1]}h0", gate.title)))
    for token, (x, y) in _arranged(tokens, floor, frames):
        if token.doorway is None or frames[token.doorway].drawn:
            stamped += stamps((token.symbol,), (x, y), unfound=token.unfound)
            spots_taken += f"M{round(x)} {round(y)}h0"
    title = capital("; ".join(token.title for token in tokens))
    return _Furnishing(tuple(stamped), tuple(doors), hit("room", key, spots_taken, title) if spots_taken else "")


def _arranged(tokens: tuple[Token, ...], floor: Floor, frames: tuple[DoorFrame, ...]) -> Iterator[tuple[Token, Point]]:
    where, loose = spots(floor), []
    for token in tokens:
        if token.doorway is not None:
            (x, y), (dx, dy), _, _ = frames[token.doorway]
            yield token, (x - 8 * abs(dy), y - 8 * abs(dx))
        elif token.square and (at := middle(_square(floor, token.square))) not in (where.label, where.party):
            yield token, at
        else:
            loose.append(token)
    for nth, token in enumerate(loose):
        if where.tokens:
            lap, spot = divmod(nth, len(where.tokens))
            yield token, (where.tokens[spot][0] + 2 * lap, where.tokens[spot][1] + 2 * lap)
        else:
            pitch = min(_TOKEN_WIDTH, (where.width - 2) / len(loose))
            yield token, (where.label[0] + pitch * (nth - (len(loose) - 1) / 2), where.label[1] + 11)


def _square(floor: Floor, nth: int) -> Cell:
    cells = sorted(cells_of(floor), key=lambda cell: cell[::-1])
    return cells[min(nth, len(cells)) - 1]


def _walls(floor: Floor) -> Iterator[str]:
    # In a corridor the areas keep to the rock, or they would leave little floor to tap.
    reach = UNIT - (2 if min(bounds_of(floor)[2:]) > 1 else 1)
    for side in WALLS:
        dx, dy = STEPS[side]
        for stretch, (x, y) in enumerate(wall_of(floor, side), start=1):
            yield (
                f'<path data-wall="{side}" data-stretch="{stretch}" transform="translate({dx * reach} {dy * reach})" '
                f'd="{outline(((x, y, 1, 1),))}"><title>The {side} wall</title></path>'
            )
