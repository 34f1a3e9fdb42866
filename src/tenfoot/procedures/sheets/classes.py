"""Characters with a class, a level, six abilities and hit points."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.amounts.armour import LOWEST_ASCENDING, UNARMOURED, WORST_DESCENDING, Counting, suit_in
from tenfoot.model.causes import Cause
from tenfoot.model.events.notices.party import RecoveryOnPaper
from tenfoot.model.events.party import Harmed
from tenfoot.model.fields import Amount, DiceText, Figure, Name, Positive, about
from tenfoot.model.party import Character, ascending
from tenfoot.model.state import MINUTES_A_DAY
from tenfoot.procedures.core.checks import Ability, Check, Save, Step, step_for
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling
from tenfoot.procedures.sheets.base import Sheet
from tenfoot.words import did_you_mean, find, require

ABILITIES = ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")
SAVES = ("save_death", "save_wands", "save_paralysis", "save_breath", "save_spells")
CHANCES = ("open_doors", "open_locks", "find_traps", "remove_traps", "find_doors", "hear_noise")
MAX_LEVEL = 40
_THAC0_UNTRAINED = 19
"""The roll to hit a descending armour class of 0, with no attack bonus."""

_OTHER_CLASSES = (
    "acrobat|artificer|assassin|barbarian|bard|druid|gnome|half-elf|half-orc|illusionist|knight|monk|necromancer|"
    "paladin|priest|ranger|rogue|sorcerer|warlock|warrior|witch"
)
"""Well-known classes of other games. In a typed line, these need no "class=" to tell them from gear."""

Saves = tuple[Figure, Figure, Figure, Figure, Figure]


class SavesAt(Settings, frozen=True):
    level: Annotated[Positive, about("The first level with these saves.")]
    saves: Annotated[Saves, about("Death, wands, paralysis, breath and spells.")]


class Calling(Settings, frozen=True):
    hit_die: Annotated[DiceText, about("The die for each level's hit points.")] = "d6"
    saves: Annotated[tuple[SavesAt, ...], about("Its saving throws by level.")] = ()
    armour: Annotated[Name, ruling("The armour that a new character wears.")] = "none"
    slots: Annotated[Amount, ruling("The spell slots of a new character, in place of those of their level.")] = 0
    tools: Annotated[bool, ruling("Whether a new character has thieves' tools.")] = False
    slots_by_level: Annotated[tuple[Amount, ...], about("Its spell slots in all, from level 1. The last goes on.")] = ()
    also_called: Annotated[tuple[Name, ...], about("Other names that a sheet may give it.")] = ()

    def slots_at(self, level: int) -> int | None:
        """None for a class that does not cast."""
        return self.slots_by_level[:level][-1] if self.slots_by_level else None


class Classes(Sheet, frozen=True, tag="classes"):
    """Class, level, six abilities, hit points, armour class and saving throws."""

    classes: Annotated[dict[str, Calling], about("The classes.")] = {}
    class_saves: Annotated[bool, about("Whether a class decides saving throws.")] = True
    plain_saves: Annotated[Saves, about("The saves of someone with no class.")] = (14, 15, 16, 17, 18)
    modifiers: Annotated[tuple[Step, ...], about("The modifier for each band of an ability score.")] = ()
    armour: Annotated[dict[str, Figure], ruling("The armour class that each weight of armour gives.")] = {}
    suits: Annotated[dict[str, Figure], ruling("The armour class of a kind of armour, if not its weight's.")] = {}
    ability_dice: Annotated[DiceText, about("The dice for a new character's scores.")] = "3d6"
    daily_healing: Annotated[DiceText, about("Hit points regained for each day of safety.")] = "1d3"

    health = "hp"
    figures = (
        "level", "hp", "max_hp", "ac", "attack", *ABILITIES, "slots", "max_slots", *SAVES, *CHANCES, "speed", "loyalty",
        "wage", "xp",
    )  # fmt: skip
    synonyms = {ability[:3]: ability for ability in ABILITIES}
    synonyms |= {"save_poison": "save_death", "aac": "ac", "dac": "ac", "thac0": "attack"}

    kinds = dict.fromkeys(ABILITIES, "score")
    has_levels = True

    def figure(self, who: Character, name: str) -> int | None:
        if name in who.figures or name not in SAVES or not (who.calling or self.holds(who)):
            return who.figures.get(name)
        return self._saves(who)[SAVES.index(name)]

    def _saves(self, who: Character) -> Saves:
        calling = self.classes.get(who.calling) if self.class_saves else None
        reached = [row for row in calling.saves if row.level <= who.level] if calling else []
        return max(reached, key=lambda row: row.level).saves if reached else self.plain_saves

    def callings(self) -> tuple[str, ...]:
        return tuple(self.classes)

    def calling_named(self, typed: str) -> str:
        names = {other.lower(): name for name, its in self.classes.items() for other in its.also_called}
        names |= {spelling: name for name in self.classes for spelling in (name, name.replace("-", " "))}
        return names.get(typed.lower()) or (typed.lower() if re.fullmatch(_OTHER_CLASSES, typed.lower()) else "")

    def weights(self) -> tuple[str, ...]:
        return tuple(self.armour)

    def from_armour(self, who: Character) -> dict[str, int]:
        return {"ac": self._armour_class(who)}

    def armour_counts(self, who: Character) -> Counting | None:
        figure, nimble = who.figures.get("ac"), "dexterity" in who.figures
        if figure is None or figure > UNARMOURED:
            return "up" if figure and figure > WORST_DESCENDING else None
        if "thac0" in who.figures:
            return "down"
        if not (nimble or who.armour):
            return None
        expected = self._armour_class(who)
        lowest = expected if nimble else expected + min((step.value for step in self.modifiers), default=0)
        if figure < lowest or ascending(figure) == expected:
            return "down"
        return "up" if figure == expected else None

    def unknown_entries(self, who: Character) -> Iterator[tuple[Literal["class", "armour", "ac"], str]]:
        if who.calling and self.class_saves and who.calling not in self.classes:
            yield "class", who.calling
        if who.figures.get("ac", LOWEST_ASCENDING) < LOWEST_ASCENDING:
            yield "ac", str(who.figures["ac"])

    def modifier(self, who: Character, figure: str) -> int:
        is_score = figure in ABILITIES and figure in who.figures
        return step_for(self.modifiers, who.figures[figure]) if is_score else super().modifier(who, figure)

    def completed(self, who: Character) -> Character:
        figures = with_usual_counts(who.figures)
        calling = self._calling(who.calling)
        armour = require(who.armour, {name: name for name in self.armour}, "armour") if who.armour else ""
        who = super().completed(replace(who, figures=figures, calling=calling, armour=armour))
        if self.holds(who):
            who.figures.setdefault("level", 1)
            who.figures.setdefault("ac", self._armour_class(who))
            who.figures.setdefault("attack", 0)
            if (slots := self._slots(who)) is not None:
                who.figures.setdefault("slots", who.figures.get("max_slots", slots))
                who.figures.setdefault("max_slots", who.figures["slots"])
        return who

    def revised(self, before: Character, after: Character) -> Character:
        """Slots that were those of the class and level follow a change of either."""
        after = self.completed(after)
        had, has = self._slots(before), self._slots(after) or 0
        if had is not None and had == before.figures.get("max_slots") and has != had:
            after.figures["max_slots"] = has
            after.figures["slots"] = max(0, after.figures["slots"] + has - had)
        return after

    def _calling(self, typed: str) -> str:
        """A class that the rules lack keeps its name, unless it looks like a slip for one that they have."""
        if named := self.calling_named(typed):
            return named
        if not (typed and self.class_saves):
            return typed
        if named := find(typed, {name: name for name in self.classes}) or "":
            return named
        # A slip seldom changes the first letter, where "chief" is another word than "thief".
        alike = [name for name in self.classes if name[:1] == typed[:1].lower()]
        if hint := did_you_mean(typed, alike, cutoff=0.8):
            raise Refused(
                f'There is no class "{typed}".{hint} If not, give it a less similar name.', code="unknown_name"
            )
        return typed

    def _armour_class(self, who: Character) -> int:
        suit = suit_in(who.notes).lower()
        named = (figure for kind, figure in self.suits.items() if kind in suit)
        return next(named, self.armour.get(who.armour, 10)) + self.modifier(who, "dexterity")

    def _slots(self, who: Character) -> int | None:
        return self.classes[who.calling].slots_at(who.level) if who.calling in self.classes else None

    def create(self, ctx: Context, who: Character) -> Character:
        reason = RollReason("create", "create.stats", scenery=True)
        if not who.calling and self.classes:
            who = replace(who, calling=list(self.classes)[ctx.pick(len(self.classes), replace(reason, label="class"))])
        calling = self.classes.get(who.calling, Calling())
        scores = {
            name: ctx.roll(self.ability_dice or "10", reason, who, [(name.title(), 0)])
            for name in ABILITIES
            if name not in who.figures
        }
        who = replace(who, figures=scores | who.figures)
        who = replace(who, armour=who.armour or self._armour_for(who, calling))
        hit_die = RollReason("hp", reason.rule, scenery=True)
        hit_dice = 0 if self.holds(who) else who.level
        figures = {"hp": sum(self.health_for_a_level(ctx, who, hit_die) for _ in range(hit_dice))}
        if calling.slots:
            figures["slots"] = calling.slots
        tools = {"tools": 1} if calling.tools else {}
        return replace(who, figures=figures | who.figures, gear=self.kit | tools | who.gear)

    def _armour_for(self, who: Character, calling: Calling) -> str:
        """Their class's, unless an armour class was given: then the weight that comes nearest to it."""
        if "ac" not in who.figures or not self.armour:
            return calling.armour
        worn = who.figures["ac"] - self.modifier(who, "dexterity")
        return min(self.armour, key=lambda weight: abs(self.armour[weight] - worn))

    def health_for_a_level(self, ctx: Context, who: Character, reason: RollReason) -> int:
        die = self.classes.get(who.calling, Calling()).hit_die or "1"
        return max(1, ctx.roll(die, reason, who) + self.modifier(who, "constitution"))

    def by_level(self, who: Character) -> dict[str, int]:
        slots = self._slots(who)
        return dict(zip(SAVES, self._saves(who), strict=True)) | ({} if slots is None else {"max_slots": slots})

    def check_of(self, who: Character, typed: str) -> tuple[Check, str]:
        saves = {name.removeprefix("save_"): name for name in SAVES} | {"poison": "save_death"}
        figure = require(typed, saves | {name: name for name in ABILITIES}, "save or ability")
        return (Save(figure), "check.save") if figure in SAVES else (Ability(figure), "check.ability")

    def hurt(self, ctx: Context, who: Character, amount: int, cause: Cause) -> None:
        ctx.emit(Harmed(who.who, "hp", max(0, who.figures["hp"] - amount), amount, cause.name, cause.kind))
        self.check_death(ctx, who, cause)

    def recover(self, ctx: Context, who: Character, minutes: int) -> None:
        days, healed = minutes // MINUTES_A_DAY, 0
        for _ in range(days if self.daily_healing else 0):
            if healed < self.lost(who, "hp"):
                healed += ctx.roll(self.daily_healing, RollReason("heal", "party.recover", scenery=True), who)
        self.restore(ctx, who, "hp", healed)
        if days and not self.holds(who):
            ctx.announce(RecoveryOnPaper(who.who, self.daily_healing))
        if minutes >= ctx.rules.rest.sleep_minutes:
            self.after_sleep(ctx, who)

    def after_sleep(self, ctx: Context, who: Character) -> None:
        self.restore(ctx, who, "slots")

    def explain(self) -> RuleTexts:
        yield "check.ability", "Roll a d20 at or under the score. A 1 always succeeds and a 20 always fails."
        source = "class and level" if self.class_saves else f"the figures {' '.join(map(str, self.plain_saves))}"
        yield "check.save", f"Roll a d20 at or over the save, which comes from the sheet or else from {source}."
        yield "create.stats", f"A new character rolls {self.ability_dice} for each score, and a hit die a level."
        yield "harm.hp", "A character dies at 0 hit points."
        yield "party.recover", f"Each day of safety heals {self.daily_healing}. Sleep restores spell slots."


def with_usual_counts(written: dict[str, int]) -> dict[str, int]:
    """The figures with armour class and attack counting upwards. A level or experience out of range is refused."""
    figures = dict(written)
    if "dac" in figures:
        figures["ac"] = ascending(figures.pop("dac"))
    if "thac0" in figures:
        figures["attack"] = _THAC0_UNTRAINED - figures.pop("thac0")
    if not 1 <= figures.get("level", 1) <= MAX_LEVEL:
        raise Refused(f"A level runs from 1 to {MAX_LEVEL}.", code="out_of_range")
    if figures.get("xp", 0) < 0:
        raise Refused("Experience cannot be less than 0.", code="out_of_range")
    return figures
