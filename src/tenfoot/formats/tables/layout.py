"""Undoes what a printed page does to a table: columns side by side, rolls apart from results, and broken words."""

import re

from tenfoot.formats.tables import headings
from tenfoot.formats.tables.draft import DraftRow, SourceLine, Unreadable
from tenfoot.formats.tables.ranges import RollRange, follows, opening_of
from tenfoot.model.stat_blocks import find_blocks

_DANGLING = re.compile(r"(?:,| (?:an?|the|of|by|with|and|or|for|to|in|on|at|from|worth|holds|contains|[a-z]+ing))$")
_FURNITURE = re.compile(
    r"(?:Page|PAGE) [0-9]+(?: of [0-9]+)?|[-–—] ?[0-9]+ ?[-–—]|(?i:chapter|appendix) (?:[0-9]+|[A-Z]{1,4})(?:\W[^.]*)?"
    r"|[0-9]+ [|•] .*|.* [|•] [0-9]+|[0-9]+ [A-Z][A-Z' ’]{7,}|[A-Z][A-Z' ’]{7,} [0-9]+"
    r"|.*(?:©|Copyright |(?i:all rights reserved|\(order #[0-9]+\)|\(cont(?:inued|\.|'d)\))).*"
)
_COMPOUND = re.compile(r"(?i)\b(?:half|self|well|non|ill|long|one|two|three|man|will|o)-\n|-\n(?:\w+ed|like|\w+-\w+)\b")


def is_unfinished(text: str) -> bool:
    """Whether a line ends where a sentence cannot."""
    return bool(_DANGLING.search(text[-40:]))


def is_furniture(text: str) -> bool:
    """Whether a line is a page's running head, foot or watermark."""
    return len(text) <= 120 and bool(_FURNITURE.fullmatch(text))


def with_plain_marks(lines: list[SourceLine]) -> list[SourceLine]:
    """Settle what only the whole list can show: that every item is "1.", or that "1 - 2 orcs" is not a range."""
    items = [
        (at, found) for at, line in enumerate(lines) if (found := re.match(r"([0-9]{1,4})(\.| [-–—]) ", line.text))
    ]
    counted = all(int(found[1]) == count and found[2] != "." for count, (_, found) in enumerate(items, start=1))
    rolls = sum(bool(opening_of(line.text)) for line in lines)
    lines = list(lines)
    if rolls == len(items) > 1 and (counted or all(found[0] == "1. " for _, found in items)):
        for count, (at, found) in enumerate(items, start=1):
            lines[at] = SourceLine(lines[at].number, f"{count}. {lines[at].text[found.end() :]}")
    return lines


def with_columns_paired(lines: list[SourceLine]) -> list[SourceLine]:
    """The lines with each roll beside its result, where a PDF gave all the rolls and then all the results."""
    filled = [line for line in lines if line.text]
    lone = [at for at, line in enumerate(filled) if (opening := opening_of(line.text)) and not opening.rest]
    if len(lone) < 3 or lone[-1] - lone[0] != len(lone) - 1:
        return lines
    above, rolls, results = filled[: lone[0]], filled[lone[0] : lone[-1] + 1], filled[lone[-1] + 1 :]
    if len(results) == len(rolls) + 1 and headings.is_header_word(results[0].text):
        results = results[1:]
    if len(results) != len(rolls):
        problem = f"{len(rolls)} rolls stand alone, above {len(results)} lines of results."
        raise Unreadable(rolls[0].place, f"{problem} Put each result on the line of its roll.")
    return [
        *above,
        *(SourceLine(n, f"{roll.text.rstrip('.):')}: {t}") for roll, (n, t) in zip(rolls, results, strict=True)),
    ]


def joined(start: str, end: str) -> str:
    """Two lines as one, with a word that was broken between them made whole."""
    if not (re.fullmatch(r"[^\W\d]-", start[-2:]) and end[0].islower()):
        return f"{start} {end}"
    return start + end if _COMPOUND.search(f"{start[-10:]}\n{end}") else start[:-1] + end


def unfolded(entries: list[DraftRow]) -> list[DraftRow]:
    """The rows of lines that each hold several, as "1 Bats 4 Rats" does. Otherwise the rows as they are."""
    done, column = list[DraftRow](), entries
    while len(done) < 200:
        left, right, last = [], list[DraftRow](), column[-1].spans
        for entry in column:
            split = _split(entry, right[-1].spans if right else last)
            if not split:
                left.append(entry)
                break
            left.append(split[0])
            right.append(split[1])
        if not right or len(right) < len(column) - 1 or (len(column) == 2 and len(right) == 1):
            break
        done, column = [*done, *left, *column[len(left) :]], right
    return done + column


def _split(entry: DraftRow, before: tuple[RollRange, ...]) -> tuple[DraftRow, DraftRow] | None:
    for found in re.finditer(r"(?<=[^\s–-])[,;]? (?=[0-9])", entry.text[:2000]):
        opening = opening_of(entry.text[found.end() :])
        if opening and opening.rest and follows(before, opening.spans):
            if any(block.start < found.end() < block.stop for block in find_blocks(entry.text)):
                continue
            text = entry.text[: found.start()].rstrip(",;")
            if (opening.marked or not opening.rest[0].islower() or text[0].islower()) and not is_unfinished(text):
                return DraftRow(entry.place, text, entry.spans), DraftRow(entry.place, opening.rest, opening.spans)
    return None
