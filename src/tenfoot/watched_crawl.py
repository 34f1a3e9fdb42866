"""A crawl that stays open for an evening, while other programs may replace, move or spoil its file."""

from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from time import monotonic
from typing import Literal, NamedTuple

from tenfoot.crawl import Crawl
from tenfoot.errors import BadFile
from tenfoot.store.conflicted_copies import ConflictedCopies
from tenfoot.store.connections import waiting_briefly
from tenfoot.store.crawl_file import CrawlFile
from tenfoot.store.drafts import draft_in
from tenfoot.store.errors import REPLACED, FileHeld, Replaced
from tenfoot.store.moving import destroy
from tenfoot.store.naming import with_remark
from tenfoot.store.opening import Sighting, sighting
from tenfoot.store.spare_copy import SpareCopy

LOOKING_BESIDE_SECONDS = 1


class OtherCrawl(NamedTuple):
    path: Path
    title: str


class FileChange(NamedTuple):
    kind: Literal["replaced", "conflicted", "missing", "unreadable"]
    other: OtherCrawl | None
    """The history that is not in the file."""
    trouble: str = ""
    """Why play cannot go on, if it cannot."""


class Keeping(NamedTuple):
    """Where a history goes that is no longer in its file."""

    folder: Path
    """For the draft."""
    put_in_place: Callable[[Path], Path]
    """Gives the draft a name of its own."""
    is_put_away: Callable[[], bool] = lambda: False
    """Whether another Tenfoot has moved the file, so that nothing need be kept."""


class WatchedCrawl:
    """Whatever was in the file and no longer is, is kept as a crawl of its own. One thread at a time may call it."""

    def __init__(self, path: Path, keeping: Keeping, data: Path | None = None) -> None:
        self._path, self._keeping, self._data = path, keeping, data
        self._opened: tuple[Crawl, CrawlFile] | None = None
        self._spare: SpareCopy | None = None
        self._seen: Sighting | None = None
        self._trouble: FileChange | None = None
        self._news: FileChange | None = None
        self._is_unheeded = False
        self._kept: tuple[OtherCrawl, Sighting | None] | None = None
        """What has been kept of the present spare copy, and how its file looked then."""
        self._beside: ConflictedCopies | None = None
        self._looked_beside = 0.0

    @property
    def change(self) -> FileChange | None:
        """What the table should be told. Trouble lasts until it is over, and news until it is dismissed."""
        return self._trouble or self._news

    @property
    def is_open(self) -> bool:
        return self._opened is not None

    def needs_a_look(self) -> bool:
        """Whether the file has changed since it was last read, while there is play to keep. Any thread may ask."""
        return self._spare is not None and self._sighting() != self._seen

    def crawl(self) -> Crawl:
        """What the file holds now. After a replacement, that is another object."""
        seen = self._sighting()
        try:
            self._look()
        except FileHeld:
            raise
        except BadFile as error:
            self._seen = seen
            if self._spare:
                self._note_trouble(error, "unreadable" if seen else "missing")
            raise
        self._seen = seen
        self._look_beside()
        assert self._opened
        return self._opened[0]

    def heed(self) -> bool:
        """True once after a replacement, since the line that comes next was most likely meant for the old file."""
        unheeded, self._is_unheeded = self._is_unheeded, False
        return unheeded

    def dismiss(self) -> None:
        """The referee has chosen, so the other crawl stays even if the file comes back."""
        self._news, self._is_unheeded = None, False
        if self._kept:
            self._kept = self._kept[0], None

    def close(self) -> None:
        """It opens again when it is wanted. If it has been played, it still knows what the file should then hold."""
        if self.needs_a_look():  # The program may be ending, and its spare copy with it.
            with suppress(BadFile), waiting_briefly():
                self.crawl()
        self._close_file()
        if self._spare and not (self._spare.is_played or self._trouble):
            self.forget()

    def forget(self) -> None:
        """Take whatever the file next holds as right."""
        if self._spare:
            self._spare.close()
        self._spare = self._kept = None

    def _look(self) -> None:
        try:
            self._read()
        except Replaced:
            try:
                other = self._keep()
            except BadFile:  # Play waits, since the spare copy is all that is left of it.
                raise BadFile(f"{self._path}: {REPLACED}") from None
            self._news, self._is_unheeded = FileChange("replaced", other), True
            self._close_file()
            self.forget()
            self._read()
        self._trouble = None
        if self._kept:  # The file is back, with all that was kept of it.
            (kept, as_kept), self._kept = self._kept, None
            with suppress(OSError, BadFile):
                if sighting(kept.path, kept.path) == as_kept:
                    destroy(kept.path)

    def _read(self) -> None:
        if not self._opened:
            file = CrawlFile(self._path)
            self._opened = Crawl(file.setup, file, self._data), file
            self._spare = self._spare or SpareCopy()
            self._beside = self._beside or ConflictedCopies(self._path)
            file.keep_spare(self._spare)
        with self._opened[1].transaction(write=False):
            pass

    def _note_trouble(self, error: BadFile, kind: Literal["missing", "unreadable"]) -> None:
        """Keep what was played, and add to the error's words where that is."""
        other, words = None, str(error)
        try:
            if not (kind == "missing" and self._keeping.is_put_away()):
                other = self._keep()
        except BadFile as failure:
            words = f"{words} {failure}"
        self._trouble = FileChange(kind, other, words)
        error.args = (f'{words} What was played is kept as "{other.title}", in {other.path}.' if other else words,)

    def _keep(self) -> OtherCrawl | None:
        if self._kept:
            return self._kept[0]
        if not (self._spare and self._spare.state):
            return None
        try:
            with draft_in(self._keeping.folder) as draft:
                title = _write_as_crawl(self._spare, draft)
                other = OtherCrawl(self._keeping.put_in_place(draft), title)
        except (OSError, BadFile):
            mend = f"Make room on the disk, and see that {self._keeping.folder} can be written to."
            raise BadFile(f"What was played here cannot be kept yet, so leave Tenfoot running. {mend}") from None
        self._kept = other, sighting(other.path, other.path)
        if self._beside:
            self._beside.pass_over(other.path)
        return other

    def _look_beside(self) -> None:
        if self._beside and self._spare and monotonic() > self._looked_beside + LOOKING_BESIDE_SECONDS:
            self._looked_beside = monotonic()
            for path in self._beside.new(self._spare):
                # After a replacement, the sync client's copy is most likely the one that has just been kept.
                self._news = self._news or FileChange("conflicted", OtherCrawl(path, path.stem))

    def _close_file(self) -> None:
        if self._opened:
            self._opened[0].close()
        self._opened = None

    def _sighting(self) -> Sighting | None:
        with suppress(BadFile):
            return sighting(self._path, self._path)
        return None


def _write_as_crawl(spare: SpareCopy, draft: Path) -> str:
    """Gives the name that it has been given."""
    spare.write_to(draft)
    with closing(CrawlFile(draft)) as file:
        now = datetime.now()
        title = with_remark(file.title(), f"as played here until {now.day} {now:%b, %H:%M}")
        file.set_display_name(title)
    return title
