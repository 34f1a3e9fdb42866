"""Setting out, leaving the dungeon, and coming back."""

from collections.abc import Iterable

from tenfoot.errors import Refused
from tenfoot.model.coins import told, worth
from tenfoot.model.dungeon import OUTSIDE
from tenfoot.model.events.clock import LightFailed, PartyLeft, PartyReturned, TimerSet
from tenfoot.model.events.party import Banked, GearChanged
from tenfoot.model.orders import Douse, Leave, Resupply, Return, SetSolo
from tenfoot.model.party import Character
from tenfoot.model.state import MINUTES_A_DAY, Timer
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.movement.arrival import enter
from tenfoot.procedures.party import roster
from tenfoot.procedures.referee.solo import set_solo
from tenfoot.procedures.time import clock, light, rest
from tenfoot.words import count, definite, listing


def set_out(ctx: Context, party: Iterable[Character], *, solo: bool) -> None:
    """Begin a crawl."""
    if solo:
        set_solo(ctx, SetSolo(True))
    for character in party:
        roster.admit(ctx, character)
    if hook := ctx.atlas.dungeon.hook:
        (ctx.announce if solo else ctx.tell_referee)(hook)
    if ctx.atlas.dungeon.story:
        ctx.tell_referee(ctx.atlas.dungeon.story)
    _go_in(ctx, ctx.atlas.start)


def leave(ctx: Context, order: Leave) -> None:
    if not ctx.referee:
        raise Refused('The party has to walk. Say "go out".')
    if ctx.state.site.room != ctx.atlas.start and not _by_a_way_out(ctx):
        ctx.tell_referee('The walk out is skipped, with its turns and checks. To play it, say "undo", then "go out".')
    step_outside(ctx)


def step_outside(ctx: Context) -> None:
    ctx.emit(PartyLeft())
    _count_the_haul(ctx)
    for flame in list(ctx.state.party.lights):
        if flame.lit and not flame.magical:
            light.douse(ctx, Douse(flame.name))
    ctx.hint("return", 'To go back in, say "return", or "return after 3 days" to recover first.')


def _count_the_haul(ctx: Context) -> None:
    coins, metals = ctx.state.party.coins_carried(), ctx.state.party.metals
    things = [loot for loot in ctx.state.party.loot if loot.is_treasure]
    if haul := told(coins, metals) + [definite(loot.name) for loot in things]:
        total = worth(coins, metals) + sum(loot.value for loot in things)
        price = f"{total:,} gp" if any(metals.values()) else count(total, "coin")
        in_all = f", worth {price}{' in all' * bool(haul[1:])}" if total != coins or (metals and haul[1:]) else ""
        ctx.announce(f"It brings out {listing(haul)}{in_all}.")


def come_back(ctx: Context, order: Return) -> None:
    state, length = ctx.state, ctx.rules.turn.minutes
    minutes = order.span.in_minutes(length)
    turns = minutes // length
    clock.end_timers(ctx, turns)
    for timer in list(state.party.timers) if turns else ():
        ctx.emit(TimerSet(Timer(timer.name, timer.left - turns, timer.secret, timer.effect, timer.owner, timer.room)))
    for glow in list(state.party.lights):
        if glow.lit and glow.left is not None and glow.left <= turns:
            ctx.emit(LightFailed(glow.name))
    in_town = minutes >= MINUTES_A_DAY
    coins = state.party.coins_carried()
    things = tuple(loot.name for loot in state.party.loot if loot.is_treasure)
    if in_town and (coins or things):
        ctx.emit(Banked(coins, things, dict(state.party.metals)))
    rest.recover(ctx, minutes)
    ctx.emit(PartyReturned(minutes))
    ctx.mark("returned", state.turn + 1)
    if short := _shortfall(ctx):
        wants = ", ".join(f"{one.name} {count(number, gear)}" for one, gear, number in short)
        ctx.tell_referee(f'Fresh supplies are on offer ({wants}). Say "resupply" to take them.')
    _go_in(ctx, state.site.room if _by_a_way_out(ctx) else ctx.atlas.start)


def _by_a_way_out(ctx: Context) -> bool:
    return any(OUTSIDE in (way.start, way.end) for way in ctx.atlas.passages(ctx.state, ctx.state.site.room))


def resupply(ctx: Context, order: Resupply) -> None:
    if not (ctx.state.party.outside or ctx.marked("returned") == ctx.state.turn + 1):
        raise Refused('There are no supplies to be had in here. Say "leave" first.')
    short = _shortfall(ctx)
    if not short:
        raise Refused("Everyone has all that they set out with.")
    for one, gear, number in short:
        ctx.emit(GearChanged(one.who, gear, one.kit[gear], number))
    light.set_out(ctx)


def _shortfall(ctx: Context) -> list[tuple[Character, str, int]]:
    wanted = (
        (one, gear, full - one.gear.get(gear, 0)) for one in ctx.state.party.living() for gear, full in one.kit.items()
    )
    return [want for want in wanted if want[2] > 0]


def _go_in(ctx: Context, room: str) -> None:
    light.set_out(ctx)
    exits = ctx.atlas.known_exits(ctx.state, room)
    enter(ctx, room, next((way for way in exits if way.passage.beyond(room) == OUTSIDE), None))
