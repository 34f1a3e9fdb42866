"""Decides which of the lines that were found are the crawl's history, and fills its gaps from copies.

A line that was undone and played over may still lie in the file. Joined to later ones, it would make a history that
nobody played. So where that may be so, a line is left out of the crawl, and saved only as text.
"""

from collections import defaultdict
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

import msgspec

from tenfoot.engine.history import Record
from tenfoot.model.events.clock import ClockSet, TurnPassed
from tenfoot.store.crawl_file import record_from
from tenfoot.store.recovery.remains import FoundRow, LogPosition, Remains, Trust


class ReadLine(NamedTuple):
    found: FoundRow
    record: Record


class StandingLines:
    def __init__(self, remains: Remains) -> None:
        """It raises `msgspec.ValidationError` for a sound line that this release does not know."""
        self.position = remains.position
        self.lines: dict[int, ReadLine] = {}
        self.unsure: list[ReadLine] = []
        """These can be read, but may have been undone."""
        self.unconfirmed: set[int] = set()
        """The last lines of a copy, which may have been undone since it was made. So nothing may follow them."""
        rivals: dict[int, list[ReadLine]] = defaultdict(list)
        for found in remains.lines:
            if record := _read(found):
                rivals[found.number].append(ReadLine(found, record))
        undone = self._undone_batches(rivals)
        for number, lines in sorted(rivals.items()):
            self._choose(number, [line for line in lines if line.found.trust or line.found.batch not in undone])
        for number in list(self.lines):
            self._check_against_last(number)
        if undone or self.unsure:
            self._trim_doubtful_ends()

    @property
    def tip(self) -> int:
        return self.position.tip if self.position else max(self.lines, default=-1)

    @property
    def has_gaps(self) -> bool:
        return len(self.lines) <= max(self.lines, default=0)

    def shared_with(self, copy: "StandingLines") -> int:
        """The number of the last line that both have, before any in which they differ. With none, -1."""
        last = -1
        for number in sorted(self.lines.keys() & copy.lines.keys()):
            if self.lines[number].found.body != copy.lines[number].found.body:
                break
            last = number
        return last

    def fill_from(self, copy: "StandingLines", *, may_go_on: bool) -> list[int]:
        """Up to the last shared line. If it `may_go_on` and none differs, to its end. Gives the numbers filled."""
        shared = last = self.shared_with(copy)
        unchanged = self._unchanged_since(copy.position)
        differing = [number for number in self.lines.keys() & copy.lines.keys() if number > shared]
        if may_go_on and not differing:
            last = self.position.tip if self.position else copy.position.head if copy.position else copy.tip
        elif may_go_on:
            last = unchanged
            before_parting = range(max(last, shared) + 1, min(differing))  # They part somewhere among these.
            self.unsure += (copy.lines[number] for number in before_parting if number in copy.lines)
        filled = [number for number in copy.lines if number <= max(last, shared) and number not in self.lines]
        self.lines |= {number: copy.lines[number] for number in filled}
        self.unconfirmed.update(number for number in filled if number > max(shared, unchanged))
        return filled

    def set_aside_unconfirmed(self) -> None:
        self.unsure += (self.lines.pop(number) for number in self.unconfirmed)
        self.unconfirmed = set()

    def _unchanged_since(self, earlier: LogPosition | None) -> int:
        """The last line that must be as it was then. Each one written since has raised the revision, and is last."""
        if not (earlier and self.position) or earlier.revision > self.position.revision:
            return -1
        return self.position.tip - (self.position.revision - earlier.revision)

    def _undone_batches(self, rivals: dict[int, list[ReadLine]]) -> set[tuple[int, int]]:
        """Those with a line that is past the tip, or has a rival that is more trusted or was played later."""
        undone = set()
        for number, lines in rivals.items():
            for line in lines:
                is_past_tip = self.position and number > self.position.tip
                if is_past_tip or any(_replaces(other, line) for other in lines):
                    undone.add(line.found.batch)
        return undone

    def _choose(self, number: int, lines: list[ReadLine]) -> None:
        trust = max((line.found.trust for line in lines), default=Trust.DOUBTFUL)
        best = {line.found.body: line for line in lines if line.found.trust == trust}
        if len(best) == 1:
            (self.lines[number],) = best.values()
        else:
            self.unsure += best.values()

    def _check_against_last(self, number: int) -> None:
        if (last := self.lines.get(number - 1)) and not _can_follow(last.record, self.lines[number].record):
            for doubted in (number, number - 1):
                if not self.lines[doubted].found.trust:
                    self.unsure.append(self.lines.pop(doubted))
                    break

    def _trim_doubtful_ends(self) -> None:
        """Where undone lines are left, a doubtful one stays only if it leads on to a trusted one or the tip."""
        for _, group in groupby(enumerate(sorted(self.lines)), lambda pair: pair[1] - pair[0]):
            run = [number for _, number in group]
            if not (self.position and run[-1] == self.position.tip):
                while run and not self.lines[run[-1]].found.trust:
                    self.unsure.append(self.lines.pop(run.pop()))


def _read(found: FoundRow) -> Record | None:
    if found.trust == Trust.REACHED and not found.is_mended:
        return record_from(found.body)
    with suppress(msgspec.DecodeError, UnicodeDecodeError):
        return record_from(found.body)
    return None


def _replaces(other: ReadLine, line: ReadLine) -> bool:
    if other.found.body == line.found.body:
        return False
    if other.found.trust != line.found.trust:
        return other.found.trust > line.found.trust
    return bool(other.record.now and line.record.now and other.record.now > line.record.now)


def _can_follow(last: Record, record: Record) -> bool:
    """An override has the turn and the time of the line that it plays again."""
    clocks = (event.turn for event in reversed(last.events) if isinstance(event, TurnPassed | ClockSet))
    is_earlier = record.now and last.now and record.now < last.now
    return bool(record.overrides) or (record.turn == next(clocks, last.turn) and not is_earlier)
