"""Numbered rows as they come out of a PDF: wrapped, split from their rolls, or printed in two columns."""

import re
from itertools import pairwise
from typing import NamedTuple

from tenfoot.formats.tables import headings, layout, spacing
from tenfoot.formats.tables.die import REAL_DICE, dice_between, totals_of
from tenfoot.formats.tables.draft import (
    MAX_TEXT,
    Draft,
    DraftRow,
    PastLimit,
    SourceLine,
    Unreadable,
    quoted,
    within_row_limit,
)
from tenfoot.formats.tables.headings import Heading, dice_mentioned, heading_of
from tenfoot.formats.tables.ranges import LeadingRolls, RollRange, follows, opening_of, runs_on


class Numbered(NamedTuple):
    line: SourceLine
    opening: LeadingRolls | None
    after_gap: bool
    """Whether an empty line stands above it."""
    next_roll: tuple[RollRange, ...]
    """The roll of the next line that has one."""


def is_numbered(lines: list[SourceLine], heading: Heading, *, among_prose: bool) -> bool:
    texts = [line.text for line in lines if line.text]
    openings = [opening for text in texts if (opening := opening_of(text))]
    if openings and _cover(openings, heading_of(texts[0]).dice or heading.dice):
        return True
    if len(openings) == 1 and len(texts) <= 2 and not openings[0].rest[:1].islower():
        # One row alone under its dice, as in "9 Troll".
        dice = heading_of(texts[0]).dice if texts[1:] else heading.dice
        if openings[0].spans[0].low in totals_of(dice) and opening_of(texts[-1]):
            return True
    if len(openings) < 2:
        alone = len(texts) <= 3 and not among_prose
        return bool(openings) and openings[0].spans[0].low <= 2 and _is_alone_a_table(openings[0], alone=alone)
    marked = sum(opening.marked or not opening.rest for opening in openings)
    chained = sum(follows(before.spans, after.spans) for before, after in pairwise(openings))
    if 2 * len(openings) >= len(texts) - 1 and not among_prose:
        return True
    if marked > 1 and (chained or all(opening.spans == (RollRange(1, 1),) for opening in openings)):
        return True
    capitals = any(not opening.rest[:1].islower() for opening in openings)
    return chained > 1 and (capitals or bool(heading.dice or heading_of(texts[0]).dice))


def _cover(openings: list[LeadingRolls], dice: str) -> bool:
    """Whether the numbers run on from the lowest roll of these dice to the highest."""
    totals, (first, *_), (*_, last) = totals_of(dice), openings[0].spans, openings[-1].spans
    return bool(totals) and (first.low, last.high) == (totals[0], totals[-1]) and runs_on(one.spans for one in openings)


def _is_alone_a_table(opening: LeadingRolls, *, alone: bool) -> bool:
    whole = opening.spans[0].low < opening.spans[-1].high and not opening.rest[:1].islower()
    return alone and (whole or len(layout.unfolded([DraftRow("", opening.rest, opening.spans)])) > 2)


def is_terse(entries: list[DraftRow]) -> bool:
    """Whether these read as results, and not as steps to follow or points of advice."""
    brief = sum(len(entry.text) <= 60 and entry.text[-1:] not in ".:" for entry in entries)
    return len(entries) > 2 and 4 * brief >= 3 * len(entries)


def drafts(lines: list[SourceLine], heading: Heading, *, among_prose: bool) -> list[Draft]:
    tables = _Tables(heading, among_prose)
    for numbered in _numbered(layout.with_columns_paired(layout.with_plain_marks(lines))):
        tables.take(numbered)
    tables.close()
    for draft in tables.found:
        within_row_limit(draft.place, draft.entries)
        try:
            _finish(draft, marked=draft.place in tables.marked, among_prose=among_prose)
        except Unreadable as error:
            draft.fault = str(error)
    return [column for draft in tables.found for column in spacing.by_column(draft, tables.headers[draft.place])]


def _numbered(lines: list[SourceLine]) -> list[Numbered]:
    rows: list[Numbered] = []
    next_roll: tuple[RollRange, ...] = ()
    for before, line in reversed(list(pairwise([SourceLine(0, ""), *lines]))):
        if line.text:
            rows.append(Numbered(line, opening := opening_of(line.text), not before.text, next_roll))
            next_roll = opening.spans if opening else next_roll
    return rows[::-1]


