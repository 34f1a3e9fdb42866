"""A disk that keeps, through a power cut, what was synced and any part of the rest.

Syncing a file keeps its content but not its name, for which its folder must be synced. A sector is written whole or
not at all, and so is a change of name. Files and folders are known by number, since their names may be lost.
"""

from collections import defaultdict
from typing import NamedTuple

SECTOR = 512


class Write(NamedTuple):
    file: int
    offset: int
    data: bytes


class Truncate(NamedTuple):
    file: int
    size: int


class Folder(NamedTuple):
    """Says that a new file is one."""

    file: int


class Name(NamedTuple):
    """A file gains a name, loses one, or both. Each is a folder's number and a name in that."""

    file: int
    lost: tuple[int, str] | None
    gained: tuple[int, str] | None


class Sync(NamedTuple):
    file: int


class Answer:
    """The program has told somebody that their request is done."""


def after_a_cut(operations, rng):
    """Those that reached the disk. To drop one and keep a later is to reorder them."""
    chance = rng.choice((0, 0.5, 0.5, 0.9))
    last_sync = {one.file: place for place, one in enumerate(operations) if isinstance(one, Sync)}
    for place, one in enumerate(operations):
        if isinstance(one, Name):
            if place < last_sync.get((one.gained or one.lost)[0], 0) or rng.random() < chance:
                yield one
        elif isinstance(one, Write | Truncate) and place > last_sync.get(one.file, 0):
            if rng.random() < chance:
                yield from _torn(one, rng) if isinstance(one, Write) and rng.random() < 0.25 else [one]
        else:
            yield one


def _torn(write, rng):
    """Some of its sectors. The file has grown all the same, and what was not written there is rubbish."""
    end = write.offset + len(write.data)
    yield _Grown(write.file, end, rng.randbytes(len(write.data)))
    for sector in range(write.offset - write.offset % SECTOR, end, SECTOR):
        if rng.random() < 0.5:
            start = max(sector, write.offset)
            yield Write(write.file, start, write.data[start - write.offset : sector + SECTOR - write.offset])


class _Grown(NamedTuple):
    file: int
    size: int
    rubbish: bytes


def lay_out(operations, root):
    """Make the folder that they leave."""
    contents, folders = defaultdict(bytearray), {0: {}}
    for one in operations:
        match one:
            case Folder(file):
                folders[file] = {}
            case Write(file, offset, data):
                contents[file] = contents[file].ljust(offset, b"\0")
                contents[file][offset : offset + len(data)] = data
            case Truncate(file, size):
                contents[file] = contents[file][:size].ljust(size, b"\0")
            case _Grown(file, size, rubbish):
                contents[file] = (contents[file] + rubbish[: max(0, size - len(contents[file]))]).ljust(size, b"\0")
            case Name(file, lost, gained):
                if lost and folders[lost[0]].get(lost[1]) == file:
                    del folders[lost[0]][lost[1]]
                if gained:
                    folders[gained[0]][gained[1]] = file

    def make(path, file):
        if file not in folders:
            path.write_bytes(contents[file])
            return
        path.mkdir()
        for name, inner in folders[file].items():
            make(path / name, inner)

    make(root, 0)
