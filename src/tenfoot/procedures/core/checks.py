"""The ways to find out whether a character succeeds. Any procedure can use any of them."""

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, ClassVar, NamedTuple, cast

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.events.party import FigureChanged
from tenfoot.model.events.table import Modifier
from tenfoot.model.fields import Amount, Figure, Name, Sides, about
from tenfoot.model.party import Character, mention
from tenfoot.procedures.advancement import ticks
from tenfoot.procedures.core.context import Context, RollKind, RollReason, total_of
from tenfoot.procedures.core.settings import FigureKind, Mechanic, Settings, ruling
from tenfoot.procedures.core.situation import Situation
from tenfoot.words import did_you_mean, find, listing

_TASKS = {"pick": "pick the lock", "force": "force the door", "disarm": "disarm the trap", "search": "find it"}


class Stakes(NamedTuple):
    """For a check that a player may refuse, what they are told of it."""

    aim: str = ""
    """Such as "to avoid an encounter"."""
    refusal: str = "failure"
    """What saying no means."""


class CheckRequest(RollReason, frozen=True):
    """The occasion of a check."""

    roll_kind: RollKind = "check"
    modifiers: tuple[Modifier, ...] = ()
    against: int = 0
    """The other side's figure: a maker's skill, or a trap's attack bonus."""
    skill: str = ""
    """A skill that the player asks to use."""
    stakes: Stakes = Stakes()


class Step(Settings, frozen=True):
    at_least: Annotated[Figure, about("The lowest score of this band.")]
    value: Annotated[Figure, about("What the band gives.")]


def step_for(steps: tuple[Step, ...], score: int) -> int:
    best = None
    for step in steps:
        if step.at_least <= score and (best is None or step.at_least > best.at_least):
            best = step
    return best.value if best else 0


class _Check(Mechanic, frozen=True):
    possible: ClassVar[bool] = True
    """Whether there is any such roll. Where there is none, a procedure may have another way to decide."""
    automatic: ClassVar[bool] = False
    """Whether it passes with no roll."""

    def attempt(self, ctx: Context, who: Character, request: CheckRequest) -> bool:
        modifiers = [*request.modifiers, *ctx.penalties(who, request.roll_kind)]
        passed = self.roll(ctx, who, request, modifiers)
        if passed is not None:
            return passed
        # The sheet is on paper, so say what to roll.
        changes = "".join(f", {amount:+} for {cause}" for cause, amount in modifiers)
        unseen = request.secret and not ctx.solo
        return ctx.ask(f"{who.name}: {self.on_paper(request)}{changes}. Did it succeed?", None if unseen else who)

    def roll(self, ctx: Context, who: Character, request: CheckRequest, modifiers: list[Modifier]) -> bool | None:
        """Whether it passed, or None if the sheet lacks what is needed to tell."""
        return None

    def attempt_by_knack(self, ctx: Context, who: Character, request: CheckRequest) -> tuple[bool, bool]:
        """Whether it passed, and whether it did so only by their class's better chance."""
        return self.attempt(ctx, who, request), False

    def standing_in(self, now: Situation) -> "Check":
        """The check that is made when it comes to it, which in solo play may be another."""
        return cast("Check", self)

    def on_paper(self, request: CheckRequest) -> str:
        """What to roll, for someone who has the sheet in front of them."""
        return str(self)

    def rating(self, who: Character) -> int:
        """Higher for those better suited."""
        return 0

    def margin(self) -> int:
        """The gap between two ratings that makes little difference."""
        return 0

    def opposition(self, figures: Mapping[str, int]) -> int:
        """What a creature with these figures sets against it."""
        return 0

    def open_to(self, who: Character) -> bool:
        """Whether they have any chance at all."""
        return True

    def points(self, percent: int) -> int:
        """The modifier that changes the chance by no more than so many in 100."""
        return int(percent / 10)


class Chance(_Check, frozen=True, tag="chance"):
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
        return self._roll(ctx, who, request, [*request.modifiers, *ctx.penalties(who, request.roll_kind)])

    def _roll(
        self, ctx: Context, who: Character, request: CheckRequest, modifiers: list[Modifier]
    ) -> tuple[bool, bool]:
        if self.die == 100:
            modifiers = [(cause, 5 * amount) for cause, amount in modifiers]
        chance = self.rating(who)
        target = chance + total_of(modifiers)
        if 0 < self.chance != chance:
            modifiers = [(who.calling or "the sheet", chance - self.chance), *modifiers]

        def outcome(total: int) -> tuple[bool, bool]:
            return total <= target, self.chance < total <= target

        return outcome(ctx.roll(f"d{self.die}", request, who, modifiers, at_most=target, bucket=outcome))

    def mistakes(self, callings: Collection[str]) -> Iterator[tuple[tuple[str, ...], str]]:
        if self.chance > self.die or self.die == 66:
            yield (), f"{self.chance}-in-{self.die} is not a chance. Lower it, or change the die."
        for name in self.classes:
            if callings and name not in callings:
                hint = did_you_mean(name, callings) or f" There are {listing(callings)}."
                yield ("classes", name), f"there is no such class.{hint}"

    def points(self, percent: int) -> int:
        return int(percent * min(self.die, 20) / 100)

    def rating(self, who: Character) -> int:
        figures = who.figures
        if self.figure in figures:
            return figures[self.figure]
        if self.ability in figures:
            return step_for(self.by_score, figures[self.ability])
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

    def __str__(self) -> str:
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


