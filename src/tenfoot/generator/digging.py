"""Digs one level: rooms bud outward from the middle, and then short cuts close loops among them."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from tenfoot.generator.chance import GeneratorDice
from tenfoot.generator.plan import Area, LevelPlan
from tenfoot.generator.shapes import ACROSS, Footprint, any_room, run, step
from tenfoot.model.dungeon import OPPOSITE, WALLS, Cell, Rect, Side

_TRIES = 8
_LONGEST_LEG = 6
_ROOMS_TO_A_LOOP = 4
_WORTH_A_SHORT_CUT = 4
"""How many doors apart two places must be, where there is a choice."""


class _Tunnel(NamedTuple):
    """A way from a doorstep to the doorway of another place. With no pieces it is just that doorway."""

    start: Area
    side: Side
    mouth: Cell
    pieces: tuple[Rect, ...]
    heading: Side
    doorway: Cell


def dig_level(dice: GeneratorDice, level: int, rooms: int) -> LevelPlan:
    while True:  # A small level is now and then too strung out to have a loop.
        plan = LevelPlan(level)
        _grow(dice, plan, rooms)
        if _close_loops(dice, plan, wanted=1 + rooms // _ROOMS_TO_A_LOOP):
            return plan


def _grow(dice: GeneratorDice, plan: LevelPlan, rooms: int) -> None:
    """Build on the free wall that is nearest the middle, give or take, which keeps the map compact."""
    walls: list[tuple[int, int, Area, Side]] = []
    order = count()

    def offer(area: Area) -> None:
        for side in WALLS:
            if doorsteps := area.doorsteps(side):
                nearness = _from_middle(step(doorsteps[len(doorsteps) // 2], side, 3))
                heappush(walls, (nearness + dice.between(0, 12 if area.corridor else 24), next(order), area, side))

    offer(plan.add(any_room(dice).moved(-2, -2)))
    while rooms > 1:
        nearness, _, area, side = heappop(walls)
        if side in area.beyond:
            continue
        if not (bud := _bud(dice, plan, area, side)):
            heappush(walls, (2 * nearness + 20, next(order), area, side))
            continue
        known = len(plan.areas)
        _cut(plan, bud[0], plan.add(bud[1]))
        for new in plan.areas[known:]:
            offer(new)
        rooms -= 1


def _from_middle(cell: Cell) -> int:
    """A distance that makes the level a little wider than it is tall, like a screen."""
    across, down = 2 * abs(cell[0]), 3 * abs(cell[1])
    return max(across, down) + min(across, down) // 4


def _bud(dice: GeneratorDice, plan: LevelPlan, area: Area, side: Side) -> tuple[_Tunnel, Footprint] | None:
    """The snuggest of a few tries at one new room beyond this wall."""
    doorsteps = [cell for cell in area.doorsteps(side) if plan.takes_door(step(cell, side))]
    shape, by_corridor = any_room(dice), dice.in_six(2)
    if not doorsteps:  # Only after the rolls above, or every seed would give another dungeon.
        return None
    fits = []
    for _ in range(_TRIES):
        tunnel = _any_tunnel(dice, area, side, _central(dice, doorsteps), long=by_corridor)
        x, y = step(tunnel.doorway, tunnel.heading)
        inner_x, inner_y = _central(dice, shape.doorsteps(OPPOSITE[tunnel.heading]))
        placed = shape.moved(x - inner_x, y - inner_y)
        if plan.clear(placed.cells()) and _diggable(plan, tunnel):
            fits.append((tunnel, placed))
    return min(fits, key=lambda fit: _sprawl(plan, fit[1]), default=None)


def _central(dice: GeneratorDice, doorsteps: list[Cell]) -> Cell:
    """A doorstep, most often the one in the middle of its wall."""
    return doorsteps[len(doorsteps) // 2] if dice.in_six(4) else dice.pick(doorsteps)


def _sprawl(plan: LevelPlan, shape: Footprint) -> int:
    """How far a room spreads the map: less if it is near the middle, and shares walls with others."""
    cells = shape.cells()
    shared = sum(step(cell, side) in plan.walls for cell in cells for side in WALLS)
    return sum(map(_from_middle, cells)) // len(cells) - shared


def _any_tunnel(dice: GeneratorDice, area: Area, side: Side, doorstep: Cell, *, long: bool) -> _Tunnel:
    if not long:
        return _tunnel(area, side, doorstep, 0)
    if dice.one_in(2):
        return _tunnel(area, side, doorstep, dice.between(3, _LONGEST_LEG))
    return _tunnel(area, side, doorstep, dice.between(2, 4), dice.pick(ACROSS[side]), dice.between(1, 4))


def _tunnel(area: Area, side: Side, doorstep: Cell, length: int, turn: Side = "", after: int = 0) -> _Tunnel:
    mouth = step(doorstep, side)
    corner = step(mouth, side, length)
    if not length:
        return _Tunnel(area, side, mouth, (), side, mouth)
    pieces = (run(step(mouth, side), corner),)
    if not turn:
        return _Tunnel(area, side, mouth, pieces, side, step(corner, side))
    last = step(corner, turn, after)
    return _Tunnel(area, side, mouth, (*pieces, run(step(corner, turn), last)), turn, step(last, turn))


def _cut(plan: LevelPlan, tunnel: _Tunnel, end: Area, *, spare: bool = False) -> None:
    near = tunnel.start
    if tunnel.pieces and near.corridor:
        plan.extend(near, (run(tunnel.mouth, tunnel.mouth), *tunnel.pieces))
    elif tunnel.pieces:
        near = plan.add(Footprint(tunnel.pieces), corridor=True)
        plan.join(tunnel.start, near, tunnel.side, tunnel.mouth)
    plan.join(near, end, tunnel.heading, tunnel.doorway, spare=spare)


def _close_loops(dice: GeneratorDice, plan: LevelPlan, wanted: int) -> int:
    """Cut up to so many short cuts, the shortest and most useful first, and say how many."""
    cuts = [
        (len(Footprint(tunnel.pieces).cells()) + dice.between(0, 6), tunnel, end)
        for area in plan.areas
        for side in WALLS
        for tunnel in _soundings(plan, area, side)
        if (end := _struck(plan, tunnel))
    ]
    cuts.sort(key=lambda cut: cut[0])
    made = 0
    for apart, enough in ((_WORTH_A_SHORT_CUT, wanted), (3, wanted - 1), (2, 1)):
        for _, tunnel, end in cuts:
            if made < enough and _struck(plan, tunnel) and end not in _within(tunnel.start, apart - 1):
                _cut(plan, tunnel, end, spare=True)
                made += 1
    return made


def _soundings(plan: LevelPlan, area: Area, side: Side) -> Iterator[_Tunnel]:
    """Each short tunnel from this wall that runs up against the wall of something."""
    for doorstep in area.doorsteps(side):
        yield _tunnel(area, side, doorstep, 0)
        length = _headway(plan, step(doorstep, side), side)
        if length > 1:
            yield _tunnel(area, side, doorstep, length)
        for first in range(1, length + 1):
            for turn in ACROSS[side]:
                if 0 < (after := _headway(plan, step(doorstep, side, first + 1), turn)) < _LONGEST_LEG:
                    yield _tunnel(area, side, doorstep, first, turn, after)


def _headway(plan: LevelPlan, cell: Cell, side: Side) -> int:
    return next((n for n in range(_LONGEST_LEG) if step(cell, side, n + 1) in plan.walls), _LONGEST_LEG)


def _struck(plan: LevelPlan, tunnel: _Tunnel) -> Area | None:
    """The room that the tunnel would open into, if it can still be dug."""
    inside = step(tunnel.doorway, tunnel.heading)
    end = plan.owner.get(inside)
    if end is None or end.corridor or not _diggable(plan, tunnel):
        return None
    return end if inside in end.doorsteps(OPPOSITE[tunnel.heading]) else None


def _diggable(plan: LevelPlan, tunnel: _Tunnel) -> bool:
    start = tunnel.start
    return (
        plan.takes_door(tunnel.mouth)
        and plan.takes_door(tunnel.doorway)
        and not (start.corridor and tunnel.heading in start.beyond)  # A spur's door is the corridor's own.
        and plan.clear(Footprint(tunnel.pieces).cells())
        and step(tunnel.mouth, tunnel.side, -1) in start.doorsteps(tunnel.side)
    )


def _within(area: Area, doors: int) -> set[Area]:
    near = {area}
    for _ in range(doors):
        near |= {other for one in near for other in one.neighbours()}
    return near
