"""The counters and decks that a ruleset adds, as far as the viewer may know them."""

from msgspec import Struct

from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.own_rules.counters import value_of
from tenfoot.procedures.own_rules.decks import cards_left


class CounterView(Struct, frozen=True):
    name: str
    value: int
    limit: int | None
    """The number at which it starts again."""
    secret: bool


class DeckView(Struct, frozen=True):
    name: str
    left: dict[str, int]
    """How many of each card are still to be drawn."""
    secret: bool


def counter_views(now: Situation) -> list[CounterView]:
    known = ((name, one) for name, one in now.rules.counters.items() if now.knowledge.count(secret=one.secret))
    return [CounterView(name, value_of(now, name), one.limit, one.secret) for name, one in known]


def deck_views(now: Situation) -> list[DeckView]:
    known = ((name, one) for name, one in now.rules.decks.items() if now.knowledge.count(secret=one.secret))
    return [
        DeckView(
            name, {card.name: left for card, left in zip(one.cards, cards_left(now, name), strict=True)}, one.secret
        )
        for name, one in known
    ]
