"""Limits on trying the same thing twice."""

from typing import Literal

from tenfoot.model.marks import Mark
from tenfoot.model.party import Character
from tenfoot.procedures.core.context import Context

Tries = Literal["any", "once", "once a level"]


def tried(ctx: Context, mark: Mark, thing: str, who: Character, tries: Tries, what: str) -> str:
    """The reason that they may not try again, or nothing. The stand-in is many people, so it always may."""
    level = ctx.marked(mark, thing, who.id) if tries != "any" and who.id else 0
    if not level or (tries == "once a level" and who.level > level):
        return ""
    until = "until they gain a level" if tries == "once a level" else "again"
    return f"{who.name} has tried {what}, and cannot {until}. Someone else may."


def note_try(ctx: Context, mark: Mark, thing: str, who: Character, tries: Tries) -> None:
    if tries != "any":
        ctx.mark(mark, thing, who.id, to=who.level)


def describe_tries(tries: Tries) -> str:
    return "" if tries == "any" else f" Each character may try {tries}."
