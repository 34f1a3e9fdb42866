"""Bounds the time, memory and priority of the process that calls these, as each system allows."""

import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

_LOOK_SECONDS = 0.05


def limit_process(seconds: float, most_bytes: int, out_of_memory: Callable[[], None]) -> None:
    """End it when its time is up, even if its parent has been killed.

    Past its memory, Linux raises `MemoryError`. Elsewhere `out_of_memory` is called, and then the process ends.
    """
    watchdog = threading.Timer(seconds, os._exit, [1])
    watchdog.daemon = True
    watchdog.start()
    if sys.platform != "linux":
        threading.Thread(target=_watch_memory, args=[most_bytes, out_of_memory], daemon=True).start()
    if sys.platform != "win32":
        import resource

        bounds = {resource.RLIMIT_AS: most_bytes, resource.RLIMIT_CPU: int(seconds), resource.RLIMIT_CORE: 0}
        for kind, most in bounds.items():
            with suppress(ValueError, OSError):  # macOS takes no bound on memory, and a lower one may be in force.
                resource.setrlimit(kind, (most, most))


def lower_priority_by(niceness: int) -> None:
    """Let other processes go first. Windows has only the one step for that."""
    if sys.platform == "win32":
        import psutil

        with suppress(psutil.Error, OSError):
            psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        with suppress(OSError):
            os.nice(niceness)


def _watch_memory(most_bytes: int, out_of_memory: Callable[[], None]) -> None:
    import psutil

    process = psutil.Process()
    while process.memory_info().rss <= most_bytes:
        time.sleep(_LOOK_SECONDS)
    out_of_memory()
    os._exit(1)