class _Tables:
    """Gathers lines into rows, and rows into tables."""

    def __init__(self, heading: Heading, among_prose: bool) -> None:
        self.found: list[Draft] = []
        self.marked: set[str] = set()
        """The places of the tables whose numbers cannot be numbers of monsters."""
        self.headers: dict[str, str] = {}
        """For each table's place, the words just above it, which may be those of its columns."""
        self._heading, self._among_prose = heading, among_prose
        self._loose: list[Numbered] = []
        """The lines since the last row began. They are its end, or the next table's title."""

    def take(self, row: Numbered) -> None:
        opening = row.opening
        if not opening or self._is_inner_roll(opening) or not self._is_roll(row, opening):
            self._loose.append(row)
            return
        if not self.found or self._starts_again(opening):
            self._begin(row)
        else:
            self._wrap(self._loose)
        self._loose = []
        draft = self.found[-1]
        draft.entries.append(DraftRow(row.line.place, opening.rest, opening.spans))
        within_row_limit(draft.place, draft.entries)
        if opening.marked or not opening.rest:
            self.marked.add(draft.place)

    def close(self) -> None:
        if self.found:
            below = self._end_last_row(self._loose)
            if below and not self._among_prose:
                self.found[-1].note(below[0].line.place, f"the text from {quoted(below[0].line.text)} on is left out.")

    def _is_inner_roll(self, opening: LeadingRolls) -> bool:
        """Whether this line is part of a small table inside a row, which ends in an order such as "Roll d6:"."""
        last = self.found[-1].entries[-1].text if self.found else ""
        dice = dice_mentioned(last[-20:]) if last.endswith(":") else []
        inner = [row.opening.spans for row in self._loose if row.opening]
        fits = bool(dice) and opening.spans[-1].high in totals_of(dice[-1])
        return fits and (follows(inner[-1], opening.spans) if inner else opening.spans[0].low == 1)

    def _is_roll(self, row: Numbered, opening: LeadingRolls) -> bool:
        """Whether the number that starts this line is a roll, and not part of a title, a result or the page."""
        if not self.found:
            return opening.spans[0].low <= 3 or not row.next_roll or row.next_roll[-1].high >= opening.spans[0].low - 1
        draft = self.found[-1]
        last = draft.entries[-1]
        so_far = self._loose[-1].line.text if self._loose else last.text
        expected, resumes = follows(last.spans, opening.spans), row.next_roll and follows(last.spans, row.next_roll)
        if not so_far:
            return expected and not resumes and not (opening.rest[:1].islower() and not opening.marked)
        if not opening.rest:
            return expected or not (resumes or not row.next_roll)
        totals = totals_of(draft.dice)
        beyond = bool(totals) and opening.spans[0].low > totals[-1]
        if not expected and (resumes or beyond) and layout.is_furniture(row.line.text):
            return False
        if opening.marked and not (resumes and opening.rest[:1].islower()):
            return True
        reads_on = not row.after_gap and layout.is_unfinished(so_far)
        if expected:
            lower = opening.rest[:1].islower() and not last.text[:1].islower()
            return not ((resumes and (reads_on or lower)) or (beyond and (reads_on or lower)))
        leads_on = row.next_roll and follows(opening.spans, row.next_roll)
        stray = opening.rest[:1].islower() and (not last.text[:1].islower() or draft.place in self.marked)
        far = opening.spans[0].low > 2 * last.spans[-1].high + 5
        return bool(leads_on and not resumes) or not (reads_on or stray or (resumes and far))

    def _starts_again(self, opening: LeadingRolls) -> bool:
        entries = self.found[-1].entries
        low = opening.spans[0].low
        if not entries[0].spans[0].low < entries[-1].spans[-1].high >= low or opening.spans[0] == RollRange(0, 0):
            return False
        titled = any(row.after_gap or heading_of(row.line.text).dice for row in self._loose)
        if not self._loose and max(totals_of(self.found[-1].dice), default=0) > entries[-1].spans[-1].high:
            return False  # The table is not finished, so this is an overlap.
        return low <= min(entries[0].spans[0].low, 1) or (low <= 11 and titled and low < entries[-1].spans[0].low)

    def _begin(self, row: Numbered) -> None:
        above = self._end_last_row(self._loose, titled=True) if self.found else self._loose
        texts = [each.line.text for each in above]
        draft = Draft(row.line.place, self._heading.title, dice=self._heading.dice)
        draft.hints = dice_mentioned(" ".join(texts[-3:]))
        titles = [heading_of(text) for text in texts[-1 if self._among_prose else -4 :] if _may_be_title(text)]
        names = [title for title, _, _ in titles if title and not all(map(headings.is_header_word, title.split()))]
        if self.found or not draft.title:
            draft.title = next(iter(names), draft.title)
        draft.dice = next((dice for _, dice, _ in reversed(titles) if dice), draft.dice)
        draft.modified = self._heading.modified or any(heading_of(text).modified for text in texts[-3:])
        if not self._among_prose:
            for each in above:
                text = each.line.text
                if each.opening or not (text.startswith("#") or heading_of(text) in titles):
                    draft.note(each.line.place, f"{quoted(text)} is above the first row, so it is left out.")
        self.headers[draft.place] = titles[-1].title if titles else ""
        self.found.append(draft)

    def _end_last_row(self, loose: list[Numbered], *, titled: bool = False) -> list[Numbered]:
        """Give a table's last row the lines that belong to it, and return the others."""
        needed = 0 if self.found[-1].entries[-1].text else 1  # A roll that stands alone takes the next line.
        end = next((at for at, row in enumerate(loose) if at >= needed and row.after_gap), len(loose))
        if titled and end == len(loose):
            starts = (at for at, row in enumerate(loose) if at >= max(needed, end - 2))
            end = next((at for at in starts if _is_title(loose[at].line.text)), end)
        self._wrap(loose[:end])
        return loose[end:]

    def _wrap(self, loose: list[Numbered]) -> None:
        draft = self.found[-1]
        entry = draft.entries[-1]
        for line, opening, _, _ in loose:
            title, dice, _ = heading_of(line.text)
            if entry.text and opening and not opening.rest:
                draft.note(line.place, f"{quoted(line.text)} is taken as a page number, and left out.")
            elif entry.text and layout.is_furniture(line.text):
                draft.note(line.place, f"{quoted(line.text)} is taken as the head or foot of a page, and left out.")
            elif dice and dice == draft.dice and (title in ("", draft.title) or headings.is_header_word(title)):
                draft.note(line.place, f"{quoted(line.text)} repeats the heading, so it is left out.")
            elif not entry.text:
                entry.text = line.text
            else:
                entry.text = layout.joined(entry.text, line.text)
                if len(entry.text) > MAX_TEXT:
                    raise PastLimit(entry.place, "characters in this row", MAX_TEXT)
                draft.note(line.place, f"{quoted(line.text)} is joined to the row above.")


