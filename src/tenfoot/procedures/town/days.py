"""Time outside the dungeon, and what it costs."""

from collections import Counter

from msgspec.structs import replace

from tenfoot.model.events.clock import LightChanged, LightFailed, TimeAway
from tenfoot.model.events.notices.town import DaysPaid, WagesUnpaid, WentHungry
from tenfoot.model.marks import Mark
from tenfoot.model.orders import Sleep, Stay
from tenfoot.model.party import Character, Who
from tenfoot.model.state import MINUTES_A_DAY
from tenfoot.procedures.core.actors import stock, use_up
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import TimePassedOutside
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.time import calendar, clock, rest
from tenfoot.procedures.town import haul, kits
from tenfoot.procedures.town.purses import means_together, pay_together
from tenfoot.procedures.town.rules import keeps_accounts

HIRED_AT = Mark("hired at", known_to="party", scope="crawl")
"""The minutes that the party had spent outside when a hireling joined."""


def stay(ctx: Context, order: Stay) -> None:
    _spend_outside(ctx, order.span.in_minutes(ctx.rules.turn.minutes), "stays in town")
    if order.resupply and ctx.state.party.anyone_alive():
        kits.fill(ctx, ctx.state.party.living())


def sleep(ctx: Context, order: Sleep) -> Sleep | None:
    if not ctx.state.party.outside:
        return rest.sleep(ctx)
    _spend_outside(ctx, ctx.rules.rest.sleep_minutes, "sleeps")
    return None


def _spend_outside(ctx: Context, minutes: int, doing: str) -> None:
    pass_time(ctx, minutes)
    ctx.emit(TimeAway(minutes, doing))
    ctx.happen(TimePassedOutside(minutes))


def pass_time(ctx: Context, minutes: int, *, on_the_road: bool = False) -> None:
    """All that follows from time outside. The caller then moves the clock."""
    _run_down(ctx, _whole(ctx, minutes, ctx.rules.turn.minutes))
    if minutes >= MINUTES_A_DAY and not on_the_road:
        haul.stow(ctx)
    if (days := _whole(ctx, minutes, MINUTES_A_DAY)) and keeps_accounts(ctx):
        _charge(ctx, days, on_the_road=on_the_road)
    if not on_the_road:
        rest.recover(ctx, minutes)
    calendar.end_days(ctx, since=ctx.minutes_passed, until=ctx.minutes_passed + minutes)


def days_served(now: Situation, hireling: Character) -> int:
    state = now.state
    inside = max(0, state.turn - hireling.joined) * now.rules.turn.minutes
    return (inside + state.minutes_away - now.marked(HIRED_AT, hireling.id)) // MINUTES_A_DAY


def _whole(ctx: Context, minutes: int, length: int) -> int:
    """How many turns or days some minutes complete. Short spells outside add up."""
    away = ctx.state.minutes_away
    return (away + minutes) // length - away // length


def _run_down(ctx: Context, turns: int) -> None:
    clock.run_timers_outside(ctx, turns)
    for glow in list(ctx.state.party.lights):
        if not (turns and glow.lit) or glow.left is None:
            continue
        if glow.left <= turns:
            ctx.emit(LightFailed(glow.name))
        else:
            ctx.emit(LightChanged(replace(glow, left=glow.left - turns), "set", veiled=ctx.rules.light.veiled))


def _charge(ctx: Context, days: int, *, on_the_road: bool) -> None:
    """Companions share their food, and pay for one another."""
    town, living = ctx.rules.town, ctx.state.party.living()
    characters = [one for one in living if not one.hireling]
    unmet = Counter({one.who: days for one in characters})
    eaten = _eat(ctx, unmet) if on_the_road or town.eat_first else 0
    upkeep = _pay_upkeep(ctx, characters, unmet)
    eaten += _eat(ctx, unmet)
    wages = {one.who: town.wage_for(one, days) for one in living if one.hireling}
    unpaid = {who: pay_together(ctx, due, characters) for who, due in wages.items()}
    if (paid := sum(wages.values()) - sum(unpaid.values())) or eaten or upkeep:
        ctx.announce(DaysPaid(days, eaten, upkeep, paid, town.coin))
    if hungry := +unmet:
        ctx.announce(WentHungry(tuple(hungry.items())))
    for who, coppers in unpaid.items():
        if coppers:
            ctx.announce(WagesUnpaid(who, coppers, town.coin))


def _pay_upkeep(ctx: Context, characters: list[Character], unmet: Counter[Who]) -> int:
    """Gives the coppers paid."""
    a_day = ctx.rules.town.upkeep_for(1)
    coppers = a_day * _meet(unmet, means_together(ctx, characters) // a_day if a_day else unmet.total()).total()
    pay_together(ctx, coppers, characters)
    return coppers


def _eat(ctx: Context, unmet: Counter[Who]) -> int:
    """Gives the provisions eaten."""
    a_day, food = ctx.rules.town.provisions, stock(ctx.state.party.members, "provision")
    fed = _meet(unmet, food // a_day if a_day else unmet.total())
    for who, days in fed.items():
        use_up(ctx, "provision", ctx.state.someone(who), a_day * days)
    return a_day * fed.total()


def _meet(unmet: Counter[Who], days: int) -> Counter[Who]:
    """Take so many days off the characters' `unmet` ones, as evenly as can be. Gives how many each was met."""
    met = Counter[Who]()
    for place, who in enumerate(sorted(unmet, key=unmet.__getitem__)):
        met[who] = min(unmet[who], days // (len(unmet) - place))
        days -= met[who]
    unmet.subtract(met)
    return met
