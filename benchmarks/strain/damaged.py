"""Recovers crawls that have been damaged at random, half of them with copies. Usage: [FILES [FIRST_SEED]]"""

import random
import shutil
import sys
from collections import Counter

from support.damage import DAMAGES, PlayedCrawl, recovered

from benchmarks.strain.rig import check, run

FILES, FIRST_SEED = (int(given) for given in [*sys.argv[1:], *("200", "0")[len(sys.argv) - 1 :]])
CRAWLS = (("old-school", 300, True), ("dan-rulez", 600, True), ("classic", 400, False), ("brighter-worlds", 3000, True))
"""Each one's rules, how many lines are tried, and whether they have real times."""


def damaged_at_random(folder):
    crawls = [PlayedCrawl(folder / rules, FIRST_SEED, length, rules, timed=timed) for rules, length, timed in CRAWLS]
    print("Lines and kB:", *((len(crawl.lines), len(crawl.whole) // 1000) for crawl in crawls))
    totals = {True: Counter(), False: Counter()}
    for seed in range(FIRST_SEED, FIRST_SEED + FILES):
        rng, with_copies = random.Random(seed), bool(seed % 2)
        kind, played = list(DAMAGES)[seed // 2 % len(DAMAGES)], rng.choice(crawls)
        outcome = recovered(played, DAMAGES[kind](played.whole, rng), folder / "new", with_copies=with_copies)
        shutil.rmtree(folder / "new")
        for promise, held in outcome.held.items():
            check(promise, held, f"Seed {seed}: {kind}, {played.path.parent.name}, with copies: {with_copies}")
        totals[with_copies].update(
            played=len(played.lines), left=outcome.left, in_crawl=outcome.in_crawl, no_crawl=not outcome.in_crawl
        )
    for with_copies, total in totals.items():
        print("With copies:" if with_copies else "Without:", dict(total))


if __name__ == "__main__":
    run(damaged_at_random)
