"""Cuts a grid of floor into rooms and corridors. A corridor runs as far as a junction, so each move is a choice."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from tenfoot.formats.donjon.export import CORRIDOR
from tenfoot.model.dungeon import MAX_SPAN, OPPOSITE, Cell, Rect, Side
from tenfoot.model.geometry import STEPS

_STUB = 2
"""A corridor of so few squares is not worth a move, and joins the next."""
_ALCOVE = 12
"""A dead end of so few squares, open to a room, is part of the room."""
_GAP = 4
"""So few squares between the rooms of a cavern are part of one of them."""
_LONGEST = 20
"""The party sees all of a corridor at once, so even one with no junction is cut at this many squares."""
_BREADTH = 4
"""In a cavern's galleries, so many squares count as one of length."""


class Gap(NamedTuple):
    near: int
    far: int
    side: Side
    at: Cell


def step(cell: Cell, side: Side) -> Cell:
    return cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]


class DonjonGrid:
    """The grid, cut into floors. Each has a number: a room its own id, and a corridor a negative one."""

    def __init__(self, floor: dict[Cell, int], doors: Collection[Cell], marked: Collection[Cell]) -> None:
        """The squares that are `marked` hold something, and so must stay in a floor."""
        self._doors, self._marked = doors, marked
        self._walkable = floor.keys()
        self.owner = {cell: room for cell, room in floor.items() if room != CORRIDOR}
        self.floors: dict[int, list[Cell]] = defaultdict(list)
        for cell, room in self.owner.items():
            self.floors[room].append(cell)
        self._trace({cell: None for cell, room in floor.items() if room == CORRIDOR and cell not in doors})
        for corridor in [number for number in self.floors if number < 0]:
            self._absorb(corridor)
        self.openings = list(self._openings())

    def beyond(self, door: Cell, side: Side) -> int | None:
        """The floor on one side of a door. Two doors back to back have none between them."""
        near = step(door, side)
        return self.owner.get(step(near, side) if near in self._doors and near not in self.owner else near)

    def _trace(self, squares: dict[Cell, None]) -> None:
        broad = {cell for cell in squares if _is_broad(cell, squares)}
        junctions = {cell for cell in squares.keys() - broad if sum(near in squares for near in _around(cell)) > 2}
        number = 0
        for seed in sorted(squares, key=junctions.__contains__):
            if seed in self.owner:
                continue
            number -= 1
            self.owner[seed], self.floors[number] = number, [seed]
            corridor, length = self.floors[number], 0.0
            for cell in corridor:
                length += 1 / _BREADTH if cell in broad else 1
                if cell in junctions or length >= _LONGEST:
                    continue
                for near in _around(cell):
                    if near in squares and near not in self.owner:
                        self.owner[near] = number
                        corridor.append(near)

    def _absorb(self, corridor: int) -> None:
        cells = self.floors[corridor]
        if len(cells) > _ALCOVE:
            return
        around = [near for cell in cells for near in _around(cell)]
        beside = {self.owner[near] for near in around if near in self.owner} - {corridor}
        hosts = [other for other in beside if other < 0] if len(cells) <= _STUB else []
        if all(other > 0 for other in beside) and (len(beside) == 1 or len(cells) <= _GAP):
            hosts = list(beside)
        if hosts:
            host = min(hosts, key=lambda other: (len(self.floors[other]), other))
            self.floors[host] += self.floors.pop(corridor)
            self.owner.update(dict.fromkeys(cells, host))

    def _openings(self) -> Iterator[Gap]:
        """Where floors meet with no door. A broad meeting counts once."""
        sides: tuple[Side, ...] = ("east", "south")
        meetings = [
            Gap(near, far, side, step(cell, side))
            for cell, near in self.owner.items()
            for side in sides
            if (far := self.owner.get(step(cell, side), near)) != near
        ]
        broad: dict[frozenset[int], list[Gap]] = defaultdict(list)
        for meeting in meetings:
            behind = step(meeting.at, OPPOSITE[meeting.side])
            if self._give_up(meeting.at, meeting.side) or self._give_up(behind, OPPOSITE[meeting.side]):
                yield meeting._replace(at=behind) if meeting.at in self.owner else meeting
            else:
                broad[frozenset(meeting[:2])].append(meeting)
        yield from (along[len(along) // 2] for along in broad.values())

    def _give_up(self, cell: Cell, inward: Side) -> bool:
        """Take the last square off a narrow corridor, to be the opening. Says whether it could be spared."""
        corridor = self.owner.get(cell, 0)
        narrow = sum(near in self._walkable for near in _around(cell)) == 2
        if corridor >= 0 or not narrow or cell in self._marked or self.owner.get(step(cell, inward)) != corridor:
            return False
        del self.owner[cell]
        self.floors[corridor].remove(cell)
        return True


def rectangles(cells: Iterable[Cell]) -> tuple[Rect, ...]:
    """A few rectangles that cover the squares exactly."""
    left = set(cells)
    rects = []
    for x, y in sorted(left, key=lambda cell: (cell[1], cell[0])):
        if (x, y) not in left:
            continue
        width = height = 1
        while width < MAX_SPAN and (x + width, y) in left:
            width += 1
        while height < MAX_SPAN and all((x + dx, y + height) in left for dx in range(width)):
            height += 1
        left.difference_update((x + dx, y + dy) for dx in range(width) for dy in range(height))
        rects.append((x, y, width, height))
    return tuple(rects)


def _is_broad(cell: Cell, squares: Collection[Cell]) -> bool:
    """Whether the square is one of a block of four."""
    x, y = cell
    corners = ((x + dx, y + dy) for dx in (-1, 1) for dy in (-1, 1))
    return any((cx, cy) in squares and (cx, y) in squares and (x, cy) in squares for cx, cy in corners)


def _around(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)
