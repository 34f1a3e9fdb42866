"""Foundry VTT RollTables of any version: alone, in a list, in an adventure, in a .db pack, or unpacked as YAML."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from tenfoot.dice.notation import one_of, parse
from tenfoot.formats.tables.die import totals_of
from tenfoot.formats.tables.draft import (
    MAX_TEXT,
    MAX_TOGETHER,
    Draft,
    DraftRow,
    PastLimit,
    Unreadable,
    quoted,
    within_row_limit,
)
from tenfoot.formats.tables.markup import squeezed, unlinked, unstyled, without_html
from tenfoot.formats.tables.monster_counts import appearing
from tenfoot.formats.tables.ranges import RollRange, spans_in

Data = dict[str, Any]

_ID = re.compile("[A-Za-z0-9]{16}")
_BARE_LINK = re.compile(rf"@\w{{1,20}}\[(?![^\]]{{0,300}}RollTable)[\w.-]{{0,200}}\.{_ID.pattern}\](?!\{{)")
_SPACE = re.compile(r"\s*")


def is_json(text: str) -> bool:
    opening = re.match(r'\s*(?:\[\s*)*\{\s*["“}]|\s*\[\s*["\]]|\s*\[{3}', text[:1000])
    return bool(opening or re.search(r'"results" ?: ?\[', text))


def drafts(values: Iterable[tuple[int, Any]], language: str) -> Iterator[Draft]:
    """The tables among a file's values, each of which comes with its line. `language` is JSON or YAML."""
    # A pack is a log: a later line replaces or deletes an earlier one with the same id.
    latest = {_string(value, "_id") or line: (line, value) for line, value in values}
    tables = [(line, table) for line, value in latest.values() for table in _tables(value)]
    if not tables:
        problem = f'this {language} holds no table with "results". In Foundry, use Export Data on the table.'
        raise Unreadable("line 1", problem)
    beside = _by_id([value for _, value in latest.values()])
    for line, table in tables:
        title = squeezed(_string(table, "name", "title"))
        draft = Draft(f"table {quoted(title)}" if title else f"line {line}", title, aliases=[_string(table, "_id")])
        try:
            _fill(draft, _with_results(table, beside))
        except Unreadable as error:
            draft.fault = str(error)
        yield draft


def json_values(text: str) -> Iterator[tuple[int, Any]]:
    """Each JSON value in the text, with its line."""
    if '"' not in text:
        text = re.sub("[“”]", '"', text)
    decoder, at, line = json.JSONDecoder(strict=False), 0, 1
    while (start := at + len(next(_SPACE.finditer(text, at))[0])) < len(text):
        line += text.count("\n", at, start)
        try:
            value, at = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            cause = f"this JSON is broken ({error.msg.lower()}). Export it again."
            raise Unreadable(f"line {error.lineno}", cause) from None
        except (RecursionError, ValueError):
            cause = "this JSON is nested too deeply, or has a huge number. Export it again."
            raise Unreadable(f"line {line}", cause) from None
        yield line, value
        line += text.count("\n", start, at)


def _tables(value: Any) -> Iterator[Data]:
    if isinstance(value, list) and value and all(isinstance(entry, str) for entry in value):
        yield {"results": value}
        return
    for holder in value if isinstance(value, list) else [value]:
        if isinstance(holder, dict):
            inner = holder.get("tables")
            # A pack that is dumped whole has each document under its key.
            documents = inner if isinstance(inner, list) else [holder] if "results" in holder else holder.values()
            yield from (each for each in documents if isinstance(each, dict) and isinstance(each.get("results"), list))


def _by_id(value: Any, depth: int = 3) -> dict[str, Data]:
    """The results that lie in a value, or a little way inside it."""
    if isinstance(value, dict) and "_id" in value and value.keys() & {"range", "weight"}:
        return {_string(value, "_id"): value}
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return {key: result for each in inner if depth for key, result in _by_id(each, depth - 1).items()}


def _with_results(table: Data, beside: dict[str, Data]) -> Data:
    """The table with its results in place of their ids, if the file holds them all, in the table or beside it."""
    ids = table["results"]
    for known in (_by_id(table), beside):
        if all(isinstance(each, str) and each in known for each in ids):
            return table | {"results": [known[each] for each in ids]}
    return table


def _fill(draft: Draft, table: Data) -> None:
    results = table["results"]
    within_row_limit(draft.place, results)
    if not results:
        raise Unreadable(draft.place, "it has no results. Add some, and export it again.")
    ids = all(isinstance(result, str) and _ID.fullmatch(result) for result in results)
    if all(isinstance(result, str) for result in results) and ("_key" in table or (ids and "_id" in table)):
        raise Unreadable(
            draft.place,
            "it comes from a split pack, so its results are only ids, and their text is in other files. "
            "In Foundry, import the table and use Export Data on it.",
        )
    results = [result if isinstance(result, dict) else {"text": result} for result in results]
    draft.dice = _string(table, "formula")
    draft.entries = [_entry(f"{draft.place}, result {n}", result) for n, result in enumerate(results, start=1)]
    if table.get("replacement") is False:
        draft.note(draft.place, "Foundry draws each result only once. Here a result can come up again.")
    for entry in draft.entries:
        if _BARE_LINK.search(f"{entry.text} {entry.detail}"):
            draft.note(entry.place, "a link has no label, so only its id is known. Give it one in Foundry.")
    if _never_normalized(draft):
        draft.weigh([result.get("weight", 1) for result in results])
    elif all(entry.spans for entry in draft.entries):
        draft.entries = _drawn_together(draft)
        _shrink_die(draft)
    elif any(entry.spans for entry in draft.entries):
        bare = next(entry for entry in draft.entries if not entry.spans)
        raise Unreadable(bare.place, "it has no range. Give it one, or have Foundry normalize the table.")
    elif any(result.get("weight", 1) != 1 for result in results):
        draft.weigh([result.get("weight", 1) for result in results])


