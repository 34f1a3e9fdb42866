"""Reads rows out of a page. A row is known by the types of its columns, so no schema is needed."""

import re
import zlib
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from tenfoot.store.recovery.pages import Pages, varint

RowKind = Literal["line", "snapshot", "picture", "single", "position"]
"""A `single` is the one row of its table: the setup, or a label."""

LONGEST_MENDED = 300_000
"""Looking for a wrong bit takes about a second for each million bytes."""

_VARINT, _INTEGER = rb"[\x80-\xff]{0,4}[\x00-\x7f]", rb"[\x01-\x06\x08\x09]"
_COLUMNS: dict[RowKind, bytes] = {
    "line": rb"\x00" + _VARINT + _INTEGER,
    "snapshot": rb"\x00" + _INTEGER * 2 + _VARINT + _INTEGER,
    "picture": _VARINT + _INTEGER * 2 + _VARINT + _INTEGER + _VARINT,
    "single": _VARINT + _INTEGER,
    "position": _INTEGER * 3 + _VARINT,
}
_KINDS = {kind: re.compile(columns) for kind, columns in _COLUMNS.items()}
_ANY_HEADER = re.compile(rb"[\x03-\x10](?=" + b"|".join(_COLUMNS.values()) + b")")
_INTEGER_BYTES = (0, 1, 2, 3, 4, 6, 8)
_LONGEST_START = 14
"""Of a line's or the setup's cell, before its body."""
_POLYNOMIAL = 0xEDB88320


class Cell(NamedTuple):
    kind: RowKind
    number: int
    """No checksum covers it."""
    values: tuple[Any, ...]
    body: bytes
    crc: int
    size: int
    """What it takes of its page."""
    overflow: tuple[int, ...]
    """The pages that have the rest of it."""
    is_mended: bool = False

    @property
    def is_sound(self) -> bool:
        """The position has no checksum, and passes."""
        return zlib.crc32(self.body) == self.crc


def listed_cell(pages: Pages, page: bytes, offset: int) -> Cell | None:
    """The sound row at a place where its page says that there is one. A single wrong bit in it is put right."""
    cell = _cell_at(pages, page, offset)
    if cell and cell.is_sound:
        return cell
    if cell and (mended := _with_bit_mended(cell)):
        return mended
    if b'{"' not in page[offset : offset + _LONGEST_START + 2]:
        return None
    for bit in range(offset * 8, min(offset + _LONGEST_START, len(page)) * 8):
        if (cell := _cell_at(pages, _flipped(page, bit), offset)) and cell.body and cell.is_sound:
            return cell._replace(is_mended=True)
    return None


def loose_cells(pages: Pages, page: bytes) -> Iterator[tuple[int, Cell]]:
    """Every row that its checksum vouches for, wherever in the page it is. Each comes with its offset."""
    for header in _ANY_HEADER.finditer(page):
        for offset in range(max(0, header.start() - 8), header.start() - 1):
            if varint(page, varint(page, offset)[1])[1] == header.start():
                cell = _cell_at(pages, page, offset)
                if cell and cell.body and cell.is_sound:
                    yield offset, cell
                    break


def _cell_at(pages: Pages, page: bytes, offset: int) -> Cell | None:
    length, start = varint(page, offset)
    number, start = varint(page, start)
    if start >= len(page):
        return None
    header = page[start + 1 : start + page[start]]
    kind = next((kind for kind, columns in _KINDS.items() if columns.fullmatch(header)), None)
    types = list(_column_types(header)) if kind else []
    if not kind or length != 1 + len(header) + sum(map(_size_of, types)):
        return None
    end = start + _bytes_in_page(length, pages.size)
    parts, overflow = [page[start:end]], dict[int, None]()
    if end < start + length:
        following, end = int.from_bytes(page[end : end + 4]), end + 4
        for _ in range(-(-(length - len(parts[0])) // (pages.size - 4))):
            if following not in pages.numbers or following in overflow:
                return None
            overflow[following] = None
            parts.append(pages[following][4:])
            following = int.from_bytes(pages[following][:4])
    values = tuple(_values(b"".join(parts), 1 + len(header), types))
    body, crc = (b"", 0) if kind == "position" else values[:-3:-1] if kind == "picture" else values[-2:]
    if not (isinstance(body, bytes) and isinstance(crc, int)) or end > len(page):
        return None
    return Cell(kind, number, values, body, crc, end - offset, tuple(overflow))


def _column_types(header: bytes) -> Iterator[int]:
    offset = 0
    while offset < len(header):
        column_type, offset = varint(header, offset)
        yield column_type


def _size_of(column_type: int) -> int:
    return _INTEGER_BYTES[column_type] if column_type < len(_INTEGER_BYTES) else max(0, column_type - 12) // 2


def _values(payload: bytes, offset: int, types: list[int]) -> Iterator[int | bytes | None]:
    """Text is left as bytes."""
    for column_type in types:
        stored = payload[offset : (offset := offset + _size_of(column_type))]
        if column_type >= 12:
            yield stored
        elif column_type in (8, 9):
            yield column_type - 8
        else:
            yield int.from_bytes(stored, signed=True) if column_type else None


def _bytes_in_page(length: int, page_size: int) -> int:
    """SQLite's rule for how much of a row stays in its leaf."""
    most, least = page_size - 35, (page_size - 12) * 32 // 255 - 23
    if length <= most:
        return length
    filling = least + (length - least) % (page_size - 4)
    return filling if filling <= most else least


def _with_bit_mended(cell: Cell) -> Cell | None:
    """Each bit of a body changes its CRC in a way of its own, so the difference between two says which is wrong.

    Worse damage passes for that about once in 2,000 of the longest bodies. It then fails to be read as JSON.
    """
    if cell.kind not in ("line", "single") or not 0 < len(cell.body) <= LONGEST_MENDED:
        return None
    difference = zlib.crc32(cell.body) ^ cell.crc
    if difference.bit_count() == 1:
        return cell._replace(crc=cell.crc ^ difference, is_mended=True)
    effect = 1
    for bit in reversed(range(len(cell.body) * 8)):
        effect = effect >> 1 ^ (_POLYNOMIAL if effect & 1 else 0)
        if effect == difference:
            return cell._replace(body=_flipped(cell.body, bit), is_mended=True)
    return None


def _flipped(data: bytes, bit: int) -> bytes:
    return data[: bit // 8] + bytes([data[bit // 8] ^ 1 << bit % 8]) + data[bit // 8 + 1 :]
