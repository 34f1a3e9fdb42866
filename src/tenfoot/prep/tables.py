"""Tables from a referee's own files."""

import random
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tenfoot.dice.inline import with_dice_rolled
from tenfoot.dice.notation import parse
from tenfoot.formats.tables import Reading, read_all
from tenfoot.model.row_words import with_numbers
from tenfoot.model.stat_blocks import find_blocks
from tenfoot.model.tables import Row, Table, rows_met, rows_reached
from tenfoot.views.tables import table_data, words_of


@dataclass(frozen=True)
class TableRoll:
    """What came of rolling on a table, and on any that it called."""

    table: str
    dice: str
    total: int
    text: str
    """The words of each row reached, with the dice in them rolled."""
    monster: str | None
    number: int | None
    rolls: tuple[tuple[str, int], ...]
    """Every roll that was made, in order, as its dice and its total."""
    groups: tuple[tuple[str, int], ...] = ()
    """Each monster that is met, and how many. `monster` and `number` are the first."""

    def as_dict(self) -> dict[str, Any]:
        return asdict(self) | {
            "rolls": [{"dice": dice, "total": total} for dice, total in self.rolls],
            "groups": [{"monster": monster, "number": number} for monster, number in self.groups],
        }


class RollTable:
    """A table as it was read from a file."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.name = reading.table.name
        self.dice = reading.table.dice
        self.notes = reading.notes
        """All that was mended or guessed, such as gaps and overlaps."""

    def __repr__(self) -> str:
        return f"<RollTable {self.name} ({self.dice})>"

    def as_dict(self) -> dict[str, Any]:
        """The table as `tenfoot table show --json` gives it."""
        return table_data(self._reading)

    def roll(self, seed: int | None = None, *, modifier: int = 0) -> TableRoll:
        """Roll on it, following its calls. The same seed gives the same result."""
        source = random.Random(seed)
        rolls: list[tuple[str, int]] = []

        def throw(dice: str) -> int:
            faces, total = parse(dice).roll(lambda sides: source.randint(1, sides))
            if faces:
                rolls.append((dice, total))
            return total

        def roll_on(table: Table, modifier: int) -> Row:
            return table.modified_row(throw(table.dice), modifier)

        rows = rows_reached(self._reading.table, roll_on, lambda name: self._reading.calls.get(name.lower()), modifier)
        total = (rolls[0][1] if rolls else self._reading.table.rows[0].min) + modifier
        met, texts, groups = rows_met(rows), [], list[tuple[str, int]]()
        for row in rows:
            words = words_of(row)
            if any(row is one for one in met):
                numbers = [(group, max(throw(group.number or "1"), 1)) for group in row.groups]
                groups += ((group.monster, number) for group, number in numbers)
                texts.append(with_numbers(words, ((group.number, number) for group, number in numbers)))
            else:
                texts.append(with_dice_rolled(words, throw, find_blocks(words)))
        monster, number = groups[0] if groups else (None, None)
        text = " > ".join(filter(None, texts))
        return TableRoll(self.name, self.dice, total, text, monster, number, tuple(rolls), tuple(groups))


def read_tables(path: str | Path) -> list[RollTable]:
    """Every table in a file, or those that FILE#NAME picks."""
    return [RollTable(reading) for reading in read_all(Path(path))]
