"""A room's or a section's words as paragraphs, and the number that a new room might take."""

import re
from collections.abc import Iterator
from itertools import chain, count
from typing import NamedTuple

from tenfoot.model.dungeon import Dungeon

_OPENING = re.compile(r"([A-Za-z]?[0-9]{1,4}[a-z]?)[.:)] +([^.:\n]{1,60}(?=[.:\n]|$))?")


class EntryParagraph(NamedTuple):
    words: str
    start: int
    aloud: bool


class SplitProposal(NamedTuple):
    start: int
    words: str
    """How the new room's entry would begin."""
    number: str
    heading: str


def paragraphs_of(entry: str, aloud: str = "") -> Iterator[EntryParagraph]:
    start = 0
    for paragraph in entry.split("\n\n"):
        if words := paragraph.strip():
            yield EntryParagraph(words, start, words in aloud)
        start += len(paragraph) + len("\n\n")


def split_proposal(dungeon: Dungeon, entry: str, start: int, room: str) -> SplitProposal:
    """Words that open like a room, as in "7. Vault", give it their number and name."""
    words = entry[start : start + 200].strip()
    opening = _OPENING.match(words)
    if opening and all(one.id != opening[1] for one in dungeon.rooms):
        return SplitProposal(start, words, opening[1], opening[2] or "")
    return SplitProposal(start, words, free_number(dungeon, beside=room), "")


def free_number(dungeon: Dungeon, beside: str = "") -> str:
    """That room's with a letter, or else the next after the highest."""
    taken = {room.id.casefold() for room in dungeon.rooms}
    highest = max((int(number) for number in taken if re.fullmatch("[0-9]{1,9}", number)), default=0)
    lettered = [beside + letter for letter in "abcdefgh"] if beside[-1:].isdigit() else []
    return next(one for one in chain(lettered, map(str, count(highest + 1))) if one.casefold() not in taken)
