"""Notices of dealings in town. A sum is in coppers, and `coin` is what the game calls a gold piece's worth."""

from tenfoot.model.coins import Coins
from tenfoot.model.events.base import Notice
from tenfoot.model.party import Who


class Bought(Notice, frozen=True, tag="bought"):
    who: Who
    gear: str
    number: int
    coppers: int
    coin: str


class Sold(Notice, frozen=True, tag="sold"):
    things: tuple[str, ...]
    coppers: int
    coin: str
    number: int = 1
    """How many, of some gear."""


class Spent(Notice, frozen=True, tag="spent"):
    who: Who | None
    on: str
    coppers: int
    coin: str


class Shared(Notice, frozen=True, tag="shared"):
    shares: tuple[tuple[Who, int], ...]
    """What each is given, in coppers."""
    left: int
    coin: str


class MoneyPassed(Notice, frozen=True, tag="money_passed"):
    """From one purse to another. Nobody stands for the party's."""

    who: Who | None
    to: Who | None
    coins: Coins


class Fetched(Notice, frozen=True, tag="fetched"):
    who: Who
    coins: Coins
    thing: str = ""


class KitChanged(Notice, frozen=True, tag="kit_changed"):
    who: Who
    gear: str
    number: int


class Resupplied(Notice, frozen=True, tag="resupplied"):
    coppers: int
    coin: str
    on_credit: int
    unpriced: tuple[str, ...]
    """Gear that was replaced for nothing, since it has no price."""


class DebtPaid(Notice, frozen=True, tag="debt_paid"):
    coppers: int
    left: int
    coin: str


class DaysPaid(Notice, frozen=True, tag="days_paid"):
    days: int
    provisions: int
    upkeep: int
    wages: int
    coin: str


class WentHungry(Notice, frozen=True, tag="went_hungry"):
    hungry: tuple[tuple[Who, int], ...]
    """Each who had neither food nor money, and for how many days."""


class WagesUnpaid(Notice, frozen=True, tag="wages_unpaid"):
    who: Who
    coppers: int
    coin: str


class PaidOff(Notice, frozen=True, tag="paid_off"):
    who: Who
    coppers: int
    coin: str


class Buried(Notice, frozen=True, tag="buried"):
    who: Who
