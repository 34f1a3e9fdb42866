"""A referee's correction of who is met in a row, and the file that then holds the table."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from tenfoot.dice.notation import parse
from tenfoot.errors import Refused
from tenfoot.formats.tables.reading import Reading
from tenfoot.formats.toml_writer import Section, toml_file
from tenfoot.model.amounts.counts import count_before, dice_for
from tenfoot.model.monsters import MAX_GROUPS, Group
from tenfoot.model.stat_blocks import read_block
from tenfoot.model.tables import Row, Table
from tenfoot.words import harmless

MAX_NAME = 200
_MAX_NUMBER = 100
"""In characters."""


def corrected(reading: Reading, at: int, met: Sequence[tuple[str, str]]) -> Reading:
    """The reading with its row at this index meeting these groups, each a number and a monster as they were typed.

    Each takes the place of the row's group at the same index, and keeps that one's figures and leader. An empty pair
    is no group.
    """
    rows = list(reading.table.rows)
    if not 0 <= at < len(rows):
        raise Refused("The table has no such row. Read it again.", code="out_of_range")
    if len(met) > MAX_GROUPS:
        raise Refused(f"A row has at most {MAX_GROUPS} groups. Remove some.", code="out_of_range")
    # A stat block for which no name was found goes to the first monster that the referee names.
    before = dict(enumerate(rows[at].groups or [Group("", stats=read_block(rows[at].text))]))
    typed = [(" ".join(number.split()), harmless(" ".join(monster.split()))) for number, monster in met]
    rows[at] = _meeting(rows[at], [_group(before.get(place), *pair) for place, pair in enumerate(typed) if any(pair)])
    return replace(reading, table=replace(reading.table, rows=tuple(rows)))


def table_file(reading: Reading) -> str:
    """A TOML file of the table and all that it calls, which reads back the same."""
    called = Section({name: _as_keys(table) for name, table in reading.calls.items()})
    return toml_file(_as_keys(reading.table) | ({"tables": called} if called else {}))


def _group(before: Group | None, number: str, monster: str) -> Group:
    if not monster:
        raise Refused(f'Name the monster beside "{number[:40]}", or empty both boxes.', code="not_understood")
    if len(monster) > MAX_NAME:
        raise Refused(f"A monster's name has at most {MAX_NAME} characters. Shorten it.", code="out_of_range")
    if not number and (counted := count_before(monster)):
        number, monster = counted
    group = replace(before or Group(monster), monster=monster, number=_dice(number or "1"))
    if before and group.stats and monster != before.monster:
        return replace(group, stats=replace(group.stats, name="", plural=""))
    return group


def _dice(number: str) -> str:
    dice = dice_for(number) if len(number) <= _MAX_NUMBER else ""
    if not dice or parse(dice).bounds()[1] < 1:
        raise Refused(
            f'"{number[:40]}" is not a number of monsters. Write one like 3, 2d4 or 2-8.', code="not_understood"
        )
    return dice


def _meeting(row: Row, groups: list[Group]) -> Row:
    """With nobody to meet, a row is a happening, unless it leads to another roll."""
    first = groups[0] if groups else Group("")
    return replace(
        row,
        monster=first.monster,
        number=first.number,
        leader=first.leader,
        faction=first.faction,
        stats=first.stats,
        others=tuple(groups[1:]),
        event=not (groups or row.calls or row.again),
    )


def _as_keys(table: Table) -> dict[str, Any]:
    return Section(name=table.name, dice=table.dice, rows=[_row_keys(row) for row in table.rows])


def _row_keys(row: Row) -> Section:
    """A monster or figures that are left out would be read from the row's words afresh, so empty ones are written."""
    keys = Section(msgspec.to_builtins(row), monster=row.monster)
    if row.monster and not row.stats and read_block(row.text):
        keys.setdefault("stats", {})
    return keys
