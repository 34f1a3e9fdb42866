"""An SQLite file as pages, read without SQLite, which gives up at the first fault. Any byte may be wrong.

The layout is that of https://www.sqlite.org/fileformat.html.
"""

import struct
from collections.abc import Iterator
from typing import NamedTuple

USUAL_PAGE_SIZE = 4096
_INTERIOR, _LEAF = 5, 13
_PAGE_SIZES = [2**power for power in range(9, 16)]


class KeyRange(NamedTuple):
    """The numbers that a leaf's parent gives for its first and last rows."""

    first: int
    last: int | None


class Pages:
    def __init__(self, data: bytes) -> None:
        self._data = data
        stated = int.from_bytes(data[16:18])
        self.size = stated if stated in _PAGE_SIZES else USUAL_PAGE_SIZE
        self.numbers = range(2, -(-len(data) // self.size) + 1)
        """The first page has only the header and the schema, and neither is needed."""
        self.format = int.from_bytes(data[60:64])
        self.free = self._stated_free()
        """Unless SQLite was told to wipe them, these may still have rows that were deleted."""
        self.knows_all_free = data.startswith(b"SQLite format 3") and len(self.free) == int.from_bytes(data[36:40])
        if not self.knows_all_free:
            self.free.update(*(self._free_in_trunk(number) for number in self.numbers))

    def __getitem__(self, number: int) -> bytes:
        """What has been cut off is given as zeros."""
        return self._data[(number - 1) * self.size : number * self.size].ljust(self.size, b"\0")

    def cell_offsets(self, number: int) -> tuple[int, ...]:
        """Where a leaf says that its rows are, in order. Any other page gives none."""
        page = self[number]
        return self._offsets(page, 8) if page[0] == _LEAF else ()

    def is_filled_by(self, number: int, cell_bytes: int) -> bool:
        """Whether cells of this size in all are just what a leaf says that it holds, so that none has been missed."""
        page = self[number]
        kind, block, _, start, fragments = struct.unpack_from(">BHHHB", page)
        unused: int = start + fragments
        while 0 < block <= self.size - 4:
            following, size = struct.unpack_from(">HH", page, block)
            unused += size
            block = following if following > block else 0
        return bool(kind == _LEAF and unused + cell_bytes == self.size)

    def leaves_under(self, root: int, keys: KeyRange) -> Iterator[tuple[int, KeyRange]]:
        """As far as the way to them can be read. A leaf comes twice if a pointer to another has been spoiled."""
        waiting, seen = [(root, keys)], set()
        while waiting:
            number, keys = waiting.pop()
            if number not in self.numbers or number in seen:
                continue
            page = self[number]
            if page[0] != _INTERIOR:
                yield number, keys
                continue
            seen.add(number)
            first = keys.first
            for offset in self._offsets(page, 12):
                last, _ = varint(page, offset + 4)
                waiting.append((int.from_bytes(page[offset : offset + 4]), KeyRange(first, last)))
                first = last + 1
            waiting.append((int.from_bytes(page[8:12]), KeyRange(first, keys.last)))

    def _offsets(self, page: bytes, start: int) -> tuple[int, ...]:
        """No row of a crawl's takes less than 8 bytes. A count that is too high runs on into zeros, or into cells."""
        return struct.unpack_from(f">{min(int.from_bytes(page[3:5]), self.size // 8)}H", page, start)

    def _stated_free(self) -> set[int]:
        free: set[int] = set()
        trunk = int.from_bytes(self._data[32:36])
        while trunk in self.numbers and trunk not in free:
            free |= {trunk, *self._free_in_trunk(trunk)}
            trunk = int.from_bytes(self[trunk][:4])
        return free

    def _free_in_trunk(self, number: int) -> set[int]:
        """With itself, if it looks like one of the pages that list the free ones. No leaf begins with a zero."""
        page = self[number]
        count = int.from_bytes(page[4:8])
        if page[0] or not 0 < count <= self.size // 4 - 2:
            return set()
        listed = set(struct.unpack_from(f">{count}I", page, 8))
        return {number, *listed} if len(listed) == count and all(1 < one < 2**24 for one in listed) else set()


def varint(data: bytes, offset: int) -> tuple[int, int]:
    """A number as SQLite stores it, and the offset after it. None of a crawl's takes all nine bytes."""
    value = 0
    for byte in data[offset : offset + 9]:
        value, offset = value << 7 | byte & 127, offset + 1
        if byte < 128:
            break
    return value, offset
