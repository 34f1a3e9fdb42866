"""Brings dungeons, adventures and maps into the user's library."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.crawl import DungeonSource, Source, dungeon_meant
from tenfoot.errors import Refused
from tenfoot.formats.dungeon_toml import completed
from tenfoot.formats.dungeon_value import NAME, DungeonValue
from tenfoot.formats.dungeons import import_dungeon, on_disk, path_and_pages
from tenfoot.formats.imported import ImportedDungeon, Picture
from tenfoot.formats.isolation import report_progress
from tenfoot.formats.level_maps import with_maps
from tenfoot.formats.pictures import MAX_PICTURE_BYTES, pdf_page_count, read_picture
from tenfoot.formats.source_forms import form_of
from tenfoot.formats.text import anchored, confined_to, encoding_notices, notify, read_bytes, read_opening
from tenfoot.model.dungeon import Dungeon, Level, Room
from tenfoot.store.dungeon_file import DungeonFile, ImportNotes
from tenfoot.store.dungeon_library import DungeonLibrary

_LONGEST_TITLE = 200


class DungeonImport(NamedTuple):
    """What is kept of a source."""

    imported: ImportedDungeon
    notes: ImportNotes


def add_dungeon(source: DungeonSource, *, maps: Sequence[Source] = (), data: Source | None = None) -> str:
    """Keep a dungeon or an adventure in the user's library, and give the name by which it can then be played.

    `maps` are pictures for its levels. If `source` is itself a picture, a dungeon of one room is begun on it.
    """
    read = read_source(dungeon_meant(source), [Path(one) for one in maps])
    for notice in read.notes.notices:
        notify(notice)
    return DungeonLibrary(None if data is None else Path(data)).add(*read).name


def read_source(source: str | Path | DungeonValue, maps: Sequence[Path] = ()) -> DungeonImport:
    """Its notices go into its notes."""
    path, pages = (Path(NAME), None) if isinstance(source, Mapping) else path_and_pages(source)
    with _notices() as notices:
        is_file = isinstance(source, str | Path) and source != "sample" and anchored(path).is_file()
        if is_file and form_of(read_opening(path)) == "picture":
            imported, maps = ImportedDungeon(blank_dungeon(path.stem)), [path, *maps]
        else:
            imported = import_dungeon(source)
        imported = with_maps(imported, _read_maps([one for one in maps if str(one) not in imported.picture_paths]))
    dungeon, book = imported.dungeon, imported.book
    titled = replace(dungeon, title=dungeon.title or path.stem[:_LONGEST_TITLE])
    chosen = "-".join(map(str, dict.fromkeys(pages or ())))
    notes = ImportNotes(book.name if book else path.name, chosen, pdf_page_count(*book) if book else 0, tuple(notices))
    return DungeonImport(imported._replace(dungeon=titled), notes)


def read_within(folder: Path, source: str | Path, maps: Sequence[Path] = ()) -> DungeonImport:
    """As `read_source`, for files that came from elsewhere and may name nothing outside their folder."""
    with confined_to(folder):
        return read_source(source, maps)


def blank_dungeon(title: str) -> Dungeon:
    """One room, from which the referee goes on in the editor or in play."""
    return completed(Dungeon(title=title[:_LONGEST_TITLE], rooms=(Room("1"),), partial=True))


def add_maps(file: DungeonFile, maps: Sequence[Path]) -> None:
    with _notices() as notices:
        pictures = _read_maps(maps)
    with file.transaction(write=True), encoding_notices(notices.append):
        mapped = with_maps(ImportedDungeon(file.dungeon), pictures)
        for picture in mapped.pictures:
            file.add_picture(picture)
        file.change(mapped.dungeon, "added a map" if len(pictures) == 1 else "added maps")
        file.set_notes(replace(file.notes(), notices=(*file.notes().notices, *notices)))


def read_book_again(path: Path, pages: str) -> DungeonImport:
    """These pages of the PDF that a library dungeon came from, or with none, the whole of it."""
    if not (book := DungeonFile(path).book()):
        raise Refused("This dungeon was not read from a PDF, so it has no pages to choose.", code="unavailable")
    with on_disk(book) as pdf:
        imported, notes = read_source(f"{pdf}#{pages}" if pages.strip() else pdf)
    return DungeonImport(imported._replace(book=None), notes)


def replace_key(file: DungeonFile, read: DungeonImport) -> None:
    """Put what was read again in the dungeon's place, as one change that can be undone. Its levels keep their maps."""
    new = read.imported.dungeon
    with file.transaction(write=True):
        levels = {level.number: level for level in new.levels}
        for old in file.dungeon.levels:
            if old.picture:
                levels[old.number] = replace(levels.get(old.number, Level(old.number)), picture=old.picture)
        summary = f"read {f'pages {read.notes.pages}' if read.notes.pages else 'the whole'} of the PDF again"
        file.change(replace(new, levels=tuple(levels.values())), summary)
        file.set_notes(read.notes)


def _read_maps(paths: Sequence[Path]) -> list[tuple[str, Picture]]:
    """Each with its file's name."""
    pictures = []
    for done, path in enumerate(paths):
        report_progress("Reading maps", done, len(paths))
        pictures.append((path.name, read_picture(str(path), read_bytes(path, MAX_PICTURE_BYTES))))
    report_progress("Reading maps", len(paths), len(paths))
    return pictures


@contextmanager
def _notices() -> Iterator[list[str]]:
    notices: list[str] = []
    with encoding_notices(notices.append):
        yield notices
