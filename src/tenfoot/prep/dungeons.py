"""Checking a dungeon, and writing an import as TOML."""

from pathlib import Path

from tenfoot.crawl import Source, _named
from tenfoot.errors import BadFile
from tenfoot.formats.dungeon_check import Flaw, flaws
from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.formats.dungeons import read_dungeon
from tenfoot.formats.text import MAX_BYTES, write_new
from tenfoot.rulesets.coherence import missing_traps
from tenfoot.rulesets.loading import load_rules


def check_dungeon(source: Source, *, rules: Source = "old-school") -> list[Flaw]:
    """What is amiss in a dungeon, faults first. Its stock traps are looked up in `rules`.

    A file that cannot be read, or that names a room or table which it lacks, raises `BadFile`.
    """
    dungeon = read_dungeon(_named(source))
    unstocked = (problem.rpartition(": the rules ") for problem in missing_traps(load_rules(_named(rules)), dungeon))
    return [*(Flaw("fault", "reference", where, f"the rules {lack}") for where, _, lack in unstocked), *flaws(dungeon)]


def convert_dungeon(source: Source, out: Source) -> None:
    """Write a dungeon of any format as TOML that reads back the same. `out` must not exist yet."""
    text = dungeon_toml(read_dungeon(_named(source)))
    if len(text.encode()) + text.count("\n") > MAX_BYTES:  # Windows ends each line with two bytes.
        raise BadFile(f"{source}: as TOML it would pass the limit of {MAX_BYTES // 1_000_000} MB. Split it up.")
    write_new(Path(out), text)
