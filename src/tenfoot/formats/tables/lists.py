"""Lines of text: bare lists, and the choice between those and numbered rows."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tenfoot.dice.notation import LARGEST_DIE
from tenfoot.formats.tables import headings, numbered
from tenfoot.formats.tables.die import REAL_DICE, totals_of
from tenfoot.formats.tables.draft import MAX_TEXT, Draft, DraftRow, SourceLine, Unreadable, quoted, refuse_dates
from tenfoot.formats.tables.headings import Heading, dice_mentioned, heading_of
from tenfoot.formats.tables.markup import unstyled
from tenfoot.formats.tables.monster_counts import appearing
from tenfoot.formats.tables.ranges import opening_of, runs_on
from tenfoot.formats.tables.vocabulary import sort_of
from tenfoot.model.stat_blocks import find_blocks

_BULLET = re.compile(r"[-*+•◦▪‣–—] +(?:\[[ xX]\] +)?|[•◦▪‣]|-(?=[^\W\d])")
_ROWS_TOO = ("empty", "special", "nothing", "trap", "treasure")
_RUN_IN = re.compile(r"(.{0,80}?[dD][0-9]+\)?)[.:]? (1[-–.):].*)")
"""A whole table on one line, as in "Roll d6: 1-2 Head, 3-6 Leg"."""
_UNDERLINE = re.compile(r"([-=_*~])\1{2,}(?: +\1{2,})*|```\w*")


def drafts(lines: list[SourceLine], heading: Heading | None = None, *, among_prose: bool = False) -> list[Draft]:
    heading = heading or Heading("", "")
    rows = [SourceLine(number, _tidy(text, bullet=False)) for number, text in _without_sublists(lines)]
    if not among_prose:
        for row in rows:
            if (die := re.match(r"1?[dD]([0-9]{5,9})\b", row.text)) and int(die[1]) > LARGEST_DIE:
                raise Unreadable(row.place, f"the largest die is a d{LARGEST_DIE}. Split the table up.")
            refuse_dates(row.place, *re.findall(r"^[0-9]{1,2}-[A-Z][a-z]{2}(?= )", row.text))
    if len(filled := [row for row in rows if row.text]) == 1 and (run := _RUN_IN.fullmatch(filled[0].text)):
        rows = [SourceLine(filled[0].number, part) for part in run.groups()]
    if not _bullets_are_counts(lines) and numbered.is_numbered(rows, heading, among_prose=among_prose):
        found = numbered.drafts(rows, heading, among_prose=among_prose)
    elif under := _under_dice(lines, heading):
        found = under
    elif among_prose:
        found = list(_lists_in_prose(lines, heading))
    else:
        found = [_bare(part, heading) for part in _parts(lines)]
    return [draft for draft in found if draft.entries or draft.fault]


def _bullets_are_counts(lines: list[SourceLine]) -> bool:
    """Whether this is a bulleted list in which some items start with a number, as "- 3 orcs" does, but not rolls."""
    items = [opening_of(_tidy(line.text, bullet=True)) for line in lines if _is_item(line) and _indent(line) < 2]
    if not items or any(opening_of(_tidy(line.text, bullet=False)) for line in lines if not _is_item(line)):
        return False
    rolls = [item for item in items if item]
    marked = sum(roll.marked and not roll.rest[:1].islower() for roll in rolls)
    whole = len(rolls) == len(items) and runs_on(roll.spans for roll in rolls) and rolls[0].spans[0].low <= 1
    counted = any(not roll.marked and roll.rest[:1].islower() for roll in rolls)
    return (counted or not whole) and 4 * marked < 3 * len(items)


def _without_sublists(lines: list[SourceLine]) -> Iterator[SourceLine]:
    """The lines, with each indented list marked as part of the row above, so that its numbers are not rolls."""
    margin = None
    for number, text in lines:
        found = re.match(r"(\s*)([0-9]+)[.)] ", text.expandtabs(4))
        if found and margin is not None and len(found[1]) >= margin + 3:
            text = f"/ {text.strip()}"
        elif found:
            margin = len(found[1])
        yield SourceLine(number, text)


def _tidy(text: str, *, bullet: bool) -> str:
    """A line without its bullet, and without the quotes and empty cells that a spreadsheet adds."""
    text = text.strip(" \t;").lstrip(",").strip()
    text = text.rstrip(",; \t") if bullet or text.endswith(",,") else text
    if _UNDERLINE.fullmatch(text):
        return ""
    if re.fullmatch(r'"(?:[^"]|"")*"', text):
        text = text[1:-1].replace('""', '"')
    found = _BULLET.match(text)
    return unstyled(text[found.end() :] if found else text)


def _under_dice(lines: list[SourceLine], heading: Heading) -> list[Draft]:
    """Bare lists that each stand under a line with their dice, such as "d4 The miller is..."."""
    filled = [line for line in lines if _tidy(line.text, bullet=True)]
    starts = [at for at in range(len(filled) - 1) if _opens_list(filled, at)]
    if starts in ([], [0]) or any(map(appearing, (line.text for line in filled[: starts[0]]))):
        return []
    found = []
    for start, end in pairwise([*starts, len(filled)]):
        title, dice, _ = heading_of(_tidy(filled[start].text, bullet=True))
        rows, sides = _whole_items(filled[start + 1 : end]), len(totals_of(dice))
        draft = Draft(filled[start].place, title, dice=dice, section=heading.title)
        if len(rows) > sides and (_is_set_in(rows[sides - 1], rows[sides]) or rows[sides].text.isupper()):
            draft.note(rows[sides].place, f"the text from {quoted(rows[sides].text.strip())} on is left out.")
            rows = rows[:sides]
        draft.entries = [DraftRow(line.place, _tidy(line.text, bullet=True)) for line in rows]
        found.append(draft)
    if starts[0] and not heading.title:
        found[0].note(filled[0].place, f"{quoted(filled[0].text.strip())} is above the first list, so it is left out.")
    return found


def _opens_list(lines: list[SourceLine], at: int) -> bool:
    """Whether this line is dice and a title, and not a row such as `d6 goblins`."""
    line = lines[at]
    text = _tidy(line.text, bullet=True)
    title, dice, _ = heading_of(text)
    if _is_item(line) or title not in text or find_blocks(text) or not (sides := len(totals_of(dice))):
        return False
    if _is_set_in(lines[at + 1], line) or text.endswith(("...", "…", ":", "?")) or not title:
        return True
    if re.match(r"(?:What|Who|Why|Where|When|How) ", title):
        return True
    if title[0].islower() or (sort_of(title) == "creature" and not headings.is_header_word(title)):
        return False
    rows, after = lines[at + 1 : at + 1 + sides], lines[at + 1 + sides : at + 2 + sides]
    if re.match("[dD][0-9]", text):
        set_apart = not at or line.number > lines[at - 1].number + 1
        if set_apart and len(rows) > 1 and not any(map(_has_dice, rows[:2])):
            return True
    # Otherwise there must be a row for each roll, and then the end or other dice.
    return len(rows) == sides and all(map(_has_dice, after)) and not any(map(_has_dice, rows))


def _has_dice(line: SourceLine) -> bool:
    return bool(heading_of(unstyled(line.text)).dice)


def _is_set_in(line: SourceLine, other: SourceLine) -> bool:
    """Whether a line has a bullet or an indent that the other lacks."""
    return (_is_item(line) and not _is_item(other)) or _indent(line) > _indent(other) + 1


def _parts(lines: list[SourceLine]) -> Iterator[list[SourceLine]]:
    """Bare lists one below another. Each later one has an empty line and a plain heading before it."""
    part: list[SourceLine] = []
    for line in (line for line in lines if line.text.strip()):
        set_apart = len(part) > 2 and line.number - part[-1].number > part[-1].number - part[-2].number
        if set_apart and (line.text.startswith("#") or line.text.endswith(":") or _is_die_heading(line.text)):
            yield part
            part = []
        part.append(line)
    yield part


def _is_die_heading(text: str) -> bool:
    """Whether it names dice, and cannot be a row such as `d6 goblins` or `Goblin (d6)`."""
    title, dice, _ = heading_of(text)
    return bool(dice) and (not title or headings.is_header_word(title) or bool(headings.TITLE.fullmatch(title)))


def _bare(lines: list[SourceLine], heading: Heading) -> Draft:
    rows = [(line, text) for line in lines if (text := _tidy(line.text, bullet=True))]
    draft = Draft(rows[0][0].place if rows else "line 1", heading.title, dice=heading.dice)
    underlined = {line.number - 1 for line in lines if _UNDERLINE.fullmatch(line.text.strip())}
    for top in range(min(4, len(rows) - 1)):
        (line, text), rest = rows[0], rows[1:]
        title, dice, _ = heading_of(text)
        sure = text.startswith("#") or (line.number in underlined and not top) or (dice and not title)
        fitted = top and len(totals_of(draft.dice)) == len(rows)
        if fitted or not (sure or _is_header(line, text, rest)):
            break
        if not sure:
            draft.note(line.place, f"{quoted(text)} is taken as a heading, and not as a row.")
        draft.title = draft.title or ("" if headings.RESULT.fullmatch(title) else title)
        draft.dice, rows = dice or draft.dice, rest
    if rows and not draft.title and not draft.dice and len(rows) - 1 in REAL_DICE and not appearing(rows[0][1]):
        advice = "If it is a heading, put # before it."
        draft.note(rows[0][0].place, f"{quoted(rows[0][1])} is taken as the first row. {advice}")
    if 2 * sum(_is_item(line) for line, _ in rows) >= max(len(rows), 3):
        rows = [(line, _tidy(line.text, bullet=True)) for line in _whole_items([line for line, _ in rows])]
        for line, text in rows:
            if not _is_item(line):
                draft.note(line.place, f"{quoted(text)} is not an item of the list, so it is left out.")
        rows = [(line, text) for line, text in rows if _is_item(line)]
    if len(rows) == 1 and (rows[0][1].startswith("#") or _is_header_row(rows[0][1])):
        draft.fault = f"{rows[0][0].place}: this heading has no rows under it. Add them."
    draft.entries = [DraftRow(line.place, text) for line, text in rows]
    return draft


def _is_header_row(text: str) -> bool:
    labels = [_is_die_heading(cell) or headings.is_header_word(cell.strip()) for cell in re.split("[,;|]", text)]
    return 2 * sum(labels) > len(labels)


def _is_header(line: SourceLine, text: str, rest: list[tuple[SourceLine, str]]) -> bool:
    if _is_item(line) or find_blocks(text):
        return False
    dice = heading_of(text).dice
    others = [other for _, other in rest]
    if dice and len(totals_of(dice)) == len(rest):
        # Among "d4 rats" and "d6 bats", one more of the kind is a row, whatever the count.
        titled = text.lower().startswith("d") and not heading_of(text).title[:1].islower()
        return _is_die_heading(text) or titled or not any(map(appearing, others))
    if text.endswith(":") or _is_die_heading(text):
        return True
    if len(text) < 60 and all(_is_item(other) for other, _ in rest):
        return True
    if headings.TITLE.fullmatch(text) and not any(map(headings.TITLE.fullmatch, others)) and not dice:
        return bool(re.search(r"(?i)table|(?:encounter|monster|event)s\b", text))
    # In a list of Monster, Trap and Empty, the first is a row like the others.
    named = headings.is_header_word(text) or (headings.TOPIC.fullmatch(text) and text.lower() not in _ROWS_TOO)
    if named and not any(headings.TOPIC.fullmatch(other) and other.lower() != "nothing" for other in others):
        return True
    close = all(after.number == before.number + 1 for (before, _), (after, _) in pairwise(rest))
    return rest[0][0].number > line.number + 1 and close and len(rest) in REAL_DICE


def _lists_in_prose(lines: list[SourceLine], heading: Heading) -> Iterator[Draft]:
    """Bulleted lists, and runs of short lines. They are tables for sure only if dice fit them, or they are terse."""
    runs: list[list[SourceLine]] = []
    filled = _whole_items([line for line in lines if line.text.strip()])
    if len(filled) == len(totals_of(heading.dice)) > 2 and len({*map(_is_item, filled)}) == 1:
        yield _bare(filled, heading)  # Its rows may be paragraphs.
        return
    for line in filled:
        last = runs[-1][-1] if runs else None
        if last and _is_item(last) == _is_item(line) and (_is_item(line) or line.number == last.number + 1):
            runs[-1].append(line)
        else:
            runs.append([line])
    for above, run in pairwise([[SourceLine(0, "")], *runs]):
        if len(run) > 1 and (_is_item(run[0]) or all(len(line.text) <= 60 for line in run)):
            draft = _bare(run, heading)
            draft.hints = dice_mentioned(above[-1].text)
            fitted = any(len(totals_of(dice)) == len(draft.entries) for dice in (draft.dice, *draft.hints))
            likely = numbered.is_terse(draft.entries) and (len(draft.entries) > 3 or len(runs) == 1)
            draft.doubt = "" if fitted or likely else "this list has no rolls"
            yield draft


def _is_item(line: SourceLine) -> bool:
    return bool(_BULLET.match(line.text.strip()))


def _whole_items(lines: list[SourceLine]) -> list[SourceLine]:
    """The lines, with each item of a list joined to what wraps from it or is indented under it."""
    joined: list[SourceLine] = []
    for before, line in pairwise([SourceLine(-1, ""), *lines]):
        item = joined[-1] if joined and _is_item(joined[-1]) else None
        text = line.text.strip()
        wraps = not _is_item(line) and line.number == before.number + 1 and not text[0].isupper()
        if item and (wraps or _indent(line) > _indent(item) + 1) and len(item.text) <= MAX_TEXT:
            joint = "; " if _is_item(line) else " "
            joined[-1] = SourceLine(item.number, item.text.rstrip() + joint + _tidy(text, bullet=True))
        else:
            joined.append(line)
    return joined


def _indent(line: SourceLine) -> int:
    return len(line.text.expandtabs(4)) - len(line.text.expandtabs(4).lstrip())
