"""What kept a party from the rooms that it never saw."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection
from typing import Literal, cast

from msgspec import Struct

from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import OUTSIDE, Dungeon, Passage
from tenfoot.model.state import State

MUCH_UNSEEN = 0.25
"""The share of the rooms beyond which a dungeon has not been explored."""

BarrierKind = Literal[
    "no exits", "secret", "locked", "barred", "stuck", "trap", "monsters", "given up", "effect",
    "time", "light", "hurt", "wiped", "left", "unfinished",
]  # fmt: skip
Marks = Counter[tuple[str, ...]]

CUT_SHORT: dict[str, BarrierKind] = {
    "time": "time", "light": "light", "hurt": "hurt", "wiped": "wiped", "left": "left", "stuck": "unfinished",
}  # fmt: skip
"""By the delve's ending, why a way that was there to be taken was not."""


class Barrier(Struct, frozen=True):
    """One thing that kept parties out of some rooms."""

    kind: BarrierKind
    passage: str
    """The id of the passage where they were stopped. Empty for what is in no one place, such as want of light."""
    between: tuple[str, ...]
    """That passage's two rooms."""
    rooms: tuple[str, ...]
    """All that it ever kept a party from, the most often missed first."""
    delves: float
    """The share of delves that it stopped."""
    rooms_lost: float
    """The rooms that it costs the average delve."""


class Unseen(Struct, frozen=True):
    share: float
    """Of the rooms, in the average delve."""
    much: bool
    barriers: list[Barrier]
    """The costliest first."""


def barrier_marks(atlas: Atlas, state: State, ending: str) -> list[tuple[str, ...]]:
    """Puts each room that one delve missed down to one barrier.

    Ways that were there to be taken come first, so a secret door is blamed only for what the party had no other way to.
    """
    visited, ways_on = state.site.visited, atlas.cached(_ways_further_in, state)
    edge = [
        (_barrier_at(atlas, state, room, way, ending), beyond)
        for room in visited
        for way, beyond in ways_on.get(room, ())
        if beyond not in visited
    ]
    waiting = deque(sorted(edge, key=lambda step: bool(step[0][1])))
    blamed: dict[str, tuple[BarrierKind, str]] = {}
    while waiting:
        barrier, first = waiting.popleft()
        behind = [first]
        while behind:
            if (room := behind.pop()) not in blamed and room not in visited:
                blamed[room] = barrier
                for way, beyond in ways_on.get(room, ()):
                    if way.secret:  # Any barrier that leads there more plainly has the better claim.
                        waiting.append((barrier, beyond))
                    else:
                        behind.append(beyond)
    blamed |= {room: ("effect", "") for room in atlas.rooms if room not in visited and room not in blamed}
    stopped = [("barrier", *barrier) for barrier in dict.fromkeys(blamed.values())]
    return [*stopped, *[("behind", kind, passage, room) for room, (kind, passage) in blamed.items()]]


def _ways_further_in(atlas: Atlas, state: State) -> dict[str, list[tuple[Passage, str]]]:
    return {
        room: [(way, way.beyond(room)) for way in atlas.ways_out(state, room) if way.beyond(room) != OUTSIDE]
        for room in atlas.rooms
    }


def _barrier_at(atlas: Atlas, state: State, room: str, way: Passage, ending: str) -> tuple[BarrierKind, str]:
    site, door = state.site, state.site.door(way)
    if way.secret and way.id not in site.found:
        return "secret", way.id
    if door.tried and not door.open and (door.locked or door.barred or door.stuck):
        return ("locked" if door.locked else "barred" if door.barred else "stuck"), way.id
    if ending in CUT_SHORT:
        return CUT_SHORT[ending], ""
    if any(trap.guards == way.id and trap.id in site.found for trap in atlas.traps(state, atlas.room(state, room))):
        return "trap", way.id
    return ("monsters" if ending == "repulsed" else "given up"), way.id


def unseen_in(dungeon: Dungeon, marks: Marks, runs: int, cut_off: Collection[str], *, timed: bool) -> Unseen:
    """From the marks of some runs. `cut_off` has the rooms that nothing leads to.

    Runs that are `timed` were meant to stop, so what they had no time for is no cause for a warning.
    """
    missed: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for mark, times in marks.items():
        if mark[0] == "behind":
            _, kind, passage, room = mark
            missed[("no exits", "") if room in cut_off else (kind, passage)][room] += times
    ends = {way.id: (way.start, way.end) for way in dungeon.passages}
    place = {room.id: at for at, room in enumerate(dungeon.rooms)}
    barriers = [
        Barrier(
            kind=cast(BarrierKind, kind),
            passage=passage,
            between=ends.get(passage, ()),
            rooms=tuple(sorted(rooms, key=lambda room: (-rooms[room], place[room]))),
            # One delve's marks cannot tell rooms that only an effect leads to from those that nothing does.
            delves=(max(rooms.values()) if kind in ("no exits", "effect") else marks["barrier", kind, passage]) / runs,
            rooms_lost=rooms.total() / runs,
        )
        for (kind, passage), rooms in missed.items()
    ]
    barriers.sort(key=lambda barrier: (-barrier.rooms_lost, barrier.kind, barrier.passage))
    share = sum(rooms.total() for rooms in missed.values()) / (runs * len(dungeon.rooms))
    expected = sum(one.rooms_lost for one in barriers if timed and one.kind == "time") / len(dungeon.rooms)
    return Unseen(share, share - expected > MUCH_UNSEEN, barriers)
