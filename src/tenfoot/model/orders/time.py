"""Orders that pass time, or leave and come back."""

from typing import Annotated

from msgspec import Meta

from tenfoot.model.fields import MAX_TURNS
from tenfoot.model.orders.base import Duration, Order
from tenfoot.model.progress import Remainder


class Wait(Order, frozen=True):
    span: Duration = Duration(1)
    doing: str = ""

    def left(self) -> Remainder:
        return Remainder("turns", self.span.turns)


class Skip(Wait, frozen=True):
    """The rest of some minutes, under rules that make one check for them all."""


class Rest(Wait, frozen=True):
    alone = True


class Sleep(Rest, frozen=True):
    when = "at leisure"


class Hide(Order, frozen=True):
    alone = True


class Eat(Order, frozen=True):
    when = "at leisure"


class Tend(Order, frozen=True):
    patient: str


class Travel(Order, frozen=True):
    hours: Annotated[int, Meta(ge=1, le=MAX_TURNS)]
    when = "at leisure"
    alone = True

    def left(self) -> Remainder:
        return Remainder("hours", self.hours)


class Leave(Order, frozen=True):
    alone = True


class Return(Order, frozen=True):
    span: Duration
    room: str = ""
    """The room to come in by, if not the one that the party left."""
    when = "in town"
    alone = True


class Resupply(Order, frozen=True):
    when = "at leisure"
