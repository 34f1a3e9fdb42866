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
from tenfoot.procedures.core.context import Turn, Why, text_of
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


def correct(turn: Turn, order: Correct) -> None:
    first, _, rest = order.words.partition(" ")
    if setter := _SETTERS.get(first.lower()):
        setter(turn, rest.strip().removeprefix("to ").strip())
        return
    name, _, value = order.words.rpartition(" ")
    name = name.removesuffix(" to")
    if value.lower() in _DOOR_STATES and (way := exit_named(turn, name or "door", secret_too=True)):
        door = replace(turn.state.door(must_shut(way).passage), tried=False, **_DOOR_STATES[value.lower()])
        turn.emit(DoorCorrected(way.passage.id, way.title, door, value.lower()))
        opening.note_change(turn, way)
        return
    counting = _counting_down(turn)
    who, entry = member_then(turn, order.words)
    if who and name.casefold() not in map(str.casefold, counting):
        roster.edit(turn, who, entry)
    elif thing := find(name, counting):
        _set_turns_left(turn, thing, _turns(value, MAX_TURNS))
    else:
        names = [*_SETTERS, *counting, *(one.name for one in turn.state.party)]
        raise Refused(f'There is no "{name or value}" to set.{did_you_mean(first, names)} See "help set".')


def cancel(turn: Turn, order: Cancel) -> None:
    _set_turns_left(turn, require(order.target, _counting_down(turn), "timer or light"), 0)


def reveal_secret(turn: Turn, order: Reveal) -> None:
    hidden = {f"{thing.name} {thing.kind}": thing for thing in hidden_here(turn)}
    if not hidden:
        raise Refused("Nothing is hidden here.")
    typed = SIDES.get(order.target.lower(), order.target)
    for thing in [require(typed, hidden, "hidden thing")] if typed else hidden_here(turn):
        reveal(turn, thing)


def note(turn: Turn, order: Note) -> None:
    turn.emit(Noted(order.text, public=not turn.referee))


def set_dice(turn: Turn, order: SetDice) -> None:
    turn.emit(DiceModeSet(order.mode))


def roll(turn: Turn, order: RollDice) -> None:
    why = Why("roll", "referee.last-word", secret=turn.referee, subject="referee" if turn.referee else "player")
    if order.dice:
        turn.roll(order.dice, why, at_most=parse(order.dice).succeeds_on)
    elif turn.referee:
        table = require(order.table, turn.rules.tables | turn.atlas.dungeon.tables, "table")
        local = turn.atlas.dungeon.tables
        rows = turn.consult(table, why, calls=local if table in local.values() else None)
        turn.tell_referee(sentence(filled_in(turn, text_of(rows), why)))
    else:
        raise Refused("Only the referee can roll on a table.")


def _counting_down(turn: Turn) -> dict[str, Light | Timer]:
    return {one.name: one for one in turn.state.timers} | {one.name: one for one in turn.state.lights}


def _set_turns_left(turn: Turn, thing: Light | Timer, turns: int) -> None:
    if isinstance(thing, Timer):
        ended = TimerEnded(thing.name, thing.secret, cancelled=True)
        turn.emit(TimerSet(replace(thing, left=turns)) if turns else ended)
    elif turns:
        turn.emit(
            LightChanged(replace(thing, left=turns, until=None, seconds=0), "set", veiled=turn.rules.light.veiled)
        )
    elif thing.lit:
        light.fail(turn, thing)
    else:
        turn.emit(LightFailed(thing.name))


def _turns(typed: str, most: int) -> int:
    turns = roster.number(typed.removesuffix(" turns"))
    if not 0 <= turns <= most:
        raise Refused(f"Give a number of turns from 0 to {most:,}.")
    return turns


def _set_clock(turn: Turn, typed: str) -> None:
    turn.emit(ClockSet(_turns(typed, MAX_FIGURE)))


def _set_hunted(turn: Turn, typed: str) -> None:
    usual = turn.rules.encounters.hunted_turns
    turns = {"off": 0, "on": usual, "": usual}.get(typed.lower())
    turns = _turns(typed, MAX_TURNS) if turns is None else turns
    turn.emit(Hunted(turn.state.turn + turns, turns))
    if not turns and turn.state.pursued:
        turn.emit(Pursued(turn.state.turn, 0))


def _set_danger(turn: Turn, typed: str) -> None:
    levels = turn.rules.encounters.danger
    if not levels:
        raise Refused("These rules have no danger levels.")
    turn.emit(DangerSet(require(typed, {"usual": ""} | {name: name for name in levels}, "danger level")))


def _set_stance(turn: Turn, typed: str) -> None:
    running.current(turn)
    stances: dict[str, tuple[str, Temper]] = {temper: (temper, temper) for temper in get_args(Temper)}
    stances |= {band.stance: (band.stance, band.temper) for band in turn.rules.meeting.reactions}
    turn.emit(Reacted(*require(typed, stances, "stance")))


def _set_room(turn: Turn, typed: str) -> None:
    room = room_named(turn, typed)
    if room is None or turn.state.encounter or turn.state.outside:
        raise Refused(f'There is no room "{typed}".' if room is None else "The party must be inside, and alone.")
    enter(turn, room, None)


_SETTERS = {
    "turn": _set_clock, "clock": _set_clock, "hunted": _set_hunted, "danger": _set_danger, "stance": _set_stance,
    "room": _set_room,
}  # fmt: skip
