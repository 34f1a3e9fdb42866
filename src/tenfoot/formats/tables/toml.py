"""Tables in Tenfoot's own TOML: in a file of their own, a ruleset or a dungeon."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec

from tenfoot.dice.notation import one_of, parse
from tenfoot.errors import Refused
from tenfoot.formats.document import MAX_MISTAKES, Document, Mistake, Place, tidy_key
from tenfoot.formats.schema import Checker, Shorthand, shape_of
from tenfoot.formats.tables.chains import ENDLESS, always_rolls_again, reach, table_mistakes
from tenfoot.formats.tables.die import MAX_TOTALS, dice_between
from tenfoot.formats.tables.draft import MAX_TABLES, MAX_TEXT, PastLimit
from tenfoot.formats.tables.ranges import with_modified_rolls
from tenfoot.formats.tables.reading import Reading, modifier_notes
from tenfoot.formats.tables.toml_words import with_words_read
from tenfoot.model.monsters import Monster
from tenfoot.model.stat_blocks import read_block
from tenfoot.model.tables import MAX_ROWS, Table

_END = r"(-?[0-9]{1,5})"
_RANGE = rf"(?i){_END}(?:\s*[-–—]\s*{_END}|(\+| or (?:more|higher))|( or (?:less|lower)))?"
# An Obsidian link may look like a heading, so only those that have keys below them count.
_TOML = re.compile(
    r"(?im)^[ \t]*(?:(?:rows|extends)[ \t]*=|\[\[ *rows *\]\]"
    r"|\[\[? *(?:tables|room)\b[^\]\n]{0,300}\]\]?(?: *#.*)?\s{1,200}[\w\"'.-]+ *=)"
)


def is_toml(text: str) -> bool:
    return bool(_TOML.search(text))


def parse_toml(name: str, text: str, stem: str) -> list[Reading]:
    """The table that a file's own `rows` make, with any that it calls under [tables]. With no rows, all of those."""
    document, checker = Document(name, text), Checker(SHORTHANDS)
    inner = document.take("tables", {})
    if isinstance(inner, dict):
        if len(inner) > MAX_TABLES:
            raise PastLimit("[tables]", "tables", MAX_TABLES)
        # One that only names a file is read from that file.
        inner = {key: value for key, value in inner.items() if not named_file(value)}
    alone = not inner or "rows" in map(tidy_key, document.data)
    if not inner and "rows" not in map(tidy_key, document.data):
        document.refuse([Mistake((), "it has no table of its own. Give it rows, or name the file that has them.")])
    own = checker.clean(shape_of(Table), document.data) if alone else None
    cleaned = checker.clean(shape_of(dict[str, Table]), inner, ("tables",))
    document.refuse(checker.mistakes)
    tables = msgspec.convert(cleaned, dict[str, Table])
    document.refuse(table_mistakes(tables, ("tables",), whole=False))
    chosen = {stem: msgspec.convert(own, Table)} if alone else tables
    if alone and always_rolls_again(chosen[stem]):
        document.refuse([Mistake(("rows",), ENDLESS)])
    return [_reading(number, key, table, tables) for number, (key, table) in enumerate(chosen.items(), start=1)]


def named_file(value: Any) -> str:
    """The file that stands in place of a table, if one does."""
    file = value.get("file") if isinstance(value, dict) and len(value) == 1 else value
    return file if isinstance(file, str) else ""


def _reading(number: int, key: str, table: Table, tables: dict[str, Table]) -> Reading:
    outside = dict.fromkeys(call for row in table.rows for call in row.calls if call.lower() not in tables)
    notes = [f'It calls "{called}", which is not in this file. The rules must have it.' for called in outside]
    notes += modifier_notes(table)
    # Loops have been refused, so the table needs no name by which to know one.
    _, calls = reach(msgspec.structs.replace(table, name=""), tables, notes)
    return Reading(msgspec.structs.replace(table, name=table.name or key), number, tuple(notes), (key,), calls)


