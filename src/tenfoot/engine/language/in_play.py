"""Reads the lines whose words can be told apart only by knowing the names in play, as "set Old Tom hp 5" can.

Each stands for an order until its turn comes, since an earlier order of the line may bring the name into being.
"""

import re
from collections.abc import Callable
from typing import Any, get_args

from tenfoot.engine.language import times
from tenfoot.errors import Refused
from tenfoot.model import orders as o
from tenfoot.model.amounts import sure_amount_of, sure_item_from
from tenfoot.model.fields import MAX_FIGURE, MAX_TIMER_DAYS, MAX_TURNS
from tenfoot.model.orders import Order
from tenfoot.model.party import Character
from tenfoot.model.state import MINUTES_A_DAY, Light, Timer
from tenfoot.procedures.core.actors import member
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.doors.exits import SIDES, exit_named
from tenfoot.procedures.party import sheet_values
from tenfoot.procedures.party.sheet_entries import entry_in
from tenfoot.words import did_you_mean, find, listing, require


class TypedCorrection(o.Correction, frozen=True):
    words: str
    solo_too = True


class TypedEntry(o.Correction, frozen=True):
    """An entry of a sheet and its value, as "hp 5"."""

    target: str
    words: str
    solo_too = True


class TypedCancel(o.Correction, frozen=True):
    words: str


class TypedGift(Order, frozen=True):
    words: str
    target: str = ""
    """With none, the words begin with it."""

    when = "always"


class TypedCondition(o.Correction, frozen=True):
    words: str
    cure: bool = False
    solo_too = True


class TypedWhisper(o.Correction, frozen=True):
    words: str


class TypedMarchingOrder(o.Free, frozen=True):
    words: str


class TypedAttempt(o.Attempt, frozen=True):
    """Its figure may begin with a name."""


class TypedEnlist(o.Enlist, frozen=True):
    """Its name may end with a class."""


def _correction(ctx: Context, typed: TypedCorrection) -> Order:
    if not ctx.referee:
        return _solo_correction(ctx, typed.words)
    name, _, value = typed.words.rpartition(" ")
    name = name.removesuffix(" to")
    if name.lower() in ctx.rules.counters:  # Even if it is called "clock".
        return o.SetCounter(name, sheet_values.number(value))
    first, _, rest = typed.words.partition(" ")
    if read := _SETTERS.get(first.lower()):
        return read(rest.strip().removeprefix("to ").strip())
    if order := _calendar(ctx, first, rest.strip().removeprefix("to ")) or _timer_length(ctx, typed.words):
        return order
    state: Any = value.lower()
    if state in get_args(o.DoorState) and (way := exit_named(ctx, name or "door", secret_too=True)):
        return o.SetDoor(way.name, state)
    counting = _counting_down(ctx)
    who, entry = _member_then(ctx, typed.words)
    if who and name.casefold() not in map(str.casefold, counting):
        return _entry(ctx, TypedEntry(who.name, entry))
    if thing := find(name, counting):
        return _left_on(thing, _turns(value, MAX_TURNS))
    if first.lower() in SIDES and exit_named(ctx, first, secret_too=True):
        typing = f'For anything else, say "describe door {first} KEY=VALUE".'
        raise Refused(f"A door can be made {listing(get_args(o.DoorState), 'or')}.", code="unknown_name", typing=typing)
    names = [*_SETTERS, *_CALENDAR, *ctx.rules.counters, *counting, *(one.name for one in ctx.state.party.members)]
    raise Refused(
        f'There is no "{name or value}" to set.{did_you_mean(first, names)}',
        code="unknown_name",
        typing='See "help set".',
    )


def _solo_correction(ctx: Context, words: str) -> Order:
    """Only a sheet. No other name is looked for, since a door, a timer or a counter may be a secret."""
    who, entry = _member_then(ctx, words)
    if who is None:
        raise Refused("Only the referee can set anything but a character's sheet.", code="referee_only")
    return _entry(ctx, TypedEntry(who.name, entry))


_CALENDAR = {"day": times.day, "hour": times.hour}


