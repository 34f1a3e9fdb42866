"""Shows a terminal how far a long job has come, on lines that are cleared afterwards."""

import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import click

from tenfoot.words import harmless

T = TypeVar("T")

_UP, _CLEAR_BELOW, _NO_WRAP, _WRAP = "\x1b[A", "\x1b[J", "\x1b[?7l", "\x1b[?7h"


@contextmanager
def progress_shown() -> Iterator[None]:
    """A pipe or a file is sent nothing."""
    if not sys.stderr.isatty():
        yield
        return
    from tenfoot.formats.isolation import Progress, progress_reports

    shown = ""

    def show(step: Progress) -> None:
        nonlocal shown
        words = f"{step.doing}: {step.done} of {step.total}" if step.done < step.total else ""
        if words != shown:
            # The cursor goes back to the margin, so that a notice is written over this line and not after it.
            click.echo(f"{words:{len(shown)}}\r", err=True, nl=False)
            shown = words

    try:
        with progress_reports(show):
            yield
    finally:
        show(Progress("", 0, 0))


@contextmanager
def redrawn(lines_of: Callable[[T], Iterable[str]]) -> Iterator[Callable[[T], None] | None]:
    """A function that shows something's lines in place of the last that it showed. A pipe or a file gets None."""
    if not sys.stderr.isatty():
        yield None
        return
    height = 0

    def draw(lines: Iterable[str]) -> None:
        nonlocal height
        # A line that wrapped, or scrolled off the top, could not be drawn over.
        columns, rows = shutil.get_terminal_size()
        fitted = [" ".join(harmless(line).split("\n"))[: columns - 1] for line in lines][: rows - 1]
        text = "".join(f"{line}\n" for line in fitted)
        codes, height = f"\r{_UP * height}{_CLEAR_BELOW}", len(fitted)
        click.echo(f"{codes}{_NO_WRAP}{text}{_WRAP}", err=True, nl=False, color=True)

    try:
        yield lambda so_far: draw(lines_of(so_far))
    finally:
        draw([])
