"""Measures the figures in docs/odds.md: the CPU time of odds for each single action under each ruleset."""

import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tenfoot import Crawl, Refused
from tenfoot.engine.language.lines import read_line
from tenfoot.model.viewer import PLAYERS, REFEREE
from tenfoot.playtest.forecast import chances, forecast
from tenfoot.playtest.odds import odds

RULESETS = ("old-school", "minimal", "classic", "brighter-worlds", "dan-rulez")
EXPLORING = (
    "wait", "rest", "eat", "hide", "noise", "check", "go", "run", "go 60 feet hazardous", "open", "force", "pick",
    "break", "bash", "listen", "search traps", "search north wall", "search chest", "search with luck", "disarm",
    "spring darts", "spring blade", "spring poison gas", "take 300 coins", "cast light", "test strength", "encounter",
    "wait 12",
)  # fmt: skip
MEETING = ("talk", "flee", "fight")
UNFRIENDLY = (4, 4, 4, 8, 2)
"""A reaction roll that makes monsters hostile, under each ruleset."""
ON_A_MAP = ("wait", "rest", "go back", "go east", "listen east", "force east", "pick east", "search traps")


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


def row(title: str, cells: list[str] | tuple[str, ...]) -> None:
    print(f"{title:<28}" + "".join(f"{cell:>16}" for cell in cells))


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


if __name__ == "__main__":
    row("odds, ms, with no map", RULESETS)
    crawls = [before_a_check(Crawl.new(rules, seed=1)) for rules in RULESETS]
    for line in EXPLORING:
        row(line, [cell(crawl, line) for crawl in crawls])
    for crawl, reaction in zip(crawls, UNFRIENDLY, strict=True):
        crawl.do("encounter 3 goblins", rolls={"surprise": 6, "reaction": reaction})
    for line in MEETING:
        row(line, [cell(crawl, line) for crawl in crawls])
    row(
        "caption for fight",
        [f"{milliseconds(partial(chances, c._game, read_line('fight'), REFEREE)):.1f}" for c in crawls],
    )

    with tempfile.TemporaryDirectory() as scratch:
        games = [long_crawl(rules, Path(scratch))._game for rules in RULESETS]
    print()
    row("captions, ms, in 200 rooms", [f"turn {game.state.turn}" for game in games])
    for viewer, who in ((REFEREE, "referee"), (PLAYERS, "player")):
        for line in ON_A_MAP:
            row(f"{who}: {line}", [f"{milliseconds(partial(chances, g, read_line(line), viewer)):.1f}" for g in games])
        row(f"{who}: forecast", [f"{milliseconds(partial(forecast, game, viewer)):.1f}" for game in games])
