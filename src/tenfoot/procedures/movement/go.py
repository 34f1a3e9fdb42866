"""Going from room to room, one passage or one turn to a step."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.atlas import Exit, is_container, is_unmapped
from tenfoot.model.dungeon import OUTSIDE, Passage
from tenfoot.model.events.places import Advanced, RoomNamed
from tenfoot.model.orders import Follow, Go, OpenDoor, Stride
from tenfoot.procedures.core.actors import choose, nobody_can_act
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.doors import opening
from tenfoot.procedures.doors.exits import SIDES, add_exit, exit_by_id, exit_named, labelled, no_such_exit
from tenfoot.procedures.movement.arrival import walk_through
from tenfoot.procedures.movement.crossing import cross_room
from tenfoot.procedures.movement.new_ways import add_way_to, door_said_to_lead_to, needs_new_way
from tenfoot.procedures.movement.outside import walk_outside
from tenfoot.procedures.movement.paces import must_allow_rushing, pace_now
from tenfoot.procedures.movement.rates import Leg
from tenfoot.procedures.movement.routes import number_and_name, room_named, room_tapped, route_out, route_to
from tenfoot.procedures.senses.noise import make_noise
from tenfoot.words import capital, listing


def go(ctx: Context, order: Go) -> Go | None:
    """Work out where the party is going, and take the first step."""
    typed = order.target.lower()
    typed = typed.removeprefix("room ") if typed[-1:].isdigit() else typed
    if order.to_room:
        if room := room_tapped(ctx, order.target) or room_named(ctx, typed):
            return _go_to_room(ctx, order, room)
        if ctx.charted or ctx.atlas.dungeon.partial or order.new_way or not (ctx.referee and typed):
            raise Refused(f'There is no room "{order.target}" on the map.', code="unknown_name")
        return _go_by_the_book(ctx, order)
    if typed in ("out", OUTSIDE):
        return follow(ctx, Follow(running=order.running, onward=order.onward, route=route_out(ctx)))
    if typed.isdigit() and (room := room_named(ctx, typed)):  # It is no short name for an exit such as "west 2".
        return _go_to_room(ctx, order, room)
    if way := _onward(ctx) if typed in ("", "on") else exit_named(ctx, typed):
        return _take(ctx, Follow(running=order.running, onward=order.onward, route=(way.passage.id,)), way)
    if typed and typed not in SIDES and (room := room_named(ctx, typed)):
        return _go_to_room(ctx, order, room)
    if ctx.charted:
        raise no_such_exit(ctx, typed)
    return _go_off_the_map(ctx, order, typed)


def _go_off_the_map(ctx: Context, order: Go, typed: str) -> Go | None:
    facts = {} if typed in ("", "on", "back") or typed.isdigit() else labelled(typed)
    end = typed if typed.isdigit() and ctx.referee else ""
    passage = Passage(ctx.state.site.room, end, kind="opening", **facts)
    return _break_new_ground(ctx, order, lambda: add_exit(ctx, passage))


def _go_by_the_book(ctx: Context, order: Go) -> Go | None:
    """To a room as the referee's book calls it. A new one lies through the door just opened, or else straight on."""
    number, name = number_and_name(re.sub(r"(?i)^room (?=[a-z]?[0-9])", "", order.target))
    if number and (room := room_named(ctx, number)):
        return _go_to_room(ctx, order, room)
    site = ctx.state.site

    def named(way: Exit) -> Exit:
        ctx.emit(RoomNamed(way.passage.beyond(site.room), number, name))
        return way

    if (door := _onward(ctx)) and is_unmapped(door.passage.end) and door.passage.end not in site.visited:
        return _take(ctx, Follow(running=order.running, onward=order.onward, route=(door.passage.id,)), named(door))
    return _break_new_ground(ctx, order, lambda: named(add_exit(ctx, Passage(site.room, "", kind="opening"))))


def _go_to_room(ctx: Context, order: Go, room: str) -> Go | None:
    if door := door_said_to_lead_to(ctx, order, room):
        return _take(ctx, Follow(running=order.running, onward=order.onward, route=(door.passage.id,)), door)
    if needs_new_way(ctx, order, room):
        return _break_new_ground(ctx, order, lambda: add_way_to(ctx, room))
    return follow(ctx, Follow(running=order.running, onward=order.onward, route=route_to(ctx, room)))


def follow(ctx: Context, order: Follow) -> Go | None:
    return _take(ctx, order, exit_by_id(ctx, order.route[0]))


def _take(ctx: Context, order: Follow, way: Exit | None) -> Go | None:
    """The first passage of a route."""
    rushing = _rushing(ctx, order)
    if way and not ctx.state.site.is_open(way.passage) and not _get_through(ctx, way, rushing):
        return order if len(order.route) > 1 else None
    if not _cross(ctx, way, rushing):
        return order
    if way and not ctx.state.site.is_open(way.passage):  # An effect has shut it in the party's face.
        ctx.interrupt("door")
        return order
    if way is None or (beyond := way.passage.beyond(ctx.state.site.room)) == OUTSIDE:
        walk_outside(ctx, way)
        return None
    state, room = ctx.state, ctx.atlas.room(ctx.state, beyond)
    feet = ctx.atlas.length(state, way.passage)
    covered = state.site.trek[1] if state.site.trek[0] == way.passage.id else 0
    familiar = way.passage.id in state.site.walked
    # Where nobody has said how far it is, new ground is a turn's worth.
    measured = familiar or beyond in ctx.atlas.charted_rooms or _is_stated(ctx, way.passage, beyond)
    leg = Leg(feet - covered if measured else 0, room.kind == "room", familiar, bool(room.hazard), rushing)
    if left := ctx.rules.movement.advance(ctx, leg):
        ctx.emit(Advanced(state.party.stride, (way.passage.id, feet - left.feet)))
        return replace(order, feet=left.feet)
    _arrive(ctx, way, leg, passing=len(order.route) > 1 or bool(order.onward))
    if len(order.route) > 1:
        return replace(order, route=order.route[1:], feet=0)
    return _next_move(order)


