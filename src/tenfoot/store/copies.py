"""The copies that Tenfoot keeps of crawls. Each is an ordinary crawl's file, in the data folder's `copies`.

A crawl's copies have a folder, which is named for the crawl's place and its setup. So a new crawl that is given an old
one's file name never pushes the old one's copies out. A copy's facts are in its name, so listing opens none of them.
"""

import os
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from time import time
from typing import NamedTuple

import msgspec
from msgspec import Struct

from tenfoot.engine.history import Setup, replay
from tenfoot.errors import BadFile
from tenfoot.formats.data_folder import data_folder
from tenfoot.formats.file_names import plain_stem
from tenfoot.formats.text import reason
from tenfoot.store.crawl_file import CrawlFile
from tenfoot.store.drafts import clear_drafts, draft_in
from tenfoot.store.errors import RECOVER, DamagedFile
from tenfoot.store.opening import CRAWL
from tenfoot.store.soundness import history_if_sound
from tenfoot.store.stepwise_copy import copy_stepwise
from tenfoot.store.writing import make_folder, put_in_place, write_whole

ROOM_FOR_PLAY = 20_000_000
"""No copy is made that would leave fewer bytes free, since play needs them more."""

_PLACES = ("crawls", "archive", "bin/crawls")
"""Among these a crawl keeps its file's name, and so its copies."""
_ORIGINAL = "original.json"
_TIME = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(
    r"(?P<number>[0-9]{1,9})-(?P<made>[0-9-]{17})Z-session-(?P<session>[0-9]+)-turn-(?P<turn>[0-9]+)"
    r"(?P<upgrade>-before-upgrade)?\.tenfoot"
)


class KeptCopy(Struct, frozen=True):
    """A copy that Tenfoot has kept of a crawl."""

    path: Path
    number: int
    """Each of a crawl's copies has a higher one than the last, whatever the clock says."""
    made: datetime
    session: int
    """0 for a crawl from before sessions were counted."""
    turn: int
    size: int
    """In bytes."""
    before_upgrade: bool
    """Whether it is the file as an earlier release left it."""

    @property
    def progress(self) -> str:
        """In words."""
        where = f"Session {self.session}, turn {self.turn}" if self.session else f"Turn {self.turn}"
        return f"{where}, before an upgrade" if self.before_upgrade else where


class CopiedCrawl(Struct, frozen=True):
    """What a folder's copies are of."""

    title: str
    place: str
    """Its file's name if it is in the data folder, which may move. Otherwise its whole path."""


class CopiesOfOne(NamedTuple):
    folder: Path
    original: CopiedCrawl
    copies: list[KeptCopy]
    """The latest first."""


