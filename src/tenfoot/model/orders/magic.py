"""Orders for light, spells and timers."""

from tenfoot.model.orders.base import Duration, Free


class Kindle(Free, frozen=True):
    target: str = ""
    refill: bool = False


class Douse(Free, frozen=True):
    target: str = ""


class Cast(Free, frozen=True):
    spell: str
    target: str = ""
    span: Duration | None = None
    rolled: str = ""
    """Dice for its turns, in place of a span."""


class SetTimer(Free, frozen=True):
    name: str
    span: Duration
    secret: bool = False
    rolled: str = ""
    """Dice for how many times its span it runs. With no span, they give its turns."""
