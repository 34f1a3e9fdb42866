"""Orders that pause play and take it up again, and that set the calendar."""

from typing import Annotated

from msgspec import Meta

from tenfoot.model.fields import MAX_FIGURE
from tenfoot.model.orders.base import Correction


class Pause(Correction, frozen=True):
    solo_too = True
    alone = True


class Resume(Correction, frozen=True):
    solo_too = True
    alone = True


class SetDay(Correction, frozen=True):
    day: Annotated[int, Meta(ge=1, le=MAX_FIGURE)]


class SetHour(Correction, frozen=True):
    at: tuple[Annotated[int, Meta(ge=0, le=23)], Annotated[int, Meta(ge=0, le=59)]]
