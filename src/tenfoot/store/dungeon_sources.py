"""Finds the dungeon that a user names: a file or folder, or else one of their library's."""

import os
from pathlib import Path

from tenfoot.formats.dungeon_value import DungeonValue
from tenfoot.formats.dungeons import import_dungeon, read_dungeon
from tenfoot.formats.file_names import plain_stem
from tenfoot.formats.imported import ImportedDungeon
from tenfoot.model.dungeon import Dungeon
from tenfoot.store.dungeon_file import DungeonFile
from tenfoot.store.dungeon_library import DungeonLibrary


def library_file(source: str | Path | DungeonValue, data: Path | None = None) -> DungeonFile | None:
    """The library's dungeon of this name, if no file has it. A `Path` is always a file."""
    if not isinstance(source, str) or source == "sample" or os.path.lexists(source):
        return None
    # A misspelt "crypt.toml" or "maps/crypt" should be told as a missing file.
    return None if {".", "/", "\\"} & set(source) else DungeonLibrary(data).file(plain_stem(source))


def dungeon_named(source: str | Path | DungeonValue) -> Dungeon:
    file = library_file(source)
    return file.dungeon if file else read_dungeon(source)


def dungeon_with_pictures(source: str | Path | DungeonValue) -> ImportedDungeon:
    file = library_file(source)
    return file.with_pictures() if file else import_dungeon(source)
