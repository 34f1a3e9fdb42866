"""Whether a long crawl opens, steps, undoes and is followed as quickly as a short one."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tenfoot import Crawl
from tenfoot.crawl import locked_game

QUIET = {"encounter": 6}
LENGTHS = (100, 100_000)
SPAN = 60
"""Turns over which to measure. The cost rises and falls with the distance from the last snapshot."""


def make(path: Path, turns: int) -> Path:
    with Crawl.new("classic", dungeon="sample", seed=1, path=path) as crawl, locked_game(crawl, write=True):
        for _ in range(turns):
            crawl.do("wait", rolls=QUIET)
    return path


@contextmanager
def timed(seconds: list[float]) -> Iterator[None]:
    began = time.perf_counter()
    yield
    seconds.append(time.perf_counter() - began)


def one_turn(path: Path, seconds: dict[str, list[float]]) -> None:
    with timed(seconds["open"]):
        crawl = Crawl.open(path)
        crawl.view()
    with crawl:
        (latest,) = crawl.log("player", after="start", last=1)
        with timed(seconds["step"]):
            crawl.do("wait", rolls=QUIET)
        with timed(seconds["follow"]):
            crawl.log("player", after=latest.point)
        with timed(seconds["undo"]):
            crawl.undo()
    command = [sys.executable, "-m", "tenfoot", "do", str(path), "wait", "--roll", "encounter=6"]
    with timed(seconds["tenfoot do"]):
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        timings = {make(Path(scratch, f"{turns}.tenfoot"), turns): defaultdict(list) for turns in LENGTHS}
        for _ in range(SPAN):
            for crawl_file, timing in timings.items():
                one_turn(crawl_file, timing)
        for crawl_file, timing in timings.items():
            figures = ", ".join(f"{what} {1000 * statistics.median(took):.1f} ms" for what, took in timing.items())
            print(f"{int(crawl_file.stem):>7,} turns, {crawl_file.stat().st_size / 1e6:4.1f} MB: {figures}")
