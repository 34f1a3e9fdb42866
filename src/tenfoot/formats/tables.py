"""Tables in their short written forms: rows in a TOML file, or a plain list in a file of its own."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec

from tenfoot.dice.notation import one_of, parse
from tenfoot.errors import BadFile, Refused
from tenfoot.formats.document import Document, Mistake, Place, tidy_key
from tenfoot.formats.schema import Checker, shape_of
from tenfoot.formats.text import read_text
from tenfoot.model.tables import MAX_ROWS, Table
from tenfoot.words import did_you_mean, singular

MAX_NESTING = 20

_RANGE = r"([0-9]{1,4})(?:\s*[-–—]\s*([0-9]{1,4}))?"
_NUMBERED = re.compile(rf"{_RANGE}[.):]?[\s,;|]+(\S.*)")
_COLUMNS = re.compile(r"\t|\||[,;](?! |[0-9]{3}\b)")
"""A spreadsheet's separator. In a sentence a comma has a space after it, or is inside a number."""
_SPAN = re.compile(r"[0-9]+\s*[-–—]\s*[0-9]")
_HEADING = re.compile(r"#*\s*([0-9]*[dD](?:[0-9]+|%))(?:[\s,;|:]+(.*))?")
_DICE = r"[0-9]*[dD][0-9]+(?:[+-][0-9]+)?"
_NUMBER_FIRST = re.compile(rf"(?P<number>{_DICE}|[0-9]{{1,3}})\s+(?:[x×]\s+)?(?P<monster>[^\W\d][^,.;:(]{{0,80}}).*")
_NUMBER_AFTER = re.compile(rf"(?P<monster>[^\W\d][^,.;:(]{{0,80}}?)\s*\((?P<number>{_DICE}|[0-9]{{1,3}})\).*")


def read_table(path: Path) -> Table:
    """One table from a file: TOML with `rows`, or plain text with one row to a line."""
    text = read_text(path)
    checker = Checker({Table: expand_table})
    if re.search(r"(?im)^\s*(rows\s*=|\[\[\s*rows\s*\]\])", text):
        document = Document(str(path), text)
        cleaned = checker.clean(shape_of(Table), document.data)
        document.refuse(checker.mistakes)
    else:
        data, lines = _plain(path, text)
        cleaned = checker.clean(shape_of(Table), data)
        if checker.mistakes:
            place, message = checker.mistakes[0]
            line = f", line {lines[place[1]]}" if len(place) > 1 and isinstance(place[1], int) else ""
            raise BadFile(f"{path}{line}: {message} The number that starts a row is read as its roll.")
    table = msgspec.convert(cleaned, Table)
    return msgspec.structs.replace(table, name=table.name or path.stem)


def expand_table(value: Any, place: Place, mistakes: list[Mistake]) -> Any:
    """Give every row its `min` and `max`, and the table its dice."""
    data = {tidy_key(key): inner for key, inner in value.items()} if isinstance(value, dict) else {"rows": value}
    if not isinstance(data.get("rows"), list | tuple) or not 0 < len(data["rows"]) <= MAX_ROWS:
        return {"dice": "d6", **data}
    rows = [_row(row, (*place, "rows", at), mistakes) for at, row in enumerate(data["rows"])]
    ranged = [row for row in rows if isinstance(row.get("min"), int) and isinstance(row.get("max"), int)]
    if len(ranged) == len(rows):
        data.setdefault("dice", _dice_for(min(row["min"] for row in rows), max(row["max"] for row in rows)))
    data.setdefault("dice", one_of(len(rows)))
    try:
        totals = parse(str(data["dice"])).totals()
    except Refused:
        totals = ()  # The checker reports the dice.
    if len(totals) > 10 * MAX_ROWS or data["dice"] == "":
        mistakes.append(Mistake((*place, "dice"), "these dice do not suit a table. Use fewer or smaller ones."))
    elif totals:
        mistakes.extend(_number_rows(rows, sorted(totals), str(data["dice"]), place))
    return {**data, "rows": [{"min": 0, "max": 0, **row} for row in rows]}


