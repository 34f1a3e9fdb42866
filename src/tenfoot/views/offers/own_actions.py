"""The actions that a ruleset adds."""

from tenfoot.model.orders import Act
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.own_rules.actions import fits_here
from tenfoot.views.offers.offer import Offer, OfferGroup, Offers
from tenfoot.words import capital

IN_VIEW = 2
"""How many have a button in plain view. The rest are in a menu."""


def here(now: Situation, group: OfferGroup) -> Offers:
    names = [name for name, one in now.rules.actions.items() if one.where != "door" and fits_here(now, one)]
    for nth, name in enumerate(names):
        yield Offer(group, Act(name), capital(name), likely=nth < IN_VIEW, shared=True)


def at_door(now: Situation, group: OfferGroup, subject: str = "", *, target: str = "", again: bool = False) -> Offers:
    for name, action in now.rules.actions.items():
        if action.where == "door":
            yield Offer(group, Act(name, target, again), capital(name), subject=subject, likely=False, shared=True)
