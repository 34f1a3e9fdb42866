"""Names for the files in the user's data folder."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from tenfoot.store.moving import side_files

_DEVICE = re.compile(r"(?i)con|prn|aux|nul|com[0-9]|lpt[0-9]")
"""Names that Windows keeps for itself."""
_BUILT_IN = ("sample", "none")
_LONGEST_NAME = 200
"""In bytes."""


def plain_stem(title: str) -> str:
    """A name that is safe in a file system, in a link and in a line."""
    stem = re.sub(r"[^\w]+", "-", title.lower().replace("'", "").replace("’", ""))[:50].strip("-")
    return f"{stem}-1" if _DEVICE.fullmatch(stem) or stem in _BUILT_IN else stem


def plain_file_name(sent: str) -> str:
    """A name from a request as one that any file system takes, and that is not hidden. It is otherwise left alone."""
    name = re.sub(r'[\0-\x1f<>:"|?*]', "_", re.split(r"[\\/]", sent)[-1])
    name = name.encode(errors="replace")[-_LONGEST_NAME:].decode(errors="ignore").strip(". ") or "file"
    return f"_{name}" if _DEVICE.fullmatch(name.partition(".")[0].strip()) else name


def is_free(path: Path) -> bool:
    """Whether an SQLite file can be put there. SQLite would take a side file that was left behind for the new one's."""
    return not any(map(os.path.lexists, (path, *side_files(path))))


def numbered(folder: Path, stem: str, suffix: str) -> Iterator[Path]:
    return (folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
