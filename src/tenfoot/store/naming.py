"""Names for the files in the user's data folder."""

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from tenfoot.store.side_files import side_files

LONGEST_NAME = 80
"""Of what the referee calls a crawl."""


def with_remark(name: str, remark: str) -> str:
    """A name for a crawl that has been made from another. What is in brackets goes, if it is in the way."""
    room = LONGEST_NAME - len(remark) - 3
    if len(name) > room or name.endswith(f" ({remark})"):
        name = name.partition(" (")[0] or name
    return f"{name[:room].rstrip()} ({remark})"


def is_free(path: Path) -> bool:
    """Whether an SQLite file can be put there. SQLite would take a side file that was left behind for the new one's."""
    return not any(map(os.path.lexists, (path, *side_files(path))))


def numbered(folder: Path, stem: str, suffix: str) -> Iterator[Path]:
    return (folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