def expand_table(value: Any, place: Place, mistakes: list[Mistake]) -> Any:
    """Give every row its `min` and `max`, and the table its dice."""
    data = {tidy_key(key): inner for key, inner in value.items()} if isinstance(value, dict) else {"rows": value}
    if not isinstance(data.get("rows"), list | tuple) or not 0 < len(data["rows"]) <= MAX_ROWS:
        return {"dice": "d6", **data}
    written = [_row(row, (*place, "rows", at), mistakes) for at, row in enumerate(data["rows"])]
    rows = [row for row, _ in written]
    if all(map(_is_ranged, rows)):
        data.setdefault("dice", dice_between(min(row["min"] for row in rows), max(row["max"] for row in rows)))
    data.setdefault("dice", one_of(len(rows)))
    try:
        totals = parse(str(data["dice"])).totals()
    except Refused:
        totals = ()  # The checker reports the dice.
    if data["dice"] == "":
        mistakes.append(Mistake((*place, "dice"), 'it is empty. Name dice such as "d6", or leave it out.'))
    elif len(totals) > MAX_TOTALS:
        mistakes.append(Mistake((*place, "dice"), "these dice do not suit a table. Use fewer or smaller ones."))
    elif totals and len(mistakes) <= MAX_MISTAKES:
        _close_ends(written, sorted(totals))
        rolls = with_modified_rolls(sorted(totals), [(row["min"], row["max"]) for row in rows if _is_ranged(row)])
        mistakes.extend(islice(_number_rows(rows, rolls, str(data["dice"]), place), MAX_MISTAKES + 1))
    return {**data, "rows": [{"min": 0, "max": 0, **row} for row in with_words_read(rows)]}


def expand_monster(value: Any, place: Place, mistakes: list[Mistake]) -> Any:
    """Read a monster that is given as its printed stat block."""
    if isinstance(value, dict) and place[-1:] == ("stats",) and value.get("speed") == Monster().speed:
        return {**value, "speed_stated": True}
    if not isinstance(value, str):
        return value
    monster = read_block(value) if len(value) <= MAX_TEXT else None
    if monster is None:
        mistakes.append(Mistake(place, 'no stat block is found in it. Write one like "AC 6 [13], HD 2", or give keys.'))
    return msgspec.to_builtins(monster or {})


SHORTHANDS: dict[type, Shorthand] = {Table: expand_table, Monster: expand_monster}


def _row(value: Any, place: Place, mistakes: list[Mistake]) -> tuple[dict[str, Any], str]:
    """A row's keys, and "min" or "max" if that end of its range is open."""
    row = {tidy_key(key): inner for key, inner in value.items()} if isinstance(value, dict) else {"text": value}
    if "roll" not in row:
        return row, ""
    span = re.fullmatch(_RANGE, str(row.pop("roll")).strip())
    if not span:
        mistakes.append(Mistake((*place, "roll"), 'write the roll like 4 or "4-6".'))
        return row, ""
    row["min"], row["max"] = (100 if end == "00" else int(end) for end in (span[1], span[2] or span[1]))
    return row, "max" if span[3] else "min" if span[4] else ""


def _close_ends(rows: list[tuple[dict[str, Any], str]], totals: list[int]) -> None:
    """Run each range such as "5+" on to the end of the dice."""
    for row, open_end in rows:
        if open_end:
            row[open_end] = max(row["max"], totals[-1]) if open_end == "max" else min(row["min"], totals[0])


def _is_ranged(row: dict[str, Any]) -> bool:
    return isinstance(row.get("min"), int) and isinstance(row.get("max"), int)


def _number_rows(rows: list[dict[str, Any]], totals: list[int], dice: str, place: Place) -> Iterator[Mistake]:
    """Give rows with no range the next total, and see that each total has exactly one row."""
    left = dict.fromkeys(totals)
    for at, row in enumerate(rows):
        here = (*place, "rows", at)
        if "min" not in row and "max" not in row and left:
            row["min"] = row["max"] = next(iter(left))
        low, high = row.get("min"), row.get("max")
        covered = []
        if isinstance(low, int) and isinstance(high, int):
            covered = totals[bisect_left(totals, low) : bisect_right(totals, high)]
        if not covered or covered[0] != low or covered[-1] != high:
            yield Mistake(here, f"{dice} cannot roll all of this row. Mend its numbers, or change the dice.")
        elif twice := [total for total in covered if total not in left]:
            yield Mistake(here, f"an earlier row also has {twice[0]}. Give each roll to one row.")
        for total in covered:
            left.pop(total, None)
    if left:
        yield Mistake((*place, "rows"), f"no row has a roll of {next(iter(left))} on {dice}. Add one.")
