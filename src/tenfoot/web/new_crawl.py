"""Begins a crawl from what was chosen on the start page."""

from datetime import datetime

from msgspec import Struct

from tenfoot.crawl import Crawl
from tenfoot.dice.sources import DiceMode
from tenfoot.formats.dungeons import read_dungeon
from tenfoot.formats.text import confined_to
from tenfoot.generator import generate, stock
from tenfoot.model.dungeon import Dungeon
from tenfoot.prep.dungeons import settled_seed
from tenfoot.web.folder import Folder
from tenfoot.web.library import file_of, title_of
from tenfoot.web.saved_crawls import checked_name

GENERATED = "generated"


class NewCrawl(Struct, forbid_unknown_fields=True):
    rules: str = "old-school"
    dungeon: str | None = None
    """An added file's name, sample, generated, or null for no map."""
    party: str | None = None
    table: str | None = None
    seed: int | None = None
    solo: bool = False
    rooms: int = 20
    """The size of a generated dungeon."""
    stock: bool = False
    """Whether to fill the empty rooms of the dungeon."""
    dice: DiceMode = "engine"
    display_name: str = ""


def begin(folder: Folder, choice: NewCrawl) -> str:
    """Gives the new crawl's name in links."""
    display_name = checked_name(choice.display_name)
    with confined_to(folder.files):
        dungeon = _dungeon(choice)
        # The file is not called after the display name, which would then be on the players' copies of downloads.
        title = title_of(dungeon or Dungeon())
        with (
            folder.fresh_crawl(title) as (number, path),
            Crawl.new(
                choice.rules,
                dungeon=dungeon,
                party=choice.party,
                table=choice.table,
                seed=choice.seed,
                path=path,
                now=datetime.now(),
                solo=choice.solo,
                data=folder.path,
            ) as crawl,
        ):
            if display_name or number > 1:
                file_of(crawl).set_display_name(display_name or f"{title} {number}")
            if choice.dice != "engine":
                crawl.do(f"dice {choice.dice}")
    return path.stem


def _dungeon(choice: NewCrawl) -> Dungeon | None:
    seed = settled_seed(choice.seed)
    if choice.dungeon in (None, GENERATED):
        return generate(seed, choice.rooms) if choice.dungeon else None
    dungeon = read_dungeon(choice.dungeon)
    # With no referee to make things up, a bare map would be an empty walk.
    bare = not any(room.occupants or room.traps for room in dungeon.rooms)
    return stock(dungeon, seed) if choice.stock or (choice.solo and bare) else dungeon
