"""A table as it was read, for its referee to check against the book."""

from collections.abc import Sequence
from typing import Any

from tenfoot.formats.tables import Reading
from tenfoot.model.monsters import ATTRIBUTES, Group, Monster
from tenfoot.model.tables import Row
from tenfoot.views.phrasing import percent
from tenfoot.words import count, listing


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
                "groups": [_group_data(group) for group in row.groups],
                "calls": list(row.calls),
                "modifier": row.modifier,
                "again": row.again,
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
    return row.text or ", ".join(f"{group.monster} ({group.number})" for group in row.groups)


def rolls_of(row: Row) -> str:
    return str(row.min) if row.min == row.max else f"{row.min}-{row.max}"


def group_words(group: Group, times: str = "x") -> str:
    return f"{group.number} {times} {group.monster}" + (f", led by {group.leader}" if group.leader else "")


def figures_line(stats: Monster | None) -> str:
    """The figures that were read from a stat block, in brief."""
    if stats is None:
        return ""
    parts = [f"level {stats.level}"] if stats.level else []
    for name, figure in stats.figures.items():
        is_die = stats.block == "grit" and name in ATTRIBUTES
        parts.append(f"{name.replace('_', ' ')} {'d' if is_die else ''}{figure}")
    if stats.attacks:
        parts.append(count(sum(attack.times for attack in stats.attacks), "attack"))
    if damages := dict.fromkeys(filter(None, (stats.damage, *(attack.damage for attack in stats.attacks)))):
        parts.append(f"damage {'/'.join(damages)}")
    if stats.speed_stated or stats.speed != Monster().speed:
        parts.append(f"speed {stats.speed}")
    return ", ".join(parts)


def further_rolls(row: Row) -> list[str]:
    """The rolls that a row leads to, in words."""
    modified = f" at {row.modifier:+}" if row.modifier else ""
    called = [f"rolls on {listing(row.calls)}{modified}"] if row.calls else []
    if row.again:
        called.append("rolls again" if row.again == 1 else f"rolls {row.again} more times")
    return called


def _group_data(group: Group) -> dict[str, Any]:
    stats = group.stats
    return {
        "monster": group.monster,
        "number": group.number,
        "leader": group.leader or None,
        "faction": group.faction or None,
        "level": (stats.level or None) if stats else None,
        "speed": stats.speed if stats else None,
        "damage": (stats.damage or None) if stats else None,
        "figures": dict(stats.figures) if stats else {},
    }


def _read_as(row: Row) -> list[str]:
    """What was read out of a row. In one with no words, the monsters already stand in their place."""
    lines = [(group_words(group), figures_line(group.stats)) for group in row.groups]
    met = [f"meets {group}: {figures}" if figures else f"meets {group}" for group, figures in lines]
    plain = not row.text and not any(group.leader or group.stats for group in row.groups)
    return [*([] if plain else met), *further_rolls(row)]


def _table_text(reading: Reading, *, numbered: bool) -> str:
    table, chances = reading.table, reading.chances
    lines = [f"{f'{reading.number}. ' if numbered else ''}{table.name} ({table.dice})"]
    rolls_width, chance_width = max(len(rolls_of(row)) for row in table.rows), max(len(str(c)) for c in chances)
    for row, chance in zip(table.rows, chances, strict=True):
        read = "".join(f"  [{part}]" for part in _read_as(row))
        odds = f"{chance!s:>{chance_width}} {percent(chance, 1):>6}"
        lines.append(f"  {rolls_of(row):>{rolls_width}}  {odds}  {words_of(row)}{read}")
    return "\n".join((*lines, *(f"  ! {note}" for note in reading.notes)))
