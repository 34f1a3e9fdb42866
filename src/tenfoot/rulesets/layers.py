"""Reads a ruleset file, with all that it extends and borrows, into one body of data."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from tenfoot.errors import Refused
from tenfoot.formats.document import Document, Mistake, tidy_key
from tenfoot.formats.tables import helper_prefix, with_table_files
from tenfoot.formats.text import anchored, read_text
from tenfoot.procedures.ruleset import OWN_SECTIONS
from tenfoot.procedures.town.rules import USUAL_PRICES
from tenfoot.rulesets.kept import kept_file, kept_titles
from tenfoot.words import count, did_you_mean, listing

BUILT_IN: tuple[str, ...] = tuple(tomllib.loads(read_text(Path(__file__).with_name("games.toml")))["games"])
PARTIES = Path(__file__).with_name("parties")
MAX_DEPTH = 20
TAKEN_OUT = "taken out"
"""The value that removes an entry of a list or of a group of names, or leaves an optional number unsaid."""
MOVED_UP = "moved up"
"""The value that swaps an entry of a list with the one before it."""

_FOLDER = Path(__file__).with_name("builtin")
_COMMON = ("common", "stock-tables", "monsters", "dan-rulez-tables")
_KNOWN_AS = {
    "ose|oldschoolessentials|bx|basic|moldvay|osr|dnd": ("old-school", "classic"),
    "troika|dan|danielsell": ("dan-rulez",),
    "bw|brighter": ("brighter-worlds",),
}
_CHANCE = re.compile(r"\s*([0-9]{1,3})\s*(?:-?\s*in\s*-?\s*([0-9]{1,3})|%)\s*", re.IGNORECASE)

Data = dict[str, Any]


def locate(source: str | Path, beside: Path = Path(), data: Path | None = None) -> Path:
    """The file of a built-in ruleset's name, of a path, or of the name of one that is kept in the data folder."""
    name = re.sub(r"[\s_]+", "-", str(source).strip().lower())
    if isinstance(source, str) and name in BUILT_IN:
        return _FOLDER / f"{name}.toml"
    path = anchored(beside / source)
    if _exists(path):
        return path
    titles = kept_titles(data) if isinstance(source, str) else {}
    if kept := kept_file(str(source), titles):
        return kept
    if re.search(r"[./\\]", str(source)):
        return path
    known = [*BUILT_IN, *titles.values()]
    squeezed = re.sub("[^a-z]", "", name)
    likely = next((games for pattern, games in _KNOWN_AS.items() if re.fullmatch(pattern, squeezed)), ())
    hint = f" You probably mean {listing(likely, 'or')}." if likely else did_you_mean(name, known)
    raise Refused(
        f'There is no ruleset "{source}".{hint or f" Choose {listing(BUILT_IN)}, or name a file."}', code="unknown_name"
    )


@cache
def parent_of(game: str) -> str | None:
    """The built-in game that another extends."""
    parent: str | None = tomllib.loads(read_text(locate(game))).get("extends")
    return parent


def is_built_in(path: Path) -> bool:
    return path.parent == _FOLDER


def merged(base: Any, change: Any) -> Any:
    """Keys that a change gives replace the base's. Another mechanic, or an empty {}, starts afresh."""
    if not (isinstance(base, dict) and isinstance(change, dict)):
        return change
    spelled = {tidy_key(key): key for key in base}
    mechanic = next((one for key, one in change.items() if tidy_key(key) == "mechanic" and isinstance(one, str)), None)
    if not change or (mechanic and tidy_key(mechanic) != tidy_key(str(base.get("mechanic", mechanic)))):
        return change
    result = dict(base)
    for key, value in change.items():
        key = spelled.get(tidy_key(key), key)
        if value == TAKEN_OUT and key in result:
            del result[key]
        else:
            result[key] = merged(base.get(key), value)
    return result


def changed(base: Data, changes: Data) -> Data:
    """Lay a file's sections over a ruleset. Tables are replaced whole, and an empty section changes nothing."""
    changes = {tidy_key(key): value for key, value in changes.items() if value != {}}
    tables = changes.pop("tables", {})
    result: Data = merged(base, _with_chances(base, changes)) if changes else dict(base)
    for section in OWN_SECTIONS:
        if isinstance(own := result.get(section), dict):  # An empty one takes out the base's of that name.
            result[section] = {name: one for name, one in own.items() if one != {} or not _has(base, section, name)}
    if isinstance(sheet := result.get("sheet"), dict) and isinstance(figures := sheet.get("figures"), dict):
        earlier = base.get("sheet", {})
        kept = {name: one for name, one in figures.items() if one != {} or not _has(earlier, "figures", name)}
        result["sheet"] = sheet | {"figures": kept}
    if not isinstance(tables, dict):
        return result | {"tables": tables}
    replaced = tuple(map(helper_prefix, tables))
    kept = {name: table for name, table in base.get("tables", {}).items() if not name.startswith(replaced)}
    spelled = {tidy_key(name): name for name in kept}
    return result | {"tables": kept | {spelled.get(tidy_key(k), k): v for k, v in tables.items()}}


