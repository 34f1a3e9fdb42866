"""What a recap is made of, and a recap as plain text."""

from collections.abc import Iterable
from typing import NamedTuple

from tenfoot.words import sentence

MOST_ITEMS = 12


class RecapLine(NamedTuple):
    label: str
    text: str
    secret: bool = False
    """Whether the players together know nothing of it."""


class RecapPart(NamedTuple):
    heading: str
    lines: list[RecapLine]


class Recap(NamedTuple):
    title: str
    parts: list[RecapPart]


def listed(label: str, items: Iterable[str], *, secret: bool = False, most: int = MOST_ITEMS) -> list[RecapLine]:
    """One line for some items, or none if there are none. Of too many, it names the last."""
    shown = [item for item in items if item]
    if len(shown) > most:
        shown = [*shown[-most:], f"and {len(shown) - most:,} more"]
    return [RecapLine(label, sentence("; ".join(shown)), secret)] if shown else []


def recap_text(recap: Recap) -> str:
    lines = [recap.title]
    for part in recap.parts:
        lines += [f"{part.heading}:", *(f"  {line.label}: {line.text}" for line in part.lines)]
    return "\n".join(lines)
