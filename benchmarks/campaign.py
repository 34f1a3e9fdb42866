"""Whether a campaign of 20 dungeons and 50,000 turns opens and takes a tap within twice the time of a new crawl.

Usage: python benchmarks/campaign.py [FOLDER]

Playing the campaign takes some minutes. It is kept in FOLDER, if one is given, and used again.
"""

import random
import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

import tenfoot
from tenfoot import Crawl, Refused, View
from tenfoot.crawl import locked_game

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.serving import Server

DUNGEONS, ROOMS, TURNS, EXPEDITIONS = 20, 30, 50_000, 200
QUIET = {"encounter": 6}
TAPS = 120
"""The cost rises and falls with the distance from the last snapshot, so this covers several."""

Timings = dict[str, list[float]]


def next_line(view: View, chance: random.Random) -> str:
    """A party that tries every door, searches, takes what it finds and fights what it meets."""
    if view.asking:
        return "yes"
    if view.encounter:
        return "fight" if view.encounter.round < 2 else "end encounter won"
    if view.journey:
        return "travel on"
    if view.place is None:
        return "return"
    if not view.lit:
        return chance.choice(["relight", "give Bran 6 torches"])
    if hurt := next((one for one in view.characters if one.figures["hp"] < 100), None):
        return f"heal {hurt.name} 500"
    if view.rest_due is not None and view.rest_due <= 0:
        return "rest"
    ways = [way for way in view.place.exits if way.found and not way.way_out]
    way = chance.choice([way for way in ways if not way.to] or ways or view.place.exits)
    passing = f"set {way.name} open" if way.held and chance.random() < 0.3 else f"go {way.name}"
    others = [f"listen {way.name}", f"force {way.name}", "search traps", "search secrets", "search treasure", "take"]
    return passing if chance.random() < 0.4 else chance.choice([*others, "wait"])


def attempt(crawl: Crawl, *lines: str) -> None:
    for line in lines:
        with suppress(Refused):
            crawl.do(line)


def explore(crawl: Crawl, until: int, chance: random.Random) -> None:
    """It ends inside, with nobody else there. The dead are raised, so that one party plays the whole campaign."""
    while (view := crawl.view()).turn < until or view.encounter or view.asking or view.place is None:
        attempt(crawl, *(f"set {one.name} alive" for one in view.characters if one.status != "well"))
        attempt(crawl, next_line(view, chance))


def play_campaign(path: Path, dungeons: list[Path]) -> None:
    """The party goes round the dungeons, with a week in town, a journey and a restocking for each expedition."""
    chance = random.Random(1)
    with Crawl.new("classic", dungeon=dungeons[0], seed=1, path=path) as crawl, locked_game(crawl, write=True):
        attempt(crawl, *(f"set {one.name} max_hp 600" for one in crawl.view().characters))
        for nth in range(EXPEDITIONS):
            if nth:
                attempt(crawl, "leave", "sell", "share", "town 7 days", "resupply")
                crawl.do(f"visit {dungeons[nth % DUNGEONS]} in 2 days")
                explore(crawl, 0, chance)
                crawl.do("restock")
            explore(crawl, (nth + 1) * TURNS // EXPEDITIONS, chance)


def make(folder: Path) -> None:
    """The new crawl is of the dungeon that the campaign ends in."""
    dungeons = [folder / f"dungeon-{seed}.toml" for seed in range(DUNGEONS)]
    for seed, path in enumerate(dungeons):
        tenfoot.generate_dungeon(path, seed=seed, rooms=ROOMS)
    play_campaign(folder / "campaign.tenfoot", dungeons)
    Crawl.new("classic", dungeon=dungeons[-1], seed=1, path=folder / "new.tenfoot").close()


@contextmanager
def timed(seconds: list[float]) -> Iterator[None]:
    began = time.perf_counter()
    yield
    seconds.append(time.perf_counter() - began)


def in_the_library(path: Path, seconds: Timings, *, stays_new: bool) -> None:
    with timed(seconds["Open"]):
        crawl = Crawl.open(path)
        crawl.view()
    with crawl:
        with timed(seconds["A turn"]):
            crawl.do("wait", rolls=QUIET)
        if stays_new:
            crawl.undo()


def tap(server: Server, screen: str, stream: Iterator[str], seconds: Timings) -> None:
    """From sending a turn until the referee's stream has brought the screen that follows it."""
    with timed(seconds["A tap, served"]):
        token = server.do(screen, "wait", **QUIET)["token"]
        next(line for line in stream if f'"token":"{token}"' in line)


def served(data: Path, paths: dict[str, Path], timings: dict[str, Timings]) -> None:
    """Each opening is of a fresh copy, which the server has not seen."""
    with Server(data) as server:
        (data / "crawls").mkdir(exist_ok=True)
        for nth in range(15):
            for name, path in paths.items():
                shutil.copy(path, data / "crawls" / f"{name}-{nth}.tenfoot")
                with timed(timings[name]["Open, served"]):
                    server.http.get(f"{server.referee}c/{name}-{nth}/").raise_for_status()
        screens = {name: f"{server.referee}c/{name}-0/" for name in paths}
        with (
            httpx.stream("GET", screens["new"] + "live", trust_env=False) as new,
            httpx.stream("GET", screens["campaign"] + "live", trust_env=False) as campaign,
        ):
            streams = {"new": new.iter_lines(), "campaign": campaign.iter_lines()}
            for _ in range(TAPS):
                for name, screen in screens.items():
                    tap(server, screen, streams[name], timings[name])


def main(kept: Path | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = kept or Path(scratch, "made")
        if not (folder / "new.tenfoot").exists():
            folder.mkdir(parents=True, exist_ok=True)
            make(folder)
        paths = {name: Path(shutil.copy(folder / f"{name}.tenfoot", scratch)) for name in ("new", "campaign")}
        with Crawl.open(paths["campaign"]) as crawl:
            view, size = crawl.view(), paths["campaign"].stat().st_size / 1e6
            mapped = sum(site.explored for site in view.sites)
            print(f"{len(view.sites)} dungeons, {mapped} rooms mapped, {view.turn:,} turns, {size:.0f} MB")
        timings: dict[str, Timings] = {name: defaultdict(list) for name in paths}
        served(Path(scratch, "data"), paths, timings)
        for _ in range(TAPS):
            for name, path in paths.items():
                in_the_library(path, timings[name], stays_new=name == "new")
    for what in timings["new"]:
        new, campaign = (1000 * statistics.median(timings[name][what]) for name in paths)
        print(f"{what}: {new:.1f} ms new, {campaign:.1f} ms in the campaign, {campaign / new:.2f} times")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
