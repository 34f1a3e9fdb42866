"""`tenfoot show`."""

from datetime import datetime
from pathlib import Path

import click

from tenfoot.cli import options
from tenfoot.cli.output import say, say_json
from tenfoot.crawl import Crawl
from tenfoot.views.entries import Role
from tenfoot.views.text import overview


@click.command()
@options.crawl
@options.role
@options.as_json
def show(crawl: Path, role: Role, as_json: bool) -> None:
    """Show how things stand.

    Example: tenfoot show night.tenfoot --as player
    """
    with Crawl.open(crawl) as opened:
        view = opened.view(role, now=datetime.now())
    if as_json:
        say_json(view.as_dict())
    else:
        say(overview(view))
