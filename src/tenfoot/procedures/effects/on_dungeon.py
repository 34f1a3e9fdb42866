"""The effects on the dungeon itself."""

from msgspec.structs import replace

from tenfoot.model.dungeon import Passage
from tenfoot.model.effects import (
    ChooseEffect,
    MoveEffect,
    NoiseEffect,
    OpenEffect,
    RevealEffect,
    RollEffect,
    SayEffect,
    ShutEffect,
    StopEffect,
    TimerEffect,
)
from tenfoot.model.events.clock import TimerEnded
from tenfoot.model.events.notices.table import Said
from tenfoot.model.events.places import DoorMoved
from tenfoot.model.state import Door, RememberedDoor, Timer
from tenfoot.procedures.core import guards
from tenfoot.procedures.core.actors import actor_of
from tenfoot.procedures.core.context import Context, Origin, RollReason, text_of
from tenfoot.procedures.core.inline_dice import filled_in
from tenfoot.procedures.doors import opening
from tenfoot.procedures.doors.exits import exit_by_id
from tenfoot.procedures.effects.names import door_named, room_meant, table_meant
from tenfoot.procedures.search.hidden import hidden_here, reveal, reveal_door
from tenfoot.procedures.senses.noise import make_noise
from tenfoot.procedures.time import clock
from tenfoot.words import sentence


def say(ctx: Context, effect: SayEffect, origin: Origin) -> None:
    text = filled_in(ctx, effect.text, RollReason("amount", origin.rule, effect.secret))
    words = Said(sentence(text.replace("{name}", origin.actor.name) if origin.actor else text))
    (ctx.tell_referee if effect.secret else ctx.announce)(words)


def open_door(ctx: Context, effect: OpenEffect, origin: Origin) -> None:
    passage = door_named(ctx, effect.passage or origin.door, origin)
    if passage is None or ctx.state.site.door(passage).open:
        return
    way = exit_by_id(ctx, passage.id)
    if origin.caster and way and way.known and not ctx.state.party.outside:
        opening.swing_open(ctx, way, ctx.state.someone(origin.caster), "knocks")
    else:
        _move_door(ctx, passage, Door(open=True))


def shut_door(ctx: Context, effect: ShutEffect, origin: Origin) -> None:
    passage = door_named(ctx, effect.passage or origin.door, origin)
    if passage is None:
        return
    door = ctx.state.site.door(passage)
    if door.spiked or door.broken:
        return
    if effect.barred:
        locked = effect.locked or door.locked
        _move_door(ctx, passage, Door(locked=locked, barred=True, tried=True, barred_from=ctx.state.site.room))
    elif door.open:
        _move_door(ctx, passage, Door(locked=effect.locked, barred=passage.kind == "portcullis"))
    elif effect.locked and not door.locked:
        _move_door(ctx, passage, replace(door, locked=True, tried=False))


def _move_door(ctx: Context, passage: Passage, door: Door) -> None:
    site = ctx.state.site
    beside = not ctx.state.party.outside and site.room in (passage.start, passage.end)
    if beside and door.open and not site.knows(passage):
        reveal_door(ctx, passage)
    way = exit_by_id(ctx, passage.id) if beside else None
    if way and way.known and door.open != site.door(passage).open:
        ctx.emit(DoorMoved(passage.id, way.title, door, way.name))
        opening.note_change(ctx, passage.id)
    else:
        move_door_unseen(ctx, passage, door)


def move_door_unseen(ctx: Context, passage: Passage, door: Door) -> None:
    title = f"the {passage.kind} from {passage.start} to {passage.end}"
    last_seen = RememberedDoor(ctx.state.site.door(passage), (passage.start, passage.end))
    ctx.emit(DoorMoved(passage.id, title, door, unseen=last_seen))
    opening.note_change(ctx, passage.id, seen=False)


def show(ctx: Context, effect: RevealEffect, origin: Origin) -> None:
    if ctx.state.party.outside:
        return
    for thing in hidden_here(ctx):
        if not effect.what or effect.what.lower() in map(str.lower, thing.known_as):
            reveal(ctx, thing)


def move(ctx: Context, effect: MoveEffect, origin: Origin) -> None:
    if room_meant(ctx, effect.room, origin) and not ctx.state.party.outside:
        ctx.moving_to = effect.room
        ctx.interrupt("effect")


def noise(ctx: Context, effect: NoiseEffect, origin: Origin) -> None:
    make_noise(ctx)


def roll(ctx: Context, effect: RollEffect, origin: Origin) -> None:
    linked = table_meant(ctx, effect.table, origin)
    if linked is None:
        return
    reason = RollReason("table", origin.rule, secret=True)
    rows = ctx.consult(linked.table, reason, calls=linked.calls, modifier=effect.modifier)
    if words := sentence(filled_in(ctx, text_of(rows), reason)):
        ctx.announce(Said(words))
    for row in rows:
        ctx.apply_effects(row.all_effects, origin)


def start_timer(ctx: Context, effect: TimerEffect, origin: Origin) -> None:
    timer = Timer(effect.name or origin.cause.name or "timer", effect.turns or max(1, origin.turns), effect.secret)
    timer.started_as, timer.room, timer.inflicted = timer.name, effect.room, origin.group is not None
    timer.unless = effect.unless
    if effect.unless and not effect.secret:  # The party has something to decide.
        ctx.interrupt("effect")
    if effect.times > 1:
        timer.repeats, timer.every = effect.times - 1, timer.left
    if effect.effects and origin.actor:
        timer.effects, timer.owner = effect.effects, origin.actor.id
    if origin.caster:
        timer.effect, timer.owner = "spell", origin.caster.id
    if origin.caster or clock.has_room_for_timer(ctx, secret=effect.secret):
        clock.start_timer(ctx, timer)


def stop_timer(ctx: Context, effect: StopEffect, origin: Origin) -> None:
    for timer in ctx.state.party.timers.copy():
        if timer.started_as and timer.started_as.lower() == effect.timer.lower():
            ctx.emit(TimerEnded(timer.name, timer.secret, cancelled=True))


def choose(ctx: Context, effect: ChooseEffect, origin: Origin) -> None:
    """With only one way open there is nothing to ask."""
    ways = [way for way in effect.ways if guards.allow(ctx, way.when, way.unless)]
    if not (ways and ctx.state.party.anyone_alive()):
        return
    actor = actor_of(ctx, origin)
    player = ctx.state.party.living()[0] if actor.dead or actor.is_foe else actor
    chosen = ctx.choose(effect.text, [way.name for way in ways], player) if ways[1:] else 0
    ctx.apply_effects(ways[chosen].effects, origin)
