"""Reads a user's file as text, however it was saved."""

import codecs
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from tenfoot.errors import BadFile

MAX_BYTES = 5_000_000
TOTAL = re.compile(r"(?i)(?:party |grand )?(?:totals?|sum|average):?")
"""What people call a spreadsheet's row that adds up the others."""

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


_PACKAGE = Path(__file__).parent.parent
_fence: ContextVar[Path | None] = ContextVar("fence", default=None)


@contextmanager
def confined_to(folder: Path) -> Iterator[None]:
    """Meanwhile, a file's name is taken from this folder, and nothing outside it is read but our own TOML.

    Files name other files, so the fence stands here, where every one of them is opened.
    """
    before = _fence.set(folder.resolve())
    try:
        yield
    finally:
        _fence.reset(before)


def anchored(path: Path) -> Path:
    """The file that a name stands for. Behind a fence, one that lies outside it is refused unseen."""
    folder = _fence.get()
    if folder is None:
        return path
    # The name alone is judged first, since on Windows merely following one can call another host.
    if _within(Path(os.path.normpath(folder / path)), folder) and _within(found := (folder / path).resolve(), folder):
        return found
    raise BadFile(f"{path}: the web table reads only the files that were added to it. Add this one on its start page.")


def _within(path: Path, folder: Path) -> bool:
    ours = path.suffix == ".toml" and any(map(path.is_relative_to, (_PACKAGE, _PACKAGE.resolve())))
    return ours or path.is_relative_to(folder)


def read_text(path: Path) -> str:
    """The file's text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    try:
        with anchored(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise BadFile(f"{path}: there is no such file. Check its name and folder.") from None
    except (OSError, ValueError) as error:
        raise BadFile(f"{path}: it cannot be read ({reason(error)}). Name a file that you can open.") from None
    return as_text(str(path), data)


def as_text(path: str, data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise BadFile(f"{path}: it is larger than the limit of {MAX_BYTES // 1_000_000} MB. Split it up.")
    text = _decode(data)
    if text is None or "\0" in text:
        raise BadFile(f"{path}: this is not a text file. Save it as plain text in UTF-8.")
    if not text.strip():
        raise BadFile(f"{path}: the file is empty. Check that it was saved.")
    text = re.sub(r"\r{0,2}\n|\r", "\n", text).replace("\N{NO-BREAK SPACE}", " ").rstrip("\x1a")
    # Text copied from a page may bring its code fence. Blanking it keeps the line numbers true.
    return re.sub(r"(?m)^```\w* *$", "", text) if text.lstrip().startswith("```") else text


def write_new(path: Path, text: str) -> None:
    """Write a file that must not exist yet."""
    try:
        file = path.open("x", encoding="utf-8")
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


def _decode(data: bytes) -> str | None:
    marked = [encoding for mark, encoding in _MARKS if data.startswith(mark)]
    if not marked and 0 in data[:2] and any(data[:2]):
        marked = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None
