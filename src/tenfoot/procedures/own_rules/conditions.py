"""What a lasting condition, such as being poisoned, does to a character's rolls."""

from collections.abc import Collection, Iterator
from typing import Annotated

from msgspec import field

from tenfoot.model.advantage import Advantage
from tenfoot.model.fields import Figure, about, limits
from tenfoot.procedures.core.context import RollKind
from tenfoot.procedures.core.settings import Settings
from tenfoot.words import listing

_ROLLS: dict[RollKind, str] = {
    "check": "checks", "listen": "listening", "save": "saves", "attack": "attacks", "damage": "damage",
}  # fmt: skip


class NamedCondition(Settings, frozen=True):
    advantage: Annotated[Advantage, about("Whether it gives advantage or disadvantage. Damage has neither.")] = field(
        default="neither", name="with"
    )
    modifier: Annotated[Figure, about("What it adds to rolls.")] = 0
    on: Annotated[tuple[RollKind, ...], limits(min_length=1), about("The rolls that it changes.")] = (
        "check",
        "listen",
        "save",
        "attack",
    )

    def mistakes(self, callings: Collection[str]) -> Iterator[tuple[tuple[str, ...], str]]:
        if self.advantage == "neither" and not self.modifier:
            yield (), 'it changes no roll. Give it a "modifier", or with = "advantage" or "disadvantage".'

    def __str__(self) -> str:
        changes: list[str] = [] if self.advantage == "neither" else [self.advantage]
        changes += [f"{self.modifier:+}"] if self.modifier else []
        return f"{listing(changes)} on {listing(_ROLLS[kind] for kind in self.on)}"
