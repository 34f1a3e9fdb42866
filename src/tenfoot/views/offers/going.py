"""Going to a room whose key the referee is reading."""

from tenfoot.model.orders import Duration, Go, Order, Return
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.movement.routes import exit_to, known_route
from tenfoot.views.offers import Offer, remedies_of
from tenfoot.views.offers.dry_run import refusal_of, would_begin
from tenfoot.views.offers.figures import Rehearser


def ways_to(now: Situation, room: str) -> list[Offer]:
    """The usual way. If that goes round by other rooms, an exit that leads straight there, or else a new way."""
    usual: Order = Return(Duration(), room) if now.state.party.outside else Go(room, to_room=True)
    label = "Come in here" if now.state.party.outside else "Go there"
    if refusal := refusal_of(now, usual):
        return [Offer("move", usual, label, why_not=refusal.reason, remedies=remedies_of(now, refusal))]
    offers, straight = [Offer("move", usual, label)], Go(room, to_room=True, new_way=True)
    goes_round = len(known_route(now, room) or ()) > 1
    way = exit_to(now, room) if goes_round and not now.state.party.outside else None
    if way and would_begin(now, Go(way.name)):
        offers = [Offer("move", Go(way.name), label), Offer("move", usual, "The way round")]
    elif now.atlas.dungeon.partial and goes_round and would_begin(now, straight):
        offers.append(Offer("move", straight, "By a new way"))
    return list(map(Rehearser(now).with_figures, offers))
