"""`tenfoot recover`."""

from pathlib import Path

import click

from tenfoot.cli import options
from tenfoot.cli.output import say


@click.command()
@options.crawl
@options.new_crawl
def recover(crawl: Path, to: Path | None) -> None:
    """Save all that can be read of a damaged crawl in a new one, and say what could not be.

    Gaps are filled from the copies that were kept. The damaged file is left as it is.

    Example: tenfoot recover night.tenfoot
    """
    from tenfoot.prep.safekeeping import recover_crawl

    done = recover_crawl(crawl, to=to)
    for sentence in done.report:
        say(sentence)
    for path in filter(None, (done.crawl, done.text, *done.pictures)):
        say(f"Saved {path}")
    if not done.crawl:
        raise SystemExit(1)
