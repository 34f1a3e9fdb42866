"""Checking a dungeon, and writing one as TOML: an import, a new one from a seed, or a bare map stocked."""

from pathlib import Path
from secrets import randbelow

from tenfoot.crawl import Source, check_seed, name_or_path
from tenfoot.errors import BadFile
from tenfoot.formats.dungeon_check import Flaw, flaws, missing_tables
from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.formats.dungeons import read_dungeon
from tenfoot.formats.text import MAX_BYTES, write_new
from tenfoot.generator import generate, stock
from tenfoot.model.dungeon import Dungeon
from tenfoot.rulesets.coherence import missing_traps
from tenfoot.rulesets.loading import load_rules

_SEEDS_TO_CHOOSE_FROM = 1_000_000
"""Few enough that a seed can be read out to a friend."""


def check_dungeon(source: Source, *, rules: Source = "old-school") -> list[Flaw]:
    """What is amiss in a dungeon, faults first. Its stock traps are looked up in `rules`.

    A file that cannot be read, or that names a room or table which it lacks, raises `BadFile`.
    """
    dungeon, ruleset = read_dungeon(name_or_path(source)), load_rules(name_or_path(rules))
    unstocked = (problem.rpartition(": the rules ") for problem in missing_traps(ruleset, dungeon))
    lacking = [Flaw("fault", "reference", where, f"the rules {lack}") for where, _, lack in unstocked]
    return [*lacking, *missing_tables(dungeon, ruleset.tables), *flaws(dungeon)]


def convert_dungeon(source: Source, out: Source) -> None:
    """Write a dungeon of any format as TOML that reads back the same. `out` must not exist yet."""
    _write(read_dungeon(name_or_path(source)), out)


def generate_dungeon(out: Source, *, seed: int | None = None, rooms: int = 20) -> int:
    """Write a new dungeon as TOML, and give the seed that makes it. `out` must not exist yet."""
    seed = settled_seed(seed)
    _write(generate(seed, rooms), out)
    return seed


def stock_dungeon(source: Source, out: Source, *, seed: int | None = None) -> int:
    """Write a dungeon of any format as TOML with its empty rooms filled, and give the seed that fills them so."""
    seed = settled_seed(seed)
    _write(stock(read_dungeon(name_or_path(source)), seed), out)
    return seed


def settled_seed(seed: int | None) -> int:
    check_seed(seed)
    return randbelow(_SEEDS_TO_CHOOSE_FROM) if seed is None else seed


def _write(dungeon: Dungeon, out: Source) -> None:
    text = dungeon_toml(dungeon)
    if len(text.encode()) + text.count("\n") > MAX_BYTES:  # Windows ends each line with two bytes.
        limit = f"{MAX_BYTES // 1_000_000} MB"
        raise BadFile(f"{out}: as TOML this dungeon would pass the limit of {limit}. Split it up.")
    write_new(Path(out), text)
