"""Opens a bestiary's file or folder, and tells its format by its content."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from tenfoot.errors import BadFile
from tenfoot.formats.bestiaries import grids, prose, records
from tenfoot.formats.bestiaries.entries import (
    MAX_MONSTERS,
    Bestiary,
    MonsterEntry,
    bestiary_of,
    check_count,
    finished,
)
from tenfoot.formats.bestiaries.toml import toml_bestiary
from tenfoot.formats.spreadsheets import is_spreadsheet, sheets_of
from tenfoot.formats.text import anchored, decode, reason
from tenfoot.garbage import collector_paused
from tenfoot.model.monsters import Monster
from tenfoot.words import harmless

MAX_BESTIARY_BYTES = 50_000_000
"""Foundry takes about 5,000 bytes for each actor."""
MAX_PROSE_BYTES = 15_000_000
"""For every format but JSON, which is read much faster."""
MAX_LINES = 500_000
MAX_LINE = 100_000
_SUFFIXES = (".md", ".markdown", ".txt", ".json", ".db", ".yml", ".yaml", ".csv", ".tsv", ".toml", ".xlsx", ".ods")
_FENCED = r"\s*```(?:jsonl?|toml|[ct]sv)? *(?=[\r\n])"
_JSON = r'\s*(?:\[\s*)?\{\s*["}]|\s*\[\s*\]\s*$'
_TOML = r"""\n[ \t]*(?i:\[ *monsters *[.\]]|monsters(?:\.[\w"'. -]{1,200}=| *= *\{))"""
_OTHER_TOML = r"\s*[\w.-]+ *="
"""It has no monsters, and would be slow to search for stat blocks."""
_YAML = r"(?im)^(?:- +| {0,4})name:"


def read_bestiary(path: Path) -> Bestiary:
    """The monsters in a file, or in all the notes of a folder."""
    try:
        is_folder = anchored(path).is_dir()
    except (OSError, ValueError):
        is_folder = False  # Reading it will say why.
    return finished(str(path), _folder(path)) if is_folder else parse_bestiary(str(path), _bytes_of(path))


@collector_paused()
def parse_bestiary(name: str, data: bytes) -> Bestiary:
    """The monsters in a file's bytes. `name` is what the file is called in messages."""
    return finished(name, _parsed(name, data))


def _bytes_of(path: Path) -> bytes:
    try:
        with anchored(path).open("rb") as file:
            return file.read(MAX_BESTIARY_BYTES + 1)
    except FileNotFoundError:
        raise BadFile(f"{path}: there is no such file. Check its name and folder.") from None
    except (OSError, ValueError) as error:
        raise BadFile(f"{path}: it cannot be read ({reason(error)}). Name a file that you can open.") from None


@collector_paused()
def _folder(folder: Path) -> Bestiary:
    root = anchored(folder)
    found = (path.relative_to(root) for path in root.rglob("*") if path.suffix.lower() in _SUFFIXES and path.is_file())
    names = sorted(islice((name for name in found if not re.search(r"(?:^|/)\.", name.as_posix())), MAX_MONSTERS + 1))
    if len(names) > MAX_MONSTERS:
        raise BadFile(f"{folder}: it has more than the limit of {MAX_MONSTERS:,} files. Name a folder inside it.")
    _check_size(str(folder), sum((root / name).stat().st_size for name in names), MAX_BESTIARY_BYTES)
    monsters: list[Monster] = []
    notes: list[str] = []
    for name in names:
        try:
            part = _parsed(str(name), _bytes_of(folder / name))
        except BadFile as error:
            notes.append(f"Skipped {error}")
            continue
        monsters += part.monsters
        check_count(str(folder), len(monsters))
        notes += [f"{name}: {note}" for note in part.notes] if part.monsters else [f"{name} has no stat block."]
    return Bestiary(tuple(monsters), tuple(notes))


def _parsed(name: str, data: bytes) -> Bestiary:
    _check_size(name, len(data), MAX_BESTIARY_BYTES)
    notes: list[str] = []
    if is_spreadsheet(data):
        return bestiary_of(name, grids.in_sheets(sheets_of(name, data), notes), notes)
    text = decode(name, data)
    if not text or text.isspace():
        raise BadFile(f"{name}: the file is empty. Check that it was saved.")
    if (fenced := re.match(_FENCED, text)) and text.count("```") == 2:  # Copied from a page, with its code fence.
        text = text[fenced.end() :].replace("```", "")
    if re.match(_JSON, text):
        return bestiary_of(name, records.in_json(name, text, notes), notes)
    _check_size(name, len(data), MAX_PROSE_BYTES)
    text = _tidied(text)
    if text.count("\n") > MAX_LINES:
        raise BadFile(f"{name}: it has more than the limit of {MAX_LINES:,} lines. Split it up.")
    if re.search(_TOML, f"\n{text}") or (name.lower().endswith(".toml") and re.match(_OTHER_TOML, text)):
        return toml_bestiary(name, text)
    return bestiary_of(name, _entries(name, text, notes), notes)


def _entries(name: str, text: str, notes: list[str]) -> Iterator[MonsterEntry]:
    if separator := grids.separator_of(text):
        return grids.in_delimited(name, text, separator, notes)
    if re.search(_YAML, text[:100_000]) and (documents := records.yaml_documents(text)):
        return records.in_documents(name, documents, notes)
    if max(map(len, text.split("\n"))) > MAX_LINE:
        raise BadFile(f"{name}: it has a line longer than the limit of {MAX_LINE:,} characters. Break it up.")
    return prose.entries_in(name, text, notes)


def _check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise BadFile(f"{name}: it is larger than the limit of {limit // 1_000_000} MB. Split it up.")


def _tidied(text: str) -> str:
    """The text with plain line ends and spaces. Its code fences stay, since they may hold the stat blocks."""
    for line_end in ("\r\r\n", "\r\n", "\r", "\f"):
        text = text.replace(line_end, "\n")
    text = text.replace("\N{NO-BREAK SPACE}", " ").rstrip("\x1a")
    return harmless(unicodedata.normalize("NFC", text))
