"""Hidden files in which something is made before it gets its name, and the clearing of those that a kill has left."""

import os
import re
import shutil
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

ABANDONED_SECONDS = 3600
"""A draft that has not changed for so long is abandoned, even where that cannot be asked of its process."""

_OWNED = re.compile(r"\.(?P<computer>[0-9a-f]{8})-(?P<process>[0-9]{1,9})-[0-9a-f]{8}\.draft(-journal)?")
_OF_EARLIER_RELEASES = re.compile(r"\.([0-9a-f]{16}\.draft|.+\.(tenfoot|dungeon)\.[0-9a-f]{1,8}\.new)(-journal)?")
"""Only what cannot be a user's own file, since any folder in which a crawl is made gets cleared."""


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A free name for a file or a folder. Whatever still has that name afterwards is removed."""
    draft = folder / f".{_computer()}-{os.getpid()}-{os.urandom(4).hex()}.draft"
    try:
        yield draft
    finally:
        _remove(draft)


def clear_drafts(folder: Path) -> None:
    """Remove those that nobody is working on. Other programs may be at work in the folder meanwhile."""
    with suppress(OSError):
        for path in list(folder.iterdir()):
            with suppress(OSError):
                if _is_abandoned(path):
                    _remove(path)


def clear_drafts_under(folder: Path) -> None:
    for inner, _, _ in os.walk(folder):
        clear_drafts(Path(inner))


def _is_abandoned(path: Path) -> bool:
    owner = _OWNED.fullmatch(path.name)
    if not owner and not _OF_EARLIER_RELEASES.fullmatch(path.name):
        return False
    if owner and owner["computer"] == _computer() and _has_ended(int(owner["process"])):
        return True
    return all(time.time() - part.lstat().st_mtime > ABANDONED_SECONDS for part in (path, *path.glob("*")))


def _has_ended(process: int) -> bool:
    """False if there is no telling. On Windows, any signal would end the process."""
    if os.name != "posix":
        return False
    try:
        os.kill(process, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


@cache
def _computer() -> str:
    """A synced folder has other computers' drafts too, and their processes' numbers mean nothing here."""
    name = os.uname().nodename if hasattr(os, "uname") else os.environ.get("COMPUTERNAME", "")
    return f"{zlib.crc32(os.fsencode(name)):08x}"


def _remove(draft: Path) -> None:
    with suppress(OSError):
        if draft.is_dir():
            shutil.rmtree(draft, ignore_errors=True)
        else:
            draft.unlink()
