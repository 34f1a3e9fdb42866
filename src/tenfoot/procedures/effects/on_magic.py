"""The effects that make and end light and magic."""

from typing import Literal

from tenfoot.model.effects import (
    BurnEffect,
    DarkenEffect,
    DetectEffect,
    DispelEffect,
    EndSpellEffect,
    LightEffect,
    SilenceEffect,
)
from tenfoot.model.events.base import Event
from tenfoot.model.events.clock import LightChanged, LightFailed, TimerEnded
from tenfoot.model.events.notices.party import DispelledIfThere, TrapsShowIfThere
from tenfoot.model.events.party import ConditionLost
from tenfoot.model.events.places import TrapDisarmed
from tenfoot.model.state import Light, Timer
from tenfoot.procedures.core.actors import actor_of
from tenfoot.procedures.core.context import Context, Origin
from tenfoot.procedures.core.moments import Arriving
from tenfoot.procedures.search.hidden import hidden_here, reveal
from tenfoot.procedures.time import clock, light
from tenfoot.words import find


def shine(ctx: Context, effect: LightEffect, origin: Origin) -> None:
    if not origin.caster and len(ctx.state.party.lights) >= light.MAX_LIGHTS:
        return
    kind = f"{origin.cause.name.lower()} spell" if origin.caster else "magic light"
    glow = Light(light.free_name(ctx.state, kind), kind, effect.turns or origin.turns or None, magical=True)
    ctx.emit(LightChanged(glow, "lit", veiled=ctx.rules.light.veiled))
    light.shed(ctx)


def darken(ctx: Context, effect: DarkenEffect, origin: Origin) -> None:
    burning = [one for one in ctx.state.party.lights if one.lit and effect.light.lower() in ("", one.kind)]
    going = [one for one in burning if not one.magical] or (burning if effect.magical else [])
    for one in going if effect.all else going[:1]:
        light.fail(ctx, one, put_out=True)


def burn(ctx: Context, effect: BurnEffect, origin: Origin) -> None:
    light.wear_down(ctx)


def detect(ctx: Context, effect: DetectEffect, origin: Origin) -> None:
    magical = effect.finds == "magic"
    _start(ctx, origin, "detect" if magical else "find traps", effect.turns)
    if not ctx.state.party.outside:
        show_traps(ctx)
    if not ctx.charted:
        ctx.tell_referee(TrapsShowIfThere(magical))


def show_traps(ctx: Context, moment: Arriving | None = None) -> None:
    """Spells of finding show what they can in the party's room."""
    if not ctx.state.party.timers:
        return
    active = {timer.effect for timer in ctx.state.party.timers}
    if not active & {"detect", "find traps"}:
        return
    for thing in hidden_here(ctx):
        if thing.trap:
            effect = ctx.rules.traps.effect(thing.trap.trap)
            if ("detect" in active and effect.magical) or ("find traps" in active and not effect.curse):
                reveal(ctx, thing)


def silence(ctx: Context, effect: SilenceEffect, origin: Origin) -> None:
    _start(ctx, origin, "silence", effect.turns, effect.room or ctx.state.site.room)


def _start(
    ctx: Context, origin: Origin, does: Literal["detect", "find traps", "silence"], turns: int, room: str = ""
) -> None:
    name, owner = origin.cause.name if origin.caster else does, origin.caster or actor_of(ctx, origin).who
    if origin.caster or clock.has_room_for_timer(ctx, secret=False):
        clock.start_timer(ctx, Timer(name, turns or max(1, origin.turns), effect=does, owner=owner.id, room=room))


def dispel(ctx: Context, effect: DispelEffect, origin: Origin) -> None:
    if ending := chosen_ending(endings(ctx, effect, origin), origin):
        ctx.emit(ending)
    elif not ctx.charted:
        ctx.tell_referee(DispelledIfThere())


def endings(ctx: Context, effect: DispelEffect, origin: Origin) -> dict[str, Event]:
    """All that it could end, by name."""
    state, who = ctx.state, origin.caster or actor_of(ctx, origin).who
    events: dict[str, Event] = {}
    for trap in ctx.atlas.traps(state, ctx.room):
        if trap.id in state.site.found and not state.party.outside and ctx.rules.traps.resists(trap.trap):
            events[trap.trap.name] = TrapDisarmed(trap.id, trap.trap.name, who)
    for one in state.party.living():
        ailments = (name for name, kind in one.conditions.items() if not kind or kind in effect.ends)
        events |= {f"{one.name}, {name}": ConditionLost(one.who, name) for name in ailments}
    if effect.lights and (origin.target or not events):
        events |= {glow.name: LightFailed(glow.name) for glow in state.party.lights if glow.magical}
    return events


def chosen_ending(events: dict[str, Event], origin: Origin) -> Event | None:
    return find(origin.target, events) if origin.target else next(iter(events.values()), None)


def end_spell(ctx: Context, effect: EndSpellEffect, origin: Origin) -> None:
    if spells := [timer for timer in ctx.state.party.timers if timer.effect not in ("", "dying")]:
        ctx.emit(TimerEnded(spells[0].name, spells[0].secret))
