"""Orders to search, and to deal with traps and things."""

from typing import Annotated

from msgspec import Meta, Struct

from tenfoot.model.dungeon import Item, Side
from tenfoot.model.orders.base import Aim, Free, Metals, Order, Progress, Quantity, TurnCount
from tenfoot.model.progress import Remainder


class Search(Order, frozen=True):
    aim: Aim = ""
    wall: Side = ""
    target: str = ""
    skill: str = ""
    again: bool = False
    sweep: bool = False
    lap: Progress = 0
    """In a sweep, how often each spot is to have been searched when it ends."""
    spots: Progress = 0
    stretch: TurnCount = 0
    """Which 10 feet of the wall, from 1. 0 is whichever has been searched least."""
    needs_light = True

    def left(self) -> Remainder:
        return Remainder("wall" if self.aim == "secrets" else "floor", self.spots)


class Examine(Search, frozen=True):
    pass


class AtTrap(Order, frozen=True):
    target: str = ""
    again: bool = False
    on: str = ""
    """The name of the thing or exit that it guards."""


class Disarm(AtTrap, frozen=True):
    allowed: bool = False


class Spring(AtTrap, frozen=True):
    pass


class PayCost(AtTrap, frozen=True):
    pass


class Listed(Struct, frozen=True):
    """A thing as the referee wrote it, with what that reads as if no such thing lies here."""

    words: str
    item: Item


class Take(Order, frozen=True):
    target: str = ""
    """Empty is all that is in sight."""
    listed: Annotated[tuple[Listed, ...], Meta(max_length=0)] = ()
    """The target as a list, for when it is not one thing that lies here."""


class Use(Order, frozen=True):
    target: str = ""


class Drop(Free, frozen=True):
    target: str
    """A thing that was taken, or else some gear."""
    gear: str = ""
    """The gear, if the target does not name it plainly."""
    number: int = 1


class DropCoins(Free, frozen=True):
    coins: Quantity | None = None
    """None is all of them."""
    metals: Metals = ()
