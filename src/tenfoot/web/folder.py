"""The user's data folder: their crawls and dungeons, the files that they have added, and the keys in their links."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Literal

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct, field
from msgspec.structs import replace

from tenfoot.errors import BadFile
from tenfoot.formats.data_folder import files_folder
from tenfoot.formats.file_names import added_name, plain_stem
from tenfoot.formats.text import reason
from tenfoot.store.copies import Copies
from tenfoot.store.drafts import draft_in
from tenfoot.store.dungeon_library import DungeonLibrary
from tenfoot.store.naming import is_free, numbered
from tenfoot.store.writing import make_folder, rename, sync_file, write_whole
from tenfoot.watched_crawl import Keeping
from tenfoot.web.shared_file import SharedFile

SUFFIX = ".tenfoot"
LOCK_SECONDS = 2
"""A server holds the lock only while it writes one small file."""

CrawlPlace = Literal["crawls", "archive", "bin"]
FilePlace = Literal["files", "bin"]


def new_key() -> str:
    return secrets.token_urlsafe(16)


class Links(Struct, frozen=True):
    """Kept between runs, so that a phone's link still works after a restart."""

    referee: str = field(default_factory=new_key)
    players: str = field(default_factory=new_key)
    showing: str = ""
    """The crawl that was last put on the players' screens, by any server."""
    retired: list[str] = []
    """The names of crawls that are gone for good. An old link must never lead to a later crawl."""

    @property
    def referee_path(self) -> str:
        return f"/r/{self.referee}/"

    @property
    def players_path(self) -> str:
        return f"/p/{self.players}/"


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
        self.adding = Lock()
        """Held while a file is added, which takes the place of any other of its name until it has been read."""
        self._lock = FileLock(self.path / "servers.lock", LOCK_SECONDS)
        self._links = SharedFile(self.path / "links.json", Links)
        self._unsaved_retired: set[str] = set()
        with explained(self.path):
            for folder in (self.crawls, self.files):
                make_folder(folder)
        if not self._links.read():
            self.change_links(lambda links: links)

    @property
    def links(self) -> Links:
        """As they now stand, whichever server changed them last."""
        return self._links.read() or Links()

    def change_links(self, change: Callable[[Links], Links]) -> None:
        with self.locked():
            self.write(self._links.path, msgspec.json.encode(change(self.links)))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep every other server and thread from changing what is shared, between a reading of it and a writing."""
        with explained(self.path):
            self.path.stat()  # The lock would make the folder again, where a disk has been unplugged.
            try:
                held = self._lock.acquire(poll_interval=0.002)
            except Timeout:
                mend = "Nothing was changed. Close that one, and try again."
                raise BadFile(f"{self.path}: another Tenfoot is holding this data folder. {mend}") from None
            with held:
                yield

    def write(self, path: Path, data: bytes) -> None:
        """All of it or none, and on the disk before this returns."""
        with explained(self.path):
            if self.path.is_dir():  # If it has gone with its disk, another must not be begun in its place.
                make_folder(path.parent)
            write_whole(path, data)

    def seats_of(self, crawl: str) -> Path:
        """The file of a crawl's seats, by its name in links."""
        return self.path / "seats" / f"{crawl}.json"

    @property
    def retired(self) -> set[str]:
        return {*self.links.retired, *self._unsaved_retired}

    def retire(self, names: Iterable[str]) -> None:
        """Give these names to no other crawl, and forget their seats."""
        self._unsaved_retired.update(names)
        with suppress(BadFile):  # The bin must be emptied even on a full disk. They are saved with the next.
            self.change_links(lambda links: replace(links, retired=sorted(self.retired)))
            self._unsaved_retired.clear()
        for name in self.retired:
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
            free = ((number, path) for number, path in paths if path.stem not in taken and is_free(path))
            # Copies go by a file's name, and those of a missing crawl may be all that is left of it.
            number, path = next((number, path) for number, path in free if not Copies(self.path).of(path))
            self._names_seen.add(path.stem)
        try:
            yield number, path
        except BaseException:
            self._names_seen.discard(path.stem)
            raise

    def keep_crawl(self, draft: Path, title: str) -> str:
        """Give a finished file its place among the crawls. Gives its name in links."""
        sync_file(draft)  # It may be large, so this is done before other servers are kept waiting.
        with self.locked(), self.fresh_crawl(title) as (_, path):
            rename(draft, path)
            return path.stem

    def keeping_for(self, crawl: str) -> Keeping:
        """What was played is kept among the crawls, if this one's file is replaced or lost."""

        def put_in_place(draft: Path) -> Path:
            kept = self.keep_crawl(draft, f"{crawl[:40]} kept")
            self.share_seats(crawl, kept)
            return self.crawls / f"{kept}{SUFFIX}"

        return Keeping(self.path, put_in_place, is_put_away=lambda: crawl in self._former_names())

    def share_seats(self, crawl: str, other: str) -> None:
        """Players' phones then go with the referee to another history. Failing that, they take their seats again."""
        with suppress(OSError, BadFile), self.locked():
            if not self.seats_of(other).exists():
                self.write(self.seats_of(other), self.seats_of(crawl).read_bytes())

    def fresh_file(self, name: str, place: FilePlace = "files", *, holding: bytes | None = None) -> Path:
        """Where a file of this name may go, or the one that already holds the same."""
        plain = Path(added_name(name))
        paths = numbered(self.file_places[place], plain.stem, plain.suffix)
        return next(
            path for path in paths if not path.exists() or (holding is not None and path.read_bytes() == holding)
        )

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """A private file, which is gone afterwards unless it has been given another name."""
        with explained(self.path), draft_in(self.path) as path:
            path.touch(mode=0o600)
            yield path

    def _by_stem(self, place: CrawlPlace) -> dict[str, Path]:
        return {path.stem: path for path in self.crawl_places[place].glob(f"*{SUFFIX}")}

    def _former_names(self) -> set[str]:
        return {*self.retired, *self._by_stem("archive"), *self._by_stem("bin")}


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = "Make room on the disk, or start Tenfoot with --data and a folder that you can write to."
        raise BadFile(f"{folder}: Tenfoot cannot write to its data folder ({reason(error)}). {advice}") from None
