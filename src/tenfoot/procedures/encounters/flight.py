"""Running away."""

from tenfoot.errors import Refused
from tenfoot.model.atlas import Exit
from tenfoot.model.events.notices.encounters import BaitIgnored, BaitTaken, Caught, FoodDropped, NotChased, Outran
from tenfoot.model.marks import is_overland
from tenfoot.model.orders import Bait, Fight, Flee, Withdraw
from tenfoot.procedures.core.actors import choose, has, use_up
from tenfoot.procedures.core.checks import CheckRequest, Stakes
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.doors import opening
from tenfoot.procedures.doors.exits import exit_named, no_such_exit
from tenfoot.procedures.encounters import retreat, running
from tenfoot.procedures.fights.base import play_round, withdraw
from tenfoot.procedures.party import treasure


def flee(ctx: Context, order: Flee) -> Fight | None:
    rule, state = ctx.rules.meeting, ctx.state
    leader = choose(ctx, order.who, rule.escape.rating)
    way = None if is_overland(ctx.state) else _way_out(ctx, order.target)
    if ctx.rules.fight.holds_party(ctx, running.current(ctx)):
        return _back_out(ctx, way)
    if way and not state.site.door(way.passage).open and not opening.try_handle(ctx, way, leader):
        return None
    if ctx.moving_to or not state.party.able() or (way and not state.site.door(way.passage).open):
        return None  # Opening the door set something off, which may have shut it again.
    away = _gets_away(ctx, order)
    if away or rule.pursuit:
        retreat.get_away(ctx, way, pursued_for=0 if away else rule.pursuit)
    else:
        ctx.announce(Caught())
        play_round(ctx, party_acts=False)
    return None


def _back_out(ctx: Context, way: Exit | None) -> Fight | None:
    """In melee, flight is everyone withdrawing. Once they have all begun to, it plays the next round."""
    encounter, fight = running.current(ctx), ctx.rules.fight
    retreat.choose_way(ctx, way)
    able = ctx.state.party.able()
    if any(map(ctx.rules.sheet.holds, able)) and all(fight.withdrawal(encounter, one) for one in able):
        return Fight()
    withdraw(ctx, Withdraw())
    return None


def _way_out(ctx: Context, typed: str) -> Exit:
    if way := exit_named(ctx, typed or "back"):
        return way
    if ctx.charted:
        raise no_such_exit(ctx, typed or "back")
    return retreat.new_way(ctx, typed)


def _gets_away(ctx: Context, order: Flee) -> bool:
    rule, encounter = ctx.rules.meeting, running.current(ctx)
    chasers = [group for group in encounter.groups if group.number] or [encounter.first]
    _drop_bait(ctx, order)
    if not encounter.round and (encounter.foes_surprised or encounter.temper not in rule.chase):
        ctx.announce(NotChased())
        return True
    speed, fastest = ctx.rules.movement.chase_speed(ctx), max(group.monster.speed for group in chasers)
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
    against = max(rule.escape.opposition(ctx.rules.fight.figures_for(group)) for group in chasers)
    request = CheckRequest("escape", "encounter.flee", against=against, stakes=Stakes("to get away", "being caught"))
    return rule.escape.attempt(ctx, runner, request)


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