def table_mistakes(tables: Mapping[str, Table], place: Place) -> Iterator[Mistake]:
    """Rows that call a table which is missing, or which would lead on for ever."""
    depths: dict[str, int] = {}

    def depth(name: str, trail: tuple[str, ...]) -> Iterator[Mistake]:
        depths[name] = 1
        for at, row in enumerate(tables[name].rows):
            called, here = row.table.lower(), (*place, name, "rows", at, "table")
            if not called:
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
    text = str(row.get("text", "")).strip()
    appearing = _NUMBER_FIRST.fullmatch(text) or _NUMBER_AFTER.fullmatch(text)
    if appearing and not row.keys() & {"monster", "number", "event"}:
        row |= {"number": appearing["number"], "monster": singular(appearing["monster"].strip())}
    return row


def _number_rows(rows: list[dict[str, Any]], totals: list[int], dice: str, place: Place) -> Iterator[Mistake]:
    """Give rows with no range the next total, and see that each total has exactly one row."""
    left = dict.fromkeys(totals)
    for at, row in enumerate(rows):
        here = (*place, "rows", at)
        if "min" not in row and "max" not in row and left:
            row["min"] = row["max"] = next(iter(left))
        low, high = row.get("min"), row.get("max")
        covered = [n for n in totals if low <= n <= high] if isinstance(low, int) and isinstance(high, int) else []
        if not covered or covered[0] != low or covered[-1] != high:
            yield Mistake(here, f"{dice} cannot roll all of this row. Mend its numbers, or change the dice.")
        elif twice := [total for total in covered if total not in left]:
            yield Mistake(here, f"an earlier row also has {twice[0]}. Give each roll to one row.")
        for total in covered:
            left.pop(total, None)
    if left:
        yield Mistake((*place, "rows"), f"no row has a roll of {next(iter(left))} on {dice}. Add one.")


def _dice_for(low: int, high: int) -> str:
    if (low, high) == (11, 66):
        return "d66"
    # Only real dice are guessed at: rows that start 2, 3 and 4 are more likely numbers of monsters than 2d2.
    return f"{low}d{high // low}" if low > 1 and high / low in (4, 6, 8, 10, 12, 20) else one_of(high)


def _plain(path: Path, text: str) -> tuple[dict[str, Any], list[int]]:
    """The table's data, and the line that each row came from."""
    lines = [(number, line.strip(" \t,;")) for number, line in enumerate(text.split("\n"), start=1)]
    lines = [(number, line) for number, line in lines if line]
    if not lines or any(line[0] in "|{[<" or line.startswith("---") for _, line in lines):
        raise BadFile(f"{path}: this is not a plain table. Write one row to a line, like `1-2 2d4 goblins`.")
    data: dict[str, Any] = {}
    numbered = [at for at, (_, line) in enumerate(lines) if _NUMBERED.fullmatch(line)]
    has_ranges = (
        bool(numbered)
        and 2 * len(numbered) >= len(lines) - 1
        and (len(numbered) > 1 or any(_SPAN.match(line) for _, line in lines))
    )
    first = numbered[0] if has_ranges else _titles_above_bare_rows([line for _, line in lines])
    for _, line in lines[:first]:
        heading = _HEADING.fullmatch(line)
        if heading:
            data["dice"] = heading[1]
        data.setdefault("name", (heading[2] or "" if heading else line.lstrip("# "))[:200])
    rows: list[Any] = []
    for number, line in lines[first:]:
        row = _NUMBERED.fullmatch(line)
        if has_ranges and not row:
            raise BadFile(f"{path}, line {number}: this row has no roll. Number it, or join it to the line above.")
        if has_ranges and row:
            rows.append({"roll": f"{row[1]}-{row[2] or row[1]}", "text": row[3].strip('"')})
        else:
            rows.append(line.lstrip("-*• "))
    if rows and all(_COLUMNS.search(row["text"] if has_ranges else row) for row in rows):
        raise BadFile(
            f"{path}, line {lines[first][0]}: the rows have several columns. Keep only the roll and one result."
        )
    return {**data, "rows": rows}, [number for number, _ in lines[first:]]


def _titles_above_bare_rows(lines: list[str]) -> int:
    """Among bare rows only `# Title` or dice that fit the rest can be a heading: `d6 goblins` is a row."""
    titles = next((at for at, line in enumerate(lines) if not line.startswith("#")), len(lines))
    heading = _HEADING.fullmatch(lines[titles]) if titles < len(lines) else None
    try:
        fits = heading and (not heading[2] or len(parse(heading[1]).totals()) == len(lines) - titles - 1)
    except Refused:
        fits = False
    return titles + bool(fits)
