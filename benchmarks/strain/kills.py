"""Kills the server while lines are being posted, and compares its file with a twin in memory. Usage: [KILLS]"""

import random
import shutil
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from threading import Timer

import httpx
from support.players import attempt, choose_line

from benchmarks.strain.forked import ForkedServer
from benchmarks.strain.rig import check, run
from tenfoot import Crawl

KILLS_A_CRAWL = 20
CRAWLS_AT_ONCE = 3
RULES = ("old-school", "classic", "brighter-worlds", "minimal")
"""Not dan-rulez, whose torches follow the real clock, which the twin does not share."""


def post_until_killed(server, screen, twin, rng, tally):
    """Gives the line that had no answer. The twin plays all the others."""
    server.view(screen)
    Timer(rng.uniform(0.02, 0.4), server.process.kill).start()
    while True:
        view = twin.view()
        line = "undo" if view.over or rng.random() < 0.1 else choose_line(rng, view, referee=True)
        if "session" in line:
            continue
        try:
            answer = server.post(screen, line)
        except httpx.TransportError:
            return line
        taken = not isinstance(attempt(twin, line), str)
        check("the server and the twin take the same lines", answer.status_code == (200 if taken else 422), line)
        tally["lines acknowledged"] += taken


def try_beside_a_copy(path, earlier):
    """As if the referee had put an earlier copy in the crawl's place."""
    (copy := path.with_suffix(".copy")).write_bytes(earlier)
    shutil.copyfile(f"{path}-journal", f"{copy}-journal")
    Crawl.open(copy).close()
    check("a sound copy beside the journal is left as it is", copy.read_bytes() == earlier)


def one_crawl(folder, seed):
    rng, options = random.Random(seed), {"rules": RULES[seed % len(RULES)], "dungeon": "sample", "seed": seed}
    twin, path, tally = Crawl.new(**options), folder / f"{seed}.tenfoot", Counter()
    Crawl.new(path=path, **options).close()
    earlier = path.read_bytes()
    with ForkedServer(folder / f"data {seed}", path) as server:
        for kill in range(KILLS_A_CRAWL):
            unanswered = post_until_killed(server, server.referee, twin, rng, tally)
            server.kill()
            if Path(f"{path}-journal").exists():
                tally["kills in the middle of a write"] += 1
                try_beside_a_copy(path, earlier)
            if kill % 2:  # The server and the library take turns at being first to open it.
                server.start()
            with Crawl.open(path) as crawl:
                kept = crawl.log(), crawl.view()
            if kept != (twin.log(), twin.view()):
                attempt(twin, unanswered)
                tally["lines saved whole, but not answered"] += 1
            check("the file holds every acknowledged line, and no part of another", kept == (twin.log(), twin.view()))
            earlier = path.read_bytes() if kill % 3 == 0 else earlier
            if not kill % 2:
                server.start()
    return tally


def kills(folder):
    seeds = range(int(sys.argv[1] if sys.argv[1:] else 1000) // KILLS_A_CRAWL)
    with ThreadPoolExecutor(CRAWLS_AT_ONCE) as pool:
        print(dict(sum(pool.map(partial(one_crawl, folder), seeds), Counter())))


if __name__ == "__main__":
    run(kills)
