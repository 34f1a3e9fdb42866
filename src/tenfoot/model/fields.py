"""Types for the values in users' files. Their limits drive checking, and their notes the manual."""

from typing import Annotated

from msgspec import Meta, Struct

MAX_TURNS = 10_000
MAX_TIMER_DAYS = 3650
MAX_FIGURE = 1_000_000
MAX_XP = 100_000_000


def about(text: str) -> Meta:
    """What a field means. A setting is called by the first sentence, so that must be a name that stands alone."""
    return Meta(description=text)


def limits(**bounds: int) -> Meta:
    """Bounds for a user's file: ge, le, min_length or max_length.

    They are notes for the file checker and not msgspec's own constraints, which would also apply to
    stored crawls. No limit, now or later, may keep a saved crawl from opening.
    """
    return Meta(extra=bounds)


Name = Annotated[str, limits(max_length=200)]
Text = Annotated[str, limits(max_length=10_000)]
LongText = Annotated[str, limits(max_length=4_000_000)]
"""As much as a book may hold."""
DiceText = Annotated[str, Meta(extra={"dice": True})]
"""Dice notation, or empty for none."""
Amount = Annotated[int, limits(ge=0, le=MAX_FIGURE)]
Figure = Annotated[int, limits(ge=-MAX_FIGURE, le=MAX_FIGURE)]
Turns = Annotated[int, limits(ge=0, le=MAX_TURNS)]
Positive = Annotated[int, limits(ge=1, le=MAX_TURNS)]
InSix = Annotated[int, limits(ge=0, le=6)]
Sides = Annotated[int, limits(ge=2, le=100)]


class Written(Struct, frozen=True, omit_defaults=True):
    """Something that an author wrote down. Play never changes it."""
