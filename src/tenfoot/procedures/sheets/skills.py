"""Characters with Skill, Stamina and Luck, and twelve slots to carry things in."""

from typing import Annotated

from msgspec.structs import replace

from tenfoot.model.causes import Cause
from tenfoot.model.events.notices.party import Overloaded, TooManyMeals
from tenfoot.model.events.party import Fell, Rose
from tenfoot.model.events.table import Modifier
from tenfoot.model.fields import Amount, DiceText, Figure, Name, Positive, Turns, about
from tenfoot.model.marks import Mark
from tenfoot.model.orders import Eat, Order
from tenfoot.model.party import Character
from tenfoot.model.state import MINUTES_A_DAY, State
from tenfoot.model.tables import Row
from tenfoot.procedures.core.checks import Check, Luck, Skill
from tenfoot.procedures.core.context import Context, RollReason, text_of
from tenfoot.procedures.core.moments import Falling
from tenfoot.procedures.core.settings import RuleTexts, ruling
from tenfoot.procedures.effects.table_rows import befall
from tenfoot.procedures.sheets.base import Sheet
from tenfoot.procedures.sheets.slots import slots_of_things
from tenfoot.words import count, did_you_mean, find, listing, require, sentence

_WORN = {"none": 0, "light": 1, "modest": 2, "heavy": 3}
_OTHER_GAMES = ("hp", "max_hp", "ac", "aac", "dac", "thac0", "level", "grit", "slots")
"""Figures that are typed out of habit, and are never meant as skills."""

_MEALS = Mark("meals", known_to="party", scope="crawl")


