"""Making a dungeon from a seed, and stocking a bare map."""

from pathlib import Path
from secrets import randbelow

from tenfoot.crawl import Source, _named
from tenfoot.errors import BadFile, Refused
from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.formats.dungeons import read_dungeon
from tenfoot.formats.text import MAX_BYTES, write_new
from tenfoot.generator import generate, stock

_SEEDS_TO_CHOOSE_FROM = 1_000_000
"""Few enough that a seed can be read out to a friend."""


def generate_dungeon(out: Source, *, seed: int | None = None, rooms: int = 20) -> int:
    """Write a new dungeon as TOML, and give the seed that makes it. `out` must not exist yet."""
    seed = _settled(seed)
    write_new(Path(out), dungeon_toml(generate(seed, rooms)))
    return seed


def stock_dungeon(source: Source, out: Source, *, seed: int | None = None) -> int:
    """Write a dungeon of any format as TOML with its empty rooms filled, and give the seed that fills them so."""
    seed = _settled(seed)
    text = dungeon_toml(stock(read_dungeon(_named(source)), seed))
    if len(text.replace("\n", "\r\n").encode()) > MAX_BYTES:  # As Windows would write it.
        raise BadFile(f"{source}: once stocked it would pass the limit of {MAX_BYTES // 1_000_000} MB. Split it up.")
    write_new(Path(out), text)
    return seed


def _settled(seed: int | None) -> int:
    if seed is not None and abs(seed) >= 2**63:
        raise Refused("A seed has at most 18 digits.")
    return randbelow(_SEEDS_TO_CHOOSE_FROM) if seed is None else seed
