"""How long odds may take. The engine reads no clock, so it is handed one of these checks."""

from collections.abc import Callable
from math import inf
from time import monotonic, thread_time

from tenfoot.dice.supposing import CheckTime, OutOfTime

SECONDS = 0.3
_FOR_EXACT_ODDS = 0.6
"""The share of the time after which exact odds are dropped, so that there is some left for an estimate."""
_FOR_PLAYS = 0.9
"""The rest is for summing them up."""
_LEAST_WORK = 0.02
"""Seconds on the processor that are allowed however late it is, so that a busy machine still gives simple odds."""

GiveWay = Callable[[], None]
"""Is called often while odds are worked out. It may hold them up for other work, or end them by raising."""


def carry_on() -> None:
    """For odds that have nothing to give way to."""


class TimeLimit:
    """It runs from when it is made."""

    def __init__(self, give_way: GiveWay = carry_on, *, unhurried: bool = False) -> None:
        self._give_way = give_way
        self._began = monotonic()
        self._seconds = inf if unhurried else SECONDS

    def for_exact_odds(self) -> CheckTime:
        return self._until(_FOR_EXACT_ODDS)

    def for_plays(self) -> CheckTime:
        return self._until(_FOR_PLAYS)

    def _until(self, share: float) -> CheckTime:
        deadline, enough_work = self._began + share * self._seconds, thread_time() + _LEAST_WORK

        def check_time() -> None:
            self._give_way()
            if monotonic() > deadline and thread_time() > enough_work:
                raise OutOfTime

        return check_time
