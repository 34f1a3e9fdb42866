"""What can happen. Events are stored for good: keep every tag and field, and give a new field a default.

A field that format 1 filled with a sentence is left empty now, and facts stand beside it.
Applying an event never consults the rules, so a change of rules cannot rewrite the past.
"""

from collections.abc import Iterator

from tenfoot.model.events import (
    advancement,
    clock,
    edits,
    encounters,
    notices,
    party,
    places,
    sessions,
    sites,
    table,
    town,
)
from tenfoot.model.events.base import Event

__all__ = [
    "Event",
    "advancement",
    "clock",
    "edits",
    "encounters",
    "kinds",
    "notices",
    "party",
    "places",
    "sessions",
    "sites",
    "table",
    "town",
]


def kinds(base: type[Event] = Event) -> Iterator[type[Event]]:
    """Every class of event that can be stored."""
    for kind in base.__subclasses__():
        if kind.__struct_config__.tag:
            yield kind
        yield from kinds(kind)
