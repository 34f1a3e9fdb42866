"""Shares runs out in batches, here or on any executor, and adds them up in order."""

import os
import pickle
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import closing, contextmanager
from functools import lru_cache
from math import ceil
from multiprocessing import get_context, parent_process
from threading import Thread
from time import monotonic
from typing import Any, TypeVar

from tenfoot.errors import Refused
from tenfoot.garbage import collector_paused
from tenfoot.playtest.delve import Plan, delve
from tenfoot.playtest.metrics import score
from tenfoot.playtest.stopping import looks
from tenfoot.playtest.tallies import Totals

DELVES_A_BATCH = 10
"""Few enough that a stop is prompt, and enough that sending them costs little."""
MOST_JOBS = 61
"""Windows can wait on no more processes than this."""
_EXPEDITIONS_AT_ONCE = 2
_USUAL_EXPEDITIONS = 4
"""About as many as a party makes, however many more it is allowed."""
_BATCHES_AHEAD = 256
"""Enough to keep a cluster busy. A limit keeps memory from growing with the runs."""

T = TypeVar("T")


class Redraws:
    """Says when figures that are sharpening should be shown again: at once, and then a few times a second."""

    def __init__(self, seconds: float = 0.25) -> None:
        self._seconds, self._due = seconds, monotonic()

    def is_due(self) -> bool:
        if monotonic() < self._due:
            return False
        self._due = monotonic() + self._seconds
        return True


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
    return _Workers(jobs or cores(), get_context("spawn"), serve_parent)


@contextmanager
def executor_for(delves: int, jobs: int | None = None) -> Iterator[Executor | None]:
    """A pool of no more processes than there is work for, or None if one process is all."""
    jobs = min(jobs or cores(), MOST_JOBS, ceil(delves / DELVES_A_BATCH))
    pool = workers(jobs) if jobs > 1 else None
    try:
        yield pool
    finally:
        if pool:  # Waiting for batches under way would invite a second Ctrl-C, and lose the report.
            pool.shutdown(wait=False, cancel_futures=True)


def running_totals(
    plan: Plan, runs: int, executor: Executor | None, so_far: list[Totals] | None = None, *, at_once: bool = False
) -> Generator[list[Totals], None, None]:
    """Each variant's totals so far, after each batch and at each of the looks. Closing it calls off the rest.

    `at_once` plays a first short batch in this process, since a pool takes most of a second to start.
    """
    totals = so_far or [Totals() for _ in plan.variants]
    if at_once and not so_far:
        first = max(1, _EXPEDITIONS_AT_ONCE // (len(plan.variants) * plan.expeditions))
        totals = _play(plan, range(1, min(first, runs) + 1))
        yield totals
    with closing(_batches(plan, _spans(plan, totals[0].runs, runs), executor)) as finished:
        for batch in finished:
            # New totals replace the old in one step, so that Ctrl-C cannot leave them half added.
            totals = [earlier + more for earlier, more in zip(totals, batch, strict=True)]
            yield totals


def _spans(plan: Plan, done: int, runs: int) -> Iterator[range]:
    """The runs of each batch. None goes past a look, so where a playtest stops does not depend on their size."""
    size = max(1, DELVES_A_BATCH // (len(plan.variants) * min(plan.expeditions, _USUAL_EXPEDITIONS)))
    while done < runs:
        last = min(done + size, runs, next(look for look in looks() if look > done))
        yield range(done + 1, last + 1)
        done = last


def _batches(plan: Plan, spans: Iterable[range], executor: Executor | None) -> Generator[list[Totals], None, None]:
    """Each batch's totals for each variant, in the order of the runs."""
    if executor is None:
        yield from (_play(plan, span) for span in spans)
        return
    packed = _packed(plan)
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


def _packed(plan: Plan) -> bytes:
    try:
        return pickle.dumps(plan)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        mend = "Define its class at the top of a module and keep only data in it, or give no executor."
        raise Refused(f"A player cannot be sent to an executor: {error}. {mend}", code="not_understood") from None


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> Plan:
    plan: Plan = pickle.loads(packed)
    return plan


def _play(plan: Plan, runs: range) -> list[Totals]:
    totals = [Totals() for _ in plan.variants]
    with collector_paused():
        # One variant's runs go together, since Python adapts its code to the mechanics that it has lately met.
        scores = [[score(delve(plan, variant, run), variant) for run in runs] for variant in plan.variants]
    for total, its_scores in zip(totals, scores, strict=True):
        for run, one, first in zip(runs, its_scores, scores[0], strict=True):
            total.add(run, one, first)
    return totals


def serve_parent() -> None:
    """Leave Ctrl-C to the parent, which keeps what is finished, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=leave_with_parent, daemon=True).start()
