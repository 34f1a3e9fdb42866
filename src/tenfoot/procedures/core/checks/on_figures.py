"""The checks that go by one figure on the sheet."""

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated

from msgspec.structs import replace

from tenfoot.dice.notation import parse
from tenfoot.model.events.table import Modifier
from tenfoot.model.fields import DiceText, Figure, Name, Sides, about
from tenfoot.model.party import Character, mention
from tenfoot.procedures.core.checks.base import BaseCheck, CheckRequest, RolledCheck, unknown_classes
from tenfoot.procedures.core.context import Context, RollReason, total_of
from tenfoot.procedures.core.settings import FigureKind, ruling
from tenfoot.procedures.core.situation import Situation
from tenfoot.words import indefinite


class _OnFigure(RolledCheck, frozen=True):
    figure: Annotated[Name, about("The figure on the sheet to roll against.")]

    def rating(self, who: Character) -> int:
        return who.figures.get(self.figure, 0)

    def needs(self) -> tuple[str, ...]:
        return (self.figure,)

    def _named(self, now: Situation, request: CheckRequest) -> CheckRequest:
        """Say which figure is rolled, where the purpose leaves that open."""
        is_save = self.figure.startswith("save_")
        name = self.figure.replace("save_", "against ") if is_save else now.rules.sheet.label(self.figure)
        return replace(request, label=name) if request.purpose in ("save", "check") else request


class Ability(_OnFigure, frozen=True, tag="ability"):
    """A d20 at or under a score. A 1 always succeeds and a 20 always fails."""

    def roll(self, ctx: Context, who: Character, request: CheckRequest, modifiers: list[Modifier]) -> bool | None:
        if self.figure not in who.figures:
            return None
        target = min(max(who.figures[self.figure] + total_of(modifiers), 1), 19)
        return self.under(ctx, "d20", target, self._named(ctx, request), who, modifiers)

    def margin(self) -> int:
        return 2

    def words(self) -> str:
        return f"a d20 at or under {self.figure.title()}"

    def needs_as(self) -> dict[str, FigureKind]:
        return {self.figure: "score"}


class Save(_OnFigure, frozen=True, tag="save"):
    """A d20 at or over a saving throw."""

    def roll(self, ctx: Context, who: Character, request: CheckRequest, modifiers: list[Modifier]) -> bool | None:
        figure = ctx.rules.sheet.figure(who, self.figure)
        if figure is None:
            return None
        return self.over(ctx, "d20", figure - total_of(modifiers), self._named(ctx, request), who, modifiers)

    def words(self) -> str:
        return f"a d20 save against {self.figure.removeprefix('save_')}"


class Difficulty(_OnFigure, frozen=True, tag="difficulty"):
    """A d20 plus a figure's modifier, at or over a difficulty."""

    figure: Annotated[Name, about("The figure whose modifier is added. With none, the roll is bare.")] = ""
    difficulty: Annotated[Figure, about("The lowest total that succeeds.")] = 12
    dice: Annotated[DiceText, about("The dice.")] = "d20"
    classes: Annotated[dict[str, Figure], about("What a class adds. Give it like { thief = 4 }.")] = {}

    def roll(self, ctx: Context, who: Character, request: CheckRequest, modifiers: list[Modifier]) -> bool | None:
        if self.figure and self.figure not in who.figures:
            return None
        if bonus := self.classes.get(who.calling):
            modifiers = [(who.calling, bonus), *modifiers]
        if self.figure:
            sheet = ctx.rules.sheet
            modifiers = [(sheet.label(self.figure), sheet.modifier(who, self.figure)), *modifiers]
        return self.over(ctx, self.dice, self.difficulty - total_of(modifiers), request, who, modifiers)

    def at_difficulty(self, difficulty: int) -> "Difficulty":
        return replace(self, difficulty=difficulty)

    def rating(self, who: Character) -> int:
        # A point of modifier is worth about two of a score.
        return super().rating(who) + 2 * self.classes.get(who.calling, 0)

    def margin(self) -> int:
        return 2

    def points(self, percent: int) -> int:
        lowest, highest = parse(self.dice).bounds()
        return int(percent * min(highest - lowest + 1, 20) / 100)

    def needs(self) -> tuple[str, ...]:
        return (self.figure,) if self.figure else ()

    def needs_as(self) -> dict[str, FigureKind]:
        return dict.fromkeys(self.needs(), "score")

    def mistakes(self, callings: Collection[str]) -> Iterator[tuple[tuple[str, ...], str]]:
        if not (self.dice and parse(self.dice).terms):
            yield ("dice",), 'a check needs dice. Give some, such as "d20".'
        yield from unknown_classes(self.classes, callings)

    def words(self) -> str:
        added = f" plus the {self.figure.title()} modifier" if self.figure else ""
        classes = ", ".join(f"{name} {bonus:+}" for name, bonus in self.classes.items())
        dice = f"a {self.dice}" if self.dice.startswith("d") else self.dice
        return f"{dice}{added}{f' ({classes})' if classes else ''} at or over {self.difficulty}"


class Armour(BaseCheck, frozen=True, tag="armour"):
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
        return replace(self, target=theirs, opposed=False).attempt(ctx, who, request)

    def opposition(self, figures: Mapping[str, int]) -> int:
        # The creature may have been written for another game, where the figure is no die.
        return min(range(4, 13, 2), key=lambda sides: abs(sides - figures.get(self.figure, 6)))

    def roll(self, ctx: Context, who: Character, request: CheckRequest, modifiers: list[Modifier]) -> bool | None:
        sides, edge = who.figures.get(self.figure), total_of(modifiers)
        if not sides:
            return None if sides is None else False
        request = self._named(ctx, request)
        passed = self.over(ctx, f"d{4 if edge < 0 else sides}", self.target, request, who, modifiers)
        return (edge > 0 and ctx.over("d12", self.target, request, who, modifiers)) or passed

    def needs_as(self) -> dict[str, FigureKind]:
        return {self.figure: "die"}

    def words(self) -> str:
        if self.opposed:
            return f"{indefinite(self.figure.title())} save (its die against the creature's, and a tie succeeds)"
        return f"{indefinite(self.figure.title())} save ({self.target} or more on its die)"
