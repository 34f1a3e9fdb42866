"""Opens a table that is named as FILE, or as FILE#NAME where the file holds several."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from tenfoot.errors import BadFile
from tenfoot.formats.document import Mistake, tidy_key
from tenfoot.formats.tables.draft import MAX_ROWS_IN_FILE, MAX_TABLES
from tenfoot.formats.tables.parsing import parse_table_file
from tenfoot.formats.tables.reading import Reading, loosely
from tenfoot.formats.tables.toml import named_file
from tenfoot.formats.text import NotAdded, read_bytes
from tenfoot.model.tables import Table
from tenfoot.words import did_you_mean

_MAX_LISTED = 60

Parser = Callable[[str, bytes], list[Reading]]


def read_table_with_calls(path: Path) -> tuple[Table, dict[str, Table]]:
    """A table, and those that it can lead to, by lower-case name."""
    reading = read_choice(path)
    return reading.table, reading.calls


def read_choice(path: Path, parse: Parser = parse_table_file) -> Reading:
    file, data, choice = _opened(path)
    return choose(file, parse(file, data), choice)


def read_all(path: Path) -> list[Reading]:
    """Every table of FILE, or those that FILE#NAME could mean."""
    file, data, choice = _opened(path)
    readings = parse_table_file(file, data)
    return (_meant(readings, choice) or [choose(file, readings, choice)]) if choice else readings


def choose(name: str, readings: Sequence[Reading], choice: str = "") -> Reading:
    """The one table that a name, a column or a number picks. With no choice, there must be only one."""
    meant, unread = _meant(readings, choice) if choice else readings, readings[0].unread
    if len(meant) == 1 and (choice or not unread):
        return meant[0]
    if not choice:
        problem = f"it holds {len(readings) + len(unread)} tables."
    elif meant:
        problem = f'"{choice}" could be any of {len(meant)} tables.'
    else:
        problem = f'it has no table "{choice}".{did_you_mean(choice, (each.table.name for each in readings))}'
    offered = meant or readings
    lines = [f'{name}: {problem} Choose one by its name or number, as in "{name}#{offered[0].number}":']
    lines += [f"{each.number:>4}  {each.table.name} ({each.table.dice})" for each in offered[:_MAX_LISTED]]
    if len(offered) > _MAX_LISTED:
        lines.append(f"There are {len(offered) - _MAX_LISTED} more, which `tenfoot table show` lists.")
    raise BadFile("\n".join((*lines, *unread[:_MAX_LISTED])))


def with_table_files(tables: dict[str, Any], folder: Path, mistakes: list[Mistake]) -> dict[str, Any]:
    """A TOML file's [tables], with each that is given as a file read in, and followed by those that it calls."""
    result: dict[str, Any] = {}
    parse, rows = cache(parse_table_file), 0
    for name, value in tables.items():
        if len(result) >= MAX_TABLES or rows > MAX_ROWS_IN_FILE:
            limit = f"{MAX_TABLES:,} tables, with {MAX_ROWS_IN_FILE:,} rows from other files"
            mistakes.append(Mistake(("tables",), f"the limit is {limit}. Remove some."))
            return {}
        if not (file := named_file(value)):
            result[name] = value
            continue
        try:
            reading = read_choice(folder / file, parse)
        except BadFile as error:
            mistakes.append(Mistake(("tables", name), str(error)))
            continue
        rows += sum(len(table.rows) for table in (reading.table, *reading.calls.values()))
        keys = {called: (helper_prefix(name) + called)[:200] for called in reading.calls}
        result[name] = _as_data(reading.table, keys)
        result |= {keys[called]: _as_data(table, keys) for called, table in reading.calls.items()}
    return result


def helper_prefix(name: str) -> str:
    """How the names of the tables that came in with this one begin. It keeps them from replacing any other."""
    return f"{tidy_key(name)[-40:]}#"


def _as_data(table: Table, keys: dict[str, str]) -> Any:
    data = msgspec.to_builtins(table)
    for row in data["rows"]:
        row.setdefault("event", False)  # Its words have been read, and this keeps them from being read again as TOML's.
        if "also" in row:
            row["also"] = [keys.get(called.lower(), called) for called in row["also"]]
        if "table" in row:
            row["table"] = keys.get(row["table"].lower(), row["table"])
    return data


def _opened(path: Path) -> tuple[str, bytes, str]:
    """The file's name, its bytes and the choice. The longest name that opens wins, so a file's own # is safe."""
    file, choice = str(path), ""
    while True:
        try:
            return file, read_bytes(Path(file)), choice.strip()
        except BadFile as error:
            shorter = file.rpartition("#")[0]
            if not shorter or not (isinstance(error, NotAdded) or isinstance(error.__context__, OSError | ValueError)):
                raise
        file, choice = shorter, str(path)[len(shorter) + 1 :]


def _meant(readings: Sequence[Reading], choice: str) -> list[Reading]:
    """The tables that fit a choice best."""
    loose = loosely(choice)
    tests: list[Callable[[Reading], bool]] = [
        lambda each: str(each.number) == choice,
        lambda each: each.table.name.casefold() == choice.casefold(),
        lambda each: bool(loose) and loosely(each.table.name) == loose,
        lambda each: bool(loose) and loose in map(loosely, each.aliases),
        lambda each: bool(loose) and not choice.isdigit() and f" {loose} " in f" {loosely(each.table.name)} ",
    ]
    return next((fits for test in tests if (fits := list(filter(test, readings)))), [])
