"""Time outside the dungeon, and what it costs."""

from msgspec.structs import replace

from tenfoot.model.events.clock import LightChanged, LightFailed, TimeAway
from tenfoot.model.events.notices.town import DaysPaid, WagesUnpaid, WentHungry
from tenfoot.model.marks import Mark
from tenfoot.model.orders import Sleep, Stay
from tenfoot.model.party import Character
from tenfoot.model.state import MINUTES_A_DAY
from tenfoot.procedures.core.actors import stock, use_up
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import TimePassedOutside
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.time import clock, rest
from tenfoot.procedures.town import haul, kits
from tenfoot.procedures.town.purses import COMMON, means, own_purses, pay, pay_together
from tenfoot.procedures.town.rules import keeps_accounts, must_be_in_town

HIRED_AT = Mark("hired at", known_to="party", scope="crawl")
"""The minutes that the party had spent outside when a hireling joined."""


def stay(ctx: Context, order: Stay) -> None:
    must_be_in_town(ctx)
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
    """In town money goes before food, and on the road food before money."""
    town, living = ctx.rules.town, ctx.state.party.living()
    characters = [one for one in living if not one.hireling]
    unmet, eaten, upkeep = dict.fromkeys((one.id for one in characters), days), 0, 0
    if on_the_road:
        eaten += _eat(ctx, characters, unmet)
    upkeep += _pay_upkeep(ctx, characters, unmet)
    eaten += _eat(ctx, characters, unmet)
    wages, unpaid = 0, []
    for one in living:
        if due := town.wage_for(one, days) if one.hireling else 0:
            short = pay_together(ctx, due, [boss for boss in characters if boss.id == one.employer] or characters)
            wages += due - short
            unpaid += [WagesUnpaid(one.who, short, town.coin)] if short else []
    if eaten or upkeep or wages:
        ctx.announce(DaysPaid(days, eaten, upkeep, wages, town.coin))
    if hungry := tuple((one.who, unmet[one.id]) for one in characters if unmet[one.id]):
        ctx.announce(WentHungry(hungry))
    for notice in unpaid:
        ctx.announce(notice)


def _pay_upkeep(ctx: Context, characters: list[Character], unmet: dict[int, int]) -> int:
    """Pay for as many of each one's `unmet` days as can be. The party's money is shared out evenly."""
    a_day, paid = ctx.rules.town.upkeep_for(1), 0
    richest_last = sorted(characters, key=lambda one: means(ctx, own_purses(one)))
    for at, one in enumerate(richest_last):
        own, common = means(ctx, own_purses(one)), means(ctx, COMMON)
        part = common // (len(characters) - at)
        # Those who have money of their own leave the party's to those who have none.
        if all(means(ctx, own_purses(other)) >= a_day * unmet[other.id] for other in richest_last[at + 1 :]):
            part = common
        days = min(unmet[one.id], (own + part) // a_day) if a_day else unmet[one.id]
        pay(ctx, a_day * days, (*COMMON, *own_purses(one)))
        unmet[one.id] -= days
        paid += a_day * days
    return paid


def _eat(ctx: Context, characters: list[Character], unmet: dict[int, int]) -> int:
    """Feed them a day at a time, so that too little food is shared. Gives the provisions eaten."""
    members, a_day = ctx.state.party.members, ctx.rules.town.provisions
    meals, left = dict.fromkeys(unmet, 0), stock(members, "provision")
    while left >= a_day and (eaters := [one for one in characters if unmet[one.id]]):
        for one in eaters[: left // a_day if a_day else None]:
            unmet[one.id] -= 1
            meals[one.id] += a_day
            left -= a_day
    for one in characters:
        use_up(ctx, "provision", one, meals[one.id])
    return sum(meals.values())
