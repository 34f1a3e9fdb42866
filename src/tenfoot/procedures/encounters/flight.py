"""Running away."""

from tenfoot.errors import Refused
from tenfoot.model.atlas import Exit
from tenfoot.model.dungeon import OUTSIDE, Passage
from tenfoot.model.events.encounters import Hunted, Pursued
from tenfoot.model.events.notices.encounters import BaitIgnored, BaitTaken, Caught, FoodDropped, NotChased, Outran
from tenfoot.model.orders import Bait, Flee
from tenfoot.procedures.core.actors import choose, has, use_up
from tenfoot.procedures.core.checks import CheckRequest
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.doors import opening
from tenfoot.procedures.doors.exits import add_exit, exit_named, labelled, no_such_exit
from tenfoot.procedures.encounters import running
from tenfoot.procedures.fights.base import play_round
from tenfoot.procedures.movement.arrival import walk_through
from tenfoot.procedures.movement.crossing import cross_room
from tenfoot.procedures.movement.outside import step_outside
from tenfoot.procedures.movement.rates import Leg
from tenfoot.procedures.party import treasure
from tenfoot.words import count, listing


def flee(ctx: Context, order: Flee) -> None:
    rule, state = ctx.rules.meeting, ctx.state
    leader = choose(ctx, order.who, rule.escape.rating)
    way = None if state.party.outside else _way_out(ctx, order.target)
    if way and not state.site.door(way.passage).open and not opening.try_handle(ctx, way, leader):
        return
    if ctx.moving_to or not state.party.able() or (way and not state.site.door(way.passage).open):
        return  # Opening the door set something off, which may have shut it again.
    away = _gets_away(ctx, order)
    if not (away or rule.pursuit):
        ctx.announce(Caught())
        play_round(ctx, party_acts=False)
        return
    running.end(ctx, "fled", pursued=not away)
    if way is None:
        return
    ctx.spent = ctx.spent or "moving"
    if not away:
        _pursue(ctx, rule.pursuit)
    if way.passage.id != state.site.came_by:
        cross_room(ctx, heedless=True, afresh=True)
    if ctx.moving_to:
        return
    beyond = way.passage.beyond(state.site.room)
    if beyond == OUTSIDE:
        step_outside(ctx)
    elif state.party.living():
        walk_through(ctx, way, Leg(hazardous=bool(ctx.atlas.room(state, beyond).hazard)))


def _pursue(ctx: Context, turns: int) -> None:
    every, until = ctx.rules.encounters.loud_every, ctx.state.turn + 1 + turns
    checks = f"encounters are checked every {'turn' if every == 1 else count(every, 'turn')}" if every else ""
    ctx.emit(Pursued(until, turns, listing(filter(None, (checks, ctx.rules.search.when_pursued())))))
    ctx.emit(Hunted(until, turns, by_pursuers=True))


def _way_out(ctx: Context, typed: str) -> Exit:
    if way := exit_named(ctx, typed or "back"):
        return way
    if ctx.charted:
        raise no_such_exit(ctx, typed or "back")
    return add_exit(ctx, Passage(ctx.state.site.room, "", kind="opening", **(labelled(typed.lower()) if typed else {})))


def _gets_away(ctx: Context, order: Flee) -> bool:
    rule, encounter = ctx.rules.meeting, running.current(ctx)
    chasers = [group for group in encounter.groups if group.number] or [encounter.first]
    _drop_bait(ctx, order)
    if not encounter.round and (encounter.foes_surprised or encounter.temper not in rule.chase):
        ctx.announce(NotChased())
        return True
    speed, fastest = ctx.rules.movement.speed(ctx), max(group.monster.speed for group in chasers)
    if not encounter.round and rule.escapes_by_speed and speed and speed > fastest:
        ctx.announce(Outran())
        return True
    tempting = all(order.bait == ("treasure" if group.monster.clever else "food") for group in chasers)
    if tempting and rule.bait and ctx.under("d6", rule.bait, RollReason("bait", "encounter.evade", secret=True)):
        ctx.announce(BaitTaken(order.bait))
        return True
    if order.bait:
        ctx.announce(BaitIgnored(order.bait))
    runner = choose(ctx, order.who, rule.escape.rating)
    skill = max(ctx.rules.fight.figures_for(group).get("skill", 0) for group in chasers)
    return rule.escape.attempt(ctx, runner, CheckRequest("escape", "encounter.flee", against=skill))


def baits(now: Situation) -> list[Bait]:
    """What the party has to drop."""
    held: dict[Bait, bool] = {"food": has(now, "provision"), "treasure": treasure.has_bait(now)}
    return [bait for bait, is_held in held.items() if is_held]


def _drop_bait(ctx: Context, order: Flee) -> None:
    if order.bait == "food":
        use_up(ctx, "provision")
        ctx.announce(FoodDropped())
    elif order.bait == "treasure":
        if not treasure.has_bait(ctx):
            raise Refused("The party has no treasure to drop.", code="lacks_gear")
        treasure.scatter(ctx)
