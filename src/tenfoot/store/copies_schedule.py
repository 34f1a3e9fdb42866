"""When an open crawl is copied. Only a program that plays it makes copies, and it does so on another thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from threading import Thread
from time import time
from typing import TYPE_CHECKING

from tenfoot.engine.game import Game
from tenfoot.errors import BadFile
from tenfoot.store.crawl_file import CrawlFile

if TYPE_CHECKING:
    from tenfoot.store.copies import Copies

BETWEEN_COPIES_SECONDS = 600
BRIEF_SECONDS = 60
"""A crawl that was open for less, as by `tenfoot do`, is not copied merely because it is closed."""


class Copier:
    def __init__(self, game: Game, file: CrawlFile, data: Path | None) -> None:
        self._game, self._file, self._data = game, file, data
        self._place = file.path.absolute()
        self._opened = time()
        self._last_copied: float | None = None
        """When a copy was last begun. None until that has been looked up."""
        self._is_played = False
        """Whether there is play since then."""
        self._has_new_session = False
        self._has_written = False
        self._is_within = False
        self._thread: Thread | None = None
        self._trouble = self._told = ""

    def note_new(self) -> None:
        """A crawl that has just been begun has nothing to lose yet."""
        self._last_copied = time()

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[None]:
        """One of the file's, with the game up to date. An upgrade's copy is made before it, and any other after."""
        if self._is_within:
            yield
            return
        if write and not self._has_written:
            if self._file.is_of_earlier_format():
                self._copy(before_upgrade=True)
            self._has_written = True
        self._is_within = True
        try:
            with self._file.transaction(write=write):
                self._game.refresh()
                revision, session = self._file.revision, self._session()
                yield
        finally:
            self._is_within = False
        if self._file.revision != revision:
            self._is_played = True
            self._has_new_session |= self._session() > session
        if self._is_due() and not (self._thread and self._thread.is_alive()):
            self._begin()

    def new_trouble(self) -> str:
        """Why the last copy failed, the first time that this is asked. It is told again only after one has worked."""
        untold, self._told = "" if self._told else self._trouble, self._trouble
        return untold

    def close(self) -> None:
        """It waits for the last copy, since the caller may go on to move the file."""
        self._wait()
        if self._is_due() or (self._is_played and time() - self._opened > BRIEF_SECONDS):
            self._begin()
            self._wait()

    @cached_property
    def _copies(self) -> "Copies | None":
        """None for a crawl among the system's temporary files, unless the data folder is there too."""
        from tempfile import gettempdir  # These are slow to import, and a program that only reads needs neither.

        from tenfoot.store.copies import Copies

        copies = Copies(self._data)
        try:
            temporary = Path(gettempdir()).resolve()
        except OSError:
            return copies
        is_scratch = self._place.resolve().is_relative_to(temporary) and not copies.data.is_relative_to(temporary)
        return None if is_scratch else copies

    def _session(self) -> tuple[int, bool]:
        sessions = self._game.state.table.sessions
        return (sessions.number, sessions.closed) if sessions else (1, False)

    def _is_due(self) -> bool:
        if not (self._is_played and self._copies):
            return False
        if self._last_copied is None:
            latest = self._copies.latest(self._place, self._file.setup)
            self._last_copied = latest.made.timestamp() if latest else 0
        return self._has_new_session or abs(time() - self._last_copied) >= BETWEEN_COPIES_SECONDS

    def _begin(self) -> None:
        self._last_copied, self._is_played, self._has_new_session = time(), False, False
        thread = Thread(target=self._copy, name="copy", daemon=False)  # A program that is ending waits for it.
        try:
            thread.start()
            self._thread = thread
        except RuntimeError:  # Python is already shutting down.
            self._copy()

    def _wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _copy(self, *, before_upgrade: bool = False) -> None:
        from tenfoot.store.copies_retention import thin_out

        if not self._copies:
            return
        try:
            thin_out(self._copies, self._copies.keep(self._place, before_upgrade=before_upgrade))
            self._trouble = ""
        except BadFile as error:
            if self._place.exists():  # A crawl that has gone says so itself.
                self._trouble = f"Play is saved, but no copy of the crawl could be kept. {error}"
