"""Types for the values in users' files. Their limits drive checking, and their notes the manual."""

from typing import Annotated

from msgspec import Meta, Struct

MAX_TURNS = 10_000
MAX_FIGURE = 1_000_000

Name = Annotated[str, Meta(max_length=200)]
Text = Annotated[str, Meta(max_length=10_000)]
DiceText = Annotated[str, Meta(extra={"dice": True})]
"""Dice notation, or empty for none."""
Amount = Annotated[int, Meta(ge=0, le=MAX_FIGURE)]
Figure = Annotated[int, Meta(ge=-MAX_FIGURE, le=MAX_FIGURE)]
Turns = Annotated[int, Meta(ge=0, le=MAX_TURNS)]
Positive = Annotated[int, Meta(ge=1, le=MAX_TURNS)]
InSix = Annotated[int, Meta(ge=0, le=6)]
Sides = Annotated[int, Meta(ge=2, le=100)]


class Written(Struct, frozen=True, omit_defaults=True):
    """Something that an author wrote down. Play never changes it."""


def about(text: str) -> Meta:
    """What a field means, in words for the manual."""
    return Meta(description=text)
