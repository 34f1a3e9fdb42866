"""Reads a folder or a zip of notes into lines, each note under a heading of its own."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from pathlib import Path, PurePosixPath

from tenfoot.errors import BadFile
from tenfoot.formats.adventures.ids import slug
from tenfoot.formats.adventures.lines import BookLine
from tenfoot.formats.adventures.markdown import TOP_RANK
from tenfoot.formats.adventures.openings import opening_of
from tenfoot.formats.adventures.texts import read_lines
from tenfoot.formats.adventures.vocabulary import ENTRANCE
from tenfoot.formats.source_folder import NOTE_SUFFIXES, SourceFolder
from tenfoot.formats.text import MAX_BYTES, as_text

MAX_NOTES = 2_000

_FRONT_NOTE = re.compile(r"(?i)_?(?:readme|index|intro(?:duction)?|overview|home)$")
_NOTE_RANK = TOP_RANK + 1
_TOP_FOLDER_RANK = _NOTE_RANK + 20

Notes = dict[PurePosixPath, bytes]


def notes_in(folder: SourceFolder) -> Notes:
    names = [name for name in folder.names() if name.lower().endswith(NOTE_SUFFIXES)]
    if len(names) > MAX_NOTES or sum(map(folder.size, names)) > MAX_BYTES:
        limit = f"{MAX_NOTES:,} notes" if len(names) > MAX_NOTES else f"{MAX_BYTES // 1_000_000} MB of notes"
        raise BadFile(f"{folder.path}: it holds more than the limit of {limit}. Keep only this adventure in it.")
    return {PurePosixPath(name): data for name, data in folder.read_each(names, MAX_BYTES).items()}


def lines_in_notes(source: Path, notes: Notes) -> list[BookLine]:
    filled = [
        name for name in sorted(notes, key=_order) if notes[name].strip(b" \t\r\n\xef\xbb\xbf") or _key(name.stem)
    ]
    if not filled:
        mend = "Notes are Markdown or text files, ending in .md or .txt. Save a word processor's file as a PDF."
        raise BadFile(f"{source}: there are no notes in it. {mend}")
    shared = _shared_depth([name.parts[:-1] for name in filled])
    lines: list[BookLine] = []
    folders: tuple[str, ...] = ()
    for name in filled:
        data = notes[name]
        title, words = read_lines(as_text(f"{source}/{name}", data)) if data.strip(b" \t\r\n\xef\xbb\xbf") else ("", [])
        if len(filled) == 1:
            return words
        kept = _shared_depth([folders, name.parts[shared:-1]])
        folders = name.parts[shared:-1]
        for depth, folder in enumerate(folders[kept:], kept):
            lines.append(BookLine(_spaced(folder), kind="heading", rank=max(_TOP_FOLDER_RANK - depth, _NOTE_RANK + 1)))
        lines += _under_title(name.stem, title, words)
    return lines


def _shared_depth(paths: list[tuple[str, ...]]) -> int:
    return len(list(takewhile(lambda names: len(set(names)) == 1, zip(*paths, strict=False))))


def _order(name: PurePosixPath) -> list[tuple[int, list[str]]]:
    """Numbers go by their value, and in each folder the introduction and the entrance come first."""
    stem = name.stem
    place = 0 if _FRONT_NOTE.match(stem) else 1 if ENTRANCE.match(stem) else 2
    words = [
        re.sub(r"\d+", lambda number: number[0].zfill(8), slug(part)).split("-") for part in (*name.parts[:-1], stem)
    ]
    return [*((3, folder) for folder in words[:-1]), (place, words[-1])]


def _spaced(name: str) -> str:
    return " ".join(re.sub(r"_|(?<=[^\W\d]{2})-(?=\w)|(?<=\d)-(?=[^\W\d])", " ", name).split()) or name


def _key(title: str) -> str:
    opening = opening_of(BookLine(_spaced(title), kind="heading", note=title))
    return opening.key if opening else ""


def _under_title(stem: str, title: str, lines: list[BookLine]) -> Iterator[BookLine]:
    """A note's lines. Its title is its own top heading if it has one, and its file's name may add the key."""
    headings = [line for line in lines if line.kind == "heading"]
    first = next((line for line in lines if line.kind not in ("code", "picture")), None)
    is_top = first and first.kind == "heading" and all(line.rank < first.rank for line in headings[1:])
    key = _key(stem)
    if first and is_top and (first.rank == TOP_RANK or (key and _key(first.text) == key)):
        title, lines = first.text, [line for line in lines if line is not first]
    if title and key and not _key(title):
        title = f"{key}. {title}"
    yield BookLine(title or _spaced(stem), kind="heading", rank=_NOTE_RANK, look="note", note=stem)
    yield from (replace(line, joint="paragraph") for line in lines[:1])
    yield from lines[1:]
