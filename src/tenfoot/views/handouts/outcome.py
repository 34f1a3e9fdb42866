"""How a crawl has left the party: who is hurt, who died and how, and what the treasure comes to."""

from collections.abc import Iterable

from tenfoot.engine.history import Record
from tenfoot.model.events.clock import ClockSet, PartyLeft, TurnPassed
from tenfoot.model.events.party import Died
from tenfoot.model.events.places import Entered
from tenfoot.views.view import CharacterView, View
from tenfoot.words import count, listing

_HEALTH = ("hp", "stamina", "grit", "strength")


def place_title(place: Entered, *, referee: bool) -> str:
    return place.title if referee else place.players_title


def deaths(records: Iterable[Record], *, referee: bool) -> dict[str, str]:
    """When, where and how each of the party last died, by name."""
    told, where = {}, ""
    for record in records:
        turn = record.turn
        for event in record.events:
            match event:
                case TurnPassed() | ClockSet():
                    turn = event.turn
                case Entered():
                    where = f" in {place_title(event, referee=referee)}"
                case PartyLeft():
                    where = " outside"
                case Died() if not event.who.is_foe:
                    how = f", killed by {event.cause}" if event.cause else ""
                    told[event.who.name] = f"died on turn {turn}{where}{how}"
    return told


def fate(one: CharacterView, died: dict[str, str]) -> str:
    carrying = [f"carrying {listing(one.carrying)}"] if one.carrying else []
    health = died.get(one.name, "dead") if one.status == "dead" else _health(one)
    return ", ".join(filter(None, [one.calling, health, *one.conditions, *carrying]))


def haul(view: View) -> str:
    things = [count(view.coins, "coin")] * bool(view.coins) + view.treasure
    worth = f", worth {view.worth:,} in gold" if view.worth and (view.treasure or view.worth != view.coins) else ""
    return f"The haul: {listing(things) or 'nothing'}{worth}."


def _health(one: CharacterView) -> str:
    measures = ((name, one.figures.get(name, 0), one.figures.get(f"max_{name}", 0)) for name in _HEALTH)
    lost = listing(f"{now} of {most} {name}" for name, now, most in measures if now < most)
    return f"{'hurt' if one.status == 'well' else one.status} ({lost})" if lost else one.status
