"""What a button or a form carries: the order that it sends, the key that presses it, and the words on it."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from tenfoot.model import orders as o
from tenfoot.model.orders import Order
from tenfoot.views.offers import Offer

HOTKEYS: dict[Order, str] = {
    o.Wait(): "t", o.Rest(o.Duration()): "r", o.Go(): "m", o.Search(): "s", o.Search("traps"): "s",
    o.Search("secrets"): "w", o.Listen(): "l", o.ForceDoor(): "f", o.Talk(): "p", o.Fight(): "f",
    o.Fight(to_the_end=True): "F", o.Flee(): "x", o.EndEncounter(): "e", o.Hide(): "h", o.Seek(): "k",
}  # fmt: skip


def as_sent(order: Order | Mapping[str, Any]) -> str:
    """An order, or the part of one that a form starts from, as JSON. It is also the key of the order's odds."""
    return msgspec.json.encode(msgspec.to_builtins(order), order="sorted").decode()


def needs_its_words(offer: Offer) -> bool:
    """Whether its `roll` says what it is for, and so shows with the odds off too."""
    explained = o.Cast | o.CallEncounter | o.Examine | o.PayCost | o.Spring
    return isinstance(offer.order, explained) or offer.order == o.EndEncounter()


def in_a_row(offers: Sequence[Offer]) -> list[Offer]:
    """The two of a subject's offers that stand beside its name. Those that can work come first."""
    return sorted((offer for offer in offers if offer.likely), key=lambda offer: bool(offer.why_not))[:2]
