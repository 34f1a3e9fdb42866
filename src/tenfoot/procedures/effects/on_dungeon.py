"""The effects on the dungeon and those who live in it."""

from msgspec.structs import replace

from tenfoot.model.dungeon import Passage, passage_named
from tenfoot.model.effects import (
    AlarmEffect,
    MoveEffect,
    NoiseEffect,
    OpenEffect,
    RevealEffect,
    RollEffect,
    SayEffect,
    ShutEffect,
    SignsEffect,
    SummonEffect,
    TimerEffect,
)
from tenfoot.model.events.notices.table import EffectMisnamed, Said
from tenfoot.model.events.places import DoorMoved
from tenfoot.model.state import Door, RememberedDoor, Timer
from tenfoot.procedures.core.context import Context, Origin, RollReason, text_of
from tenfoot.procedures.core.inline_dice import filled_in
from tenfoot.procedures.doors import opening
from tenfoot.procedures.doors.exits import exit_by_id
from tenfoot.procedures.encounters import running, signs
from tenfoot.procedures.encounters.drawing import roll_group
from tenfoot.procedures.search.hidden import hidden_here, reveal, reveal_door
from tenfoot.procedures.senses.noise import make_noise
from tenfoot.procedures.time import clock
from tenfoot.words import sentence


def say(ctx: Context, effect: SayEffect, origin: Origin) -> None:
    words = Said(sentence(filled_in(ctx, effect.text, RollReason("amount", origin.rule, effect.secret))))
    (ctx.tell_referee if effect.secret else ctx.announce)(words)


def open_door(ctx: Context, effect: OpenEffect, origin: Origin) -> None:
    passage = _door_named(ctx, effect.passage, origin)
    if passage is None or ctx.state.site.door(passage).open:
        return
    way = exit_by_id(ctx, passage.id)
    if origin.caster and way and way.known and not ctx.state.party.outside:
        opening.swing_open(ctx, way, ctx.state.someone(origin.caster), "knocks")
    else:
        _move_door(ctx, passage, Door(open=True))


def shut_door(ctx: Context, effect: ShutEffect, origin: Origin) -> None:
    passage = _door_named(ctx, effect.passage, origin)
    if passage is None:
        return
    door = ctx.state.site.door(passage)
    if door.spiked or door.broken:
        return
    if door.open:
        _move_door(ctx, passage, Door(locked=effect.locked, barred=passage.kind == "portcullis"))
    elif effect.locked and not door.locked:
        _move_door(ctx, passage, replace(door, locked=True, tried=False))


def _door_named(ctx: Context, name: str, origin: Origin) -> Passage | None:
    passage = ctx.atlas.passage(ctx.state, name) or passage_named(ctx.atlas.dungeon, name)
    if passage is None or not passage.shuts:
        _misnamed(ctx, origin, "door", name)
        return None
    return passage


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
        title = f"the {passage.kind} from {passage.start} to {passage.end}"
        ctx.emit(
            DoorMoved(passage.id, title, door, unseen=RememberedDoor(site.door(passage), (passage.start, passage.end)))
        )
        opening.note_change(ctx, passage.id, seen=False)


def show(ctx: Context, effect: RevealEffect, origin: Origin) -> None:
    if ctx.state.party.outside:
        return
    for thing in hidden_here(ctx):
        if not effect.what or effect.what.lower() in map(str.lower, thing.known_as):
            reveal(ctx, thing)


def move(ctx: Context, effect: MoveEffect, origin: Origin) -> None:
    if effect.room not in ctx.atlas.room_ids(ctx.state):
        _misnamed(ctx, origin, "room", effect.room)
    elif not ctx.state.party.outside:
        ctx.moving_to = effect.room
        ctx.interrupt("effect")


def noise(ctx: Context, effect: NoiseEffect, origin: Origin) -> None:
    make_noise(ctx)


def roll(ctx: Context, effect: RollEffect, origin: Origin) -> None:
    name, local = effect.table.lower(), ctx.atlas.dungeon.tables
    # A rule's own effects mean the ruleset's table, where a dungeon's mean its own.
    own = origin.rule == "effects" and name in local
    table = local[name] if own else ctx.rules.tables.get(name)
    if table is None:
        _misnamed(ctx, origin, "table", effect.table)
        return
    reason = RollReason("table", origin.rule, secret=True)
    rows = ctx.consult(table, reason, calls=local if own else None)
    if words := sentence(filled_in(ctx, text_of(rows), reason)):
        ctx.announce(Said(words))
    for row in rows:
        ctx.apply_effects(row.all_effects, origin)


def start_timer(ctx: Context, effect: TimerEffect, origin: Origin) -> None:
    timer = Timer(effect.name or origin.cause.name or "timer", effect.turns or max(1, origin.turns), effect.secret)
    if effect.effects and origin.actor:
        timer.effects, timer.owner = effect.effects, origin.actor.id
    if origin.caster:
        timer.effect, timer.owner = "spell", origin.caster.id
    if origin.caster or clock.has_room_for_timer(ctx, secret=effect.secret):
        clock.start_timer(ctx, timer)


def summon(ctx: Context, effect: SummonEffect, origin: Origin) -> None:
    if not ctx.state.party.anyone_alive():
        return
    if effect.monster:
        running.meet(ctx, roll_group(ctx, effect.monster, effect.number))
    else:
        running.meet_wanderers(ctx)


def give_signs(ctx: Context, effect: SignsEffect, origin: Origin) -> None:
    signs.give(ctx)


def alarm(ctx: Context, effect: AlarmEffect, origin: Origin) -> None:
    running.sound_alarm(ctx)


def _misnamed(ctx: Context, origin: Origin, kind: str, name: str) -> None:
    """A dungeon's own names are checked as it is read, but rules and tables can be used with any dungeon."""
    ctx.tell_referee(EffectMisnamed(origin.cause.name or "a table", kind, name))
