"""The user's data folder: their crawls and dungeons, the files that they have added, and the keys in their links."""

import os
import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Literal

import msgspec
from msgspec import Struct, field

from tenfoot.errors import BadFile
from tenfoot.formats.data_folder import files_folder
from tenfoot.formats.text import reason
from tenfoot.store.dungeon_library import DungeonLibrary
from tenfoot.store.naming import is_free, numbered, plain_stem

SUFFIX = ".tenfoot"

CrawlPlace = Literal["crawls", "archive", "bin"]
FilePlace = Literal["files", "bin"]


def new_key() -> str:
    return secrets.token_urlsafe(16)


class Links(Struct):
    """Kept between runs, so that a phone's link still works after a restart."""

    referee: str = field(default_factory=new_key)
    players: str = field(default_factory=new_key)
    showing: str = ""
    """The crawl on the players' screens."""
    retired: list[str] = []
    """The names of crawls that are gone for good. An old link must never lead to a later crawl."""


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.crawls = self.path / "crawls"
        self.files = files_folder(self.path)
        """All that a request can make the server read. The keys are kept outside it."""
        self.crawl_places: dict[CrawlPlace, Path] = {
            "crawls": self.crawls,
            "archive": self.path / "archive",
            "bin": self.path / "bin" / "crawls",
        }
        self.file_places: dict[FilePlace, Path] = {"files": self.files, "bin": self.path / "bin" / "files"}
        self.dungeons = DungeonLibrary(self.path)
        self._names_seen: set[str] = set()
        """A page may still be open on one of these, though its file has been taken away by hand."""
        self._naming = Lock()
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

    def seats_of(self, crawl: str) -> Path:
        """The file of a crawl's seats, by its name in links."""
        return self.path / "seats" / f"{crawl}.json"

    def retire(self, names: Iterable[str]) -> None:
        """Give these names to no other crawl, and forget their seats."""
        self.links.retired = sorted({*self.links.retired, *names})
        with suppress(BadFile):  # On a full disk, they are saved with the next change of links.
            self.keep_links(self.links)
        for name in self.links.retired:
            with suppress(OSError):
                self.seats_of(name).unlink()

    def crawl_paths(self, place: CrawlPlace = "crawls") -> dict[str, Path]:
        """Each crawl by its name in links, which is its file's, unless an earlier crawl has had that one."""
        if place != "crawls":
            return self._by_stem(place)
        former, found = self._former_names(), self._by_stem(place)
        for stem in former & set(found):
            names = (f"{stem}~{number}" for number in count(2))
            found[next(name for name in names if name not in former and name not in found)] = found.pop(stem)
        self._names_seen.update(found)
        return found

    def file_paths(self, place: FilePlace = "files") -> dict[str, Path]:
        folder = self.file_places[place]
        if place == "bin" and not folder.exists():
            return {}
        return {path.name: path for path in sorted(folder.iterdir()) if path.is_file()}

    @contextmanager
    def fresh_crawl(self, title: str) -> Iterator[tuple[int, Path]]:
        """Where a new crawl may go, and its number among those of this title. No other is given that place."""
        with self._naming:
            taken = self._former_names() | self._names_seen | {self.links.showing}
            paths = enumerate(numbered(self.crawls, plain_stem(title) or "crawl", SUFFIX), 1)
            number, path = next((number, path) for number, path in paths if path.stem not in taken and is_free(path))
            self._names_seen.add(path.stem)
        try:
            yield number, path
        except BaseException:
            self._names_seen.discard(path.stem)
            raise

    def fresh_file(self, name: str, place: FilePlace = "files", *, holding: bytes | None = None) -> Path:
        """Where a file of this name may go, or the one that already holds the same."""
        stem, suffix = os.path.splitext(re.split(r"[\\/]", name)[-1])  # noqa: PTH122
        suffix = suffix.lower() if re.fullmatch(r"\.[A-Za-z0-9]{1,8}", suffix) else ".txt"
        paths = numbered(self.file_places[place], plain_stem(stem) or "file", suffix)
        return next(
            path for path in paths if not path.exists() or (holding is not None and path.read_bytes() == holding)
        )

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

    def _by_stem(self, place: CrawlPlace) -> dict[str, Path]:
        return {path.stem: path for path in self.crawl_places[place].glob(f"*{SUFFIX}")}

    def _former_names(self) -> set[str]:
        return {*self.links.retired, *self._by_stem("archive"), *self._by_stem("bin")}


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = "Make room on the disk, or start Tenfoot with --data and a folder that you can write to."
        raise BadFile(f"{folder}: Tenfoot cannot write to its data folder ({reason(error)}). {advice}") from None
