"""Writes rules that were changed in play as a house-rules file."""

from typing import Any

import msgspec
import tomli_w

from tenfoot.procedures.ruleset import Ruleset
from tenfoot.rulesets.layers import BUILT_IN, Data
from tenfoot.rulesets.loading import load_rules


def rules_toml(rules: Ruleset) -> str:
    """A file that extends the nearest built-in ruleset, and gives only what differs from it."""
    data = msgspec.to_builtins(rules) | {"name": None, "summary": None}

    def on_top_of(name: str) -> str:
        base = msgspec.to_builtins(load_rules(name)) | {"name": None, "summary": None}
        tables = {key: table for key, table in data["tables"].items() if base["tables"].get(key) != table}
        changes = _changes(base | {"tables": {}}, data | {"tables": {}}) | ({"tables": tables} if tables else {})
        return tomli_w.dumps({"extends": name} | changes)

    return min(map(on_top_of, BUILT_IN), key=len)


def _changes(base: Any, data: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(data, dict)) or base.get("mechanic") != data.get("mechanic"):
        return data
    changes: Data = {key: _changes(base.get(key), value) for key, value in data.items() if base.get(key) != value}
    return changes
