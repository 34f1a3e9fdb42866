"""The checks that have no dice."""

from tenfoot.model.party import Character
from tenfoot.procedures.core.checks.base import BaseCheck, CheckRequest
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.situation import Situation


class Judged(BaseCheck, frozen=True, tag="judged"):
    """The referee says whether it works."""

    def attempt(self, ctx: Context, who: Character, request: CheckRequest) -> bool:
        stand_in = self.standing_in(ctx)
        if stand_in != self:
            return stand_in.attempt(ctx, who, request)
        return ctx.ask(f"{who.name} tries to {request.purpose}. Does it work?", who if ctx.solo else None)

    def standing_in(self, now: Situation) -> "BaseCheck":
        return now.rules.solo.judged if now.solo else self

    def __str__(self) -> str:
        return "the referee's judgement"


class Always(BaseCheck, frozen=True, tag="always"):
    """It works with no roll."""

    automatic = True

    def attempt(self, ctx: Context, who: Character, request: CheckRequest) -> bool:
        return True

    def __str__(self) -> str:
        return "no roll"


class Never(BaseCheck, frozen=True, tag="never"):
    """There is no such roll."""

    possible = False

    def attempt(self, ctx: Context, who: Character, request: CheckRequest) -> bool:
        return False

    def open_to(self, who: Character) -> bool:
        return False

    def __str__(self) -> str:
        return "no chance"
