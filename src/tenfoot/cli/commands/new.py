"""`tenfoot new`."""

from datetime import datetime
from pathlib import Path

import click

from tenfoot.cli import options
from tenfoot.cli.output import say
from tenfoot.crawl import Crawl


@click.command()
@options.crawl
@click.option(
    "--rules", "ruleset", default="old-school", metavar="NAME|FILE", help="The game. See: tenfoot rules list."
)
@click.option(
    "--dungeon",
    metavar="FILE|NAME|sample",
    help="An adventure (PDF, Markdown, text, a folder or a zip); a TOML, Watabou or donjon file; or one from: "
    "tenfoot dungeon list. Leave it out to run from a book.",
)
@click.option("--party", metavar="FILE|none", help="A party file, or none to keep the sheets on paper.")
@click.option("--table", metavar="FILE", help="Your own encounter table.")
@click.option("--seed", type=int, help="The same seed gives the same dice.")
def new(crawl: Path, ruleset: str, dungeon: str | None, party: str | None, table: str | None, seed: int | None) -> None:
    """Begin a crawl in a new file.

    Example: tenfoot new night.tenfoot --rules classic --dungeon sample
    """
    with Crawl.new(
        ruleset, dungeon=dungeon, party=party, table=table, seed=seed, path=crawl, now=datetime.now()
    ) as made:
        say(f"Began {crawl} under the {made.view().rules} rules. To play it: tenfoot play {crawl}")
    if table:
        from tenfoot.formats.tables import read_choice

        for note in read_choice(Path(table)).notes:
            say(f"{table}: {note}", err=True)
