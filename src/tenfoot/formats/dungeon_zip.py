"""A dungeon as one file: a zip of its TOML and its pictures."""

import posixpath
import zipfile
from io import BytesIO

from tenfoot.errors import BadFile
from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.formats.imported import ImportedDungeon
from tenfoot.formats.source_folder import SourceFolder
from tenfoot.formats.text import MAX_BYTES

TOML_NAME = "dungeon.toml"
MAX_PACKED_TOML_BYTES = 30_000_000
"""The whole of a long book may pass the limit of a lone TOML file."""


def dungeon_zip(imported: ImportedDungeon) -> bytes:
    """It reads back as the same dungeon, with the same pictures."""
    text, file = dungeon_toml(imported.dungeon).encode(), BytesIO()
    if len(text) > MAX_PACKED_TOML_BYTES:
        limit = f"{MAX_PACKED_TOML_BYTES // 1_000_000} MB"
        raise BadFile(f"{imported.dungeon.title}: its words pass the limit of {limit}. Split it up.")
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(_member(TOML_NAME), text, zipfile.ZIP_DEFLATED)
        for picture in imported.pictures:
            archive.writestr(_member(picture.name), picture.data)
    return file.getvalue()


def fits_in_toml(text: str) -> bool:
    """Whether a dungeon's text would read back from a file of its own."""
    return len(text.encode()) + text.count("\n") <= MAX_BYTES  # Windows ends each line with two bytes.


def packed_toml(folder: SourceFolder) -> str | None:
    """The name of its TOML, if this is such a zip, or the folder that one was unpacked to, or a zip of that."""
    found = (name for name in folder.names() if posixpath.basename(name).lower() == TOML_NAME and name.count("/") < 2)
    return min(found, key=len, default=None) or folder.only_document(".toml")


def _member(name: str) -> zipfile.ZipInfo:
    """It has no date of its own, so that one dungeon always makes the same file."""
    member = zipfile.ZipInfo(name)
    member.external_attr = 0o644 << 16
    return member
