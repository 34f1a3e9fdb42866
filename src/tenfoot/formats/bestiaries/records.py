"""Monsters as keys and values, in JSON or YAML: Foundry's actors, and the stat blocks of Obsidian."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from tenfoot.errors import BadFile
from tenfoot.formats.bestiaries import foundry
from tenfoot.formats.bestiaries.entries import MonsterEntry, check_count
from tenfoot.formats.bestiaries.pairs import entry_of_pairs
from tenfoot.formats.bestiaries.yaml_data import documents_in
from tenfoot.model.stat_blocks.finding import is_whole
from tenfoot.model.stat_blocks.powers import Trait
from tenfoot.words import harmless

_HOLDERS = ("actors", "monsters", "creatures", "entries")
"""The keys under which a file may keep its list."""


def in_json(name: str, text: str, notes: list[str]) -> Iterator[MonsterEntry]:
    data = text.encode()  # Bytes are parsed, and cut into lines, much faster than text.
    try:
        documents: Iterable[Any] = [msgspec.json.decode(data)]
    except (msgspec.DecodeError, RecursionError) as error:
        documents = _json_lines(name, data, error)
    return in_documents(name, documents, notes)


def yaml_documents(text: str) -> list[Any]:
    """The documents, if the text is YAML and nothing else. A note with front matter is not."""
    if "\n```" in text or text.startswith("```"):
        return []
    documents = [document for document in documents_in(text) or [] if document != ""]
    records = list(_records(documents))
    is_list = len(records) > 1 or any(
        foundry.is_actor(record) or is_whole(entry_of(record, "").fields) for record in records
    )
    return documents if is_list and not any(isinstance(document, str) for document in documents) else []


def in_documents(name: str, documents: Iterable[Any], notes: list[str]) -> Iterator[MonsterEntry]:
    """A .db file records a change or a deletion by adding a line, so the last record with each id is the one."""
    latest: dict[str | int, MonsterEntry] = {}
    for number, record in enumerate(_records(documents), start=1):
        key = _words(record.get("_id")) or number
        if record.get("$$deleted"):
            latest.pop(key, None)
        else:
            latest[key] = (foundry.entry_of if foundry.is_actor(record) else entry_of)(record, f"entry {number}")
        check_count(name, len(latest))
    for entry in latest.values():
        if entry.name and is_whole(entry.fields):
            yield entry
        elif entry.name:
            notes.append(f"Skipped {entry.place} ({entry.name[:60]}): it is not a monster with figures such as AC.")
        else:
            notes.append(f"Skipped {entry.place}: it has no name.")


def entry_of(record: dict[str, Any], place: str) -> MonsterEntry:
    """Any list of things that have a name and a description is a list of traits."""
    pairs: list[tuple[str, str]] = []
    traits: list[Trait] = []
    for key, value in record.items():
        if isinstance(value, str):
            pairs.append((key, _words(value)))
            continue
        items = value if isinstance(value, list) else [value]
        if items and all(isinstance(item, dict) and "name" in item for item in items):
            named = [Trait(_words(item["name"]), _words(item.get("desc") or item.get("description"))) for item in items]
            if key == "actions" and ("attack" in record or "attacks" in record):  # They only say its attacks again.
                pairs += named
            else:
                traits += [trait for trait in named if trait.name]
        else:
            pairs.append((key, ", ".join(map(_words, items))))
    entry = entry_of_pairs(pairs, place)
    entry.traits = traits
    return entry


def _json_lines(name: str, data: bytes, error: Exception) -> Iterator[Any]:
    """A .db file has one document a line."""
    for number, line in enumerate(data.splitlines(), start=1):
        try:
            if line.strip():
                yield msgspec.json.decode(line)
        except (msgspec.DecodeError, RecursionError):
            place = f" ({error})" if number == 1 and not isinstance(error, RecursionError) else f" in line {number}"
            raise BadFile(f"{name}: its JSON is broken or cut short{place}. Export it again.") from None


def _records(documents: Iterable[Any]) -> Iterator[dict[str, Any]]:
    for document in documents:
        if isinstance(document, dict):
            document = next((document[key] for key in _HOLDERS if isinstance(document.get(key), list | dict)), document)
        if isinstance(document, dict):
            is_by_name = all(isinstance(record, dict) for record in document.values())
            document = [{"name": name} | record for name, record in document.items()] if is_by_name else [document]
        if isinstance(document, list):
            yield from (record for record in document if isinstance(record, dict))


def _words(value: Any) -> str:
    if isinstance(value, str) and value.isprintable():
        return value.strip()
    if isinstance(value, dict):
        return " ".join(f"{key} {_words(inner)}" for key, inner in value.items() if not isinstance(inner, dict | list))
    return "" if value is None or isinstance(value, list) else harmless(str(value)).strip()
