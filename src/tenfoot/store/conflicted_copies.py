"""Notices the copy that a sync client leaves beside a crawl which was played on two computers at once."""

import os
import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from tenfoot.store.connections import as_it_lies
from tenfoot.store.errors import Damaged
from tenfoot.store.lineage import state_of
from tenfoot.store.spare_copy import SpareCopy


class ConflictedCopies:
    def __init__(self, path: Path) -> None:
        self._folder = path.parent
        # Each client has its own words for it, but all keep the name's start. Tenfoot numbers its own copies so: -2.
        stem, suffix = re.escape(path.stem), re.escape(path.suffix)
        self._name = re.compile(rf"{stem}(?!-[0-9]+{suffix}$)[-_ .(].*{suffix}")
        self._known = self._listed()

    def new(self, ours: SpareCopy) -> list[Path]:
        """Those that have turned up since the last call, with play that ours has not."""
        found = []
        for path in sorted(self._listed() - self._known):
            # One that cannot be read may still be arriving, so it is tried again.
            with suppress(sqlite3.Error, Damaged), closing(as_it_lies(path)) as db:
                db.execute("PRAGMA writable_schema = OFF")
                if ours.lacks_last_line(state_of(db)):
                    found.append(path)
                self._known.add(path)
        return found

    def pass_over(self, path: Path) -> None:
        self._known.add(path)

    def _listed(self) -> set[Path]:
        try:
            return {self._folder / name for name in os.listdir(self._folder) if self._name.fullmatch(name)}  # noqa: PTH208
        except OSError:
            return set()
