"""The files that a crawl can be begun from: adding them, describing them and removing them."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from tenfoot.errors import ArmourEitherWay, BadFile, TenfootError
from tenfoot.formats.bestiaries import Bestiary, parse_bestiary, read_bestiary
from tenfoot.formats.dungeon_check import flaws, in_brief
from tenfoot.formats.dungeons import read_dungeon
from tenfoot.formats.file_names import added_name
from tenfoot.formats.kinds import Kind, kind_of_file
from tenfoot.formats.slow_work import LARGE_BYTES, apart_if, is_large
from tenfoot.formats.tables import parse_table_file
from tenfoot.formats.text import as_text, confined_to, encoding_notices, read_bytes
from tenfoot.model.party import Character
from tenfoot.rulesets.kept import ruleset_text, title_in
from tenfoot.rulesets.layers import BUILT_IN
from tenfoot.rulesets.loading import load_party, load_rules
from tenfoot.store.library import Library
from tenfoot.store.writing import make_folder, rename
from tenfoot.views.party_listing import class_note
from tenfoot.web.folder import FilePlace, Folder
from tenfoot.words import count, listing

BestiaryFor = Literal["", "crawl", "library"]

_ARMOUR_READINGS = {"dac": "a lower AC is better", "aac": "a higher AC is better"}


class AddedFile(NamedTuple):
    name: str
    kind: Kind | None
    """None if it can no longer be read, and then `summary` says why."""
    title: str
    summary: str
    notes: tuple[str, ...] = ()
    """What was mended in it, or is amiss."""
    parts: tuple[tuple[str, str], ...] = ()
    """How to name each of a file's tables, or each way to read a party's armour classes, and its title."""
    members: tuple[str, ...] = ()
    """In a party, each one's name and class."""
    replaced: bool = False
    """Whether adding it has just put another file of its name in the bin."""


_remembered: dict[Path, tuple[int, AddedFile]] = {}
"""Each file as it was listed, with its time of change."""


def games() -> list[AddedFile]:
    """The built-in rulesets, to be offered beside the added ones."""
    loaded = {name: load_rules(name) for name in BUILT_IN}
    return [AddedFile(name, "rules", rules.title or name, rules.summary) for name, rules in loaded.items()]


def added_files(folder: Folder) -> list[AddedFile]:
    """The last added comes first."""
    stamps = {path: path.stat().st_mtime for path in folder.file_paths().values()}
    return [_listed(path) for path in sorted(stamps, key=stamps.__getitem__, reverse=True)]


def own_rulesets(folder: Folder, files: list[AddedFile]) -> list[AddedFile]:
    """Those of the files that are rulesets, or would be but for a mistake. The last changed comes first."""
    with confined_to(folder.files):
        broken = {file.name: ruleset_text(Path(file.name)) for file in files if file.kind is None}
    titled = (file._replace(title=title_in(broken.get(file.name, "")) or file.title) for file in files)
    return [file for file in titled if file.kind == "rules" or broken.get(file.name)]


def add_file(
    folder: Folder, name: str, data: bytes, *, bestiary_for: BestiaryFor = "", beside: bool = False
) -> AddedFile:
    """Keep a file, if it reads as whatever it seems to be, or as the bestiary that it is said to be.

    Another of its name goes to the bin, unless it is to be kept `beside` that. A bestiary goes into the library too,
    unless it is for one crawl.
    """
    with folder.adding:
        with folder.locked():
            path = folder.fresh_file(name, holding=data) if beside else _place_for(folder, name, data)
            earlier = path.read_bytes() if path.exists() else None
            binned = _moved(folder, path, "bin") if earlier not in (None, data) else None
            try:
                folder.write(path, data)
            except BadFile:
                if binned:
                    rename(binned, path)
                raise
        _remembered.clear()  # Another file may build on this one.
        try:
            is_slow = len(data) > LARGE_BYTES
            added = apart_if(is_slow, name, _taken_in, folder.path, path, bestiary_for, within=folder.files)
        except TenfootError as error:
            if binned:
                rename(binned, path)
            elif earlier is None:
                path.unlink()
            _remembered.clear()
            raise BadFile(str(error).replace(str(path), name).replace(path.name, name)) from None
        if binned and added.kind != "bestiary":
            Library(folder.path).remove(path.stem, source=path.name)
        if not bestiary_for:
            _remembered[path] = path.stat().st_mtime_ns, added
    return added._replace(replaced=binned is not None)


def _place_for(folder: Folder, name: str, data: bytes) -> Path:
    """A browser calls a second download "house (1).toml". With the same title, that is the same ruleset."""
    first = folder.files / added_name(re.sub(r" ?\([0-9]+\)(?=\.\w+$)", "", name))
    path = folder.files / added_name(name)
    if first == path or len(data) > LARGE_BYTES or not first.exists():
        return path
    with confined_to(folder.files), encoding_notices(lambda _: None), suppress(BadFile):
        if (title := title_in(ruleset_text(first))) and title == title_in(as_text(name, data)):
            return first
    return path


