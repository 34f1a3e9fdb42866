"""`tenfoot play`."""

from pathlib import Path

import click

from tenfoot.cli import options
from tenfoot.views.entries import Role


@click.command()
@click.argument("crawl", type=click.Path(path_type=Path, readable=False), required=False)
@options.role
def play(crawl: Path | None, role: Role) -> None:
    """Play at a prompt, or take lines from a pipe.

    With no CRAWL, it plays crawl.tenfoot in this folder, and begins that with no map if need be.

    Example: tenfoot play night.tenfoot
    """
    from tenfoot.cli.play import play_crawl

    raise SystemExit(play_crawl(crawl, role))
