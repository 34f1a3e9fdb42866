"""The referee's corrections, and notes and rolls that change nothing."""

from typing import Any, get_args

from msgspec.structs import replace

from tenfoot.dice.notation import parse
from tenfoot.errors import Refused
from tenfoot.model.effects import Temper
from tenfoot.model.events.clock import ClockSet, LightChanged, LightFailed, TimerEnded
from tenfoot.model.events.encounters import DangerSet, Hunted, Pursued, Reacted
from tenfoot.model.events.notices.table import Said
from tenfoot.model.events.places import DoorCorrected
from tenfoot.model.events.table import DiceModeSet, Noted
from tenfoot.model.orders import (
    DoorState,
    Duration,
    Note,
    Reveal,
    RollDice,
    SetClock,
    SetDanger,
    SetDice,
    SetDoor,
    SetHunted,
    SetLightLeft,
    SetRoom,
    SetStance,
    SetTimerLeft,
)
from tenfoot.procedures.core.context import Context, RollReason, text_of
from tenfoot.procedures.core.inline_dice import filled_in
from tenfoot.procedures.doors import opening
from tenfoot.procedures.doors.exits import SIDES, exit_named, must_shut, no_such_exit
from tenfoot.procedures.encounters import calling, running
from tenfoot.procedures.movement.arrival import enter
from tenfoot.procedures.movement.new_ways import join_way_in_to
from tenfoot.procedures.movement.routes import room_named
from tenfoot.procedures.party import private_notes
from tenfoot.procedures.search.hidden import hidden_here, reveal
from tenfoot.procedures.time import light
from tenfoot.procedures.time.clock import put_timer, reveal_timer
from tenfoot.words import find, require, sentence

_DOOR_STATES: dict[DoorState, dict[str, Any]] = {
    "open": {"open": True, "locked": False, "stuck": False, "barred": False},
    "shut": {"open": False, "broken": False},
    "closed": {"open": False, "broken": False},
    "locked": {"open": False, "broken": False, "locked": True},
    "unlocked": {"locked": False},
    "stuck": {"open": False, "broken": False, "stuck": True},
    "unstuck": {"stuck": False},
    "barred": {"open": False, "broken": False, "barred": True},
    "unbarred": {"barred": False},
    "changed": {},
    "breakable": {"breakable": True},
}


def set_door(ctx: Context, order: SetDoor) -> None:
    way = exit_named(ctx, order.target, secret_too=True)
    if way is None:
        raise no_such_exit(ctx, order.target)
    door = replace(ctx.state.site.door(must_shut(way).passage), tried=False, **_DOOR_STATES[order.state])
    ctx.emit(DoorCorrected(way.passage.id, way.title, door, way.name, how=order.state))
    opening.note_change(ctx, way.passage.id, seen=False)


def set_light(ctx: Context, order: SetLightLeft) -> None:
    flame = require(order.target, {one.name: one for one in ctx.state.party.lights}, "light")
    if order.turns:
        burning = replace(flame, left=order.turns, until=None, seconds=0)
        ctx.emit(LightChanged(burning, "set", veiled=ctx.rules.light.veiled))
    elif flame.lit:
        light.fail(ctx, flame)
    else:
        ctx.emit(LightFailed(flame.name))


def set_timer(ctx: Context, order: SetTimerLeft) -> None:
    timer = require(order.target, {one.name: one for one in ctx.state.party.timers}, "timer")
    if turns := Duration(order.turns, order.minutes).in_turns(ctx.rules.turn.minutes):
        put_timer(ctx, replace(timer, left=turns))
    else:
        ctx.emit(TimerEnded(timer.name, timer.secret, cancelled=True))


def _reveal_things(ctx: Context) -> None:
    items = ctx.atlas.items(ctx.state, ctx.room)
    things = [thing for thing in hidden_here(ctx) if thing.id in items]
    if not things:
        raise Refused("No thing is hidden here.", code="nothing_there")
    for thing in things:
        reveal(ctx, thing)


def reveal_secret(ctx: Context, order: Reveal) -> None:
    if order.things:
        _reveal_things(ctx)
        return
    if order.target and calling.reveal(ctx, order.target):
        return
    hidden = {f"{thing.name} {thing.kind}": thing for thing in hidden_here(ctx)}
    timers = {one.name: one for one in ctx.state.party.timers if one.secret}
    if not find(order.target, hidden) and (timer := find(order.target, timers)):
        reveal_timer(ctx, timer)
        return
    if not hidden and (lurking := [Reveal(group.monster) for group in ctx.atlas.hidden(ctx.state, ctx.room)]):
        raise Refused("Only monsters are hidden here. Say which.", code="ambiguous", remedies=lurking)
    if not hidden:
        raise Refused("Nothing is hidden here.", code="nothing_there")
    typed = SIDES.get(order.target.lower(), order.target)
    for thing in [require(typed, hidden, "hidden thing")] if typed else hidden_here(ctx):
        reveal(ctx, thing)


def note(ctx: Context, order: Note) -> None:
    if ctx.viewer.character is None:
        ctx.emit(Noted(order.text, public=not ctx.referee))
    else:
        private_notes.write(ctx, order)


def set_dice(ctx: Context, order: SetDice) -> None:
    ctx.emit(DiceModeSet(order.mode))


def roll(ctx: Context, order: RollDice) -> None:
    reason = RollReason("roll", "referee.last-word", secret=ctx.referee, subject="referee" if ctx.referee else "player")
    if order.dice:
        roller = ctx.state.by_id(ctx.viewer.character) if ctx.viewer.character else None
        ctx.roll(order.dice, reason, roller, at_most=parse(order.dice).succeeds_on)
    elif ctx.referee:
        table = require(order.table, ctx.rules.tables | ctx.atlas.dungeon.tables, "table")
        local = ctx.atlas.dungeon.tables
        rows = ctx.consult(table, reason, calls=local if table in local.values() else None, modifier=order.modifier)
        ctx.tell_referee(Said(sentence(filled_in(ctx, text_of(rows), reason))))
    else:
        raise Refused("Only the referee can roll on a table.", code="referee_only")


def set_clock(ctx: Context, order: SetClock) -> None:
    ctx.emit(ClockSet(order.turn))


def set_hunted(ctx: Context, order: SetHunted) -> None:
    turns = ctx.rules.encounters.hunted_turns if order.turns is None else order.turns
    ctx.emit(Hunted(ctx.state.turn + turns, turns))
    if not turns and ctx.state.pursued:
        ctx.emit(Pursued(ctx.state.turn, 0))


def set_danger(ctx: Context, order: SetDanger) -> None:
    levels = ctx.rules.encounters.danger
    if not levels:
        raise Refused("These rules have no danger levels.", code="not_in_rules")
    ctx.emit(DangerSet(require(order.danger, {"usual": ""} | {name: name for name in levels}, "danger level")))


def set_stance(ctx: Context, order: SetStance) -> None:
    running.current(ctx)
    stances: dict[str, tuple[str, Temper]] = {temper: (temper, temper) for temper in get_args(Temper)}
    stances |= {row.stance: (row.stance, row.temper) for row in ctx.rules.meeting.reactions}
    ctx.emit(Reacted(*require(order.stance, stances, "stance")))


def set_room(ctx: Context, order: SetRoom) -> None:
    room = room_named(ctx, order.room)
    if room is None:
        raise Refused(f'There is no room "{order.room}".', code="unknown_name")
    if ctx.state.encounter or ctx.state.party.outside:
        raise Refused("The party must be inside, and alone.", code="in_encounter")
    enter(ctx, room, join_way_in_to(ctx, room) if order.instead else None)
