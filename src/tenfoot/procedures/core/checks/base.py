"""What every check has, and the occasion of one."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, NamedTuple

from msgspec import field

from tenfoot.errors import Refused
from tenfoot.model.advantage import Advantage, Sway
from tenfoot.model.events.table import Modifier
from tenfoot.model.fields import Figure, about
from tenfoot.model.party import Character
from tenfoot.procedures.core.advantage import reaches, sways_in_words
from tenfoot.procedures.core.context import Context, RollKind, RollReason
from tenfoot.procedures.core.settings import Mechanic, Settings
from tenfoot.procedures.core.situation import Situation
from tenfoot.words import did_you_mean, listing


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
    sways: tuple[Sway, ...] = ()
    """What gives advantage or disadvantage on this occasion alone."""
    personal: bool = True
    """Whether the character's state counts, such as their fatigue and conditions."""


class Step(Settings, frozen=True):
    at_least: Annotated[Figure, about("The lowest score of this band.")]
    value: Annotated[Figure, about("What the band gives.")]


def step_for(steps: tuple[Step, ...], score: int) -> int:
    best = None
    for step in steps:
        if step.at_least <= score and (best is None or step.at_least > best.at_least):
            best = step
    return best.value if best else 0


def unknown_classes(named: Iterable[str], callings: Collection[str]) -> Iterator[tuple[tuple[str, ...], str]]:
    for name in named:
        if callings and name not in callings:
            hint = did_you_mean(name, callings) or f" There are {listing(callings)}."
            yield ("classes", name), f"there is no such class.{hint}"


class BaseCheck(Mechanic, frozen=True):
    possible: ClassVar[bool] = True
    """Whether there is any such roll. Where there is none, a procedure may have another way to decide."""
    automatic: ClassVar[bool] = False
    """Whether it passes with no roll."""

    def attempt(self, ctx: Context, who: Character, request: CheckRequest) -> bool:
        modifiers = self.modifiers(ctx, who, request)
        passed = self.roll(ctx, who, request, modifiers)
        if passed is not None:
            return passed
        # The sheet is on paper, so say what to roll.
        changes = "".join(f", {amount:+} for {cause}" for cause, amount in modifiers)
        changes += "".join(f", with {words}" for words in sways_in_words(self.sways(ctx, who, request)))
        unseen = request.secret and not ctx.solo
        return ctx.ask(f"{who.name}: {self.on_paper(request)}{changes}. Did it succeed?", None if unseen else who)

    def roll(self, ctx: Context, who: Character, request: CheckRequest, modifiers: list[Modifier]) -> bool | None:
        """Whether it passed, or None if the sheet lacks what is needed to tell."""
        return None

    def modifiers(self, ctx: Context, who: Character, request: CheckRequest) -> list[Modifier]:
        if not request.personal:
            return [*request.modifiers]
        return [*request.modifiers, *ctx.penalties(who, request.roll_kind, self.needs() if who.conditions else ())]

    def sways(self, now: Situation, who: Character, request: CheckRequest) -> Sequence[Sway]:
        """All that gives advantage or disadvantage."""
        own = now.rules.sways(now.state, who, request.roll_kind, self.needs()) if request.personal else ()
        return (*request.sways, *own)

    @property
    def alike_for_all(self) -> bool:
        """Whether nothing on a sheet has a part in it."""
        return False

    def at_difficulty(self, difficulty: int) -> "BaseCheck":
        raise Refused(f"That is {self}, which has no difficulty.", code="not_in_rules")

    def attempt_by_knack(self, ctx: Context, who: Character, request: CheckRequest) -> tuple[bool, bool]:
        """Whether it passed, and whether it did so only by their class's better chance."""
        return self.attempt(ctx, who, request), False

    def standing_in(self, now: Situation) -> "BaseCheck":
        """The check that is made when it comes to it, which in solo play may be another."""
        return self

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


class RolledCheck(BaseCheck, frozen=True, kw_only=True):
    """A check whose dice the character rolls, and so may roll twice."""

    advantage: Annotated[Advantage, about("Whether it is always rolled twice, keeping the better or the worse.")] = (
        field(default="neither", name="with")
    )

    def sways(self, now: Situation, who: Character, request: CheckRequest) -> Sequence[Sway]:
        others = super().sways(now, who, request) if now.rules.can_sway else request.sways
        return others if self.advantage == "neither" else (("", self.advantage), *others)

    def under(
        self, ctx: Context, dice: str, target: int, request: CheckRequest, who: Character, modifiers: list[Modifier]
    ) -> bool:
        return reaches(ctx, dice, target, request, who, modifiers, self.sways(ctx, who, request), over=False)

    def over(
        self, ctx: Context, dice: str, target: int, request: CheckRequest, who: Character, modifiers: list[Modifier]
    ) -> bool:
        return reaches(ctx, dice, target, request, who, modifiers, self.sways(ctx, who, request), over=True)

    @abstractmethod
    def words(self) -> str:
        """What is rolled, advantage aside."""

    def __str__(self) -> str:
        return self.words() if self.advantage == "neither" else f"{self.words()}, with {self.advantage}"
