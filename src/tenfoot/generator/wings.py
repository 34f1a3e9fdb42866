"""Divides a map into wings. Each is two levels with one theme, one plot, and a prize in its furthest room."""

from collections import defaultdict
from typing import NamedTuple

from tenfoot.generator.chance import GeneratorDice
from tenfoot.generator.themes import Plot, Theme, themes_for
from tenfoot.model.dungeon import OUTSIDE, Dungeon, Passage, Room
from tenfoot.model.geometry import squares

LEVELS_TO_A_WING = 2
MAX_LEVELS = 8


class Wing(NamedTuple):
    theme: Theme
    plot: Plot
    name: str
    """The person or place that the plot is about."""
    levels: list[int]
    rooms: list[Room]
    heart: str
    """The room with the prize. Empty if the map has none to spare."""

    def dice(self, seed: int, purpose: str) -> GeneratorDice:
        return GeneratorDice(seed, f"{purpose}/{self.levels[0]}")

    def told(self, text: str) -> str:
        return text.format(name=self.name, prize=self.plot.prize.name)


def wings_of(dungeon: Dungeon, seed: int) -> list[Wing]:
    """The wings, which depend on the floor plan and not on its secrets, since players can see a wing's heart."""
    ways, far = ways_from(dungeon), doors_from_start(dungeon)
    levels = sorted({room.level for room in dungeon.rooms})
    themes = themes_for(seed, dungeon.title)
    wings = []
    for nth, theme in enumerate(themes):
        end = None if theme is themes[-1] else (nth + 1) * LEVELS_TO_A_WING
        if not (floors := levels[nth * LEVELS_TO_A_WING : end]):
            break
        rooms = [room for room in dungeon.rooms if floors[0] <= room.level <= floors[-1]]
        free = [room for room in rooms if far.get(room.id) and _is_blank(room)]
        heart = max(
            free, key=lambda room: (room.level, 2 * far[room.id] + _grandeur(room, ways[room.id])), default=None
        )
        dice = GeneratorDice(seed, f"plot/{nth}")
        plot, name = dice.pick(theme.plots), dice.pick(theme.names)
        wings.append(Wing(theme, plot, name, floors, rooms, heart.id if heart else ""))
    return wings


def depth(level: int) -> int:
    """How dangerous and rich a level is. An imported map may go deeper than the tables do."""
    return min(level, MAX_LEVELS)


def ways_from(dungeon: Dungeon) -> dict[str, list[Passage]]:
    """Each room's passages to other rooms."""
    ways = defaultdict(list)
    for way in dungeon.passages:
        if OUTSIDE not in (way.start, way.end):
            ways[way.start].append(way)
            ways[way.end].append(way)
    return ways


def doors_from_start(dungeon: Dungeon) -> dict[str, int]:
    ways, far, queue = ways_from(dungeon), {dungeon.start: 0}, [dungeon.start]
    for here in queue:
        for there in (way.beyond(here) for way in ways[here]):
            if there not in far:
                far[there] = far[here] + 1
                queue.append(there)
    return far


def _is_blank(room: Room) -> bool:
    return room.kind == "room" and not (room.name or room.text or room.occupants)


def _grandeur(room: Room, ways: list[Passage]) -> int:
    """How well a room suits the prize. Its size, and being a dead end, each count for up to two doors of distance."""
    size = min(len(squares(room)) // 6, 4)
    return size + 4 if len(ways) == 1 else size
