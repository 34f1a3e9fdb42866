"""Writes rules as a house-rules file, which gives only what differs from the rules that it extends."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from tenfoot.formats.schema import struct_of
from tenfoot.formats.toml_writer import Section, toml_file
from tenfoot.procedures.ruleset import OWN_SECTIONS, Ruleset
from tenfoot.rulesets.layers import TAKEN_OUT, Data, without_redefined_monsters
from tenfoot.rulesets.loading import built_in_rules

SECTIONS = tuple(key for key in Ruleset.__struct_fields__ if key not in ("name", "title", "summary"))


def rules_toml(rules: Ruleset, title: str = "") -> str:
    """A file that extends the nearest built-in game, and borrows from the others where that is shorter."""
    # A game brings its tables with it, and a file cannot take one out.
    games = {name: game for name, game in built_in_rules().items() if game.tables.keys() <= rules.tables.keys()}
    games = games or built_in_rules()
    changes = {name: {key: section_changes(game, rules, key) for key in SECTIONS} for name, game in games.items()}

    def on_top_of(parent: str) -> Data:
        sections = {}
        for key, own in changes[parent].items():
            lenders = () if key in ("tables", "monsters") else games
            if own:
                sections[key] = min([own, *({"from": name} | changes[name][key] for name in lenders)], key=_length)
        return {"extends": parent} | ({"title": title} if title else {}) | sections

    files = [on_top_of(name) for name in games]
    return laid_out(min(files, key=lambda data: _length(data) - len(data["extends"])))


def laid_out(data: Mapping[str, Any]) -> str:
    """With a heading for each section, and for each action, trigger, counter and deck."""
    return toml_file({key: under_headings(key, value) for key, value in data.items()})


def under_headings(section: str, keys: Any) -> Any:
    if not isinstance(keys, dict):
        return keys
    if section not in OWN_SECTIONS:
        return Section(keys)
    return Section({name: Section(one) if one and isinstance(one, dict) else one for name, one in keys.items()})


def section_changes(base: Ruleset, rules: Ruleset, section: str) -> Data:
    """What a file says under one heading, to make that section of `base` into that of `rules`."""
    old, new = getattr(base, section), getattr(rules, section)
    if old == new:
        return {}
    if section == "tables":  # A table is replaced whole.
        return {name: msgspec.to_builtins(table) for name, table in new.items() if old.get(name) != table}
    changes: Data = _entry_changes(old, new) if isinstance(new, dict) else _changes(old, new)
    if section == "monsters":  # One that is given a level may start afresh, and then all of it must be said.
        kept = without_redefined_monsters({section: msgspec.to_builtins(old)}, {section: changes})[section]
        changes |= {name: {"level": new[name].level} | _whole(new[name]) for name in old.keys() - kept.keys()}
    return changes


def _changes(old: Any, new: Any) -> Any:
    if isinstance(new, Struct) and type(old) is type(new):
        pairs = zip(new.__struct_encode_fields__, *map(msgspec.structs.astuple, (old, new)), strict=True)
        return {key: _changes(was, now) for key, was, now in pairs if was != now}
    if isinstance(new, dict) and isinstance(old, dict) and new:
        return _entry_changes(old, new)
    return TAKEN_OUT if new is None else _whole(new)


def _entry_changes(old: Data, new: Data) -> Data:
    changed = {name: _changes(old.get(name), one) for name, one in new.items() if old.get(name) != one}
    return {name: TAKEN_OUT for name in old if name not in new} | changed


def _whole(value: Any) -> Any:
    """A value that replaces whatever was there, and so can leave out its defaults."""
    if isinstance(value, dict):
        return {key: _whole(inner) for key, inner in value.items()}
    if isinstance(value, tuple):
        return [_whole(inner) for inner in value]
    if not isinstance(value, Struct):
        return value
    config = value.__struct_config__
    keys = {config.tag_field: config.tag} if config.tag else {}
    for field in struct_of(type(value)).fields:
        default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        if (inner := getattr(value, field.name)) != default:
            keys[field.encode_name] = _whole(inner)
    return keys


def _length(data: Data) -> int:
    return len(msgspec.json.encode(data))
