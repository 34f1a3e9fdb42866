"""Reads Markdown into lines, with what Obsidian adds to it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from tenfoot.formats.adventures.lines import BOLD, ITALIC, PLAIN, BookLine, ends_sentence, is_figures, joint_between
from tenfoot.formats.adventures.openings import opening_of

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

TOP_RANK = 8
"""The rank of a first-level heading."""

_SURE_MARKS = re.compile(
    r"(?m)^#{1,6} +(?!A[tT]\b)\S|^#{2,6}\w|</h\d>|</summary>|^\d+\\\. |^ {0,3}(?:```|\|? ?:?-{3,20}:? ?\|)"
)
_MARKS = re.compile(r"(?m)(?<!\S)([*_]{1,3})[^\s*_][^*_]{0,200}(?<!\s)\1(?!\w)|\]\(|\[\[|</b>|^>")
_FRONT_MATTER = re.compile(r"\A\s*+---[ \t]*\n((?:[\w-]+:.*\n)(?:.*\n){0,200}?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_WIKILINK = re.compile(r"(!?)\[\[([^\[\]|\n]{1,200}?)(?:\\?\|([^\[\]\n]{0,200}))?\]\]")
_CALLOUT = re.compile(r"(?m)^((?: {0,8}>){1,6}) ?\[!\w{1,30}\][-+]? ?(.*)")
_ATTRIBUTES = re.compile(r"\{(?::|[#.]\w)[^{}\n]{0,200}\}")
_LAYOUT = re.compile(r"(?m)^(?:\\(?:page|column|newpage|pagebreak)|\{\{[\w,]{0,40}|\}\}|:{3,9} ?\w{0,20}) *$")
"""The lines by which Homebrewery and Pandoc break pages and draw boxes."""
_TIGHT_HEADING = re.compile(r"(?m)^(#{2,6})(?=[^\s#])")
_HTML_HEADING = re.compile(r"(?im)^ {0,8}<h([1-6])[^<>]{0,100}>(.{1,300}?)</h\1>")
_SUMMARY = re.compile(r"(?i)<summary>(.{1,300}?)</summary>")
_TAG = re.compile(
    r"(?i)</?(?:a|b|i|u|p|br|hr|em|strong|div|span|center|font|su[bp]|img|details|summary|t[rdh]|table)\b"
)
_HTML_STRESS = {"b": BOLD, "strong": BOLD, "i": ITALIC, "em": ITALIC}
_FIELD = re.compile(r"[A-Z][\w ]{1,20}: ")
_PICTURE = re.compile(r"(?i)\.(?:png|jpe?g|webp|svg|gif|pdf)$")
_SHORT, _LONG = 45, 110
"""Letters. A line that is shorter or longer was not ended by wrapping."""


def is_markdown(text: str) -> bool:
    """Stat blocks have asterisks and "# AT" of their own, so a stray mark or two in a long text does not count."""
    return bool(_SURE_MARKS.search(text)) or len(_MARKS.findall(text)) * 50 > text.count("\n")


def split_front_matter(text: str) -> tuple[str, list[BookLine], str]:
    """The title that a note's properties give, the properties as a line of code, and the rest."""
    found = _FRONT_MATTER.match(text)
    if not found:
        return "", [], text
    title = re.search(r"(?im)^title: *(.+)", found[1])
    return title[1].strip(" \"'") if title else "", [_code(found[1])], text[found.end() :]


def lines_in_markdown(text: str) -> list[BookLine]:
    text = _TIGHT_HEADING.sub(r"\1 ", _LAYOUT.sub("", _ATTRIBUTES.sub("", text)))
    text = _HTML_HEADING.sub(lambda found: f"{'#' * int(found[1])} {found[2]}\n", text)
    text = _SUMMARY.sub(r"\n\n#### \1\n\n", text)
    text = _CALLOUT.sub(r"\1 \2\n\1", _WIKILINK.sub(_as_link, text))
    return list(_blocks(_parser().parse(text), text.split("\n")))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Indented text in a referee's notes is prose, and neither a footnote nor what is in HTML may be lost.
    return MarkdownIt("commonmark", {"maxNesting": 40}).enable("table").disable(["code", "reference", "html_block"])


def _as_link(found: re.Match[str]) -> str:
    target = found[2].strip()
    if found[1] and _PICTURE.search(target):
        return f"![{'' if (found[3] or '0')[0].isdigit() else found[3]}]({quote(target)})"
    return f"[{found[3] or target.replace('#', ' ').strip()}]({quote(target, safe='#/')})"


def _code(text: str) -> BookLine:
    return BookLine("\n".join(row.rstrip() for row in text.split("\n") if row.strip()), kind="code")


def _blocks(tokens: list["Token"], source: list[str]) -> Iterator[BookLine]:
    depth, marker, rows, row = 0, "", 0, ""
    _number_lists(tokens)
    cells: list[BookLine] = []
    for before, token in pairwise([None, *tokens]):
        assert token is not None
        match token.type:
            case "list_item_open":
                depth, marker = depth + 1, f"{token.info}{token.markup} " if token.info else "• "
            case "list_item_close":
                if marker[:1].isdigit():
                    yield BookLine(marker.strip(), kind="item", look=f"list {depth}")
                depth, marker = depth - 1, ""
            case "fence" if token.content.strip():
                yield _code(token.content)
            case "table_open":
                rows = 0
            case "tr_open" if token.map:
                row = source[token.map[0]].lstrip("> ").strip().removeprefix("|")
            case "tr_close":
                # The parser drops the cells of a row that has more than the table's head.
                cells += [BookLine(cell.strip()) for cell in re.split(r"(?<!\\)\|", row)[len(cells) :] if cell.strip()]
                if any(cell.text for cell in cells):
                    yield replace(_row(cells, " | "), kind="table", look="table", joint="line" if rows else "paragraph")
                    rows += 1
                cells = []
            case "inline" if before:
                lines, pictures = _inline(token)
                if before.type in ("th_open", "td_open"):
                    cells.append(_row(lines, " "))
                elif before.type == "heading_open" and lines:
                    yield from _heading(lines, before, marker)
                    marker = ""
                elif lines:
                    yield from _paragraph(lines, marker, depth)
                    marker = ""
                yield from pictures


