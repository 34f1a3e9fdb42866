"""The checks of Skill and of Luck."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.events.party import FigureChanged
from tenfoot.model.events.table import Modifier
from tenfoot.model.fields import Amount, Name, about
from tenfoot.model.party import Character, mention
from tenfoot.procedures.advancement import ticks
from tenfoot.procedures.core.advantage import on_balance
from tenfoot.procedures.core.checks.base import CheckRequest, RolledCheck
from tenfoot.procedures.core.context import Context, RollReason, total_of
from tenfoot.procedures.core.settings import ruling
from tenfoot.words import find, listing


class Skill(RolledCheck, frozen=True, tag="skill"):
    """2d6 at or under Skill plus a rank, or 2d6 plus that total against an opponent's."""

    skills: Annotated[tuple[Name, ...], about("The skills that fit. Any other needs the referee's leave.")] = ()
    versus: Annotated[Amount, ruling("The opposing skill where none is given. 0 rolls under instead.")] = 0

    def roll(self, ctx: Context, who: Character, request: CheckRequest, modifiers: list[Modifier]) -> bool | None:
        skill = self._chosen(ctx, who, request.skill)
        if "skill" not in who.figures:
            return None
        if rank := who.skills.get(skill):
            modifiers = [(skill, rank), *modifiers]
        passed = self._passes(ctx, who, request, modifiers)
        if passed and not request.secret:  # A tick would tell how a secret roll fell.
            ticks.earn(ctx, who, skill)
        return passed

    def _passes(self, ctx: Context, who: Character, request: CheckRequest, modifiers: list[Modifier]) -> bool:
        total = who.figures["skill"] + total_of(modifiers)
        if not self.versus:
            return self.under(ctx, "2d6", min(total, 11), request, who, modifiers)
        theirs = request.against or self.versus
        reason = RollReason("oppose", "check.versus", secret=True, aim="oppose")
        opposed = ctx.roll("2d6", reason, None, [("skill", theirs)])
        return self.over(ctx, "2d6", opposed + theirs - total + 1, request, who, modifiers)

    def rating(self, who: Character) -> int:
        return who.figures.get("skill", 0) + who.skills.get(self._best(who), 0)

    def _best(self, who: Character) -> str:
        """The first of the fitting skills in which their rank is highest."""
        best = ""
        for skill in map(str.lower, self.skills):
            if not best or who.skills.get(skill, 0) > who.skills.get(best, 0):
                best = skill
        return best

    def opposition(self, figures: Mapping[str, int]) -> int:
        return figures.get("skill", 0)

    def needs(self) -> tuple[str, ...]:
        return ("skill",)

    def _chosen(self, ctx: Context, who: Character, typed: str) -> str:
        if not typed:
            return self._best(who)
        fitting = [skill.lower() for skill in self.skills]
        skill = find(typed, {name: name for name in (*fitting, *who.skills)}) or typed.lower()
        question = f"May {mention(who.name)} use {skill.title()} for this? Give such leave sparingly."
        # Leave is the referee's to give, so a solo player has none.
        if skill not in fitting and (ctx.solo or not ctx.ask(question)):
            raise Refused(f"{who.name} may not use {skill.title()} for this. It takes {self}.", code="not_in_rules")
        return skill

    def words(self) -> str:
        skills = listing((skill.title() for skill in self.skills), "or") or "Skill"
        return f"2d6 plus {skills} versus 2d6 plus their Skill" if self.versus else f"2d6 at or under {skills}"


@lru_cache(maxsize=64)
def _chance_on_2d6(at_most: int) -> float:
    return sum(one + other <= at_most for one in range(1, 7) for other in range(1, 7)) / 36


class Luck(RolledCheck, frozen=True, tag="luck"):
    """2d6 at or under Luck, which then drops by 1."""

    offered: Annotated[bool, about("Whether the player is asked first, and may refuse.")] = True

    def attempt(self, ctx: Context, who: Character, request: CheckRequest) -> bool:
        if self.offered and not ctx.ask(self._offer(ctx, who, request), who):
            return False
        return super().attempt(ctx, who, replace(request, purpose="luck", secret=False))

    def roll(self, ctx: Context, who: Character, request: CheckRequest, modifiers: list[Modifier]) -> bool | None:
        luck = who.figures.get("luck")
        if luck is None:
            return None
        passed = self.under(ctx, "2d6", self._target(luck, modifiers), request, who, modifiers)
        ctx.emit(FigureChanged(who.who, "luck", max(0, luck - 1)))
        return passed

    def _target(self, luck: int, modifiers: list[Modifier]) -> int:
        return min(luck + total_of(modifiers), 11)

    def _offer(self, ctx: Context, who: Character, request: CheckRequest) -> str:
        asking = f"{who.name}, will you Test your Luck" if who.id else "Whoever it falls to, will you Test your Luck"
        chance = "It takes 2d6 at or under Luck"
        if "luck" in who.figures:
            target = self._target(who.figures["luck"], self.modifiers(ctx, who, request))
            once = _chance_on_2d6(target)
            chances = {"neither": once, "advantage": 1 - (1 - once) ** 2, "disadvantage": once**2}
            chance = f"The chance is {round(100 * chances[on_balance(self.sways(ctx, who, request))])}%"
        aim = f" {request.stakes.aim}" if request.stakes.aim else ""
        return f"{asking}{aim}? {chance}, and it costs 1 Luck. No means {request.stakes.refusal}."

    def rating(self, who: Character) -> int:
        return who.figures.get("luck", 0)

    def needs(self) -> tuple[str, ...]:
        return ("luck",)

    def words(self) -> str:
        return "a Luck test (2d6 at or under Luck, then lose 1)"