def _is_stated(ctx: Context, passage: Passage, beyond: str) -> bool:
    """Whether the dungeon's file gives its length."""
    return beyond in ctx.atlas.rooms and bool(passage.feet) and not is_unmapped(passage.id)


def stride(ctx: Context, order: Stride) -> Go | None:
    """Cover a distance that the referee gives."""
    if ctx.charted:
        raise Refused(
            "The map gives the distances here.", code="on_the_map", typing='Name an exit or a room, as in "go north".'
        )
    rushing = _rushing(ctx, order)
    if not _cross(ctx, None, rushing):
        return order
    speed = ctx.rules.movement.speed(ctx)
    if order.rooms and speed:
        raise Refused(
            "These rules count feet, not rooms.", code="not_in_rules", typing='Give a distance, as in "go 60 feet".'
        )
    leg = Leg(order.feet, True, order.back, order.hazardous, rushing)
    if left := ctx.rules.movement.advance(ctx, leg):
        return replace(order, feet=left.feet, covered=order.covered + order.feet - left.feet)
    passage = Passage(
        ctx.state.site.room, "", SIDES.get(order.target, ""), kind="opening", feet=order.covered + order.feet
    )
    _arrive(ctx, add_exit(ctx, passage), leg)
    return replace(order, rooms=order.rooms - 1) if order.rooms > 1 else None


def _break_new_ground(ctx: Context, order: Go, add_way: Callable[[], Exit]) -> Go | None:
    """With no map and no distance, a move is a turn's worth."""
    rule, rushing = ctx.rules.movement, _rushing(ctx, order)
    if not _cross(ctx, None, rushing):
        return order
    leg = Leg(rushing=rushing)
    if rushing and rule.rush_blind:
        ctx.spend(activity="rushing")
    else:
        rule.advance(ctx, leg)
    _arrive(ctx, add_way(), leg)
    return _next_move(order)


def _next_move(order: Go) -> Go | None:
    return Go(order.onward[0], order.running, order.onward[1:]) if order.onward else None


def _onward(ctx: Context) -> Exit | None:
    """The way that a bare "go" means: the door just opened, or the only way on."""
    state = ctx.state
    last = exit_by_id(ctx, state.site.last_door)
    if last and last.passage.id != state.site.came_by and (ctx.charted or not is_container(last.name)):
        door = state.site.door(last.passage)
        picked = not ctx.charted and last.passage.locked and not door.locked
        if door.open or picked:
            return last
    if not ctx.charted:
        return None
    exits = ctx.atlas.known_exits(state, state.site.room)
    ahead = [way for way in exits if way.passage.id != state.site.came_by]
    if not exits:
        raise Refused("The party knows of no way out of here.", code="ambiguous")
    if len(ahead) != 1:
        raise Refused("Which way?", code="ambiguous", typing=f"Say {listing((way.name for way in exits), 'or')}.")
    return ahead[0]


def _rushing(ctx: Context, order: Go) -> bool:
    """Checks that the party can set off, and says whether it rushes."""
    if not ctx.state.party.first_able():
        raise nobody_can_act()
    if ctx.rules.sheet.counts_load:
        _must_bear_their_loads(ctx)
    if order.running:
        must_allow_rushing(ctx)
    ctx.rushing = order.running or (ctx.state.party.pace == "rushing" and ctx.rules.movement.can_rush)
    return ctx.rushing


def _must_bear_their_loads(ctx: Context) -> None:
    for one in ctx.state.party.able():
        if ctx.rules.sheet.overloaded(ctx.state, one):
            raise Refused(
                f"{one.name} can barely move under that load.", code="too_laden", typing='Say "drop" and what to leave.'
            )


def _get_through(ctx: Context, way: Exit, rushing: bool) -> bool:
    if rushing and ctx.rules.movement.rush_heedless:
        raise Refused(
            f"{capital(way.title)} is shut, and stops a run.", code="door_held", remedies=[OpenDoor(way.name)]
        )
    if not opening.try_handle(ctx, way, choose(ctx, "")):
        ctx.interrupt("door")
    return not ctx.interruption


def _cross(ctx: Context, way: Exit | None, rushing: bool) -> bool:
    """Cross the room to an exit, unless it is the way in. Says whether the party goes on."""
    if way and way.passage.id == ctx.state.site.came_by:
        return True
    if ctx.rules.search.notice(ctx, arriving=False, hurried=rushing):
        return False
    return not cross_room(ctx, heedless=(rushing and ctx.rules.movement.rush_heedless) or pace_now(ctx).springs_traps)


def _arrive(ctx: Context, way: Exit, leg: Leg, *, passing: bool = False) -> None:
    walk_through(ctx, way, leg, passing=passing)
    if (leg.rushing and ctx.rules.movement.rush_loud) or pace_now(ctx).loud:
        make_noise(ctx)
