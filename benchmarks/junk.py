"""How long each reader takes to refuse 5 MB of junk TOML, JSON or YAML, in seconds on the processor."""

import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from tenfoot.errors import TenfootError
from tenfoot.formats.bestiaries import read_bestiary
from tenfoot.formats.dungeons import read_dungeon
from tenfoot.formats.tables import read_table_with_calls
from tenfoot.formats.text import MAX_BYTES
from tenfoot.rulesets.loading import load_party, load_rules
from tenfoot.rulesets.prices import with_prices

READERS: dict[str, Callable[[Path], object]] = {
    "dungeon": read_dungeon,
    "rules": load_rules,
    "party": lambda path: load_party(load_rules("classic"), path),
    "table": read_table_with_calls,
    "bestiary": read_bestiary,
    "prices": lambda path: with_prices(load_rules("classic"), str(path)),
}

# Each file's opening, the part that fills it, in which # is a rising number, and its ending.
JUNK = {
    "keys.toml": ('extends = "classic"\n', "key_#=1\n", ""),
    "headings.toml": ('extends = "classic"\n', "[monsters.m#]\n", ""),
    "broken.toml": ("a = [\n", "1,1,1,1,1,1,1,1,1,1,\n", "“"),
    "rooms.toml": ("", "[[room]]\n" + "".join(f"{key}=1\n" for key in "abcdefghijklmnopqrstuvwxyz"), ""),
    "objects.json": ("[", '{"name":"#","a":[1,2]},', "{}]"),
    "results.json": ('{"results":[', '{"a":#},', "{}]}"),
    "rects.json": ('{"rects":[', '{"x":#},', "{}]}"),
    "names.yaml": ("", "- name: n#\n  a: [1, 2]\n", ""),
    "results.yaml": ("name: a\nresults:\n", "- [1,2,3,4,5,6,7,8,#]\n", ""),
}


def junk(opening: str, part: str, ending: str) -> str:
    parts, size = [opening], 0
    for number in count():
        parts.append(part.replace("#", str(number)))
        if (size := size + len(parts[-1])) > MAX_BYTES - 1000:
            break
    return "".join(parts) + ending


def seconds_to_refuse(read: Callable[[Path], object], path: Path) -> str:
    began = time.process_time()
    with suppress(TenfootError):
        read(path)
        return "read"
    return f"{time.process_time() - began:.1f}"


if __name__ == "__main__":
    print(" " * 14, *(f"{name:>8}" for name in READERS))
    with tempfile.TemporaryDirectory() as scratch:
        for name, parts in JUNK.items():
            (path := Path(scratch, name)).write_text(junk(*parts), encoding="utf-8")
            print(f"{name:14}", *(f"{seconds_to_refuse(read, path):>8}" for read in READERS.values()), flush=True)
