"""A table as it was read, for its referee to check against the book."""

from collections.abc import Sequence
from typing import Any

from tenfoot.formats.tables import Reading
from tenfoot.model.tables import Row
from tenfoot.views.phrasing import percent


def table_data(reading: Reading) -> dict[str, Any]:
    table = reading.table
    return {
        "name": table.name,
        "dice": table.dice,
        "rows": [
            {
                "min": row.min,
                "max": row.max,
                "text": words_of(row),
                "chance": f"{chance.numerator}/{chance.denominator}",
                "monster": row.monster or None,
                "number": row.number if row.monster else None,
                "table": row.table or None,
            }
            for row, chance in zip(table.rows, reading.chances, strict=True)
        ],
        "notes": list(reading.notes),
    }


def tables_text(readings: Sequence[Reading]) -> str:
    parts = [_table_text(reading, numbered=len(readings) > 1) for reading in readings]
    return "\n\n".join(filter(None, (*parts, "\n".join(left_out(readings[0])))))


def left_out(reading: Reading) -> list[str]:
    """What else its file holds that was not read."""
    return [*(f"Not read: {fault}" for fault in reading.unread), *filter(None, [reading.skipped])]


def words_of(row: Row) -> str:
    return row.text or (f"{row.monster} ({row.number})" if row.monster else "")


def rolls_of(row: Row) -> str:
    return str(row.min) if row.min == row.max else f"{row.min}-{row.max}"


def _table_text(reading: Reading, *, numbered: bool) -> str:
    table, chances = reading.table, reading.chances
    lines = [f"{f'{reading.number}. ' if numbered else ''}{table.name} ({table.dice})"]
    rolls_width, chance_width = max(len(rolls_of(row)) for row in table.rows), max(len(str(c)) for c in chances)
    for row, chance in zip(table.rows, chances, strict=True):
        met = f"  [meets {row.number} x {row.monster}]" if row.monster and row.text else ""
        calls = f"  [rolls on {row.table}]" if row.table else ""
        odds = f"{chance!s:>{chance_width}} {percent(chance, 1):>6}"
        lines.append(f"  {rolls_of(row):>{rolls_width}}  {odds}  {words_of(row)}{met}{calls}")
    return "\n".join((*lines, *(f"  ! {note}" for note in reading.notes)))
