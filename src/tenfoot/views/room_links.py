"""Finds where a book's words name a room, as in "see #12" or "the guards in 4 and 5"."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec import Struct

_NUMBER = r"(?<![\w.,/+-])(?:[A-Za-z]{1,2}[-.]?)?[0-9]{1,4}(?:[-.][0-9]{1,3})?[a-z]?(?![\w'’\"″%]|[.,/:][0-9])"
_ROOM_WORD = (
    r"(?i)(?:#|\b(?:rooms?|areas?|locations?|chambers?|caves?|cells?|encounters?|no|rm|raum|salle|sala)[ ._]{0,2}#?)\Z"
)
_POINTING_WORD = r"(?i)(?:(?<![0-9] )\b(?:see|to|into|in|at|from|towards?|via)|→|->) ?\Z|\(\Z"
_NOTHING_COUNTED = r"\s*(?:[.,;:!?)\]]|\Z|(?:above|below|and|or|via|by|through|is|are|will|can|if|who|that|which)\b)"
_ANOTHER = r"(?:,? (?:and|or|&)|[,/–]) ?"
_REACH = 16
"""How far back a word may stand that marks a number as a room's."""
_SHORTEST_NAME = 6


class Run(Struct, frozen=True):
    text: str
    room: str = ""
    """The id of the room that it names, if it does."""


class RoomLinker:
    def __init__(self, numbers: Mapping[str, str], names: Mapping[str, str]) -> None:
        """Each gives rooms' ids, by their numbers and by their names."""
        self._numbers = {number.casefold(): room for number, room in numbers.items()}
        # A name of one word is too often only that word.
        self._names = {name: room for name, room in names.items() if " " in name and len(name) >= _SHORTEST_NAME}
        self.runs = lru_cache(maxsize=256)(self._runs)

    def _runs(self, text: str, own: str = "") -> tuple[Run, ...]:
        """All of the text, in runs. `own` is the room whose words they are, which is no link."""
        runs, done = [], 0
        for start, end, room in sorted([*self._by_number(text), *self._by_name(text)]):
            if start >= done and room != own:
                runs += [Run(text[done:start]), Run(text[start:end], room)]
                done = end
        return tuple(run for run in (*runs, Run(text[done:])) if run.text)

    def _by_number(self, text: str) -> Iterator[tuple[int, int, str]]:
        last_end = None
        for found in re.finditer(_NUMBER, text):
            start, end = found.span()
            room = self._numbers.get(found[0].casefold().lstrip("0"))
            before = text[max(0, start - _REACH) : start]
            follows = last_end is not None and re.fullmatch(_ANOTHER, text[last_end:start][: _REACH + 1])
            counts = not re.match(_NOTHING_COUNTED, text[end : end + _REACH])
            pointed = not counts and (follows or re.search(_POINTING_WORD, before))
            if room and (pointed or re.search(_ROOM_WORD, before) or found[0][0].isupper()):
                yield start, end, room
                last_end = end

    def _by_name(self, text: str) -> Iterator[tuple[int, int, str]]:
        for name, room in self._names.items():
            if name in text:
                yield from ((*found.span(), room) for found in re.finditer(rf"\b{re.escape(name)}\b", text))
