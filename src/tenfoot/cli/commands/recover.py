"""`tenfoot recover`."""

from pathlib import Path

import click

from tenfoot.cli import options
from tenfoot.cli.output import say


@click.command()
@options.crawl
@click.argument("out", type=click.Path(path_type=Path, readable=False), required=False)
def recover(crawl: Path, out: Path | None) -> None:
    """Save all that can be read of a damaged crawl in a new one, and say what could not be.

    The new crawl goes to OUT, which must be free, or else beside the old. Gaps are filled from the copies that were
    kept. The damaged file is left as it is.

    Example: tenfoot recover night.tenfoot saved.tenfoot
    """
    from tenfoot.prep.safekeeping import recover_crawl

    done = recover_crawl(crawl, to=out)
    for sentence in done.report:
        say(sentence)
    for path in filter(None, (done.crawl, done.text, *done.pictures)):
        say(f"Saved {path}")
    if not done.crawl:
        raise SystemExit(1)
