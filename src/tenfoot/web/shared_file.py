"""The small files of the data folder, such as its links and seats. Several servers may be using them at once."""

from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

T = TypeVar("T")


class SharedFile(Generic[T]):
    """A value in a file of JSON. To change it, take the folder's lock, read it again and only then write."""

    def __init__(self, path: Path, shape: type[T]) -> None:
        self.path = path
        self._decoder = msgspec.json.Decoder(shape)
        self._last: tuple[bytes, T | None] = b"", None

    def read(self) -> T | None:
        """What the file holds now. While it is missing or unreadable, what it last held, if it ever has."""
        known, value = self._last
        with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
            # Its time of change would not do, since two changes can fall within one tick of the file system's clock.
            if (data := self.path.read_bytes()) != known:
                value = self._decoder.decode(data)
                self._last = data, value
        return value
