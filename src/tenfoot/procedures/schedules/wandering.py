"""The wandering monster check: a 1 on a die."""

from typing import Annotated

from tenfoot.model.fields import Sides, Turns, about
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling
from tenfoot.procedures.encounters import running
from tenfoot.procedures.schedules.base import Schedule

_CHECK = RollReason("encounter", "wandering.odds", secret=True)


class Pacing(Settings, frozen=True):
    empty_checks: Annotated[Turns, ruling("Suggest a d4 after so many empty checks in a row. 0 is never.")] = 0
    evasions: Annotated[Turns, ruling("Suggest a d4 after so many evasions in a row. 0 is never.")] = 0
    frequent: Annotated[Turns, ruling("Suggest a d8 after two encounters within so many turns. 0 is never.")] = 0
    deep_level: Annotated[Turns, ruling("Suggest a d12 from this level down. 0 is never.")] = 0
    apart: Annotated[Turns, ruling("The fewest turns between one suggestion and the next.")] = 36


class Wandering(Schedule, frozen=True, tag="wandering"):
    """A monster comes on a low roll."""

    chance: Annotated[Turns, about("The highest roll that brings a monster.")] = 1
    die: Annotated[Sides, about("The die for a check.")] = 6
    pacing: Annotated[Pacing, about("When to suggest another die.")] = Pacing()

    def check(self, ctx: Context) -> None:
        met = ctx.under(f"d{self.die}", self.chance, _CHECK)
        if self.pacing.deep_level and ctx.room.level >= self.pacing.deep_level:
            self._suggest(ctx, 12, "Deep levels have fewer wanderers")
        if self.pacing.empty_checks and self._in_a_row(ctx, "empty checks", self.pacing.empty_checks, again=not met):
            self._suggest(ctx, 4, "It has been quiet for a long time")
        if not met:
            return
        running.meet_wanderers(ctx)
        if self.pacing.frequent:
            if ctx.state.turn < ctx.marked("frequent until"):
                self._suggest(ctx, 8, "Encounters have been frequent")
            ctx.mark("frequent until", ctx.state.turn + self.pacing.frequent + 1)

    def ended(self, ctx: Context, *, evaded: bool) -> None:
        ctx.mark("empty checks", 0)  # Any encounter breaks the quiet, whether or not a check brought it.
        if self.pacing.evasions and self._in_a_row(ctx, "evasions", self.pacing.evasions, again=evaded):
            self._suggest(ctx, 4, "The party has avoided many encounters")

    def _in_a_row(self, ctx: Context, key: str, enough: int, *, again: bool) -> bool:
        ctx.mark(key, min(ctx.marked(key) + 1, enough) if again else 0)
        return ctx.marked(key) == enough

    def _suggest(self, ctx: Context, die: int, reason: str) -> None:
        given = ctx.marked(f"hint/d{die}")
        if die != self.die and not given and ctx.state.turn >= ctx.marked("next suggestion"):
            ctx.mark("next suggestion", ctx.state.turn + self.pacing.apart)
            ctx.hint(f"d{die}", f'{reason}. To check on a d{die}, say "set encounters.die {die}".')

    def explain(self) -> RuleTexts:
        yield from self.cadence("wandering.cadence")
        yield "wandering.odds", f"A monster comes on {self.chance}-in-{self.die}."
        if self.pacing != Pacing():
            yield "wandering.odds", "Another die may be suggested for pacing. Nothing changes until you accept."
