"""A process that works for the server, which could not answer a tap promptly while one of its own threads did that."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from functools import cache
from multiprocessing import active_children
from threading import Lock
from typing import TypeVar

from tenfoot.formats.process_limits import lower_priority_by
from tenfoot.playtest import running

_NICENESS = 10

T = TypeVar("T")


class WorkProcess:
    """It is started when it is first wanted, and again if it has been stopped or killed."""

    def __init__(self, warm_up: Callable[[], object]) -> None:
        self._warm_up = warm_up
        self._pool: ProcessPoolExecutor | None = None
        self._starting = Lock()

    def get_ready(self) -> None:
        with self._starting, suppress(BrokenExecutor, OSError):  # The work itself will try again, and say.
            if not self._pool:
                self._pool = running.workers(1)
                self._pool.submit(self._warm_up)

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        with self._starting:
            if self._pool:
                with suppress(BrokenExecutor):
                    return self._pool.submit(work, *arguments)
            self._pool = running.workers(1)
            return self._pool.submit(work, *arguments)

    def stop(self) -> None:
        """Have it leave once its work is done."""
        with self._starting:
            if self._pool:
                self._pool.shutdown(wait=False)
            self._pool = None

    def end(self) -> None:
        """For when the server stops. Work may take long, so it is not waited for, in this process or any like it."""
        with self._starting:
            if self._pool:
                for process in active_children():
                    process.terminate()
                self._pool.shutdown()
            self._pool = None


@cache
def lower_priority() -> None:
    """Call it in such a process, to give the table the first claim on every core."""
    lower_priority_by(_NICENESS)
