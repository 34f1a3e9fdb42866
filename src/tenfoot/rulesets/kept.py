"""Finds the rulesets that the user keeps in their data folder. Each is an ordinary house-rules file."""

import re
from contextlib import suppress
from pathlib import Path

from tenfoot.errors import BadFile
from tenfoot.formats.data_folder import files_folder
from tenfoot.formats.document import Document
from tenfoot.formats.slow_work import LARGE_BYTES
from tenfoot.formats.text import encoding_notices, fence, read_text

LONGEST_TITLE = 60
"""For one that is given on the web table."""


def kept_titles(data: Path | None = None) -> dict[Path, str]:
    """Each by its file. One with no title, or that cannot be read, goes by the file's name."""
    titles = {path: _title_of(path) for path in sorted((fence() or files_folder(data)).glob("*"))}
    return {path: title for path, title in titles.items() if title}


_others: dict[Path, tuple[int, int]] = {}
"""The size and time of change of each large file that is no ruleset, since it is slow to look through again."""


def _title_of(path: Path) -> str:
    """Empty if it is no ruleset."""
    with suppress(OSError):
        found = path.stat()
        if _others.get(path) != (stamp := (found.st_size, found.st_mtime_ns)):
            if text := ruleset_text(path):
                return title_in(text) or path.stem
            if found.st_size > LARGE_BYTES:
                _others[path] = stamp
    return ""


def ruleset_text(path: Path) -> str:
    """A file's text if it is meant as a ruleset, whatever its mistakes. Otherwise empty."""
    # It loads the readers of adventures, which a command that names a built-in game should not wait for.
    from tenfoot.formats.kinds import kind_of

    with suppress(BadFile), encoding_notices(lambda _: None):
        return text if kind_of(text := read_text(path)) == "rules" else ""
    return ""


def title_in(text: str) -> str:
    """The title that a file gives itself. Empty if it has none, or is not TOML."""
    try:
        document = Document("", text)
    except BadFile:
        return ""
    return str(document.take("title") or document.take("name") or "").strip()


def kept_file(name: str, titles: dict[Path, str]) -> Path | None:
    """The one with this title, or else with this name to its file, which outlasts a change of title."""
    called = [*titles.items(), *((path, path.stem) for path in titles)]
    return next((path for path, one in called if same_name(one, name)), None)


def same_name(one: str, other: str) -> bool:
    """Letter case, spaces and punctuation do not matter."""
    first, second = (re.sub(r"[\W_]+", "", name.casefold()) or name for name in (one, other))
    return first == second
