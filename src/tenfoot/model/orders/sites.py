"""Orders to go to another dungeon, and to restock one."""

from typing import Annotated, Literal

from msgspec import Meta

from tenfoot.model.dungeon import Dungeon
from tenfoot.model.events.sites import SiteAdded
from tenfoot.model.orders.base import Correction, Order, Progress, TurnCount
from tenfoot.model.orders.encounters import CalledGroup
from tenfoot.model.progress import Remainder

VisitKind = Literal["", "library", "generated", "unmapped"]
"""With none, the name is looked for in the campaign, among files and in the library."""
USUAL_ROOMS = 20


class _Visiting(Order, frozen=True, kw_only=True):
    hours: TurnCount | None = None
    """The journey's length. With none, it is what was last given between the two dungeons."""
    when = "at leisure"
    referee_only = True
    solo_too = True
    alone = True


class Visit(_Visiting, frozen=True):
    name: str = ""
    kind: VisitKind = ""
    rooms: Annotated[int, Meta(ge=0)] = USUAL_ROOMS
    level: Annotated[int, Meta(ge=0)] = 0
    """How deep a generated dungeon begins. With 0, it suits the party."""
    reads_files = True


class VisitGiven(Visit, frozen=True, kw_only=True):
    """A visit to a dungeon that a program holds."""

    dungeon: Dungeon


class HeadFor(_Visiting, frozen=True):
    """A `Visit`, once its dungeon has been found."""

    site: str
    added: SiteAdded | None = None


class TravelOn(Order, frozen=True):
    """Go on with the journey in hand."""

    hours: Progress = 0
    when = "outside"
    alone = True

    def left(self) -> Remainder:
        return Remainder("hours", self.hours)


class TurnBack(Order, frozen=True):
    when = "outside"
    alone = True


class Restock(Correction, frozen=True):
    """Accept the proposal."""

    when = "at leisure"
    alone = True


class RestockAndReturn(Correction, frozen=True):
    when = "in town"
    alone = True


class ChangeRefill(Correction, frozen=True):
    room: Annotated[str, Meta(min_length=1)]
    groups: tuple[CalledGroup, ...] = ()
    """With none, the room stays empty."""
    by_id: bool = False
    """Whether `room` is an id, as a page has it, and not the referee's number."""
    names_monsters = True


class LeaveDoorOpen(Correction, frozen=True):
    door: str = ""
    """A passage's id, or its two rooms as in "3 to 4". Empty for every door in the proposal."""


class DeclineRestocking(Correction, frozen=True):
    pass
