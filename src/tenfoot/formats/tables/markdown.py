"""Markdown and Obsidian notes, where tables and lists stand among headings and prose."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from tenfoot.formats.tables import delimited, grids, lists, pipes
from tenfoot.formats.tables.draft import Draft, SourceLine
from tenfoot.formats.tables.headings import Heading, dice_mentioned, heading_of
from tenfoot.formats.tables.markup import unstyled, without_html
from tenfoot.formats.tables.ranges import opening_of

_HEADING = re.compile(r"#{1,6} +(?![ ,;|\t])")
_BLOCK_ID = re.compile(r"\^([\w-]+)")
_CAPTION = re.compile(r"\*\*[^*]{1,100}\*\*:?|(?i:table):? .{1,100}")
_COMMENT = re.compile(r"(?s)%%.*?%%|<!--(?:[^<]|<(?!!--))*?-->")
_CALLOUT = re.compile(r"\[![\w-]+\][+-]? *")
_DECORATION = re.compile(r"(?:```|~~~).*|\{:.*\}")


class _Section(NamedTuple):
    headings: list[Heading]
    """Its own heading, after those that it lies under."""
    lines: list[SourceLine]


class _Run(NamedTuple):
    is_grid: bool
    lines: list[SourceLine]


def is_markdown(lines: list[SourceLine]) -> bool:
    texts = [text for line in lines if (text := _unquoted(line.text).strip())]
    if front_matter(lines) or any(pipes.is_rule(text) or text[0] == "|" == text[-1] != text[1:2] for text in texts):
        return True
    # Headings at the very top are only the title of a plain list.
    last = max((at for at, text in enumerate(texts) if _HEADING.match(text)), default=0)
    return sum(not _HEADING.match(text) for text in texts[:last]) > 1 or any(map(_BLOCK_ID.fullmatch, texts))


def drafts(lines: list[SourceLine]) -> Iterator[Draft]:
    for section in _sections(lines[front_matter(lines) :]):
        yield from _drafts_in(section)


def uncommented(lines: list[SourceLine]) -> list[SourceLine]:
    """The lines without what Obsidian or HTML hides, which may be a whole table."""
    text = _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), "\n".join(line.text for line in lines))
    return [SourceLine(line.number, kept) for line, kept in zip(lines, text.split("\n"), strict=False)]


def _sections(lines: list[SourceLine]) -> Iterator[_Section]:
    """The note, cut at its headings."""
    from markdown_it import MarkdownIt

    # Lists stay as lines, since their numbers are rolls. Code is read too, since tables are often put in it.
    parser = MarkdownIt("zero").enable(["heading", "lheading", "hr"]).disable("inline")
    lines = [SourceLine(number, _undecorated(text)) for number, text in lines]
    tokens = parser.parse("\n".join(text for _, text in lines))
    trail: list[tuple[str, Heading]] = []
    start = 0
    for at, token in enumerate(tokens):
        first, end = token.map or (0, 0)
        if token.type not in ("heading_open", "hr"):
            continue
        title = tokens[at + 1].content if token.type == "heading_open" else ""
        if not title or "\n" in title or ("|" in title and end > first + 1):  # It is a rule, below some rows.
            lines[end - 1] = SourceLine(lines[end - 1].number, "")
            continue
        yield _Section([heading for _, heading in trail], lines[start:first])
        trail = [(tag, heading) for tag, heading in trail if tag < token.tag]
        trail.append((token.tag, heading_of(unstyled(without_html(title)))))
        start = end
    yield _Section([heading for _, heading in trail], lines[start:])


def _undecorated(text: str) -> str:
    """A line out of its quote or code, with a callout's title in bold."""
    text = _unquoted(text).rstrip()
    if callout := _CALLOUT.match(text):
        return f"**{text[callout.end() :]}**" if text[callout.end() :] else ""
    return "" if _DECORATION.fullmatch(text.strip()) else text


def front_matter(lines: list[SourceLine]) -> int:
    """How many lines the front matter takes up."""
    rules = [at for at, line in enumerate(lines[:200]) if line.text.strip() == "---"]
    if len(rules) < 2 or any(line.text.strip() for line in lines[: rules[0]]):
        return 0
    return rules[1] + 1 if any(re.match(r"[\w -]+:", line.text) for line in lines[rules[0] : rules[1]]) else 0


def _unquoted(text: str) -> str:
    return re.sub(r"^\s*(?:>(?![=0-9]) *)+", "", text)


def _drafts_in(section: _Section) -> Iterator[Draft]:
    *_, above, heading = (Heading("", ""), Heading("", ""), *section.headings)
    runs = _runs(section.lines)
    for at, (is_grid, lines) in enumerate(runs):
        before = [line.text.strip() for line in runs[at - 1].lines if line.text] if at and is_grid else []
        after = [line.text for line in runs[at + 1].lines if line.text][:1] if at + 1 < len(runs) else []
        own = heading
        if before and _is_caption(before[-1], alone=not section.headings):
            own = heading_of(unstyled(without_html(before[-1])).removeprefix("Table: "))
        if is_grid:
            found = grids.drafts(pipes.rows_of(lines), own)
        else:
            prose = [SourceLine(n, without_html(text)) for n, text in lines if not _BLOCK_ID.fullmatch(text)]
            found = delimited.drafts(prose, "\t", own) or lists.drafts(prose, own, among_prose=True)
        # An id that opens a run of prose is that of the grid above.
        marks = after if is_grid else [text for _, text in lines if text][1:]
        ids = [name[1] for text in marks if (name := _BLOCK_ID.fullmatch(text))]
        for draft in found:
            draft.section = above.title if own is heading else heading.title
            draft.hints += dice_mentioned(" ".join(before[-2:]))
            draft.aliases.append(heading.title)
            if is_grid or len(found) == 1:
                draft.aliases += ids
            if ids and len(found) == 1:
                draft.doubt = ""
            yield draft


def _is_caption(text: str, *, alone: bool) -> bool:
    return bool(_CAPTION.fullmatch(text)) or (alone and len(text) < 60 and text[-1] != "." and text[0] != "^")


def _runs(lines: list[SourceLine]) -> list[_Run]:
    """A section as grids and prose. A grid needs no header, and may have empty lines in it, unlike Markdown's own."""
    runs: list[_Run] = []
    for piped, group in groupby(lines, key=lambda line: "|" in line.text or pipes.is_rule(line.text)):
        run = list(group)
        is_grid = piped and any(pipes.is_rule(line.text) or line.text.lstrip()[0] == "|" for line in run)
        celled = piped and all(len(pipes.split(line.text)) > 1 for line in run)
        if (is_grid or celled) and len(runs) > 1 and _carries_on(runs[-1].lines, run):
            runs.pop()
            is_grid = True
        is_grid = is_grid or (celled and len(run) > 1)
        if runs and runs[-1].is_grid == is_grid:
            runs[-1].lines.extend(run)
        else:
            runs.append(_Run(is_grid, run))
    return runs


def _carries_on(between: list[SourceLine], run: list[SourceLine]) -> bool:
    """Whether these rows belong to the grid above, from which only empty lines part them."""
    if any(line.text.strip() for line in between):
        return False
    opening = opening_of(run[0].text.strip("| *"))
    return not any(pipes.is_rule(line.text) for line in run[:2]) or bool(opening and opening.spans[0].low > 1)
