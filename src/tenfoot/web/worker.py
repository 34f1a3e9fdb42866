"""A thread that does tasks one after another for the server, which awaits them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Condition, Thread
from typing import Any, TypeVar

T = TypeVar("T")


class Worker:
    def __init__(self, name: str) -> None:
        self._tasks: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._unfinished = 0
        self._finishing = Condition()
        # Python waits for a pool's threads as it exits, and this one may be waiting for another program's lock.
        Thread(target=self._work_in_turn, name=name, daemon=True).start()

    def do(self, task: Callable[[], T]) -> asyncio.Future[T]:
        outcome: Future[T] = Future()
        with self._finishing:
            self._unfinished += 1
        self._tasks.put((task, outcome))
        return asyncio.wrap_future(outcome)

    def wait_until_idle(self) -> None:
        """Hold up the calling thread for as long as this one has tasks."""
        if self._unfinished:
            with self._finishing:
                self._finishing.wait_for(lambda: not self._unfinished)

    def stop(self) -> None:
        """End the thread once it has done the tasks that it has. It must be given no more."""
        self._tasks.put(None)

    def _work_in_turn(self) -> None:
        for task, outcome in iter(self._tasks.get, None):
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(task())
                except Exception as error:
                    outcome.set_exception(error)
            with self._finishing:
                self._unfinished -= 1
                self._finishing.notify_all()
