"""The files that lie with a dungeon or an adventure, in a folder or a zip. Nothing outside it is ever read."""

import os
import posixpath
import re
import zipfile
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from tenfoot.errors import BadFile
from tenfoot.formats.text import anchored, read_bytes

MAX_FILES = 20_000
NOTE_SUFFIXES = (".md", ".markdown", ".txt", ".text")

_NO_NOTE = re.compile(r"(?i)read[ _-]?me|licen[cs]e|copying|credits|notice|sources?$")
_ENCRYPTED = 1
_HIDDEN = re.compile(r"(?:^|/)(?:\.|__MACOSX/)")


class SourceFolder(ABC):
    """Its files are named as in a zip: from its top, with / between the parts."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @abstractmethod
    def names(self, within: str | None = None) -> list[str]:
        """Every file that is not hidden, or only those that lie directly in one folder ("" is the top)."""

    @abstractmethod
    def size(self, name: str) -> int: ...

    @abstractmethod
    def read_each(self, names: Iterable[str], limit: int) -> dict[str, bytes]:
        """`limit` is the most bytes of any one."""

    def read(self, name: str, limit: int) -> bytes:
        return self.read_each([name], limit)[name]

    def shown(self, name: str) -> str:
        """What one of its files is called in messages."""
        return str(self.path / name)

    def only_document(self, suffix: str) -> str | None:
        """Its one file of this kind, if it has no notes that might be the adventure instead."""
        names = self.names()
        found = [name for name in names if name.lower().endswith(suffix)]
        notes = (name for name in names if name.lower().endswith(NOTE_SUFFIXES) and not _NO_NOTE.match(stem_of(name)))
        return found[0] if len(found) == 1 and not any(notes) else None

    def find(self, written: str, beside: str = "") -> str | None:
        """The file that another one names, in any letter case. `beside` is that other one."""
        wanted = posixpath.normpath(posixpath.join(posixpath.dirname(beside), written.replace("\\", "/")))
        if wanted.startswith(("/", "../")) or ":" in wanted:
            return None
        there = self.names(posixpath.dirname(wanted))
        return wanted if wanted in there else next((name for name in there if name.lower() == wanted.lower()), None)

    def _check_count(self, files: int) -> None:
        if files > MAX_FILES:
            mend = "Keep only this adventure in it."
            raise BadFile(f"{self.path}: it holds more than the limit of {MAX_FILES:,} files. {mend}")


class DiskFolder(SourceFolder):
    def names(self, within: str | None = None) -> list[str]:
        top = anchored(self.path).resolve()
        found = self._all_in(top) if within is None else _directly_in(top, within)
        # Reading a pipe would never end.
        names = (path.relative_to(top).as_posix() for path in found if os.path.isfile(path))  # noqa: PTH113
        return sorted(name for name in names if not _HIDDEN.search(name))

    def size(self, name: str) -> int:
        return anchored(self._inside(name)).stat().st_size

    def read_each(self, names: Iterable[str], limit: int) -> dict[str, bytes]:
        return {name: read_bytes(self._inside(name), limit) for name in names}

    def _all_in(self, top: Path) -> Iterator[Path]:
        seen = 0
        for folder, folders, files in os.walk(top):
            folders[:] = [name for name in folders if not name.startswith(".")]
            self._check_count(seen := seen + len(folders) + len(files))
            yield from (Path(folder, file) for file in files)

    def _inside(self, name: str) -> Path:
        if not anchored(self.path / name).resolve().is_relative_to(anchored(self.path).resolve()):
            raise BadFile(f"{self.shown(name)}: it is a link to a file outside its folder. Put a copy there instead.")
        return self.path / name


class ZipFolder(SourceFolder):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        with self._opened() as archive:
            members = archive.infolist()
        self._check_count(len(members))
        named = {member.filename.replace("\\", "/"): member for member in members if not member.is_dir()}
        self._members = {name: member for name, member in sorted(named.items()) if not _HIDDEN.search(name)}

    def names(self, within: str | None = None) -> list[str]:
        return [name for name in self._members if within in (None, posixpath.dirname(name))]

    def size(self, name: str) -> int:
        return self._members[name].file_size

    def read_each(self, names: Iterable[str], limit: int) -> dict[str, bytes]:
        members = {name: self._readable(name, limit) for name in names}
        with self._opened() as archive:
            # Reading by size unpacks no more than that, whatever a member really holds.
            return {name: archive.open(member).read(member.file_size + 1) for name, member in members.items()}

    def _readable(self, name: str, limit: int) -> zipfile.ZipInfo:
        member = self._members[name]
        if member.file_size > limit:
            most = f"{limit // 1_000_000} MB"
            raise BadFile(f"{self.shown(name)}: it is larger than the limit of {most}. Make it smaller.")
        if member.flag_bits & _ENCRYPTED:
            raise BadFile(f"{self.path}: the zip is locked with a password. Unpack it, and use the folder.")
        # Only these two can be unpacked a bounded amount at a time.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadFile(f"{self.path}: the zip is packed in an unusual way. Unpack it, and use the folder.")
        return member

    @contextmanager
    def _opened(self) -> Iterator[zipfile.ZipFile]:
        try:
            with zipfile.ZipFile(anchored(self.path)) as archive:
                yield archive
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError):
            raise BadFile(f"{self.path}: the zip is damaged or cut short. Make or download it again.") from None


def stem_of(name: str) -> str:
    return PurePosixPath(name.replace("\\", "/")).stem


def _directly_in(top: Path, within: str) -> Iterator[Path]:
    """Less any link that leads out of `top`, so that a file which names one learns nothing of what is there."""
    _, _, files = next(os.walk(top / within), ("", [], list[str]()))
    paths = (top / within / file for file in files[:MAX_FILES])
    return (path for path in paths if Path(os.path.realpath(path)).is_relative_to(top))
