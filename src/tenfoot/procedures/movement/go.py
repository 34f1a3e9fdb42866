"""Going from room to room, one passage or one turn to a step."""

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.atlas import Exit
from tenfoot.model.dungeon import OUTSIDE, Passage
from tenfoot.model.events.places import Advanced
from tenfoot.model.orders import Follow, Go, Stride
from tenfoot.procedures.core.actors import choose
from tenfoot.procedures.core.context import Turn
from tenfoot.procedures.doors import opening
from tenfoot.procedures.doors.exits import SIDES, add_exit, exit_by_id, exit_named, labelled, no_such_exit
from tenfoot.procedures.movement.arrival import enter
from tenfoot.procedures.movement.outside import step_outside
from tenfoot.procedures.movement.rates import Leg, must_allow_rushing
from tenfoot.procedures.movement.routes import room_named, route_out, route_to
from tenfoot.procedures.senses.noise import make_noise
from tenfoot.procedures.traps import firing
from tenfoot.words import capital, listing


def go(turn: Turn, order: Go) -> Go | None:
    """Work out where the party is going, and take the first step."""
    typed, _, onward = (part.strip() for part in order.target.lower().partition(","))
    typed = typed.removeprefix("room ") if typed[-1:].isdigit() else typed
    if typed in ("out", OUTSIDE):
        route = route_out(turn)
    elif way := _onward(turn) if typed in ("", "on") else exit_named(turn, typed):
        route = (way.passage.id,)
    elif typed not in SIDES and (room := room_named(turn, typed)):
        linked = turn.charted or turn.atlas.passages(turn.state, room) or room == turn.state.room
        if not linked:
            return _break_new_ground(turn, order, Passage(turn.state.room, room, kind="opening"))
        route = route_to(turn, room)
    elif turn.charted:
        raise no_such_exit(turn, typed)
    else:
        facts = {} if typed in ("", "on", "back") or typed.isdigit() else labelled(typed)
        end = typed if typed.isdigit() and turn.referee else ""
        return _break_new_ground(turn, order, Passage(turn.state.room, end, kind="opening", **facts))
    return follow(turn, Follow(onward, order.running, route))


def follow(turn: Turn, order: Follow) -> Go | None:
    way = exit_by_id(turn, order.route[0])
    rushing = _rushing(turn, order)
    if way and not _get_through(turn, way, rushing):
        return order if len(order.route) > 1 else None
    if not _cross(turn, way, rushing):
        return order
    if way is None or (beyond := way.passage.beyond(turn.state.room)) == OUTSIDE:
        step_outside(turn)
        return None
    state, room = turn.state, turn.atlas.room(turn.state, beyond)
    feet = turn.atlas.length(state, way.passage)
    covered = state.trek[1] if state.trek[0] == way.passage.id else 0
    familiar = way.passage.id in state.walked
    # Where nobody has said how far it is, new ground is a turn's worth.
    measured = familiar or turn.atlas.charted(beyond)
    leg = Leg(feet - covered if measured else 0, room.kind == "room", familiar, bool(room.hazard), rushing)
    if left := turn.rules.movement.advance(turn, leg):
        turn.emit(Advanced(state.stride, (way.passage.id, feet - left.feet)))
        return Follow(order.target, order.running, order.route, left.feet)
    more = len(order.route) > 1 or bool(order.target)
    _arrive(turn, way, leg, passing=more)
    if len(order.route) > 1:
        return Follow(order.target, order.running, order.route[1:])
    return Go(order.target, order.running) if more else None


def stride(turn: Turn, order: Stride) -> Go | None:
    """Cover a distance that the referee gives."""
    if turn.charted:
        raise Refused('The map gives the distances here. Name an exit or a room, as in "go north".')
    rushing = _rushing(turn, order)
    if not _cross(turn, None, rushing):
        return order
    speed = turn.rules.movement.speed(turn.rules, turn.state)
    if order.rooms and speed:
        raise Refused('These rules count feet, not rooms. Give a distance, as in "go 60 feet".')
    leg = Leg(order.feet, True, order.back, order.hazardous, rushing)
    if left := turn.rules.movement.advance(turn, leg):
        return replace(order, feet=left.feet, covered=order.covered + order.feet - left.feet)
    passage = Passage(turn.state.room, "", SIDES.get(order.target, ""), kind="opening", feet=order.covered + order.feet)
    _arrive(turn, add_exit(turn, passage), leg)
    return replace(order, rooms=order.rooms - 1) if order.rooms > 1 else None


def _break_new_ground(turn: Turn, order: Go, passage: Passage) -> Go | None:
    """With no map and no distance, a move is a turn's worth."""
    rule, rushing = turn.rules.movement, _rushing(turn, order)
    if not _cross(turn, None, rushing):
        return order
    leg = Leg(rushing=rushing)
    if rushing and rule.rush_blind:
        turn.spend(activity="rushing")
    else:
        rule.advance(turn, leg)
    _arrive(turn, add_exit(turn, passage), leg)
    onward = order.target.partition(",")[2].strip()
    return Go(onward, order.running) if onward else None


def _onward(turn: Turn) -> Exit | None:
    """The way that a bare "go" means: the door just opened, or the only way on."""
    state = turn.state
    last = exit_by_id(turn, state.last_door)
    if last and last.passage.id != state.came_by:
        door = state.door(last.passage)
        picked = not turn.charted and last.passage.locked and not door.locked
        if door.open or picked:
            return last
    if not turn.charted:
        return None
    exits = turn.atlas.known_exits(state, state.room)
    ahead = [way for way in exits if way.passage.id != state.came_by]
    if len(ahead) != 1:
        names = listing((way.name for way in exits), "or")
        raise Refused(f"Which way? Say {names}." if exits else "The party knows of no way out of here.")
    return ahead[0]


def _rushing(turn: Turn, order: Go) -> bool:
    """Checks that the party can set off, and says whether it rushes."""
    choose(turn, "")
    for one in turn.state.able():
        if turn.rules.sheet.overloaded(turn.state, one):
            raise Refused(f'{one.name} can barely move under that load. Say "drop" and what to leave.')
    if order.running:
        must_allow_rushing(turn)
    return order.running or (turn.state.pace == "rushing" and turn.rules.movement.rooms_rushed() > 0)


def _get_through(turn: Turn, way: Exit, rushing: bool) -> bool:
    if turn.state.door(way.passage).open:
        return True
    if rushing and turn.rules.movement.rush_heedless:
        raise Refused(f'{capital(way.title)} is shut, and stops a run. Say "open {way.name}".')
    if not opening.try_handle(turn, way, choose(turn, "")):
        turn.interrupt("a door")
    return not turn.interruption


def _cross(turn: Turn, way: Exit | None, rushing: bool) -> bool:
    """Cross the room to an exit, unless it is the way in. Says whether the party goes on."""
    if way and way.passage.id == turn.state.came_by:
        return True
    if turn.rules.search.notice(turn, arriving=False, hurried=rushing):
        return False
    return not firing.cross(turn, heedless=rushing and turn.rules.movement.rush_heedless)


def _arrive(turn: Turn, way: Exit, leg: Leg, *, passing: bool = False) -> None:
    opening.leave_behind(turn)
    enter(turn, way.passage.beyond(turn.state.room), way, leg, passing=passing)
    if leg.rushing and turn.rules.movement.rush_loud:
        make_noise(turn)
