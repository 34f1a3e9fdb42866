"""`tenfoot simulate`."""

from pathlib import Path
from typing import Any

import click

from tenfoot.cli import playtesting
from tenfoot.cli.output import say, say_json
from tenfoot.cli.progress import redrawn


@click.command()
@playtesting.shared_options
@click.option("--sweep", metavar="SETTING=LOW..HIGH[:STEP]", help="Try one setting over a range, or at A,B,C.")
@click.option(
    "--until-sure", is_flag=False, flag_value="harm", metavar="[METRIC]",
    help="Stop once this metric is beyond noise. By default, harm.",
)  # fmt: skip
def simulate(
    runs: int | None,
    jobs: int | None,
    until_sure: str | None,
    page: Path | None,
    save: tuple[int, Path] | None,
    as_json: bool,
    as_csv: bool,
    **planned: Any,
) -> None:
    """Send a party through a dungeon many times, and report how it fares.

    With a CRAWL, it plays that crawl's own rules, dungeon, tables and party, and changes nothing in it.
    Ctrl-C stops early, and reports the runs that were finished.

    \b
    Example: tenfoot simulate --rules old-school --rules house.toml --report house.html
             tenfoot simulate --sweep light.torch=4..12:2 --style greedy
             tenfoot simulate --dungeon barrow.toml --level 1..5 --expeditions 6
             tenfoot simulate tuesday.tenfoot --turns 24
             tenfoot simulate --save 17 run17.tenfoot
    """
    from tenfoot.playtest.running import executor_for
    from tenfoot.playtest.simulation import Interrupted, run_plan
    from tenfoot.playtest.so_far import figures_so_far

    playtesting.check_outputs(as_json, as_csv, page)
    plan = playtesting.plan_of(**planned)
    if save:
        playtesting.save_run(plan, 0, *save)
        if not (runs or page or as_json or as_csv):
            return
    runs = runs or playtesting.RUNS
    try:
        with executor_for(runs * len(plan.variants), jobs) as pool, redrawn(figures_so_far) as watch:
            report = run_plan(plan, runs, pool, None, until_sure=until_sure, watch=watch)
    except Interrupted as stop:
        report = playtesting.cut_short(stop.report)
    if as_json:
        say_json(report.as_dict())
    elif as_csv:
        click.echo(report.csv().encode(), nl=False)
    else:
        say(report.text())
    if page:
        playtesting.write_page(page, report.html())
