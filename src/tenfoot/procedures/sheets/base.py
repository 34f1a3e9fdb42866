"""What every kind of sheet can do."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from typing import Annotated, ClassVar, Literal

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.amounts.armour import Counting
from tenfoot.model.causes import Cause
from tenfoot.model.events.notices.party import DeathOnPaper, HarmOnPaper, HealingOnPaper
from tenfoot.model.events.party import Died, Harmed, Healed, Rose
from tenfoot.model.events.table import Modifier
from tenfoot.model.fields import Amount, Text, about
from tenfoot.model.orders import Order
from tenfoot.model.party import Character
from tenfoot.model.state import State
from tenfoot.procedures.core.checks import Check
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.settings import FigureKind, Mechanic, ruling
from tenfoot.words import did_you_mean, listing


class Sheet(Mechanic, frozen=True):
    party: Annotated[Text, about("The ready-made party. It is adventurers, wanderers, oddballs, none or a file.")] = (
        "none"
    )
    kit: Annotated[dict[str, Amount], ruling("The gear that a new character starts with.")] = {}

    health: ClassVar[str]
    """The figure that harm comes off."""
    figures: ClassVar[tuple[str, ...]]
    """Every figure that this kind of sheet can hold."""
    synonyms: ClassVar[dict[str, str]] = {}

    kinds: ClassVar[dict[str, FigureKind]] = {}
    """The figures that are scores out of 20, and those that are dice."""
    purse: ClassVar[str] = ""
    """The figure for a character's own money, where that is kept apart from what they find."""
    has_skills: ClassVar[bool] = False
    """Whether a character may have free-form skills."""
    has_levels: ClassVar[bool] = False
    """Whether experience gives levels. Such a sheet has the figures xp and level, and a full figure for its health."""
    counts_load: ClassVar[bool] = False
    """Whether anything that is picked up may bring a penalty."""

    def remedies(self) -> tuple[Order, ...]:
        """The orders, spells aside, that restore health in the dungeon."""
        return ()

    def holds(self, who: Character) -> bool:
        """Whether their sheet is here rather than on paper."""
        return self.health in who.figures

    def knows(self, figure: str) -> bool:
        return figure in self.figures or figure in self.synonyms

    def is_skill(self, name: str) -> bool:
        """Whether an entry of this name is to be read as a free-form skill."""
        return False

    def complaint(self, figure: str) -> str:
        hint = did_you_mean(figure, self.figures) or f" They have {listing(self.figures)}."
        return f'Sheets under these rules have no "{figure}".{hint}'

    def callings(self) -> tuple[str, ...]:
        """The classes, in a game that has a fixed list of them."""
        return ()

    def calling_named(self, typed: str) -> str:
        """The class of this game that a whole name stands for, or nothing."""
        return ""

    def weights(self) -> tuple[str, ...]:
        """The weights of armour that the game knows by name, such as light and heavy."""
        return ()

    def armour_counts(self, who: Character) -> Counting | None:
        """Which way the lone armour class of a sheet as written counts, if the rest of the sheet shows it."""
        return None

    def unknown_entries(self, who: Character) -> Iterator[tuple[Literal["class", "armour", "ac"], str]]:
        """What a sheet says that the rules can make nothing of, or may have taken wrongly."""
        if who.armour and not self.weights():
            yield "armour", who.armour

    def figure(self, who: Character, name: str) -> int | None:
        return who.figures.get(name)

    def raised(self, name: str, value: int, by: int) -> int:
        """A figure after a lasting change."""
        return max(0, value + by)

    def shown(self, state: State, who: Character) -> dict[str, int]:
        """Their figures, with any that are worked out."""
        return {name: who.figures[name] for name in self.figures if name in who.figures}

    def completed(self, who: Character) -> Character:
        """The sheet with what may be left out filled in. A figure that the game lacks is refused."""
        figures = {self.synonyms.get(name, name): value for name, value in who.figures.items()}
        for name in figures:
            if not self.knows(name):
                raise Refused(self.complaint(name), code="unknown_name")
        for name in self.figures:
            if name.startswith("max_") and name[4:] in figures:
                figures[name] = max(figures.get(name, 0), figures[name[4:]])
        return replace(who, figures=figures)

    def revised(self, before: Character, after: Character) -> Character:
        """The sheet after an edit, with whatever depends on the edited figure brought into line."""
        return self.completed(after)

    def harm(self, ctx: Context, who: Character, amount: int, cause: Cause) -> None:
        if who.dead:
            return
        if self.holds(who):
            self.hurt(ctx, who, amount, cause)
        else:
            ctx.announce(HarmOnPaper(who.who, amount, cause.name))

    def hurt(self, ctx: Context, who: Character, amount: int, cause: Cause) -> None:
        ctx.emit(Harmed(who.who, self.health, who.figures[self.health] - amount, amount, cause.name, cause.kind))
        self.check_death(ctx, who, cause)

    def trapped(self, ctx: Context, who: Character, damage: Callable[[], int], cause: Cause) -> None:
        """Take the blow of a trap."""
        self.harm(ctx, who, damage(), cause)

    def check_death(self, ctx: Context, who: Character, cause: Cause) -> None:
        """Bring life and death into line with the figures."""
        if self.holds(who) and who.figures[self.health] <= 0:
            self.kill(ctx, who, cause)

    def kill(self, ctx: Context, who: Character, cause: Cause) -> None:
        if not self.holds(who):
            ctx.announce(DeathOnPaper(who.who, cause.name))
        elif not who.dead:
            ctx.emit(Died(who.who, cause.name, cause.kind))
            if not who.is_foe:
                ctx.interrupt("death", who.name)

    def revive(self, ctx: Context, who: Character) -> None:
        """Give someone brought back by the referee enough to stand on."""
        if who.figures.get(self.health, 1) < 1:
            self.restore(ctx, who, self.health, 1 - who.figures[self.health])

    def heal(self, ctx: Context, who: Character, amount: int) -> None:
        if self.holds(who):
            self.restore(ctx, who, self.health, amount)
        else:
            ctx.announce(HealingOnPaper(who.who, amount))

    def restore(self, ctx: Context, who: Character, figure: str, amount: int | None = None) -> None:
        """Give back some of a figure, or all of it."""
        lost = self.lost(who, figure)
        amount = lost if amount is None else min(amount, lost)
        if amount > 0:
            ctx.emit(Healed(who.who, figure, who.figures[figure] + amount, amount, die=self.kinds.get(figure) == "die"))
            if who.down == "dying" and figure == self.health and who.figures[figure] > 0:
                ctx.emit(Rose(who.who))

    def lost(self, who: Character, figure: str) -> int:
        return who.figures.get(f"max_{figure}", 0) - who.figures[figure] if figure in who.figures else 0

    @abstractmethod
    def create(self, ctx: Context, who: Character) -> Character:
        """Roll up a new character."""

    @abstractmethod
    def check_of(self, who: Character, typed: str) -> tuple[Check, str]:
        """The check that tests a figure, with the id of its rule."""

    def health_for_a_level(self, ctx: Context, who: Character, reason: RollReason) -> int:
        """Roll what one level adds to their health."""
        return 0

    def after_creating(self, ctx: Context, who: Character) -> None:
        """Finish a character who has been rolled up and has joined."""

    def recover(self, ctx: Context, who: Character, minutes: int) -> None:
        """Apply time spent in safety."""

    def after_rest(self, ctx: Context) -> None:
        """Apply a short rest to the party."""

    def after_sleep(self, ctx: Context, who: Character) -> None:
        """Apply a night's sleep, wherever it was had."""

    def after_meal(self, ctx: Context, who: Character) -> None:
        """Apply a meal."""

    def after_round(self, ctx: Context, who: Character) -> None:
        """Settle what hung in the balance during a round of a fight."""

    def after_loading(self, ctx: Context, who: Character) -> None:
        """Apply a change in what they carry."""

    def load(self, state: State, who: Character) -> int:
        """How much they carry, by which the next thing taken goes to the least laden."""
        return sum(5 if loot.bulky else 1 for loot in state.party.loot if loot.carrier == who.id and not loot.banked)

    def penalties(self, state: State, who: Character) -> list[Modifier]:
        return []

    def overloaded(self, state: State, who: Character) -> bool:
        """Whether they carry too much to move."""
        return False
