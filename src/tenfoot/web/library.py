"""What the start page offers: the crawls to resume, and the files to begin one from."""

from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from tenfoot.crawl import Crawl, locked_game
from tenfoot.errors import BadFile, TenfootError
from tenfoot.formats.dungeon_check import flaws, in_brief
from tenfoot.formats.dungeons import read_dungeon
from tenfoot.formats.kinds import Kind, kind_of
from tenfoot.formats.tables import parse_tables
from tenfoot.formats.text import confined_to, encoding_notices, read_text
from tenfoot.rulesets.layers import BUILT_IN
from tenfoot.rulesets.loading import load_party, load_rules
from tenfoot.web.folder import Folder, explained
from tenfoot.words import count, listing


class Saved(Struct, frozen=True):
    name: str
    title: str
    played: datetime
    rules: str = ""
    turn: int = 0
    party: str = ""
    solo: bool = False
    over: bool = False
    trouble: str = ""
    """Why it cannot be opened, if it cannot."""


class LibraryFile(NamedTuple):
    name: str
    kind: Kind
    title: str
    summary: str
    notes: tuple[str, ...] = ()
    """What was mended in it, or is amiss."""
    parts: tuple[tuple[str, str], ...] = ()
    """In a file of several tables, how to name each, and its title."""


class About(NamedTuple):
    title: str
    mapped: bool
    solo: bool


def about(crawl: Crawl) -> About:
    with locked_game(crawl) as game:
        dungeon = game.setup.dungeon
        title = dungeon.title or ("A nameless dungeon" if dungeon.rooms else "From the book")
        return About(title, bool(dungeon.rooms), game.state.table.solo)


def saved_crawls(paths: dict[str, Path]) -> list[Saved]:
    """The last played first."""
    found = (_saved(name, path, path.stat().st_mtime) for name, path in paths.items() if path.is_file())
    return sorted(found, key=lambda saved: saved.played, reverse=True)


def games() -> list[LibraryFile]:
    return [LibraryFile(name, "rules", name, load_rules(name).summary) for name in BUILT_IN]


def library_files(folder: Folder) -> list[LibraryFile]:
    """Those that can be read. The last added comes first."""
    stamps = {path: path.stat().st_mtime for path in folder.file_paths().values()}
    found = (_shelved(path, stamps[path]) for path in sorted(stamps, key=stamps.__getitem__, reverse=True))
    return [one for one in found if one]


def shelve(folder: Folder, name: str, data: bytes) -> LibraryFile:
    """Keep a file, if it reads as whatever it seems to be."""
    path = folder.fresh_file(name, holding=data)
    known = path.exists()
    with explained(folder.path):
        path.write_bytes(data)
    try:
        return _read(path)
    except TenfootError as error:
        if not known:
            path.unlink()
        raise BadFile(str(error).replace(str(path), name).replace(path.name, name)) from None


@lru_cache(maxsize=512)
def _saved(name: str, path: Path, changed: float) -> Saved:
    played = datetime.fromtimestamp(changed).astimezone()
    try:
        with Crawl.open(path) as crawl:
            view = crawl.view()
            living = listing(one.name for one in view.characters if one.status != "dead")
            return Saved(name, about(crawl).title, played, view.rules, view.turn, living, view.solo, view.over)
    except TenfootError as error:
        return Saved(name, name, played, trouble=str(error))


@lru_cache(maxsize=512)
def _shelved(path: Path, changed: float) -> LibraryFile | None:
    try:
        return _read(path)
    except TenfootError:
        return None


def _read(path: Path) -> LibraryFile:
    notices: list[str] = []
    with encoding_notices(notices.append):
        found = _described(path)
    return found._replace(notes=(*notices, *found.notes))


def _described(path: Path) -> LibraryFile:
    with confined_to(path.parent):
        file = Path(path.name)
        text = read_text(file)
        match kind := kind_of(text):
            case "dungeon":
                dungeon = read_dungeon(file)
                rooms = sum(room.kind == "room" for room in dungeon.rooms)
                return LibraryFile(
                    path.name, kind, dungeon.title or path.stem, count(rooms, "room"), tuple(in_brief(flaws(dungeon)))
                )
            case "rules":
                rules = load_rules(file)
                return LibraryFile(path.name, kind, rules.name, rules.summary)
            case "party":
                return LibraryFile(path.name, kind, path.stem, _names(file))
            case "table":
                found = parse_tables(path.name, text)
                notes = tuple(f"{one.table.name}: {note}" for one in found for note in one.notes)
                parts = tuple((f"{path.name}#{one.number}", f"{one.table.name} ({one.table.dice})") for one in found)
                return LibraryFile(path.name, kind, path.stem, count(len(found), "table"), notes, parts)


def _names(party: Path) -> str:
    """A party's file does not say which game it is for, so it need only fit one."""
    complaints = []
    for rules in BUILT_IN:
        try:
            return listing(one.name for one in load_party(load_rules(rules), party))
        except TenfootError as error:
            complaints.append(error)
    raise min(complaints, key=lambda error: str(error).count("\n"))
