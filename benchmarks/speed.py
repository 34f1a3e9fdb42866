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


def _with_a_lantern(seed: int) -> Crawl:
    crawl = Crawl.new("classic", seed=seed)
    crawl.do("cancel torch")
    crawl.do("light lantern")
    return crawl


def ours(seed: int) -> Delve:
    crawl = _with_a_lantern(seed)

    def delve() -> int:
        for turn, line in enumerate(("rest", "search traps") * (TURNS // 2), start=1):
            for entry in crawl.do(line):
                if entry.type == "encounter":
                    return turn
        return TURNS

    return delve


def unrecorded(seed: int) -> Delve:
    """The same turns as a simulated party plays them: with no lines, log or descriptions."""
    # The last release lacks these, and release.py has it import this file.
    from tenfoot.crawl import locked_game
    from tenfoot.engine.unrecorded import UnrecordedGame
    from tenfoot.model.orders import Duration, Rest, Search
    from tenfoot.model.viewer import REFEREE

    with locked_game(_with_a_lantern(seed)) as start:
        game = UnrecordedGame(start.situation(REFEREE), seed, lambda _: True, describes=False)
    orders = (Rest(Duration()), Search("traps")) * (TURNS // 2)

    def delve() -> int:
        for turn, order in enumerate(orders, start=1):
            game.do([order], REFEREE)
            if game.state.encounter:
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
    engines = {"Tenfoot": ours, "Tenfoot, unrecorded": unrecorded}
    if find_spec("osrlib"):
        from osrlib_delve import theirs

        engines["osrlib"] = theirs
    rounds = [[turns_a_second(set_up) for set_up in engines.values()] for _ in range(ROUNDS)]
    for name, rates in zip(engines, zip(*rounds, strict=True), strict=True):
        print(f"{name}, Python {platform.python_version()}: {statistics.median(rates):,.0f} turns a second")
    if "osrlib" in engines:
        for place, name in enumerate(list(engines)[:-1]):
            low, median, high = statistics.quantiles(rates[place] / rates[-1] for rates in rounds)
            print(f"{name}: {median:.1f} times osrlib's (middle half of the rounds: {low:.1f} to {high:.1f})")
    else:
        print("To compare with osrlib, run: make bench-peer PYTHON=python3.14")
