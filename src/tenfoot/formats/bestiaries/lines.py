"""Sorts the lines of text or Markdown into headings, figures and words."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from tenfoot.formats.bestiaries.yaml_data import documents_in

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_OPENING = 20
_FRONT_MATTER = r"\A\s*---[ \t]*\n((?:(?!---).*\n){1,500})---[ \t]*$"


class BestiaryLine(Struct, gc=False):
    number: int
    text: str
    kind: Literal["text", "heading", "keys"] = "text"
    depth: int = 0
    """Of a heading. 1 is the outermost."""
    keys: dict[str, Any] | None = None
    """Of front matter or a fence of YAML."""
    follows: bool = False
    """Whether there is text on the line just above."""


def lines_of(text: str, notes: list[str]) -> Iterator[BestiaryLine]:
    lines = text.split("\n")
    if (front := re.match(_FRONT_MATTER, text, re.MULTILINE)) and (keys := _keys(front[1])):
        yield BestiaryLine(1, "", "keys", keys=keys)
        length = front[0].count("\n") + 1
        lines[:length] = [""] * length
    at = 0
    for start, stop, tag in _markup(lines):
        yield from _as_text(lines, at, start)
        if tag != "code":
            title = re.sub(r"^\s*#+|\s#+\s*$", "", lines[start])
            yield from _heading(lines, start, stop, title.strip(), int(tag[1]))
        else:
            end = stop - 1 if stop - 1 > start and lines[stop - 1].lstrip().startswith(("```", "~~~")) else stop
            is_yaml = re.search("(?i)statblock|ya?ml", lines[start])
            if is_yaml and (keys := _keys("\n".join(lines[start + 1 : end]))):
                yield BestiaryLine(start + 1, "", "keys", keys=keys)
            else:
                if is_yaml:
                    notes.append(
                        f"The YAML at line {start + 1} has a mistake, so it was read as text. Check its figures."
                    )
                yield from _as_text(lines, start + 1, end)
        at = stop
    yield from _as_text(lines, at, len(lines))


def _markup(lines: list[str]) -> Iterator[tuple[int, int, str]]:
    """The first line, the line after the last, and the HTML tag of each heading and fence.

    The parser is slow, so it is given only the start of each line that could be one, and of two above an underline.
    """
    wanted: set[int] = set()
    for at, line in enumerate(lines):
        opening = line[:6].lstrip(" ")
        if opening.startswith(("#", "```", "~~~")):
            wanted.add(at)
        elif opening.startswith(("===", "---")) and at and lines[at - 1].strip():
            wanted.update(range(max(at - 2, 0), at + 1))
    if not wanted:
        return
    places = sorted({*wanted, len(lines) - 1})
    for token in _parser().parse("\n".join(lines[at][:_OPENING] for at in places) + "\n"):
        if token.map and token.type in ("heading_open", "fence"):
            yield places[token.map[0]], places[token.map[1] - 1] + 1, token.tag


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["heading", "lheading", "fence"]).disable("inline")


def _heading(lines: list[str], start: int, stop: int, title: str, depth: int) -> Iterator[BestiaryLine]:
    """A rule under a paragraph or a stat block parts it from the next, though Markdown takes it for an underline."""
    if stop - start == 1 or (stop - start == 2 and not re.search(r"[0-9|:]|\.$", title)):
        yield BestiaryLine(start + 1, title, "heading", depth)
    else:
        yield from _as_text(lines, start, stop)


def _as_text(lines: list[str], start: int, stop: int) -> list[BestiaryLine]:
    return [BestiaryLine(number, line) for number, line in enumerate(lines[start:stop], start + 1)]


def _keys(text: str) -> dict[str, Any]:
    documents = documents_in(text)
    return documents[0] if documents and isinstance(documents[0], dict) else {}
