"""The settings for experience, levels and ticks. Which of them apply depends on what the sheets have."""

from bisect import bisect_right
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import Annotated

from msgspec import field

from tenfoot.model.fields import MAX_XP, Amount, DiceText, Figure, Name, Positive, Turns, about, limits
from tenfoot.model.party import Character
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling
from tenfoot.procedures.sheets.base import Sheet
from tenfoot.words import count, did_you_mean, indefinite, listing

_Points = Annotated[int, limits(ge=1, le=MAX_XP)]
_MOST_LEVELS = 39
"""Above the first."""


class Progression(Settings, frozen=True):
    needs_xp: Annotated[
        tuple[_Points, ...], limits(max_length=_MOST_LEVELS), about("The experience for each level, from level 2.")
    ] = ()
    attack_from: Annotated[tuple[Positive, ...], about("The levels at which its attack bonus goes up.")] = ()
    slots: Annotated[
        tuple[Amount, ...], about("Its spell slots from level 1. Any under sheet.classes take their place.")
    ] = ()

    def mistakes(self, callings: Collection[str]) -> Iterator[tuple[tuple[str, ...], str]]:
        for key, numbers in (("needs_xp", self.needs_xp), ("attack_from", self.attack_from)):
            if any(one >= following for one, following in pairwise(numbers)):
                yield (key,), "each number must be higher than the one before. Put them in order."


def _thousands(*numbers: float) -> tuple[int, ...]:
    return tuple(round(1000 * number) for number in numbers)


# These are here and not in a ruleset's file, so that a crawl which was stored without them has them too.
_CLERIC_SLOTS, _MAGIC_USER_SLOTS = (0, 1, 2, 3, 4, 6, 8, 11, 13, 16), (1, 2, 3, 4, 5, 6, 8, 10, 12, 14)
_CLASSES = {
    "cleric": Progression(
        _thousands(1.5, 3, 6, 12, 25, 50, 100, 200, 300, 400, 500, 600, 700), (5, 9, 13), _CLERIC_SLOTS
    ),
    "dwarf": Progression(_thousands(2.2, 4.4, 8.8, 17, 35, 70, 140, 270, 400, 530, 660), (4, 7, 10)),
    "elf": Progression(_thousands(4, 8, 16, 32, 64, 120, 250, 400, 600), (4, 7, 10), _MAGIC_USER_SLOTS),
    "fighter": Progression(_thousands(2, 4, 8, 16, 32, 64, 120, 240, 360, 480, 600, 720, 840), (4, 7, 10, 13)),
    "halfling": Progression(_thousands(2, 4, 8, 16, 32, 64, 120), (4, 7)),
    "magic-user": Progression(
        _thousands(2.5, 5, 10, 20, 40, 80, 150, 300, 450, 600, 750, 900, 1050), (6, 11), _MAGIC_USER_SLOTS
    ),
    "thief": Progression(_thousands(1.2, 2.4, 4.8, 9.6, 20, 40, 80, 160, 280, 400, 520, 640, 760), (5, 9, 13)),
}
_NO_LEVELS = Progression()


class MonsterExperience(Settings, frozen=True):
    under_one: Annotated[Amount, about("The experience for a monster of under 1 hit die.")] = 5
    by_hit_dice: Annotated[
        tuple[Amount, ...], limits(min_length=1), about("The experience by hit dice, from 1. The last goes on.")
    ] = (10, 20, 35, 75, 175, 275, 450, 650, 900, 900, 1100, 1100, 1350, 1350, 1350, 1350, 2000)
    with_a_plus: Annotated[
        tuple[Amount, ...],
        about("The experience by hit dice with a plus, from 1+. Higher ones ignore the plus."),
    ] = (15, 25, 50, 125, 225, 350)
    small: Annotated[
        tuple[Name, ...], ruling("The monsters that have under 1 hit die, unless a stat block says otherwise.")
    ] = ("giant centipede", "giant rat", "goblin", "kobold")

    def __str__(self) -> str:
        rows = [f"under 1: {self.under_one}"]
        for level, xp in enumerate(self.by_hit_dice, start=1):
            if level == 1 or xp != self.by_hit_dice[level - 2]:
                rows.append(f"{level}: {xp:,}")
            rows += [f"{level}+: {more:,}" for more in self.with_a_plus[level - 1 : level]]
        return "; ".join(rows)


class Ticking(Settings, frozen=True):
    tries: Annotated[Positive, about("How many ticked skills are tried at a rest.")] = 3
    dice: Annotated[DiceText, about("The dice that must beat a ticked skill's total.")] = "2d6"
    running: Annotated[
        int, limits(ge=1, le=10), about("The top rolls running that raise a total which the dice cannot beat.")
    ] = 2


