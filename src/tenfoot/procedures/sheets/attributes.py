"""Characters whose attributes are dice, with Grit to soak harm and wounds that step a die down."""

from collections.abc import Callable
from typing import Annotated

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.causes import Cause
from tenfoot.model.events.notices.party import Overburdened, ShruggedOff, WoundOnPaper
from tenfoot.model.events.party import FigureChanged, Harmed, Healed, Rose, Wounded
from tenfoot.model.fields import Amount, DiceText, Name, Positive, Turns, about
from tenfoot.model.monsters import ATTRIBUTES
from tenfoot.model.orders import Duration, Order, Rest
from tenfoot.model.party import Character
from tenfoot.model.state import MINUTES_A_DAY, State
from tenfoot.procedures.core.actors import refreshed
from tenfoot.procedures.core.checks import AttributeDie, Check
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.settings import RuleTexts, ruling
from tenfoot.procedures.sheets.base import Sheet, fall
from tenfoot.words import count, listing, require

LADDER = (0, 4, 6, 8, 10, 12)


class Attributes(Sheet, frozen=True, tag="attributes"):
    """Strength, Dexterity and Will as dice, and Grit."""

    bulky_limit: Annotated[Amount, about("The bulky items that can be carried without losing Grit.")] = 2
    bulky: Annotated[tuple[Name, ...], ruling("The gear that counts as bulky.")] = ()
    dying_turns: Annotated[Positive, about("Turns until someone who is down dies without help.")] = 6
    wound_days: Annotated[Turns, ruling("Days of safety that heal one wound. 0 is never.")] = 1
    weapon: Annotated[DiceText, ruling("The weapon die of a new character.")] = "d6"

    health = "grit"
    figures = ("grit", "max_grit", *ATTRIBUTES, *(f"max_{name}" for name in ATTRIBUTES), "armour", "wage")
    synonyms = {"str": "strength", "dex": "dexterity", "wil": "will"}

    kinds = dict.fromkeys(ATTRIBUTES, "die")

    def remedies(self) -> tuple[Order, ...]:
        return (Rest(Duration()),)

    def completed(self, who: Character) -> Character:
        who = super().completed(who)
        figures = who.figures
        for name, die in figures.items():
            if name.removeprefix("max_") in ATTRIBUTES and die not in LADDER:
                raise Refused(f"{name.title()} is a die: 4, 6, 8, 10 or 12, or 0 when it is gone.", code="out_of_range")
        if all(name in figures for name in ATTRIBUTES):
            figures.setdefault("grit", figures.setdefault("max_grit", _grit(figures)))
        elif "grit" in figures:
            raise Refused(f"A sheet with Grit needs {listing(ATTRIBUTES)} too.", code="not_understood")
        return who

    def revised(self, before: Character, after: Character) -> Character:
        after = self.completed(after)
        if self.holds(before) and (gained := _grit(after.figures) - _grit(before.figures)):
            after.figures["max_grit"] += gained
            after.figures["grit"] = max(0, after.figures["grit"] + gained)
        return after

    def revive(self, ctx: Context, who: Character) -> None:
        for name in ATTRIBUTES:
            if who.figures.get(name) == 0:
                self.restore(ctx, who, name, LADDER[1])

    def raised(self, name: str, value: int, by: int) -> int:
        """An attribute goes up or down by steps of its die."""
        if name.removeprefix("max_") not in ATTRIBUTES:
            return super().raised(name, value, by)
        return LADDER[min(max(LADDER.index(value) + by, 0), len(LADDER) - 1)]

    def heal(self, ctx: Context, who: Character, amount: int) -> None:
        if not self._burdened(ctx.state, who):
            super().heal(ctx, who, amount)

    def create(self, ctx: Context, who: Character) -> Character:
        dice = [die for die in (8, 6, 4) if die not in map(who.figures.get, ATTRIBUTES)]
        reason = RollReason("create", "check.save", scenery=True)
        lacking = [name for name in ATTRIBUTES if name not in who.figures]
        drawn = {name: dice.pop(ctx.pick(len(dice), replace(reason, label=name.title()))) for name in lacking}
        return replace(who, figures=drawn | who.figures, damage=who.damage or self.weapon, gear=self.kit | who.gear)

    def check_of(self, who: Character, typed: str) -> tuple[Check, str]:
        return AttributeDie(require(typed, {name: name for name in ATTRIBUTES}, "attribute")), "check.save"

    def hurt(self, ctx: Context, who: Character, amount: int, cause: Cause) -> None:
        soaked = min(amount, max(0, who.figures["grit"]))
        if soaked or not amount:
            ctx.emit(Harmed(who.who, "grit", who.figures["grit"] - soaked, soaked, cause.name, cause.kind))
        direct = amount - soaked
        while direct > 0 and not who.dead:
            die = who.figures["strength"]
            reason = RollReason("save", "fight.round", who.is_foe, label="Strength", aim="avoid a wound")
            if direct < die and ctx.over(f"d{die}", direct + 1, reason, who):
                ctx.announce(ShruggedOff(who.who, direct))
                return
            direct -= die
            self.wound(ctx, who, cause, more_to_come=direct > 0)

    def trapped(self, ctx: Context, who: Character, damage: Callable[[], int], cause: Cause) -> None:
        if self.holds(who):
            self.wound(ctx, who, cause)
        else:
            ctx.announce(WoundOnPaper(who.who, cause.name))

    def wound(self, ctx: Context, who: Character, cause: Cause, *, more_to_come: bool = False) -> None:
        die = who.figures["strength"]
        if not die:
            self.kill(ctx, who, cause)
            return
        ctx.emit(Wounded(who.who, "strength", max(step for step in LADDER if step < die), cause.name, cause.kind))
        if not more_to_come:  # The rest of the blow may kill, and then they were never merely down.
            self.check_death(ctx, who, cause)

    def check_death(self, ctx: Context, who: Character, cause: Cause) -> None:
        gone = any(who.figures.get(name) == 0 for name in ATTRIBUTES)
        if gone and who.is_foe:
            self.kill(ctx, who, cause)
        elif gone and not (who.dead or who.down):
            fall(ctx, who, self.dying_turns)
        elif not gone and who.down == "down":
            ctx.emit(Rose(who.who))

    def recover(self, ctx: Context, who: Character, minutes: int) -> None:
        if self._burdened(ctx.state, who):
            return
        steps = minutes // MINUTES_A_DAY // self.wound_days if self.wound_days else 0
        for name in ATTRIBUTES:
            while steps and self.lost(who, name) > 0:
                die = min(step for step in LADDER if step > who.figures[name])
                ctx.emit(Healed(who.who, name, die, die - who.figures[name], die=True))
                steps -= 1
        self.check_death(ctx, who, Cause("other", "wounds"))
        self._regain_grit(ctx, who)

    def after_rest(self, ctx: Context) -> None:
        for who in refreshed(ctx):
            self._regain_grit(ctx, who)

    def _regain_grit(self, ctx: Context, who: Character) -> None:
        if self.lost(who, "grit") > 0 and not self._burdened(ctx.state, who):
            self.restore(ctx, who, "grit")

    def after_loading(self, ctx: Context, who: Character) -> None:
        if who.figures.get("grit") and self._burdened(ctx.state, who):
            ctx.announce(Overburdened(who.who, self.bulky_limit))
            ctx.emit(FigureChanged(who.who, "grit", 0))

    def _burdened(self, state: State, who: Character) -> bool:
        loot = sum(one.bulky for one in state.party.loot if one.carrier == who.id and not one.banked)
        return loot + sum(who.gear.get(name, 0) for name in self.bulky) > self.bulky_limit

    def explain(self) -> RuleTexts:
        yield "check.save", "Roll the attribute's die: 4 or more succeeds. A new character has a d8, a d6 and a d4."
        yield "check.save", "Enhanced, roll a d12 too and keep the higher. Impaired, roll a d4."
        yield "harm.grit", "Grit is 1, plus a point for each step of Dexterity and Will above d4. Rest restores it."
        yield "harm.wound", "A failed save against a trap passes Grit by and steps Strength down one die."
        yield "harm.wound", f"Below d4 they are down, and die in {count(self.dying_turns, 'turn')} unless tended."
        yield "load.bulky", f"With more than {self.bulky_limit} bulky items there is no Grit and no recovery."
        if self.wound_days:
            yield "party.recover", f"A wound heals for every {count(self.wound_days, 'day')} of safety."


def _grit(figures: dict[str, int]) -> int:
    return 1 + sum(max(0, LADDER.index(figures[name]) - 1) for name in ("dexterity", "will"))
