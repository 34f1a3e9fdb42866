"""`tenfoot copies`."""

from pathlib import Path

import click

from tenfoot.cli import options
from tenfoot.cli.output import say
from tenfoot.errors import Refused
from tenfoot.words import count


@click.command()
@options.crawl
@click.option("--restore", "chosen", type=int, metavar="N", help="Make a new crawl of the copy with this number.")
@click.option(
    "--to",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Where the new crawl goes, if not beside the old.",
)
def copies(crawl: Path, chosen: int | None, to: Path | None) -> None:
    """List the copies that have been kept of a crawl, or restore one. Its file may be damaged or gone.

    Restoring writes over nothing, so the crawl stays as it is too.

    Example: tenfoot copies night.tenfoot --restore 1
    """
    from tenfoot.prep.safekeeping import list_copies, restore_copy

    if to and chosen is None:
        raise click.UsageError("--to goes with --restore.")
    if not (kept := list_copies(crawl)):
        raise Refused(f"No copy of {crawl} has been kept. They are made as a crawl is played.", code="nothing_there")
    if chosen is None:
        for number, copy in enumerate(kept, 1):
            say(f"{number:>3}  {copy.made:%Y-%m-%d %H:%M}  {copy.progress}")
    elif 1 <= chosen <= len(kept):
        say(f"Saved {restore_copy(crawl, kept[chosen - 1], to=to)}")
    else:
        raise Refused(f"{crawl} has {count(len(kept), 'copy')}. Give a number from the list.", code="out_of_range")
