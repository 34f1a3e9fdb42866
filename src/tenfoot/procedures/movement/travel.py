"""Travel overland, between checks."""

from tenfoot.errors import Refused
from tenfoot.model.events.clock import TimeAway
from tenfoot.model.marks import TRAVELLED_AT, Mark
from tenfoot.model.orders import Go, Leave
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.moments import TimePassedOutside
from tenfoot.procedures.encounters import running
from tenfoot.procedures.town import days

_HOURS_SINCE_CHECK = Mark("travelled", known_to="party", scope="crawl")


def travel_to_next_check(ctx: Context, most_hours: int) -> int:
    """Gives the hours taken. Short spells of travel add up to a check."""
    if ctx.charted and not ctx.state.party.outside:
        raise Refused("The party is in the dungeon.", code="inside", remedies=[Go("out"), Leave()])
    every = ctx.rules.encounters.travel_hours or ctx.rules.journeys.hours
    travelled = ctx.marked(_HOURS_SINCE_CHECK) % every
    hours = min(most_hours, every - travelled)
    ctx.mark(TRAVELLED_AT, to=0 if ctx.state.party.outside else ctx.state.turn + 1)
    days.pass_time(ctx, 60 * hours, on_the_road=True)
    ctx.emit(TimeAway(60 * hours, "travels"))
    ctx.happen(TimePassedOutside(60 * hours))
    ctx.mark(_HOURS_SINCE_CHECK, to=(travelled + hours) % every)
    if travelled + hours == every and ctx.state.party.anyone_alive():
        _check(ctx)
    return hours


def _check(ctx: Context) -> None:
    if ctx.rules.encounters.travel_hours:
        ctx.rules.encounters.check(ctx)
    elif ctx.under("d6", ctx.rules.journeys.chance, RollReason("encounter", "travel.journey", secret=True)):
        running.meet_wanderers(ctx)
