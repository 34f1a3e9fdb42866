"""Markdown and Obsidian notes, where tables and lists stand among headings and prose."""

import re
from collections.abc import Iterator
from itertools import groupby, islice

from tenfoot.formats.tables import delimited, grids, lists
from tenfoot.formats.tables.columns import Cells
from tenfoot.formats.tables.draft import MAX_COLUMNS, Draft, PastLimit, SourceLine
from tenfoot.formats.tables.headings import Heading, dice_mentioned, heading_of
from tenfoot.formats.tables.markup import unstyled, without_html
from tenfoot.formats.tables.ranges import opening_of

_HEADING = re.compile(r"(#{1,6}) +(?![ ,;|\t])(.*)")
_RULE = re.compile(r"(?=.*-)(?=.*[|+])[-|:+= ]+")
_BLOCK_ID = re.compile(r"\^([\w-]+)")
_CAPTION = re.compile(r"\*\*[^*]{1,100}\*\*:?|(?i:table):? .{1,100}")
_COMMENT = re.compile(r"(?s)%%.*?%%|<!--(?:[^<]|<(?!!--))*?-->")
# A pipe inside a wikilink or code does not end the cell.
_CELL = re.compile(r"(?:\\.|\[\[[^\[\]]{0,300}\]\]|`[^`]{0,300}`|[^|])*")


def is_markdown(lines: list[SourceLine]) -> bool:
    texts = [text for line in lines if (text := _unquoted(line.text))]
    if _front_matter(lines) or any(_RULE.fullmatch(text) or text[0] == "|" == text[-1] != text[1:2] for text in texts):
        return True
    # Headings at the very top are only the title of a plain list.
    body = [text for text in texts if not _HEADING.fullmatch(text)]
    last = max((at for at, text in enumerate(texts) if _HEADING.fullmatch(text)), default=0)
    return sum(not _HEADING.fullmatch(text) for text in texts[:last]) > 1 or any(map(_BLOCK_ID.fullmatch, body))


def drafts(lines: list[SourceLine]) -> Iterator[Draft]:
    trail: list[tuple[int, Heading]] = []
    section: list[SourceLine] = []
    for line in _content(lines):
        found = _HEADING.fullmatch(line.text)
        if not found:
            section.append(line)
            continue
        yield from _section(section, [heading for _, heading in trail])
        section = []
        trail = [(depth, heading) for depth, heading in trail if depth < len(found[1])]
        trail.append((len(found[1]), heading_of(unstyled(without_html(found[2].rstrip(" #"))))))
    yield from _section(section, [heading for _, heading in trail])


def _content(lines: list[SourceLine]) -> Iterator[SourceLine]:
    """The lines after the front matter, out of their quotes and callouts, with an underlined heading given a #."""
    body = _uncommented(lines[_front_matter(lines) :])
    texts = ["", *(_unquoted(line.text) for line in body), ""]
    for at, line in enumerate(body, start=1):
        before, text, after = texts[at - 1 : at + 2]
        if callout := re.match(r"\[![\w-]+\][+-]? *", text):
            text = f"**{text[callout.end() :]}**" if text[callout.end() :] else ""
        elif re.fullmatch(r"([-=*_])\1{2,}|```.*|\{:.*\}", text):
            text = ""
        elif text and not before and re.fullmatch("={3,}|-{3,}", after) and "|" not in text:
            text = f"{'#' if '=' in after else '##'} {text}"
        elif text and line.text[0] in " \t" and not _HEADING.fullmatch(text):
            text = line.text[: len(line.text) - len(line.text.lstrip())] + text
        yield SourceLine(line.number, text)


def _uncommented(lines: list[SourceLine]) -> list[SourceLine]:
    """The lines without what Obsidian or HTML hides, which may be a whole table."""
    text = _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), "\n".join(line.text for line in lines))
    return [SourceLine(line.number, kept) for line, kept in zip(lines, text.split("\n"), strict=False)]


def _front_matter(lines: list[SourceLine]) -> int:
    """How many lines the front matter takes up."""
    rules = [at for at, line in enumerate(lines[:200]) if line.text.strip() == "---"]
    if len(rules) < 2 or any(line.text.strip() for line in lines[: rules[0]]):
        return 0
    return rules[1] + 1 if any(re.match(r"[\w -]+:", line.text) for line in lines[rules[0] : rules[1]]) else 0


def _unquoted(text: str) -> str:
    return re.sub(r"^(?:>(?![=0-9]) *)+", "", text.strip())


def _section(lines: list[SourceLine], trail: list[Heading]) -> Iterator[Draft]:
    *_, above, heading = (Heading("", ""), Heading("", ""), *trail)
    blocks = _blocks(lines)
    for at, (is_grid, block) in enumerate(blocks):
        before = [line.text.strip() for line in blocks[at - 1][1] if line.text] if at and is_grid else []
        after = [line.text for line in blocks[at + 1][1] if line.text][:1] if at + 1 < len(blocks) else []
        own = heading_of(unstyled(before[-1])) if before and _is_caption(before[-1], alone=not trail) else heading
        if is_grid:
            found = grids.drafts([_cells(line) for line in block if _is_row(line.text)], own)
        else:
            prose = [SourceLine(n, without_html(text)) for n, text in block if not _BLOCK_ID.fullmatch(text)]
            found = delimited.drafts(prose, "\t", own) or lists.drafts(prose, own, among_prose=True)
        ids = [name[1] for text in (after if is_grid else [t for _, t in block]) if (name := _BLOCK_ID.fullmatch(text))]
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


def _blocks(lines: list[SourceLine]) -> list[tuple[bool, list[SourceLine]]]:
    """The section in runs of lines, each with whether it is a grid."""
    blocks: list[tuple[bool, list[SourceLine]]] = []
    for piped, group in groupby(lines, key=lambda line: "|" in line.text or bool(_RULE.fullmatch(line.text))):
        run = list(group)
        is_grid = piped and any(_RULE.fullmatch(line.text) or line.text.lstrip()[0] == "|" for line in run)
        celled = piped and all(len([*islice(_split(line.text), 2)]) > 1 for line in run)
        if (is_grid or celled) and len(blocks) > 1 and _carries_on(blocks[-1][1], run):
            blocks.pop()
            is_grid = True
        is_grid = is_grid or (celled and len(run) > 1)
        if blocks and blocks[-1][0] == is_grid:
            blocks[-1][1].extend(run)
        else:
            blocks.append((is_grid, run))
    return blocks


def _carries_on(between: list[SourceLine], run: list[SourceLine]) -> bool:
    """Whether these rows belong to the grid above, from which only empty lines part them."""
    if any(line.text.strip() for line in between):
        return False
    return all(_is_row(line.text) for line in run[:2]) or bool(opening_of(run[0].text.strip("| *")))


def _is_row(text: str) -> bool:
    return not _RULE.fullmatch(text.strip())


def _cells(line: SourceLine) -> Cells:
    cells = list(islice(_split(line.text), MAX_COLUMNS + 1))
    if len(cells) > MAX_COLUMNS:
        raise PastLimit(line.place, "columns", MAX_COLUMNS)
    return Cells(line.number, [cell and unstyled(without_html(cell)) for cell in cells])


def _split(text: str) -> Iterator[str]:
    text, at = text.strip().removeprefix("|"), 0
    while at < len(text):
        yield (cell := next(_CELL.finditer(text, at))[0])
        at += len(cell) + 1
