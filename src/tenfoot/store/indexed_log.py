"""The log from a point onward. Each viewer's index is kept in the crawl's file, so that later programs have it too."""

from contextlib import suppress

import msgspec

from tenfoot.engine.history import Journal
from tenfoot.errors import BadFile
from tenfoot.model.viewer import Viewer
from tenfoot.store.crawl_file import CrawlFile
from tenfoot.views.entries import Entry
from tenfoot.views.following import LogIndex, LogPoint, LogReader

MOST_INDEXES = 16
"""The latest are kept. Each taking of a seat makes another viewer."""


class IndexedLog:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._file = journal if isinstance(journal, CrawlFile) else None
        self._unsaved: dict[Viewer, LogIndex] = {}
        """Those of a crawl that is in memory, or in a file that could not be written to."""

    def after(self, point: str, viewer: Viewer, last: int | None) -> list[Entry]:
        with self._journal.transaction(write=False):
            index = self._unsaved.get(viewer) or self._saved().get(viewer) or LogIndex()
            reader = LogReader(self._journal, viewer, index)
            entries, better = reader.entries_after(LogPoint.read(point), last), reader.new_index
        if better:
            self._keep(viewer, better)
        return entries

    def _keep(self, viewer: Viewer, index: LogIndex) -> None:
        self._unsaved[viewer] = index
        if self._file:
            with suppress(BadFile):
                others = [pair for pair in self._saved().items() if pair[0] != viewer]
                self._file.set_log_indexes(msgspec.json.encode([(viewer, index), *others][:MOST_INDEXES]).decode())
                del self._unsaved[viewer]

    def _saved(self) -> dict[Viewer, LogIndex]:
        """What cannot be read is passed over, since the lines can make it again."""
        text = self._file.log_indexes() if self._file else ""
        with suppress(msgspec.DecodeError):
            return dict(msgspec.json.decode(text, type=list[tuple[Viewer, LogIndex]]))
        return {}
