"""A table as it was read, and what a referee should know about that."""

import re
from fractions import Fraction

from msgspec import Struct

from tenfoot.dice.notation import parse
from tenfoot.formats.tables.chances import chances_of
from tenfoot.formats.tables.ranges import RollRange
from tenfoot.model.tables import Table
from tenfoot.words import listing


class Reading(Struct, frozen=True):
    table: Table
    """It has exactly one row for each roll."""
    number: int = 1
    """Its place in the file."""
    notes: tuple[str, ...] = ()
    """All that was mended or guessed."""
    aliases: tuple[str, ...] = ()
    """What else it answers to, such as its column or its heading."""
    calls: dict[str, Table] = {}
    """Every table that it can lead to, under the lower-case name by which rows call it."""
    unread: tuple[str, ...] = ()
    """Why each other table of the file could not be read."""
    skipped: str = ""
    """A sentence on the lists and grids of the file that are not for rolling on."""

    @property
    def chances(self) -> list[Fraction]:
        """Each row's exact chance."""
        return chances_of(self.table)


def modifier_notes(table: Table) -> list[str]:
    """A note on the rows that lie past either end of the table's dice, if there are any."""
    low, high = parse(table.dice).bounds()
    beyond = [str(RollRange(row.min, row.max)) for row in table.rows if row.max < low or row.min > high]
    if not beyond:
        return []
    rolls = listing(beyond if len(beyond) < 7 else [*beyond[:5], f"{len(beyond) - 5} more rows"], "or")
    advice = "If none is meant, name other dice."
    return [f"{table.dice} cannot roll {rolls}, which only a roll with a modifier reaches. {advice}"]


def loosely(name: str) -> str:
    """A name without its case and punctuation, which people do not keep when they cite it."""
    return " ".join(re.findall(r"[^\W_]+", name.casefold()))
