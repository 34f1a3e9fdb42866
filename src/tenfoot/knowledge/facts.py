"""Turns an event's fields into facts: plain values that JSON can hold."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from tenfoot.model.party import Who

Facts = dict[str, Any]
FactsOf = Callable[[Any], Facts]


_PLAIN = frozenset((str, int, bool, type(None)))


def plain(value: Any) -> Any:
    """Someone becomes their name, since ids mean nothing outside the engine."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, Who):
        return value.name
    if isinstance(value, Struct):
        value = asdict(value)
    if isinstance(value, dict):
        return {key: plain(inner) for key, inner in value.items()}
    return [plain(inner) for inner in value]


def named(*same: str, **renamed: str) -> FactsOf:
    """The facts that are these fields of an event, under their own names or under others."""
    fields = (*((name, name) for name in same), *renamed.items())

    def facts_of(event: Any) -> Facts:
        facts = {}
        for fact, field in fields:
            value = getattr(event, field)
            facts[fact] = value if type(value) in _PLAIN else plain(value)
        return facts

    return facts_of


NO_FACTS = named()
