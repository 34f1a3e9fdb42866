"""`tenfoot log`."""

from pathlib import Path

import click

from tenfoot.cli import options
from tenfoot.cli.output import say, tell
from tenfoot.crawl import Crawl
from tenfoot.errors import TakenBack
from tenfoot.views.entries import Role

TAKEN_BACK = 3
"""The exit status by which a program can tell an undo from a bad file."""


@click.command()
@options.crawl
@click.option("--last", type=click.IntRange(min=0), metavar="N", help="Print only the last N entries.")
@click.option("--after", metavar="POINT|start", help="Print only the entries after this point, and the next point.")
@options.role
@options.as_json
def log(crawl: Path, last: int | None, after: str | None, role: Role, as_json: bool) -> None:
    """Print the story so far.

    Example: tenfoot log night.tenfoot --as player
    """
    with Crawl.open(crawl) as opened:
        try:
            entries = opened.log(role, last=last, after=after)
        except TakenBack as refusal:
            say(str(refusal), err=True)
            raise click.exceptions.Exit(TAKEN_BACK) from None
    tell(entries, as_json=as_json, with_turns=True)
    if after and not as_json:
        say(f"To go on from here: --after {entries[-1].point if entries else after}", err=True)
