"""The referee's last word, and the small business of the table."""

from typing import Any, get_args

from msgspec.structs import replace

from tenfoot.dice.notation import parse
from tenfoot.errors import Refused
from tenfoot.model.dungeon import Temper
from tenfoot.model.events.clock import ClockSet, LightChanged, LightFailed, TimerEnded, TimerSet
from tenfoot.model.events.encounters import DangerSet, Hunted, Pursued, Reacted
from tenfoot.model.events.places import DoorCorrected
from tenfoot.model.events.table import DiceModeSet, Noted
from tenfoot.model.fields import MAX_FIGURE, MAX_TURNS
from tenfoot.model.orders import Cancel, Correct, Note, Reveal, RollDice, SetDice
from tenfoot.model.state import Light, Timer
from tenfoot.procedures.core.actors import member_then
from tenfoot.procedures.core.context import Context, RollReason, text_of
from tenfoot.procedures.core.inline_dice import filled_in
from tenfoot.procedures.doors import opening
from tenfoot.procedures.doors.exits import SIDES, exit_named, must_shut
from tenfoot.procedures.encounters import running
from tenfoot.procedures.movement.arrival import enter
from tenfoot.procedures.movement.routes import room_named
from tenfoot.procedures.party import roster
from tenfoot.procedures.search.base import hidden_here, reveal
from tenfoot.procedures.time import light
from tenfoot.words import did_you_mean, find, require, sentence

_DOOR_STATES: dict[str, dict[str, Any]] = {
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
}


def correct(ctx: Context, order: Correct) -> None:
    first, _, rest = order.words.partition(" ")
    if setter := _SETTERS.get(first.lower()):
        setter(ctx, rest.strip().removeprefix("to ").strip())
        return
    name, _, value = order.words.rpartition(" ")
    name = name.removesuffix(" to")
    if value.lower() in _DOOR_STATES and (way := exit_named(ctx, name or "door", secret_too=True)):
        door = replace(ctx.state.site.door(must_shut(way).passage), tried=False, **_DOOR_STATES[value.lower()])
        ctx.emit(DoorCorrected(way.passage.id, way.title, door, value.lower()))
        opening.note_change(ctx, way)
        return
    counting = _counting_down(ctx)
    who, entry = member_then(ctx, order.words)
    if who and name.casefold() not in map(str.casefold, counting):
        roster.edit(ctx, who, entry)
    elif thing := find(name, counting):
        _set_turns_left(ctx, thing, _turns(value, MAX_TURNS))
    else:
        names = [*_SETTERS, *counting, *(one.name for one in ctx.state.party.members)]
        raise Refused(f'There is no "{name or value}" to set.{did_you_mean(first, names)} See "help set".')


def cancel(ctx: Context, order: Cancel) -> None:
    _set_turns_left(ctx, require(order.target, _counting_down(ctx), "timer or light"), 0)


def reveal_secret(ctx: Context, order: Reveal) -> None:
    hidden = {f"{thing.name} {thing.kind}": thing for thing in hidden_here(ctx)}
    if not hidden:
        raise Refused("Nothing is hidden here.")
    typed = SIDES.get(order.target.lower(), order.target)
    for thing in [require(typed, hidden, "hidden thing")] if typed else hidden_here(ctx):
        reveal(ctx, thing)


def note(ctx: Context, order: Note) -> None:
    ctx.emit(Noted(order.text, public=not ctx.referee))


def set_dice(ctx: Context, order: SetDice) -> None:
    ctx.emit(DiceModeSet(order.mode))


def roll(ctx: Context, order: RollDice) -> None:
    reason = RollReason("roll", "referee.last-word", secret=ctx.referee, subject="referee" if ctx.referee else "player")
    if order.dice:
        ctx.roll(order.dice, reason, at_most=parse(order.dice).succeeds_on)
    elif ctx.referee:
        table = require(order.table, ctx.rules.tables | ctx.atlas.dungeon.tables, "table")
        local = ctx.atlas.dungeon.tables
        rows = ctx.consult(table, reason, calls=local if table in local.values() else None)
        ctx.tell_referee(sentence(filled_in(ctx, text_of(rows), reason)))
    else:
        raise Refused("Only the referee can roll on a table.")


def _counting_down(ctx: Context) -> dict[str, Light | Timer]:
    return {one.name: one for one in ctx.state.party.timers} | {one.name: one for one in ctx.state.party.lights}


def _set_turns_left(ctx: Context, thing: Light | Timer, turns: int) -> None:
    if isinstance(thing, Timer):
        ended = TimerEnded(thing.name, thing.secret, cancelled=True)
        ctx.emit(TimerSet(replace(thing, left=turns)) if turns else ended)
    elif turns:
        ctx.emit(LightChanged(replace(thing, left=turns, until=None, seconds=0), "set", veiled=ctx.rules.light.veiled))
    elif thing.lit:
        light.fail(ctx, thing)
    else:
        ctx.emit(LightFailed(thing.name))


def _turns(typed: str, most: int) -> int:
    turns = roster.number(typed.removesuffix(" turns"))
    if not 0 <= turns <= most:
        raise Refused(f"Give a number of turns from 0 to {most:,}.")
    return turns


def _set_clock(ctx: Context, typed: str) -> None:
    ctx.emit(ClockSet(_turns(typed, MAX_FIGURE)))


def _set_hunted(ctx: Context, typed: str) -> None:
    usual = ctx.rules.encounters.hunted_turns
    turns = {"off": 0, "on": usual, "": usual}.get(typed.lower())
    turns = _turns(typed, MAX_TURNS) if turns is None else turns
    ctx.emit(Hunted(ctx.state.turn + turns, turns))
    if not turns and ctx.state.pursued:
        ctx.emit(Pursued(ctx.state.turn, 0))


def _set_danger(ctx: Context, typed: str) -> None:
    levels = ctx.rules.encounters.danger
    if not levels:
        raise Refused("These rules have no danger levels.")
    ctx.emit(DangerSet(require(typed, {"usual": ""} | {name: name for name in levels}, "danger level")))


def _set_stance(ctx: Context, typed: str) -> None:
    running.current(ctx)
    stances: dict[str, tuple[str, Temper]] = {temper: (temper, temper) for temper in get_args(Temper)}
    stances |= {band.stance: (band.stance, band.temper) for band in ctx.rules.meeting.reactions}
    ctx.emit(Reacted(*require(typed, stances, "stance")))


def _set_room(ctx: Context, typed: str) -> None:
    room = room_named(ctx, typed)
    if room is None or ctx.state.encounter or ctx.state.party.outside:
        raise Refused(f'There is no room "{typed}".' if room is None else "The party must be inside, and alone.")
    enter(ctx, room, None)


_SETTERS = {
    "turn": _set_clock, "clock": _set_clock, "hunted": _set_hunted, "danger": _set_danger, "stance": _set_stance,
    "room": _set_room,
}  # fmt: skip