class Skills(Sheet, frozen=True, tag="skills"):
    """Skill, Stamina, Luck and free-form Advanced Skills."""

    skill: Annotated[DiceText, about("A new character's Skill.")] = "1d3+3"
    stamina: Annotated[DiceText, about("A new character's Stamina.")] = "2d6+12"
    luck: Annotated[DiceText, about("A new character's Luck.")] = "1d6+6"
    pence: Annotated[DiceText, about("A new character's pence.")] = "2d6"
    weapon: Annotated[Name, about("A new character's weapon.")] = "knife"
    peculiarities: Annotated[Turns, about("How often a new character may roll on Peculiarities.")] = 0
    slots: Annotated[Positive, about("Inventory slots.")] = 12
    overload_penalty: Annotated[Figure, about("The change to all rolls for someone with too many slots filled.")] = -4
    immobile_at: Annotated[Positive, about("The slots filled at which a character can barely move.")] = 18
    share_a_slot: Annotated[dict[str, Positive], about("Gear of which several share a slot.")] = {}
    sizes: Annotated[dict[str, Amount], about("Gear that fills some other number of slots than one.")] = {}
    armour_slots: Annotated[Amount, about("Slots filled by each point of armour.")] = 2
    pence_a_slot: Annotated[Positive, ruling("Pence that fill a slot. Fewer fill none.")] = 1000
    sleep: Annotated[DiceText, about("The Luck, and the Stamina, that sleep restores.")] = "2d6"
    meal: Annotated[DiceText, about("The Stamina that a provision restores.")] = "1d6"
    meals_a_day: Annotated[Turns, about("How many meals a day restore anything.")] = 3

    health = "stamina"
    figures = ("skill", "stamina", "max_stamina", "luck", "max_luck", "armour", "pence", "wage")

    purse = "pence"
    has_skills = True
    counts_load = True

    def remedies(self) -> tuple[Order, ...]:
        return (Eat(),) if self.meal else ()

    def shown(self, state: State, who: Character) -> dict[str, int]:
        worked_out = {"slots": self.load(state, who)} if self.holds(who) else {}
        return super().shown(state, who) | worked_out

    def weights(self) -> tuple[str, ...]:
        return tuple(_WORN)

    def weight_worn(self, who: Character) -> str:
        return next((weight for weight, points in _WORN.items() if points == who.figures.get("armour")), "")

    def completed(self, who: Character) -> Character:
        if who.armour:
            who = replace(who, armour="", figures=who.figures | {"armour": require(who.armour, _WORN, "armour")})
        return super().completed(who)

    def create(self, ctx: Context, who: Character) -> Character:
        dice = {"skill": self.skill, "stamina": self.stamina, "luck": self.luck, "pence": self.pence}
        reason = RollReason("create", "create.stats", scenery=True)
        rolled = {
            name: ctx.roll(dice[name] or "0", reason, who, [(name.title(), 0)])
            for name in dice
            if name not in who.figures
        }
        return replace(who, figures=rolled | who.figures, gear=self.kit | who.gear, weapon=who.weapon or self.weapon)

    def after_creating(self, ctx: Context, who: Character) -> None:
        for _ in range(self.peculiarities):
            if not (rows := _new_peculiarity(ctx, who)):
                return
            oddity = sentence(text_of(rows))
            if not ctx.ask(f"{oddity} Does {who.name} accept this? A refusal ends the rolling.", who):
                return
            who = befall(ctx, who, rows, oddity)

    def is_skill(self, name: str) -> bool:
        figure = name.replace(" ", "_").replace("armor", "armour")
        return not (self.knows(figure) or figure in _OTHER_GAMES or did_you_mean(figure, self.figures, cutoff=0.75))

    def check_of(self, who: Character, typed: str) -> tuple[Check, str]:
        skill = find(typed, {name: name for name in ("luck", "skill", *who.skills)}) or typed.lower()
        return (Luck(offered=False), "check.luck") if skill == "luck" else (Skill((skill,)), "check.under")

    def check_death(self, ctx: Context, who: Character, cause: Cause) -> None:
        stamina = who.figures.get("stamina", 1)
        if stamina < 0 or (stamina == 0 and who.is_foe):
            self.kill(ctx, who, cause)
        elif stamina == 0 and not (who.dead or who.down):
            ctx.emit(Fell(who.who, "dying"))
            ctx.happen(Falling(who))
            if not (ctx.state.encounter and ctx.state.encounter.round):
                self.after_round(ctx, who)
        elif stamina > 0 and who.down == "dying":
            ctx.emit(Rose(who.who))

    def after_round(self, ctx: Context, who: Character) -> None:
        if who.down != "dying":
            return
        if ctx.state.party.able() and ctx.ask(f"{who.name} is dying. Do friends manage to heal them?", who):
            self.restore(ctx, who, "stamina", 1)
        else:
            self.kill(ctx, who, Cause("other", "wounds"))

    def recover(self, ctx: Context, who: Character, minutes: int) -> None:
        days, rest = divmod(minutes, MINUTES_A_DAY)
        nights = days + 1 if rest >= ctx.rules.rest.sleep_minutes else days
        for _ in range(nights):
            self.after_sleep(ctx, who)

    def after_sleep(self, ctx: Context, who: Character) -> None:
        for figure in ("luck", "stamina"):
            if self.sleep and self.lost(who, figure) > 0:
                self.restore(
                    ctx, who, figure, ctx.roll(self.sleep, RollReason("heal", "rest.sleep", scenery=True), who)
                )

    def after_meal(self, ctx: Context, who: Character) -> None:
        day = (ctx.state.turn * ctx.rules.turn.minutes + ctx.state.minutes_away) // MINUTES_A_DAY
        meals = ctx.marked(_MEALS, who.id, day)
        if meals >= self.meals_a_day:
            ctx.announce(TooManyMeals(who.who, self.meals_a_day))
        elif self.meal:
            ctx.mark(_MEALS, who.id, day, to=meals + 1)
            self.heal(ctx, who, ctx.roll(self.meal, RollReason("heal", "rest.sleep", scenery=True), who))

    def load(self, state: State, who: Character) -> int:
        slots = who.figures.get("armour", 0) * self.armour_slots
        slots += (who.figures.get("pence", 0) + who.coins) // self.pence_a_slot
        return slots + slots_of_things(state, who, self.share_a_slot, self.sizes)

    def penalties(self, state: State, who: Character) -> list[Modifier]:
        return [("load", self.overload_penalty)] if self.load(state, who) > self.slots else []

    def after_loading(self, ctx: Context, who: Character) -> None:
        if (load := self.load(ctx.state, who)) > self.slots:
            ctx.announce(Overloaded(who.who, load, self.slots, self.overload_penalty))

    def overloaded(self, state: State, who: Character) -> bool:
        return self.load(state, who) >= self.immobile_at

    def tables_called(self) -> tuple[str, ...]:
        return ("peculiarities",) if self.peculiarities else ()

    def explain(self) -> RuleTexts:
        yield "create.stats", f"Skill {self.skill}, Stamina {self.stamina}, Luck {self.luck}, {self.pence} pence."
        yield "create.stats", f"They carry {listing(count(n, name) for name, n in self.kit.items()) or 'nothing'}."
        if self.peculiarities:
            yield "create.peculiarities", f"Roll up to {self.peculiarities}, keeping each until one is refused."
        yield "check.under", "Roll 2d6 at or under Skill plus the rank. A double 6 always fails."
        yield "check.versus", "Each side rolls 2d6 and adds its total. The higher wins."
        yield "check.luck", "Roll under Luck, then lose 1 Luck either way. A player may refuse, at no cost in Luck."
        yield "harm.stamina", "At 0 Stamina there is one chance to be healed, as the round ends. Below 0 is dead."
        yield "rest.sleep", f"Sleep restores {self.sleep} each of Luck and Stamina."
        yield "rest.sleep", f"A provision restores {self.meal} Stamina, at most {self.meals_a_day} times a day."
        yield "load.slots", f"With more than {self.slots} slots filled, all rolls are at {self.overload_penalty}."
        yield "load.slots", f"With {self.immobile_at} a character cannot go on until they drop something."
        yield "load.provisions", f"{count(self.share_a_slot.get('provision', 1), 'provision')} fill one slot."
        yield "load.pence", f"Each whole {self.pence_a_slot:,} pence fill one slot."


def _new_peculiarity(ctx: Context, who: Character) -> list[Row]:
    """A roll on Peculiarities. One that they have already gives way to the next that they lack, if there is any."""
    table = ctx.rules.tables["peculiarities"]
    rows = ctx.consult(table, RollReason("table", "create.peculiarities"), who)
    at = table.rows.index(rows[0])
    choices = [rows, *([row] for row in table.rows[at + 1 :] + table.rows[:at] if not (row.calls or row.again))]
    return next((choice for choice in choices if sentence(text_of(choice)) not in who.notes), [])
