"""Tables in Tenfoot's own TOML: in a file of their own, a ruleset or a dungeon."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

import msgspec

from tenfoot.dice.notation import one_of, parse
from tenfoot.errors import Refused
from tenfoot.formats.document import MAX_MISTAKES, Document, Mistake, Place, tidy_key
from tenfoot.formats.schema import Checker, shape_of
from tenfoot.formats.tables.calls import MAX_NESTING, reach
from tenfoot.formats.tables.die import MAX_TOTALS, dice_between
from tenfoot.formats.tables.draft import MAX_TABLES, PastLimit
from tenfoot.formats.tables.reading import Reading
from tenfoot.model.tables import MAX_ROWS, Table
from tenfoot.words import did_you_mean, singular

_RANGE = r"([0-9]{1,4})(?:\s*[-–—]\s*([0-9]{1,4}))?"
# These are part of format 1, so they stay as they are while the guesses about pasted text get better.
_NUMBER = r"(?P<number>[0-9]*[dD][0-9]+(?:[+-][0-9]+)?|[0-9]{1,3})"
_NUMBER_FIRST = re.compile(rf"{_NUMBER}\s+(?:[x×]\s+)?(?P<monster>[^\W\d][^,.;:(]{{0,80}}).*")
_NUMBER_AFTER = re.compile(rf"(?P<monster>[^\W\d][^,.;:(]{{0,80}}?)\s*\({_NUMBER}\).*")
# An Obsidian link may look like a heading, so only those that have keys below them count.
_TOML = re.compile(
    r"(?im)^[ \t]*(?:(?:rows|extends)[ \t]*=|\[\[ *rows *\]\]"
    r"|\[\[? *(?:tables|room)\b[^\]\n]{0,300}\]\]?(?: *#.*)?\s{1,200}[\w\"'.-]+ *=)"
)


def is_toml(text: str) -> bool:
    return bool(_TOML.search(text))


def parse_toml(name: str, text: str, stem: str) -> list[Reading]:
    """The table that a file's own `rows` make, with any that it calls under [tables]. With no rows, all of those."""
    document, checker = Document(name, text), Checker({Table: expand_table})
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
    return [_reading(number, key, table, tables) for number, (key, table) in enumerate(chosen.items(), start=1)]


def named_file(value: Any) -> str:
    """The file that stands in place of a table, if one does."""
    file = value.get("file") if isinstance(value, dict) and len(value) == 1 else value
    return file if isinstance(file, str) else ""


def _reading(number: int, key: str, table: Table, tables: dict[str, Table]) -> Reading:
    outside = dict.fromkeys(row.table for row in table.rows if row.table and row.table.lower() not in tables)
    notes = [f'It calls "{called}", which is not in this file. The rules must have it.' for called in outside]
    # Loops have been refused, so the table needs no name by which to know one.
    _, calls = reach(msgspec.structs.replace(table, name=""), tables, notes)
    return Reading(msgspec.structs.replace(table, name=table.name or key), number, tuple(notes), (key,), calls)


def expand_table(value: Any, place: Place, mistakes: list[Mistake]) -> Any:
    """Give every row its `min` and `max`, and the table its dice."""
    data = {tidy_key(key): inner for key, inner in value.items()} if isinstance(value, dict) else {"rows": value}
    if not isinstance(data.get("rows"), list | tuple) or not 0 < len(data["rows"]) <= MAX_ROWS:
        return {"dice": "d6", **data}
    rows = [_row(row, (*place, "rows", at), mistakes) for at, row in enumerate(data["rows"])]
    ranged = [row for row in rows if isinstance(row.get("min"), int) and isinstance(row.get("max"), int)]
    if len(ranged) == len(rows):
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
        mistakes.extend(islice(_number_rows(rows, sorted(totals), str(data["dice"]), place), MAX_MISTAKES + 1))
    return {**data, "rows": [{"min": 0, "max": 0, **row} for row in rows]}


def table_mistakes(tables: Mapping[str, Table], place: Place, *, whole: bool = True) -> Iterator[Mistake]:
    """Rows that would lead on for ever, or that call a table which is missing though these are the `whole` set."""
    depths: dict[str, int] = {}

    def depth(name: str, trail: tuple[str, ...]) -> Iterator[Mistake]:
        depths[name] = 1
        for at, row in enumerate(tables[name].rows):
            called, here = row.table.lower(), (*place, name, "rows", at, "table")
            if not called or not (whole or called in tables):
                continue
            if called not in tables:
                yield Mistake(here, f'there is no table "{called}".{did_you_mean(called, tables)}')
            elif called in trail:
                loop = " calls ".join((*trail[trail.index(called) :], called))
                yield Mistake(here, f"tables call each other for ever: {loop}. Break the loop.")
            else:
                if called not in depths and len(trail) <= MAX_NESTING:
                    yield from depth(called, (*trail, called))
                depths[name] = max(depths[name], 1 + depths.get(called, MAX_NESTING))
        if depths[name] > MAX_NESTING and len(trail) == 1:
            yield Mistake((*place, name), f"it calls tables more than {MAX_NESTING} deep. Flatten it.")

    for name in tables:
        if name not in depths:
            yield from depth(name, (name,))


def _row(value: Any, place: Place, mistakes: list[Mistake]) -> dict[str, Any]:
    row = {tidy_key(key): inner for key, inner in value.items()} if isinstance(value, dict) else {"text": value}
    if "roll" in row:
        span = re.fullmatch(_RANGE, str(row.pop("roll")).strip())
        if span:
            row["min"], row["max"] = (100 if end == "00" else int(end) for end in (span[1], span[2] or span[1]))
        else:
            mistakes.append(Mistake((*place, "roll"), 'write the roll like 4 or "4-6".'))
    if not row.keys() & {"monster", "number", "event"}:
        text = str(row.get("text", "")).strip()
        if met := _NUMBER_FIRST.fullmatch(text) or _NUMBER_AFTER.fullmatch(text):
            row |= {"number": met["number"], "monster": singular(met["monster"].strip())}
    return row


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
