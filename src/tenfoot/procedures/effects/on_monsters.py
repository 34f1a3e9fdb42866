"""The effects on those who live in the dungeon."""

from tenfoot.model.amounts.counts import number_and_monster
from tenfoot.model.effects import (
    AlarmEffect,
    AttitudeEffect,
    ChangeTableEffect,
    CheckEffect,
    FleeEffect,
    SignsEffect,
    SummonEffect,
    SurpriseEffect,
    WakeEffect,
)
from tenfoot.model.events.encounters import PartySurprised
from tenfoot.model.events.table import TableChosen
from tenfoot.model.monsters import Group
from tenfoot.procedures.core.context import Context, Origin
from tenfoot.procedures.effects.names import room_meant, table_meant
from tenfoot.procedures.encounters import factions, occupants, running, signs
from tenfoot.procedures.encounters.drawing import roll_group
from tenfoot.procedures.fights import foes


def summon(ctx: Context, effect: SummonEffect, origin: Origin) -> None:
    if not ctx.state.party.anyone_alive():
        return
    if effect.room:
        if room := room_meant(ctx, effect.room, origin):
            occupants.call_from(ctx, room)
    elif effect.monster:
        number, monster = number_and_monster(effect.monster, effect.number)
        running.meet(ctx, [roll_group(ctx, Group(monster, number))])
    else:
        running.meet_wanderers(ctx)


def wake(ctx: Context, effect: WakeEffect, origin: Origin) -> None:
    if room := room_meant(ctx, effect.room or ctx.state.site.room, origin):
        occupants.wake(ctx, room, lambda group: not effect.monster or occupants.is_of(group, effect.monster))


def set_attitude(ctx: Context, effect: AttitudeEffect, origin: Origin) -> None:
    factions.change(ctx, effect.faction, effect.temper)


def change_table(ctx: Context, effect: ChangeTableEffect, origin: Origin) -> None:
    if table := table_meant(ctx, effect.table, origin):
        place = f"room {effect.room}" if effect.room else f"level {effect.level}" if effect.level else ""
        if ctx.state.site.tables.get(place) != table:
            ctx.emit(TableChosen(place, table))


def give_signs(ctx: Context, effect: SignsEffect, origin: Origin) -> None:
    signs.give(ctx, queued=effect.queued)


def check(ctx: Context, effect: CheckEffect, origin: Origin) -> None:
    if ctx.state.party.anyone_alive() and not ctx.state.party.outside:
        ctx.rules.encounters.check(ctx)


def surprise(ctx: Context, effect: SurpriseEffect, origin: Origin) -> None:
    encounter = ctx.state.encounter
    if encounter and not (encounter.round or encounter.party_surprised):
        ctx.emit(PartySurprised())


def flee(ctx: Context, effect: FleeEffect, origin: Origin) -> None:
    if not (ctx.state.encounter and ctx.state.encounter.number):
        return
    alone = None if effect.group else origin.foe
    for foe in foes.roll(ctx).copy():
        if not foe.dead and origin.group in (None, foe.group) and alone in (None, foe.who):
            foes.run_away(ctx, foe)


def alarm(ctx: Context, effect: AlarmEffect, origin: Origin) -> None:
    running.sound_alarm(ctx)
