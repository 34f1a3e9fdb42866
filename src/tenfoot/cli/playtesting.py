"""What the commands that play simulated delves share."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tenfoot.cli import options
from tenfoot.cli.output import say
from tenfoot.errors import BadFile

if TYPE_CHECKING:
    from tenfoot.playtest.delve import Plan
    from tenfoot.playtest.report import Report

RUNS = 1000
NEW_FILE = click.Path(path_type=Path, readable=False)

seed = click.option("--seed", type=int, default=0, help="The same seed gives the same report.")
jobs = click.option("--jobs", type=click.IntRange(min=1), help="Processes to use. By default, one for each core.")

_OF_THE_PLAN = (
    click.argument("crawl", required=False, type=click.Path(path_type=Path, readable=False)),
    click.option(
        "--rules", multiple=True, metavar="NAME|FILE",
        help="By default, the crawl's or else old-school. To simulate several and compare them, give it again.",
    ),
    click.option("--dungeon", metavar="FILE|sample", help="The dungeon. By default, the crawl's or else the sample."),
    click.option("--party", metavar="FILE", help="A party file. By default, the crawl's or a ready-made one."),
    click.option(
        "--style", multiple=True, default=["careful"], metavar="careful|hasty|greedy",
        help="How the party plays. To simulate several, give it again.",
    ),
    click.option("--turns", type=int, metavar="N", help="Play one evening of so many turns."),
    click.option("--level", metavar="N|LOW..HIGH", help="Bring the party to this level. A range or A,B,C tries each."),
    click.option("--expeditions", type=int, default=1, metavar="N", help="Return until it is cleared, up to N trips."),
    seed,
)  # fmt: skip
_OF_THE_RUNS = (
    click.option("--runs", type=click.IntRange(min=1), help=f"Delves for each variant. By default, {RUNS:,}."),
    jobs,
    click.option("--report", "page", type=NEW_FILE, metavar="FILE", help="Write an HTML report, with charts and maps."),
    click.option("--save", type=(click.IntRange(min=1), NEW_FILE), metavar="RUN CRAWL", help="Keep a run as a crawl."),
    options.as_json,
    click.option("--csv", "as_csv", is_flag=True, help="Print CSV."),
)


def shared_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Those of the plan are named as `plan_of`'s arguments are."""
    for option in reversed((*_OF_THE_PLAN, *_OF_THE_RUNS)):
        command = option(command)
    return command


def plan_of(crawl: Path | None, rules: tuple[str, ...], **options: Any) -> "Plan":
    """Any rules that are named are compared with a crawl's own."""
    from tenfoot.crawl import Crawl
    from tenfoot.playtest.planning import read_plan

    if crawl is None:
        return read_plan(rules or "old-school", **options)
    with Crawl.open(crawl) as opened:
        return read_plan([opened, *rules], **options)


def check_outputs(as_json: bool, as_csv: bool, *paths: Path | None) -> None:
    """Refuse what could not be written, before any time is spent on the runs."""
    if as_json and as_csv:
        raise click.UsageError("Give --json or --csv, not both.")
    for path in filter(None, paths):
        if os.path.lexists(path):
            raise BadFile(f"{path}: there is already a file of that name. Choose another.")
        if not os.access(path.parent, os.W_OK):
            mend = "Choose a folder that exists, and that you can write to."
            raise BadFile(f"{path}: it cannot be written there. {mend}")


def save_run(plan: "Plan", variant: int, run: int, path: Path) -> None:
    from tenfoot.playtest.delve import delve

    played = plan.variants[variant]
    delve(plan, played, run).save(path)
    say(f"Saved run {run} of {played.title}, {played.style.name}. To read it: tenfoot log {path}", err=True)


def write_page(path: Path, page: str) -> None:
    from tenfoot.formats.text import write_new

    write_new(path, page)
    say(f"Wrote {path}. Open it in a browser.", err=True)


def cut_short(report: "Report") -> "Report":
    say(f"Stopped after {report.runs:,} of {report.runs_asked:,} runs.", err=True)
    return report
