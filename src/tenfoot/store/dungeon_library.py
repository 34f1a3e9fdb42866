"""The user's library of dungeons: a folder with a `DungeonFile` for each, and a bin."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Literal

from tenfoot.errors import BadFile
from tenfoot.formats.data_folder import data_folder
from tenfoot.formats.file_names import plain_stem
from tenfoot.formats.imported import ImportedDungeon, SourcePdf
from tenfoot.formats.text import reason
from tenfoot.model.state import Site
from tenfoot.store.crawl_file import CrawlFile
from tenfoot.store.creating import NameTaken
from tenfoot.store.dungeon_file import DungeonFile, ImportNotes
from tenfoot.store.dungeon_summary import DungeonSummary, summary_of
from tenfoot.store.moving import move
from tenfoot.store.naming import is_free, numbered
from tenfoot.store.opening import DUNGEON, sighting
from tenfoot.store.writing import make_folder

SUFFIX = ".dungeon"

DungeonPlace = Literal["dungeons", "bin"]

_file_at = lru_cache(maxsize=32)(DungeonFile)
"""Each remembers its dungeon, and checks at every use that the file has not changed."""


class DungeonLibrary:
    def __init__(self, data: Path | None = None) -> None:
        """`data` is the folder of the user's crawls and files."""
        data = data or data_folder()
        self._places: dict[DungeonPlace, Path] = {"dungeons": data / "dungeons", "bin": data / "bin" / "dungeons"}

    def paths(self, place: DungeonPlace = "dungeons") -> dict[str, Path]:
        """Each dungeon's file, by its name in links."""
        return {path.stem: path for path in sorted(self._places[place].glob(f"*{SUFFIX}")) if path.is_file()}

    def file(self, name: str) -> DungeonFile | None:
        """The dungeon with this name in links."""
        path = self.paths().get(name)
        return _file_at(path) if path else None

    def listed(self, place: DungeonPlace = "dungeons") -> list[DungeonSummary]:
        """The last changed comes first."""
        seen = {path: found for path in self.paths(place).values() if (found := sighting(path, path))}
        return [summary_of(path) for path in sorted(seen, key=lambda path: -seen[path].changed)]

    def origin_of(self, crawl: CrawlFile, site: Site | None = None) -> DungeonFile | None:
        """The dungeon that a crawl was begun from, or that one of its later sites was, while the library has it."""
        if wanted := site.source if site else crawl.library_dungeon():
            for file in map(DungeonFile, self.paths().values()):
                with suppress(BadFile):
                    if file.id == wanted:
                        return file
        return None

    def book_of(self, crawl: CrawlFile, site: Site | None = None) -> SourcePdf | None:
        """The PDF that a crawl's dungeon was read from, while the library has it."""
        origin = self.origin_of(crawl, site)
        return origin.book() if origin else None

    def add(self, imported: ImportedDungeon, notes: ImportNotes) -> DungeonFile:
        """It is named after its title, with a number if another has that name."""
        while True:
            with suppress(NameTaken):  # By another program, in the meantime.
                return DungeonFile.create(self._free(imported.dungeon.title, "dungeons"), imported, notes)

    def move(self, path: Path, to: DungeonPlace) -> str:
        """Gives its name there, which changes only if a file that was put there by hand is in the way."""
        target = self._folder(to) / path.name
        target = target if is_free(target) else self._free(path.stem, to)
        move(path, target, DUNGEON)
        return target.stem

    def _free(self, title: str, place: DungeonPlace) -> Path:
        """A name that is in the bin is not given again, so that its dungeon can come back to it."""
        taken = {name for place in self._places for name in self.paths(place)}
        paths = numbered(self._folder(place), plain_stem(title) or "dungeon", SUFFIX)
        return next(path for path in paths if path.stem not in taken and is_free(path))

    def _folder(self, place: DungeonPlace) -> Path:
        folder = self._places[place]
        try:
            make_folder(folder)
        except OSError as error:
            raise BadFile(f"{folder}: it cannot be made ({reason(error)}). Choose another data folder.") from None
        return folder
