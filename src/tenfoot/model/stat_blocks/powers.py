"""Reads a monster's powers."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.model.monsters import Monster, Power
from tenfoot.model.stat_blocks.attacks import Routine


class Trait(NamedTuple):
    """Something that a book says of a monster under a name, as in "Poison: causes death"."""

    name: str
    text: str


def with_powers(monster: Monster, routine: Routine, traits: Sequence[Trait], special: str) -> Monster:
    powers = [Power(name=name, text=text) for name, text in traits]
    if special:
        powers.append(Power(name="Special", text=special))
    if routine.others:
        powers.append(Power(name="Other attacks", text=routine.others))
    return replace(monster, powers=tuple(powers))
