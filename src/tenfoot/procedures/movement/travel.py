"""Travel overland, between checks."""

from tenfoot.errors import Refused
from tenfoot.model.events.clock import TimeAway
from tenfoot.model.marks import Mark
from tenfoot.model.orders import Go, Leave, Travel
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import TimePassedOutside
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.town import days

_HOURS_SINCE_CHECK = Mark("travelled", known_to="party", scope="crawl")
_ON_THE_ROAD = Mark("overland", known_to="party", scope="crawl")
"""One more than the turn at which the party last travelled."""


def is_overland(now: Situation) -> bool:
    """With no map the party may travel without leaving. It is then out of the dungeon until it spends a turn."""
    return now.state.party.outside or now.marked(_ON_THE_ROAD) == now.state.turn + 1


def travel(ctx: Context, order: Travel) -> Travel | None:
    """Travel overland as far as the next check."""
    every = ctx.rules.encounters.travel_hours
    if not every:
        raise Refused(
            "These rules have no overland travel.",
            code="not_in_rules",
            typing='To add it, say "set encounters.travel_hours 6".',
        )
    if ctx.charted and not ctx.state.party.outside:
        raise Refused("The party is in the dungeon.", code="inside", remedies=[Go("out"), Leave()])
    travelled = ctx.marked(_HOURS_SINCE_CHECK) % every
    hours = min(order.hours, every - travelled)
    days.pass_time(ctx, 60 * hours, on_the_road=True)
    ctx.emit(TimeAway(60 * hours, "travels"))
    ctx.happen(TimePassedOutside(60 * hours))
    ctx.mark(_ON_THE_ROAD, to=0 if ctx.state.party.outside else ctx.state.turn + 1)
    ctx.mark(_HOURS_SINCE_CHECK, to=(travelled + hours) % every)
    if travelled + hours == every:
        ctx.rules.encounters.check(ctx)
    return Travel(order.hours - hours) if hours < order.hours else None
