"""Running away."""

from tenfoot.errors import Refused
from tenfoot.model.atlas import Exit
from tenfoot.model.dungeon import OUTSIDE, Passage
from tenfoot.model.events.encounters import Hunted, Pursued
from tenfoot.model.orders import Flee
from tenfoot.procedures.core.actors import choose, use_up
from tenfoot.procedures.core.checks import CheckRequest, Never
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.doors import opening
from tenfoot.procedures.doors.exits import add_exit, exit_named, labelled, no_such_exit
from tenfoot.procedures.encounters import running
from tenfoot.procedures.fights.base import play_round
from tenfoot.procedures.movement.arrival import enter
from tenfoot.procedures.movement.outside import step_outside
from tenfoot.procedures.movement.rates import Leg
from tenfoot.procedures.party import treasure
from tenfoot.procedures.traps import firing
from tenfoot.words import count, listing


def flee(ctx: Context, order: Flee) -> None:
    rule, state = ctx.rules.meeting, ctx.state
    leader = choose(ctx, order.who, rule.escape.rating)
    way = None if state.party.outside else _way_out(ctx, order.target)
    if way and not state.site.door(way.passage).open and not opening.try_handle(ctx, way, leader):
        return
    if not state.party.able():
        return
    away = _gets_away(ctx, order)
    if not (away or rule.pursuit):
        ctx.announce("The party is caught before it can get away.")
        play_round(ctx, party_acts=False)
        return
    running.end(ctx, "fled", pursued=not away)
    if way is None:
        return
    ctx.spent = ctx.spent or "moving"
    if not away:
        _pursue(ctx, rule.pursuit)
    if way.passage.id != state.site.came_by:
        firing.cross(ctx, heedless=True, afresh=True)
    beyond = way.passage.beyond(state.site.room)
    if beyond == OUTSIDE:
        step_outside(ctx)
    elif state.party.living():
        opening.leave_behind(ctx)
        enter(ctx, beyond, way, Leg(hazardous=bool(ctx.atlas.room(state, beyond).hazard)))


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
    monster = encounter.band.monster
    if order.bait == "food":
        use_up(ctx, "provision")
        ctx.announce("The party drops some food.")
    elif order.bait == "treasure" and not treasure.scatter(ctx):
        raise Refused("The party has no treasure to drop.")
    if not encounter.round and (encounter.foes_surprised or encounter.band.temper not in rule.chase):
        ctx.announce("They do not give chase.")
        return True
    speed = ctx.rules.movement.speed(ctx.rules, ctx.state)
    if not encounter.round and isinstance(rule.escape, Never) and speed and speed > monster.speed:
        ctx.announce("The party outruns them.")
        return True
    tempting = order.bait == ("treasure" if monster.clever else "food")
    if tempting and rule.bait and ctx.under("d6", rule.bait, RollReason("bait", "encounter.evade", secret=True)):
        ctx.announce(f"They stop for the {order.bait}.")
        return True
    if order.bait:
        ctx.announce(f"They pass the {order.bait} by.")
    runner = choose(ctx, order.who, rule.escape.rating)
    skill = ctx.rules.fight.figures_for(encounter.band).get("skill", 0)
    return rule.escape.attempt(ctx, runner, CheckRequest("escape", "encounter.flee", against=skill))
