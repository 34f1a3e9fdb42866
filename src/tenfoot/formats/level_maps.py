"""Finds the pictures that go with a dungeon, and makes them its levels' maps."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count
from urllib.parse import unquote

from msgspec.structs import replace

from tenfoot.errors import BadFile
from tenfoot.formats.imported import ImportedDungeon, Picture
from tenfoot.formats.isolation import report_progress
from tenfoot.formats.pictures import MAX_PICTURE_BYTES, PICTURE_SUFFIXES, measured_picture, read_picture
from tenfoot.formats.source_folder import SourceFolder, stem_of
from tenfoot.formats.text import notify
from tenfoot.model.dungeon import Dungeon, Level
from tenfoot.model.pictures import MapPicture
from tenfoot.words import listing

MAX_MAPS = 100

_READING = "Reading maps"
_MAP = re.compile(r"(?i)map|plan|level|floor|dungeon|karte|carte")
_NO_MAP = re.compile(r"(?i)cover|logo|banner|portrait|token|handout|illus|player|(?<![a-z])art(?![a-z])")
"""A copy for players is not the referee's map either."""
_LEVEL_NUMBER = re.compile(r"(?i)(?<![a-z])(?:level|lvl|lv|l|floor)[\W_]?0?([0-9]{1,2})(?![0-9])")
_LAST_NUMBER = re.compile(r"(?<![0-9])0?([0-9]{1,2})$")
_MOST_LISTED = 5


def with_named_pictures(dungeon: Dungeon, folder: SourceFolder, beside: str) -> ImportedDungeon:
    """Read the files that a TOML dungeon's levels name. Each is then known by its digest, and has its size."""
    if len(files := dungeon.picture_files) > MAX_MAPS:
        raise BadFile(f"{folder.shown(beside)}: it names more than the limit of {MAX_MAPS} pictures. Split it up.")
    read, paths = {}, []
    for done, written in enumerate(files):
        report_progress(_READING, done, len(files))
        if not (name := folder.find(written, beside)):
            mend = "Put it in the same folder, and bring the two together. Or leave out that level's picture."
            raise BadFile(f'{folder.shown(beside)}: its picture "{written}" is not beside it. {mend}')
        paths.append(folder.shown(name))
        read[written] = measured_picture(folder.shown(name), folder.read(name, MAX_PICTURE_BYTES))

    def stored(old: MapPicture) -> MapPicture:
        if not old.file:
            raise BadFile(f'{folder.shown(beside)}: a level\'s picture has no file. Name one, as file = "map.png".')
        picture, (width, height) = read[old.file]
        return replace(
            old,
            file=picture.name,
            for_players=old.for_players and read[old.for_players].picture.name,
            width=old.width or max(1, round((old.height or height) * width / height)),
            height=old.height or max(1, round((old.width or width) * height / width)),
        )

    levels = tuple(replace(level, picture=level.picture and stored(level.picture)) for level in dungeon.levels)
    report_progress(_READING, len(files), len(files))
    imported = ImportedDungeon(replace(dungeon, levels=levels), picture_paths=tuple(paths))
    return _with_pictures(imported, (one.picture for one in read.values()))


def with_found_maps(
    dungeon: Dungeon, shown: Sequence[tuple[int, str]], folder: SourceFolder, *, whole_folder: bool
) -> ImportedDungeon:
    """Give an adventure the pictures whose levels are plain, and tell of the rest.

    `shown` has those that its text names, each with its level. With `whole_folder`, all that lie there count too.
    """
    lying = [name for name in folder.names() if name.lower().endswith(PICTURE_SUFFIXES)] if whole_folder else []
    found = {written: _file_for(written, folder, lying) for _, written in shown}
    _tell("These pictures are named in the text, but are not with it", [one for one in found if not found[one]])
    levels_of: dict[str, set[int]] = {name: set() for name in lying}
    for level, written in shown:
        if name := found[written]:
            levels_of.setdefault(name, set()).add(level)
    chosen = dict(list(_plain_choices(dungeon, levels_of).items())[:MAX_MAPS])
    _tell("These pictures were not made maps", [name for name in levels_of if name not in chosen.values()])
    maps = {}
    for done, (level, name) in enumerate(chosen.items()):
        report_progress(_READING, done, len(chosen))
        try:
            maps[level] = read_picture(folder.shown(name), folder.read(name, MAX_PICTURE_BYTES))
        except BadFile as error:
            notify(f"Level {level} has no map. {error}")
    report_progress(_READING, len(chosen), len(chosen))
    return _mapped(ImportedDungeon(dungeon, picture_paths=tuple(folder.shown(chosen[level]) for level in maps)), maps)


