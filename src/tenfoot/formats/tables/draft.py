"""What a file says about a table, before it is checked, and the limits on that."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from tenfoot.dice.notation import MAX_SIDES, one_of
from tenfoot.formats.tables.ranges import RollRange, is_date
from tenfoot.model.stat_blocks.movement import Rate
from tenfoot.model.tables import MAX_ROWS

MAX_TABLES = 1000
MAX_LINES = 20_000
MAX_ROWS_IN_FILE = 20_000
MAX_ROLLS_IN_FILE = 1_000_000
"""How many rolls its rows may cover, as 1-20 covers twenty."""
MAX_COLUMNS = 100
MAX_CELLS = 30_000
MAX_TEXT = 10_000
MAX_TOGETHER = 50
"""How many results one roll may give."""
MAX_NAME = 150
"""Short of the 200 that a name may have, which leaves room to tell like names apart."""


class SourceLine(NamedTuple):
    number: int
    text: str

    @property
    def place(self) -> str:
        return f"line {self.number}"


class Unreadable(Exception):
    """A fault in one table, which leaves the others of its file usable."""

    def __init__(self, place: str, problem: str) -> None:
        super().__init__(f"{place}: {problem}")


class PastLimit(Exception):
    """Refuses the whole file."""

    def __init__(self, place: str, what: str, limit: int) -> None:
        super().__init__(f"{place}: there are more {what} than the limit of {limit:,}. Split it up.")


class DraftRow(Struct):
    place: str
    """Where it stands, as in "line 4"."""
    text: str
    """It may still hold links and inline rolls."""
    spans: tuple[RollRange, ...] = ()
    """Empty in a list with no numbers."""
    number: str = ""
    """The number appearing, where the file gives it apart from the text."""
    detail: str = ""
    link: str = ""
    """The id of a table that it calls."""
    levelled: bool = False
    """Whether it stands under a heading such as Monster, with a level beside it."""


class Draft(Struct):
    place: str
    title: str = ""
    entries: list[DraftRow] = []
    dice: str = ""
    """The dice that its heading states."""
    modified: bool = False
    """Whether its heading says that something is added to the roll."""
    hints: list[str] = []
    """Dice that the text above it mentions, which are believed only if they fit the rows."""
    column: str = ""
    section: str = ""
    """The heading above its own, which tells it from a table of the same title."""
    aliases: list[str] = []
    notes: list[str] = []
    encounter_notes: list[tuple[str, str]] = []
    """Places and notes that are needed only if it turns out to be a table of encounters."""
    rate: Rate = ""
    """How its stat blocks give movement, where only the table as a whole shows that."""
    doubt: str = ""
    """Why it may not be for rolling on. It is then read only if the file has nothing better."""
    fault: str = ""
    """Why it cannot be read."""

    def note(self, place: str, text: str) -> None:
        self.notes.append(f"{place[:1].upper()}{place[1:]}: {text}")

    def weigh(self, weights: Sequence[object]) -> None:
        """Give each entry as many rolls as its weight."""
        top = 0
        for entry, weight in zip(self.entries, weights, strict=True):
            if not isinstance(weight, int) or not 0 < weight <= MAX_SIDES - top:
                raise Unreadable(
                    entry.place, f"give weights as whole numbers from 1, and {MAX_SIDES:,} in all at most."
                )
            entry.spans, top = (RollRange(top + 1, top + weight),), top + weight
        self.dice = one_of(top)
        self.note(self.place, f"the rows have no ranges, so their weights, which come to {top}, give their chances.")


def within_row_limit(place: str, rows: Sequence[object]) -> None:
    if len(rows) > MAX_ROWS:
        raise PastLimit(place, "rows in this table", MAX_ROWS)


def refuse_dates(place: str, *cells: str) -> None:
    if date := next(filter(is_date, cells), None):
        cause = f'"{date}" looks like a range that a spreadsheet turned into a date.'
        raise Unreadable(place, f"{cause} Format the column as text, and type the range again.")


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 50 else f'"{text[:47]}..."'
