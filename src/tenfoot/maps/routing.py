"""Finds a line through the rock for a passage whose course the dungeon does not give."""

from collections.abc import Container
from heapq import heappop, heappush

from tenfoot.model.dungeon import Cell
from tenfoot.model.geometry import STEPS

_BEND, _GRAZE, _CROSSING = 2, 3, 8
_MAX_TRIES = 3000


def route(start: Cell, heading: Cell, goal: Cell, floors: Container[Cell], dug: Container[Cell]) -> list[Cell]:
    """The squares from start to goal, keeping off floors, and where it can off walls and other passages."""
    came: dict[Cell, Cell] = {}
    frontier = [(0, 0, start, heading, start)]
    while frontier and len(came) < _MAX_TRIES:
        _, spent, cell, heading, previous = heappop(frontier)
        if cell in came:
            continue
        came[cell] = previous
        if cell == goal:
            cells = [goal]
            while cells[-1] != start:
                cells.append(came[cells[-1]])
            return cells[::-1]
        for step in STEPS.values():
            near = x, y = cell[0] + step[0], cell[1] + step[1]
            if near in came or (near in floors and near != goal):
                continue
            # Costs are kept negative so that, of two equal guesses, the one further along is tried first.
            cost = 1 - spent + _BEND * (step != heading)
            if near != goal:
                sides = (x + step[1], y + step[0]), (x - step[1], y - step[0])
                cost += _CROSSING * (near in dug) + _GRAZE * any(side in floors or side in dug for side in sides)
            left = abs(goal[0] - x) + abs(goal[1] - y) + _BEND * (goal[0] != x and goal[1] != y)
            heappush(frontier, (cost + left, -cost, near, step, cell))
    # It is walled in, or very far: it passes under whatever is in the way.
    return list(dict.fromkeys([start, (goal[0], start[1]), goal]))
