"""Tells what kind of file a dungeon or an adventure has come in."""

from typing import Literal

from tenfoot.formats.pictures import is_pdf, picture_format

SourceForm = Literal["folder", "zip", "pdf", "picture", "text"]


def form_of(opening: bytes) -> SourceForm:
    """What a file is, by its first bytes."""
    if opening.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "zip"
    return "picture" if picture_format(opening) else "pdf" if is_pdf(opening) else "text"
