"""Tables to roll on."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from hashlib import blake2b
from typing import Annotated, Literal

from msgspec import field, json

from tenfoot.model.effects import (
    DarkSightEffect,
    Effect,
    Effects,
    GiveEffect,
    KillEffect,
    LoseEffect,
    RaiseEffect,
)
from tenfoot.model.fields import DiceText, Figure, Name, Text, Written, about, limits
from tenfoot.model.monsters import MAX_GROUPS, Group, Monster

MAX_ROWS = 1000
MAX_ROWS_AT_ONCE = 100
"""How many rows one roll may lead to, through calls and rolling again."""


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
    leader: Annotated[Name, about("The name of the first of them, who leads.")] = ""
    faction: Annotated[Name, about("The faction whose attitude they share.")] = ""
    stats: Annotated[Monster | None, about("How they differ from the usual monster, as keys or a stat block.")] = None
    others: Annotated[
        tuple[Group, ...], limits(max_length=MAX_GROUPS - 1), about("Other groups that are with them.")
    ] = field(default=(), name="with")
    also: Annotated[tuple[Name, ...], limits(max_length=10), about("More tables to roll on, after the first.")] = ()
    modifier: Annotated[Figure, about("What is added to the rolls on those tables.")] = 0
    again: Annotated[
        int, limits(ge=0, le=10), about('More rolls on this table, which pass over such rows. "Roll twice" is 2.')
    ] = 0

    @property
    def calls(self) -> tuple[str, ...]:
        """The names of the tables that it rolls on, in order."""
        return (self.table, *self.also) if self.table else self.also

    @property
    def openings(self) -> list[str]:
        """With no monster read from its words, how they begin, longest first. One may be a known monster's name."""
        opening = re.match(r"(?i)(?:an? |the |one )?((?:[^\W\d]|[-'’ ]){0,80})", self.text)
        words = opening[1].split()[:4] if opening and not (self.monster or self.event) else []
        return [" ".join(words[:size]) for size in range(len(words), 0, -1)]

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        """All who are met."""
        if not self.monster:
            return self.others
        return (Group(self.monster, self.number, self.leader, self.faction, stats=self.stats), *self.others)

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
    memory: Annotated[Figure, about("What is added to a roll for each earlier one, until the table is reset.")] = 0

    def row(self, total: int) -> Row:
        for row in self.rows:
            if row.min <= total <= row.max:
                return row
        raise ValueError(f"The table has no row for {total}")

    def modified_row(self, total: int, modifier: int) -> Row:
        return self.nearest_row(total + modifier) if modifier else self.row(total)

    def nearest_row(self, total: int) -> Row:
        """A modified roll may fall off either end."""
        return min(self.rows, key=lambda row: max(row.min - total, total - row.max, 0))


class Linked(Written, frozen=True):
    """A table, with those that its rows call by their lower-case names."""

    table: Table
    calls: dict[str, Table] = {}


def memory_key(table: Table) -> str:
    """A table may have no title, and may be reached by several names."""
    return blake2b(
        json.encode([table.name, [row.text or row.monster for row in table.rows]]), digest_size=6
    ).hexdigest()


def rows_reached(
    table: Table, roll: Callable[[Table, int], Row], named: Callable[[str], Table | None], modifier: int = 0
) -> list[Row]:
    """The row rolled, each followed by those that it leads to. `roll` is given a table and a modifier."""
    rows: list[Row] = []
    to_roll = [(table, modifier, False)]  # The last is the next.
    for _ in range(MAX_ROWS_AT_ONCE):
        table, modifier, again = to_roll.pop()
        row = roll(table, modifier)
        if again and row.again:
            to_roll.append((table, modifier, again))
            continue
        rows.append(row)
        to_roll += [(table, 0, True)] * row.again
        for name in reversed(row.calls):
            if called := named(name):
                to_roll.append((called, row.modifier, False))
        if not to_roll:
            break
    return rows


def rows_met(rows: Sequence[Row]) -> list[Row]:
    """Those of the rows reached whose monsters come. One that calls a table of monsters leaves it to that."""

    def names_one(row: Row | None) -> bool:
        return bool(row and row.monster and not row.event)

    pairs = zip(rows, [*rows[1:], None], strict=True)
    return [row for row, after in pairs if names_one(row) and not (row.calls and names_one(after))]
