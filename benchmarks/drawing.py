"""Times the drawing of a map after each move of a party that explores a whole dungeon.

Give it a dungeon file, or nothing for a generated one of 200 rooms.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from tenfoot import Crawl, maps
from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.generator import generate
from tenfoot.model.viewer import PLAYERS, REFEREE


def tour(crawl: Crawl) -> Iterator[str]:
    """Lines that put the party in each room, and open a door there."""
    game = crawl._game
    for room in game.atlas.dungeon.rooms:
        yield f"set room {room.id}"
        if game.state.encounter:
            yield "cancel encounter"
        yield from [f"set {way.name} open" for way in game.atlas.known_exits(game.state, room.id) if way.passage.shuts][
            :1
        ]


def report(path: Path) -> None:
    crawl = Crawl.new("minimal", dungeon=path, seed=1, party="none")
    timings: dict[tuple[bool, bool], list[float]] = {}
    last: dict[bool, maps.Drawing] = {}
    for line in tour(crawl):
        crawl.do(line)
        for referee in (True, False):
            began = time.process_time()
            drawing = maps.draw(crawl._game, REFEREE if referee else PLAYERS)
            spent = time.process_time() - began
            same = referee in last and last[referee].ground == drawing.ground
            timings.setdefault((referee, same), []).append(1000 * spent)
            last[referee] = drawing
    print(f"{len(crawl._game.atlas.dungeon.rooms)} rooms and corridors")
    for (referee, same), times in sorted(timings.items(), reverse=True):
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        audience, ground = "Referee" if referee else "Players", "the same" if same else "new"
        print(f"{audience}, ground {ground}: median {median:.1f} ms, 95th percentile {slow:.1f} ms")
    print(f"The referee's ground is {len(last[True].ground) // 1000} kB, and marks {len(last[True].marks) // 1000} kB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        made = Path(scratch) / "dungeon.toml"
        made.write_text(dungeon_toml(generate(1, 200)), encoding="utf-8")
        report(Path(sys.argv[1]) if sys.argv[1:] else made)
