"""Tables to roll on, and the monsters that their rows can name."""

from functools import cached_property
from typing import Annotated, Literal

from tenfoot.model.effects import (
    DarkSightEffect,
    Effect,
    Effects,
    GiveEffect,
    KillEffect,
    LoseEffect,
    RaiseEffect,
    Trigger,
)
from tenfoot.model.fields import DiceText, Figure, Name, Text, Written, about, limits

MAX_ROWS = 1000


class Power(Trigger, frozen=True):
    """Something that a monster does at a moment. With `once`, it is once in an encounter."""

    name: Annotated[Name, about("What it is called. Players are told this when it is used.")]
    on: Annotated[Literal["hit", "encounter", "encounter end"], about("The moment of its effects.")] = "hit"


class Monster(Written, frozen=True):
    level: Annotated[int, limits(ge=0, le=40), about("Its level or hit dice. 0 takes the dungeon's level.")] = 0
    challenge: Annotated[int, limits(ge=0, le=40), about("Its challenge rating, taken as a guess at its level.")] = 0
    plural: Annotated[Name, about("What several are called, if adding an s will not do.")] = ""
    figures: Annotated[dict[str, Figure], about("Its numbers in any game, such as hp, ac, morale, grit or skill.")] = {}
    damage: Annotated[DiceText, about("The damage of its attack, in games that roll it.")] = ""
    weapon: Annotated[Name, about("Its row of the damage table, in games that have one.")] = ""
    speed: Annotated[Figure, about("Feet a turn.")] = 120
    clever: Annotated[bool, about("Whether treasure, rather than food, distracts it from a chase.")] = False
    silent: Annotated[bool, about("Whether it makes no sound, like the undead or a magical guardian.")] = False
    sound: Annotated[Text, about("What a listener hears. Players read this, so do not name it.")] = "movement"
    traces: Annotated[Text, about("What it leaves behind. Players read this too.")] = "fresh tracks"
    moods: Annotated[tuple[Name, ...], about("Its own list of moods, in games that roll on one.")] = ()

    name: Annotated[Name, about("What one is called, if not its id.")] = ""
    powers: Annotated[tuple[Power, ...], about("What it does besides its attack.")] = ()


class Row(Written, frozen=True, dict=True):
    min: Annotated[Figure, about("The lowest roll for this row.")]
    max: Annotated[Figure, about("The highest roll for this row.")]
    text: Annotated[Text, about("What the row says.")] = ""
    monster: Annotated[Name, about("The monster met, in the singular.")] = ""
    number: Annotated[DiceText, about("How many.")] = "1"
    doing: Annotated[Text, about("What they can be heard doing, without naming them.")] = ""
    lair: Annotated[Name, about("The room where they live.")] = ""
    abroad: Annotated[Literal["", "hunting", "on patrol"], about("Why they are away from the lair.")] = ""
    event: Annotated[bool, about("Whether this is a happening, with nobody to meet.")] = False
    table: Annotated[Name, about("Another table to roll on.")] = ""
    raises: Annotated[
        tuple[tuple[Name, Figure], ...], about('Figures or skills of the roller that it raises, like [["luck", 1]].')
    ] = ()
    gives: Annotated[tuple[Name, ...], about('Gear that the roller gains, like ["2 provisions"].')] = ()
    takes: Annotated[
        tuple[Name, ...], about("Gear of which the roller loses all. It may also be money, or everything.")
    ] = ()
    dark_sight: Annotated[bool, about("Whether the roller sees in the dark from then on.")] = False
    fatal: Annotated[bool, about("Whether it is the end of the roller.")] = False

    effects: Annotated[Effects, about("What else happens when it is rolled in play.")] = ()

    @cached_property
    def all_effects(self) -> tuple[Effect, ...]:
        """Its effects, after those that its other keys are short for."""
        if self.fatal:
            return (KillEffect(), *self.effects)
        return (
            *map(LoseEffect, self.takes),
            *map(GiveEffect, self.gives),
            *(RaiseEffect(figure, by) for figure, by in self.raises),
            *([DarkSightEffect()] if self.dark_sight else []),
            *self.effects,
        )


class Table(Written, frozen=True):
    dice: Annotated[DiceText, about("The dice to roll.")]
    rows: Annotated[tuple[Row, ...], limits(min_length=1, max_length=MAX_ROWS), about("Its rows.")]
    name: Annotated[Name, about("Its title.")] = ""

    def row(self, total: int) -> Row:
        for row in self.rows:
            if row.min <= total <= row.max:
                return row
        raise ValueError(f"The table has no row for {total}")

    def nearest_row(self, total: int) -> Row:
        """A modified roll may fall off either end."""
        return min(self.rows, key=lambda row: max(row.min - total, total - row.max, 0))


class Linked(Written, frozen=True):
    """A table, with those that its rows call by their lower-case names."""

    table: Table
    calls: dict[str, Table] = {}
