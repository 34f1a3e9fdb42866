"""Opens a dungeon or an adventure in any format that Tenfoot reads, going by its content and not its name."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tenfoot.errors import BadFile
from tenfoot.formats.donjon import donjon_dungeon
from tenfoot.formats.dungeon_json import JsonFile
from tenfoot.formats.dungeon_toml import parse_dungeon
from tenfoot.formats.dungeon_value import NAME, DungeonValue, value_as_dungeon
from tenfoot.formats.dungeon_zip import MAX_PACKED_TOML_BYTES, packed_toml
from tenfoot.formats.file_names import plain_file_name
from tenfoot.formats.imported import ImportedDungeon, SourcePdf
from tenfoot.formats.level_maps import with_found_maps, with_named_pictures
from tenfoot.formats.pictures import MAX_PICTURE_BYTES
from tenfoot.formats.source_folder import DiskFolder, SourceFolder, ZipFolder
from tenfoot.formats.source_forms import form_of
from tenfoot.formats.text import anchored, as_text, confined_to, read_bytes, read_opening, read_text
from tenfoot.formats.watabou import watabou_dungeon
from tenfoot.model.dungeon import Dungeon

SAMPLE = Path(__file__).with_name("sample.toml")

Pages = tuple[int, int]
"""The first and the last, counted from 1."""

_PAGES = re.compile(r"\s*([0-9]{1,6})\s*(?:[-–—]\s*([0-9]{1,6})\s*)?")
_JSON = r"\s*+(?:\[?\s*+\{|/[/*])"
_TOML = (
    r"""\A(?:\s++|#.*+)*+(?:["']?[\w.-]++["']?[ \t]*+=|\[\[?[\w. -]++\]\]?\s*+(?:#.*+\s*+)*+(?:\Z|[\w."-]++ *+=))"""
    r"""|^[ \t]*+(?:\[\[ *+rooms? *+\]\]\s*+(?:#.*+\s*+)*+["\w]++ *+=|"?rooms?"? *+= *+\[)"""
)
"""It opens with a key or a heading of keys, or lists rooms anywhere. A note may open with a [[link]]."""


class _Opened(NamedTuple):
    dungeon: Dungeon
    with_files: Callable[[], ImportedDungeon]


def read_dungeon(source: str | Path | DungeonValue) -> Dungeon:
    """The dungeon in FILE or FOLDER, with #PAGES for part of a PDF, the built-in one for "sample", or a value's.

    Its pictures are not read, since that takes time.
    """
    return _opened(source).dungeon


def import_dungeon(source: str | Path | DungeonValue) -> ImportedDungeon:
    """As `read_dungeon`, with its pictures and its PDF."""
    return _opened(source).with_files()


def dungeon_in(name: str, text: str) -> Dungeon:
    """A dungeon in TOML or JSON."""
    if not re.match(_JSON, text):
        return parse_dungeon(name, text)
    file = JsonFile(name, text)
    if not file.data.keys() & {"rects", "cells"}:
        mend = "Use JSON from Watabou's One Page Dungeon or from donjon, or a TOML dungeon."
        file.refuse((), f'this is JSON with no "rects" and no "cells". {mend}')
    return watabou_dungeon(file) if "rects" in file.data else donjon_dungeon(file)


def is_data(text: str) -> bool:
    """Whether it is meant for TOML or JSON, however broken, and not for prose."""
    return bool(re.match(_JSON, text) or re.search(_TOML, text, re.IGNORECASE | re.MULTILINE))


def path_and_pages(source: str | Path) -> tuple[Path, Pages | None]:
    """FILE#PAGES taken apart, unless a file has that very name."""
    name, mark, pages = str(source).rpartition("#")
    if name and mark and not _is(Path(source), Path.exists) and _is(Path(name), Path.exists):
        return Path(name), pages_in(name, pages)
    return Path(source), None


def pages_in(name: str, typed: str) -> Pages:
    found = _PAGES.fullmatch(typed)
    if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]):
        raise BadFile(f'{name}: "{typed[:40]}" is not a run of pages. Give one page, as 5, or several, as 83-87.')
    return int(found[1]), int(found[2] or found[1])


