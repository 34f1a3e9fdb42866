"""Kills the server while lines are being posted, and compares its file with a twin in memory. Usage: [KILLS]"""

import random
import sys
from collections import Counter
from pathlib import Path
from threading import Timer

import httpx
from support.players import attempt, choose_line

from benchmarks.strain.rig import Server, check, run
from tenfoot import Crawl

KILLS_A_CRAWL = 20
RULES = ("old-school", "classic", "brighter-worlds", "minimal")
"""Not dan-rulez, whose torches follow the real clock, which the twin does not share."""

tally = Counter()


def post_until_killed(server, screen, twin, rng):
    """Gives the line that had no answer. The twin plays all the others."""
    server.view(screen)
    Timer(rng.uniform(0.02, 0.25), server.process.kill).start()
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


def one_crawl(folder, seed):
    rng, options = random.Random(seed), {"rules": RULES[seed % len(RULES)], "dungeon": "sample", "seed": seed}
    twin, path = Crawl.new(**options), folder / f"{seed}.tenfoot"
    Crawl.new(path=path, **options).close()
    with Server(folder / "data", path) as server:
        for kill in range(KILLS_A_CRAWL):
            unanswered = post_until_killed(server, server.referee, twin, rng)
            server.kill()
            tally["kills in the middle of a write"] += Path(f"{path}-journal").exists()
            if kill % 2:  # The server and the library take turns at being first to open it.
                server.start()
            with Crawl.open(path) as crawl:
                kept = crawl.log(), crawl.view()
            if kept != (twin.log(), twin.view()):
                attempt(twin, unanswered)
                tally["lines saved whole, but not answered"] += 1
            check("the file holds every acknowledged line, and no part of another", kept == (twin.log(), twin.view()))
            if not kill % 2:
                server.start()


def kills(folder):
    for seed in range(int(sys.argv[1] if sys.argv[1:] else 300) // KILLS_A_CRAWL):
        one_crawl(folder, seed)
    print(dict(tally))


if __name__ == "__main__":
    run(kills)
