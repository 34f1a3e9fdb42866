"""Measures the simulation's speed and memory, and hunts for delves that get stuck."""

import argparse
import cProfile
import pstats
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from tenfoot.formats.dungeons import read_dungeon
from tenfoot.generator import generate
from tenfoot.model.dungeon import Dungeon
from tenfoot.playtest.bot.styles import STYLES
from tenfoot.playtest.running import workers
from tenfoot.playtest.simulation import compare, simulate
from tenfoot.rulesets.layers import BUILT_IN
from tenfoot.rulesets.loading import load_rules

EXAMPLES = sorted((Path(__file__).parent.parent / "examples").glob("*.toml"))


def cpu(runs: int) -> None:
    for style in STYLES:
        simulate(runs=1, style=style)
        began = time.process_time()
        (result,) = simulate(runs=runs, style=style).results
        each, turns = 1000 * (time.process_time() - began) / runs, result.metrics["turns"].mean
        print(f"{style:<8} {each:5.1f} ms of CPU a delve, of {turns:.0f} turns on average")


def cores(runs: int) -> None:
    """Starting the workers is timed too, since a user waits for it."""
    rates = []
    for jobs in (1, 2):
        began = time.perf_counter()
        with workers(jobs) if jobs > 1 else nullcontext() as pool:  # As `--jobs` does.
            simulate(runs=runs, executor=pool)
        seconds = time.perf_counter() - began
        rates.append(runs / seconds)
        where = "one core: " if jobs == 1 else "two cores:"
        print(f"{runs:,} delves of the sample on {where} {seconds:5.1f} s, or {rates[-1]:,.0f} a second", flush=True)
    print(f"The target is 10,000 on two cores in under 60 s, and the aim 20 s. At this rate: {10_000 / rates[1]:.1f} s")
    print(f"The target is two cores at 1.7 times the speed of one. They are at {rates[1] / rates[0]:.2f} times")


def memory(runs: int) -> None:
    """Each size runs in a fresh process, which both plays and adds up."""
    for size in (runs // 10, runs):
        with workers(1) as pool:
            print(f"{size:>6,} delves: {pool.submit(_peak_megabytes, size).result():.1f} MB resident at the peak")


def _peak_megabytes(runs: int) -> float:
    import resource  # Windows lacks it, and can still take the other measures.

    simulate(runs=runs)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def profile(runs: int) -> None:
    simulate(runs=1)
    with cProfile.Profile() as profiler:
        simulate(runs=runs)
    stats = pstats.Stats(profiler).strip_dirs().sort_stats("cumulative")
    spent = {(file, name): row[3] for (file, _, name), row in stats.stats.items()}
    print(f"A delve makes {stats.total_calls / runs:,.0f} calls")
    print(f"The engine takes {spent['unrecorded.py', 'do'] / stats.total_tt:.0%} of the time")
    stats.print_stats(40)


def stuck(runs: int, files: list[Path], generated: int) -> int:
    """Every style, under every ruleset and example, in every dungeon. Gives how many delves got stuck."""
    rulesets = {rules.name: rules for rules in map(load_rules, (*BUILT_IN, *EXAMPLES))}
    endings = Counter[str]()
    with workers() as pool:
        for name, dungeon in _dungeons(files, generated):
            for result in compare(rulesets, dungeon, runs=runs, style=list(STYLES), executor=pool).results:
                endings.update(result.endings)
                if result.endings["stuck"]:
                    print(f"Stuck in {name}: {result.label}, run {result.worth_reading['stuck']}", flush=True)
    print(f"{endings.total():,} delves: {', '.join(f'{name} {number:,}' for name, number in endings.items())}")
    return endings["stuck"]


def _dungeons(files: list[Path], generated: int) -> Iterator[tuple[str, Dungeon]]:
    for source in ("sample", *files):
        yield str(source), read_dungeon(source)
    for seed in range(generated):
        rooms = (5, 12, 25, 60)[seed % 4]
        yield f"the dungeon of {rooms} rooms from seed {seed}", generate(seed, rooms)


if __name__ == "__main__":
    measures = {"cpu": (cpu, 300), "cores": (cores, 10_000), "memory": (memory, 10_000), "profile": (profile, 100)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=measures, help="one measure; by default, all but the profile")
    parser.add_argument("--runs", type=int, help="delves, in place of each measure's usual number")
    parser.add_argument("--stuck", nargs="*", type=Path, metavar="DUNGEON", help="hunt instead, in these files too")
    parser.add_argument("--generated", type=int, default=20, help="how many generated dungeons to hunt in")
    asked = parser.parse_args()
    if asked.stuck is not None:
        raise SystemExit(bool(stuck(asked.runs or 20, asked.stuck, asked.generated)))
    for measure, usual in [measures[name] for name in ([asked.only] if asked.only else ("cpu", "cores", "memory"))]:
        measure(asked.runs or usual)
