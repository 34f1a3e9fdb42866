"""Orders that call, play and end an encounter."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tenfoot.model.monsters import MAX_GROUPS
from tenfoot.model.orders.base import Bait, Correction, InEncounter, Order
from tenfoot.model.progress import Remainder


class Talk(InEncounter, frozen=True):
    pass


class Fight(InEncounter, frozen=True):
    to_the_end: bool = False
    luck: bool = False
    last = True

    def left(self) -> Remainder:
        return Remainder("fight")


class Withdraw(InEncounter, frozen=True):
    pass


class Flee(InEncounter, frozen=True):
    target: str = ""
    bait: Bait = ""
    alone = True


class TurnUndead(InEncounter, frozen=True):
    level: Annotated[int, Meta(ge=0, le=99)] = 0
    """For a cleric whose sheet is on paper."""


class RemoveFoe(InEncounter, frozen=True):
    target: str
    fled: bool = False
    """Whether it runs away, and is not slain."""
    referee_only = True


class Seek(Order, frozen=True):
    alone = True


class EndEncounter(InEncounter, frozen=True):
    outcome: Literal["settled", "cancelled", "peace", "won"] = "settled"
    referee_only = True
    solo_too = True


class Block(InEncounter, frozen=True):
    target: str
    referee_only = True


class CalledGroup(Struct, frozen=True, omit_defaults=True):
    monster: Annotated[str, Meta(min_length=1)]
    number: str = "1"
    level: Annotated[int, Meta(ge=0, le=99)] = 0
    lair: str = ""
    """The id of the room that they have come from."""
    leader: str = ""
    faction: str = ""
    stats: str = ""
    """A stat block, as it is printed."""


class CallEncounter(Correction, frozen=True):
    groups: Annotated[tuple[CalledGroup, ...], Meta(max_length=MAX_GROUPS)] = ()
    """With none, it is the room's occupants or a wandering monster."""
    in_lair: bool = False
    from_stock: bool = False
    """Whether the stock table is to say what they are."""

    when = "in play"
    names_monsters = True


class SetLevel(Correction, frozen=True):
    group: Annotated[int, Meta(ge=0, lt=MAX_GROUPS)]
    """Its place among the groups that stand, from 0."""
    level: Annotated[int, Meta(ge=1, le=99)]
    when = "encounter"


class SetDisguise(Correction, frozen=True):
    group: Annotated[int, Meta(ge=0, lt=MAX_GROUPS)]
    """Its place among the groups that stand, from 0."""
    disguise: Annotated[str, Meta(max_length=200)] = ""
    """With none, the group is revealed."""
    when = "encounter"


class SetAttitude(Correction, frozen=True):
    faction: Annotated[str, Meta(min_length=1)]
    temper: str


class CallCheck(Correction, frozen=True):
    when = "exploring"


class Alarm(Correction, frozen=True):
    when = "in play"
