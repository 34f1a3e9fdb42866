"""The order in which harm falls on a declared sheet."""

from typing import Annotated

from tenfoot.model.fields import Name, Turns, about, limits
from tenfoot.procedures.core.checks import ALWAYS, Check
from tenfoot.procedures.core.settings import Settings


class HarmOrder(Settings, frozen=True):
    armour: Annotated[Name, about("The figure that is taken off the damage of every attack.")] = ""
    order: Annotated[
        tuple[Name, ...], limits(min_length=1), about("The figures that harm comes off. Each takes what the last left.")
    ] = ("hp",)
    save: Annotated[Check, about("The roll to stay up, when harm goes past the first of them.")] = ALWAYS
    traps: Annotated[Name, about("The figure that a trap's damage goes straight to, with no save to stay up.")] = ""
    dying_turns: Annotated[Turns, about("The turns until someone who is down dies untended. 0 is never.")] = 6
