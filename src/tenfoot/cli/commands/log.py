"""`tenfoot log`."""

from pathlib import Path

import click

from tenfoot.cli import options
from tenfoot.cli.output import tell
from tenfoot.crawl import Crawl
from tenfoot.views.entries import Role


@click.command()
@options.crawl
@options.role
@options.as_json
def log(crawl: Path, role: Role, as_json: bool) -> None:
    """Print the story so far.

    Example: tenfoot log night.tenfoot --as player
    """
    with Crawl.open(crawl) as opened:
        tell(opened.log(role), as_json=as_json, with_turns=True)
