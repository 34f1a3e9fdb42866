"""Monsters' powers, and the effects that a room's groups have on being met or dealt with."""

from msgspec.structs import replace

from tenfoot.knowledge import title_of
from tenfoot.model.causes import Cause
from tenfoot.model.effects import Effect, HarmEffect, ParalyseEffect, Trigger
from tenfoot.model.events.notices.encounters import PowerUsed
from tenfoot.model.marks import Mark
from tenfoot.model.party import Character
from tenfoot.model.state import MonsterGroup
from tenfoot.model.viewer import PLAYERS
from tenfoot.procedures.core.context import Context, Origin
from tenfoot.procedures.core.moments import (
    EncounterEnding,
    EncounterStarting,
    FoeHarmed,
    Hitting,
    Joining,
    RoundStarting,
)
from tenfoot.procedures.effects.triggers import fires

_POWER_USED = Mark("power", known_to="referee", scope="encounter")
_GROUP_FIRED = Mark("group", known_to="referee")


def on_starting(ctx: Context, moment: EncounterStarting) -> None:
    for place, group in enumerate(moment.encounter.groups):
        if group.monster.powers or group.home:
            on_joining(ctx, Joining(moment.encounter, place))


def on_joining(ctx: Context, moment: Joining) -> None:
    group = moment.encounter.groups[moment.place]
    _use(ctx, "encounter", group, moment.place)
    _fire_written(ctx, "encounter", group)


def on_round(ctx: Context, moment: RoundStarting) -> None:
    for place, group in enumerate(moment.encounter.groups):
        if group.number:
            _use(ctx, "round", group, place)


def on_hitting(ctx: Context, moment: Hitting) -> None:
    foe, encounter = moment.attacker, ctx.state.encounter
    if foe.is_foe and encounter and (group := encounter.group_of(foe)).monster.powers:
        _use(ctx, "hit", group, foe.group, foe, moment.target, moment.attack)


def on_harm(ctx: Context, moment: FoeHarmed) -> None:
    foe, encounter = moment.foe, ctx.state.encounter
    if encounter and (group := encounter.group_of(foe)).monster.powers:
        _use(ctx, "death" if foe.dead else "hurt", group, foe.group, foe, moment.by)


def on_ending(ctx: Context, moment: EncounterEnding) -> None:
    if moment.outcome == "cancelled":
        return
    for place, group in enumerate(moment.encounter.groups):
        _use(ctx, "encounter end", group, place)
        if not group.number or moment.outcome in ("won", "routed", "settled"):
            _fire_written(ctx, "defeat", group)
        elif moment.outcome == "peace":
            _fire_written(ctx, "peace", group)


def _use(
    ctx: Context,
    moment: str,
    group: MonsterGroup,
    place: int,
    foe: Character | None = None,
    actor: Character | None = None,
    attack: str = "",
) -> None:
    """The powers that wait for a moment. `foe` is the one that uses them, if it is not the whole group."""
    for nth, power in enumerate(group.monster.powers):
        if power.on != moment or not power.effects or power.surprises:
            continue
        if attack and power.attack and power.attack.lower() != attack.lower():
            continue
        if actor and all(_is_wasted(effect, actor) for effect in power.effects):
            continue
        # The marks of an encounter that has ended are gone, and it ends only once.
        if fires(ctx, replace(power, once=False) if moment == "encounter end" else power, _POWER_USED, place, nth):
            monsters = foe.name if foe else title_of([group], PLAYERS)
            ctx.announce(PowerUsed(monsters, power.name))
            origin = Origin(Cause("monster", monsters), actor.who if actor else None, group=place)
            origin = replace(origin, foe=foe.who) if foe else origin
            ctx.apply_effects(power.effects, origin)


def _is_wasted(effect: Effect, actor: Character) -> bool:
    if isinstance(effect, ParalyseEffect):
        return actor.dead or bool(actor.held)
    return isinstance(effect, HarmEffect) and actor.dead and not effect.everyone


def _fire_written(ctx: Context, moment: str, group: MonsterGroup) -> None:
    written = ctx.atlas.written(ctx.state, group)
    if not (written and written.effects and written.on == moment):
        return
    if fires(ctx, Trigger(once=written.once), _GROUP_FIRED, group.home, group.nth):
        ctx.apply_effects(written.effects, Origin(Cause("monster", title_of([group], PLAYERS))))
