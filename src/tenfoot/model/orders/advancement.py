"""Orders about experience and ticks."""

from typing import Annotated

from msgspec import Meta

from tenfoot.model.fields import MAX_XP
from tenfoot.model.orders.base import Correction, Free


class Award(Correction, frozen=True):
    xp: Annotated[int, Meta(ge=-MAX_XP, le=MAX_XP)]
    target: str = ""
    """Empty is the whole party, who share it."""
    each: bool = False
    """Whether they each get that much instead."""

    when = "in play"


class AwardTick(Correction, frozen=True):
    target: str
    skill: str

    when = "in play"


class Improve(Free, frozen=True):
    """Puts some ticked skills first among those that the next rest will try."""

    skills: Annotated[tuple[str, ...], Meta(min_length=1)]
