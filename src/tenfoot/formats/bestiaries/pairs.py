"""Makes an entry of labels and their values, as a row under its header has them, or a note's keys."""

from collections.abc import Iterable
from functools import lru_cache

from tenfoot.formats.bestiaries.entries import MonsterEntry
from tenfoot.model.stat_blocks.finding import blocks_in
from tenfoot.model.stat_blocks.labels import field_of

NAME_KEYS = ("name", "monster", "creature", "monster name", "creature name", "enemy", "foe", "title")
_TEXT_KEYS = ("description", "desc", "text", "notes", "note", "biography", "appearance", "flavor", "flavour")
_BLOCK_KEYS = ("stats", "stat block", "statblock", "stat line", "statline", "statistics")


def is_stat_block_key(key: str) -> bool:
    return _role(key[:40]) == "block"


def is_known_key(key: str) -> bool:
    return bool(_role(key[:40]))


def entry_of_pairs(pairs: Iterable[tuple[str, str]], place: str) -> MonsterEntry:
    entry = MonsterEntry("", place, {}, "")
    printed = []
    for key, value in pairs:
        if not value.strip("-–— "):
            continue
        role = _role(key[:40])
        if role == "name" and not entry.name:
            entry.name = value
        elif role == "text":
            entry.paragraphs.append(value)
        elif role == "block" and (block := next(blocks_in(value), None)):
            entry.fields = block.fields | entry.fields
            printed.append(value)
        else:
            if role not in ("", "name", "block"):
                entry.fields.setdefault(role, value)
            printed.append(f"{key}: {value}")
    entry.printed = "\n".join(printed)
    return entry


@lru_cache(maxsize=1024)
def _role(key: str) -> str:
    """What a value is: the "name", some "text", a whole stat "block", one of a block's fields, or nothing known."""
    tidy = key.lower().replace("_", " ").strip("*: ")
    for role, keys in (("name", NAME_KEYS), ("text", _TEXT_KEYS), ("block", _BLOCK_KEYS)):
        if tidy in keys:
            return role
    return field_of(key)
