"""Reads an adventure as a dungeon: first its key, and then what the key's words say is there."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from tenfoot.formats.adventures.key import AdventureKey, Paragraph, RoomEntry
from tenfoot.formats.adventures.sources import key_in, read_key
from tenfoot.model.dungeon import Dungeon

_USUAL_ENTRY = (
    "Two orcs guard a chest with 30 gp, and a ring worth 50 gp lies under a statue of a dead troll.",
    "Any noise brings the goblins from room 2, and a secret door north leads to area 2.",
    "Whoever lifts the lid sets off a pit trap, and must save or take 1d6 damage.",
    "2 Orcs: AC 14, HD 1, #At 1 spear, Dam 1d6, Mv 30', Sv F1, ML 8",
)


class ReadAdventure(NamedTuple):
    dungeon: Dungeon
    pictures: tuple[tuple[int, str], ...]
    """Those that its text names, each with its level."""


def read_adventure(path: Path, text: str = "") -> ReadAdventure:
    """From a folder or a zip of notes, or from a file's text."""
    from tenfoot.formats.adventures.contents import dungeon_from

    key = key_in(str(path), text) if text else read_key(path)
    return ReadAdventure(dungeon_from(key), key.pictures)


def read_pdf_adventure(path: Path, pages: tuple[int, int] | None) -> Dungeon:
    """Another process reads the pages, and meanwhile this one gets ready for their words."""
    with ThreadPoolExecutor(1) as pool:
        reader = pool.submit(_ready_reader)
        key = read_key(path, pages)
    return reader.result()(key)


def _ready_reader() -> Callable[[AdventureKey], Dungeon]:
    """Loading it and compiling its patterns take half a second, and reading one entry does most of both."""
    from tenfoot.formats.adventures.contents import dungeon_from

    rooms = (RoomEntry("1", "", tuple(map(Paragraph, _USUAL_ENTRY))), RoomEntry("2", "", ()))
    dungeon_from(AdventureKey("", rooms, ()))
    return dungeon_from
