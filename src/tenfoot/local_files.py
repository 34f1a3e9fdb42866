"""Reads for the engine, which does no I/O, whatever a line names."""

from collections.abc import Sequence
from pathlib import Path

from tenfoot.engine.bestiaries import Bestiaries
from tenfoot.engine.history import Setup
from tenfoot.formats.slow_work import is_large, perhaps_slow
from tenfoot.model.dungeon import Describable, Dungeon
from tenfoot.model.edits import Edit
from tenfoot.model.monsters import Monster
from tenfoot.model.orders import ChangeRules
from tenfoot.model.party import Character
from tenfoot.model.tables import Linked
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.store.library import Library
from tenfoot.store.local_dungeons import LocalDungeons
from tenfoot.store.pictures import MemoryPictures, PictureStore

# The readers are imported where they are used, so that `tenfoot do` starts quickly.


class LocalFiles:
    def __init__(self, setup: Setup, data: Path | None = None, pictures: PictureStore | None = None) -> None:
        self._setup, self._data = setup, data
        self.dungeons = LocalDungeons(data, pictures or MemoryPictures())
        self._library: Bestiaries | None = None

    def bestiary(self, source: str) -> tuple[str, Sequence[Monster], Sequence[str]]:
        from tenfoot.formats.bestiaries import read_bestiary

        bestiary = perhaps_slow(source, read_bestiary, Path(source), is_slow=is_large(source))
        return Path(source).stem, bestiary.monsters, bestiary.notes

    def library(self, *, afresh: bool) -> Bestiaries:
        if afresh or self._library is None:
            self._library = Library(self._data).bestiaries()
        return self._library

    def table(self, source: str) -> Linked:
        from tenfoot.formats.tables import read_table_with_calls

        return Linked(*perhaps_slow(source, read_table_with_calls, Path(source), is_slow=is_large(source)))

    def party(self, rules: Ruleset, source: str) -> list[Character]:
        from tenfoot.rulesets.loading import load_party

        return load_party(rules, source)

    def revised(self, part: Describable, key: str, value: str) -> Describable:
        from tenfoot.formats.details import revised

        return revised(part, key, value)

    def edited(self, dungeon: Dungeon, edits: Sequence[Edit]) -> tuple[Dungeon, str]:
        from tenfoot.formats.editing import edited

        return edited(dungeon, edits)

    def amended(self, rules: Ruleset, order: ChangeRules, dungeons: Sequence[Dungeon]) -> tuple[Ruleset, str, str]:
        from tenfoot.rulesets.amending import amended

        arguments = rules, order, self._setup.rules, *dungeons
        return perhaps_slow(order.source, amended, *arguments, is_slow=is_large(order.source))