def _may_be_title(text: str) -> bool:
    return len(text) <= 100 and (text[-1] != "." or text.endswith("...") or bool(re.match(r"(?i)\d*d\d", text)))


def _is_title(text: str) -> bool:
    return _may_be_title(text) and (not text[0].islower() or bool(heading_of(text).dice))


def _finish(draft: Draft, *, marked: bool, among_prose: bool) -> None:
    every = layout.unfolded(draft.entries)
    if len(every) > len(draft.entries):
        draft.entries = every
        draft.note(draft.place, "the rows stand side by side, so each line is split where a new roll begins.")
    rolls = [entry.spans for entry in draft.entries]
    low, high = min(spans[0].low for spans in rolls), max(spans[-1].high for spans in rolls)
    ordered = rolls == sorted(rolls) or runs_on(sorted(rolls))
    if not marked and not draft.dice and not (ordered and low in totals_of(dice_between(low, high))[:1]):
        problem = "the numbers that start these lines could be rolls or numbers of monsters."
        raise Unreadable(draft.place, f"{problem} Number the rows from 1, as in `1 2 orcs`, or name the die above.")
    fitted = draft.dice or any(totals_of(dice)[-1:] == [high] for dice in draft.hints)
    ranged = any(spans[0].low < spans[-1].high for spans in rolls)
    if among_prose and not (fitted or ranged or is_terse(draft.entries) or high in REAL_DICE):
        draft.doubt = "this list may be steps to follow"
