"""How long odds take: those of a whole fight, beside the last release's, then the slowest, then each single action's.

Usage: python benchmarks/odds.py [fights] [release] [slowest] [actions]
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import release

from tenfoot import Crawl, Refused, odds
from tenfoot.engine.language.lines import read_line
from tenfoot.model.viewer import PLAYERS, REFEREE
from tenfoot.rulesets.layers import BUILT_IN as RULESETS

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.captions import caption, forecast
from support.real_fights import facing, fought_out

FOES = ("6 goblins", "6 orcs", "6 ghouls", "6 ogres")
REAL_PLAYS = 4000
EXPLORING = (
    "wait", "rest", "eat", "hide", "noise", "check", "go", "run", "go 60 feet hazardous", "open", "force", "pick",
    "break", "bash", "listen", "search traps", "search north wall", "search chest", "search with luck", "disarm",
    "spring darts", "spring blade", "spring poison gas", "take 300 coins", "cast light", "test strength", "encounter",
    "wait 12",
)  # fmt: skip
HEAVY = ("wait 1000", "rest 100", "bash", "go 600 feet hazardous", "roll 100d1000", "roll 100d6!")
ON_A_MAP = ("wait", "rest", "go back", "go east", "listen east", "force east", "pick east", "search traps")


# It uses only what the release has too. There, the odds of "fight on" end at the first death.
TIME_A_FIGHT = """
import sys, time, tenfoot
crawl = tenfoot.Crawl.new(sys.argv[1], seed=1)
crawl.do("encounter 6 goblins", rolls={"surprise": 6})
began = time.process_time()
found = tenfoot.odds("fight on", crawl=crawl)
print(1000 * (time.process_time() - began), found.samples)
"""


def milliseconds(work: Callable[[], object], repeats: int = 7) -> float:
    timings = []
    for _ in range(repeats):
        began = time.process_time()
        work()
        timings.append(1000 * (time.process_time() - began))
    return statistics.median(timings)


def before_a_check(crawl: Crawl) -> Crawl:
    """The turn that ends in a check has the most branches."""
    while (crawl.view().next_check or 1) > 1:
        crawl.do("wait")
    return crawl


def cell(crawl: Crawl, line: str) -> str:
    try:
        exact = odds(line, crawl=crawl).exact
    except Refused:
        return "-"
    return f"{milliseconds(partial(odds, line, crawl=crawl), 7 if exact else 1):.1f}{'' if exact else ' est.'}"


def row(title: str, cells: Sequence[str]) -> None:
    print(f"{title:<28}" + "".join(f"{cell:>16}" for cell in cells), flush=True)


def long_crawl(rules: str, folder: Path, rooms: int = 200) -> Crawl:
    """A line of occupied rooms, with all but the last walked, searched and listened in, and a locked door ahead."""
    text = "".join(f'[[room]]\nid = "{n}"\noccupants.monster = "goblin"\n' for n in range(rooms))
    for n in range(1, rooms):
        door = "locked = true" if n == rooms - 1 else "open = true"
        text += f'[[passage]]\nfrom = "{n - 1}"\nto = "{n}"\nside = "east"\n{door}\n'
    (folder / "long.toml").write_text(f'start = "0"\n{text}', encoding="utf-8")
    crawl = Crawl.new(rules, dungeon=folder / "long.toml", seed=1)

    def play(*lines: str) -> None:
        for line in lines:
            while (view := crawl.view()).asking or view.encounter:
                crawl.do("no" if view.asking else "end encounter peace")
            try:
                crawl.do(line)
            except Refused:
                continue

    play("set rest.every 0", "set light.tracked false")
    while crawl.view().room != str(rooms - 2):
        play("listen east", "search traps", "search north wall", "search east wall", "go east")
    play("wait", "note ready")
    return before_a_check(crawl)


def fights() -> None:
    errors = []
    for foes in FOES:
        row(f"four against {foes}", RULESETS)
        crawls = [facing(rules, foes) for rules in RULESETS]
        row("  odds, ms", [f"{milliseconds(partial(odds, 'fight', crawl=crawl)):.0f}" for crawl in crawls])
        captions = (partial(caption, crawl._game, read_line("fight"), REFEREE) for crawl in crawls)
        row("  caption, ms", [f"{milliseconds(work):.0f}" for work in captions])
        found = [odds("fight on", crawl=crawl) for crawl in crawls]
        row("  plays, margin", [f"{one.samples}, {one.margin:.0%}" for one in found])
        pairs = [(one, fought_out(crawl, REAL_PLAYS)) for one, crawl in zip(found, crawls, strict=True)]
        for name in ("won", "death"):
            row(
                f"  {name}, and in real play",
                [f"{float(one.outcomes[name]):.0%}, {real[name]:.0%}" for one, real in pairs],
            )
            errors += [(abs(one.outcomes[name] - real[name]), one.margin) for one, real in pairs]
    within, sizes = sum(error <= margin for error, margin in errors), [100 * error for error, _ in errors]
    print(f"{within} of {len(errors)} estimates are within their margins of {REAL_PLAYS:,} real plays.", end=" ")
    print(f"The mean error is {statistics.mean(sizes):.1f} points, and the largest {max(sizes):.1f}.")


def beside_the_release() -> None:
    def timed(source: Path, rules: str) -> list[float]:
        command, env = [sys.executable, "-c", TIME_A_FIGHT, rules], os.environ | {"PYTHONPATH": str(source)}
        return [*map(float, subprocess.run(command, env=env, capture_output=True, check=True).stdout.split())]

    with tempfile.TemporaryDirectory() as folder:
        sources = {"now": release.ROOT / "src", release.RELEASE: release.unpacked(Path(folder))}
        runs = [[[timed(source, rules) for source in sources.values()] for _ in range(3)] for rules in release.RULESETS]
    row("first call, ms for plays", release.RULESETS)
    for side, name in enumerate(sources):
        middles = [sorted(run[side] for run in of_rules)[1] for of_rules in runs]
        row(f"  {name}", [f"{spent:.0f} for {plays:.0f}" for spent, plays in middles])


def slowest() -> None:
    def waited(crawl: Crawl, line: str) -> str:
        began = time.perf_counter()
        try:
            how = odds(line, crawl=crawl).samples or "exact"
        except Refused as refusal:
            if refusal.code != "gave_up":
                return "-"
            how = "gave up"
        return f"{1000 * (time.perf_counter() - began):.0f}, {how}"

    row("ms by the clock, plays", RULESETS)
    crawls = [Crawl.new(rules, seed=1) for rules in RULESETS]
    for line in HEAVY:
        row(f"  {line}", [waited(crawl, line) for crawl in crawls])
    crawls = [facing(rules, "200 ogres") for rules in RULESETS]
    row("  4 against 200", [waited(crawl, "fight") for crawl in crawls])
    for crawl in crawls:
        for nth in range(46):
            crawl.do(f"create Extra{nth}")
            while crawl.view().asking:
                crawl.do("no")
    row("  50 against 200", [waited(crawl, "fight") for crawl in crawls])


def actions() -> None:
    row("odds, ms, with no map", RULESETS)
    crawls = [before_a_check(Crawl.new(rules, seed=1)) for rules in RULESETS]
    for line in EXPLORING:
        row(line, [cell(crawl, line) for crawl in crawls])
    crawls = [facing(rules, "3 goblins") for rules in RULESETS]
    for line in ("talk", "flee"):
        row(line, [cell(crawl, line) for crawl in crawls])

    with tempfile.TemporaryDirectory() as scratch:
        games = [long_crawl(rules, Path(scratch))._game for rules in RULESETS]
    row("captions, ms, in 200 rooms", [f"turn {game.state.turn}" for game in games])
    for viewer, who in ((REFEREE, "referee"), (PLAYERS, "player")):
        for line in ON_A_MAP:
            row(f"{who}: {line}", [f"{milliseconds(partial(caption, g, read_line(line), viewer)):.1f}" for g in games])
        row(f"{who}: forecast", [f"{milliseconds(partial(forecast, game, viewer)):.1f}" for game in games])


if __name__ == "__main__":
    parts = {"fights": fights, "release": beside_the_release, "slowest": slowest, "actions": actions}
    for part in sys.argv[1:] or parts:
        parts[part]()
        print()
