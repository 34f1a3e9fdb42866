"""Writes files so that a kill or a power cut leaves each either as it was, or whole."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from time import sleep

from tenfoot.store.drafts import draft_in

_RETRY_SECONDS = (0.001, 0.01, 0.1)


def write_whole(path: Path, data: bytes) -> None:
    """Make or replace a file that only the user may read. It is on disk on return."""
    with draft_in(path.parent) as draft:
        draft.touch(mode=0o600)
        draft.write_bytes(data)
        put_in_place(draft, path)


def put_in_place(draft: Path, path: Path) -> None:
    """Give a finished draft its name. A name that reached the disk before the content would be an empty file's."""
    sync_file(draft)
    for pause in _RETRY_SECONDS:
        with suppress(PermissionError):  # Windows replaces no file while another program is reading it.
            return rename(draft, path)
        sleep(pause)
    return rename(draft, path)


def rename(path: Path, target: Path) -> None:
    """It replaces whatever is there."""
    path.replace(target)
    for folder in dict.fromkeys((target.parent, path.parent)):
        sync_folder(folder)


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        if folder.parent != folder:
            make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        sync_folder(folder.parent)


def sync_file(path: Path) -> None:
    """Never for a file on which SQLite may hold a lock: see `opening`."""
    _sync(path, os.O_RDONLY if os.name == "posix" else os.O_RDWR)


def sync_folder(folder: Path) -> None:
    """Put its names on disk. Windows and some network drives cannot be asked to."""
    with suppress(OSError):
        _sync(folder, os.O_RDONLY)


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # There, fsync stops at the drive's own cache.
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
