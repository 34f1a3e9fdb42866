"""Opens a dungeon in any format that Tenfoot reads, going by its content and not its name."""

import re
from pathlib import Path

from tenfoot.formats.donjon import donjon_dungeon
from tenfoot.formats.dungeon_json import JsonFile
from tenfoot.formats.dungeon_toml import parse_dungeon
from tenfoot.formats.text import read_text
from tenfoot.formats.watabou import watabou_dungeon
from tenfoot.model.dungeon import Dungeon

SAMPLE = Path(__file__).with_name("sample.toml")


def read_dungeon(source: str | Path) -> Dungeon:
    """The dungeon in a file, or the built-in one for "sample"."""
    path = SAMPLE if source == "sample" else Path(source)
    return dungeon_in(str(path), read_text(path))


def dungeon_in(name: str, text: str) -> Dungeon:
    if not re.match(r"\s*+(?:\[?\s*+\{|/[/*])", text):
        return parse_dungeon(name, text)
    file = JsonFile(name, text)
    if not file.data.keys() & {"rects", "cells"}:
        mend = "Use JSON from Watabou's One Page Dungeon or from donjon, or a TOML dungeon."
        file.refuse((), f'this is JSON with no "rects" and no "cells". {mend}')
    return watabou_dungeon(file) if "rects" in file.data else donjon_dungeon(file)
