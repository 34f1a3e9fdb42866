"""How long the referee's tap waits while players, imports and playtests keep the server busy.

Usage: python benchmarks/taps_under_load.py [WORD ...], to run only the loads that have one of the words.

A tap is timed from its request until the referee's event stream has the new screen, in a crawl of 20,000 turns. Taps
with a load and taps with none take turns, so that a busy machine slows both alike.
"""

import re
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import httpx

from tenfoot import Crawl
from tenfoot.crawl import locked_game

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.serving import Server

TURNS, PLAYERS, QUIET_TAPS = 20_000, 20, 10
QUIET = {"encounter": 6}
BETWEEN_TAPS = 0.1
BESTIARY = "Name,AC,HD,Morale,Notes\n" + "".join(f"Grub {n},7,{n % 9 + 1},8,{'pale ' * 50}\n" for n in range(15_000))

Load = tuple[int, Callable[[], object]]
"""How many are at it, and what each does."""


def long_crawl(path: Path) -> Path:
    with Crawl.new("classic", dungeon="sample", seed=1, path=path) as crawl, locked_game(crawl, write=True):
        for _ in range(TURNS):
            crawl.do("wait", rolls=QUIET)
    return path


def loads(server: Server) -> dict[str, Load]:
    home, players = server.referee.partition("c/~")[0], server.players
    character = server.http.get(players + "api/seats").json()[0]["character"]
    taken = server.http.post(players + "api/seats", json={"character": character}).json()
    seat, numbers = str(httpx.URL(players).join(taken["url"])), count()

    def get(url: str, times: int = 1) -> Callable[[], object]:
        def fetch() -> None:
            for _ in range(times):
                with server.http.stream("GET", url, timeout=None) as answer:
                    for _ in answer.raise_for_status().iter_raw():
                        pass

        return fetch

    def post(url: str, body: Callable[[], object], times: int = 1) -> Callable[[], object]:
        return lambda: [server.http.post(url, json=body(), timeout=None).raise_for_status() for _ in range(times)]

    def bestiary() -> None:
        server.http.post(home + "api/files?name=grubs.csv", content=BESTIARY, timeout=None).raise_for_status()
        post(server.referee + "api/do", lambda: {"line": "add bestiary grubs.csv"})()

    def playtest() -> None:
        post(server.referee + "rules/playtest", lambda: {"runs": 500})()
        while server.http.get(server.referee + "rules/playtest").json()["running"]:
            time.sleep(0.2)

    exports = [get(f"{server.referee}files/{kind}") for kind in ("journal", "map", "dungeon", "crawl")]
    return {
        "20 players fetch the whole log": (PLAYERS, get(players + "api/log")),
        "20 players fetch the recap": (PLAYERS, get(players + "recap")),
        "20 players fetch the earlier story": (PLAYERS, get(players + "?earlier=999")),
        "20 players complete 20 lines each": (PLAYERS, get(seat + "api/complete?typed=s", 20)),
        "20 players declare 10 times each": (
            PLAYERS,
            post(seat + "api/declarations", lambda: {"words": f"Hum {next(numbers)}"}, 10),
        ),
        "the referee exports journal, map, dungeon and crawl": (1, lambda: [export() for export in exports]),
        "the referee runs a playtest": (1, playtest),
        "the referee adds a 4 MB bestiary": (1, bestiary),
    }


def tap(server: Server, stream: Iterator[str]) -> float:
    time.sleep(BETWEEN_TAPS)
    began = time.perf_counter()
    token = server.do(server.referee, "wait", **QUIET)["token"]
    shown = (int(found[1]) for line in stream if (found := re.search(r'"token":"(\d+)"', line)))
    next(revision for revision in shown if revision >= int(token))
    return 1000 * (time.perf_counter() - began)


def main(words: list[str]) -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(Path(scratch, "data"), long_crawl(Path(scratch, "long.tenfoot"))) as server,
        server.http.stream("GET", server.referee + "live", timeout=None) as live,
        ThreadPoolExecutor(PLAYERS) as pool,
    ):
        stream = live.iter_lines()
        tap(server, stream)
        for name, (workers, work) in loads(server).items():
            if words and not any(word in name for word in words):
                continue
            quiet = [tap(server, stream) for _ in range(QUIET_TAPS)]
            jobs, busy = [pool.submit(work) for _ in range(workers)], []
            while not busy or not all(job.done() for job in jobs):
                busy.append(tap(server, stream))
            for job in jobs:
                job.result()
            print(
                f"While {name}: median {statistics.median(busy):.0f} ms, longest {max(busy):.0f} ms,"
                f" of {len(busy)} taps. Just before: {statistics.median(quiet):.0f} and {max(quiet):.0f} ms.",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:])
