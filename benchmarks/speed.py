"""Measures the figures in docs/performance.md."""

import itertools
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tenfoot import Crawl

QUIET = {"encounter": 6}


def turns_a_second() -> float:
    """Under classic with no map: rest and search by turns, until an encounter or 20 turns. Set-up is not timed."""
    turns, seconds = 0, 0.0
    for seed in range(500):
        crawl = Crawl.new("classic", seed=seed)
        crawl.do("light lantern")
        began = time.perf_counter()
        for line in itertools.islice(itertools.cycle(["rest", "search traps"]), 20):
            turns += 1
            if any(entry.type == "encounter" for entry in crawl.do(line)):
                break
        seconds += time.perf_counter() - began
    return turns / seconds


def seconds_for(path: Path, line: str) -> float:
    began = time.perf_counter()
    command = [sys.executable, "-m", "tenfoot", "do", str(path), line, "--roll", "encounter=6"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def time_the_command(folder: Path, turns: int) -> None:
    path = folder / f"{turns}.tenfoot"
    with Crawl.new("classic", dungeon="sample", seed=1, path=path) as crawl:
        for _ in range(turns // 20):
            crawl.do("wait 20", rolls=QUIET)
    timings = [(seconds_for(path, "wait"), seconds_for(path, "undo")) for _ in range(11)]
    wait, undo = map(statistics.median, zip(*timings, strict=True))
    print(f"{turns:>7,} turns, {path.stat().st_size / 1e6:5.1f} MB: wait {wait:.2f} s, undo {undo:.2f} s")


if __name__ == "__main__":
    print(f"In memory: {statistics.median(turns_a_second() for _ in range(5)):,.0f} turns a second")
    with tempfile.TemporaryDirectory() as scratch:
        for length in (100, 100_000):
            time_the_command(Path(scratch), length)
