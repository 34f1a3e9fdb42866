"""Writes rules that were changed in play as a house-rules file."""

from typing import Any

import msgspec

from tenfoot.formats.toml_writer import Section, toml_file
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.rulesets.layers import BUILT_IN, Data
from tenfoot.rulesets.loading import built_in_rules

_NOT_PROCEDURES = ("name", "title", "summary", "tables")


def rules_toml(rules: Ruleset) -> str:
    """A file that extends the nearest built-in ruleset, and gives only what differs from it."""
    built_in = built_in_rules()
    bases, data = {name: _in_full(base) for name, base in built_in.items()}, _in_full(rules)

    def section(key: str, parent: str) -> Any:
        """One procedure's changes. A file cannot take a key out, so it may borrow from rules that lack the key too."""
        lender = next((name for name in (parent, *BUILT_IN) if not _loses_keys(bases[name][key], data[key])), parent)
        return ({} if lender == parent else {"from": lender}) | _changes(bases[lender][key], data[key])

    def on_top_of(name: str) -> str:
        changed = [key for key in data if key not in _NOT_PROCEDURES and data[key] != bases[name][key]]
        changes = {key: section(key, name) for key in changed}
        if tables := {key: table for key, table in rules.tables.items() if built_in[name].tables.get(key) != table}:
            changes["tables"] = msgspec.to_builtins(tables)
        lenders = {key: changes[key].get("from", name) for key in changed}
        kept = [key for key in changed if _loses_keys(bases[lenders[key]][key], data[key])]
        warnings = "".join(f"# Entries were taken out of [{key}] in play. This file puts them back.\n" for key in kept)
        return warnings + toml_file({"extends": name} | {key: Section(keys) for key, keys in changes.items()})

    return min(map(on_top_of, BUILT_IN), key=len)


def _in_full(value: Any) -> Any:
    """The value as plain data, defaults included, since a change back to a default must still be written."""
    if isinstance(value, dict):
        return {key: _in_full(inner) for key, inner in value.items()}
    if not isinstance(value, msgspec.Struct):
        return msgspec.to_builtins(value)
    tag = value.__struct_config__.tag
    fields = zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True)
    return ({"mechanic": tag} if tag else {}) | {key: _in_full(inner) for key, inner in fields}


def _merges(base: Any, data: Any) -> bool:
    """Whether a file's value is laid over the base's, and does not replace it."""
    groups = isinstance(base, dict) and isinstance(data, dict) and bool(data)
    return groups and base.get("mechanic") == data.get("mechanic")


def _loses_keys(base: Any, data: Any) -> bool:
    return _merges(base, data) and any(key not in data or _loses_keys(base[key], data[key]) for key in base)


def _changes(base: Any, data: Any) -> Any:
    if not _merges(base, data):
        return data
    changes: Data = {key: _changes(base.get(key), value) for key, value in data.items() if base.get(key) != value}
    return changes
