"""Orders between expeditions. With `who`, money is that character's own before it is the party's."""

from typing import Annotated

from msgspec import Meta

from tenfoot.model.fields import MAX_FIGURE
from tenfoot.model.orders.base import Duration, Order

MAX_KIT = 1000

MoneyText = Annotated[str, Meta(max_length=100)]
"""A sum as people write it, such as "50" or "3 gp 5 sp"."""
_Named = Annotated[str, Meta(min_length=1, max_length=200)]


class InTown(Order, frozen=True):
    when = "in town"


class Stay(InTown, frozen=True):
    span: Duration
    resupply: bool = False
    alone = True


class Buy(InTown, frozen=True):
    gear: _Named
    number: Annotated[int, Meta(ge=1, le=MAX_FIGURE)] = 1
    price: MoneyText = ""
    """For the lot, where the referee or a solo player names it."""


class Sell(InTown, frozen=True):
    target: str = ""
    """A thing, or so much gear. Empty is every valuable."""
    price: MoneyText = ""


class Spend(InTown, frozen=True):
    money: MoneyText
    on: str = ""


class Share(InTown, frozen=True):
    money: MoneyText = ""
    """Empty is all of the party's purse."""
    to: str = ""
    """Empty is everyone."""
    sell_first: bool = False
    alone = True


class Pool(InTown, frozen=True):
    """A character puts their own money into the party's purse."""

    money: MoneyText = ""


class Stow(InTown, frozen=True):
    alone = True


class Fetch(InTown, frozen=True):
    """Someone takes money, or else a thing, out of town and into their pack."""

    money: MoneyText = ""
    thing: str = ""


class SetKit(Order, frozen=True):
    gear: _Named
    number: Annotated[int, Meta(ge=0, le=MAX_KIT)]
    when = "always"


class Hire(InTown, frozen=True):
    name: str = ""
    calling: str = ""


class Bury(InTown, frozen=True):
    target: _Named
    alone = True
