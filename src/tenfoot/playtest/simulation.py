"""Sends a party through a dungeon many times, under each of some rules."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing

from tenfoot.crawl import DungeonSource, Source
from tenfoot.errors import Refused
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.party import Character
from tenfoot.model.tables import Linked
from tenfoot.playtest.delve import Plan
from tenfoot.playtest.party_level import Levels
from tenfoot.playtest.planning import Contender, RulesSources, Styles, make_plan
from tenfoot.playtest.planning import read_plan as read_plan
from tenfoot.playtest.report import Report
from tenfoot.playtest.running import Redraws, running_totals
from tenfoot.playtest.stopping import is_beyond_noise, metric_named
from tenfoot.playtest.tallies import Totals
from tenfoot.procedures.ruleset import Ruleset

MOST_RUNS = 10_000_000

Progress = Callable[[int, int], object]
"""Is told the runs finished and the runs asked for. If it returns False, the report is of those finished."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, carrying the report of the runs that were finished."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report


def simulate(
    rules: RulesSources = "old-school",
    *,
    dungeon: DungeonSource = "sample",
    runs: int = 1000,
    seed: int = 0,
    style: Styles = "careful",
    party: Source | None = None,
    sweep: str | None = None,
    turns: int | None = None,
    level: Levels = None,
    expeditions: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
    until_sure: str | None = None,
) -> Report:
    """Play the same seeds under each ruleset, swept value and style, and compare each with the first.

    A crawl among the rules brings its own, with its dungeon, tables and party unless others are given.
    With no executor the runs are played in this process. The report is the same either way.
    `until_sure` names a metric, and the runs stop once that is beyond noise.
    """
    plan = read_plan(
        rules, dungeon=None if dungeon == "sample" else dungeon, seed=seed, style=style, party=party, sweep=sweep,
        turns=turns, level=level, expeditions=expeditions,
    )  # fmt: skip
    return run_plan(plan, runs, executor, progress, until_sure=until_sure)


def compare(
    rulesets: Mapping[str, Ruleset],
    dungeon: Dungeon,
    *,
    table: Linked | None = None,
    party: Sequence[Character] | None = None,
    runs: int = 1000,
    seed: int = 0,
    style: Styles = "careful",
    turns: int | None = None,
    level: Levels = None,
    expeditions: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Report:
    """As `simulate`, from values. With no party, each ruleset sends its ready-made one."""
    sides = [Contender(name, rules, party) for name, rules in rulesets.items()]
    plan = make_plan(sides, dungeon, table, seed=seed, style=style, turns=turns, level=level, expeditions=expeditions)
    return run_plan(plan, runs, executor, progress)


def run_plan(
    plan: Plan,
    runs: int,
    executor: Executor | None,
    progress: Progress | None,
    *,
    until_sure: str | None = None,
    is_sure: Callable[[Sequence[Totals], str], bool] = is_beyond_noise,
    watch: Callable[[Report], object] | None = None,
) -> Report:
    """`watch` is shown the report so far: at once, and then a few times a second."""
    check_runs(runs)
    metric = None if until_sure is None else metric_named(until_sure)
    totals: list[Totals] = []
    redraws = Redraws()
    try:
        with closing(running_totals(plan, runs, executor, at_once=bool(watch))) as growing:
            for totals in growing:
                if watch and redraws.is_due():
                    watch(Report(plan, totals, runs))
                if progress and progress(totals[0].runs, runs) is False:
                    break
                if metric and is_sure(totals, metric):
                    return Report(plan, totals, runs, sure_of=metric)
    except KeyboardInterrupt:
        if not totals:
            raise
        raise Interrupted(Report(plan, totals, runs)) from None
    return Report(plan, totals, runs)


def check_runs(runs: int) -> None:
    if not 1 <= runs <= MOST_RUNS:
        raise Refused(f"Give from 1 to {MOST_RUNS:,} runs.", code="out_of_range")
