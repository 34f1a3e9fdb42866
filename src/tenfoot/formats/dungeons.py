"""Opens a dungeon in any format that Tenfoot reads, going by its content and not its name."""

import re
from pathlib import Path

from tenfoot.formats.dungeon_toml import parse_dungeon
from tenfoot.formats.text import read_text
from tenfoot.formats.watabou import parse_watabou
from tenfoot.model.dungeon import Dungeon

SAMPLE = Path(__file__).with_name("sample.toml")


def read_dungeon(source: str | Path) -> Dungeon:
    """The dungeon in a file, or the built-in one for "sample"."""
    path = SAMPLE if source == "sample" else Path(source)
    text = read_text(path)
    parser = parse_watabou if re.match(r"\s*\[?\s*\{", text) else parse_dungeon
    return parser(str(path), text)
