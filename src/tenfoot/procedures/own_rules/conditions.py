"""What a lasting condition, such as being poisoned, does to a character's rolls."""

from collections.abc import Collection, Iterator, Sequence
from typing import Annotated

from msgspec import field

from tenfoot.model.advantage import Advantage
from tenfoot.model.fields import Figure, Name, about, limits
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

    figures: Annotated[
        tuple[Name, ...], about("If any are given, it changes only the rolls that go by one of them.")
    ] = ()

    def changes(self, roll_kind: RollKind, rolled_by: Sequence[str]) -> bool:
        return roll_kind in self.on and (not self.figures or any(name in self.figures for name in rolled_by))

    def needs(self) -> tuple[str, ...]:
        return self.figures

    def mistakes(self, callings: Collection[str]) -> Iterator[tuple[tuple[str, ...], str]]:
        if self.advantage == "neither" and not self.modifier:
            mend = 'Give it a "modifier" or a "with". A condition that is only a name need not be listed.'
            yield (), f"it changes no roll. {mend}"

    def __str__(self) -> str:
        changes: list[str] = [] if self.advantage == "neither" else [self.advantage]
        changes += [f"{self.modifier:+}"] if self.modifier else []
        by = f" by {listing(map(str.title, self.figures), 'or')}" if self.figures else ""
        return f"{listing(changes)} on {listing(_ROLLS[kind] for kind in self.on)}{by}"
