"""Finds the room that some words mean: "area 5", "#12", "B3" or "the Hall of Bells"."""

import re
from collections.abc import Sequence

from tenfoot.formats.adventures.key import RoomEntry

_KEY = (
    r"(?i)\(?(?:the )?(?P<called>(?:room|area|location|chamber|cave|no\.) ?#?|#)?"
    r"(?P<key>[a-z]{0,2}-?[0-9]{1,4}(?:[-.][0-9]{1,3})?[a-z]?|(?-i:[A-Z]))(?![\w'’\"”%/]|[-,.][0-9]|-\w)"
)
_COUNTS_SOMETHING = r" (?!(?:and|or|via|by|through|on|in|at|if|is|but|which|where|with|to|from|below|above)\b)[a-z]"
_MOST_WORDS = 6


class RoomNames:
    def __init__(self, rooms: Sequence[RoomEntry]) -> None:
        self._ids = {room.id.lower(): room.id for room in rooms}
        self._printed: dict[tuple[str | int, str], str] = {}
        self._headings: dict[str, str] = {}
        for room in rooms:
            # Where numbering starts again, an id has more than the number that its own section calls it by.
            if printed := re.search(r"(?<![0-9])[0-9]{1,4}[a-z]?$", room.id.lower()):
                self._printed.setdefault((room.section, printed[0]), room.id)
                self._printed.setdefault((room.level, printed[0]), room.id)
            heading = " ".join(re.findall(r"\w+", (room.heading or room.id).lower())).removeprefix("the ")
            self._headings[heading] = "" if heading in self._headings else room.id

    def opening(self, words: str, here: RoomEntry | None = None) -> str:
        """The id of the room that these words start by naming, or nothing."""
        if found := re.match(_KEY, words):
            key = found["key"].lower()
            if not found["called"] and (key.isalpha() or re.match(_COUNTS_SOMETHING, words[found.end() :])):
                return self._by_heading(words)
            own = self._printed.get((here.section, key)) if here and here.section else None
            own = own if own and here and _prefix(own) == _prefix(here.id) else None
            near = self._printed.get((here.level, key)) if here else None
            near_is_own = near and here and _prefix(near) == _prefix(here.id)
            return own or (near if near_is_own else "") or self._ids.get(key, "")
        return self._by_heading(words)

    def _by_heading(self, words: str) -> str:
        """A heading names a room only with its capitals, since "a hall" need not be the Hall."""
        words = re.sub(r"(?i)^the ", "", words)
        parts = re.findall(r"\w+", words[:80].lower())[:_MOST_WORDS] if words[:1].isupper() else []
        names = (" ".join(parts[:size]) for size in range(len(parts), 0, -1))
        return next(filter(None, map(self._headings.get, names)), "")


def _prefix(room_id: str) -> str:
    return re.sub(r"[0-9]{1,4}[a-z]?$", "", room_id.lower())
