"""Runs one of our own functions on a user's file in a separate process, where a bad file can stop only that.

It is started afresh and not by `multiprocessing`, which would run a library user's script again on Windows and macOS.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import IO, Any, NamedTuple, ParamSpec, TypeVar

from tenfoot.errors import BadFile, TenfootError
from tenfoot.formats.process_limits import limit_process, lower_priority_by
from tenfoot.formats.text import encoding_notices, notify

MAX_SECONDS = 120
MAX_MEMORY_BYTES = 3_000_000_000
CHILD_FLAG = "--isolated-child"
"""The program that `make app` builds takes no Python code, so it is started again with this."""

P = ParamSpec("P")
T = TypeVar("T")

# The child looks for modules where this process does, and so finds the same Tenfoot.
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_MEND = "It may be damaged. Save or export it again from another program."


class Progress(NamedTuple):
    doing: str
    """Such as "Reading pages"."""
    done: int
    total: int


_listener: ContextVar[Callable[[Progress], None] | None] = ContextVar("progress", default=None)


@contextmanager
def progress_reports(listener: Callable[[Progress], None]) -> Iterator[None]:
    """Within this block, each report of progress goes to `listener`. If that raises, the work is stopped."""
    before = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(before)


def report_progress(doing: str, done: int, total: int) -> None:
    """Say how far a long job has come, from either process."""
    if total and (listener := _listener.get()):
        listener(Progress(doing, done, total))


def isolated(name: str, function: Callable[P, T], *, seconds: float = MAX_SECONDS) -> Callable[P, T]:
    """The function, to be run in a process of its own. `name` is what the file is called in messages.

    It must stand at the top of a module, which should import little, and its arguments and result must pickle. Its
    notices, progress and `TenfootError` are passed on. Any other failure, or running out of time, raises `BadFile`.
    """

    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        with _child(name, seconds) as (orders, answers):
            with orders:
                pickle.dump((seconds, MAX_MEMORY_BYTES, name), orders)
                pickle.dump((function, args, kwargs), orders)
            result: T = _result(answers)
            return result

    return call


@contextmanager
def _child(name: str, seconds: float) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """The pipes to and from a new process, which is ended after the block, or sooner if its time runs out."""
    arguments = [CHILD_FLAG] if getattr(sys, "frozen", False) else ["-P", "-c", _START, *map(str, sys.path)]
    try:
        child = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise BadFile(f"{name}: no process could be started to read it ({error}). Close other programs.") from None
    late = threading.Event()

    def stop() -> None:
        late.set()
        child.kill()

    timer = threading.Timer(seconds, stop)
    with child:
        try:
            timer.start()
            assert child.stdin and child.stdout  # noqa: PT018
            yield child.stdin, child.stdout
        except (EOFError, OSError, pickle.UnpicklingError):
            trouble = f"took more than the limit of {seconds:g} seconds" if late.is_set() else "crashed the reader"
            raise BadFile(f"{name}: reading it {trouble}. {_MEND}") from None
        finally:
            timer.cancel()
            child.kill()


def _result(answers: IO[bytes]) -> Any:
    while True:
        match pickle.load(answers):
            case "progress", progress:
                report_progress(*progress)
            case "notice", notice:
                notify(notice)
            case "error", error:
                raise error
            case "result", result:
                return result


def serve() -> None:
    """The child's side: take one call from standard input, and answer on standard output."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not get among the answers.

    def send(kind: str, value: object) -> None:
        answers.write(pickle.dumps((kind, value)))
        answers.flush()

    def out_of_memory() -> None:
        send("error", BadFile(f"{name}: reading it takes more memory than it is allowed. {_MEND}"))

    seconds, most_bytes, name = pickle.load(sys.stdin.buffer)
    limit_process(seconds + 5, most_bytes, out_of_memory)
    lower_priority_by(5)  # A tap at the table comes first.
    gc.set_threshold(100_000)  # Nearly all that a reader makes is kept, so looking often for garbage is wasted.
    try:
        function, args, kwargs = pickle.load(sys.stdin.buffer)
        with progress_reports(lambda step: send("progress", step)), encoding_notices(lambda text: send("notice", text)):
            send("result", function(*args, **kwargs))
    except TenfootError as error:
        send("error", error)
    except MemoryError:
        out_of_memory()
    except Exception as error:
        send("error", BadFile(f"{name}: it cannot be read ({str(error)[:200] or type(error).__name__}). {_MEND}"))
