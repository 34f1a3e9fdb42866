"""What a list of the library says of each dungeon."""

from pathlib import Path

from msgspec import Struct

from tenfoot.errors import TenfootError
from tenfoot.formats.level_maps import level_numbers
from tenfoot.store.dungeon_file import DungeonFile
from tenfoot.store.file_cache import FileCache
from tenfoot.words import count, listing


class DungeonSummary(Struct, frozen=True):
    name: str
    """Its name in links and on the command line."""
    title: str
    rooms: int = 0
    levels: int = 0
    monsters: int = 0
    """The kinds that its rooms or its bestiary have."""
    tables: int = 0
    maps: int = 0
    partial: bool = False
    source: str = ""
    pages: str = ""
    page_count: int = 0
    notices: tuple[str, ...] = ()
    trouble: str = ""
    """Why it cannot be opened, if it cannot."""

    @property
    def contents(self) -> str:
        numbers = {"room": self.rooms, "monster": self.monsters, "table": self.tables, "map": self.maps}
        return listing(count(number, thing) for thing, number in numbers.items() if number) or "no rooms"


def summary_of(path: Path) -> DungeonSummary:
    try:
        return _SUMMARIES.of(path)
    except TenfootError as error:
        return DungeonSummary(path.stem, path.stem, trouble=str(error))


def _read(path: Path) -> DungeonSummary:
    file = DungeonFile(path)
    with file.transaction(write=False):
        dungeon, notes = file.dungeon, file.notes()
    met = (group.monster for room in dungeon.rooms for group in room.groups)
    return DungeonSummary(
        file.name,
        dungeon.title or file.name,
        rooms=sum(room.kind == "room" for room in dungeon.rooms),
        levels=len(level_numbers(dungeon)),
        monsters=len({name.casefold() for name in (*dungeon.monsters, *met)}),
        tables=len(dungeon.tables),
        maps=sum(level.picture is not None for level in dungeon.levels),
        partial=dungeon.partial,
        source=notes.source,
        pages=notes.pages,
        page_count=notes.page_count,
        notices=notes.notices,
    )


_SUMMARIES = FileCache(_read)