def _has(base: Data, section: str, name: str) -> bool:
    return name in base.get(section, {})


def without_redefined_monsters(base: Data, changes: Data) -> Data:
    """The base without each built-in monster that has an armour class of its own, and that a file gives a level.

    Such a file means its own troll, which must not gain the attacks and powers of ours.
    """
    written = next((value for key, value in changes.items() if tidy_key(key) == "monsters"), None)
    if not isinstance(written, dict):
        return base
    redefined = {
        tidy_key(name)
        for name, monster in written.items()
        if isinstance(monster, dict) and not {"level", "challenge"}.isdisjoint(map(tidy_key, monster))
    }
    texts = {monster["text"] for monster in common()["monsters"].values() if "ac" in monster.get("figures", {})}
    kept = {
        name: monster
        for name, monster in base["monsters"].items()
        if tidy_key(name) not in redefined or monster.get("text") not in texts
    }
    return base | {"monsters": kept}


def change_at(base: Any, keys: list[str], value: Any) -> Any:
    """What a file would say to give one setting a value. For an entry of a list, that is the whole list."""
    if not keys:
        return value
    if isinstance(base, list | tuple):
        return _list_changed(list(base), keys, value)
    inner = {tidy_key(name): one for name, one in base.items()} if isinstance(base, dict) else {}
    # A name may have full stops of its own.
    parts = next((n for n in range(min(len(keys), MAX_DEPTH), 1, -1) if tidy_key(".".join(keys[:n])) in inner), 1)
    key = ".".join(keys[:parts])
    return {key: change_at(inner.get(tidy_key(key)), keys[parts:], value)}


def _list_changed(entries: list[Any], keys: list[str], value: Any) -> list[Any]:
    """A group of keys for the place after the last entry is added to the list."""
    key, *rest = keys
    if key == str(len(entries) + 1) and not rest and isinstance(value, dict):
        return [*entries, value]
    if key not in map(str, range(1, len(entries) + 1)):
        raise Refused(f'That list has {count(len(entries), "entry")}, and none is "{key}".', code="bad_rules")
    at = int(key) - 1
    if value == TAKEN_OUT and not rest:
        del entries[at]
    elif value == MOVED_UP and not rest:
        entries.insert(max(at - 1, 0), entries.pop(at))
    else:
        entries[at] = merged(entries[at], change_at(entries[at], rest, value))
    return entries


def _with_chances(base: Any, change: Any) -> Any:
    """Where a check is wanted, "2-in-6" or "30%" stands for that plain chance and nothing else."""
    if isinstance(change, dict):
        inner = {tidy_key(key): value for key, value in base.items()} if isinstance(base, dict) else {}
        return {key: _with_chances(inner.get(tidy_key(key)), value) for key, value in change.items()}
    if isinstance(change, list):  # As of a die's faces.
        return [one | {"check": _with_chances(None, one["check"])} if _has_check(one) else one for one in change]
    chance = _CHANCE.fullmatch(change) if isinstance(change, str) else None
    if not chance or not (base is None or isinstance(base, dict)):
        return change
    plain = {"classes": {}, "ability": "", "by_score": [], "figure": "", "with": "neither"}
    return {"mechanic": "chance", "chance": int(chance[1]), "die": int(chance[2] or 100), **plain}


def _has_check(entry: Any) -> bool:
    return isinstance(entry, dict) and "check" in entry


@cache
def common() -> Data:
    data: Data = {"town": {"prices": USUAL_PRICES}}  # So that a file can change one price and keep the rest.
    for name in _COMMON:
        data = changed(data, Document(name, read_text(_FOLDER / f"{name}.toml")).data)
    return data


def with_files(changes: Data, folder: Path, mistakes: list[Mistake]) -> Data:
    """Read the tables that are given as files, and anchor the party's file to this folder."""
    changes = {tidy_key(key): value for key, value in changes.items()}
    tables, sheet = changes.get("tables"), changes.get("sheet")
    if isinstance(tables, dict):
        changes["tables"] = with_table_files(tables, folder, mistakes)
    if isinstance(sheet, dict) and isinstance(sheet.get("party"), str) and "." in sheet["party"]:
        sheet["party"] = str((folder / sheet["party"]).absolute())
    return changes


def take_source(section: Any) -> str | None:
    """Remove a section's `from`, and give it."""
    key = next((key for key in section if tidy_key(key) == "from"), None) if isinstance(section, dict) else None
    return None if key is None else str(section.pop(key))


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except (OSError, ValueError):
        return False