def move_file(folder: Folder, path: Path, to: FilePlace) -> str:
    """Gives its name there. A crawl holds all that it was begun from, so none is harmed."""
    with folder.locked():
        moved = _moved(folder, path, to)
    _remembered.clear()  # Another file may build on this one.
    if to == "bin":
        Library(folder.path).remove(path.stem, source=path.name)
    elif _listed(moved).kind == "bestiary":
        with encoding_notices(lambda _: None):  # They were told when the file was first read.
            apart_if(is_large(moved), moved.name, _taken_in, folder.path, moved, "library", within=folder.files)
    return moved.name


def _moved(folder: Folder, path: Path, to: FilePlace) -> Path:
    target = folder.file_places[to] / path.name
    make_folder(target.parent)
    rename(path, moved := folder.fresh_file(path.name, to) if target.exists() else target)
    return moved


def _taken_in(data_folder: Path, path: Path, bestiary_for: BestiaryFor) -> AddedFile:
    notices: list[str] = []
    with encoding_notices(notices.append):
        if not bestiary_for and kind_of_file(path.name, read_bytes(path)) != "bestiary":
            return _read(path)
        bestiary = read_bestiary(Path(path.name))
    if bestiary_for != "crawl":
        Library(data_folder).add(path.stem, bestiary.monsters, source=path.name)
    return _described_bestiary(path.name, bestiary)._replace(notes=(*notices, *bestiary.notes))


def _listed(path: Path) -> AddedFile:
    stamp = path.stat().st_mtime_ns
    if (known := _remembered.get(path)) and known[0] == stamp:
        return known[1]
    try:
        added = apart_if(is_large(path), path.name, _read, path, within=path.parent)
    except TenfootError as error:
        return AddedFile(path.name, None, path.stem, str(error).replace(str(path.resolve()), path.name))
    _remembered[path] = stamp, added
    return added


def _read(path: Path) -> AddedFile:
    notices: list[str] = []
    with encoding_notices(notices.append):
        found = _described(path)
    return found._replace(notes=(*notices, *found.notes))


def _described(path: Path) -> AddedFile:
    with confined_to(path.parent):
        file = Path(path.name)
        data = read_bytes(file)
        match kind := kind_of_file(path.name, data):
            case "dungeon":
                dungeon = read_dungeon(file)
                rooms = sum(room.kind == "room" for room in dungeon.rooms)
                return AddedFile(
                    path.name, kind, dungeon.title or path.stem, count(rooms, "room"), tuple(in_brief(flaws(dungeon)))
                )
            case "rules":
                rules = load_rules(file)
                return AddedFile(path.name, kind, rules.title or rules.name, rules.summary)
            case "party":
                return _described_party(file)
            case "bestiary":
                return _described_bestiary(path.name, parse_bestiary(path.name, data))
            case "table":
                found = parse_table_file(path.name, data)
                notes = tuple(f"{one.table.name}: {note}" for one in found for note in one.notes)
                parts = tuple((f"{path.name}#{one.number}", f"{one.table.name} ({one.table.dice})") for one in found)
                return AddedFile(path.name, kind, path.stem, count(len(found), "table"), notes, parts)


def _described_bestiary(name: str, bestiary: Bestiary) -> AddedFile:
    return AddedFile(name, "bestiary", Path(name).stem, count(len(bestiary.monsters), "monster"), bestiary.notes)


def _described_party(file: Path) -> AddedFile:
    readings: tuple[tuple[str, str], ...] = ()
    try:
        party, notes = _party(file)
    except ArmourEitherWay:
        readings = tuple((f"{file.name}#{key}", f"{file.stem} ({words})") for key, words in _ARMOUR_READINGS.items())
        party, notes = _party(Path(readings[0][0]))
    members = tuple(f"{one.name} ({one.calling})" if one.calling else one.name for one in party)
    return AddedFile(file.name, "party", file.stem, listing(one.name for one in party), notes, readings, members)


def _party(file: Path) -> tuple[list[Character], tuple[str, ...]]:
    """Its characters, and notes on their classes. A file does not say which game it is for, so it need only fit one."""
    complaints = []
    for rules in map(load_rules, BUILT_IN):
        try:
            party = load_party(rules, file)
            return party, tuple(filter(None, (class_note(one, rules) for one in party)))
        except ArmourEitherWay:
            raise
        except TenfootError as error:
            complaints.append(error)
    raise min(complaints, key=lambda error: str(error).count("\n"))