class Copies:
    def __init__(self, data: Path | None = None) -> None:
        self.data = (data or data_folder()).resolve()
        self.folder = self.data / "copies"

    def of(self, crawl: Path) -> list[KeptCopy]:
        """Of whatever has been in that file, which need not be readable or there. The latest first."""
        folders = [copies_in(folder) for folder in self.folder.glob(f"{self._prefix(crawl)}-*")]
        by_latest = sorted(filter(None, folders), key=lambda copies: copies[0].made, reverse=True)
        return [copy for copies in by_latest for copy in copies]

    def of_setup(self, setup: Setup) -> list[KeptCopy]:
        """Of every crawl that began in the same way, as one that has been moved or copied did."""
        return [copy for folder in self.folder.glob(f"*-{_digest(setup)}") for copy in copies_in(folder)]

    def title_of(self, crawl: Path) -> str:
        """What it was called when it was last copied, or else its file's name."""
        return next((original_of(copy.path.parent).title for copy in self.of(crawl)), crawl.stem)

    def every(self) -> Iterator[CopiesOfOne]:
        for folder in self.folder.glob("*"):
            if copies := copies_in(folder):
                yield CopiesOfOne(folder, original_of(folder), copies)

    def is_gone(self, original: CopiedCrawl) -> bool:
        """A whole path takes the place of the folder that it is joined to."""
        return not any(os.path.isfile(self.data / place / original.place) for place in _PLACES)  # noqa: PTH113

    def latest(self, crawl: Path, setup: Setup) -> KeptCopy | None:
        return next(iter(copies_in(self._folder_of(crawl, setup))), None)

    def keep(self, crawl: Path, *, before_upgrade: bool = False) -> KeptCopy:
        """Copy it, even in mid-play. The copy gets its name only once it has been checked and is on the disk."""
        try:
            size = crawl.stat().st_size
            make_folder(self.folder)
            clear_drafts(self.folder)
            if shutil.disk_usage(self.folder).free < size + ROOM_FOR_PLAY:
                raise BadFile(f"{self.folder}: the disk is nearly full. Make room on it.")
            with draft_in(self.folder) as draft:
                copy_stepwise(crawl, draft)
                if not history_if_sound(draft, CRAWL.tables):
                    raise DamagedFile(f"{crawl}: the crawl file is damaged. {RECOVER}", crawl)
                return self._put_among_copies(draft, crawl, before_upgrade)
        except OSError as error:
            mend = "Make room on the disk, and see that the folder can be written to."
            raise BadFile(f"{error.filename or self.folder}: {reason(error)}. {mend}") from None

    def discard(self, crawl: Path) -> None:
        """Destroy the copies of a crawl that has been destroyed, unless another file now has its name."""
        if self.is_gone(CopiedCrawl("", self._place(crawl))):
            for folder in self.folder.glob(f"{self._prefix(crawl)}-*"):
                shutil.rmtree(folder, ignore_errors=True)

    def _put_among_copies(self, draft: Path, crawl: Path, before_upgrade: bool) -> KeptCopy:
        with closing(CrawlFile(draft)) as file, file.transaction(write=False):
            state, _ = replay(file, file.head)
            original = CopiedCrawl(file.title(), self._place(crawl))
        make_folder(folder := self._folder_of(crawl, file.setup))
        if original_of(folder) != original:
            write_whole(folder / _ORIGINAL, msgspec.json.encode((original.title, os.fsencode(original.place))))
        number = max((copy.number for copy in copies_in(folder)), default=0) + 1
        made = datetime.fromtimestamp(int(time()), UTC)
        session = state.table.sessions.number if state.table.sessions else 0
        ending = "-before-upgrade" if before_upgrade else ""
        path = folder / f"{number:04}-{made:{_TIME}}Z-session-{session}-turn-{state.turn}{ending}.tenfoot"
        size = draft.stat().st_size
        put_in_place(draft, path)
        return KeptCopy(path, number, made.astimezone(), session, state.turn, size, before_upgrade)

    def _folder_of(self, crawl: Path, setup: Setup) -> Path:
        return self.folder / f"{self._prefix(crawl)}-{_digest(setup)}"

    def _place(self, crawl: Path) -> str:
        real = crawl.resolve()
        return real.name if any(real.parent == self.data / place for place in _PLACES) else str(real)

    def _prefix(self, crawl: Path) -> str:
        place = self._place(crawl)
        return f"{plain_stem(Path(place).stem)[:24] or 'crawl'}-{zlib.crc32(os.fsencode(place)):08x}"


def copies_in(folder: Path) -> list[KeptCopy]:
    """The latest first. Whatever else is in the folder is passed over."""
    copies = []
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(OSError, ValueError):
                if name := _NAME.fullmatch(path.name):
                    made = datetime.fromisoformat(f"{name['made'][:10]}T{name['made'][11:]}Z").astimezone()
                    number, session, turn = (int(name[part]) for part in ("number", "session", "turn"))
                    size = path.stat().st_size
                    copies.append(KeptCopy(path, number, made, session, turn, size, bool(name["upgrade"])))
    return sorted(copies, key=lambda copy: (copy.number, copy.made), reverse=True)


def original_of(folder: Path) -> CopiedCrawl:
    """A path is stored as bytes, since it need not be valid text. If that is lost, the crawl passes for gone."""
    try:
        title, place = msgspec.json.decode((folder / _ORIGINAL).read_bytes(), type=tuple[str, bytes])
        return CopiedCrawl(title, os.fsdecode(place))
    except (OSError, ValueError):
        return CopiedCrawl(folder.name.rsplit("-", 2)[0], "")


def _digest(setup: Setup) -> str:
    return f"{zlib.crc32(setup.stored_dungeon, zlib.crc32(setup.stored_rules, setup.seed % 2**32)):08x}"
