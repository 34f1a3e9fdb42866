"""Reads the cells of an xlsx, ods or xls file as text."""

import datetime
import io
import re
import unicodedata
from collections.abc import Iterator

from tenfoot.errors import BadFile

MAX_UNPACKED = 20_000_000
MAX_CELLS = 500_000
"""In all sheets together. Each counts from A1 to its last filled row and column, empty cells too."""

_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_ZIP_MARKS = (b"xl/workbook.xml", b"application/vnd.oasis.opendocument.spreadsheet", b"xl/worksheets/")
# An xlsx with a password is kept in the compound file of an xls.
_COMPOUND_MARKS = tuple(name.encode("utf-16-le") for name in ("Workbook", "Book\0", "EncryptedPackage"))

_XLSX_CELL = re.compile(rb"""<(?:\w++:)?c\s[^<>]*?\br=["']([A-Za-z]{1,7})([0-9]{1,10})["'][^<>]*+(?<!/)>""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*+)>")
_ODS_REPEAT = re.compile(rb"""-repeated=["']([0-9]{1,12})""")


def is_spreadsheet(data: bytes) -> bool:
    if data.startswith(_ZIP):
        return any(mark in data for mark in _ZIP_MARKS)
    return data.startswith(_COMPOUND) and any(mark in data for mark in _COMPOUND_MARKS)


def sheets_of(name: str, data: bytes) -> dict[str, list[list[str]]]:
    """Each sheet's rows, by the sheet's name. They start at A1, so that a row's place is its number less one."""
    import zipfile
    import zlib

    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(_ZIP):
            _check_cells(name, sum(_cells_in(part) for part in _unpacked(name, data)))
        sheets: dict[str, list[list[str]]] = {}
        cells = 0
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for title in book.sheet_names:
                sheet = book.get_sheet_by_name(title)
                last_row, last_column = sheet.end or (-1, -1)
                cells += (last_row + 1) * (last_column + 1)
                _check_cells(name, cells)
                sheets[title] = [list(map(_as_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError):
        # The library reports a file with a password as one of no known format.
        raise BadFile(
            f"{name}: the spreadsheet is damaged, or locked with a password. "
            "Open it, and save it with no password as xlsx, ods or CSV."
        ) from None
    return sheets


def _unpacked(name: str, data: bytes) -> Iterator[bytes]:
    import zipfile

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise BadFile(f"{name}: unpacked, it is larger than the limit of {MAX_UNPACKED // 10**6} MB. Split it up.")
        yield from (archive.read(part) for part in parts if part.filename.lower().endswith(".xml"))


def _check_cells(name: str, cells: int) -> None:
    if cells > MAX_CELLS:
        raise BadFile(
            f"{name}: it spans more than the limit of {MAX_CELLS:,} cells. "
            "Delete any stray cell far from the rest, or split it up."
        )


def _cells_in(xml: bytes) -> int:
    """How many cells a part spans. The library sets memory aside for them all, so they are counted before it runs."""
    return _cells_in_xlsx(xml) + _cells_in_ods(xml)


def _cells_in_xlsx(xml: bytes) -> int:
    places = _XLSX_CELL.findall(xml)
    width = 0
    for letter in max((letters.upper() for letters, _ in places), key=lambda one: (len(one), one), default=b""):
        width = width * 26 + letter - ord("A") + 1
    return width * max((int(row) for _, row in places), default=0)


def _cells_in_ods(xml: bytes) -> int:
    """An ods file does not number its cells, and says instead how often each row and cell is repeated."""
    cells = row = column = height = width = 0
    for tag, attributes in _ODS_TAG.findall(xml):
        times = int(repeat[1]) if (repeat := _ODS_REPEAT.search(attributes)) else 1
        if tag == b"table":
            cells, row, height, width = cells + height * width, 0, 0, 0
        elif tag == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in attributes or b"formula" in attributes:
                height, width = row, max(width, column)
    return cells + height * width


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # A spreadsheet shows 15 digits, so its 0.1 + 0.2 is 0.3.
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date().isoformat()
    text = re.sub(r"\r\n?", "\n", str(cell)).replace("\N{NO-BREAK SPACE}", " ").replace("\0", "")
    return unicodedata.normalize("NFC", text)
