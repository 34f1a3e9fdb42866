"""The players' own map: where they have been, and what they have still to try."""

from collections.abc import Hashable, Iterator
from heapq import heappop, heappush
from math import inf

from msgspec import Struct

from tenfoot.model.dungeon import WALLS, Side
from tenfoot.model.orders import AtDoor

UNTRIED, OMINOUS, STUBBORN, HOPELESS = 0, 1, 50, 1000
"""How many rooms a party would sooner walk than try such an exit."""
_HAZARD_ROOMS, _FLED_ROOMS = 10, 100
_MOST_FLIGHTS = 2
"""A party that has fled a room's occupants this often goes through it only to get home."""


class KnownExit(Struct, eq=False):
    name: str
    shut: bool
    out: bool
    to: "KnownRoom | None" = None
    appeal: int = UNTRIED
    listened: bool = False
    held: bool = False
    locked: bool = False
    tool: str = ""
    """What it would take to force it."""
    side: str = ""
    trap: str = ""
    """The name of a live trap on it."""
    ploys: list[type[AtDoor]] = []
    """What is still to be tried on it while it is held."""

    def try_afresh(self) -> None:
        self.held, self.appeal = False, UNTRIED


class KnownRoom(Struct, eq=False):
    depth: int
    """Rooms between here and the way in."""
    corridor: bool = False
    features: list[str] = []
    ways: dict[str, KnownExit] = {}
    items: list[str] = []
    """What is in sight and still wanted."""
    passed_over: set[str] = set()
    checked: set[str] = set()
    traps: list[str] = []
    snares: dict[str, str] = {}
    """The name of each live trap, by the thing that it is on."""
    tries: dict[Hashable, int] = {}
    tells: int = 0
    draught: Side = ""
    """The wall that a draught comes from."""
    hazardous: bool = False
    flights: int = 0
    occupied: bool = False
    """Whether monsters are known to stay here, though they were not met as the party first came in."""
    to_retake: bool = False
    """Whether monsters drove the party from it on an earlier expedition, and have not been seen off since."""
    fled_from: object = None
    """What the party saw of those that it last ran from here."""
    hurried: bool = False
    """Whether the party has come back to it over known ground."""
    urgent: bool = False
    """Whether a timer has begun here, which something in the room may stop."""

    def may_try(self, what: Hashable, most: int) -> bool:
        """Count one more try, if there is one left."""
        self.tries[what] = self.tries.get(what, 0) + 1
        return self.tries[what] <= most

    def shun(self, *, for_good: bool) -> None:
        self.flights += _MOST_FLIGHTS if for_good else 1

    def find_clear(self) -> None:
        """Whoever drove the party off is here no longer, or lets it by."""
        if self.fled_from is not None or self.occupied or self.flights:
            self.flights, self.occupied, self.to_retake, self.fled_from = 0, False, False, None

    def blank_wall(self, nth: int) -> Side:
        """One of the walls that have no exit, where a secret door would be most use."""
        pierced = [way.side for way in self.ways.values()]
        walls = [wall for wall in WALLS if wall not in pierced] or WALLS
        return walls[nth % len(walls)]

    def way_out(self) -> KnownExit | None:
        ways_out = [way for way in self.ways.values() if way.out and way.appeal < HOPELESS]
        return min(ways_out, key=lambda way: way.shut, default=None)

    def best_way(self) -> KnownExit | None:
        best, appeal = None, HOPELESS
        for way in self.ways.values():
            if not (way.to or way.out) and way.appeal < appeal:
                best, appeal = way, way.appeal
        return best


_CameBy = dict[KnownRoom, tuple[KnownRoom, KnownExit]]
"""For each room, the one before it on the best route there, and the exit between them."""


class Wayfinder:
    """Gives the next step of a walk. It keeps to the route that it last worked out, until told to `think_again`."""

    def __init__(self) -> None:
        self._goal = ""
        self._route: dict[KnownRoom, KnownExit] = {}
        """The exit to take from each room that is still ahead."""

    def think_again(self) -> None:
        self._goal = ""

    def way_onward(self, here: KnownRoom, *, desperate: bool = False, resolute: bool = False) -> KnownExit | None:
        """The exit to try here, or the first step towards whatever is best worth doing next.

        A `desperate` party wants only a way out, so things left lying do not draw it. A `resolute` one is drawn
        to the rooms from which it was driven.
        """
        goal = "any way out" if desperate else "onward"
        if self._goal == goal and here in self._route:
            return self._route.pop(here)
        way = here.best_way()
        if way and way.appeal == UNTRIED:  # Nothing further off could be better.
            return way
        best, least = (here, way.appeal) if way and here.flights < _MOST_FLIGHTS else (None, inf)
        came_by: _CameBy = {}
        for walk, place in _nearest_first(here, came_by, _MOST_FLIGHTS):
            if walk >= least:
                break
            if (place.items and not desperate) or (resolute and place.to_retake):
                best = place
                break
            if (further := place.best_way()) and walk + further.appeal < least:
                best, least = place, walk + further.appeal
        if best is None:
            return None
        return way if best is here else self._set_out(goal, here, best, came_by)

    def way_home(self, here: KnownRoom, home: KnownRoom) -> KnownExit | None:
        """The first step towards the way in, or from there the way out. Where that is cut off, any way out will do."""
        if here is home:
            return here.way_out()
        if self._goal == "home" and here in self._route:
            return self._route.pop(here)
        came_by: _CameBy = {}
        passed = []
        for _, place in _nearest_first(here, came_by):
            if place is home:
                return self._set_out("home", here, home, came_by)
            passed.append(place)
        other = next((place for place in passed if place.way_out()), None)
        return here.way_out() or (self._set_out("", here, other, came_by) if other else None)

    def _set_out(self, goal: str, here: KnownRoom, place: KnownRoom, came_by: _CameBy) -> KnownExit:
        self._goal, self._route = goal, {}
        while place is not here:
            place, way = came_by[place]
            self._route[place] = way
        return self._route.pop(here)


def way_up(here: KnownRoom) -> KnownExit | None:
    """An untried exit that climbs, which is the likeliest way back from the foot of a slide."""
    return next((way for way in here.ways.values() if way.side == "up" and not way.to and way.appeal == UNTRIED), None)


def _nearest_first(start: KnownRoom, came_by: _CameBy, most_flights: float = inf) -> Iterator[tuple[int, KnownRoom]]:
    """Each other place that the party knows a way to, with the walk there. It fills in `came_by` as it goes.

    A step's cost depends only on where it leads, so the first way that is found to a place is the best.
    """
    frontier: list[tuple[int, int, KnownRoom]] = []
    walk, place = 0, start
    while True:
        for way in place.ways.values():
            to = way.to
            if to and to not in came_by and to is not start and way.appeal < HOPELESS and to.flights < most_flights:
                came_by[to] = place, way
                further = walk + 1 + _HAZARD_ROOMS * to.hazardous + _FLED_ROOMS * to.flights
                heappush(frontier, (further, len(came_by), to))  # The count keeps ties in order.
        if not frontier:
            return
        walk, _, place = heappop(frontier)
        yield walk, place