def _number_lists(tokens: list["Token"]) -> None:
    """Markdown lets every item of a list be typed as "1.", and counts them when it is shown."""
    lists: list[list[Token]] = []
    for token in tokens:
        if token.type == "ordered_list_open":
            lists.append([])
        elif token.type == "list_item_open" and token.info:
            lists[-1].append(token)
        elif token.type == "ordered_list_close":
            items = lists.pop()
            if all(item.info == items[0].info for item in items):
                for number, item in enumerate(items, int(items[0].info)):
                    item.info = str(number)


def _row(cells: list[BookLine], between: str) -> BookLine:
    text, stress = between.join(cell.text for cell in cells), (PLAIN * len(between)).join(cell.stress for cell in cells)
    return BookLine(text, stress, targets=tuple(target for cell in cells for target in cell.targets)).part(0)


def _heading(lines: list[BookLine], token: "Token", marker: str) -> Iterator[BookLine]:
    if token.markup == "-" and (len(lines) > 1 or ends_sentence(lines[0].text)):
        yield from _paragraph(lines, marker, 0)  # A rule straight under a paragraph was not meant to make it a heading.
        return
    line = _row(lines, " ")
    text = marker.lstrip("• ") + line.text
    yield BookLine(text, kind="heading", rank=TOP_RANK + 1 - int(token.tag[1]), look=token.tag, targets=line.targets)


def _paragraph(lines: list[BookLine], marker: str, depth: int) -> Iterator[BookLine]:
    width = max(len(line.text) for line in lines)
    for before, line in pairwise(lines):
        is_short = len(before.text) < _SHORT and (width < _SHORT or len(before.text) < width * 0.55)
        is_labelled = line.stress[0] == BOLD and before.stress[-1] != BOLD and line.text[0].isupper()
        if line.joint == "wrap":
            is_whole = ends_sentence(before.text) and (is_labelled or len(before.text) > _LONG)
            is_whole = is_whole or (is_labelled and bool(_FIELD.match(line.text)))
            line.joint = joint_between(before.text, line.text, short=is_short or is_whole)
        if line.joint == "paragraph" and is_short and not ends_sentence(before.text) and not opening_of(line):
            line.joint = "line"
    first = lines[0]
    if marker:
        first.text, first.stress = marker + first.text, PLAIN * len(marker) + first.stress
        first.kind, first.look = "item", f"list {depth}" if depth > 1 else ""
    elif _is_bold_title(first) and (len(lines) == 1 or not lines[1].text[0].islower()):
        first.kind, first.rank, first.is_guess = "heading", 2, True
        for line in lines[1:2]:
            line.joint = "paragraph"
    yield from lines


def _is_bold_title(line: BookLine) -> bool:
    is_bold = set(line.stress[: len(line.text.rstrip(":"))]) == {BOLD}
    return is_bold and len(line.text) < 60 and not ends_sentence(line.text) and not is_figures(line.text)


def _inline(token: "Token") -> tuple[list[BookLine], list[BookLine]]:
    """The lines of a paragraph, and the pictures in it."""
    rows: list[list[BookLine]] = [[BookLine("")]]
    pictures = []
    depths = {BOLD: 0, ITALIC: 0}
    for child in token.children or ():
        kind = child.type
        tag = _TAG.match(child.content) if kind == "html_inline" else None
        name = tag[0].strip("</").lower() if tag else child.tag
        if kind == "softbreak" or name in ("br", "tr", "p"):
            rows.append([BookLine("", joint="wrap" if kind == "softbreak" else "line")])
        elif name in _HTML_STRESS:
            step = child.nesting or (-1 if child.content.startswith("</") else 1)
            depths[_HTML_STRESS[name]] = max(0, depths[_HTML_STRESS[name]] + step)
        elif kind == "link_open":
            rows[-1].append(BookLine("", targets=(unquote(str(child.attrs["href"])),)))
        elif kind == "image":
            pictures.append(
                BookLine(" ".join(child.content.split()), kind="picture", targets=(unquote(str(child.attrs["src"])),))
            )
        elif name == "img" and (source := re.search(r"""src=["']([^"']+)""", child.content)):
            pictures.append(BookLine("", kind="picture", targets=(unquote(source[1]),)))
        elif name in ("td", "th"):
            rows[-1].append(BookLine(" "))
        elif not tag:
            words = re.sub(r"\s+", " ", child.content.replace("**", "").removeprefix("<!--").removesuffix("-->"))
            rows[-1].append(
                BookLine(words, (BOLD if depths[BOLD] else ITALIC if depths[ITALIC] else PLAIN) * len(words))
            )
    lines = [line for row in rows if (line := replace(_row(row, ""), joint=row[0].joint)).text]
    for line in lines[:1]:
        line.joint = "paragraph"
    return lines, pictures
