"""A plain chance, such as 1-in-6."""

from collections.abc import Collection, Iterator
from typing import Annotated

from tenfoot.model.events.table import Modifier
from tenfoot.model.fields import Amount, Name, Sides, about
from tenfoot.model.party import Character
from tenfoot.procedures.core.advantage import kept_die, with_sways
from tenfoot.procedures.core.checks.base import CheckRequest, RolledCheck, Step, step_for, unknown_classes
from tenfoot.procedures.core.context import Context, total_of
from tenfoot.procedures.core.settings import FigureKind
from tenfoot.words import listing

_TASKS = {"pick": "pick the lock", "force": "force the door", "disarm": "disarm the trap", "search": "find it"}


class Chance(RolledCheck, frozen=True, tag="chance"):
    """A roll at or under a chance, such as 1-in-6 or a thief's percentage."""

    chance: Annotated[Amount, about("Anyone's chance. 0 leaves it to the classes listed.")] = 0
    die: Annotated[Sides, about("The sides of the die. It is 6 for x-in-6, and 100 for a percentage.")] = 6
    classes: Annotated[
        dict[str, tuple[Amount, ...]], about("A class's own chance, or a list of chances by level.")
    ] = {}
    ability: Annotated[Name, about("A score that decides the chance.")] = ""
    by_score: Annotated[tuple[Step, ...], about("The chance for each band of that score.")] = ()
    figure: Annotated[Name, about("A figure on the sheet that overrides the chance.")] = ""

    def roll(self, ctx: Context, who: Character, request: CheckRequest, modifiers: list[Modifier]) -> bool | None:
        return None if self._on_paper(who) else self._roll(ctx, who, request, modifiers)[0]

    def attempt_by_knack(self, ctx: Context, who: Character, request: CheckRequest) -> tuple[bool, bool]:
        if self._on_paper(who):
            return self.attempt(ctx, who, request), False
        return self._roll(ctx, who, request, self.modifiers(ctx, who, request))

    def _roll(
        self, ctx: Context, who: Character, request: CheckRequest, modifiers: list[Modifier]
    ) -> tuple[bool, bool]:
        if self.die == 100:
            modifiers = [(cause, 5 * amount) for cause, amount in modifiers]
        chance = self.rating(who)
        target = chance + total_of(modifiers) if modifiers else chance
        if 0 < self.chance != chance:
            modifiers = [(who.calling or "the sheet", chance - self.chance), *modifiers]

        def outcome(total: int) -> tuple[bool, bool]:
            return total <= target, self.chance < total <= target

        dice = f"d{self.die}"
        if sways := self.sways(ctx, who, request):
            dice, modifiers = kept_die(self.die, sways, over=False), with_sways(modifiers, sways)
        return outcome(ctx.roll(dice, request, who, modifiers, at_most=target, bucket=outcome))

    def mistakes(self, callings: Collection[str]) -> Iterator[tuple[tuple[str, ...], str]]:
        if self.chance > self.die or self.die == 66:
            yield (), f"{self.chance}-in-{self.die} is not a chance. Lower it, or change the die."
        yield from unknown_classes(self.classes, callings)

    @property
    def alike_for_all(self) -> bool:
        return not (self.classes or self.ability or self.figure)

    def points(self, percent: int) -> int:
        return int(percent * min(self.die, 20) / 100)

    def rating(self, who: Character) -> int:
        if self.figure and self.figure in who.figures:
            return who.figures[self.figure]
        if self.ability and self.ability in who.figures:
            return step_for(self.by_score, who.figures[self.ability])
        if who.calling not in self.classes or not (by_level := self.classes[who.calling]):
            return self.chance
        return by_level[0] if len(by_level) == 1 else by_level[min(max(who.level, 1), len(by_level)) - 1]

    def by_level(self, who: Character) -> dict[str, int]:
        return {self.figure: self.rating(who)} if self.figure else {}

    def open_to(self, who: Character) -> bool:
        return self.rating(who) > 0 or self._on_paper(who)

    def needs(self) -> tuple[str, ...]:
        # A class's better chance is a bonus, but a check that only classes can make depends on them.
        if self.ability:
            return (self.ability,)
        return ("level",) if self.classes and not self.chance else ()

    def needs_as(self) -> dict[str, FigureKind]:
        return {self.ability: "score"} if self.ability else {}

    def _on_paper(self, who: Character) -> bool:
        if self.figure in who.figures:
            return False
        if self.ability:
            return self.ability not in who.figures
        return not (self.chance or who.calling or who.figures)

    def on_paper(self, request: CheckRequest) -> str:
        task = _TASKS.get(request.purpose, request.purpose)
        if self.ability:
            return f"roll the chance to {task}, by {self.ability.title()}"
        able = [f"{name}'s" for name, chances in self.classes.items() if chances]
        return f"roll the {listing(able, 'or') or 'usual'} chance to {task}"

    def _odds(self, *chances: int) -> str:
        figures = "/".join(map(str, chances))
        return f"{figures}%" if self.die == 100 else f"{figures}-in-{self.die}"

    def words(self) -> str:
        odds = self._odds
        if self.ability:
            lowest, *higher = sorted(self.by_score, key=lambda step: step.at_least) or [Step(0, 0)]
            buckets = ", ".join([odds(lowest.value), *(f"{odds(s.value)} with {s.at_least} or more" for s in higher)])
            return f"a roll by {self.ability.title()} ({buckets})"
        classes = "; ".join(
            f"{name} {odds(*chances)}{' by level' if len(chances) > 1 else ''}"
            for name, chances in self.classes.items()
            if chances
        )
        if not self.chance:
            return f"a roll by class ({classes})"
        return f"a roll of {odds(self.chance)}" + (f" ({classes})" if classes else "")
