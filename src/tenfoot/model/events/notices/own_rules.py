"""Notices of the actions, counters and decks that a ruleset adds."""

from tenfoot.model.events.base import Notice
from tenfoot.model.party import Who


class ActionTaken(Notice, frozen=True, tag="action_taken"):
    who: Who
    action: str
    at: str = ""
    """The title of the door that it is done at."""


class CounterChanged(Notice, frozen=True, tag="counted"):
    counter: str
    now: int
    limit: int | None


class CardDrawn(Notice, frozen=True, tag="card_drawn"):
    deck: str
    card: str
    left: int


class CardsAdded(Notice, frozen=True, tag="cards_added"):
    deck: str
    card: str
    number: int


class DeckShuffled(Notice, frozen=True, tag="deck_shuffled"):
    deck: str
    cards: int


class TableReset(Notice, frozen=True, tag="table_reset"):
    table: str
