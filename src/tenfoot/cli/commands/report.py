"""`tenfoot report`."""

from contextlib import nullcontext
from pathlib import Path

import click

from tenfoot.cli import options, playtesting
from tenfoot.cli.output import say, say_json
from tenfoot.cli.progress import redrawn


@click.command()
@click.argument("dungeon", default="sample", metavar="[DUNGEON|CRAWL|sample]")
@click.option("--rules", metavar="NAME|FILE", help="By default, the crawl's or else old-school.")
@click.option("--party", metavar="FILE", help="A party file. By default, the crawl's or a ready-made one.")
@click.option("--level", type=int, metavar="N", help="Give the figures for this level, and not the one that it suits.")
@click.option("--style", default="careful", metavar="careful|hasty|greedy", help="How the party plays.")
@click.option(
    "--evening", "--turns", type=int, default=24, metavar="TURNS", help="The turns in an evening. By default, 24."
)
@click.option("--runs", type=click.IntRange(min=1), default=200, help="Delves behind the figures. By default, 200.")
@playtesting.seed
@playtesting.jobs
@click.option("--until-sure", is_flag=True, help="Stop once the level and the length are beyond noise.")
@click.option("--html", "page", type=playtesting.NEW_FILE, metavar="FILE", help="Write it as one page, with its map.")
@options.as_json
def report(
    dungeon: str,
    rules: str | None,
    party: str | None,
    level: int | None,
    style: str,
    evening: int,
    runs: int,
    seed: int,
    jobs: int | None,
    until_sure: bool,
    page: Path | None,
    as_json: bool,
) -> None:
    """Say what level a dungeon suits, how long it takes, where it kills, and what nobody finds.

    It gives away the dungeon's secrets. Ctrl-C stops early, and reports what is known by then.

    \b
    Example: tenfoot report barrow.toml --html barrow.html
             tenfoot report tuesday.tenfoot --evening 30
    """
    from tenfoot.crawl import Crawl
    from tenfoot.playtest.dungeon_playtest import DungeonPlaytest, plan_and_pictures
    from tenfoot.playtest.running import executor_for
    from tenfoot.playtest.so_far import report_so_far

    playtesting.check_outputs(as_json, False, page)
    with Crawl.open(dungeon) if options.is_a_crawl(dungeon) else nullcontext(dungeon) as source:
        plan, pictures = plan_and_pictures(source, rules, party=party, level=level, style=style, seed=seed)
    playtest = DungeonPlaytest(plan, pictures, runs=runs, evening=evening, until_sure=until_sure)
    try:
        with executor_for(runs, jobs) as pool, redrawn(report_so_far) as watch:
            found = playtest.run(pool, watch=watch)
    except KeyboardInterrupt:
        if not playtest.has_figures:
            raise
        found = playtest.report()
        playtesting.cut_short(found.playtest)
    if as_json:
        say_json(found.as_dict())
    else:
        say(found.text())
    if page:
        playtesting.write_page(page, found.html())
