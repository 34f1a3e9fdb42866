"""Turns a second in memory, beside osrlib's where that is installed.

Under classic, four characters with a lantern rest and search by turns, until an encounter or 20 turns. Setting a
crawl up is not timed. The engines take turns, so that a change in the machine's speed falls on both.
"""

import platform
import statistics
import time
from collections.abc import Callable
from importlib.util import find_spec

from tenfoot import Crawl

DELVES, ROUNDS, TURNS = 100, 21, 20

Delve = Callable[[], int]
"""Plays a crawl that has been set up, and gives the turns that it took."""


def ours(seed: int) -> Delve:
    crawl = Crawl.new("classic", seed=seed)
    crawl.do("cancel torch")
    crawl.do("light lantern")

    def delve() -> int:
        for turn, line in enumerate(("rest", "search traps") * (TURNS // 2), start=1):
            for entry in crawl.do(line):
                if entry.type == "encounter":
                    return turn
        return TURNS

    return delve


def turns_a_second(set_up: Callable[[int], Delve]) -> float:
    turns, seconds = 0, 0.0
    for seed in range(DELVES):
        delve = set_up(seed)
        began = time.process_time()
        turns += delve()
        seconds += time.process_time() - began
    return turns / seconds


if __name__ == "__main__":
    engines = {"Tenfoot": ours}
    if find_spec("osrlib"):
        from osrlib_delve import theirs

        engines["osrlib"] = theirs
    rounds = [[turns_a_second(set_up) for set_up in engines.values()] for _ in range(ROUNDS)]
    for name, rates in zip(engines, zip(*rounds, strict=True), strict=True):
        print(f"{name}, Python {platform.python_version()}: {statistics.median(rates):,.0f} turns a second")
    if "osrlib" in engines:
        low, median, high = statistics.quantiles(mine / other for mine, other in rounds)
        print(f"Tenfoot is {median:.1f} times as fast (middle half of the rounds: {low:.1f} to {high:.1f})")
    else:
        print("To compare with osrlib, run: make bench-peer PYTHON=python3.14")
