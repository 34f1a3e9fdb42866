"""The wandering monster check: a 1 on a die."""

from typing import Annotated, Literal

from tenfoot.model.events.notices.encounters import DieSuggested
from tenfoot.model.fields import Sides, Turns, about
from tenfoot.model.marks import Mark
from tenfoot.procedures.core.context import HINTED, Context, RollReason
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling
from tenfoot.procedures.encounters import running
from tenfoot.procedures.schedules.base import Schedule

_CHECK = RollReason("encounter", "wandering.odds", secret=True)

_EMPTY_CHECKS = Mark("empty checks", known_to="referee", scope="crawl")
_EVASIONS = Mark("evasions", known_to="referee", scope="crawl")
_FREQUENT_UNTIL = Mark("frequent until", known_to="referee", scope="crawl")
_NEXT_SUGGESTION = Mark("next suggestion", known_to="referee", scope="crawl")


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
            self._suggest(ctx, 12, "deep")
        if self.pacing.empty_checks and self._in_a_row(ctx, _EMPTY_CHECKS, self.pacing.empty_checks, again=not met):
            self._suggest(ctx, 4, "quiet")
        if not met:
            return
        running.meet_wanderers(ctx)
        if self.pacing.frequent:
            if ctx.state.turn < ctx.marked(_FREQUENT_UNTIL):
                self._suggest(ctx, 8, "frequent")
            ctx.mark(_FREQUENT_UNTIL, to=ctx.state.turn + self.pacing.frequent + 1)

    def ended(self, ctx: Context, *, evaded: bool) -> None:
        ctx.mark(_EMPTY_CHECKS, to=0)  # Any encounter breaks the quiet, whether or not a check brought it.
        if self.pacing.evasions and self._in_a_row(ctx, _EVASIONS, self.pacing.evasions, again=evaded):
            self._suggest(ctx, 4, "evasive")

    def _in_a_row(self, ctx: Context, mark: Mark, enough: int, *, again: bool) -> bool:
        ctx.mark(mark, to=min(ctx.marked(mark) + 1, enough) if again else 0)
        return ctx.marked(mark) == enough

    def _suggest(self, ctx: Context, die: int, reason: Literal["deep", "quiet", "frequent", "evasive"]) -> None:
        given = ctx.marked(HINTED, f"d{die}")
        if die != self.die and not given and ctx.state.turn >= ctx.marked(_NEXT_SUGGESTION):
            ctx.mark(_NEXT_SUGGESTION, to=ctx.state.turn + self.pacing.apart)
            ctx.hint(DieSuggested(die, reason), f"d{die}")

    def explain(self) -> RuleTexts:
        yield from self.cadence("wandering.cadence")
        yield "wandering.odds", f"A monster comes on {self.chance}-in-{self.die}."
        if self.pacing != Pacing():
            yield "wandering.odds", "Another die may be suggested for pacing. Nothing changes until you accept."
