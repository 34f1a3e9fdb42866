"""Buttons that stand in for advice on what to type, after a refusal or a notice."""

from collections.abc import Iterable

from tenfoot.engine.language.controls import Control, Undo
from tenfoot.engine.language.writing import line_for
from tenfoot.errors import Refused
from tenfoot.model import orders as o
from tenfoot.model.events.base import Event
from tenfoot.model.events.notices import encounters, exploring
from tenfoot.model.events.sites import RestockingProposed
from tenfoot.model.orders import Order
from tenfoot.procedures.core.situation import Situation
from tenfoot.views.entries import Entry
from tenfoot.views.offers.dry_run import refusal_of
from tenfoot.views.offers.offer import Offer
from tenfoot.words import capital, count


def remedies_of(now: Situation, refusal: Refused) -> tuple[Offer, ...]:
    return offers_for(now, refusal.remedies)


def remedies_after(now: Situation, entry: Entry) -> tuple[Offer, ...]:
    return remedies_for(now, entry._event) if now.referee or now.solo else ()


def remedies_for(now: Situation, event: Event) -> tuple[Offer, ...]:
    offers = (Offer("help", order, label) for order, label in _after(now, event))
    return tuple(offer for offer in offers if _can_be_given(now, offer.order))


def offers_for(now: Situation, orders: Iterable[Order]) -> tuple[Offer, ...]:
    """Those of the orders that this viewer could give."""
    return tuple(Offer("help", order, _label(order)) for order in orders if _can_be_given(now, order))


def _can_be_given(now: Situation, order: Order) -> bool:
    if isinstance(order, o.ChangeRules | Control):  # No procedure runs these.
        return now.referee
    return not now.state.table.pending and refusal_of(now, order) is None


def _after(now: Situation, event: Event) -> list[tuple[Order, str]]:
    match event:
        case exploring.TooHasty():
            return [(o.SetPace("careful"), _label(o.SetPace("careful")))]
        case exploring.TooDark():
            return [(o.Kindle(), _label(o.Kindle()))]
        case exploring.DoorCouldKill():
            return [(o.ChangeRules(setting="doors.spare_lives", value="true"), "Let no door kill")]
        case exploring.DraughtOffered():
            return [(o.Tell(), "Tell them")]
        case exploring.TellOffered():
            return [(o.Tell(event.words), f"Give the tell: {event.name}")]
        case exploring.FiresIfThere(fires=True):
            stock = now.rules.traps.stock
            return [(o.Spring(name), capital(name)) for name in stock if not stock[name].underfoot]
        case exploring.WalkSkipped():
            return [(Undo(), "Take that back")]
        case RestockingProposed() if event.restocking and not now.state.party.outside:
            return [(o.Restock(), "Accept the restocking")]
        case encounters.TableNotRolled():
            return [(o.ChangeRules(setting="meeting.table", value="stock"), "Have it rolled")]
        case encounters.DieSuggested():
            return [(o.ChangeRules(setting=event.setting, value=str(event.die)), f"Check on a d{event.die}")]
    return []


def _label(order: Order) -> str:
    match order:
        case o.SetPace():
            return f"{order.pace.title()} pace"
        case o.SetDoor(state="changed"):
            return "Something has changed"
        case o.SetDoor(state="breakable"):
            return "They have the tool"
        case o.Give():
            return f"Give {order.target} {count(order.number, order.gear)}"
        case o.Go(new_way=True):
            return "Go by a new way"
        case o.Go(target="out"):
            return "Head for the way out"
        case o.Wait() if order == o.Wait():
            return "Next turn"
        case o.SetRoom():
            return f"Put the party in room {order.room}"
        case o.SetAlive(alive=True):
            return f"Revive {order.target}"
    return capital(line_for([order]))