class _OnFigure(_Check, frozen=True):
    figure: Annotated[Name, about("The figure on the sheet to roll against.")]

    def rating(self, who: Character) -> int:
        return who.figures.get(self.figure, 0)

    def needs(self) -> tuple[str, ...]:
        return (self.figure,)

    def _named(self, request: CheckRequest) -> CheckRequest:
        """Say which figure is rolled, where the purpose leaves that open."""
        name = self.figure.replace("save_", "against ") if self.figure.startswith("save_") else self.figure.title()
        return replace(request, label=name) if request.purpose in ("save", "check") else request


class Ability(_OnFigure, frozen=True, tag="ability"):
    """A d20 at or under a score. A 1 always succeeds and a 20 always fails."""

    def roll(self, ctx: Context, who: Character, request: CheckRequest, modifiers: list[Modifier]) -> bool | None:
        if self.figure not in who.figures:
            return None
        target = min(max(who.figures[self.figure] + total_of(modifiers), 1), 19)
        return ctx.under("d20", target, self._named(request), who, modifiers)

    def margin(self) -> int:
        return 2

    def __str__(self) -> str:
        return f"a d20 at or under {self.figure.title()}"

    def needs_as(self) -> dict[str, FigureKind]:
        return {self.figure: "score"}


class Save(_OnFigure, frozen=True, tag="save"):
    """A d20 at or over a saving throw."""

    def roll(self, ctx: Context, who: Character, request: CheckRequest, modifiers: list[Modifier]) -> bool | None:
        figure = ctx.rules.sheet.figure(who, self.figure)
        return (
            None
            if figure is None
            else ctx.over("d20", figure - total_of(modifiers), self._named(request), who, modifiers)
        )

    def __str__(self) -> str:
        return f"a d20 save against {self.figure.removeprefix('save_')}"


class Armour(_Check, frozen=True, tag="armour"):
    """The danger makes an attack roll, and the character succeeds if it misses."""

    attack: Annotated[Figure, ruling("The attack bonus of a trap that gives none.")] = 0

    def roll(self, ctx: Context, who: Character, request: CheckRequest, modifiers: list[Modifier]) -> bool | None:
        if "ac" not in who.figures:
            return None
        bonus = request.against or self.attack
        reason = RollReason("attack", request.rule, subject="trap")
        return not ctx.over("d20", who.figures["ac"] - bonus, reason, None, [("the trap", bonus)] if bonus else [])

    def attempt(self, ctx: Context, who: Character, request: CheckRequest) -> bool:
        missed = self.roll(ctx, who, request, [])
        question = (
            f"Roll d20{request.against or self.attack:+} against armour class for {mention(who.name)}. Did it miss?"
        )
        return ctx.ask(question, who) if missed is None else missed

    def needs(self) -> tuple[str, ...]:
        return ("ac",)

    def __str__(self) -> str:
        return f"an attack roll of d20{self.attack:+} against armour class"


class AttributeDie(_OnFigure, frozen=True, tag="attribute"):
    """The attribute's own die. Any bonus makes the roll enhanced, and any penalty impaired."""

    target: Annotated[Sides, about("The lowest roll that succeeds.")] = 4
    opposed: Annotated[bool, about("Whether a creature rolls its own die to set that. A tie succeeds.")] = False

    def attempt(self, ctx: Context, who: Character, request: CheckRequest) -> bool:
        if not (self.opposed and request.against):
            return super().attempt(ctx, who, request)
        reason = RollReason("oppose", request.rule, label=self.figure.title(), aim="oppose")
        theirs = ctx.roll(f"d{request.against}", reason)
        return AttributeDie(self.figure, theirs).attempt(ctx, who, request)

    def opposition(self, figures: Mapping[str, int]) -> int:
        # The creature may have been written for another game, where the figure is no die.
        return min(range(4, 13, 2), key=lambda sides: abs(sides - figures.get(self.figure, 6)))

    def roll(self, ctx: Context, who: Character, request: CheckRequest, modifiers: list[Modifier]) -> bool | None:
        sides, edge = who.figures.get(self.figure), total_of(modifiers)
        if not sides:
            return None if sides is None else False
        request = self._named(request)
        passed = ctx.over(f"d{4 if edge < 0 else sides}", self.target, request, who, modifiers)
        return (edge > 0 and ctx.over("d12", self.target, request, who, modifiers)) or passed

    def needs_as(self) -> dict[str, FigureKind]:
        return {self.figure: "die"}

    def __str__(self) -> str:
        if self.opposed:
            return f"a {self.figure.title()} save (its die against the creature's, and a tie succeeds)"
        return f"a {self.figure.title()} save ({self.target} or more on its die)"


