"""Writes TOML as a person would: short things on one line, and prose wrapped."""

import re
from collections.abc import Mapping
from typing import Any

WIDTH = 116

_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}
# Besides what TOML forbids: the no-break space, which reading a file makes plain, and the marks that reorder text.
_SPECIAL = re.compile('["\\\\\x00-\x1f\x7f-\xa0\u2028-\u202e\u2066-\u2069]')


def pairs(keys: Mapping[str, Any]) -> list[str]:
    """A `key = value` for each, over several lines where one would be too long."""
    return [_pair(key(name), value) for name, value in keys.items()]


def key(name: str) -> str:
    return name if re.fullmatch("[A-Za-z0-9_-]+", name) else _inline(name)


def _pair(name: str, value: Any) -> str:
    line = f"{name} = {_inline(value)}"
    if isinstance(value, str) and (len(line) > WIDTH or "\n" in value):
        return f'{name} = """\n' + "\n".join(map(_wrapped, value.split("\n"))) + '"""'
    if isinstance(value, tuple | list) and len(line) > WIDTH:
        entries = [f"{_inline(entry)}, " for entry in value]
        lines = entries if any(isinstance(entry, str | Mapping) for entry in value) else _filled(entries)
        return "\n".join([f"{name} = [", *(f"    {line.rstrip()}" for line in lines), "]"])
    return line


def _inline(value: Any) -> str:
    if isinstance(value, str):
        return f'"{_escaped(value)}"'
    if isinstance(value, Mapping):
        inner = ", ".join(f"{key(name)} = {_inline(entry)}" for name, entry in value.items())
        return f"{{ {inner} }}" if inner else "{}"
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(_inline, value))}]"
    return str(value).lower()


def _escaped(text: str) -> str:
    return _SPECIAL.sub(lambda found: _ESCAPES.get(found[0]) or f"\\u{ord(found[0]):04X}", text)


def _wrapped(paragraph: str) -> str:
    # A backslash swallows the line end and all the spaces after it, so each break comes just before a word.
    return "\\\n".join(_filled(re.split("(?<= )(?=[^ ])", _escaped(paragraph))))


def _filled(words: list[str]) -> list[str]:
    lines = [""]
    for word in words:
        if lines[-1] and len(lines[-1]) + len(word) > WIDTH:
            lines.append("")
        lines[-1] += word
    return lines
