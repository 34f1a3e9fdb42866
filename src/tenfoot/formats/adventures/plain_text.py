"""Reads plain text into lines: text that was typed, or copied from the pages of a PDF."""

import re
from collections import defaultdict
from itertools import pairwise

from tenfoot.formats.adventures.levels import level_named
from tenfoot.formats.adventures.lines import (
    BULLET,
    PAGE_REFERENCE,
    BookLine,
    ends_sentence,
    is_figures,
    joint_between,
    names_figures,
)
from tenfoot.formats.adventures.openings import opening_of
from tenfoot.formats.adventures.room_names import is_title_case
from tenfoot.formats.adventures.vocabulary import ROOM_PART, ROOM_WORD

_RULE = re.compile(r"([-=_*~] ?)\1{2,}+[-=_*~]?")
_PAGE_NUMBER = re.compile(r"(?i)(?:page|seite) \d{1,3}(?: of \d{1,3})?|[-–] ?\d{1,3} ?[-–]")
_KEYED = re.compile(rf"(?i){ROOM_WORD} |\d+[.:)]")
_CELLS = re.compile(r"\t+|(?<![.:!?)]) {3,}|(?<=^\d[-–]\d)  |(?<=^\d\d)  ")
_MAP_LABELS = re.compile(r"\d{1,3}(?: \d{1,3})+")
_WIDEST = 130
"""Letters. If lines are longer, each is a whole paragraph."""
_SHORTEST_PAGE = 15
"""Lines."""


