"""Limits on trying the same thing twice."""

from typing import Literal

from tenfoot.errors import Refused
from tenfoot.model.marks import Mark
from tenfoot.model.party import Character
from tenfoot.procedures.core.context import Context

Tries = Literal["any", "once", "once a level"]


def has_tried(ctx: Context, mark: Mark, thing: str, who: Character, tries: Tries) -> bool:
    """Whether they have had all their tries. The stand-in is many people, so it never has."""
    level = ctx.marked(mark, thing, who.id) if tries != "any" and who.id else 0
    return bool(level) and not (tries == "once a level" and who.level > level)


def tried(ctx: Context, mark: Mark, thing: str, who: Character, tries: Tries, what: str) -> Refused | None:
    """The objection to another try, if there is one."""
    if not has_tried(ctx, mark, thing, who, tries):
        return None
    until = "until they gain a level" if tries == "once a level" else "again"
    return Refused(f"{who.name} has tried {what}, and cannot {until}. Someone else may.", code="cannot_act")


def unskilled(who: Character, task: str, rule: str) -> Refused:
    return Refused(f"{who.name} has no skill {task}.", code="cannot_act", typing=f'See "rule {rule}".')


def note_try(ctx: Context, mark: Mark, thing: str, who: Character, tries: Tries) -> None:
    if tries != "any":
        ctx.mark(mark, thing, who.id, to=who.level)


def describe_tries(tries: Tries) -> str:
    return "" if tries == "any" else f" Each character may try {tries}."
