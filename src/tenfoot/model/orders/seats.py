"""Orders with which a player keeps their own character's sheet."""

from typing import Annotated

from msgspec import Meta

from tenfoot.model.orders.base import Order, Quantity


class Carry(Order, frozen=True):
    """Says how many of something a character has."""

    gear: Annotated[str, Meta(min_length=1)]
    number: Quantity
    when = "always"


class AmendNote(Order, frozen=True):
    number: Annotated[int, Meta(ge=1)]
    text: str = ""
    """Empty erases the note."""
    when = "always"
