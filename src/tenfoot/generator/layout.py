"""Stacks levels on one sheet, each north of the last, and writes them down as bare rooms and passages."""

from itertools import count
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.generator.chance import GeneratorDice
from tenfoot.generator.digging import dig_level
from tenfoot.generator.plan import Area, LevelPlan, PlannedDoorway
from tenfoot.generator.shapes import Footprint, reach, run, step
from tenfoot.generator.themes import themes_for
from tenfoot.generator.wings import LEVELS_TO_A_WING, MAX_LEVELS
from tenfoot.model.dungeon import OUTSIDE, Cell, Passage, Room, Side

ROOMS_TO_A_LEVEL = 24
_BETWEEN_STAIRS = 6
_LONGEST_LANDING = 10


class StackedLevels(NamedTuple):
    rooms: list[Room]
    """In the order that a party would come to them. The first is the entrance."""
    needed: list[Passage]
    """Just enough to join every room to the way out."""
    spare: list[Passage]
    """Those that make loops."""


def lay_out(seed: int, rooms: int) -> StackedLevels:
    dice = GeneratorDice(seed, "layout")
    levels = min(MAX_LEVELS, ceil(rooms / ROOMS_TO_A_LEVEL))
    plans: list[LevelPlan] = []
    while len(plans) < levels:
        plan = dig_level(dice, len(plans) + 1, (rooms + len(plans)) // levels)
        if not (_outermost(plan, "north") and _outermost(plan, "south")):
            continue  # A corridor stands where the stairs would go.
        plans.append(_hung_below(plans[-1], plan) if plans else _with_entrance(dice, plan))
    doorways = [doorway for plan in plans for doorway in plan.doorways]
    entrance = next(doorway.start for doorway in doorways if doorway.end is None)
    areas = sorted(_in_walking_order(entrance), key=lambda area: area.level)
    numbers, corridors = map(str, count(1)), (f"c{number}" for number in count(1))
    ids = {area: next(corridors if area.corridor else numbers) for area in areas}
    themes = themes_for(seed)
    return StackedLevels(
        [_room(dice, area, ids[area], themes[(area.level - 1) // LEVELS_TO_A_WING].wetness) for area in areas],
        [_passage(doorway, ids) for doorway in doorways if not doorway.spare],
        [_passage(doorway, ids) for doorway in doorways if doorway.spare],
    )


def _outermost(plan: LevelPlan, side: Side) -> list[tuple[Area, Cell]]:
    """The doorsteps of rooms on the level's very edge, beyond which there is only rock."""
    edge = max(reach(cell, side) for cell in plan.owner)
    middles = (
        (area, doorsteps[len(doorsteps) // 2])
        for area in plan.areas
        if not area.corridor and (doorsteps := area.doorsteps(side))
    )
    return [(area, cell) for area, cell in middles if reach(cell, side) == edge and plan.takes_door(step(cell, side))]


def _with_entrance(dice: GeneratorDice, plan: LevelPlan) -> LevelPlan:
    sides: tuple[Side, ...] = ("south", "east", "west")
    side = dice.pick([side for side in sides if _outermost(plan, side)])
    area, doorstep = dice.pick(_outermost(plan, side))
    plan.join(area, None, side, step(doorstep, side))
    return plan


def _hung_below(upper: LevelPlan, lower: LevelPlan) -> LevelPlan:
    """The lower level, moved so that one square of stairs joins its south edge to the upper's north edge."""
    head, (x, y) = _outermost(upper, "north")[0]
    _, (foot_x, foot_y) = _outermost(lower, "south")[0]
    lower = lower.moved(x - foot_x, y - 2 - foot_y)
    lower.join(head, lower.owner[x, y - 2], "north", (x, y - 1))
    _add_back_stairs(upper, lower, (x, y - 1))
    return lower


def _add_back_stairs(upper: LevelPlan, lower: LevelPlan, first: Cell) -> None:
    """Where two more rooms face each other across the gap, a second stair makes a loop through both levels."""
    heads, feet = _facing(upper, "north"), _facing(lower, "south")
    gaps = [(heads[x][1] - feet[x][1] - 1, x) for x in heads if x in feet and abs(x - first[0]) >= _BETWEEN_STAIRS]
    for gap, x in sorted(gaps):
        head, foot, at = upper.owner[heads[x]], lower.owner[feet[x]], step(heads[x], "north")
        doorway = step(feet[x], "south")
        landing = Footprint((run(step(at, "north"), step(doorway, "south")),))
        if gap == 1:
            lower.join(head, foot, "north", at, spare=True)
            return
        if 4 <= gap <= _LONGEST_LANDING and upper.clear(landing.cells()) and lower.clear(landing.cells()):
            corridor = lower.add(landing, corridor=True)
            lower.join(head, corridor, "north", at, spare=True)
            lower.join(corridor, foot, "north", doorway)
            return


def _facing(plan: LevelPlan, side: Side) -> dict[int, Cell]:
    """For each column of the map, its outermost square if that is a room's doorstep."""
    outermost = {cell[0]: cell for cell in sorted(plan.owner, key=lambda cell: reach(cell, side))}
    return {
        x: cell
        for x, cell in outermost.items()
        if not plan.owner[cell].corridor
        and cell in plan.owner[cell].doorsteps(side)
        and plan.takes_door(step(cell, side))
    }


def _in_walking_order(entrance: Area) -> list[Area]:
    areas, seen = [entrance], {entrance}
    for area in areas:
        for other in area.neighbours():
            if other not in seen:
                seen.add(other)
                areas.append(other)
    return areas


def _room(dice: GeneratorDice, area: Area, room_id: str, wetness: int) -> Room:
    shape = area.shape
    if area.corridor:
        return Room(room_id, kind="corridor", level=area.level, floor=shape.floor)
    water = _pool(dice, shape) if dice.between(1, 20) <= wetness else ()
    return Room(room_id, level=area.level, floor=shape.floor, round=shape.round, columns=shape.columns, water=water)


def _pool(dice: GeneratorDice, shape: Footprint) -> tuple[Cell, ...]:
    """A basin with a walk all round it, or else a flood that spreads from one corner."""
    cells = shape.cells()
    basin = [(x, y) for x, y in cells if all((x + dx, y + dy) in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1))]
    if shape.round or (len(basin) > 2 and len(shape.floor) == 1 and not shape.columns and dice.one_in(2)):
        return tuple(cell for cell in basin if _near(cell, basin[len(basin) // 2], 3))
    source = dice.pick((min(cells), max(cells)))
    spread = dice.between(2, 3) if len(cells) > 9 else 1
    return tuple(cell for cell in cells if _near(cell, source, spread))


def _near(one: Cell, other: Cell, steps: int) -> bool:
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) <= steps


def _passage(doorway: PlannedDoorway, ids: dict[Area, str]) -> Passage:
    start, end, side, at, _ = doorway
    passage = Passage(ids[start], ids[end] if end else OUTSIDE, side, at=at)
    return replace(passage, side="down", kind="stairs") if end and end.level != start.level else passage