@contextmanager
def on_disk(book: SourcePdf) -> Iterator[Path]:
    """Within this block, a book is a file that can be read by its name."""
    with TemporaryDirectory() as folder, confined_to(Path(folder)):
        path = Path(plain_file_name(book.name))
        (folder / path).write_bytes(book.data)
        yield path


def _opened(source: str | Path | DungeonValue) -> _Opened:
    if isinstance(source, Mapping):
        given = value_as_dungeon(source)
        return _Opened(given, lambda: with_named_pictures(given, DiskFolder(Path()), NAME))
    path, pages = path_and_pages(SAMPLE if source == "sample" else source)
    # A pipe can be read only once, and a file that is not there is explained by reading it.
    form = "folder" if _is(path, Path.is_dir) else form_of(read_opening(path)) if _is(path, Path.is_file) else "text"
    folder = DiskFolder(path) if form == "folder" else ZipFolder(path) if form == "zip" else None
    if folder and not packed_toml(folder) and (pdf := folder.only_document(".pdf")):
        return _pdf_in(folder, pdf, pages)
    if pages and form != "pdf":
        raise BadFile(f"{path}: only a PDF has pages to choose. Leave out the # and what follows it.")
    if folder:
        return _folder(folder)
    if form == "picture":
        mend = f"Name a dungeon or an adventure. To begin one on this map: tenfoot dungeon add {path}"
        raise BadFile(f"{path}: this is not a text file or a PDF, but a picture. {mend}")
    return _pdf(path, pages) if form == "pdf" else _text(path)


def _pdf(path: Path, pages: Pages | None) -> _Opened:
    dungeon = _pdf_adventure(path, pages)
    return _Opened(
        dungeon, lambda: ImportedDungeon(dungeon, book=SourcePdf(path.name, read_bytes(path, MAX_PICTURE_BYTES)))
    )


def _pdf_in(folder: SourceFolder, name: str, pages: Pages | None) -> _Opened:
    """A PDF with its maps beside it, as adventures are sold."""
    book = SourcePdf(PurePosixPath(name).name, folder.read(name, MAX_PICTURE_BYTES))
    with on_disk(book) as path:
        dungeon = _pdf_adventure(path, pages)
    return _Opened(dungeon, lambda: with_found_maps(dungeon, (), folder, whole_folder=True)._replace(book=book))


def _text(path: Path) -> _Opened:
    text, folder = read_text(path), DiskFolder(path.parent)
    if is_data(text) or (path.suffix.lower() in (".toml", ".json") and not _has_key(text)):
        written = dungeon_in(str(path), text)
        return _Opened(written, lambda: with_named_pictures(written, folder, path.name))
    dungeon, shown = _adventure(path, text=text)
    return _Opened(dungeon, lambda: with_found_maps(dungeon, shown, folder, whole_folder=False))


def _folder(folder: SourceFolder) -> _Opened:
    if name := packed_toml(folder):
        data, limit = folder.read(name, MAX_PACKED_TOML_BYTES), MAX_PACKED_TOML_BYTES
        written = parse_dungeon(folder.shown(name), as_text(folder.shown(name), data, limit))
        return _Opened(written, lambda: with_named_pictures(written, folder, name))
    dungeon, shown = _adventure(folder.path)
    return _Opened(dungeon, lambda: with_found_maps(dungeon, shown, folder, whole_folder=True))


# The readers of adventures are imported where they are used, so that any other dungeon opens quickly.


def _adventure(path: Path, text: str = "") -> tuple[Dungeon, tuple[tuple[int, str], ...]]:
    from tenfoot.formats.adventures.reading import read_adventure

    return read_adventure(path, text)


def _pdf_adventure(path: Path, pages: Pages | None) -> Dungeon:
    from tenfoot.formats.adventures.reading import read_pdf_adventure

    return read_pdf_adventure(path, pages)


def _has_key(text: str) -> bool:
    from tenfoot.formats.adventures.sources import has_key

    return has_key(text)


def _is(path: Path, test: Callable[[Path], bool]) -> bool:
    with suppress(OSError, ValueError):
        return test(anchored(path))
    return False
