"""What can go wrong with a crawl's or a dungeon's file, in words that a referee can act on."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from tenfoot.errors import BadFile

WAIT_SECONDS = 20
MOVED = "it has been moved or deleted. Nothing was changed. Put it back to play on."
REPLACED = "it has been replaced by another crawl, or another copy."
RECOVER = "It is untouched. Recover it, to save all that can be read in a new crawl."


class Damaged(Exception):
    """Says how. `explained` adds the file and the mend."""


class DamagedFile(BadFile):
    """A crawl's file that recovery may help with. Each front end says how that is begun."""

    def __init__(self, message: str, path: Path | None = None) -> None:
        super().__init__(message)
        self.path = path


class Replaced(BadFile):
    """The file is no longer the crawl that was opened, nor a later state of it."""


class FileHeld(BadFile):
    """Another program has the file locked."""


@contextmanager
def explained(path: Path, holding: str = "crawl") -> Iterator[None]:
    """Put whatever SQLite or the decoder says into words."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except (sqlite3.Error, msgspec.DecodeError, UnicodeDecodeError, Damaged) as error:
        if holding == "crawl" and _is_damage(error):
            raise DamagedFile(f"{path}: the crawl file is damaged ({error}). {RECOVER}", path) from None
        kind = FileHeld if is_one_of(error, "BUSY", "LOCKED") else BadFile
        raise kind(f"{path}: {_trouble(error, holding)}") from None


def is_one_of(error: Exception, *codes: str) -> bool:
    """Whether SQLite raised it under one of these codes, or a finer code of theirs."""
    return str(getattr(error, "sqlite_errorname", "")).removeprefix("SQLITE_").startswith(codes)


def _is_damage(error: Exception) -> bool:
    passing = is_one_of(error, "BUSY", "LOCKED", "READONLY", "CANTOPEN", "PERM", "FULL", "IOERR")
    return not passing and not isinstance(error, msgspec.ValidationError)


def _trouble(error: Exception, holding: str) -> str:
    if is_one_of(error, "BUSY", "LOCKED"):
        return f"another program has held it for {WAIT_SECONDS} seconds. Nothing was changed. Close it and try again."
    if is_one_of(error, "READONLY_DBMOVED"):
        return MOVED
    if is_one_of(error, "READONLY", "CANTOPEN", "PERM"):
        return "it or its folder cannot be written to. Nothing was changed. Copy it somewhere that can."
    if is_one_of(error, "FULL", "IOERR"):
        return f"the disk is full or failing ({error}). That was not done. Make room and try again."
    if isinstance(error, msgspec.ValidationError):
        return "it holds something that this Tenfoot does not know. It is untouched. Upgrade Tenfoot to open it."
    return f"the {holding} file is damaged ({error}). It is untouched. Go back to a copy of it, if you have one."
