"""The user's library: bestiaries that serve every crawl. Each is kept as it was read, in a file of its own."""

import os
import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from tenfoot.engine.bestiaries import Bestiaries
from tenfoot.errors import BadFile
from tenfoot.formats.data_folder import data_folder
from tenfoot.formats.text import reason
from tenfoot.model.monster_index import MonsterIndex
from tenfoot.model.monsters import Monster
from tenfoot.store.writing import make_folder, write_whole
from tenfoot.words import did_you_mean


class KeptBestiary(Struct, frozen=True):
    format: Literal[1]
    name: str
    monsters: list[Monster]
    source: str = ""
    """The name of the added file that it was read from, if it came by the web table."""


class _Indexed(NamedTuple):
    kept: KeptBestiary
    by_name: MonsterIndex


class Library:
    def __init__(self, data: Path | None = None) -> None:
        """`data` is the folder of the user's crawls and files."""
        self._folder = (data or data_folder()) / "bestiaries"

    def add(self, name: str, monsters: Sequence[Monster], *, source: str = "") -> None:
        """One of the same name is replaced."""
        try:
            make_folder(self._folder)
            write_whole(self._path(name), msgspec.json.encode(KeptBestiary(1, name, list(monsters), source)))
        except OSError as error:
            raise BadFile(f"{self._folder}: {reason(error)}") from None

    def remove(self, name: str, *, source: str = "") -> None:
        """With a `source`, only if it was read from that file."""
        if source and not any(kept.source == source for kept in self.contents()[0]):
            return
        try:
            self._path(name).unlink()
        except FileNotFoundError:
            hint = did_you_mean(name, (kept.name for kept in self.contents()[0]))
            raise BadFile(f'The library has no bestiary "{name}".{hint}') from None
        except OSError as error:
            raise BadFile(f"{self._path(name)}: {reason(error)}") from None

    def contents(self) -> tuple[list[KeptBestiary], list[str]]:
        """Its bestiaries, the latest first, and why any others could not be read."""
        read, troubles = self._read_all()
        return [one.kept for one in read], troubles

    def bestiaries(self) -> Bestiaries:
        read, troubles = self._read_all()
        return Bestiaries([one.by_name for one in read], troubles)

    def _read_all(self) -> tuple[list[_Indexed], list[str]]:
        read = [_read(*file) for file in self._files()]
        return [one for one in read if isinstance(one, _Indexed)], [one for one in read if isinstance(one, str)]

    def _path(self, name: str) -> Path:
        """Windows keeps some bare names for devices, so no name stands alone."""
        stem = re.sub(r"[\W_]+", "-", name.casefold()).strip("-")[:60]
        return self._folder / f"{stem}-monsters.json"

    def _files(self) -> list[tuple[Path, int]]:
        """Each with the time of its last change."""
        try:
            files = [
                (Path(one), one.stat().st_mtime_ns) for one in os.scandir(self._folder) if one.name.endswith(".json")
            ]
        except OSError:
            return []
        return sorted(files, key=lambda file: file[1], reverse=True)


@lru_cache(maxsize=64)
def _read(path: Path, changed: int) -> _Indexed | str:
    """A file that cannot be read must not stop play, so its trouble is given in words."""
    try:
        kept = msgspec.json.decode(path.read_bytes(), type=KeptBestiary)
    except (OSError, ValueError):
        return f"The library's {path} cannot be read, so its monsters are left out. Add that bestiary again."
    return _Indexed(kept, MonsterIndex(kept.monsters))
