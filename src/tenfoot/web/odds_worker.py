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

T = TypeVar("T")


class Outdated(Exception):
    """Odds were dropped, since the crawl has changed and nobody wants them now."""


class OddsWorker:
    def __init__(self, crawls_worker: Worker) -> None:
        self._crawls_worker = crawls_worker
        self._worker = Worker("odds")
        self._next_pause = 0.0

    def do(self, task: Callable[[GiveWay], T], is_outdated: Callable[[], bool]) -> asyncio.Future[T]:
        """The task must read only a copy of the crawl. It stands still whenever the crawl itself has work."""

        def give_way() -> None:
            if monotonic() > self._next_pause:
                sleep(_PAUSE_SECONDS)
                self._next_pause = monotonic() + _RUN_SECONDS
            self._crawls_worker.wait_until_idle()
            if is_outdated():
                raise Outdated

        return self._worker.do(lambda: task(give_way))

    def stop(self) -> None:
        self._worker.stop()
