"""Gathers all that is left of a crawl, from its file and then from its copies."""

import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from tenfoot.engine.history import Setup
from tenfoot.store.copies import Copies, KeptCopy
from tenfoot.store.opening import CRAWL
from tenfoot.store.recovery.remains import Remains
from tenfoot.store.recovery.standing_lines import StandingLines
from tenfoot.store.side_files import settle_side_files, side_files

_PICTURE_NAME = re.compile(rb"[0-9a-f]{32}\.(?:png|jpg)")


class Gathered:
    def __init__(self, path: Path, copies: Copies) -> None:
        self.remains = Remains(_bytes_of(path))
        self.standing = StandingLines(self.remains)
        self.setup = _setup_in(self.remains)
        self.from_copies: set[int] = set()
        """The numbers of the lines that only a copy had."""
        self.copies_used: list[KeptCopy] = []
        for copy, is_own in self._copies_to_try(path, copies):
            if self.copies_used and self.setup and not (self.standing.has_gaps or self.missing_pictures()):
                break
            with suppress(OSError, msgspec.DecodeError):
                self._fill_from(copy, is_own=is_own)

    def missing_pictures(self) -> set[str]:
        bodies = (self.remains.setup, *(line.found.body for line in self.standing.lines.values()))
        named = {name.decode() for body in bodies for name in _PICTURE_NAME.findall(body)}
        return named - self.remains.pictures.keys()

    def _copies_to_try(self, path: Path, copies: Copies) -> Iterator[tuple[KeptCopy, bool]]:
        """The latest first, and the file's own before those of crawls that began as it did."""
        own = copies.of(path)
        yield from ((copy, True) for copy in own)
        if self.setup:
            yield from ((copy, False) for copy in copies.of_setup(self.setup) if copy not in own)

    def _fill_from(self, copy: KeptCopy, *, is_own: bool) -> None:
        ours, theirs = self.remains, Remains(copy.path.read_bytes())
        lines = StandingLines(theirs)
        if not (theirs.setup == ours.setup if self.setup else self._may_have_its_setup(lines)):
            return
        if not self.setup:
            ours.setup, self.setup = theirs.setup, _setup_in(theirs)
        # A later copy has had its say on how the history goes on, so an earlier one only fills what that confirms.
        self.from_copies.update(self.standing.fill_from(lines, may_go_on=is_own and not self.copies_used))
        ours.pictures = theirs.pictures | ours.pictures
        if is_own:
            ours.name, ours.library_dungeon = ours.name or theirs.name, ours.library_dungeon or theirs.library_dungeon
        self.copies_used.append(copy)

    def _may_have_its_setup(self, copy: StandingLines) -> bool:
        """Another crawl may once have had this file's name."""
        return self.standing.shared_with(copy) >= 0 or not self.standing.lines.keys() & copy.lines.keys()


def _bytes_of(path: Path) -> bytes:
    """If a crash has left a line half written, that is rolled back, but in a scratch copy."""
    journal = side_files(path.resolve())[0]
    if not journal.is_file():
        return path.read_bytes()
    with TemporaryDirectory() as folder:
        scratch = shutil.copyfile(path, Path(folder, "crawl"))
        with suppress(OSError, sqlite3.Error):
            shutil.copyfile(journal, side_files(scratch)[0])
            settle_side_files(scratch, CRAWL.tables)
        return scratch.read_bytes()


def _setup_in(remains: Remains) -> Setup | None:
    with suppress(msgspec.DecodeError, UnicodeDecodeError):
        return msgspec.json.decode(remains.setup, type=Setup)
    return None
