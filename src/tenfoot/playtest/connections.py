"""How a dungeon's rooms are joined: its bottlenecks, its loops, and what no way leads to. No dice are rolled."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from tenfoot.formats.dungeon_walk import DungeonWalk
from tenfoot.model.dungeon import OUTSIDE, Dungeon

_LEAST_BEHIND, _LEAST_SHARE = 2, 0.1
"""A bottleneck has so many rooms behind it, and this share of all the rooms."""
_MUCH_THE_SAME = 0.75
"""One that has over this share of what the last had behind it, as along a corridor, is not listed again."""
_MOST_TRACED = 50

Spot = str | int
"""A room by its id, or a passage by its place in the dungeon's list."""


class Bottleneck(Struct, frozen=True):
    kind: str
    """It is "room", or the passage's kind."""
    rooms: tuple[str, ...]
    """The room, or the passage's near end and its far one."""
    behind: int
    """The rooms that cannot be reached from the first room except through it."""
    secret: bool = False
    locked: bool = False


class Loop(Struct, frozen=True):
    rooms: tuple[str, ...]
    """In order. The last is joined to the first."""
    secret: bool
    """Whether it needs a secret way."""


class Connections(Struct, frozen=True):
    bottlenecks: list[Bottleneck]
    """The secret and the locked come first, and then those that part the dungeon most evenly."""
    loop_count: int
    """How many ways could be walled up, one after another, with every room still joined to the rest."""
    loops: list[Loop]
    """The first fifty of them, each by its shortest way round."""
    cut_off: list[str]
    """The rooms that no way leads to from the first."""


class _Join(NamedTuple):
    secret: bool
    near: str
    far: str


def connections_of(dungeon: Dungeon) -> Connections:
    onward = _ways_onward(dungeon)
    dominators = _dominators(onward, dungeon.start)
    loops = list(_loops(dungeon, dominators))
    return Connections(
        _bottlenecks(dungeon, dominators),
        len(loops),
        [loop for loop in loops if loop],
        [room.id for room in dungeon.rooms if room.id not in dominators],
    )


def _ways_onward(dungeon: Dungeon) -> dict[Spot, list[Spot]]:
    """Where each spot leads. One-way passages, slides and other effects that move the party are all followed."""
    leads_to = DungeonWalk(dungeon).reached
    onward: dict[Spot, list[Spot]] = {room.id: [] for room in dungeon.rooms}
    walked = set()
    for number, way in enumerate(dungeon.passages):
        onward[number] = []
        for near, far in ((way.start, way.end), (way.end, way.start)):
            if far != OUTSIDE and way.leaves(near) and far in leads_to.get(near, ()):
                onward[near].append(number)
                onward[number].append(far)
                walked.add((near, far))
    for near, places in leads_to.items():
        onward[near] += sorted(far for far in places if far != OUTSIDE and (near, far) not in walked)
    return onward


def _dominators(onward: Mapping[Spot, Sequence[Spot]], start: str) -> dict[Spot, Spot]:
    """For each spot that can be reached, the last that every way to it goes through, which comes before it here.

    These are the graph's immediate dominators, by the method of Cooper, Harvey and Kennedy.
    """
    order = _depth_first(onward, start)
    rank = {spot: number for number, spot in enumerate(order)}
    sources: dict[Spot, list[Spot]] = {spot: [] for spot in order}
    for spot in order:
        for following in onward[spot]:
            sources[following].append(spot)
    dominators: dict[Spot, Spot] = {start: start}
    changed = True
    while changed:
        changed = False
        for spot in order[1:]:
            common, *others = (source for source in sources[spot] if source in dominators)
            for other in others:
                while common != other:
                    if rank[common] > rank[other]:
                        common = dominators[common]
                    else:
                        other = dominators[other]
            changed |= dominators.get(spot) != common
            dominators[spot] = common
    return dominators


def _depth_first(onward: Mapping[Spot, Sequence[Spot]], start: Spot) -> list[Spot]:
    """The spots that can be reached, in reverse postorder."""
    finished, seen, trail = [], {start}, [(start, iter(onward[start]))]
    while trail:
        following = next((spot for spot in trail[-1][1] if spot not in seen), None)
        if following is None:
            finished.append(trail.pop()[0])
        else:
            seen.add(following)
            trail.append((following, iter(onward[following])))
    return finished[::-1]


def _bottlenecks(dungeon: Dungeon, dominators: Mapping[Spot, Spot]) -> list[Bottleneck]:
    start, *spots = dominators
    behind, most_by_one_way = Counter[Spot](), Counter[Spot]()
    for spot in reversed(spots):
        through_it = behind[spot] + isinstance(spot, str)
        behind[dominators[spot]] += through_it
        if isinstance(spot, int):
            most_by_one_way[dominators[spot]] = max(most_by_one_way[dominators[spot]], through_it)
    least = max(_LEAST_BEHIND, _LEAST_SHARE * len(dungeon.rooms))
    found, behind_last = [], {start: float("inf")}
    for spot in spots:
        near = dominators[spot]
        before, rooms = behind_last[near], behind[spot]
        is_new = rooms <= _MUCH_THE_SAME * before and rooms < before - 1
        if isinstance(spot, int):
            way = dungeon.passages[spot]
            one = Bottleneck(way.kind, (str(near), way.beyond(str(near))), rooms, way.secret, way.locked)
            listed = rooms >= least and (is_new or way.secret or way.locked)
        else:
            one = Bottleneck("room", (spot,), rooms)
            # A room with most of them behind one of its exits leaves it to that exit.
            listed = rooms >= least and is_new and most_by_one_way[spot] <= _MUCH_THE_SAME * rooms
        if listed:
            found.append(one)
        behind_last[spot] = rooms if listed else before
    total = len(dungeon.rooms)
    return sorted(found, key=lambda one: (not (one.secret or one.locked), -min(one.behind, total - one.behind)))


def _loops(dungeon: Dungeon, reached: Mapping[Spot, Spot]) -> Iterator[Loop | None]:
    """Join the rooms up, secret ways last. Each join of two that were joined already closes a loop.

    A loop past the first fifty is None, since tracing them all could take minutes.
    """
    joins: dict[frozenset[str], _Join] = {}
    for way in sorted(dungeon.passages, key=lambda way: way.secret):
        if way.start != way.end and way.start in reached and way.end in reached:
            joins.setdefault(frozenset((way.start, way.end)), _Join(way.secret, way.start, way.end))
    neighbours: dict[str, list[str]] = {room.id: [] for room in dungeon.rooms}
    groups = {room.id: [room.id] for room in dungeon.rooms}
    loops = 0
    for secret, near, far in joins.values():
        smaller, larger = sorted((groups[near], groups[far]), key=len)
        if smaller is larger:
            loops += 1
            yield Loop(_shortest_way(neighbours, near, far), secret) if loops <= _MOST_TRACED else None
        else:
            larger += smaller
            groups.update(dict.fromkeys(smaller, larger))
        neighbours[near].append(far)
        neighbours[far].append(near)


def _shortest_way(neighbours: Mapping[str, Sequence[str]], start: str, end: str) -> tuple[str, ...]:
    came_from, waiting = {start: start}, deque([start])
    while end not in came_from:
        here = waiting.popleft()
        for room in neighbours[here]:
            if room not in came_from:
                came_from[room] = here
                waiting.append(room)
    way = [end]
    while way[-1] != start:
        way.append(came_from[way[-1]])
    return tuple(way)
