"""Orders at a door."""

from typing import Annotated

from msgspec import Meta

from tenfoot.model.orders.base import Order, Progress
from tenfoot.model.progress import Remainder


class AtDoor(Order, frozen=True):
    target: str = ""
    again: bool = False
    skill: str = ""


class OpenDoor(AtDoor, frozen=True):
    pass


class CloseDoor(AtDoor, frozen=True):
    pass


class SpikeDoor(AtDoor, frozen=True):
    pass


class UnlockDoor(AtDoor, frozen=True):
    pass


class PickLock(AtDoor, frozen=True):
    pass


class ForceDoor(AtDoor, frozen=True):
    pass


class BreakLock(AtDoor, frozen=True):
    pass


class BashDoor(AtDoor, frozen=True):
    passage: Annotated[str, Meta(max_length=0)] = ""
    """The door already being worked on."""
    turns: Progress = 0

    def left(self) -> Remainder:
        return Remainder("door", self.turns)


class Inspect(AtDoor, frozen=True):
    pass


class Listen(AtDoor, frozen=True):
    around: bool = False
    """For distant sounds, and at no door."""

    last = True
