"""Turns a user's picture, or a page of their PDF, into one that is safe to keep and to serve.

A user's file is opened only in a separate process, by `rasterising`.
"""

import re
from collections.abc import Sequence

from tenfoot.errors import BadFile
from tenfoot.formats.imported import MeasuredPicture, Picture
from tenfoot.formats.isolation import isolated

MAX_PICTURE_BYTES = 200_000_000
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".svg", ".heic", ".heif")
"""How a picture is known among a folder's files. It is read by its content."""

_MARKS = {
    "PNG": rb"\x89PNG\r\n",
    "JPEG": rb"\xff\xd8\xff",
    "WEBP": rb"RIFF....WEBP",
    "HEIC": rb"....ftyp(?:hei|hev|m[is]f1|avif)",
    "other": rb"GIF8[79]a|II\*\0|MM\0\*|BM....\0\0\0\0|8BPS\0",
}
_SVG = r"\s*+(?:<\?.*?\?>\s*+|<!--.*?-->\s*+|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*+)?>\s*+)*+<(?:\w++:)?svg\b"
_OPENING = 10_000


def picture_format(data: bytes) -> str:
    """What kind of picture a file's opening bytes show it to be, if it is one."""
    if found := next((kind for kind, mark in _MARKS.items() if re.match(mark, data, re.DOTALL)), ""):
        return found
    # Markup is ASCII, so without these bytes it looks the same in UTF-8 and UTF-16, with a BOM or not.
    markup = data[:_OPENING].translate(None, b"\0\xef\xbb\xbf\xfe\xff")
    return "SVG" if re.match(_SVG.encode(), markup, re.DOTALL) else ""


def is_pdf(data: bytes) -> bool:
    return re.search(rb"%PDF-\d", data[:1024]) is not None


def read_picture(name: str, data: bytes) -> Picture:
    """A PNG, JPEG, WebP or SVG file, or the first page of a PDF. `name` is what the file is called in messages."""
    return measured_picture(name, data).picture


def measured_picture(name: str, data: bytes) -> MeasuredPicture:
    """As `read_picture`, with the size that it had."""
    from tenfoot.formats import rasterising

    _check_size(name, data)
    match picture_format(data):
        case "PNG" | "JPEG" | "WEBP":
            return isolated(name, rasterising.from_pixels)(name, data)
        case "SVG":
            return isolated(name, rasterising.from_svg)(name, data)
        case "HEIC":
            mend = "Export it as JPEG from your photos app, or on an iPhone set Camera, Formats to Most Compatible."
            raise BadFile(f"{name}: it is a HEIC or AVIF picture, which Tenfoot cannot read. {mend}")
        case "" if is_pdf(data):
            page = pdf_page(name, data, 1)
            return MeasuredPicture(page, (page.width, page.height))
    raise BadFile(f"{name}: it is not a PNG, JPEG, WebP or SVG picture. Save it as one of those.")


def pdf_page(name: str, data: bytes, number: int) -> Picture:
    """A page of a PDF, counted from 1, as a picture to play on."""
    from tenfoot.formats import rasterising

    _check_size(name, data)
    return isolated(name, rasterising.from_page)(name, data, number)


def pdf_previews(name: str, data: bytes, numbers: Sequence[int]) -> list[Picture]:
    """Small pictures of these pages, to choose among. Ask for many at once, since each call opens the PDF."""
    from tenfoot.formats import rasterising

    _check_size(name, data)
    return isolated(name, rasterising.previews)(name, data, list(numbers))


def pdf_page_count(name: str, data: bytes) -> int:
    from tenfoot.formats import rasterising

    _check_size(name, data)
    return isolated(name, rasterising.page_count)(name, data)


def _check_size(name: str, data: bytes) -> None:
    if len(data) > MAX_PICTURE_BYTES:
        limit = f"{MAX_PICTURE_BYTES // 1_000_000} MB"
        raise BadFile(f"{name}: it is larger than the limit of {limit}. Save a smaller copy.")
