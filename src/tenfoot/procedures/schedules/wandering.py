"""The wandering monster check: a 1 on a die."""

from collections.abc import Collection, Iterator
from typing import Annotated, Literal

from tenfoot.model.events.notices.encounters import DieSuggested
from tenfoot.model.fields import Name, Sides, Turns, about, limits
from tenfoot.model.marks import Mark, is_overland
from tenfoot.procedures.core.context import HINTED, Context, RollReason
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling
from tenfoot.procedures.encounters import running
from tenfoot.procedures.own_rules import counters
from tenfoot.procedures.schedules.base import Schedule

_CHECK = RollReason("encounter", "wandering.odds", secret=True)

_EMPTY_CHECKS = Mark("empty checks", known_to="referee", scope="crawl")
_EVASIONS = Mark("evasions", known_to="referee", scope="crawl")
_FREQUENT_UNTIL = Mark("frequent until", known_to="referee", scope="crawl")
_NEXT_SUGGESTION = Mark("next suggestion", known_to="referee", scope="crawl")


class Pacing(Settings, frozen=True):
    empty_checks: Annotated[Turns, ruling("The empty checks in a row after which a d4 is suggested. 0 is never.")] = 0
    evasions: Annotated[Turns, ruling("The evasions in a row after which a d4 is suggested. 0 is never.")] = 0
    frequent: Annotated[Turns, ruling("The turns within which two encounters suggest a d8. 0 is never.")] = 0
    deep_level: Annotated[Turns, ruling("The first level at which a d12 is suggested. 0 is never.")] = 0
    apart: Annotated[Turns, ruling("The fewest turns between one suggestion and the next.")] = 36


class Wandering(Schedule, frozen=True, tag="wandering"):
    """A monster comes on a low roll."""

    chance: Annotated[Turns, about("The highest roll that brings a monster.")] = 1
    die: Annotated[Sides, about("The die for a check.")] = 6
    deep_die: Annotated[
        int, limits(ge=0, le=100), about("The die on deep levels, as pacing counts them. 0 is the usual one.")
    ] = 0
    pacing: Annotated[Pacing, about("When to suggest another die.")] = Pacing()
    skip_chance: Annotated[
        Turns, about("The chance for the one check when minutes are skipped. With 0, they have the usual checks.")
    ] = 0
    counter: Annotated[Name, about("A counter that is added to the chance.")] = ""

    @property
    def skips(self) -> bool:
        return bool(self.skip_chance)

    def counters_read(self) -> tuple[str, ...]:
        return (self.counter,) if self.counter else ()

    def check(self, ctx: Context) -> None:
        if is_overland(ctx.state):  # The road has no depth, and needs no pacing.
            if ctx.under(f"d{self.die}", self.chance, _CHECK):
                running.meet_wanderers(ctx)
            return
        deep = self._is_deep(ctx)
        chance = self.skip_chance if ctx.closing == "skipping" else self.chance
        if self.counter:
            chance += counters.value_of(ctx, self.counter.lower())
        met = ctx.under(f"d{self.deep_die if deep and self.deep_die else self.die}", chance, _CHECK)
        if ctx.describes:
            self._pace_checks(ctx, deep=deep, met=met)
        if met:
            running.meet_wanderers(ctx)
        if met and ctx.describes and self.pacing.frequent:
            if ctx.state.turn < ctx.marked(_FREQUENT_UNTIL):
                self._suggest(ctx, 8, "frequent")
            ctx.mark(_FREQUENT_UNTIL, to=ctx.state.turn + self.pacing.frequent + 1)

    def _pace_checks(self, ctx: Context, *, deep: bool, met: bool) -> None:
        if deep:
            self._suggest(ctx, 12, "deep")
        if self.pacing.empty_checks and self._in_a_row(ctx, _EMPTY_CHECKS, self.pacing.empty_checks, again=not met):
            self._suggest(ctx, 4, "quiet")

    def ended(self, ctx: Context, *, evaded: bool) -> None:
        if not ctx.describes:  # Pacing only ever leads to a hint.
            return
        ctx.mark(_EMPTY_CHECKS, to=0)  # Any encounter breaks the quiet, whether or not a check brought it.
        if self.pacing.evasions and self._in_a_row(ctx, _EVASIONS, self.pacing.evasions, again=evaded):
            self._suggest(ctx, 4, "evasive")

    def _in_a_row(self, ctx: Context, mark: Mark, enough: int, *, again: bool) -> bool:
        ctx.mark(mark, to=min(ctx.marked(mark) + 1, enough) if again else 0)
        return ctx.marked(mark) == enough

    def _is_deep(self, ctx: Context) -> bool:
        return bool(self.pacing.deep_level) and ctx.room.level >= self.pacing.deep_level

    def _suggest(self, ctx: Context, die: int, reason: Literal["deep", "quiet", "frequent", "evasive"]) -> None:
        for_the_deep = reason == "deep" or (self.deep_die and self._is_deep(ctx))
        in_force = self.deep_die if for_the_deep and self.deep_die else self.die
        if die != in_force and not ctx.marked(HINTED, f"d{die}") and ctx.state.turn >= ctx.marked(_NEXT_SUGGESTION):
            ctx.mark(_NEXT_SUGGESTION, to=ctx.state.turn + self.pacing.apart)
            ctx.hint(DieSuggested(die, reason, "encounters.deep_die" if for_the_deep else "encounters.die"), f"d{die}")

    def mistakes(self, callings: Collection[str]) -> Iterator[tuple[tuple[str, ...], str]]:
        if self.deep_die == 1:
            yield ("deep_die",), "a die has 2 sides or more. For the usual die, give 0."

    def explain(self) -> RuleTexts:
        yield from self.cadence("wandering.cadence")
        yield "wandering.odds", f"A monster comes on {self.chance}-in-{self.die}."
        if self.counter:
            yield "wandering.odds", f"The count of {self.counter} is added to that chance."
        if self.skip_chance:
            yield "wandering.skip", f"Minutes that are skipped have one check, at {self.skip_chance}-in-{self.die}."
        if self.deep_die and self.pacing.deep_level:
            yield "wandering.odds", f"From level {self.pacing.deep_level} down, it is {self.chance}-in-{self.deep_die}."
        if self.pacing != Pacing():
            yield "wandering.odds", "Another die may be suggested for pacing. Nothing changes until you accept."
