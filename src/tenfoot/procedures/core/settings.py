"""The bases of every procedure's settings. A ruleset file is these classes, written as TOML."""

from collections.abc import Collection, Iterator
from typing import Literal

from msgspec import Meta, Struct
from msgspec.structs import astuple

from tenfoot.model.effects import Effect, RollEffect, SignsEffect, nested
from tenfoot.model.party import Character

RuleTexts = Iterator[tuple[str, str]]
"""Rule ids, each with a sentence of its text. An id may come more than once."""

BUSINESS = "business"
"""The ruleset's table of what inhabitants do all day, for signs of them."""

FigureKind = Literal["score", "die"]
_Place = tuple[str | int, ...]


class Settings(Struct, frozen=True):
    def explain(self) -> RuleTexts:
        """The rules that these settings make, with their numbers."""
        yield from ()

    def needs(self) -> tuple[str, ...]:
        """The figures that a sheet must be able to hold for these rules to work."""
        return ()

    def tables_called(self) -> tuple[str, ...]:
        """The ruleset's tables that these rules roll on."""
        effects = [effect for effect, _ in nested(self.all_effects())]
        tables = tuple(effect.table for effect in effects if isinstance(effect, RollEffect))
        return (*tables, BUSINESS) if any(isinstance(effect, SignsEffect) for effect in effects) else tables

    def counters_read(self) -> tuple[str, ...]:
        """The ruleset's counters that these rules depend on."""
        return ()

    def needs_as(self) -> dict[str, FigureKind]:
        """Those of them that must be of one kind. Two games may use one name for a score and for a die."""
        return {}

    def all_effects(self) -> Iterator[Effect]:
        """The effects that these settings can have."""
        yield from ()

    def by_level(self, who: Character) -> dict[str, int]:
        """The figures that these rules give someone for their class and level."""
        return {}

    def mistakes(self, callings: Collection[str]) -> Iterator[tuple[tuple[str, ...], str]]:
        """Each key whose value cannot work, with the reason and the mend. `callings` are the game's classes."""
        yield from ()


class Mechanic(Settings, frozen=True, tag_field="mechanic"):
    """One of several ways to run a procedure. A ruleset picks it by its tag."""


def settings_within(value: object, place: _Place = ()) -> Iterator[tuple[_Place, Settings]]:
    """Every group of settings, however deep it lies, with its keys."""
    if isinstance(value, Settings):
        yield place, value
        value = dict(zip(value.__struct_encode_fields__, astuple(value), strict=True))
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, tuple) else ()
    for key, part in inner:
        yield from settings_within(part, (*place, key))


def time_taken(takes_turn: bool) -> str:
    return "a turn" if takes_turn else "no turn"


def ruling(text: str) -> Meta:
    """Describes a setting whose value in the built-in games is our choice and not theirs."""
    return Meta(description=text, extra={"ruling": True})
