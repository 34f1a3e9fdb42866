"""Setting out, leaving the dungeon, and coming back."""

from collections.abc import Iterable

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.atlas import Exit
from tenfoot.model.coins import worth
from tenfoot.model.dungeon import OUTSIDE, Passage
from tenfoot.model.events.clock import LightFailed, PartyLeft, PartyReturned, TimerSet
from tenfoot.model.events.notices.exploring import HowToReturn, WalkSkipped
from tenfoot.model.events.notices.party import HaulCounted, PrizeWon, SuppliesOffered
from tenfoot.model.events.notices.table import Said
from tenfoot.model.events.party import Banked, BeganOnPaper, GearChanged
from tenfoot.model.marks import Mark
from tenfoot.model.orders import Douse, Duration, Go, Leave, Resupply, Return, SetSolo
from tenfoot.model.party import Character
from tenfoot.model.state import MINUTES_A_DAY
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.doors.exits import add_passage
from tenfoot.procedures.encounters import running
from tenfoot.procedures.movement.arrival import enter, follow_moves, pass_through
from tenfoot.procedures.movement.routes import room_named, room_tapped
from tenfoot.procedures.party import belongings, loyalty
from tenfoot.procedures.referee.solo import set_solo
from tenfoot.procedures.time import clock, light, rest

_RETURNED = Mark("returned", known_to="party", scope="crawl")
"""One more than the turn on which the party last came back in."""
_PRIZE_WON = Mark("prize", known_to="party")


def set_out(ctx: Context, party: Iterable[Character], *, solo: bool) -> None:
    """Begin a crawl."""
    if solo:
        set_solo(ctx, SetSolo(True))
    for character in party:
        belongings.join(ctx, character)
    if not any(one.figures or one.gear for one in ctx.state.party.members):
        ctx.emit(BeganOnPaper())
    if hook := ctx.atlas.dungeon.hook:
        ctx.read_out(Said(hook))
    if ctx.atlas.dungeon.story:
        ctx.tell_referee(Said(ctx.atlas.dungeon.story))
    go_in(ctx, ctx.atlas.start)
    if not ctx.state.party.anyone_alive():
        clock.end_in_a_wipe(ctx)


def leave(ctx: Context, order: Leave) -> None:
    if not ctx.referee:
        raise Refused("The party has to walk.", code="referee_only", remedies=[Go("out")])
    if ctx.state.site.room != ctx.atlas.start and not _ways_outside(ctx, ctx.state.site.room):
        ctx.tell_referee(WalkSkipped())
    step_outside(ctx)


def walk_outside(ctx: Context, way: Exit | None) -> None:
    """Go out, unless going through the way out kills the party or sends it somewhere else."""
    if way:
        pass_through(ctx, way)
    if ctx.state.party.anyone_alive() and not ctx.moving_to:
        step_outside(ctx)


def step_outside(ctx: Context) -> None:
    running.shake_off(ctx)
    ctx.emit(PartyLeft())
    _count_the_haul(ctx)
    for flame in list(ctx.state.party.lights):
        if flame.lit and not flame.magical:
            light.douse(ctx, Douse(flame.name))
    loyalty.after_expedition(ctx)
    ctx.hint(HowToReturn(), "return")


def _count_the_haul(ctx: Context) -> None:
    coins, metals = ctx.state.party.coins_carried(), ctx.state.party.metals
    things = [loot for loot in ctx.state.party.loot if loot.is_treasure]
    if coins or things:
        total = worth(coins, metals) + sum(loot.value for loot in things)
        ctx.announce(HaulCounted(coins, dict(metals), tuple(loot.name for loot in things), total))
    for prize in [loot for loot in things if loot.prize]:
        if ctx.first_time(_PRIZE_WON, prize.name):
            ctx.announce(PrizeWon(prize.name, ctx.state.turn, ctx.state.site.mapped))


def come_back(ctx: Context, order: Return) -> None:
    state, length = ctx.state, ctx.rules.turn.minutes
    way_in = _way_in(ctx, order.room) if order.room else None
    minutes = order.span.in_minutes(length)
    turns = minutes // length
    clock.end_timers(ctx, turns)
    for timer in list(state.party.timers):
        if 0 < turns < timer.left:
            ctx.emit(TimerSet(replace(timer, left=timer.left - turns)))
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
    ctx.mark(_RETURNED, to=state.turn + 1)
    if short := _shortfall(ctx):
        ctx.tell_referee(SuppliesOffered(tuple((one.name, gear, number) for one, gear, number in short)))
    if way_in and way_in != ctx.atlas.start and not _ways_outside(ctx, way_in):
        add_passage(ctx, Passage(way_in, OUTSIDE, kind="opening"))
    last = state.site.room
    go_in(ctx, way_in or (last if any(not way.one_way for way in _ways_outside(ctx, last)) else ctx.atlas.start))


def _way_in(ctx: Context, typed: str) -> str:
    """Where the book has more than is entered, any room may have a way in."""
    if not ctx.referee:
        raise Refused("Only the referee can choose another way in.", code="referee_only")
    if (room := room_tapped(ctx, typed) or room_named(ctx, typed)) is None:
        raise Refused(f'There is no room "{typed}".', code="unknown_name")
    has_one = room == ctx.atlas.start or any(not way.one_way for way in _ways_outside(ctx, room))
    if ctx.atlas.charted(room) and not has_one:
        raise Refused("That room has no way in from outside.", code="no_route", remedies=[Return(Duration())])
    return room


def _ways_outside(ctx: Context, room: str) -> list[Passage]:
    return [way for way in ctx.atlas.passages(ctx.state, room) if OUTSIDE in (way.start, way.end)]


def resupply(ctx: Context, order: Resupply) -> None:
    if not (ctx.state.party.outside or ctx.marked(_RETURNED) == ctx.state.turn + 1):
        raise Refused("There are no supplies to be had in here.", code="inside", remedies=[Go("out"), Leave()])
    short = _shortfall(ctx)
    if not short:
        raise Refused("Everyone has all that they set out with.", code="already_so")
    for one, gear, number in short:
        ctx.emit(GearChanged(one.who, gear, one.kit[gear], number))
    light.set_out(ctx)


def _shortfall(ctx: Context) -> list[tuple[Character, str, int]]:
    wanted = (
        (one, gear, full - one.gear.get(gear, 0)) for one in ctx.state.party.living() for gear, full in one.kit.items()
    )
    return [want for want in wanted if want[2] > 0]


def go_in(ctx: Context, room: str) -> None:
    light.set_out(ctx)
    exits = ctx.atlas.known_exits(ctx.state, room)
    enter(ctx, room, next((way for way in exits if way.passage.beyond(room) == OUTSIDE), None))
    follow_moves(ctx)
