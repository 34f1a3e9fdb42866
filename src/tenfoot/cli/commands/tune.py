"""`tenfoot tune`."""

from pathlib import Path
from typing import Any

import click

from tenfoot.cli import playtesting
from tenfoot.cli.output import say, say_json
from tenfoot.cli.progress import redrawn


@click.command()
@click.option("--vary", required=True, metavar="SETTING=VALUES", help="The values to try: LOW..HIGH[:STEP] or A,B,C.")
@click.option("--for", "aim", required=True, metavar="METRIC=NUMBER", help="The figure that you want.")
@playtesting.shared_options
@click.option("--until-sure", is_flag=True, help="Stop once one value is the nearest, beyond noise.")
def tune(
    vary: str,
    aim: str,
    runs: int | None,
    jobs: int | None,
    until_sure: bool,
    page: Path | None,
    save: tuple[int, Path] | None,
    as_json: bool,
    as_csv: bool,
    **planned: Any,
) -> None:
    """Find the value of a setting that gives a wanted figure, and say how sure that is.

    Ctrl-C stops early, and answers from the runs that were finished.

    \b
    Example: tenfoot tune --vary encounters.every=1..6 --for wanderers=2 --turns 24
             tenfoot tune --vary doors.force_damage=1d6,1d4,1d2 --for harm=15 --until-sure
    """
    from tenfoot.playtest.running import executor_for
    from tenfoot.playtest.simulation import Interrupted
    from tenfoot.playtest.so_far import tuning_so_far
    from tenfoot.playtest.tuning import Tuning, read_aim, tune_plan

    playtesting.check_outputs(as_json, as_csv, page, save[1] if save else None)
    wanted, plan, runs = read_aim(aim), playtesting.plan_of(sweep=vary, **planned), runs or playtesting.RUNS
    try:
        with executor_for(runs * len(plan.variants), jobs) as pool, redrawn(tuning_so_far) as watch:
            tuning = tune_plan(plan, wanted, runs, pool, until_sure=until_sure, watch=watch)
    except Interrupted as stop:
        tuning = Tuning(playtesting.cut_short(stop.report), wanted)
    if as_json:
        say_json(tuning.as_dict())
    elif as_csv:
        click.echo(tuning.report.csv().encode(), nl=False)
    else:
        say(tuning.text())
    if save:
        playtesting.save_run(plan, tuning.values.index(tuning.best), *save)
    if page:
        playtesting.write_page(page, tuning.html())
