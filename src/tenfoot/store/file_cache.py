"""Remembers what a list says of each crawl or dungeon, however many there are."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from tenfoot.errors import BadFile
from tenfoot.store.connections import waiting_briefly
from tenfoot.store.errors import FileHeld
from tenfoot.store.opening import Sighting, sighting

T = TypeVar("T")


class FileCache(Generic[T]):
    """It has no fixed size, since it would then forget each file just before a longer list came round to it."""

    def __init__(self, read: Callable[[Path], T]) -> None:
        self._read = read
        self._known: dict[Path, tuple[Sighting | None, T]] = {}

    def of(self, path: Path) -> T:
        """A file that another program holds is not waited for. It is given as it was last seen, if it has been."""
        seen, known = sighting(path, path), self._known.get(path)
        if known and known[0] == seen:
            return known[1]
        try:
            with waiting_briefly():
                value = self._read(path)
        except FileHeld:
            if known:
                return known[1]
            raise BadFile(f"{path}: another program is using it just now. Close that, and reload the page.") from None
        self._known[path] = seen, value
        return value
