"""Orders to move."""

from typing import Annotated

from msgspec import Meta

from tenfoot.model.orders.base import MAX_FEET, Free, Order, Progress, TurnCount
from tenfoot.model.progress import Remainder


class Go(Order, frozen=True):
    target: str = ""
    running: bool = False
    onward: tuple[str, ...] = ()
    """Exits to take after this one."""
    to_room: bool = False
    """Whether the target is a room and never an exit, as when it was tapped on the map."""
    new_way: bool = False
    """Whether the party goes straight to that room, by a way that only the referee's book has."""
    alone = True
    needs_light = True


class Stride(Go, frozen=True):
    """A distance with no map."""

    feet: Annotated[int, Meta(ge=0, le=MAX_FEET)] = 0
    rooms: TurnCount = 0
    back: bool = False
    hazardous: bool = False
    covered: Progress = 0

    def left(self) -> Remainder:
        return Remainder("feet", self.feet) if self.feet else Remainder("rooms", self.rooms)


class Follow(Go, frozen=True):
    """The rest of a route that is already chosen."""

    route: tuple[str, ...] = ()
    feet: int = 0

    def left(self) -> Remainder:
        return Remainder("passage", self.feet) if self.feet else Remainder("route", len(self.route))


class SetPace(Free, frozen=True):
    pace: str


class SetStealth(Free, frozen=True):
    on: bool


class MakeNoise(Order, frozen=True):
    pass
