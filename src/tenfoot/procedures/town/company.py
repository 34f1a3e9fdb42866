"""Hiring, and burying the dead."""

from tenfoot.errors import Refused
from tenfoot.model.events.notices.town import Buried
from tenfoot.model.events.party import Departed, GearUsed
from tenfoot.model.orders import Bury, Enlist, Hire
from tenfoot.procedures.core.actors import member
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.party import sheet_entries
from tenfoot.procedures.party.joining import free_names
from tenfoot.procedures.party.treasure import change_gear
from tenfoot.procedures.town.purses import PARTY_PURSE, coins_held, own_purses, put, take


def hire(ctx: Context, order: Hire) -> None:
    """A hireling is rolled up. Whoever is named to do it is their employer."""
    name, sheet = order.name or next(free_names(ctx.state.party)), (("class", order.calling),) if order.calling else ()
    sheet_entries.enlist(ctx, Enlist(name, sheet, hireling=True, rolled=True, who=order.who))


def bury(ctx: Context, order: Bury) -> None:
    """Their gear goes to the living, and their purse to the party's."""
    who = member(ctx, order.target)
    if not who.dead:
        raise Refused(f"{who.name} is alive.", code="already_so")
    ctx.announce(Buried(who.who))
    if heirs := [one for one in ctx.state.party.living() if one.id]:
        for gear, number in list(who.gear.items()):
            ctx.emit(GearUsed(who.who, gear, 0))
            heir = min(heirs, key=lambda one: (one.hireling, ctx.rules.sheet.load(ctx.state, one), len(one.gear)))
            change_gear(ctx, heir, gear, number)
    for purse in own_purses(who):
        put(ctx, PARTY_PURSE, take(ctx, purse, coins_held(ctx, purse)))
    ctx.emit(Departed(who.who))
