"""Reads every table in a text, going by its content and not its name."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import PurePath

from tenfoot.errors import BadFile
from tenfoot.formats.spreadsheets import is_spreadsheet, sheets_of
from tenfoot.formats.tables import toml
from tenfoot.formats.tables.calls import MAX_CALLS, Directory
from tenfoot.formats.tables.chains import ENDLESS, always_rolls_again, reach
from tenfoot.formats.tables.draft import (
    MAX_LINES,
    MAX_NAME,
    MAX_ROLLS_IN_FILE,
    MAX_ROWS_IN_FILE,
    MAX_TABLES,
    MAX_TEXT,
    Draft,
    PastLimit,
    SourceLine,
    Unreadable,
    within_row_limit,
)
from tenfoot.formats.tables.normalise import Settled, settle
from tenfoot.formats.tables.ranges import OPEN, RollRange
from tenfoot.formats.tables.reading import Reading
from tenfoot.formats.text import MAX_BYTES, as_text, check_size
from tenfoot.words import harmless, listing

MAX_NOTES = 50


def parse_table_file(name: str, data: bytes) -> list[Reading]:
    """The tables in a file's bytes, of which there is at least one."""
    if not is_spreadsheet(data):
        return parse_tables(name, as_text(name, data))
    from tenfoot.formats.tables import sheets

    check_size(name, data)
    with _naming(name):
        return _readings(name, _limited(sheets.drafts(sheets_of(name, data))))


def parse_tables(name: str, text: str) -> list[Reading]:
    """The tables in a text, of which there is at least one. `name` is for messages, and names a table with no title."""
    if len(text) > MAX_BYTES:
        raise BadFile(f"{name}: it is larger than the limit of {MAX_BYTES // 1_000_000} MB. Split it up.")
    text = re.sub(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]", "\n", text).removeprefix("\ufeff")
    with _naming(name):
        if toml.is_toml(text):
            return toml.parse_toml(name, text, _stem(name))
        return _readings(name, _limited(_drafts(text)))


@contextmanager
def _naming(name: str) -> Iterator[None]:
    """Within this block, a fault is given the name of its file."""
    try:
        yield
    except (Unreadable, PastLimit) as error:
        raise BadFile(f"{name}, {error}") from None


def _stem(name: str) -> str:
    return PurePath(name).stem[:MAX_NAME] or "table"


def _drafts(text: str) -> Iterable[Draft]:
    # Loading a ruleset needs none of these.
    from tenfoot.formats.tables import delimited, foundry, lists, markdown, pipes, web_pages, yaml_values

    if web_pages.is_page(text):
        return markdown.drafts(_within_length(web_pages.as_markdown(text)))
    if foundry.is_json(text):
        return foundry.drafts(foundry.json_values(text), "JSON")
    if yaml_values.is_yaml(text):
        return foundry.drafts(yaml_values.values_in(text), "YAML")
    if re.match(r"(?i)\s*(?:<\?xml|%PDF-|\{\\rtf)", text):
        raise Unreadable("line 1", "this is a page, not its text. Open it, and copy the table's text from there.")
    text = text.rstrip("\n ,;\t") if text.count("\n") >= MAX_LINES else text  # A sheet may end in empty rows.
    if text.count("\n") >= MAX_LINES:
        raise PastLimit(f"line {MAX_LINES + 1}", "lines", MAX_LINES)
    lines = [SourceLine(number, line) for number, line in enumerate(pipes.with_plain_lines(text).split("\n"), start=1)]
    shown = markdown.uncommented(lines)
    rewritten = _within_length(web_pages.with_html_rewritten(shown))
    if rewritten != shown or markdown.is_markdown(_within_length(lines)):
        return markdown.drafts(rewritten)
    return delimited.drafts(lines) or lists.drafts(lines)


def _within_length(lines: list[SourceLine]) -> list[SourceLine]:
    if long := next((line for line in lines if len(line.text) > 2 * MAX_TEXT), None):
        raise PastLimit(long.place, "characters in this line", 2 * MAX_TEXT)
    return lines


