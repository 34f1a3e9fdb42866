"""`tenfoot simulate`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tenfoot.cli import options
from tenfoot.cli.output import say, say_json
from tenfoot.cli.progress import redrawn
from tenfoot.errors import BadFile

if TYPE_CHECKING:
    from tenfoot.playtest.delve import Plan
    from tenfoot.playtest.report import Report

RUNS = 1000
_NEW_FILE = click.Path(path_type=Path, readable=False)


@click.command()
@click.option(
    "--rules", "rulesets", multiple=True, metavar="NAME|FILE", help="Give it again to compare with the first."
)
@click.option("--dungeon", default="sample", metavar="FILE|sample", help="The dungeon. By default, the sample.")
@click.option("--party", metavar="FILE", help="A party file. By default, each ruleset's ready-made party.")
@click.option("--style", "styles", multiple=True, metavar="careful|hasty|greedy", help="Give it again to compare.")
@click.option("--sweep", metavar="SETTING=LOW..HIGH[:STEP]", help="Try one setting over a range, or at A,B,C.")
@click.option("--turns", type=int, metavar="N", help="Play one evening of so many turns.")
@click.option("--level", metavar="N|LOW..HIGH", help="Bring the party to this level. A range or A,B,C tries each.")
@click.option("--expeditions", type=int, default=1, metavar="N", help="Return until it is cleared, up to N trips.")
@click.option("--runs", type=click.IntRange(min=1), help=f"Delves for each ruleset. By default, {RUNS:,}.")
@click.option("--seed", type=int, default=0, help="The same seed gives the same report.")
@click.option("--jobs", type=click.IntRange(min=1), help="Processes to use. By default, one for each core.")
@click.option(
    "--until-sure", is_flag=False, flag_value="harm", metavar="[METRIC]",
    help="Stop once this metric is beyond noise. By default, harm.",
)  # fmt: skip
@click.option("--report", "page", type=_NEW_FILE, metavar="FILE", help="Write an HTML report, with charts and maps.")
@click.option("--save", type=(click.IntRange(min=1), _NEW_FILE), metavar="RUN CRAWL", help="Keep one run as a crawl.")
@options.as_json
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
def simulate(
    rulesets: tuple[str, ...],
    dungeon: str,
    party: str | None,
    styles: tuple[str, ...],
    sweep: str | None,
    turns: int | None,
    level: str | None,
    expeditions: int,
    runs: int | None,
    seed: int,
    jobs: int | None,
    until_sure: str | None,
    page: Path | None,
    save: tuple[int, Path] | None,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Send a party through a dungeon many times, and report how it fares.

    Ctrl-C stops early, and reports the runs that were finished.

    \b
    Example: tenfoot simulate --rules old-school --rules house.toml --report house.html
             tenfoot simulate --sweep light.torch=4..12:2 --style greedy
             tenfoot simulate --dungeon barrow.toml --level 1..5 --expeditions 6
             tenfoot simulate --save 17 run17.tenfoot
    """
    from tenfoot.formats.text import write_new
    from tenfoot.playtest.delve import delve
    from tenfoot.playtest.simulation import read_plan

    if as_json and as_csv:
        raise click.UsageError("Give --json or --csv, not both.")
    plan = read_plan(
        rulesets or "old-school", dungeon=dungeon, seed=seed, style=styles or "careful", party=party, sweep=sweep,
        turns=turns, level=level, expeditions=expeditions,
    )  # fmt: skip
    if page:
        _must_be_free(page)
    if save:
        (run, path), first = save, plan.variants[0]
        delve(plan, first, run).save(path)
        say(f"Saved run {run} of {first.title}, {first.style.name}. To read it: tenfoot log {path}", err=True)
        if not (runs or page or as_json or as_csv):
            return
    report = _run(plan, runs or RUNS, jobs, until_sure)
    if as_json:
        say_json(report.as_dict())
    elif as_csv:
        click.echo(report.csv().encode(), nl=False)
    else:
        say(report.text())
    if page:
        write_new(page, report.html())
        say(f"Wrote {page}. Open it in a browser.", err=True)


def _run(plan: "Plan", runs: int, jobs: int | None, until_sure: str | None) -> "Report":
    from tenfoot.playtest.running import executor_for
    from tenfoot.playtest.simulation import Interrupted, run_plan
    from tenfoot.playtest.so_far import figures_so_far

    try:
        with executor_for(runs * len(plan.variants), jobs) as pool, redrawn(figures_so_far) as watch:
            return run_plan(plan, runs, pool, None, until_sure=until_sure, watch=watch)
    except Interrupted as stop:
        say(f"Stopped after {stop.report.runs:,} of {runs:,} runs.", err=True)
        return stop.report


def _must_be_free(path: Path) -> None:
    """Refuse a report's path that is taken or cannot be written, before any time is spent on the runs."""
    if os.path.lexists(path):
        raise BadFile(f"{path}: there is already a file of that name. Choose another.")
    if not os.access(path.parent, os.W_OK):
        raise BadFile(f"{path}: it cannot be written there. Choose a folder that exists, and that you can write to.")
