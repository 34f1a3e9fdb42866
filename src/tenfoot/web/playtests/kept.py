"""The reports of playtests, kept in the data folder."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from tenfoot.web.folder import Folder, explained
from tenfoot.web.playtests.work import FinishedPlaytest, ReportRequest


def name_at(made: datetime) -> str:
    return f"{made:%Y-%m-%d-%H%M%S-%f}"


class SavedReport(Struct, frozen=True):
    made: datetime
    style: str
    extent: str
    findings: str
    house_rules: str
    title: str = ""
    asked: ReportRequest | None = None
    """What a dungeon's report is of."""
    setting: str = ""
    value: str = ""
    """The setting that was tuned, and the value that came nearest."""

    @property
    def name(self) -> str:
        return name_at(self.made)


class SavedReports:
    """Each is a file of HTML, beside a file of JSON that lists it."""

    def __init__(self, folder: Folder, path: Path) -> None:
        self._folder, self.path = folder, path

    @classmethod
    def of_house_rules(cls, folder: Folder, crawl: str, seed: int) -> "SavedReports":
        """`crawl` is its name in links. The seed tells apart two files of one name from outside the data folder."""
        return cls(folder, folder.path / "playtests" / f"{crawl}-{seed}")

    @classmethod
    def of_ruleset(cls, folder: Folder, name: str) -> "SavedReports":
        return cls(folder, folder.path / "playtests" / "rulesets" / name)

    @classmethod
    def of_dungeons(cls, folder: Folder) -> "SavedReports":
        return cls(folder, folder.path / "reports")

    def keep(self, made: datetime, report: FinishedPlaytest, asked: ReportRequest | None) -> None:
        words = report.style, report.extent, report.findings, report.house_rules, report.title
        saved = SavedReport(made, *words, asked, report.setting, report.value)
        self._folder.write(self.page(saved), report.page.encode())
        self._folder.write(self._listing(saved), msgspec.json.encode(saved))

    def named(self, name: str | None) -> SavedReport | None:
        """With no name, the newest."""
        return next((saved for saved in self.newest_first() if name in (None, saved.name)), None)

    def newest_first(self) -> list[SavedReport]:
        """One whose files have been damaged or removed by hand is left out."""
        found = []
        for path in self.path.glob("*.json"):
            with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
                found.append(msgspec.json.decode(path.read_bytes(), type=SavedReport))
        whole = (saved for saved in found if self.page(saved).is_file())
        return sorted(whole, key=lambda saved: saved.made.timestamp(), reverse=True)

    def page(self, saved: SavedReport) -> Path:
        return self.path / f"{saved.name}.html"

    def remove(self, saved: SavedReport) -> None:
        with explained(self._folder.path):
            self._listing(saved).unlink(missing_ok=True)
            self.page(saved).unlink(missing_ok=True)

    def _listing(self, saved: SavedReport) -> Path:
        return self.path / f"{saved.name}.json"
