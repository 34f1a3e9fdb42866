"""Where the sessions begin in the log, and whether play is going on."""

from datetime import datetime
from functools import cached_property

from msgspec import Struct


class SessionStart(Struct, frozen=True, array_like=True, gc=False):
    record: int
    """The number of its first record."""
    at: datetime | None
    """The real time, if that was given."""


class Sessions(Struct, frozen=True, omit_defaults=True, dict=True):
    starts: tuple[SessionStart, ...] = ()
    last_played: datetime | None = None
    """The real time of the last line of play, to within a minute."""
    closed: bool = False
    """Whether the latest session is over, so that the next line of play begins another."""
    paused: bool = False
    seconds_left: int | None = None
    """In a pause, what was left until the agreed end."""

    @property
    def number(self) -> int:
        """That of the latest. A crawl that has yet to be played is in its first."""
        return max(1, len(self.starts))

    @cached_property
    def under_way(self) -> bool:
        return bool(self.starts) and not (self.closed or self.paused)
