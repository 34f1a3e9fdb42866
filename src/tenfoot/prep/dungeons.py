"""Checking a dungeon, and writing one as TOML: an import, a new one from a seed, or a bare map stocked."""

from collections.abc import Mapping
from pathlib import Path
from secrets import randbelow
from typing import Any

from tenfoot.crawl import DungeonSource, Source, check_seed, dungeon_meant, name_or_path
from tenfoot.errors import BadFile
from tenfoot.formats.dungeon_check import Flaw, flaws, missing_tables, unstocked_traps
from tenfoot.formats.dungeon_value import NAME, dungeon_as_value
from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.formats.dungeon_zip import dungeon_zip, fits_in_toml
from tenfoot.formats.imported import ImportedDungeon
from tenfoot.formats.text import MAX_BYTES, notify, write_new
from tenfoot.generator import generate, stock
from tenfoot.rulesets.loading import load_rules
from tenfoot.store.dungeon_sources import dungeon_named, dungeon_with_pictures
from tenfoot.words import listing

_SEEDS_TO_CHOOSE_FROM = 1_000_000
"""Few enough that a seed can be read out to a friend."""


def check_dungeon(source: DungeonSource, *, rules: Source = "old-school") -> list[Flaw]:
    """What is amiss in a dungeon, faults first. Its stock traps are looked up in `rules`.

    A file that cannot be read, or that names a room or table which it lacks, raises `BadFile`.
    """
    dungeon, ruleset = dungeon_named(dungeon_meant(source)), load_rules(name_or_path(rules))
    return [*unstocked_traps(dungeon, ruleset.traps.stock), *missing_tables(dungeon, ruleset.tables), *flaws(dungeon)]


def convert_dungeon(source: DungeonSource, out: Source) -> None:
    """Write a dungeon of any format so that it reads back the same. `out` must not exist yet.

    It is written as TOML, with any pictures beside it. If `out` ends in .zip, that one file holds them all.
    """
    _write(dungeon_with_pictures(dungeon_meant(source)), out)


def generate_dungeon(out: Source, *, seed: int | None = None, rooms: int = 20) -> int:
    """Write a new dungeon as TOML, and give the seed that makes it. `out` must not exist yet."""
    seed = settled_seed(seed)
    _write(ImportedDungeon(generate(seed, rooms)), out)
    return seed


def dungeon_from_seed(seed: int, *, rooms: int = 20) -> dict[str, Any]:
    """The dungeon that `generate_dungeon` would write, as a value with the keys of that file."""
    check_seed(seed)
    return dungeon_as_value(generate(seed, rooms))


def stock_dungeon(source: DungeonSource, out: Source, *, seed: int | None = None) -> int:
    """Write a dungeon of any format as TOML with its empty rooms filled, and give the seed that fills them so."""
    seed = settled_seed(seed)
    bare = dungeon_with_pictures(dungeon_meant(source))
    if bare.dungeon.partial:
        called = NAME if isinstance(source, Mapping) else source
        notify(f"{called}: its rooms are keyed by their own book, so nothing was added to them.")
    _write(bare._replace(dungeon=stock(bare.dungeon, seed)), out)
    return seed


def settled_seed(seed: int | None) -> int:
    check_seed(seed)
    return randbelow(_SEEDS_TO_CHOOSE_FROM) if seed is None else seed


def _write(imported: ImportedDungeon, out: Source) -> None:
    path = Path(out)
    if path.suffix.lower() == ".zip":
        write_new(path, dungeon_zip(imported))
        return
    text = dungeon_toml(imported.dungeon)
    if not fits_in_toml(text):
        limit, mend = f"{MAX_BYTES // 1_000_000} MB", f"Split it up, or write it to {path.stem}.zip."
        raise BadFile(f"{out}: as TOML this dungeon would pass the limit of {limit}. {mend}")
    write_new(path, text)
    for picture in imported.pictures:
        if not path.with_name(picture.name).exists():  # If it does, it is the same, for its name is its digest.
            write_new(path.with_name(picture.name), picture.data)
    if imported.pictures:
        notify(f"{path.name}: keep it with {listing(one.name for one in imported.pictures)}, which it names as maps.")
