"""A PDF whose pages the referee is choosing a map from."""

from hashlib import sha256
from tempfile import TemporaryFile
from threading import Lock
from weakref import finalize

from tenfoot.formats.imported import Picture, SourcePdf
from tenfoot.formats.pictures import pdf_page, pdf_page_count, pdf_previews

_AT_ONCE = 12
"""Previews are drawn in runs, since opening the PDF takes longer than drawing one."""


def name_of(pdf: SourcePdf) -> str:
    """What it is known by in addresses. It is a digest, so a browser may keep its previews."""
    return sha256(pdf.data).hexdigest()[:32]


class OpenPdf:
    """Its methods wait for another process, so call them from a thread."""

    def __init__(self, pdf: SourcePdf) -> None:
        self.name = name_of(pdf)
        self.pages = pdf_page_count(*pdf)
        self._title = pdf.name
        self._file = TemporaryFile()  # noqa: SIM115 - It lasts as long as this does, and a PDF can be 200 MB.
        finalize(self, self._file.close)
        self._file.write(pdf.data)
        self._previews: dict[int, Picture] = {}
        self._reading, self._drawing = Lock(), Lock()

    def page(self, number: int) -> Picture:
        return pdf_page(*self._read(), number)

    def preview(self, number: int) -> Picture:
        with self._drawing:
            if number not in self._previews:
                first = number - (number - 1) % _AT_ONCE
                numbers = range(first, min(first + _AT_ONCE, self.pages + 1))
                self._previews.update(zip(numbers, pdf_previews(*self._read(), numbers), strict=True))
            return self._previews[number]

    def _read(self) -> SourcePdf:
        with self._reading:
            self._file.seek(0)
            return SourcePdf(self._title, self._file.read())
