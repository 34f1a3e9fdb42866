"""Starts the `tenfoot` command."""

import gc
import io
import os
import sys


def run() -> None:
    # Importing makes no garbage, and looking through it for some took a fifth of the time of `tenfoot do`.
    gc.disable()
    from tenfoot.cli.main import main

    gc.freeze()
    gc.enable()
    if sys.platform == "win32":
        _write_utf_8()
    main(prog_name="tenfoot")


def _write_utf_8() -> None:
    """To a file or a pipe, Windows writes in a code page, which would turn most of the world's letters into "?"."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and "PYTHONIOENCODING" not in os.environ:
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


if __name__ == "__main__":
    run()
