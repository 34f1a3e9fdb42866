"""The files that lie with a dungeon or an adventure, in a folder or a zip. Nothing outside it is ever read."""

import os
import posixpath
import re
import zipfile
import zlib
from abc import ABC, abstractmethod
from itertools import islice
from pathlib import Path, PurePosixPath

from tenfoot.errors import BadFile
from tenfoot.formats.text import anchored, read_bytes

MAX_FILES = 10_000
"""No more of a folder's files are looked at."""

_NOTES = (".md", ".markdown", ".txt")
_NO_NOTE = re.compile(r"(?i)read[ _-]?me|licen[cs]e|copying|credits|notice|sources?$")
_HIDDEN = re.compile(r"(?:^|/)(?:\.|__MACOSX/)")


class SourceFolder(ABC):
    """Its files are named as in a zip: from its top, with / between the parts."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @abstractmethod
    def names(self, within: str | None = None) -> list[str]:
        """Every file that is not hidden, or only those that lie directly in one folder ("" is the top)."""

    @abstractmethod
    def read(self, name: str, limit: int) -> bytes: ...

    def shown(self, name: str) -> str:
        """What one of its files is called in messages."""
        return str(self.path / name)

    def only_document(self, suffix: str) -> str | None:
        """Its one file of this kind, if it has no notes that might be the adventure instead."""
        names = self.names()
        found = [name for name in names if name.lower().endswith(suffix)]
        notes = (name for name in names if name.lower().endswith(_NOTES) and not _NO_NOTE.match(stem_of(name)))
        return found[0] if len(found) == 1 and not any(notes) else None

    def find(self, written: str, beside: str = "") -> str | None:
        """The file that another one names, in any letter case. `beside` is that other one."""
        wanted = posixpath.normpath(posixpath.join(posixpath.dirname(beside), written.replace("\\", "/")))
        if wanted.startswith(("/", "../")) or ":" in wanted:
            return None
        there = self.names(posixpath.dirname(wanted))
        return wanted if wanted in there else next((name for name in there if name.lower() == wanted.lower()), None)


class DiskFolder(SourceFolder):
    def names(self, within: str | None = None) -> list[str]:
        top = anchored(self.path).resolve()
        found = (
            Path(folder, file)
            for folder, _, files in islice(os.walk(top / (within or "")), MAX_FILES if within is None else 1)
            for file in files
        )
        names = (path.relative_to(top).as_posix() for path in islice(found, MAX_FILES) if _is_file_in(path, top))
        return sorted(name for name in names if not _HIDDEN.search(name))

    def read(self, name: str, limit: int) -> bytes:
        return read_bytes(self.path / name, limit)


class ZipFolder(SourceFolder):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        try:
            with zipfile.ZipFile(anchored(path)) as archive:
                members = archive.infolist()[:MAX_FILES]
        except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
            raise BadFile(f"{path}: this zip is damaged or cut short. Make or download it again.") from None
        named = {member.filename.replace("\\", "/"): member for member in members if not member.is_dir()}
        self._members = {name: member for name, member in sorted(named.items()) if not _HIDDEN.search(name)}

    def names(self, within: str | None = None) -> list[str]:
        return [name for name in self._members if within in (None, posixpath.dirname(name))]

    def read(self, name: str, limit: int) -> bytes:
        member, shown = self._members[name], self.shown(name)
        if member.file_size > limit:
            raise BadFile(f"{shown}: it is larger than the limit of {limit // 1_000_000} MB. Make it smaller.")
        try:
            # Only these two can be unpacked a bounded amount at a time.
            if member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                with zipfile.ZipFile(anchored(self.path)) as archive, archive.open(member) as file:
                    return file.read(member.file_size + 1)
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError):
            pass
        raise BadFile(f"{shown}: it is damaged, locked or packed in an unusual way. Unpack the zip, and use that.")


def stem_of(name: str) -> str:
    return PurePosixPath(name.replace("\\", "/")).stem


def _is_file_in(path: Path, top: Path) -> bool:
    """A link may lead anywhere, and reading a pipe would never end."""
    return os.path.isfile(path) and Path(os.path.realpath(path)).is_relative_to(top)  # noqa: PTH113
