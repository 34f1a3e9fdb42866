"""Writes TOML with tomlkit, laid out as a person would: short things on one line, and prose wrapped."""

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

# Each function imports tomlkit for itself, since most commands that load this module write nothing.
if TYPE_CHECKING:
    from tomlkit.items import Item, Table

WIDTH = 116

# TOML allows these unescaped: the later control codes, the no-break space, which reading a file makes plain, and the
# marks that reorder text.
_INVISIBLE = re.compile("[\x80-\xa0\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


class Section(dict[str, Any]):
    """Keys that go under a [heading], however few they are. In a list, each goes under a [[heading]]."""


def toml_file(keys: Mapping[str, Any]) -> str:
    """The text of a whole file. A group of keys gets a heading if it is a `Section`, or too long for one line."""
    return _text(_table(keys))


def as_toml(value: Any) -> str:
    """A value as TOML on one line."""
    return _text(_inline(value))


def toml_item(name: str, value: Any, within: object) -> "Item":
    """A key's value, for a table or a document that tomlkit has read."""
    from tomlkit.items import InlineTable

    return _inline(value) if isinstance(within, InlineTable) else _laid_out(name, value)


def _text(item: "Item") -> str:
    return _INVISIBLE.sub(lambda found: f"\\u{ord(found[0]):04x}", item.as_string())


def _given(keys: Mapping[str, Any]) -> dict[str, Any]:
    """TOML has no word for nothing, so such a key is left out."""
    return {name: value for name, value in keys.items() if value is not None}


def _table(keys: Mapping[str, Any]) -> "Table":
    import tomlkit
    from tomlkit.items import AoT, Table

    items = [(name, _laid_out(name, value)) for name, value in _given(keys).items()]
    table = tomlkit.table()
    # A key that came after a heading would belong to that heading.
    for name, item in sorted(items, key=lambda pair: isinstance(pair[1], Table | AoT)):
        table.raw_append(name, item)
    return table


def _laid_out(name: str, value: Any) -> "Item":
    """A key's value, over several lines where one would be too long."""
    from tomlkit.items import AoT

    if isinstance(value, Section):
        return _table(value)
    if isinstance(value, list) and value and all(isinstance(member, Section) for member in value):
        return AoT([_table(member) for member in value])
    item = _inline(value)
    too_long = len(f"{name} = {item.as_string()}") > WIDTH
    if isinstance(value, str) and (too_long or "\n" in value):
        return _prose(value)
    if isinstance(value, Mapping) and too_long:
        return _table(value)
    if isinstance(value, list | tuple) and too_long:
        if any(isinstance(entry, str | Mapping) for entry in value):
            return _array([[entry] for entry in value])
        return _array(_filled(value, [len(f"{as_toml(entry)}, ") for entry in value]))
    return item


def _inline(value: Any) -> "Item":
    import tomlkit
    from tomlkit.items import Array, Trivia, Whitespace

    if isinstance(value, Mapping):
        value = _given(value)
        table, items = tomlkit.inline_table(), [_inline(entry) for entry in value.values()]
        for name, item in zip(value, items, strict=True):
            table.append(name, item)
        if items:  # A space inside each brace, as the manual writes it.
            items[0].trivia.indent = items[-1].trivia.trail = " "
        return table
    if isinstance(value, list | tuple):
        parts = [part for entry in value for part in (Whitespace(","), Whitespace(" "), _inline(entry))]
        return Array(parts[2:], Trivia())
    scalar: Item = tomlkit.item(value)
    return scalar


def _array(lines: Iterable[list[Any]]) -> "Item":
    """An array of several lines. It is made in one go, as `add_line` slows with each line of a long one."""
    from tomlkit.items import Array, Trivia, Whitespace

    parts: list[Item] = []
    for line in lines:
        for at, entry in enumerate(line):
            parts += [Whitespace(" " if at else "\n    "), _inline(entry), Whitespace(",")]
    return Array([*parts, Whitespace("\n")], Trivia())


def _prose(text: str) -> "Item":
    import tomlkit

    paragraphs = []
    for paragraph in text.split("\n"):
        # A backslash swallows the line end and all the spaces after it, so each break comes just before a word.
        words = re.split("(?<= )(?=[^ ])", as_toml(paragraph)[1:-1])
        paragraphs.append("\\\n".join("".join(line) for line in _filled(words, map(len, words))))
    return tomlkit.string("\n" + "\n".join(paragraphs), multiline=True, escape=False)


def _filled(entries: Iterable[Any], widths: Iterable[int]) -> list[list[Any]]:
    """The entries in lines, with as many on each as fit."""
    lines: list[list[Any]] = [[]]
    used = 0
    for entry, width in zip(entries, widths, strict=True):
        if used and used + width > WIDTH:
            lines.append([])
            used = 0
        lines[-1].append(entry)
        used += width
    return lines