def _calendar(ctx: Context, first: str, rest: str) -> Order | None:
    """A character, light or timer that is called Day or Hour keeps its name."""
    if (read := _CALENDAR.get(first.lower())) is None:
        return None
    words = f"{first} {rest} ".casefold()
    names = (*_counting_down(ctx), *(one.name for one in ctx.state.party.members))
    return None if any(words.startswith(f"{name.casefold()} ") for name in names) else read(rest)


def _timer_length(ctx: Context, words: str) -> Order | None:
    """Read "curse 3 days"."""
    found = re.fullmatch(rf"(?i)(.+?) (?:to )?{times.SPAN}", words)
    if not (found and found[3] and (timer := find(found[1], {one.name: one for one in ctx.state.party.timers}))):
        return None
    span = times.span_of(found)
    if span.turns > MAX_TURNS or span.minutes > MAX_TIMER_DAYS * MINUTES_A_DAY:
        raise Refused(f"Give at most {MAX_TURNS:,} turns, or {MAX_TIMER_DAYS:,} days.", code="out_of_range")
    return o.SetTimerLeft(timer.name, span.turns, span.minutes)


def _entry(ctx: Context, typed: TypedEntry) -> Order:
    name, health = typed.target, ctx.rules.sheet.health
    key, value = entry_in(typed.words)
    if not key and value.lower() in ("dead", "alive"):
        return o.SetAlive(name, value.lower() == "alive")
    if not key:
        typing = f'Say what to set, as in "set {name} {health} 5".'
        raise Refused("That needs both a name and a value.", code="not_understood", typing=typing)
    return o.EditSheet(name, key.strip(), value)


def _cancel(ctx: Context, typed: TypedCancel) -> Order:
    return _left_on(require(typed.words, _counting_down(ctx), "timer or light"), 0)


def _gift(ctx: Context, typed: TypedGift) -> Order:
    who, words = (member(ctx, typed.target), typed.words) if typed.target else _someone_then(ctx, typed.words)
    if (heap := sure_item_from(words)).loose:
        return o.GiveCoins(who.name, heap.coins, tuple(heap.metals.items()), who=typed.who)
    number, gear = sure_amount_of(words)
    if gear and number:
        _must_be_gear(ctx, who, words, gear)
    return o.Give(who.name, gear, number, who=typed.who)


def _condition(ctx: Context, typed: TypedCondition) -> Order:
    who, condition = _someone_then(ctx, typed.words)
    return o.Cure(who.name, condition) if typed.cure else o.Afflict(who.name, condition)


def _whisper(ctx: Context, typed: TypedWhisper) -> Order:
    name, colon, text = typed.words.partition(": ")
    if colon and (who := find(name, {one.name: one for one in ctx.state.party.members})):
        return o.Tell(text, to=who.name)
    who, text = _someone_then(ctx, typed.words)
    return o.Tell(text, to=who.name)


def _marching_order(ctx: Context, typed: TypedMarchingOrder) -> Order:
    names = []
    for words in typed.words.split(","):
        while words.strip():
            one, words = _someone_then(ctx, words)
            names.append(one.name)
    return o.Marshal(tuple(names))


def _attempt(ctx: Context, typed: TypedAttempt) -> Order:
    named, figure = (None, typed.figure) if typed.who or " " not in typed.figure else _member_then(ctx, typed.figure)
    return o.Attempt(figure, typed.edge, typed.difficulty, typed.advantage, who=named.name if named else typed.who)


def _enlist(ctx: Context, typed: TypedEnlist) -> Order:
    name, _, calling = typed.name.rpartition(" ")
    if not (name and calling.islower() and ctx.rules.sheet.calling_named(calling)):  # As in "add character Edda dwarf".
        name, calling = typed.name, ""
    return o.Enlist(name, typed.sheet, typed.hireling, typed.rolled, calling, who=typed.who)


READERS: dict[type[Order], Callable[[Context, Any], Order]] = {
    TypedCorrection: _correction,
    TypedEntry: _entry,
    TypedCancel: _cancel,
    TypedGift: _gift,
    TypedCondition: _condition,
    TypedWhisper: _whisper,
    TypedMarchingOrder: _marching_order,
    TypedAttempt: _attempt,
    TypedEnlist: _enlist,
}


def _hunted(words: str) -> Order:
    return o.SetHunted(
        None if words.lower() in ("", "on") else 0 if words.lower() == "off" else _turns(words, MAX_TURNS)
    )


