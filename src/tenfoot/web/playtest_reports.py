"""The reports of a crawl's playtests, kept in the data folder."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from tenfoot.playtest import summary
from tenfoot.playtest.report import Report
from tenfoot.web.folder import Folder, explained


class SavedReport(Struct, frozen=True):
    made: datetime
    style: str
    extent: str
    findings: str
    house_rules: str

    @property
    def name(self) -> str:
        return f"{self.made:%Y-%m-%d-%H%M%S-%f}"


class SavedReports:
    """Each is a page of HTML, beside a file of JSON that lists it."""

    def __init__(self, folder: Folder, crawl: str, seed: int) -> None:
        """`crawl` is its name in links. The seed tells apart two files of one name from outside the data folder."""
        self._folder = folder
        self._path = folder.path / "playtests" / f"{crawl}-{seed}"

    def keep(self, report: Report) -> None:
        first, *others = report.results
        lines = [summary.changes(first, other) for other in others] or [summary.torches(first), summary.endings(first)]
        changes = " ".join(summary.rule_changes(report))
        saved = SavedReport(datetime.now().astimezone(), first.style, summary.extent(report), "\n".join(lines), changes)
        self._write(self.page(saved), report.html().encode())
        self._write(self._listing(saved), msgspec.json.encode(saved))

    def newest_first(self) -> list[SavedReport]:
        """One whose files have been damaged or removed by hand is left out."""
        found = []
        for path in self._path.glob("*.json"):
            with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
                found.append(msgspec.json.decode(path.read_bytes(), type=SavedReport))
        whole = (saved for saved in found if self.page(saved).is_file())
        return sorted(whole, key=lambda saved: saved.made.timestamp(), reverse=True)

    def page(self, saved: SavedReport) -> Path:
        return self._path / f"{saved.name}.html"

    def remove(self, saved: SavedReport) -> None:
        with explained(self._folder.path):
            self._listing(saved).unlink(missing_ok=True)
            self.page(saved).unlink(missing_ok=True)

    def _listing(self, saved: SavedReport) -> Path:
        return self._path / f"{saved.name}.json"

    def _write(self, path: Path, content: bytes) -> None:
        with self._folder.draft() as draft:
            self._path.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(content)
            draft.replace(path)
