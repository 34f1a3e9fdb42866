"""A thread that does tasks one after another for the server, which awaits them. The players' come last."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from threading import Condition, Thread
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from tenfoot.web.precedence import is_for_players

T = TypeVar("T")


class _Job(NamedTuple):
    task: Callable[[], Any]
    outcome: Future[Any]


class Worker:
    """It has a thread only from when it is given a task until it is stopped."""

    def __init__(self, name: str, tidy: Callable[[], object] = lambda: None) -> None:
        """`tidy` is called on the thread before it ends."""
        self.last_used = 0.0
        self._name, self._tidy = name, tidy
        self._referees: deque[_Job] = deque()
        self._players: deque[_Job] = deque()
        self._unfinished = 0
        self._has_thread = self._stopping = False
        self._changed = Condition()

    @property
    def is_started(self) -> bool:
        return self._has_thread and not self._stopping

    @property
    def is_busy(self) -> bool:
        return self._unfinished > 0

    def do(self, task: Callable[[], T]) -> asyncio.Future[T]:
        outcome: Future[T] = Future()
        with self._changed:
            if not self._has_thread:
                # Python waits for a pool's threads as it exits, and this one may be waiting for another program's lock.
                Thread(target=self._work_in_turn, name=self._name, daemon=True).start()
            self._has_thread, self._stopping, self.last_used = True, False, monotonic()
            (self._players if is_for_players() else self._referees).append(_Job(task, outcome))
            self._unfinished += 1
            self._changed.notify_all()
        return asyncio.wrap_future(outcome)

    def wait_until_idle(self) -> None:
        """Hold up the calling thread for as long as this one has tasks."""
        if self._unfinished:
            with self._changed:
                self._changed.wait_for(lambda: not self._unfinished)

    def stop(self) -> None:
        """End the thread once it has done the tasks that it has. A later task starts another."""
        with self._changed:
            self._stopping = True
            self._changed.notify_all()

    def _work_in_turn(self) -> None:
        while True:
            while self._do_next():
                pass
            try:
                self._tidy()
            except Exception:  # Nobody awaits it, and later tasks still need a thread.
                logging.getLogger("tenfoot").exception("The %s thread could not tidy up.", self._name)
            with self._changed:
                if not self._unfinished:
                    self._has_thread = False
                    return

    def _do_next(self) -> bool:
        """False if it has been stopped, and has nothing left to do."""
        with self._changed:
            self._changed.wait_for(lambda: self._unfinished or self._stopping)
            if not self._unfinished:
                return False
            task, outcome = (self._referees or self._players).popleft()
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(task())
            except Exception as error:
                outcome.set_exception(error)
        with self._changed:
            self._unfinished -= 1
            self._changed.notify_all()
        return True