def _limited(drafts: Iterable[Draft]) -> list[Draft]:
    kept, rows, rolls = list[Draft](), 0, 0
    for draft in drafts:
        within_row_limit(draft.place, draft.entries)
        kept.append(draft)
        rows += len(draft.entries)
        if len(kept) > MAX_TABLES:
            raise PastLimit(draft.place, "tables", MAX_TABLES)
        if rows > MAX_ROWS_IN_FILE:
            raise PastLimit(draft.place, "rows in the file", MAX_ROWS_IN_FILE)
        rolls += sum(_width(span) for entry in draft.entries for span in entry.spans)
        if rolls > MAX_ROLLS_IN_FILE:
            raise PastLimit(draft.place, "rolls in the file's ranges", MAX_ROLLS_IN_FILE)
    return kept


def _width(span: RollRange) -> int:
    """How many rolls a range covers. One such as 16+ is counted as if on a d100."""
    return 100 if OPEN in (-span.low, span.high) else max(0, span.high - span.low + 1)


def _readings(name: str, drafts: list[Draft]) -> list[Reading]:
    sure = [draft for draft in drafts if not draft.doubt]
    places = [*dict.fromkeys(draft.place for draft in drafts if draft.doubt and sure)]
    if len(places) > 9:
        places[8:] = [f"{len(places) - 8} more places"]
    skipped = f"The lists and grids at {listing(places)} do not look like tables to roll on." if places else ""
    faults: list[str] = []
    settled = list(_settled(sure or drafts, faults))
    unread = tuple(f"{name}, {fault}" for fault in dict.fromkeys(faults))
    if not settled:
        advice = "there is no table to roll on. Write one row to a line, like `1-2 2d4 goblins`."
        raise BadFile("\n".join(unread[:MAX_NOTES]) or f"{name}: {advice}")
    drafts = [draft for draft, _ in settled]
    names = _names(drafts, _stem(name))
    directory = Directory(drafts, names)
    tables = {
        title.lower(): directory.linked(draft, title, *made)
        for title, (draft, made) in zip(names, settled, strict=True)
    }
    if sum(bool(row.calls) for table in tables.values() for row in table.rows) > MAX_CALLS:
        raise PastLimit(drafts[-1].place, "rows that call a table", MAX_CALLS)
    readings = []
    for number, (draft, table) in enumerate(zip(drafts, tables.values(), strict=True), start=1):
        if always_rolls_again(table):
            raise Unreadable(draft.place, ENDLESS)
        table, calls = reach(table, tables, draft.notes)
        notes = [*dict.fromkeys(map(harmless, draft.notes))]
        if len(notes) > MAX_NOTES:
            notes[MAX_NOTES:] = [f"There are {len(notes) - MAX_NOTES} more notes."]
        aliases = tuple(filter(None, (draft.column, draft.title, *draft.aliases)))
        readings.append(Reading(table, number, tuple(notes), aliases, calls, unread, skipped))
    return readings


def _settled(drafts: list[Draft], faults: list[str]) -> Iterator[tuple[Draft, Settled]]:
    for draft in drafts:
        if draft.doubt:
            draft.note(draft.place, f"{draft.doubt}, but the file has no other table, so it is read as one.")
        try:
            if draft.fault:
                faults.append(draft.fault)
            elif draft.entries:
                yield draft, settle(draft)
        except Unreadable as error:
            faults.append(str(error))


def _names(drafts: list[Draft], stem: str) -> list[str]:
    """A name of its own for each: its title and column, and for namesakes the heading above or a number."""
    plain = [": ".join(dict.fromkeys(filter(None, (draft.title, draft.column)))) or stem for draft in drafts]
    uses = Counter(name.lower() for name in plain)
    names: dict[str, str] = {}
    for number, (draft, name) in enumerate(zip(drafts, plain, strict=True), start=1):
        name = f"{draft.section}: {name}" if uses[name.lower()] > 1 and draft.section else name
        name = harmless(name)[:MAX_NAME].strip()
        while name.lower() in names:
            name = f"{name} ({number})"
        names[name.lower()] = name
    return list(names.values())
