"""Finds the way to a room over passages that the party has walked."""

import re
from collections.abc import Callable
from heapq import heappop, heappush

from tenfoot.errors import Refused
from tenfoot.model.atlas import Exit, is_unmapped
from tenfoot.model.dungeon import OUTSIDE, Passage
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.situation import Situation
from tenfoot.words import find

_DETOUR_FEET = 1000
"""How far out of its way a party goes to keep off hazardous ground."""

Route = tuple[str, ...]
"""Passage ids. OUTSIDE at the end stands for a way out that the map does not have."""


def room_named(now: Situation, typed: str) -> str | None:
    """The referee names rooms by number, and players by the letters on their own map."""
    state = now.state
    typed = typed.lower().removeprefix("room ").removeprefix("corridor ").removeprefix("the ")
    mapped = {room: label for room, label in state.site.visited.items() if label}
    if now.referee:
        labels = {label.lower(): room for room, label in mapped.items() if is_unmapped(room)}
        labels |= {room.lower(): room for room in now.atlas.room_ids(state)}
        labels |= {word.lower(): room for room, words in state.site.called.items() for word in words if word}
    else:
        labels = {label.lower(): room for room, label in mapped.items()}
    known = now.knowledge
    names = ((known.room_name(now.atlas.room(state, room)), room) for room in labels.values())
    by_name = {name: room for name, room in names if name}
    return labels.get(typed) or (None if typed.isdigit() else find(typed, by_name))


def number_and_name(words: str) -> tuple[str, str]:
    """Part "12 Guard room". Either may be missing."""
    first, _, rest = words.partition(" ")
    return (first.rstrip(",.:"), rest) if re.match(r"[A-Za-z]?[0-9]", first) else ("", words)


def room_tapped(now: Situation, key: str) -> str | None:
    """The referee's screen has a room's id, which may since have become another room's number."""
    return key if now.referee and key in now.atlas.room_ids(now.state) else None


def route_to(ctx: Context, room: str) -> Route:
    if room == ctx.state.site.room:
        raise Refused("The party is there already.", code="already_so")
    if (route := known_route(ctx, room)) is None:
        raise Refused("The party knows no way there. Go by the exits, a room at a time.", code="no_route")
    return route


def is_joined_to(ctx: Context, room: str) -> bool:
    """Whether the dungeon's passages lead there, walked or not, with no secret door still to find."""
    return _cheapest(ctx, room, lambda here, way: not way.secret or way.id in ctx.state.site.found) is not None


def known_route(now: Situation, room: str) -> Route | None:
    state, known = now.state, now.knowledge

    def is_familiar(here: str, way: Passage) -> bool:
        return way.id in state.site.walked or known.is_short_cut(way)

    def or_last_step(here: str, way: Passage) -> bool:
        """The referee may send the party one step beyond what it knows."""
        return is_familiar(here, way) or (now.referee and way.beyond(here) == room and state.site.knows(way))

    return _cheapest(now, room, is_familiar) or _cheapest(now, room, or_last_step)


def exit_to(now: Situation, room: str) -> Exit | None:
    """A known exit that leads straight there."""
    here = now.state.site.room
    return next((way for way in now.atlas.known_exits(now.state, here) if way.passage.beyond(here) == room), None)


def route_out(ctx: Context) -> Route:
    state, known = ctx.state, ctx.knowledge

    def usable(here: str, way: Passage) -> bool:
        if way.id in state.site.walked or known.is_short_cut(way):
            return True
        if not ctx.atlas.charted(here) and way.beyond(here) in state.site.visited:
            return state.site.knows(way)  # With no map, the party retraces even a run that it did not map.
        return way.beyond(here) == OUTSIDE and state.site.knows(way) and known.door(way).open

    route = _route_in(came := _searched(ctx, OUTSIDE, usable), OUTSIDE)
    if route is None and (to_start := _route_in(came, ctx.atlas.start)) is not None:
        route = (*to_start, OUTSIDE)
    if route is None and (ctx.atlas.dungeon.partial or not ctx.atlas.dungeon.rooms):
        route = (OUTSIDE,)  # The referee put the party here, so nothing says how far the walk is.
    if route is None:
        raise Refused("The party knows no way out from here. Go by the exits, a room at a time.", code="no_route")
    return route


def _cheapest(now: Situation, goal: str, usable: Callable[[str, Passage], bool]) -> Route | None:
    return _route_in(_searched(now, goal, usable), goal)


def _searched(now: Situation, goal: str, usable: Callable[[str, Passage], bool]) -> dict[str, tuple[str, str]]:
    """The room and the passage by which each room is best reached: all of them, unless the goal is found first."""
    came: dict[str, tuple[str, str]] = {}
    # The count breaks ties, so that the choice never depends on the ids of rooms.
    frontier = [(0, 0, now.state.site.room, "", "")]
    pushed = 0
    while frontier and goal not in came:
        feet, _, here, previous, passage = heappop(frontier)
        if here in came:
            continue
        came[here] = previous, passage
        if here == OUTSIDE:
            continue
        for way in now.atlas.ways_out(now.state, here):
            if (beyond := way.beyond(here)) not in came and usable(here, way):
                pushed += 1
                hazard = _DETOUR_FEET if now.atlas.room(now.state, beyond).hazard else 0
                heappush(frontier, (feet + now.atlas.length(now.state, way) + hazard, pushed, beyond, here, way.id))
    return came


def _route_in(came: dict[str, tuple[str, str]], goal: str) -> Route | None:
    if goal not in came:
        return None
    route = []
    while came[goal][1]:
        goal, passage = came[goal]
        route.append(passage)
    return tuple(reversed(route))
