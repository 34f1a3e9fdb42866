"""YAML as plain values, within limits that keep a small file from growing vast as it is read."""

import re
from typing import Any

from tenfoot.formats.tables.draft import PastLimit, Unreadable

MAX_VALUES = 200_000
"""In one file, where an alias counts as all that it stands for."""
MAX_DEPTH = 50

_FOUNDRY_KEY = re.compile(r"(?m)^[ -]{0,6}(?:results:(?: *\n *- | \[)|_id: \S{16,18}$|_key: .!)")
_LIST_UNDER_KEY = re.compile(
    r"(?m)^(?:entries|rows): *\n *- |^ {0,20}[a-z_]{1,30}: *\n *- [a-z_]{1,30}: .*\n +[a-z_]{1,30}:"
)
_FOUNDRY_WORDS = {"entries": "results", "rows": "results", "dice": "formula", "roll": "range", "result": "text"}
"""The keys of a table that is written by hand, with Foundry's word for each."""
_OPENING = re.compile(r"(?:#.*\n|--- *\n|\n){0,50} *(?:- )?[\w-]{1,30}:\s")
_FRONT_MATTER = re.compile(r"(?s)\s*---\n.*?\n---\n(?!\s*(?:- )?[a-z_]{1,30}:\s)\s*\S")


def is_yaml(text: str) -> bool:
    """Whether it is keys inside keys, and not a list under a title or a note under its front matter."""
    nested = _OPENING.match(text) and (_FOUNDRY_KEY.search(text) or _LIST_UNDER_KEY.search(text))
    return bool(nested and not _FRONT_MATTER.match(text))


def values_in(text: str) -> list[tuple[int, Any]]:
    """Each YAML document in the text, with its line."""
    import yaml

    loader = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
    try:
        lines = _measured(yaml.parse(text, loader))
        return list(zip(lines, map(_as_exported, yaml.load_all(text, loader)), strict=True))
    # PyYAML lets Python's own errors through for a bad date or !!tag.
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, RecursionError) as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "a value cannot be read")
        cause = f"this YAML is broken ({str(problem)[:100]}). Mend it, or export it again."
        raise Unreadable(f"line {mark.line + 1 if mark else 1}", cause) from None


def _as_exported(value: Any) -> Any:
    """The value with Foundry's keys, and with words where YAML takes a bare Yes or No for true or false."""
    if isinstance(value, list):
        return [("Yes" if each else "No") if isinstance(each, bool) else _as_exported(each) for each in value]
    if not isinstance(value, dict):
        return value
    keys = {_FOUNDRY_WORDS.get(key, key): _as_exported(inner) for key, inner in value.items()}
    return keys | ({"text": "Yes" if keys["text"] else "No"} if isinstance(keys.get("text"), bool) else {})


def _measured(events: Any) -> list[int]:
    """The line of each document. The limits are checked here, before anything is built."""
    import yaml

    lines: list[int] = []
    unclosed: list[tuple[str | None, int]] = []
    sizes: dict[str | None, int] = {}
    values = 0
    for event in events:
        values += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        line = event.start_mark.line + 1
        if isinstance(event, yaml.DocumentStartEvent):
            lines.append(line)
        elif isinstance(event, yaml.CollectionStartEvent):
            sizes[event.anchor] = MAX_VALUES  # An alias inside its own anchor would never end.
            unclosed.append((event.anchor, values))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = unclosed.pop()
            sizes[anchor] = values - before
        if values > MAX_VALUES:
            raise PastLimit(f"line {line}", "values in this YAML", MAX_VALUES)
        if len(unclosed) > MAX_DEPTH:
            raise PastLimit(f"line {line}", "lists inside lists", MAX_DEPTH)
    return lines