def with_maps(imported: ImportedDungeon, pictures: Sequence[tuple[str, Picture]]) -> ImportedDungeon:
    """Make a map of each of these pictures, which the user has chosen and which come with their files' names.

    One whose name gives its level goes there. The others go in order to the levels that have no map, and then to new
    ones.
    """
    dungeon, numbers = imported.dungeon, level_numbers(imported.dungeon)
    free = [number for number in numbers if not dungeon.picture_of(number)]
    maps: dict[int, Picture] = {}
    others = []
    for name, picture in pictures:
        if picture.name in dungeon.picture_files:
            continue
        if (level := _level_named(name, dungeon)) in free and level not in maps:
            maps[level] = picture
        else:
            others.append((name, picture))
    levels = (level for level in chain(free, count(max(numbers) + 1)) if level not in maps)
    for (name, picture), level in zip(others, levels, strict=False):
        maps[level] = picture
        if len(numbers) > 1 or level not in numbers:
            notify(f"{posixpath.basename(name)} was made the map of level {level}. The editor can change that.")
    return _mapped(imported, maps)


def level_numbers(dungeon: Dungeon) -> list[int]:
    return sorted({room.level for room in dungeon.rooms} | {level.number for level in dungeon.levels}) or [1]


def _mapped(imported: ImportedDungeon, maps: Mapping[int, Picture]) -> ImportedDungeon:
    levels = {level.number: level for level in imported.dungeon.levels}
    for number, picture in sorted(maps.items()):
        as_map = MapPicture(picture.name, picture.width, picture.height)
        levels[number] = replace(levels.get(number, Level(number)), picture=as_map)
    dungeon = replace(imported.dungeon, levels=tuple(levels.values()))
    return _with_pictures(imported._replace(dungeon=dungeon), maps.values())


def _with_pictures(imported: ImportedDungeon, more: Iterable[Picture]) -> ImportedDungeon:
    """Each is there once, in the order of the levels."""
    by_name, used = {one.name: one for one in (*imported.pictures, *more)}, imported.dungeon.picture_files
    return imported._replace(pictures=tuple(by_name[name] for name in used if name in by_name))


def _file_for(written: str, folder: SourceFolder, lying: Sequence[str]) -> str | None:
    """Notes often name a picture by its last part alone, or by a path or in a format that it had on a web site."""
    if "://" in written:
        return None
    written = unquote(written)
    if (exact := folder.find(written)) and exact.lower().endswith(PICTURE_SUFFIXES):
        return exact
    near = lying or (name for name in folder.names("") if name.lower().endswith(PICTURE_SUFFIXES))
    alike = [name for name in near if stem_of(name).lower() == stem_of(written).lower()]
    return alike[0] if len(alike) == 1 else exact


def _plain_choices(dungeon: Dungeon, levels_of: Mapping[str, set[int]]) -> dict[int, str]:
    """The one picture for each level that has only one, or only one that is called a map."""
    numbers = sorted({*level_numbers(dungeon), *_series(levels_of, dungeon)})
    claims = defaultdict[int, list[str]](list)
    for name, levels in levels_of.items():
        by_text = min(levels) if len(levels) == 1 else 0
        level = numbers[0] if len(numbers) == 1 else _level_named(name, dungeon) or by_text
        if level in numbers and not _NO_MAP.search(stem_of(name)):
            claims[level].append(name)
    likeliest = {level: [name for name in names if _MAP.search(name)] or names for level, names in claims.items()}
    return {level: names[0] for level, names in sorted(likeliest.items()) if len(names) == 1}


def _series(names: Iterable[str], dungeon: Dungeon) -> range:
    """The levels of maps that are numbered from 1, which tell of them where a key does not."""
    title = _letters(dungeon.title)
    maps = (name for name in names if _MAP.search(stem_of(name)) or (title and title in _letters(stem_of(name))))
    numbered = {_level_named(name, dungeon) for name in maps}
    return range(1, next(number for number in count(1) if number not in numbered))


def _level_named(name: str, dungeon: Dungeon) -> int:
    """The level that a file's name gives, by number or by name, or else 0."""
    stem = stem_of(name)
    if numbered := _LEVEL_NUMBER.search(stem) or _LAST_NUMBER.search(stem):
        return int(numbered[1])
    names = {level.number: _letters(level.name) for level in dungeon.levels}
    named = [number for number, name in names.items() if name and name in _letters(stem)]
    return named[0] if len(named) == 1 else 0


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


def _tell(what: str, names: Sequence[str]) -> None:
    if names:
        more = [f"{len(names) - _MOST_LISTED} more"] if len(names) > _MOST_LISTED else []
        notify(f"{what}: {listing([*names[:_MOST_LISTED], *more])}. The editor can give any level a map.")
