"""Works out a crawl's odds on a thread of their own, which gives way to everything else."""

import asyncio
from collections.abc import Callable
from time import monotonic, sleep
from typing import TypeVar

from tenfoot.playtest.time_limit import GiveWay
from tenfoot.web.worker import Worker

_RUN_SECONDS = 0.001
_PAUSE_SECONDS = 0.00001
"""Python runs one thread at a time, and would keep the server waiting 5 ms at each read and write of a request."""
_SHOWING_SECONDS = 0.05
"""How long the screens are given to show a change, before odds compete with them again."""

T = TypeVar("T")


class Outdated(Exception):
    """Odds were dropped, since the crawl has changed and nobody wants them now."""


class OddsWorker:
    def __init__(self, crawls_worker: Worker, changes: Callable[[], int]) -> None:
        """`changes` says how often the crawl has changed."""
        self._crawls_worker, self._changes = crawls_worker, changes
        self._worker = Worker("odds")

    def do(self, task: Callable[[GiveWay], T], *, until_a_change: bool) -> asyncio.Future[T]:
        """The task must read only a copy of the crawl. It stands still whenever the crawl itself has work."""
        changes, next_pause = self._changes(), 0.0

        def give_way() -> None:
            nonlocal changes, next_pause
            if monotonic() > next_pause:
                sleep(_PAUSE_SECONDS)
                next_pause = monotonic() + _RUN_SECONDS
            self._crawls_worker.wait_until_idle()
            if changes != self._changes():
                if until_a_change:
                    raise Outdated
                changes = self._changes()
                sleep(_SHOWING_SECONDS)

        return self._worker.do(lambda: task(give_way))

    @property
    def is_busy(self) -> bool:
        return self._worker.is_busy

    def stop(self) -> None:
        self._worker.stop()
