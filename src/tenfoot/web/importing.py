"""Puts what the start page sends into the library of dungeons.

All reading is done in another process, for even a thread of this one would slow the taps at every table.
"""

from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.errors import BadFile
from tenfoot.formats.dungeon_zip import dungeon_zip
from tenfoot.formats.imported import ImportedDungeon
from tenfoot.formats.isolation import isolated
from tenfoot.formats.slow_work import LARGE_BYTES, apart_if
from tenfoot.formats.source_forms import form_of
from tenfoot.formats.text import confined_to, read_opening
from tenfoot.prep import library
from tenfoot.store.dungeon_file import DungeonFile, ImportNotes
from tenfoot.web.folder import Folder
from tenfoot.web.new_crawl import GENERATED, dungeon_called
from tenfoot.web.saved_crawls import name_of_copy

MAX_IMPORT_SECONDS = 600
"""For a source with all its maps. Each PDF or picture has its own, shorter limit."""


class Received(NamedTuple):
    """Files that were sent together."""

    folder: Path
    names: list[str]
    pages: str = ""


class DungeonToEdit(Struct, forbid_unknown_fields=True):
    dungeon: str | None = None
    """An added file's name, sample, generated, or null for a blank one."""
    rooms: int = 20
    seed: int | None = None


def import_files(folder: Folder, received: Received) -> DungeonFile:
    """The pictures among them become maps of the one that is not."""
    pictures = [name for name in received.names if form_of(read_opening(received.folder / name)) == "picture"]
    source, *others = [name for name in received.names if name not in pictures] or [pictures.pop(0)]
    if others:
        mend = "Send one adventure at a time, with its maps, or put its notes in one folder."
        raise BadFile(f"{others[0]}: it is not a picture, so it cannot be a map for {source}. {mend}")
    chosen = f"{source}#{received.pages}" if received.pages.strip() else Path(source)
    read = isolated(source, library.read_within, seconds=MAX_IMPORT_SECONDS)
    return folder.dungeons.add(*read(received.folder, chosen, [Path(name) for name in pictures]))


def add_maps(file: DungeonFile, received: Received) -> DungeonFile:
    with confined_to(received.folder):
        library.add_maps(file, [Path(name) for name in received.names])
    return file


def read_pages(file: DungeonFile, pages: str) -> None:
    read = isolated(file.notes().source, library.read_book_again, seconds=MAX_IMPORT_SECONDS)
    library.replace_key(file, read(file.path, pages))


def copy_to_edit(folder: Folder, choice: DungeonToEdit) -> DungeonFile:
    """The editor works on the library's dungeons, so any other is first copied there."""
    if choice.dungeon is None:
        return folder.dungeons.add(ImportedDungeon(library.blank_dungeon("A new dungeon")), ImportNotes())
    imported = dungeon_called(folder, choice.dungeon, choice.seed, choice.rooms)
    if choice.dungeon == GENERATED:
        return folder.dungeons.add(imported, ImportNotes())
    titled = replace(imported.dungeon, title=imported.dungeon.title or Path(choice.dungeon).stem)
    source = "" if choice.dungeon == "sample" else choice.dungeon
    return folder.dungeons.add(imported._replace(dungeon=titled), ImportNotes(source))


def copy_dungeon(folder: Folder, original: DungeonFile) -> DungeonFile:
    """The copy begins as the original now stands, with nothing to undo."""
    with original.transaction(write=False):
        (dungeon, pictures, *_), book, notes = original.with_pictures(), original.book(), original.notes()
    title = name_of_copy(dungeon.title, {one.title for one in folder.dungeons.listed()})
    return folder.dungeons.add(ImportedDungeon(replace(dungeon, title=title), pictures, book), notes)


def exported(folder: Folder, file: DungeonFile) -> tuple[str, bytes]:
    """Its title, and a zip of it with its pictures."""
    is_slow = file.path.stat().st_size > LARGE_BYTES
    return apart_if(is_slow, file.name, _zipped, file.path, within=folder.files)


def _zipped(path: Path) -> tuple[str, bytes]:
    imported = DungeonFile(path).with_pictures()
    return imported.dungeon.title, dungeon_zip(imported)
