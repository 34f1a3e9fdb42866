"""A table as it was read, and what a referee should know about that."""

import re
from fractions import Fraction

from msgspec import Struct

from tenfoot.formats.tables.chances import chances_of
from tenfoot.model.tables import Table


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


def loosely(name: str) -> str:
    """A name without its case and punctuation, which people do not keep when they cite it."""
    return " ".join(re.findall(r"[^\W_]+", name.casefold()))
