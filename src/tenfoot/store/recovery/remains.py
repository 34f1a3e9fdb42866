"""What is left of a crawl in a file's bytes, and how far each row can be trusted to be no deleted one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from tenfoot.formats.imported import Picture
from tenfoot.store.recovery.cells import Cell, listed_cell, loose_cells
from tenfoot.store.recovery.pages import KeyRange, Pages

_POSITION_PAGE, _LINES_ROOT, _SNAPSHOTS_ROOT = 3, 4, 5
"""Every crawl's tables are made in one order, and a table's root never moves."""
_LIBRARY_ID = re.compile(rb"[0-9a-f]{32}")


class Trust(IntEnum):
    DOUBTFUL = 0
    """It may have been deleted, as an undone line is when another takes its place."""
    IN_USE = 1
    """Its page lists it, and is not free."""
    REACHED = 2
    """The way to it from its table's root is whole, too."""


class FoundRow(NamedTuple):
    number: int
    body: bytes
    trust: Trust
    batch: tuple[int, int]
    """Rows of one batch were all in the crawl at one time."""
    is_mended: bool = False


class LogPosition(NamedTuple):
    head: int
    tip: int
    revision: int
    now: datetime | None


class Remains:
    def __init__(self, data: bytes) -> None:
        self._pages = pages = Pages(data)
        self.format = pages.format
        self.setup = b""
        self.name = self.library_dungeon = ""
        self.position = self._position()
        self.lines: list[FoundRow] = []
        self.snapshots: dict[int, tuple[int, bytes]] = {}
        """The shape and body of each that is surely in use."""
        self.pictures: dict[str, Picture] = {}
        self._ranges: dict[int, list[KeyRange]] = defaultdict(list)
        for root, last in ((_LINES_ROOT, self.position and self.position.tip), (_SNAPSHOTS_ROOT, None)):
            for number, keys in pages.leaves_under(root, KeyRange(0, last)):
                self._ranges[number].append(keys)
        for cell, trust, batch in sorted(self._cells(), key=lambda found: found[1]):  # The most trusted is taken last.
            self._take(cell, trust, batch)
        if self.position and any(line.trust and line.number > self.position.tip for line in self.lines):
            self.position = None

    def _position(self) -> LogPosition | None:
        page = self._pages[_POSITION_PAGE]
        for offset in self._pages.cell_offsets(_POSITION_PAGE)[:1]:
            if (cell := listed_cell(self._pages, page, offset)) and cell.kind == "position":
                head, tip, revision, stored_now = cell.values
                now = None
                with suppress(ValueError, AttributeError):
                    now = datetime.fromisoformat(stored_now.decode())
                if 0 <= head <= tip <= revision:
                    return LogPosition(head, tip, revision, now if now and now.tzinfo else None)
        return None

    def _cells(self) -> Iterator[tuple[Cell, Trust, tuple[int, int]]]:
        pages, spoiled, overflow = self._pages, dict[int, set[int]](), set[int]()
        for number in pages.numbers:
            if number in pages.free and number not in self._ranges:
                continue
            page, offsets = pages[number], pages.cell_offsets(number)
            read = {offset: listed_cell(pages, page, offset) for offset in set(offsets)}
            listed = {index: cell for index, offset in enumerate(offsets) if (cell := read[offset])}
            if len(read) < len(offsets):  # A spoiled offset has come to be another row's, so their order says nothing.
                listed = {index: cell for index, cell in listed.items() if offsets.count(offsets[index]) == 1}
            for cell, trust in self._checked(number, listed, len(offsets)):
                overflow.update(cell.overflow)
                yield cell, trust, (number, 0)
            if not pages.is_filled_by(number, sum(cell.size for cell in listed.values())):
                spoiled[number] = {offsets[index] for index in listed}
        for number in spoiled.keys() - overflow:
            for offset, cell in loose_cells(pages, pages[number]):
                if offset not in spoiled[number]:
                    yield cell, Trust.DOUBTFUL, (number, offset)

    def _checked(self, page: int, listed: dict[int, Cell], count: int) -> Iterator[tuple[Cell, Trust]]:
        """A leaf's lines are numbered in a run, so the others and its parent outvote a number that has been spoiled."""
        ranges, is_free = self._ranges.get(page, []), page in self._pages.free
        by_parent = [keys.first for keys in ranges] + [keys.last - count + 1 for keys in ranges if keys.last]
        by_rows = [cell.number - index for index, cell in listed.items() if cell.kind == "line"]
        first = Counter(by_rows + by_parent).most_common(1)[0][0] if by_rows else 0
        for index, cell in listed.items():
            if cell.kind == "line":
                cell, is_reached = cell._replace(number=first + index), first in by_parent
            else:
                is_reached = any(keys.first <= cell.number <= (keys.last or cell.number) for keys in ranges)
            if is_free:
                yield cell, Trust.DOUBTFUL
            else:
                yield cell, Trust.REACHED if is_reached else Trust(self._pages.knows_all_free)

    def _take(self, cell: Cell, trust: Trust, batch: tuple[int, int]) -> None:
        if cell.kind == "line" and cell.number >= 0:
            self.lines.append(FoundRow(cell.number, cell.body, trust, batch, cell.is_mended))
        elif cell.kind == "snapshot" and trust:
            self.snapshots[cell.number] = cell.values[2], cell.body
        elif cell.kind == "picture":
            media_type = "image/png" if cell.body.startswith(b"\x89PNG") else "image/jpeg"
            picture = Picture.of(cell.body, (cell.values[1], cell.values[2]), media_type)
            self.pictures[picture.name] = picture
        elif cell.kind == "single":
            self._take_single(cell.body)

    def _take_single(self, body: bytes) -> None:
        """The labels that are left out are caches: JSON lists, or packed numbers."""
        if body.startswith(b'{"seed":'):
            self.setup = body
        elif _LIBRARY_ID.fullmatch(body):
            self.library_dungeon = body.decode()
        elif not (body.startswith(b"[[{") or b"\0" in body):
            self.name = body.decode(errors="replace")