def _never_normalized(draft: Draft) -> bool:
    """Whether every result still has the range 1-1 of a new one. On a d1, that is meant: all are given at once."""
    fresh = all(entry.spans == (RollRange(1, 1),) for entry in draft.entries)
    return fresh and len(draft.entries) > 1 and len(totals_of(draft.dice)) > 1


def _entry(place: str, result: Data) -> DraftRow:
    parts = [_string(result, key) for key in ("name", "text", "description")]
    if any(len(part) > 5 * MAX_TEXT for part in parts):
        raise PastLimit(place, "characters in this row", MAX_TEXT)
    text, *details = [*dict.fromkeys(filter(None, (unstyled(without_html(part)) for part in parts)))] or [""]
    entry = DraftRow(place, text, _range(place, result.get("range")), detail=" ".join(details))
    collection = _string(result, "documentUuid", "documentCollection", "collection")
    if not collection or str(result.get("type")) in ("0", "text"):
        return entry
    target = _string(result, "documentId", "resultId") or collection.rpartition(".")[2]
    kind = _kind_of_document(collection)
    if kind == "table":
        entry.link = target
    else:
        entry.text = f"@UUID[{target}]{{{text}}}" if re.fullmatch(r"[^{}]{1,200}", text) else text
        if kind == "actor" and not appearing(unlinked(text)[0]):
            entry.number = _quantity(result) or "1"
    return entry


def _kind_of_document(collection: str) -> str:
    """A table, an actor or neither. The type in a UUID decides, and else the pack's own name, never its module's."""
    parts = collection.split(".")
    stated = [part for part in parts if part in ("RollTable", "Actor", "Item", "JournalEntry", "Scene", "Macro")]
    name = (stated or [part for part in parts if not _ID.fullmatch(part)] or parts)[-1]
    if re.search(r"(?i)actor|monster|bestiar|creature|beast|npc|enem", name) and not re.search(r"(?i)tables?$", name):
        return "actor"
    return "table" if "table" in name.lower() else ""


def _quantity(result: Data) -> str:
    """How many, as the Better Rolltables module keeps it."""
    flags = result.get("flags")
    module = flags.get("better-rolltables") if isinstance(flags, dict) else None
    older = module.get("brt-result-formula") if isinstance(module, dict) else None
    return (_string(module, "brt-result-custom-quantity") or _string(older, "formula"))[:100]


def _range(place: str, ends: Any) -> tuple[RollRange, ...]:
    if not ends or ends == [None, None]:
        return ()
    whole = [re.fullmatch(r"(-?[0-9]{1,6})(?:\.0)?", str(end)) for end in ends[:3]] if isinstance(ends, list) else []
    if 0 < len(whole) <= 2 and whole[0] and whole[-1]:
        return (RollRange(int(whole[0][1]), int(whole[-1][1])),)
    if isinstance(ends, str | int) and (spans := spans_in(str(ends))):
        return spans
    raise Unreadable(place, "its range is not two whole numbers. Mend it in Foundry, and export it again.")


def _drawn_together(draft: Draft) -> list[DraftRow]:
    """The rows, with overlaps cut where any range ends, since Foundry gives every result that holds the roll."""
    ranged = sorted(((span, entry) for entry in draft.entries for span in entry.spans), key=lambda pair: pair[0])
    if all(before.high < after.low for (before, _), (after, _) in pairwise(ranged)):
        return [entry for _, entry in ranged]
    cuts = sorted({cut for span, _ in ranged for cut in (span.low, span.high + 1)})
    pieces = []
    for low, after in pairwise(cuts):
        sharing = [entry for entry in draft.entries if any(s.low <= low <= s.high for s in entry.spans)]
        span = (RollRange(low, after - 1),)
        pieces += [replace(entry, spans=span) for entry in sharing[: MAX_TOGETHER + 1]]
        within_row_limit(draft.place, pieces)
    return pieces


def _shrink_die(draft: Draft) -> None:
    """Shrink a single die to the last row. Foundry rolls again when no result holds the roll, which is the same."""
    top = max(entry.spans[-1].high for entry in draft.entries)
    if totals_of(draft.dice) and 0 < top < parse(draft.dice.replace(",", "")).one_die:
        draft.note(draft.place, f"the formula is {draft.dice}, but the rows end at {top}, so that die is rolled.")
        draft.dice = one_of(top)


def _string(data: Any, *keys: str) -> str:
    """The first of these keys that holds some text."""
    values = (data.get(key) for key in keys) if isinstance(data, dict) else ()
    return next((str(value).strip() for value in values if isinstance(value, str | int) and value != ""), "")
