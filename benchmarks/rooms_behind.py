"""Whether a tap with no map takes longer as the party leaves more rooms behind it.

It is the processor's time for the line and for drawing the referee's screen. The party walks on in one long line,
which is the worst case for the way out. The crawls take turns, so that a busy machine slows them all alike.
"""

import random
import statistics
import time
from collections import defaultdict
from datetime import datetime

from tenfoot import Crawl
from tenfoot.crawl import locked_game
from tenfoot.web.pages import frame_of
from tenfoot.web.screen_model import Screen, ScreenModel

QUIET = {"encounter": 6}
ROOMS, TAPS = (50, 200, 800), 20


def walked(rooms: int) -> Crawl:
    crawl, chance = Crawl.new("classic", seed=1), random.Random(rooms)
    crawl.do("light torch")
    crawl.do("set torch 10000")
    for _ in range(rooms):
        crawl.do(f"go {chance.choice(['north', 'east'])}", rolls=QUIET)
    return crawl


def tap(crawl: Crawl, line: str) -> float:
    began = time.process_time()
    crawl.do(line, rolls=QUIET)
    with locked_game(crawl) as game:
        frame_of("referee", ScreenModel(game, Screen("referee"), datetime.now().astimezone()))
    return 1000 * (time.process_time() - began)


if __name__ == "__main__":
    crawls, times = {rooms: walked(rooms) for rooms in ROOMS}, defaultdict(list)
    for _ in range(TAPS):
        for rooms, crawl in crawls.items():
            for line in ("go north", "wait"):
                times[rooms, line].append(tap(crawl, line))
    for rooms in ROOMS:
        onward, waiting = (statistics.median(times[rooms, line]) for line in ("go north", "wait"))
        print(f"{rooms:>3} rooms behind: a new room {onward:.0f} ms, a turn in the same one {waiting:.0f} ms")
