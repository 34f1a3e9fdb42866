"""What every order has, and the types of their fields."""

import re
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from tenfoot.model.coins import Metal
from tenfoot.model.fields import MAX_FIGURE, MAX_TURNS
from tenfoot.model.progress import Remainder

When = Literal["exploring", "at leisure", "encounter", "outside", "in town", "in play", "always"]
"""Exploring is inside with no encounter; at leisure is that or outside; in town is outside and on no journey; in play
is until a wipe."""
Likelihood = Literal["even", "likely", "unlikely"]
Aim = Literal["", "traps", "treasure", "secrets"]
Bait = Literal["", "treasure", "food"]
Part = Literal["room", "door", "trap", "thing", "monsters"]
DoorState = Literal[
    "open", "shut", "closed", "locked", "unlocked", "stuck", "unstuck", "barred", "unbarred", "changed", "breakable"
]  # fmt: skip

MAX_FEET = 100_000

TurnCount = Annotated[int, Meta(ge=0, le=MAX_TURNS)]
Quantity = Annotated[int, Meta(ge=0, le=MAX_FIGURE)]
Metals = tuple[tuple[Metal, Quantity], ...]
"""How many coins are of each stated metal."""
Progress = Annotated[int, Meta(ge=0, le=0)]
"""How far an order has got. Only a procedure sets it, in what it leaves for the next step."""


def _tag(class_name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", class_name).lower()


class Order(
    Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="do", tag=_tag
):
    who: str = ""

    when: ClassVar[When] = "exploring"
    referee_only: ClassVar[bool] = False
    solo_too: ClassVar[bool] = False
    """Whether a solo player may give it, though it is otherwise the referee's alone."""
    alone: ClassVar[bool] = False
    """Whether the whole party does it, so that it cannot share a line."""
    reads_files: ClassVar[bool] = False
    """Whether a reader of files must see to it before any procedure can."""
    names_monsters: ClassVar[bool] = False
    """Whether it may name a monster that is to be looked for in the bestiaries."""
    needs_light: ClassVar[bool] = False
    last: ClassVar[bool] = False
    """Whether it waits to hear what else is done in a shared turn."""

    def left(self) -> Remainder:
        """For an order cut short, how much of it remains."""
        return Remainder("task")


class Correction(Order, frozen=True):
    """The referee's last word."""

    when: ClassVar[When] = "always"
    referee_only = True


class InEncounter(Order, frozen=True):
    when = "encounter"


class Free(Order, frozen=True):
    """Takes no time, and can be done anywhere."""

    when = "in play"


class Duration(Struct, frozen=True, omit_defaults=True):
    """A length of time as it was typed."""

    turns: TurnCount = 0
    minutes: Annotated[int, Meta(ge=0)] = 0

    def in_turns(self, length: int) -> int:
        return self.turns - (-self.minutes // length)

    def in_minutes(self, length: int) -> int:
        return self.minutes + self.turns * length
