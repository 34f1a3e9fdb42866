"""Tables from a referee's own files."""

import random
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tenfoot.dice.inline import with_dice_rolled
from tenfoot.dice.notation import parse
from tenfoot.formats.tables import Reading, read_all
from tenfoot.model.tables import Table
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

    def as_dict(self) -> dict[str, Any]:
        return asdict(self) | {"rolls": [{"dice": dice, "total": total} for dice, total in self.rolls]}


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

    def roll(self, seed: int | None = None) -> TableRoll:
        """Roll on it, following its calls. The same seed gives the same result."""
        source = random.Random(seed)
        rolls: list[tuple[str, int]] = []

        def throw(dice: str) -> int:
            faces, total = parse(dice).roll(lambda sides: source.randint(1, sides))
            if faces:
                rolls.append((dice, total))
            return total

        texts, monster, number = [], None, None
        table: Table | None = self._reading.table
        while table:
            row = table.row(throw(table.dice))
            start = len(rolls)
            texts.append(with_dice_rolled(words_of(row), throw))
            if row.monster:
                # The number must agree with the words, if they show it.
                shown = [total for dice, total in rolls[start:] if dice == row.number]
                monster, number = row.monster, max(shown[0] if shown else throw(row.number or "1"), 1)
            table = self._reading.calls.get(row.table.lower())
        total = rolls[0][1] if rolls else self._reading.table.rows[0].min
        return TableRoll(self.name, self.dice, total, " > ".join(filter(None, texts)), monster, number, tuple(rolls))


def read_tables(path: str | Path) -> list[RollTable]:
    """Every table in a file, or those that FILE#NAME picks."""
    return [RollTable(reading) for reading in read_all(Path(path))]
