"""Reads a user's file as text, however it was saved."""

import math
import os
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import IO, Any

from tenfoot.errors import BadFile
from tenfoot.formats.file_names import added_name

MAX_BYTES = 5_000_000
TOTAL = re.compile(r"(?i)(?:party |grand )?(?:totals?|sum|average):?")
"""What people call a spreadsheet's row that adds up the others."""

_LINE_ENCODINGS = ["ascii", "utf_8", "cp1252"]
_FILE_ENCODINGS = [*_LINE_ENCODINGS, "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# The encodings that the bytes cannot prove. The library names UTF-16 by its byte order only when there is no BOM.
_GUESSES = {"cp1252": "Windows-1252", "utf_16_le": "UTF-16", "utf_16_be": "UTF-16"}

_PACKAGE = Path(__file__).parent.parent
_fence: ContextVar[Path | None] = ContextVar("fence", default=None)
_matched: ContextVar[dict[Path, Path]] = ContextVar("matched")
"""Within a fence, the name by which each file has been asked for, where that is not its own."""
_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


class NotAdded(BadFile):
    """A name that leads outside the folder to which reading is confined."""


@contextmanager
def encoding_notices(listener: Callable[[str], None]) -> Iterator[None]:
    """Within this block, each notice, as of a guessed encoding, goes once to `listener` and is not a warning."""
    before = _listener.set(cache(listener))  # A file may be read several times, and its notice is wanted once.
    try:
        yield
    finally:
        _listener.reset(before)


@contextmanager
def confined_to(folder: Path) -> Iterator[None]:
    """Within this block, file names are relative to `folder`, and nothing outside it is read but our own TOML.

    Files name other files, so the check is made here, where every one of them is opened.
    """
    before, matched = _fence.set(folder.resolve()), _matched.set({})
    try:
        yield
    finally:
        _fence.reset(before)
        _matched.reset(matched)


def fence() -> Path | None:
    """The folder of the present `confined_to`."""
    return _fence.get()


def anchored(path: Path) -> Path:
    """The file that a name stands for. Under `confined_to`, one outside the folder is refused unopened."""
    folder = _fence.get()
    if folder is None:
        return path
    # The name alone is judged first, since on Windows merely following one can call another host.
    named_within = "\0" not in str(path) and _within(Path(os.path.normpath(folder / path)), folder)
    found = (folder / path).resolve() if named_within else None
    if not (found and os.path.isfile(found)):  # noqa: PTH113 - Path's own raises for a name that is too long.
        found = _added_as(path, folder) or found
    if found and _within(found, folder):
        return found
    raise NotAdded(f"{path}: the web table reads only the files that were added to it. Add this one on its start page.")


def _added_as(named: Path, folder: Path) -> Path | None:
    """A dropped file loses its folders, and its name is made plain. Other files still know it by the old one."""
    if not named.suffix or os.path.isdir(folder / named.name):  # noqa: PTH112
        return None
    wanted = added_name(str(named))
    with suppress(OSError):
        for found in sorted(folder.iterdir(), key=lambda path: path.name != wanted):
            if added_name(found.name) == wanted and found.is_file():
                _must_be_one_file(named, _matched.get().setdefault(found, named), folder)
                return found.resolve()
    return None


def _must_be_one_file(named: Path, earlier: Path, folder: Path) -> None:
    """Two names in different subfolders are of two files, and only one of them can have been added."""
    subfolders = {PureWindowsPath(str(name).removeprefix(f"{folder}{os.sep}")).parent for name in (named, earlier)}
    if len(subfolders - {PureWindowsPath()}) > 1:
        mend = "Rename one of them, or drop the whole folder."
        raise BadFile(f"{named}: among the added files, it would have the same name as {earlier}. {mend}")


def _within(path: Path, folder: Path) -> bool:
    return _is_packaged(path) or path.is_relative_to(folder)


def _is_packaged(path: Path) -> bool:
    return path.suffix == ".toml" and any(map(path.is_relative_to, (_PACKAGE, _PACKAGE.resolve())))


def read_text(path: Path) -> str:
    """The file's text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    return text_in(path, read_bytes(path))


def text_in(path: Path, data: bytes) -> str:
    """As `read_text`, for a file whose bytes have been read."""
    if _is_packaged(Path(os.path.normpath(anchored(path)))):
        return data.decode().replace("\r\n", "\n")  # Ours are UTF-8, so `tenfoot new` need not load the detector.
    return as_text(str(path), data)


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    data = read_opening(path, limit + 1)
    check_size(str(path), data, limit)
    return data


def read_opening(path: Path, size: int = 10_000) -> bytes:
    """A file's first bytes, which are enough to tell what it is."""
    try:
        with anchored(path).open("rb") as file:
            return file.read(size)
    except FileNotFoundError:
        raise BadFile(f"{path}: there is no such file. Check its name and folder.") from None
    except (OSError, ValueError) as error:
        raise BadFile(f"{path}: it cannot be read ({reason(error)}). Name a file that you can open.") from None


def check_size(path: str, data: bytes, limit: int = MAX_BYTES) -> None:
    if len(data) > limit:
        raise BadFile(f"{path}: it is larger than the limit of {limit // 1_000_000} MB. Split it up.")


def typeable(text: str) -> str:
    """With plain line ends and spaces, and each accent joined to its letter."""
    text = re.sub(r"\r(?:\r?\n)?", "\n", text).replace("\N{NO-BREAK SPACE}", " ")
    # Text from a Mac may have each accent apart from its letter, and a name so spelled cannot be typed.
    return unicodedata.normalize("NFC", text)


def as_text(path: str, data: bytes, limit: int = MAX_BYTES) -> str:
    """A file's bytes as text with plain line ends. `path` is its name in messages."""
    check_size(path, data, limit)
    text = decode(path, data)
    if not text.strip():
        raise BadFile(f"{path}: the file is empty. Check that it was saved.")
    text = typeable(text.rstrip("\x1a"))
    # Text copied from a page may bring its code fence. Blanking it keeps the line numbers true.
    return re.sub(r"(?m)^```\w* *$", "", text) if text.lstrip().startswith("```") else text


def decode(name: str, data: bytes, *, one_line: bool = False) -> str:
    """The text of a file, or of one line from a pipe. The user is told if its encoding had to be guessed."""
    from charset_normalizer import from_bytes

    match = from_bytes(
        data,
        cp_isolation=_LINE_ENCODINGS if one_line else _FILE_ENCODINGS,
        # The library scores a sample by how much it looks like prose, which dice and sums do not. So no score rules
        # an encoding out, and the sample is only the opening: just enough to find the byte order of UTF-16 in a
        # file, and next to nothing for a line, which is then UTF-8 whenever it can be.
        threshold=math.inf,
        steps=1,
        chunk_size=1 if one_line else 12,
        preemptive_behaviour=False,  # A "charset=" in pasted text says nothing of how it was saved.
    ).best()
    if match is None or "\0" in str(match):
        raise BadFile(f"{name}: this is not a text file. Save it as plain text in UTF-8.")
    if match.encoding in _GUESSES:
        mend = 'If letters look wrong, save it as "UTF-8 with BOM", or from a spreadsheet as "CSV UTF-8".'
        notify(f"{Path(name).name}: it was read as {_GUESSES[match.encoding]}. {mend}", UnicodeWarning)
    return str(match)


def notify(notice: str, category: type[Warning] = UserWarning) -> None:
    """Tell the user of a guess that was made in reading a file."""
    if listener := _listener.get():
        listener(notice)
    else:
        warnings.warn(notice, category, stacklevel=2)


def write_new(path: Path, text: str | bytes) -> None:
    """Write a file that must not exist yet."""
    try:
        file: IO[Any] = path.open("xb") if isinstance(text, bytes) else path.open("x", encoding="utf-8")
        try:
            with file:
                file.write(text)
        except OSError:
            path.unlink()  # Half a file would pass for a whole one.
            raise
    except FileExistsError:
        raise BadFile(f"{path}: there is already a file of that name. Choose another.") from None
    except OSError as error:
        raise BadFile(f"{path}: it cannot be written ({reason(error)}). Choose another place.") from None


def reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
