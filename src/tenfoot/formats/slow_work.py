"""Keeps the slow part of a line, such as reading a large bestiary, off a thread that has other lines to play.

Within `slow_work_from`, such a line is given up with `NotYetDone`. Its caller has the work done in another process, and
plays the line again. Anywhere else, the work is simply done.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from tenfoot.errors import TenfootError
from tenfoot.formats.text import anchored, confined_to

LARGE_BYTES = 100_000
"""A smaller file is read in less time than a process takes to start."""
MANY_ROOMS = 200
"""Likewise, for a dungeon to be generated or stocked."""

T = TypeVar("T")


class SlowWork(NamedTuple):
    name: str
    """What it is called in messages."""
    function: Callable[..., Any]
    arguments: tuple[object, ...]


class WorkDone(NamedTuple):
    work: SlowWork
    result: Any


class NotYetDone(Exception):
    def __init__(self, work: SlowWork) -> None:
        self.work = work


_done: ContextVar[Sequence[WorkDone] | None] = ContextVar("done", default=None)


@contextmanager
def slow_work_from(done: Sequence[WorkDone]) -> Iterator[None]:
    before = _done.set(done)
    try:
        yield
    finally:
        _done.reset(before)


def perhaps_slow(name: str, function: Callable[..., T], *arguments: object, is_slow: bool) -> T:
    """What the function gives. It must stand at the top of a module, and its arguments and result must pickle."""
    if not is_slow or (done := _done.get()) is None:
        return function(*arguments)
    work = SlowWork(name, function, arguments)
    results: list[T] = [one.result for one in done if one.work == work]
    if not results:
        raise NotYetDone(work)
    return results[0]


def done_apart(work: SlowWork, within: Path) -> WorkDone:
    """Wait while another process does it, with no file to read outside this folder."""
    from tenfoot.formats.isolation import isolated

    return WorkDone(work, isolated(work.name, _do)(work, within))


def apart_if(is_slow: bool, name: str, function: Callable[..., T], *arguments: object, within: Path) -> T:
    """As `perhaps_slow`, for a thread that can wait. Slow work on it would still share Python with every tap."""
    work = SlowWork(name, function, arguments)
    result: T = done_apart(work, within).result if is_slow else _do(work, within)
    return result


def is_large(source: str | PathLike[str]) -> bool:
    """`source` may end in a part of the file, as in tables.md#2. One that cannot be found is soon refused."""
    for name in (str(source), str(source).rpartition("#")[0]):
        with suppress(OSError, ValueError, TenfootError):
            return bool(name) and anchored(Path(name)).stat().st_size > LARGE_BYTES
    return False


def _do(work: SlowWork, within: Path) -> Any:
    with confined_to(within):
        return work.function(*work.arguments)
