"""The crawls in the data folder: listing, adding, naming, copying and moving them."""

import re
from collections.abc import Container
from contextlib import closing
from datetime import datetime
from itertools import count
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.crawl import Crawl
from tenfoot.errors import BadFile, Refused, TenfootError
from tenfoot.store.copies import Copies
from tenfoot.store.crawl_file import CrawlFile
from tenfoot.store.errors import DamagedFile
from tenfoot.store.file_cache import FileCache
from tenfoot.store.moving import move
from tenfoot.store.naming import LONGEST_NAME, is_free, with_remark
from tenfoot.store.opening import Sighting, sighting
from tenfoot.store.stepwise_copy import copy_stepwise
from tenfoot.store.writing import make_folder
from tenfoot.web.folder import SUFFIX, CrawlPlace, Folder, explained
from tenfoot.web.library import file_of
from tenfoot.words import harmless, listing


class Saved(Struct, frozen=True):
    name: str
    """Its name in links, which renaming does not change."""
    display_name: str
    """What the referee calls it."""
    title: str
    """The dungeon's."""
    played: datetime
    rules: str = ""
    game: str = ""
    """The title of the rules."""
    turn: int = 0
    party: str = ""
    solo: bool = False
    over: bool = False
    trouble: str = ""
    """Why it cannot be opened, if it cannot."""
    damaged: bool = False
    """Whether recovering it may help."""


def saved_crawls(folder: Folder, paths: dict[str, Path]) -> list[Saved]:
    """The last played first."""
    seen = ((name, path, sighting(path, path)) for name, path in paths.items() if path.is_file())
    found = (_listed(folder, name, path, file) for name, path, file in seen if file)
    return sorted(found, key=lambda saved: (saved.played, saved.name), reverse=True)


def add_crawl(folder: Folder, draft: Path, file_name: str) -> str:
    """Keep an uploaded crawl, if it opens. Gives its name in links."""
    try:
        with Crawl.open(draft) as crawl:
            crawl.view()
    except BadFile as error:
        raise BadFile(str(error).replace(str(draft), file_name)) from None
    return folder.keep_crawl(draft, file_name.removesuffix(SUFFIX))


def checked_name(typed: str) -> str:
    name = harmless(" ".join(typed.split()))
    if len(name) > LONGEST_NAME:
        raise Refused(f"A crawl's name has at most {LONGEST_NAME} characters. Shorten it.", code="out_of_range")
    return name


def rename_crawl(path: Path, typed: str) -> None:
    """With no name, it goes by its dungeon's title again."""
    with closing(CrawlFile(path)) as file:
        file.set_display_name(checked_name(typed))


def copy_crawl(folder: Folder, path: Path, taken: Container[str]) -> str:
    """Gives the copy's name in links. Its display name is none of those that are `taken`."""
    with folder.draft() as draft:
        copy_stepwise(path, draft)
        with closing(CrawlFile(draft)) as copy:
            copy.set_display_name(name_of_copy(copy.title(), taken))
        return folder.keep_crawl(draft, copy.setup.dungeon.shown_title)


def move_crawl(folder: Folder, name: str, path: Path, to: CrawlPlace) -> str:
    """Gives its name in links, which changes only if a file that was put there by hand is in the way."""
    target = folder.crawl_places[to] / f"{name}{SUFFIX}"
    with explained(folder.path):
        make_folder(target.parent)
        if is_free(target):
            move(path, target)
            return name
        with folder.fresh_crawl(name) as (_, fresh):
            move(path, target.with_name(fresh.name))
    folder.retire([name])
    return fresh.stem


def name_of_copy(original: str, taken: Container[str]) -> str:
    stem = re.sub(r" \(copy( [0-9]+)?\)$", "", original)
    names = (with_remark(stem, f"copy {number}" if number > 1 else "copy") for number in count(1))
    return next(name for name in names if name not in taken)


def _listed(folder: Folder, name: str, path: Path, file: Sighting) -> Saved:
    try:
        return replace(_SUMMARIES.of(path), name=name)
    except TenfootError as error:
        title = Copies(folder.path).title_of(path)
        return Saved(name, title, title, _written(file), trouble=str(error), damaged=isinstance(error, DamagedFile))


def _summary(path: Path) -> Saved:
    with Crawl.open(path) as crawl:
        view, file = crawl.view(), file_of(crawl)
        return Saved(
            path.stem,
            display_name=file.title(),
            title=file.setup.dungeon.shown_title,
            # Renaming writes to the file too, so the time of its last line comes first.
            played=file.now.astimezone() if file.now else datetime.fromtimestamp(path.stat().st_mtime).astimezone(),
            rules=view.rules,
            game=view.game,
            turn=view.turn,
            party=listing(one.name for one in view.characters if one.status != "dead"),
            solo=view.solo,
            over=view.over,
        )


_SUMMARIES = FileCache(_summary)


def _written(file: Sighting) -> datetime:
    return datetime.fromtimestamp(file.changed / 1e9).astimezone()