class Skill(_Check, frozen=True, tag="skill"):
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
            return ctx.under("2d6", min(total, 11), request, who, modifiers)
        theirs = request.against or self.versus
        reason = RollReason("oppose", "check.versus", secret=True, aim="oppose")
        opposed = ctx.roll("2d6", reason, None, [("skill", theirs)])
        return ctx.over("2d6", opposed + theirs - total + 1, request, who, modifiers)

    def rating(self, who: Character) -> int:
        return who.figures.get("skill", 0) + max((who.skills.get(s.lower(), 0) for s in self.skills), default=0)

    def opposition(self, figures: Mapping[str, int]) -> int:
        return figures.get("skill", 0)

    def needs(self) -> tuple[str, ...]:
        return ("skill",)

    def _chosen(self, ctx: Context, who: Character, typed: str) -> str:
        fitting = [skill.lower() for skill in self.skills]
        if not typed:
            return max(fitting, key=lambda skill: who.skills.get(skill, 0), default="")
        skill = find(typed, {name: name for name in (*fitting, *who.skills)}) or typed.lower()
        question = f"May {mention(who.name)} use {skill.title()} for this? Give such leave sparingly."
        # Leave is the referee's to give, so a solo player has none.
        if skill not in fitting and (ctx.solo or not ctx.ask(question)):
            raise Refused(f"{who.name} may not use {skill.title()} for this. It takes {self}.", code="not_in_rules")
        return skill

    def __str__(self) -> str:
        skills = listing((skill.title() for skill in self.skills), "or") or "Skill"
        return f"2d6 plus {skills} versus 2d6 plus their Skill" if self.versus else f"2d6 at or under {skills}"


class Luck(_Check, frozen=True, tag="luck"):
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
        passed = ctx.under("2d6", self._target(luck, modifiers), request, who, modifiers)
        ctx.emit(FigureChanged(who.who, "luck", max(0, luck - 1)))
        return passed

    def _target(self, luck: int, modifiers: list[Modifier]) -> int:
        return min(luck + total_of(modifiers), 11)

    def _offer(self, ctx: Context, who: Character, request: CheckRequest) -> str:
        asking = f"{who.name}, will you Test your Luck" if who.id else "Whoever it falls to, will you Test your Luck"
        chance = "It takes 2d6 at or under Luck"
        if "luck" in who.figures:
            target = self._target(who.figures["luck"], [*request.modifiers, *ctx.penalties(who, request.roll_kind)])
            passes = sum(one + other <= target for one in range(1, 7) for other in range(1, 7))
            chance = f"The chance is {round(100 * passes / 36)}%"
        aim = f" {request.stakes.aim}" if request.stakes.aim else ""
        return f"{asking}{aim}? {chance}, and it costs 1 Luck. No means {request.stakes.refusal}."

    def rating(self, who: Character) -> int:
        return who.figures.get("luck", 0)

    def needs(self) -> tuple[str, ...]:
        return ("luck",)

    def __str__(self) -> str:
        return "a Luck test (2d6 at or under Luck, then lose 1)"


class Judged(_Check, frozen=True, tag="judged"):
    """The referee says whether it works."""

    def attempt(self, ctx: Context, who: Character, request: CheckRequest) -> bool:
        stand_in = self.standing_in(ctx)
        if stand_in != self:
            return stand_in.attempt(ctx, who, request)
        return ctx.ask(f"{who.name} tries to {request.purpose}. Does it work?", who if ctx.solo else None)

    def standing_in(self, now: Situation) -> "Check":
        return now.rules.solo.judged if now.solo else self

    def __str__(self) -> str:
        return "the referee's judgement"


class Always(_Check, frozen=True, tag="always"):
    """It works with no roll."""

    automatic = True

    def attempt(self, ctx: Context, who: Character, request: CheckRequest) -> bool:
        return True

    def __str__(self) -> str:
        return "no roll"


class Never(_Check, frozen=True, tag="never"):
    """There is no such roll."""

    possible = False

    def attempt(self, ctx: Context, who: Character, request: CheckRequest) -> bool:
        return False

    def open_to(self, who: Character) -> bool:
        return False

    def __str__(self) -> str:
        return "no chance"


Check = Chance | Ability | Save | Armour | AttributeDie | Skill | Luck | Judged | Always | Never
NEVER = Never()
ALWAYS = Always()
