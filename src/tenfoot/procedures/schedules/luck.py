"""The encounter check as a test that one character may take or refuse."""

from typing import Annotated

from tenfoot.model.fields import about
from tenfoot.procedures.core.checks import Check, CheckRequest, Luck, Stakes
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.settings import RuleTexts
from tenfoot.procedures.encounters import running
from tenfoot.procedures.schedules.base import Schedule

_TEST = CheckRequest("encounter", "encounter.luck", stakes=Stakes("to avoid an encounter", "an encounter"))


class ByLuck(Schedule, frozen=True, tag="luck"):
    """A character is drawn, and an encounter comes unless they pass a test."""

    test: Annotated[Check, about("What the character drawn must pass.")] = Luck()

    in_the_open = True

    def check(self, ctx: Context) -> None:
        # Every character has the same number of tokens in the stack, and hirelings have no Luck to test.
        able = ctx.state.party.able() or ctx.state.party.living()
        stack = [one for one in able if not one.hireling] or able
        reason = RollReason("draw", "encounter.luck", label="who is tested", results=tuple(one.name for one in stack))
        if not self.test.attempt(ctx, stack[ctx.pick(len(stack), reason)], _TEST):
            running.meet_wanderers(ctx)

    def explain(self) -> RuleTexts:
        yield from self.cadence("encounter.luck")
        yield "encounter.luck", f"Draw a character for {self.test}. A failure or a refusal is an encounter."
