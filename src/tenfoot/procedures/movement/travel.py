"""Travel overland, between checks."""

from tenfoot.errors import Refused
from tenfoot.model.events.clock import TimeAway
from tenfoot.model.marks import Mark
from tenfoot.model.orders import Travel
from tenfoot.procedures.core.context import Context

_HOURS_SINCE_CHECK = Mark("travelled", known_to="party", scope="crawl")


def travel(ctx: Context, order: Travel) -> Travel | None:
    """Travel overland as far as the next check."""
    every = ctx.rules.encounters.travel_hours
    if not every:
        raise Refused(
            'These rules have no overland travel. To add it, say "set encounters.travel_hours 6".', code="not_in_rules"
        )
    if ctx.charted and not ctx.state.party.outside:
        raise Refused('The party is in the dungeon. Say "leave" first.', code="inside")
    travelled = ctx.marked(_HOURS_SINCE_CHECK) % every
    hours = min(order.hours, every - travelled)
    ctx.emit(TimeAway(60 * hours, "travels"))
    ctx.mark(_HOURS_SINCE_CHECK, to=(travelled + hours) % every)
    if travelled + hours == every:
        ctx.rules.encounters.check(ctx)
    return Travel(order.hours - hours) if hours < order.hours else None
