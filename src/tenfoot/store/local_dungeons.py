"""Reads and makes the dungeons that a crawl visits."""

import os
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from tenfoot.engine.visits import SAMPLE, FoundDungeon
from tenfoot.errors import BadFile, Refused
from tenfoot.formats.imported import ImportedDungeon
from tenfoot.formats.slow_work import MANY_ROOMS, is_large, perhaps_slow
from tenfoot.model.dungeon import Dungeon
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.store.pictures import PictureStore

# The readers and the generator are imported where they are used, so that `tenfoot do` starts quickly.


class LocalDungeons:
    """A `DungeonFinder` for this computer's files and library."""

    def __init__(self, data: Path | None, pictures: PictureStore) -> None:
        self._data, self._pictures = data, pictures

    def source_of(self, name: str) -> str:
        """A digest, since a crawl's file may be passed round and a path may name its owner."""
        from tenfoot.formats.text import anchored

        with suppress(OSError, ValueError):
            path = name if name == SAMPLE else os.path.normcase(anchored(Path(name)).resolve())
            return blake2b(os.fsencode(path), digest_size=12).hexdigest()
        return ""

    def is_file(self, name: str) -> bool:
        from tenfoot.formats.dungeons import path_and_pages
        from tenfoot.formats.text import anchored

        with suppress(OSError, ValueError):
            return name == SAMPLE or os.path.lexists(anchored(path_and_pages(name)[0]))
        return False

    def from_file(self, name: str) -> FoundDungeon:
        from tenfoot.formats.dungeons import import_dungeon, path_and_pages

        path, _ = path_and_pages(name)
        imported = perhaps_slow(name, import_dungeon, name, is_slow=is_large(path))
        return FoundDungeon(self._kept(imported), self.source_of(name), path.stem)

    def library_names(self) -> dict[str, str]:
        from tenfoot.store.dungeon_library import DungeonLibrary

        listed = DungeonLibrary(self._data).listed()
        return {words: one.name for one in reversed(listed) for words in (one.name, one.title)}

    def from_library(self, name: str) -> FoundDungeon:
        from tenfoot.store.dungeon_library import DungeonLibrary

        if (file := DungeonLibrary(self._data).file(name)) is None:
            raise Refused(f'The library has no dungeon "{name}".', code="unknown_name")
        return FoundDungeon(self._kept(file.with_pictures()), file.id, name)

    def generated(self, seed: int, rooms: int, level: int) -> Dungeon:
        from tenfoot.generator import generate

        return perhaps_slow("The new dungeon", generate, seed, rooms, level, is_slow=rooms > MANY_ROOMS)

    def stocked(self, dungeon: Dungeon, seed: int) -> Dungeon:
        from tenfoot.generator import stock

        return perhaps_slow(dungeon.shown_title, stock, dungeon, seed, is_slow=len(dungeon.rooms) > MANY_ROOMS)

    def check(self, rules: Ruleset, dungeon: Dungeon, called: str) -> None:
        from tenfoot.rulesets.coherence import missing_traps

        if missing := list(missing_traps(rules, dungeon)):
            raise BadFile("\n".join(f"{called}: {problem}" for problem in missing))

    def _kept(self, imported: ImportedDungeon) -> Dungeon:
        for picture in imported.pictures:
            self._pictures.add_picture(picture)
        return imported.dungeon
