"""What every kind of sheet can do."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, ClassVar, Literal

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.amounts.armour import Counting
from tenfoot.model.causes import Cause
from tenfoot.model.events.clock import TimerSet
from tenfoot.model.events.notices.party import DeathOnPaper, HarmOnPaper, HealingOnPaper, HowToTend
from tenfoot.model.events.party import Died, Fell, Harmed, Healed, Rose
from tenfoot.model.events.table import Modifier
from tenfoot.model.fields import Amount, Text, about
from tenfoot.model.orders import Order
from tenfoot.model.party import Character
from tenfoot.model.state import State, Timer
from tenfoot.procedures.core.checks import Check
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.costs import title_of_figure
from tenfoot.procedures.core.moments import Falling
from tenfoot.procedures.core.settings import FigureKind, Mechanic, RuleTexts, ruling
from tenfoot.procedures.time.clock import free_timer_name
from tenfoot.words import did_you_mean, listing


class Sheet(Mechanic, frozen=True):
    party: Annotated[
        Text, about("The ready-made party. It is adventurers, wanderers, oddballs, vagabonds, none or a file.")
    ] = "none"
    kit: Annotated[dict[str, Amount], ruling("The gear that a new character starts with.")] = {}

    health: ClassVar[str]
    """The figure that harm comes off."""
    figures: ClassVar[tuple[str, ...]]
    """Every figure that this kind of sheet can hold."""
    synonyms: ClassVar[dict[str, str]] = {}

    labels: ClassVar[dict[str, str]] = {}
    """What the game calls a figure, where that is not its name."""
    kinds: ClassVar[dict[str, FigureKind]] = {}
    """The figures that are scores out of 20, and those that are dice."""
    purse: ClassVar[str] = ""
    """The figure for a character's own money, where that is kept apart from what they find."""
    has_skills: ClassVar[bool] = False
    """Whether a character may have free-form skills."""
    has_levels: ClassVar[bool] = False
    """Whether experience gives levels. Such a sheet has the figures xp and level, and a full figure for its health."""
    levels_by_class: ClassVar[bool] = True
    """Whether a level also brings the attack bonus, saves and chances that other procedures have for a class."""
    harm_is_plain: ClassVar[bool] = True
    """Whether damage always comes off health first, so that odds may count as one all the blows that leave some."""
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

    def hint_at(self, figure: str) -> str:
        """Which figure may have been meant, as a question."""
        if meant := self.synonyms.get(figure.lower()):
            return f" Did you mean {meant}?"
        return did_you_mean(figure, self.figures)

    def mend_for(self, lacking: Sequence[str]) -> str:
        """What to do about a rule that needs figures which the sheet lacks."""
        return " Choose another mechanic here, or borrow [sheet] from the same game."

    def complaint(self, figure: str) -> str:
        hint = self.hint_at(figure) or f" They have {listing(self.figures)}."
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

    def weight_worn(self, who: Character) -> str:
        return who.armour

    def from_armour(self, who: Character) -> dict[str, int]:
        """The figures that depend on their armour, as they would be with no other bonus."""
        return {}

    def armour_counts(self, who: Character) -> Counting | None:
        """Which way the lone armour class of a sheet as written counts, if the rest of the sheet shows it."""
        return None

    def unknown_entries(self, who: Character) -> Iterator[tuple[Literal["class", "armour", "ac"], str]]:
        """What a sheet says that the rules can make nothing of, or may have taken wrongly."""
        if who.armour and not self.weights():
            yield "armour", who.armour

    def figure(self, who: Character, name: str) -> int | None:
        return who.figures.get(name)

    def label(self, figure: str) -> str:
        """What the game calls a figure."""
        return self.labels.get(figure) or title_of_figure(figure)

    def modifier(self, who: Character, figure: str) -> int:
        """What a figure adds to a roll against a difficulty."""
        return who.figures.get(figure, 0)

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

    def to_roll_up(self, who: Character) -> Character:
        """The sheet checked and under the rules' names, with nothing filled in that the dice have yet to decide."""
        given = {self.synonyms.get(name, name): value for name, value in who.figures.items()}
        # A newcomer is unhurt, so a full figure stands for the present one too.
        full = {name[4:]: value for name, value in given.items() if name.startswith("max_") and self.knows(name[4:])}
        figures = {name: value for name, value in full.items() if name not in given} | who.figures
        # It is health that makes a sheet count as whole, and so have its gaps filled.
        others = {name: value for name, value in figures.items() if self.synonyms.get(name, name) != self.health}
        checked = self.completed(replace(who, figures=others))
        if (health := (full | given).get(self.health)) is None:
            return checked
        return replace(checked, figures=checked.figures | {self.health: health})

    def revised(self, before: Character, after: Character) -> Character:
        """The sheet after an edit, with whatever depends on the edited figure brought into line."""
        return self.completed(after)

    def for_a_monster(self, figures: dict[str, int]) -> dict[str, int]:
        """A monster's figures, under this sheet's names for them."""
        return figures

    def protection(self, who: Character) -> int:
        """What is taken off the damage of an attack on them, in a fight that has no rule of its own for that."""
        return 0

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

    def average_party(self) -> list[Character]:
        """A party whose every roll was average."""
        raise Refused("These rules make no average party. Name a ready-made party, or a file.", code="not_in_rules")

    def usual_difficulty(self) -> int | None:
        """That of a test, where tests have one."""
        return None

    def health_for_a_level(self, ctx: Context, who: Character, reason: RollReason) -> int:
        """Roll what one level adds to their health."""
        return 0

    def gains_for_a_level(self, ctx: Context, who: Character, level: int, reason: RollReason) -> dict[str, int]:
        """Roll what reaching a level adds to each figure."""
        rule = ctx.rules.experience
        return {self.health: self.health_for_a_level(ctx, who, reason) if level <= rule.hit_dice_to else rule.later_hp}

    def explain_levels(self) -> RuleTexts:
        """What a level adds, where that does not go by class."""
        yield from ()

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

    def capacity(self, who: Character) -> int | None:
        """The slots that their load is shown against, if it is."""
        return None

    def zeroed(self, state: State, who: Character) -> str:
        """The figure that counts as 0 because of what they carry, if any does."""
        return ""

    def health_left(self, state: State, who: Character) -> int | None:
        """None for someone on paper."""
        return 0 if self.zeroed(state, who) == self.health else who.figures.get(self.health)

    def penalties(self, state: State, who: Character) -> list[Modifier]:
        return []

    def overloaded(self, state: State, who: Character) -> bool:
        """Whether they carry too much to move. Only a sheet that `counts_load` is asked."""
        return False


def fall(ctx: Context, who: Character, dying_turns: int) -> None:
    """They are down, and unless the turns are 0, die untended."""
    ctx.emit(Fell(who.who, "down"))
    ctx.interrupt("fall", who.name)
    if dying_turns:
        name = free_timer_name(ctx, f"{who.name} dying", secret=False)
        ctx.emit(TimerSet(Timer(name, dying_turns, effect="dying", owner=who.id, patient=who.name)))
        ctx.hint(HowToTend(who.who), "tend")
    ctx.happen(Falling(who))