class Experience(Settings, frozen=True):
    counted: Annotated[bool, about("Whether Tenfoot keeps experience, levels and ticks.")] = True
    for_gold: Annotated[Amount, about("The experience for each gold piece brought out.")] = 1
    hirelings_keep: Annotated[int, limits(ge=0, le=100), about("The percentage of a share that a hireling keeps.")] = 50
    levels_at_once: Annotated[Positive, about("The most levels that one expedition gives.")] = 1
    monsters: MonsterExperience = MonsterExperience()
    classes: Annotated[dict[str, Progression], about("How each class advances.")] = field(default_factory=_CLASSES.copy)
    others_as: Annotated[Name, ruling("The class that anyone else advances as. With none, they gain no levels.")] = (
        "fighter"
    )
    attack: Annotated[tuple[Figure, ...], about("The attack bonus after each time that it goes up.")] = (2, 5, 7, 9)
    hit_dice_to: Annotated[Turns, about("The last level that rolls a hit die.")] = 9
    later_hp: Annotated[Amount, ruling("The hit points for each level after the last hit die.")] = 0
    ticks: Ticking = Ticking()

    def gives_xp(self, sheet: Sheet) -> bool:
        return self.counted and sheet.has_levels

    def gives_ticks(self, sheet: Sheet) -> bool:
        return self.counted and sheet.has_skills

    def progression(self, who: Character) -> Progression:
        return self.classes.get(who.calling) or self.classes.get(self.others_as, _NO_LEVELS)

    def needed(self, who: Character, level: int) -> int | None:
        """The least experience for a level. None if their class does not go so high."""
        needs = (0, *self.progression(who).needs_xp)
        return needs[max(level, 1) - 1] if level <= len(needs) else None

    def xp_of(self, who: Character) -> int:
        """A sheet that gives none has the least for its level."""
        return who.figures.get("xp", max((0, *self.progression(who).needs_xp)[: max(who.level, 1)]))

    def follow_level(self, before: Character, after: Character) -> None:
        """Where a level is changed by other means than experience, bring the experience within it."""
        if after.level != before.level and "xp" in after.figures and self.counted:
            least, following = (self.needed(after, after.level + step) for step in (0, 1))
            xp = after.figures["xp"]
            after.figures["xp"] = max(xp if following is None else min(xp, following - 1), least or 0)

    def by_level(self, who: Character) -> dict[str, int]:
        steps = bisect_right(self.progression(who).attack_from, who.level)
        figures = {"attack": (0, *self.attack)[: steps + 1][-1]}
        if slots := self.classes.get(who.calling, _NO_LEVELS).slots:
            figures["max_slots"] = slots[: who.level][-1]
        return figures

    def mistakes(self, callings: Collection[str]) -> Iterator[tuple[tuple[str, ...], str]]:
        if self.others_as and self.others_as not in self.classes:
            hint = did_you_mean(self.others_as, self.classes) or f" There are {listing(self.classes) or 'none'}."
            yield ("others_as",), f"there is no such class under experience.classes.{hint}"
        for name in self.classes.keys() - _CLASSES.keys() - set(callings):
            if hint := did_you_mean(name, callings, cutoff=0.8):
                yield ("classes", name), f"there is no such class.{hint}"

    def explain_for(self, sheet: Sheet) -> RuleTexts:
        if self.gives_xp(sheet):
            yield from self._explain_xp(sheet)
        if self.gives_ticks(sheet):
            tries, dice, running = self.ticks.tries, self.ticks.dice, self.ticks.running
            yield "advance.ticks", "A success with an Advanced Skill earns it a tick, unless the roll was secret."
            yield "advance.ticks", f"After a sleep, up to {count(tries, 'ticked skill')} are tried, and ticks cleared."
            yield "advance.ticks", f"{dice} above the skill's total raises it by 1."
            yield "advance.ticks", f"A total that the dice cannot beat takes {count(running, 'top roll')} running."

    def _explain_xp(self, sheet: Sheet) -> RuleTexts:
        yield "xp.treasure", f"Each gold piece of treasure brought out gives {self.for_gold} XP, and magic items none."
        yield "xp.treasure", f"Survivors share it evenly, and hirelings keep {self.hirelings_keep}% of their share."
        yield "xp.treasure", f"Nobody gains more than {count(self.levels_at_once, 'level')} from one expedition."
        yield "xp.monsters", "A monster that is killed or routed gives what its stat block says."
        yield "xp.monsters", f"Otherwise it goes by hit dice ({self.monsters})."
        later = f", and after that gives {self.later_hp} hp" if self.later_hp else ""
        if sheet.levels_by_class:
            yield "xp.level", f"A new level rolls a hit die up to level {self.hit_dice_to}{later}."
            yield "xp.level", "It raises saves, skills, attack and spell slots."
        yield from sheet.explain_levels()
        if seconds := [f"{name} {its.needs_xp[0]:,}" for name, its in self.classes.items() if its.needs_xp]:
            yield "xp.level", f"Level 2 takes: {', '.join(seconds)}."
        others = f"advances as {indefinite(self.others_as)}" if self.others_as else "gains no levels"
        yield "xp.level", f"Anyone of another class, or of none, {others}."
