"""Gives each room an id that no other has."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from tenfoot.formats.adventures.key import RoomEntry
from tenfoot.formats.adventures.levels import level_named
from tenfoot.formats.adventures.openings import Opening
from tenfoot.formats.adventures.vocabulary import LETTERED

_PARTS = re.compile(r"([A-Z]{0,2})(\d{1,4})[a-zA-Z]?(?:[-+]\d+)*")
_ARTICLE = re.compile("^(?:the|an?|der|die|das|les?|la)-")


def slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", text[:300].lower())))


def in_order(rooms: Iterable[RoomEntry]) -> Iterator[RoomEntry]:
    """Each section's rooms by their numbers, since entries that stand round a map are read in any order."""

    def series(room: RoomEntry) -> tuple[int, str, str]:
        found = _PARTS.fullmatch(room.id)
        return room.level, room.section, found[1] if found else room.id

    def number(room: RoomEntry) -> int:
        found = _PARTS.fullmatch(room.id)
        return int(found[2]) if found else 0

    for _, alike in groupby(rooms, series):
        yield from sorted(alike, key=number)


class RoomIds:
    """A printed key is its own id. Where numbering restarts, a tag goes before it: L2-1, B-1 or Crypt-1."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()
        self._tag = ""
        self._tags: set[str] = set()
        self._before: tuple[Opening, tuple[int, str]] | None = None

    def numbered(self, opening: Opening, level: int, section: str) -> str:
        place = level, section
        before, place_before = self._before or (opening, place)
        is_used = self._uses[opening.key.lower()] > 0
        goes_back = (opening.number, opening.suffix) < (before.number, before.suffix)
        if opening.prefix != before.prefix or (goes_back and (opening.number <= 1 or place != place_before)):
            self._tag = self._new_tag(level if level != place_before[0] else None, section) if is_used else ""
        self._before = opening, place
        return self._unused(self._tag + opening.key)

    def printed(self, room: str) -> str:
        """The key of the room that was last given an id, if a tag went before it."""
        return room.removeprefix(self._tag) if self._tag and room.startswith(self._tag) else ""

    def unnumbered(self, name: str) -> str:
        """Words of its name, which nobody will take for a number on the map."""
        words = _ARTICLE.sub("", slug(name.partition(":")[0])).split("-")
        made = "-".join(words[:4])[:40]
        return self._unused(made if len(made) > 2 and made[0].isalpha() else f"place-{made}".rstrip("-"))

    def _new_tag(self, new_level: int | None, section: str) -> str:
        letter = LETTERED.match(section)
        words = [] if level_named(section) is not None else _ARTICLE.sub("", slug(section)).split("-")
        tags = [
            f"L{new_level}" if new_level else "",
            letter[1] if letter else "",
            *(word[:20].capitalize() for word in words if len(word) > 2 and word.isalpha()),
            f"Part{len(self._tags) + 2}",
        ]
        tag = next(tag for tag in tags if tag and tag not in self._tags)
        self._tags.add(tag)
        return f"{tag}-"

    def _unused(self, wanted: str) -> str:
        made = wanted
        while self._uses[made.lower()]:
            self._uses[wanted.lower()] += 1
            times = self._uses[wanted.lower()]
            made = f"{wanted}-{times}" if wanted[-1].isalpha() else f"{wanted}-again{times if times > 2 else ''}"
        self._uses[made.lower()] += 1
        return made
