"""Orders for the actions, counters and decks that a ruleset adds."""

from typing import Annotated

from msgspec import Meta

from tenfoot.model.fields import MAX_FIGURE
from tenfoot.model.orders.base import Correction, Free, Progress
from tenfoot.model.progress import Remainder


class Act(Free, frozen=True):
    action: str
    """As typed, so it may end with the name of a door."""
    target: str = ""
    again: bool = False
    turns: Progress = 0

    def left(self) -> Remainder:
        return Remainder("turns", self.turns)


class SetCounter(Correction, frozen=True):
    target: str
    value: Annotated[int, Meta(ge=-MAX_FIGURE, le=MAX_FIGURE)]


class Reset(Correction, frozen=True):
    target: str
