"""Searching by a secret roll, a turn at a time: a stretch of wall, a room or square of floor, or a thing."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model import geometry
from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import WALLS, Side
from tenfoot.model.events.notices.exploring import TooDark, TooHasty
from tenfoot.model.events.places import HiddenKind, SearchArea, Searched
from tenfoot.model.fields import Name, Positive, about
from tenfoot.model.marks import Mark
from tenfoot.model.orders import Aim, Search
from tenfoot.model.party import Character
from tenfoot.model.state import State
from tenfoot.procedures.core.actors import choose
from tenfoot.procedures.core.checks import ALWAYS, NEVER, Check, CheckRequest
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.settings import RuleTexts, ruling, time_taken
from tenfoot.procedures.core.tries import Tries, describe_tries, has_tried, note_try, unskilled
from tenfoot.procedures.search.base import Searching, WayToSearch
from tenfoot.procedures.search.hidden import KINDS, Hidden, conclude, findable, thing_meant, too_dark
from tenfoot.procedures.traps.firing import ADVANCED, SEARCHED, SEARCHED_FOR_TRAPS
from tenfoot.words import count, indefinite, listing

_SPOTS_AT_ONCE = 100
"""A sweep of a vast room pauses this often, so that one line cannot run for minutes."""

_FLOOR = SearchArea("floor")

_REQUESTS = {
    rule: CheckRequest("search", rule, secret=True) for rule in ("traps.treasure", "traps.room.search", "doors.secret")
}

_TRIED = Mark("search", known_to="party")
_SEARCHES = Mark("searches", known_to="party")
"""How often one of several spots has been searched."""


class Spot(Struct, frozen=True, gc=False):
    """What one character can search in one turn."""

    key: str
    area: SearchArea
    side: Side = ""
    nth: int | None = None
    """Which stretch or square it is. None is the whole of its wall or room."""


class SearchTask(Struct, frozen=True, gc=False):
    """What an order to search comes to."""

    check: Check
    rule: str
    kinds: tuple[HiddenKind, ...]
    spots: Sequence[Spot]
    on_thing: bool = False

    aim: Aim = ""


class RolledSearch(Searching, frozen=True, dict=True, tag="rolled"):
    """A turn and a secret roll for each place searched."""

    doors: Annotated[Check, about("The roll to find a secret door in 10 feet of wall.")] = NEVER
    room: Annotated[Check, about("The roll to find a room trap or hidden treasure.")] = NEVER
    things: Annotated[Check, about("The roll to find a trap on a chest, an idol or a door.")] = ALWAYS
    things_take_turn: Annotated[bool, ruling("Whether searching a chest, an idol or a door takes a turn.")] = True
    one_roll: Annotated[bool, about("Whether the room's roll finds every hidden thing at once.")] = False
    by_square: Annotated[bool, about("Whether the floor is searched 10 feet square at a time.")] = False
    by_stretch: Annotated[bool, about("Whether a wall is searched 10 feet at a time, and not whole.")] = True
    tries: Annotated[Tries, ruling("How often one character may search one place.")] = "any"
    mundane_only: Annotated[tuple[Name, ...], about("Classes whose better chance is no help with magic.")] = ()
    pursuit_hinders: Annotated[bool, ruling("Whether a pursued party must pass twice to find a door.")] = False
    haste_spoils: Annotated[bool, about("Whether coming in at speed spoils a search for doors.")] = False
    advanced_levels: Annotated[dict[str, Positive], ruling("The levels at which classes search expertly.")] = {}
    advanced_by_magic: Annotated[tuple[Name, ...], about("Classes that search expertly under Detect Magic.")] = ()

    def search(self, ctx: Context, order: Search) -> Search | None:
        task = self._task(ctx, order)
        if order.lap and not any(any(self._open(ctx, order, task.spots, one)) for one in self._searchers(ctx, order)):
            return None
        rating = partial(self._fitness, ctx, task) if self._has_experts and "trap" in task.kinds else task.check.rating
        who = choose(ctx, order.who, rating, lambda one: self._objection(ctx, order, task, one))
        if len(task.spots) > 1:
            return self._search_among(ctx, order, task, who)
        self._attempt(ctx, task, task.spots[0], who)
        return None

    def _search_among(self, ctx: Context, order: Search, task: SearchTask, who: Character) -> Search | None:
        """Search the spot that has been searched least. A sweep goes on until each has had its turn."""
        lap = order.lap or (1 + min(_searches(ctx, spot) for spot in task.spots) if order.sweep else 0)
        spot = _least_searched(ctx, self._open(ctx, order, task.spots, who))
        if not (self._attempt(ctx, task, spot, who) and order.sweep):
            return None
        left = sum(_searches(ctx, spot) < lap for spot in task.spots)
        if left and left % _SPOTS_AT_ONCE == 0:
            ctx.interrupt("long task")
        return replace(order, lap=lap, spots=left) if left else None

    def of_room(self) -> Iterable[WayToSearch]:
        yield WayToSearch(Search(), "Search floor" if self.by_square else "Search room", self.room)
        if not self.one_roll:
            yield WayToSearch(Search("secrets"), "Search wall", self.doors)

    def thorough(self) -> tuple[Search, ...]:
        of_floor = (Search(),) if self.room.possible else ()
        return (*of_floor, Search("secrets", "north")) if self.doors.possible and not self.one_roll else of_floor

    def searches_things_apart(self) -> bool:
        return not self.one_roll

    def spoiled_by_haste(self) -> bool:
        return self.haste_spoils

    def when_pursued(self) -> str:
        return "a search for a secret door must succeed twice" if self.pursuit_hinders else ""

    def of_things(self) -> Check:
        return self.things

    def of_walls(self) -> tuple[Check, bool]:
        return (self.room, False) if self.one_roll else (self.doors, self.by_stretch)

    def _task(self, ctx: Context, order: Search) -> SearchTask:
        if order.target:
            key, title = thing_meant(ctx, order.target)
            spot = Spot(key, SearchArea("thing", title))
            return SearchTask(self.things, "traps.treasure", ("trap",), [spot], on_thing=True)
        if self.one_roll:
            return SearchTask(
                self.room, "traps.room.search", KINDS[""], [Spot(ctx.state.site.room, SearchArea("room"))]
            )
        if order.aim == "secrets" or order.wall:
            spots = _stretches(ctx, order.wall, order.stretch) if self.by_stretch else _whole_walls(ctx, order.wall)
            return SearchTask(self.doors, "doors.secret", ("door",), spots)
        kinds: tuple[HiddenKind, ...] = KINDS[order.aim] if order.aim else ("trap", "item")
        return SearchTask(self.room, "traps.room.search", kinds, self._floor(ctx), aim=order.aim)

    def _attempt(self, ctx: Context, task: SearchTask, spot: Spot, who: Character) -> bool:
        """Roll, and report. Says whether the search had any chance, so that a sweep is worth going on with."""
        state, kinds = ctx.state, task.kinds
        if self.things_take_turn or not task.on_thing:
            ctx.spend(who)
        if ctx.describes or task.on_thing:  # A thing's own effects follow from it.
            ctx.emit(Searched(who.who, area=spot.area, aim=task.aim))
        if "door" in kinds and self.haste_spoils and state.site.hasty:
            ctx.announce(TooHasty())
            kinds = tuple(kind for kind in kinds if kind != "door")
        elif task.check.automatic and ctx.rules.light.penalties(state, who, "check"):
            ctx.announce(TooDark())
            kinds = ()
        if not kinds:
            return False
        self._note(ctx, task, spot, who)
        request = _REQUESTS[task.rule]
        passed, by_knack = task.check.attempt_by_knack(ctx, who, request)
        there = findable(ctx, KINDS[""]) if passed else []
        if by_knack and who.calling in self.mundane_only:
            there = [thing for thing in there if not (thing.trap and ctx.rules.traps.resists(thing.trap.trap))]
        if "door" in kinds and self.pursuit_hinders and state.pursued:
            again = replace(request, modifiers=(("pursued, so a door needs both rolls", 0),))
            if not task.check.attempt(ctx, who, again):
                kinds = tuple(kind for kind in kinds if kind != "door")
        found = [thing for thing in there if self._covers(ctx, task, spot, kinds, thing)] if there else there
        conclude(ctx, found, kinds, passed=passed and bool(kinds), searched=spot.key if task.on_thing else "")
        return True

    def _floor(self, ctx: Context) -> Sequence[Spot]:
        room = ctx.state.site.room
        if not (self.by_square and ctx.charted):
            return _whole_floor(room)
        return ctx.atlas.cached(_charted_squares, ctx.state, room)

    def _searchers(self, ctx: Context, order: Search) -> list[Character]:
        return [choose(ctx, order.who)] if order.who else ctx.state.party.able()

    def _open(self, ctx: Context, order: Search, spots: Sequence[Spot], who: Character) -> Iterator[Spot]:
        """The spots that this character may still search. Off the map each search is of a new one."""
        if (self.tries == "any" and not order.lap) or not (ctx.charted or order.again or order.stretch):
            return iter(spots)
        unswept = (spot for spot in spots if not order.lap or _searches(ctx, spot) < order.lap)
        return (spot for spot in unswept if not has_tried(ctx, _TRIED, spot.key, who, self.tries))

    def _objection(self, ctx: Context, order: Search, task: SearchTask, who: Character) -> Refused | None:
        if not task.check.open_to(who):
            return unskilled(who, "at such a search", "traps")
        if (order.lap or self.tries != "any") and not any(self._open(ctx, order, task.spots, who)):
            return Refused(
                f"{who.name} has searched all of that, and cannot again. Someone else may.", code="cannot_act"
            )
        return too_dark(ctx, who)

    def _note(self, ctx: Context, task: SearchTask, spot: Spot, who: Character) -> None:
        note_try(ctx, _TRIED, spot.key, who, self.tries)
        if spot.nth is not None or (spot.side and not self.by_stretch):
            ctx.count_up(_SEARCHES, spot.key)
        if "trap" in task.kinds:
            searched = spot.key if task.on_thing else ctx.state.site.room
            if self._has_experts and self._advanced(ctx, who):
                ctx.mark(SEARCHED_FOR_TRAPS, searched, to=ADVANCED)
            elif not ctx.marked(SEARCHED_FOR_TRAPS, searched):
                ctx.mark(SEARCHED_FOR_TRAPS, searched, to=SEARCHED)

    @cached_property
    def _has_experts(self) -> bool:
        return bool(self.advanced_levels or self.advanced_by_magic)

    def _fitness(self, ctx: Context, task: SearchTask, who: Character) -> int:
        """The best chance decides who searches for traps, and then whose search is advanced."""
        return 2 * task.check.rating(who) + self._advanced(ctx, who)

    def _advanced(self, ctx: Context, who: Character) -> bool:
        if who.calling in self.advanced_levels and who.level >= self.advanced_levels[who.calling]:
            return True
        for timer in ctx.state.party.timers:
            if timer.effect == "detect" and timer.owner == who.id:
                # A caster whose sheet is on paper is taken to be of a class that can.
                unknown = not (who.calling or who.figures)
                return who.calling in self.advanced_by_magic or (unknown and bool(self.advanced_by_magic))
        return False

    def _covers(self, ctx: Context, task: SearchTask, spot: Spot, kinds: tuple[HiddenKind, ...], thing: Hidden) -> bool:
        guards = thing.trap.guards if thing.trap else ""
        if task.on_thing or self.one_roll:
            return guards == spot.key if task.on_thing else thing.kind in kinds
        if thing.way and (side := thing.way.passage.side_from(ctx.state.site.room)) in WALLS:
            in_stretch = spot.nth is None or spot.nth == geometry.stretch_of(ctx.room, thing.way.passage)
            return "door" in kinds and spot.side in ("", side) and in_stretch
        if thing.way and spot.side and spot.side not in WALLS:
            return "door" in kinds and side == spot.side
        # A way down, or any other that is in no wall, turns up with a search of the floor.
        if guards or not (thing.kind in kinds or (thing.way and "door" not in kinds)) or spot.side:
            return False
        square = thing.trap.trap.square if thing.trap else 0
        return spot.nth in (None, geometry.place(square, len(geometry.squares(ctx.room))))

    def explain(self) -> RuleTexts:
        again = describe_tries(self.tries)
        if self.one_roll:
            yield "traps.room.search", f"A turn and {self.room} finds any hidden thing in the room.{again}"
        else:
            wall = "10 feet of wall" if self.by_stretch else "a wall"
            yield "doors.secret", f"Searching {wall} is a turn and {self.doors}.{again}"
            area = "10 feet square" if self.by_square else "a room"
            yield "traps.room.search", f"Searching {area} for traps or treasure is a turn and {self.room}.{again}"
        if self.pursuit_hinders:
            yield "doors.secret", "A pursued party rolls twice, and both must succeed."
        if self.haste_spoils:
            yield "move.familiar", "Having come in at that speed, it finds no hidden door until its pace is careful."
        yield (
            "traps.treasure",
            f"Finding a trap on a thing is {time_taken(self.things_take_turn)} and {self.things}.{again}",
        )
        experts = [f"{indefinite(name)} of level {level} or more" for name, level in self.advanced_levels.items()]
        experts += [f"{indefinite(name)} under Detect Magic" for name in self.advanced_by_magic]
        if experts:
            yield "traps.advanced", f"A search is advanced when made by {listing(experts, 'or')}."


def _stretches(ctx: Context, wall: Side, only: int) -> Sequence[Spot]:
    """The stretches of one wall or of all four, or `only` one of them. A floor or a ceiling is searched whole."""
    room = ctx.room
    if not ctx.charted or (wall and wall not in WALLS):
        return [Spot(f"{room.id}/{wall}{f'/{only - 1}' if only else ''}", SearchArea("wall", wall, only), wall)]
    spots = ctx.atlas.cached(_charted_stretches, ctx.state, room.id, wall)
    if only > len(spots):
        raise Refused(f"The {wall} wall has {count(len(spots), 'stretch')} of 10 feet.", code="out_of_range")
    return spots[only - 1 : only] if only else spots


def _whole_walls(ctx: Context, wall: Side) -> Sequence[Spot]:
    sides = WALLS if ctx.charted and not wall else (wall,)
    return [Spot(f"{ctx.room.id}/{side}", SearchArea("wall", side), side) for side in sides]


def _charted_stretches(atlas: Atlas, state: State, room_id: str, wall: Side) -> Sequence[Spot]:
    room, spots = atlas.room(state, room_id), []
    for side in (wall,) if wall else WALLS:
        length = len(geometry.wall(room, side))
        spots += [
            Spot(f"{room.id}/{side}/{n}", SearchArea("wall", side, n + 1, length), side, n) for n in range(length)
        ]
    return spots


@lru_cache(maxsize=256)
def _whole_floor(room: str) -> Sequence[Spot]:
    return [Spot(f"{room}/floor", _FLOOR)]


def _charted_squares(atlas: Atlas, state: State, room: str) -> Sequence[Spot]:
    squares = len(geometry.squares(atlas.room(state, room)))
    return [Spot(f"{room}/floor/{n}", SearchArea("floor", "", n + 1, squares), "", n) for n in range(squares)]


def _searches(ctx: Context, spot: Spot) -> int:
    return ctx.marked(_SEARCHES, spot.key)


def _least_searched(ctx: Context, spots: Iterable[Spot]) -> Spot:
    """The first of those that have been searched least. There must be one."""
    counted = []
    for spot in spots:
        if not (searches := _searches(ctx, spot)):
            return spot
        counted.append((searches, spot))
    return min(counted, key=lambda pair: pair[0])[1]
