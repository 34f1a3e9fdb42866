"""Finds lines through the rock for passages whose course the dungeon does not give."""

from heapq import heappop, heappush

from tenfoot.model.dungeon import Cell
from tenfoot.model.geometry import STEPS

_BEND, _GRAZE, _CROSSING = 2, 3, 6
_MOST_TRIES, _LEAST_TRIES, _ALL_TRIES = 3000, 50, 100_000
"""Squares to try for one passage, and for a whole map, so that no tangle takes long to draw."""


class Router:
    def __init__(self) -> None:
        self.barred: set[Cell] = set()
        self.dug: set[Cell] = set()
        self._tries_left = _ALL_TRIES

    def copy(self) -> "Router":
        twin = Router()
        twin.barred, twin.dug, twin._tries_left = set(self.barred), set(self.dug), self._tries_left
        return twin

    def dig(self, start: Cell, heading: Cell, goal: Cell) -> list[Cell]:
        """The squares from start to goal, off those barred, and where it can clear of walls and other passages."""
        came = self._search(start, heading, goal)
        self._tries_left -= len(came)
        if goal in came:
            cells = [goal]
            while cells[-1] != start:
                cells.append(came[cells[-1]])
        else:
            # It is walled in, or very far, so it passes under whatever is in the way.
            cells = list(dict.fromkeys([goal, (goal[0], start[1]), start]))
        self.dug.update(cells)
        return cells[::-1]

    def _search(self, start: Cell, heading: Cell, goal: Cell) -> dict[Cell, Cell]:
        barred, dug, tries = self.barred, self.dug, max(_LEAST_TRIES, min(_MOST_TRIES, self._tries_left))
        came: dict[Cell, Cell] = {}
        # Of two equal guesses, the one with less left to go is tried first.
        frontier = [(0, 0, 0, start, heading, start)]
        while frontier and goal not in came and len(came) < tries:
            _, _, spent, cell, heading, previous = heappop(frontier)
            if cell in came:
                continue
            came[cell] = previous
            for step in STEPS.values():
                near = x, y = cell[0] + step[0], cell[1] + step[1]
                if near in came or (near in barred and near != goal):
                    continue
                cost = spent + 1
                if step != heading:
                    cost += _BEND
                if near != goal:
                    sides = (x + step[1], y + step[0]), (x - step[1], y - step[0])
                    if near in dug:
                        cost += _CROSSING
                    elif any(side in barred or side in dug for side in sides):
                        cost += _GRAZE
                left = abs(goal[0] - x) + abs(goal[1] - y)
                if goal[0] != x and goal[1] != y:
                    left += _BEND
                heappush(frontier, (cost + left, left, cost, near, step, cell))
        return came