def lines_in_text(text: str) -> list[BookLine]:
    rows = text.replace("\f", "\n").split("\n")
    dropped = _running_heads(rows)
    lengths = sorted(len(row.rstrip()) for row in rows if row.strip())
    width = max(lengths[len(lengths) * 9 // 10] if lengths else 0, 36)
    lines: list[BookLine] = []
    before, is_apart, at_page_end = "", True, False
    for at, row in enumerate(rows):
        words = row.strip()
        if at in dropped:
            at_page_end = True
        elif _RULE.fullmatch(words) and not is_apart and lines[-1].joint == "paragraph" and len(before) < 70:
            lines[-1].kind, lines[-1].rank, is_apart = "heading", 4 if words[0] == "=" else 3, True
        elif not words or _RULE.fullmatch(words):
            is_apart = True
        else:
            line = _line(words)
            goes_on = at_page_end and bool(lines) and not ends_sentence(before) and words[0].islower()
            if goes_on or not is_apart:
                _join(lines[-1], line, before, row.rstrip(), width)
            lines.append(line)
            before, is_apart, at_page_end = row.rstrip(), False, False
    return lines


def mark_headings(lines: list[BookLine]) -> None:
    """With nothing to mark them, headings are the short lines that stand alone and are no sentences."""
    for before, line, after in zip([BookLine(""), *lines], lines, lines[1:], strict=False):
        is_between_blocks = before.text[-1:].isdigit() and is_figures(after.text) and is_title_case(line.text)
        is_apart = line.joint == "paragraph" or (ends_sentence(before.text) and after.joint == "paragraph")
        if is_apart or is_between_blocks:
            _mark_heading(line, after)


def _line(words: str) -> BookLine:
    cells = [" ".join(cell.split()) for cell in _CELLS.split(words)]
    if len(cells) > 1 and not BULLET.match(f"{cells[0]} x") and not _KEYED.match(cells[0]):
        return BookLine(" | ".join(cells), kind="table")
    text = " ".join(cells)
    return BookLine(text, kind="item" if BULLET.match(text) else "prose")


def _join(last: BookLine, line: BookLine, before: str, row: str, width: int) -> None:
    fits = len(before) + 1 + len(line.text.split(" ", 1)[0]) < width * 0.85
    is_whole = width > _WIDEST or len(before) > _WIDEST
    is_indented = _indent(row) > _indent(before) and last.joint != "paragraph" and ends_sentence(before)
    if _MAP_LABELS.fullmatch(last.text) and line.text[0].isupper():
        return
    if line.kind == "table":
        line.joint = "line" if last.kind == "table" else "paragraph"
    elif not is_indented and not (is_whole and not is_figures(line.text)):
        line.joint = joint_between(last.text, line.text, short=fits or is_whole)
    if line.joint != "paragraph" and line.kind == "item":
        line.kind = "prose"


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip())


def _mark_heading(line: BookLine, after: BookLine) -> None:
    text = line.text
    if line.kind != "prose" or len(text) > 60 or is_figures(text) or names_figures(text):
        return
    if PAGE_REFERENCE.search(text) or len(re.findall(r" \d+", text)) > 2:
        return
    opening = opening_of(line)
    name = text[opening.words] if opening else text
    if not name[:1].isupper() or text[-1] in '.,;!"”' or ". " in name:
        return
    if opening and (following := opening_of(after)) and following.form == opening.form:
        return
    in_capitals = name.partition("(")[0].isupper() and len(name) > 3
    stands_alone = (
        after.joint == "paragraph"
        or is_figures(after.text)
        or (in_capitals and after.text[0].isupper() and not _goes_on(after))
    )
    is_title = text[-1] != ":" and name.count(" ") < (8 if is_title_case(name) else 3) and ": " not in name[:-12]
    is_title = is_title and not ROOM_PART.match(name.partition(": ")[0] if ": " in name else "")
    is_level = is_title_case(name) and not opening and level_named(text) is not None
    if (is_level and after.text[0].isupper()) or (stands_alone and (in_capitals or is_title or is_level)):
        line.kind, line.rank, line.is_guess = "heading", 3 if is_level else 2 if in_capitals else 1, True
        line.joint = after.joint = "paragraph"


def _goes_on(after: BookLine) -> bool:
    """Whether this line has the rest of a name in capitals."""
    return after.text.split(" ", 1)[0].isupper() and after.text[:2].isalpha() and after.joint == "wrap"


def _running_heads(rows: list[str]) -> set[int]:
    """The rows that are page numbers, or that come again beside the number of each page."""
    filled = [(at, row.strip()) for at, row in enumerate(rows) if row.strip()]
    dropped = {at for at, row in filled if _PAGE_NUMBER.fullmatch(row)}
    lone = {nth: int(row) for nth, (_, row) in enumerate(filled) if row.isdecimal() and len(row) < 4}
    alike = defaultdict(list)
    for nth, (_, row) in enumerate(filled):
        if len(row) < 100 and not _KEYED.match(row) and not ends_sentence(row):
            # Left and right pages often have the same words in the other order.
            alike[tuple(sorted(re.findall(r"[^\W\d]+", row)))].append(nth)
    for words, places in alike.items():
        if words and len(places) > 1:
            pages = [page for nth in places if (page := _page_beside(filled[nth][1], nth, lone))]
            if len(pages) * 2 > len(places) and _are_pages(pages) and (len(pages) > 2 or len(words) > 2):
                dropped.update(filled[nth][0] for nth in (*places, *(nth for nth, _ in pages)))
    in_a_sentence = any(nth + 1 < len(filled) and filled[nth + 1][1][0].islower() for nth in lone)
    has_heads = any(filled[nth][0] in dropped for nth in lone)
    if (in_a_sentence or has_heads) and _are_pages(list(lone.items())):
        dropped.update(filled[nth][0] for nth in lone)
    return dropped


def _page_beside(row: str, nth: int, lone: dict[int, int]) -> tuple[int, int] | None:
    """The place and value of a number that is next to a row, or at either end of it."""
    if found := re.search(r"^\d{1,3}\b|\b\d{1,3}$", row):
        return None if is_figures(row) or row.lower().startswith("level") else (nth, int(found[0]))
    return next(((near, lone[near]) for near in (nth - 1, nth + 1, nth - 2, nth + 2) if near in lone), None)


def _are_pages(numbers: list[tuple[int, int]]) -> bool:
    steps = [0 < b - a <= 2 and after - at >= _SHORTEST_PAGE for (at, a), (after, b) in pairwise(numbers)]
    return bool(steps) and sum(steps) >= len(steps) * 0.75
