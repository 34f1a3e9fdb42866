"""Sends a party through a dungeon many times, under each of some rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from os import PathLike
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.crawl import DungeonSource, Source, dungeon_meant, name_or_path
from tenfoot.engine.history import stored
from tenfoot.errors import Refused
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.party import Character
from tenfoot.model.tables import Linked
from tenfoot.playtest.bot.driver import as_refereed
from tenfoot.playtest.bot.styles import style_named
from tenfoot.playtest.delve import Plan, Variant
from tenfoot.playtest.report import Report
from tenfoot.playtest.running import batches
from tenfoot.playtest.sweep import check_size, read_sweep
from tenfoot.playtest.tallies import Totals
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.rulesets.coherence import missing_traps
from tenfoot.rulesets.loading import load_party, load_rules, with_setting
from tenfoot.store.dungeon_sources import dungeon_named

MOST_RUNS = 10_000_000

Progress = Callable[[int, int], object]
"""Is told the runs finished and the runs asked for. If it returns False, the report is of those finished."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, carrying the report of the runs that were finished."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report


class _Side(NamedTuple):
    """A variant, but for its style."""

    name: str
    rules: Ruleset
    party: Sequence[Character]
    setting: str = ""


def simulate(
    rules: Source | Sequence[Source] = "old-school",
    *,
    dungeon: DungeonSource = "sample",
    runs: int = 1000,
    seed: int = 0,
    style: str | Sequence[str] = "careful",
    party: Source | None = None,
    sweep: str | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Report:
    """Play the same seeds under each ruleset, swept value and style, and compare each with the first.

    With no executor the runs are played in this process. The report is the same either way.
    """
    plan = read_plan(rules, dungeon=dungeon, seed=seed, style=style, party=party, sweep=sweep)
    return run_plan(plan, runs, executor, progress)


def compare(
    rulesets: Mapping[str, Ruleset],
    dungeon: Dungeon,
    *,
    table: Linked | None = None,
    party: Sequence[Character] | None = None,
    runs: int = 1000,
    seed: int = 0,
    style: str | Sequence[str] = "careful",
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Report:
    """As `simulate`, from values. With no party, each ruleset sends its ready-made one."""
    sides = [_Side(name, rules, load_party(rules) if party is None else party) for name, rules in rulesets.items()]
    return run_plan(_plan(sides, style, dungeon, table, seed), runs, executor, progress)


def read_plan(
    rules: Source | Sequence[Source],
    *,
    dungeon: DungeonSource,
    seed: int,
    style: str | Sequence[str],
    party: Source | None,
    sweep: str | None,
) -> Plan:
    sources = [rules] if isinstance(rules, str | PathLike) else rules
    check_size(len(sources))
    loaded = [load_rules(name_or_path(source)) for source in sources]
    named = [(name, one, "") for name, one in zip(_distinct(one.name for one in loaded), loaded, strict=True)]
    if sweep is not None:
        key, values = read_sweep(sweep)
        check_size(len(named) * len(values))
        named = [
            (name, with_setting(base, key, value), f"{key}={value}") for name, base, _ in named for value in values
        ]
    source = None if party is None else name_or_path(party)
    sides = [_Side(name, one, load_party(one, source), setting) for name, one, setting in named]
    return _plan(sides, style, dungeon_named(dungeon_meant(dungeon)), None, seed)


def run_plan(plan: Plan, runs: int, executor: Executor | None, progress: Progress | None) -> Report:
    if not 1 <= runs <= MOST_RUNS:
        raise Refused(f"Give from 1 to {MOST_RUNS:,} runs.", code="out_of_range")
    totals = [Totals() for _ in plan.variants]
    try:
        with closing(batches(plan, runs, executor)) as finished:
            for batch in finished:
                # New totals replace the old in one step, so that Ctrl-C cannot leave them half added.
                totals = [so_far + more for so_far, more in zip(totals, batch, strict=True)]
                if progress and progress(totals[0].runs, runs) is False:
                    break
    except KeyboardInterrupt:
        if not totals[0].runs:
            raise
        raise Interrupted(Report(plan, totals, runs)) from None
    return Report(plan, totals, runs)


def _plan(
    sides: Sequence[_Side],
    style: str | Sequence[str],
    dungeon: Dungeon,
    table: Linked | None,
    seed: int,
) -> Plan:
    styles = list(dict.fromkeys(map(style_named, [style] if isinstance(style, str) else style)))
    if not dungeon.rooms:
        raise Refused(
            "A simulated party needs a map to explore, and this dungeon has no rooms. Load one that has.",
            code="needs_map",
        )
    if dungeon.partial and not dungeon.passages and dungeon.rooms[1:]:
        raise Refused(
            "A simulated party needs exits to follow, and this key has none. Join its rooms in the editor first.",
            code="needs_map",
        )
    dungeon = replace(dungeon, partial=False)  # With no referee, what is entered is all that there is.
    if not (sides and styles):
        raise Refused("Name at least one ruleset and one style.", code="not_understood")
    check_size(len(sides) * len(styles))
    variants = []
    for name, rules, party, setting in sides:
        if missing := [f"{name}: {problem}" for problem in missing_traps(rules, dungeon)]:
            raise Refused("\n".join(missing), code="bad_rules")
        if not party or not all(map(rules.sheet.holds, party)):
            raise Refused(
                f"{name}: a simulated party needs {rules.sheet.health} on every sheet. Give it a party file.",
                code="on_paper",
            )
        # The party is already loaded, and its file's path would mean nothing to a worker elsewhere.
        played = as_refereed(replace(rules, sheet=replace(rules.sheet, party="none")))
        variants += [Variant(name, stored(played), tuple(party), one, setting) for one in styles]
    return Plan(tuple(variants), dungeon, table, seed)


def _distinct(names: Iterable[str]) -> list[str]:
    """Two files in different folders may have one name."""
    taken: list[str] = []
    for name in names:
        choices = (name if number == 1 else f"{name} ({number})" for number in range(1, len(taken) + 2))
        taken.append(next(choice for choice in choices if choice not in taken))
    return taken
