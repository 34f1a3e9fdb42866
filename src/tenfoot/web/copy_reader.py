"""Reads a copy of a crawl in another process, for work that would hold the crawl, its file or Python for long."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Generic, NamedTuple, TypeVar

from tenfoot.crawl import Crawl
from tenfoot.errors import BadFile
from tenfoot.store.stepwise_copy import copy_stepwise
from tenfoot.web.library import file_of
from tenfoot.web.work_process import WorkProcess, lower_priority
from tenfoot.web.worker import Worker

T = TypeVar("T")


class ReadFromCopy(NamedTuple, Generic[T]):
    result: T
    log_indexes: str
    """If the task made better ones. Kept in the crawl's own file, they make the next such task short."""


class CopyReader:
    """One serves every crawl, so however many ask, they use one core between them."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._process = WorkProcess(lower_priority)
        self._worker = Worker("reader", tidy=self._process.stop)

    def read(self, path: Path, task: Callable[[Crawl], T]) -> asyncio.Future[ReadFromCopy[T]]:
        """The task and its result must pickle. Have it give bytes or text, since many objects are slow to take in."""
        return self._worker.do(lambda: self._read(path, task))

    def stop_if_idle(self, seconds: float) -> None:
        if monotonic() > self._worker.last_used + seconds:
            self._worker.stop()

    def close(self) -> None:
        self._process.end()
        self._worker.stop()

    def _read(self, path: Path, task: Callable[[Crawl], T]) -> ReadFromCopy[T]:
        # The data folder may be synced, full or read-only, so the copy is made among the system's temporary files.
        with TemporaryDirectory(prefix="tenfoot-", ignore_cleanup_errors=True) as folder:
            copy_stepwise(path, copy := Path(folder, path.name))
            self._process.get_ready()
            try:
                return self._process.submit(_read_copy, copy, self._data, task).result()
            except BadFile as error:
                raise BadFile(str(error).replace(str(copy), str(path))) from None
            except BrokenExecutor:
                raise BadFile(f"{path}: the process that was reading it was stopped. Try again.") from None


def _read_copy(copy: Path, data: Path, task: Callable[[Crawl], T]) -> ReadFromCopy[T]:
    with Crawl.open(copy, data=data) as crawl:
        before = file_of(crawl).log_indexes()
        result, after = task(crawl), file_of(crawl).log_indexes()
        return ReadFromCopy(result, "" if after == before else after)
