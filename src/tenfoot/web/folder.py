"""The user's data folder: their crawls, the files that they have added, and the keys in their links."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Struct, field

from tenfoot.errors import BadFile
from tenfoot.formats.text import reason

SUFFIX = ".tenfoot"
_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com[0-9]|lpt[0-9]|sample|none)$")
"""Names that Windows keeps for devices, or that stand for something built in."""


def new_key() -> str:
    return secrets.token_urlsafe(16)


class Links(Struct):
    """Kept between runs, so that a phone's link still works after a restart."""

    referee: str = field(default_factory=new_key)
    players: str = field(default_factory=new_key)
    showing: str = ""
    """The crawl on the players' screens."""


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.crawls = self.path / "crawls"
        self.files = self.path / "files"
        """All that a request can make the server read. The keys are kept outside it."""
        self._links = self.path / "links.json"
        with explained(self.path):
            for folder in (self.crawls, self.files):
                folder.mkdir(parents=True, exist_ok=True)
        try:
            self.links = msgspec.json.decode(self._links.read_bytes(), type=Links)
        except (OSError, msgspec.DecodeError, UnicodeDecodeError):
            self.keep_links(Links())

    def keep_links(self, links: Links) -> None:
        """They come into use only once they are saved."""
        with explained(self.path), self.draft() as draft:
            draft.write_bytes(msgspec.json.encode(links))
            draft.replace(self._links)
        self.links = links

    def crawl_paths(self) -> dict[str, Path]:
        return {path.stem: path for path in self.crawls.glob(f"*{SUFFIX}")}

    def file_paths(self) -> dict[str, Path]:
        return {path.name: path for path in sorted(self.files.iterdir()) if path.is_file()}

    def fresh_crawl(self, title: str) -> Path:
        return _unused(self.crawls, plain_stem(title) or "crawl", SUFFIX)

    def fresh_file(self, name: str, *, holding: bytes | None = None) -> Path:
        """Where a file of this name may go, or the one that already holds the same."""
        stem, suffix = os.path.splitext(re.split(r"[\\/]", name)[-1])  # noqa: PTH122
        suffix = suffix.lower() if re.fullmatch(r"\.[A-Za-z0-9]{1,8}", suffix) else ".txt"
        return _unused(self.files, plain_stem(stem) or "file", suffix, holding)

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """A private file, which is gone afterwards unless it has been given another name."""
        path = self.path / f".{secrets.token_hex(8)}.draft"
        try:
            with explained(self.path):
                path.touch(mode=0o600)
                yield path
        finally:
            with suppress(OSError):
                path.unlink()


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = "Make room on the disk, or start Tenfoot with --data and a folder that you can write to."
        raise BadFile(f"{folder}: Tenfoot cannot write to its data folder ({reason(error)}). {advice}") from None


def plain_stem(title: str) -> str:
    """A name that is safe in a file system, in a link and in a line."""
    stem = re.sub(r"[^\w]+", "-", title.lower().replace("'", "").replace("’", ""))[:50].strip("-")
    return f"{stem}-1" if _RESERVED.match(stem) else stem


def _unused(folder: Path, stem: str, suffix: str, holding: bytes | None = None) -> Path:
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(path for path in paths if not path.exists() or (holding is not None and path.read_bytes() == holding))
