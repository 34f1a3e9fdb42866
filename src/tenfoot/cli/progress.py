"""Shows a terminal how far a long job has come, on one line that is cleared afterwards."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click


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
