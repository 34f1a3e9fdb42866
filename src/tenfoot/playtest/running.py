"""Shares runs out in batches, here or on any executor, and adds them up in order."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from functools import lru_cache
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import Any, TypeVar

import msgspec

from tenfoot.playtest.delve import Plan, delve
from tenfoot.playtest.metrics import score
from tenfoot.playtest.tallies import Totals

DELVES_A_BATCH = 10
"""Few enough that a stop is prompt, and enough that sending them costs little."""
MOST_JOBS = 61
"""Windows can wait on no more processes than this."""
_BATCHES_AHEAD = 256
"""Enough to keep a cluster busy. A limit keeps memory from growing with the runs."""

T = TypeVar("T")


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)  # Only Linux says which cores this process may use.
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, MOST_JOBS)


class _Workers(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        """Workers are started here and inherit the mask, so Ctrl-C cannot kill one that is still importing."""
        if not hasattr(signal, "pthread_sigmask"):
            return super().submit(fn, *args, **kwargs)
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(fn, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def workers(jobs: int | None = None) -> ProcessPoolExecutor:
    """A pool with a process for each core. It is started by spawning, which every system has."""
    return _Workers(jobs or cores(), get_context("spawn"), _serve_parent)


def batches(plan: Plan, runs: int, executor: Executor | None) -> Generator[list[Totals], None, None]:
    """Each batch's totals for each variant, in the order of the runs. Closing it calls off the rest."""
    size = max(1, DELVES_A_BATCH // len(plan.variants))
    spans = (range(first, min(first + size, runs + 1)) for first in range(1, runs + 1, size))
    if executor is None:
        yield from (_play(plan, span) for span in spans)
        return
    packed = msgspec.json.encode(plan)
    waiting: deque[Future[list[Totals]]] = deque()
    try:
        for span in spans:
            waiting.append(executor.submit(play_batch, packed, span))
            if len(waiting) >= _BATCHES_AHEAD:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenExecutor:
        waiting.clear()  # The pool is failing these itself, and Python 3.11 trips over one that is cancelled meanwhile.
        raise
    finally:
        for future in waiting:
            future.cancel()


def play_batch(packed: bytes, runs: range) -> list[Totals]:
    """What an executor is sent."""
    return _play(_unpacked(packed), runs)


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> Plan:
    return msgspec.json.decode(packed, type=Plan)


def _play(plan: Plan, runs: Iterable[int]) -> list[Totals]:
    totals = [Totals() for _ in plan.variants]
    for run in runs:
        scores = [score(delve(plan, variant, run), variant) for variant in plan.variants]
        for total, one in zip(totals, scores, strict=True):
            total.add(run, one, scores[0])
    return totals


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, which keeps what is finished, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=leave_with_parent, daemon=True).start()
