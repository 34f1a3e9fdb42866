"""Begins a crawl from what was chosen on the start page."""

from datetime import datetime

from msgspec import Struct

from tenfoot.crawl import Crawl
from tenfoot.dice.sources import DiceMode
from tenfoot.errors import Refused
from tenfoot.formats.dungeons import import_dungeon
from tenfoot.formats.imported import ImportedDungeon
from tenfoot.formats.slow_work import MANY_ROOMS, apart_if, is_large
from tenfoot.formats.text import confined_to
from tenfoot.generator import generate, stock
from tenfoot.model.dungeon import OUTSIDE, Dungeon
from tenfoot.prep.dungeons import settled_seed
from tenfoot.store.dungeon_file import DungeonFile
from tenfoot.web.folder import Folder
from tenfoot.web.library import file_of
from tenfoot.web.saved_crawls import checked_name

GENERATED = "generated"


class NewCrawl(Struct, forbid_unknown_fields=True):
    rules: str = "old-school"
    """A built-in ruleset's name, or an added file's."""
    dungeon: str | None = None
    """An added file's name, sample, generated, or null for no map."""
    library: str | None = None
    """The name of one of the library's dungeons, in place of `dungeon`."""
    party: str | None = None
    """An added file's name, none, or null for the ready-made party."""
    table: str | None = None
    """The name of an added file that has an encounter table."""
    seed: int | None = None
    solo: bool = False
    rooms: int = 20
    """The size of a generated dungeon."""
    stock: bool = False
    """Whether to fill the empty rooms of the dungeon."""
    dice: DiceMode = "engine"
    """Which dice are rolled at the table: none, the players', or all."""
    display_name: str = ""
    """What the referee calls the crawl."""


def begin(folder: Folder, choice: NewCrawl) -> str:
    """Gives the new crawl's name in links."""
    display_name = checked_name(choice.display_name)
    origin = _library_file(folder, choice)
    with confined_to(folder.files):
        found = origin.with_pictures() if origin else dungeon_called(folder, choice.dungeon, choice.seed, choice.rooms)
        imported = _ready(folder, found, choice)
        # The file is not called after the display name, which would then be on the players' copies of downloads.
        title = imported.dungeon.shown_title
        with (
            folder.fresh_crawl(title) as (number, path),
            Crawl.new(
                choice.rules,
                dungeon=imported,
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
            if origin:
                file_of(crawl).set_library_dungeon(origin.id)
            if choice.dice != "engine":
                crawl.do(f"dice {choice.dice}")
    return path.stem


def _library_file(folder: Folder, choice: NewCrawl) -> DungeonFile | None:
    if choice.library is None:
        return None
    if choice.dungeon is not None:
        raise Refused("Give either dungeon or library, and not both.", code="not_understood")
    if not (file := folder.dungeons.file(choice.library)):
        raise Refused("The library has no such dungeon. Reload the page to see what it has.", code="unknown_name")
    return file


def dungeon_called(folder: Folder, name: str | None, seed: int | None, rooms: int) -> ImportedDungeon:
    """An added file, the sample, a generated dungeon, or with no name no map at all."""
    if name is None:
        return ImportedDungeon(Dungeon())
    if name == GENERATED:
        made = apart_if(rooms > MANY_ROOMS, "The new dungeon", generate, settled_seed(seed), rooms, within=folder.files)
        return ImportedDungeon(made)
    with confined_to(folder.files):
        return apart_if(is_large(name), name, import_dungeon, name, within=folder.files)


def _ready(folder: Folder, imported: ImportedDungeon, choice: NewCrawl) -> ImportedDungeon:
    """Stocked, if that was asked for or a solo player needs it."""
    dungeon = imported.dungeon
    if choice.dungeon == GENERATED or not dungeon.rooms:
        return imported
    if choice.solo and dungeon.partial and all(OUTSIDE in (way.start, way.end) for way in dungeon.passages):
        mend = "Join its rooms in the editor, or play it with a referee."
        raise Refused(f"{dungeon.shown_title} has no exits yet, so only a referee can run it. {mend}", code="needs_map")
    # With no referee to make things up, a bare map would be an empty walk.
    bare = not any(room.occupants or room.traps for room in dungeon.rooms)
    if choice.stock or (choice.solo and bare):
        is_slow, seed = len(dungeon.rooms) > MANY_ROOMS, settled_seed(choice.seed)
        stocked = apart_if(is_slow, dungeon.shown_title, stock, dungeon, seed, within=folder.files)
        return imported._replace(dungeon=stocked)
    return imported
