"""Going further into a room than its threshold."""

from tenfoot.model.events.places import Crossed
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import Crossing


def cross_room(ctx: Context, *, heedless: bool = False, afresh: bool = False) -> bool:
    """It counts once a visit, unless it is `afresh`. Says whether something halted the party."""
    if (ctx.state.site.crossed and not afresh) or not ctx.state.party.anyone_alive():
        return False
    ctx.emit(Crossed())
    return ctx.happen(Crossing(heedless)) or bool(ctx.moving_to)
