"""What procedures remember. Each kind of thing is declared once, with who may know it."""

from collections.abc import Iterable
from typing import Literal

from tenfoot.model.state import Encounter, State

_DECLARED: dict[str, "Mark"] = {}


class Mark:
    """A kind of whole number that a procedure remembers, such as the tries made at a lock. Each is 0 until set.

    `known_to` says whether players' odds may depend on it. `scope` is what it belongs to, and lasts as long as.
    Its name is stored in crawl files, so it must never change.
    """

    __slots__ = ("_joint", "known_to", "name", "scope")

    def __init__(
        self, name: str, *, known_to: Literal["party", "referee"], scope: Literal["crawl", "site", "encounter"] = "site"
    ) -> None:
        if "/" in name or "@" in name:
            raise ValueError(f"A mark's name cannot hold / or @, as {name!r} does.")
        self.name, self.known_to, self.scope = name, known_to, scope
        self._joint = " " if scope == "encounter" else "/"
        first = _DECLARED.setdefault(name, self)
        if (first.known_to, first.scope) != (known_to, scope):
            raise ValueError(f"Another mark is called {name!r}. Choose another name.")

    def key(self, state: State, about: Iterable[object], *, of_site: bool = False) -> str:
        """The key of one such number. `about` says which, as a door's id and a character's do.

        With `of_site` this one belongs to the present dungeon, whatever the mark's scope.
        """
        key = f"{self.name}@{state.site_id}" if state.site_id and (of_site or self.scope == "site") else self.name
        for part in about:
            key = f"{key}{self._joint}{part}"
        return key

    def in_encounter(self, encounter: Encounter, *about: object) -> int:
        """Its number in an encounter, which may just have ended."""
        if not (tallies := encounter.tallies):
            return 0
        return tallies.get(" ".join((self.name, *map(str, about))) if about else self.name, 0)


def mark_of(key: str) -> Mark | None:
    """The declaration behind a stored key. None if its mechanic is not installed."""
    if mark := _DECLARED.get(key.partition("/")[0].partition("@")[0]):
        return mark
    in_encounter = (
        mark for mark in _DECLARED.values() if mark.scope == "encounter" and key.startswith(f"{mark.name} ")
    )
    return max(in_encounter, key=lambda mark: len(mark.name), default=None)


def is_of_a_site(key: str) -> bool:
    """Whether a stored key is to be set aside with its dungeon."""
    mark = mark_of(key)
    return "@" in key.partition("/")[0] or (mark is not None and mark.scope == "site")


# Events set these for themselves.
MISFIRES = Mark("misfires", known_to="referee")
WORN_OUT = Mark("worn", known_to="referee")

THING_OPENED = Mark("thing opened", known_to="party")
"""Whether a thing that stays where it is has been opened."""

TRAVELLED_AT = Mark("overland", known_to="party", scope="crawl")
"""One more than the turn at which the party last travelled without leaving."""


def is_overland(state: State) -> bool:
    """With no map the party may travel without leaving. It is then out of the dungeon until it spends a turn."""
    return state.party.outside or state.marks.get(TRAVELLED_AT.name) == state.turn + 1
