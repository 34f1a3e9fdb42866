"""The bases of every procedure's settings. A ruleset file is these classes, written as TOML."""

from collections.abc import Iterator
from functools import reduce
from importlib import import_module
from operator import or_
from pkgutil import iter_modules

from msgspec import Meta, Struct

RuleTexts = Iterator[tuple[str, str]]
"""Rule ids, each with a sentence of its text. An id may come more than once."""


class Settings(Struct, frozen=True):
    def explain(self) -> RuleTexts:
        """The rules that these settings make, with their numbers."""
        yield from ()

    def needs(self) -> tuple[str, ...]:
        """The figures that a sheet must be able to hold for these rules to work."""
        return ()

    def tables_called(self) -> tuple[str, ...]:
        return ()


class Mechanic(Settings, frozen=True, tag_field="mechanic"):
    """One of several ways to run a procedure. A ruleset picks it by its tag."""


def mechanics_beside(base: type[Mechanic]) -> object:
    """The union of the mechanics in the package of their base, so that a new one needs only its own file."""
    package = import_module(base.__module__.rpartition(".")[0])
    for module in iter_modules(package.__path__):
        import_module(f"{package.__name__}.{module.name}")
    return reduce(or_, sorted(base.__subclasses__(), key=lambda mechanic: str(mechanic.__struct_config__.tag)))


def time_taken(takes_turn: bool) -> str:
    return "a turn" if takes_turn else "no turn"


def ruling(text: str) -> Meta:
    """Describes a setting whose value in the built-in games is our choice and not theirs."""
    return Meta(description=text, extra={"ruling": True})
