"""Keeps each viewer's index of the log in the crawl's file, so that no later program need read the whole log."""

from contextlib import suppress

import msgspec

from tenfoot.engine.history import Journal
from tenfoot.errors import BadFile
from tenfoot.model.viewer import Viewer
from tenfoot.store.crawl_file import CrawlFile
from tenfoot.views.following import LogIndex


class LogIndexes:
    def __init__(self, journal: Journal) -> None:
        self._file = journal if isinstance(journal, CrawlFile) else None
        self._unsaved: dict[Viewer, LogIndex] = {}
        """Those of a crawl that is in memory, or in a file that could not be written to."""

    def of(self, viewer: Viewer) -> LogIndex:
        return self._unsaved.get(viewer) or self._saved().get(viewer) or LogIndex()

    def keep(self, viewer: Viewer, index: LogIndex) -> None:
        self._unsaved[viewer] = index
        if self._file:
            with suppress(BadFile):
                indexes = self._saved() | {viewer: index}
                self._file.set_log_indexes(msgspec.json.encode(list(indexes.items())).decode())
                del self._unsaved[viewer]

    def _saved(self) -> dict[Viewer, LogIndex]:
        """What cannot be read is passed over, since the lines can make it again."""
        text = self._file.log_indexes() if self._file else ""
        with suppress(msgspec.DecodeError):
            return dict(msgspec.json.decode(text, type=list[tuple[Viewer, LogIndex]]))
        return {}