def _clock(words: str) -> Order:
    return o.SetClock(_turns(words, MAX_FIGURE))


def _room(words: str) -> Order:
    room = words.removesuffix(" instead")
    return o.SetRoom(room, instead=room != words)


def _level(words: str) -> Order:
    found = re.fullmatch(r"(?i)([1-9][0-9]?)(?: for group ([1-9][0-9]?))?", words)
    if not found:
        raise Refused(
            'Give the monsters\' level, as in "set level 4" or "set level 4 for group 2".', code="not_understood"
        )
    return o.SetLevel(int(found[2] or 1) - 1, int(found[1]))


def _disguise(words: str) -> Order:
    found = re.fullmatch(r"(?i)(.{1,200}?)(?: for group ([1-9][0-9]?))?", words)
    if not found:
        raise Refused('Say what they seem, as in "set disguise human for group 2".', code="not_understood")
    return o.SetDisguise(int(found[2] or 1) - 1, "" if found[1].lower() == "off" else found[1])


def _attitude(words: str) -> Order:
    faction, _, temper = words.rpartition(" ")
    if not faction:
        raise Refused('Give a faction and its attitude, as in "set faction Red Hand friendly".', code="not_understood")
    return o.SetAttitude(faction.removesuffix(" to"), temper)


_SETTERS: dict[str, Callable[[str], Order]] = {
    "turn": _clock, "clock": _clock, "hunted": _hunted, "danger": o.SetDanger, "stance": o.SetStance, "room": _room,
    "level": _level, "disguise": _disguise, "faction": _attitude,
}  # fmt: skip


def _turns(typed: str, most: int) -> int:
    turns = sheet_values.number(typed.removesuffix(" turns"))
    if not 0 <= turns <= most:
        raise Refused(f"Give a number of turns from 0 to {most:,}.", code="out_of_range")
    return turns


def _counting_down(ctx: Context) -> dict[str, Light | Timer]:
    return {one.name: one for one in ctx.state.party.timers} | {one.name: one for one in ctx.state.party.lights}


def _left_on(thing: Light | Timer, turns: int) -> Order:
    return o.SetLightLeft(thing.name, turns) if isinstance(thing, Light) else o.SetTimerLeft(thing.name, turns)


def _member_then(ctx: Context, words: str) -> tuple[Character | None, str]:
    """Split "Old Tom hp 5" into the character that it starts with and the rest."""
    parts, members = words.split(), ctx.state.party.members
    names = {one.name.casefold(): one for one in members}
    for length in range(len(parts), 0, -1):
        if one := names.get(" ".join(parts[:length]).casefold().removesuffix("'s")):
            return one, " ".join(parts[length:])
    one = find(parts[0], {one.name: one for one in members}) if parts else None
    return one, " ".join(parts[1:]) if one else words


def _someone_then(ctx: Context, words: str) -> tuple[Character, str]:
    one, rest = _member_then(ctx, words)
    return one or member(ctx, words.strip().partition(" ")[0]), rest


def _must_be_gear(ctx: Context, who: Character, words: str, gear: str) -> None:
    """Keep "Strength 2" and "2 Luck" from becoming things in a pack."""
    sheet, party = ctx.rules.sheet, ctx.state.party.members
    backwards = re.fullmatch(r"(\D+) \+?([0-9]+)", words.lower())
    name, figure = backwards.groups() if backwards else (gear, "N")
    on_a_sheet = (sheet.knows(name) and name != "armour") or any(name in one.skills for one in party)
    if any(gear in one.gear for one in party) or not (backwards or on_a_sheet):
        return
    ways = [] if on_a_sheet else [f'Say "give {who.name} {figure} {name}".']
    if sheet.knows(name):
        ways.append(f'For a figure on the sheet, say "set {who.name} {name} {figure}".')
    elif on_a_sheet or sheet.is_skill(name):
        ways.append(f'For an Advanced Skill, say "set {who.name} rank {name} {figure}".')
    reason = f'"{name.capitalize()}" is part of a sheet, and no gear.' if on_a_sheet else "Gear has its number first."
    raise Refused(reason, code="not_understood", typing=" ".join(ways))
