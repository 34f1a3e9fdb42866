"""`tenfoot dungeon generate` and `tenfoot dungeon stock`."""

from pathlib import Path

import click

from tenfoot.cli.output import say

_out = click.argument("out", type=click.Path(path_type=Path, readable=False))
_seed = click.option("--seed", type=int, help="The same seed gives the same dungeon.")


@click.command()
@_out
@_seed
@click.option("--rooms", type=int, default=20, show_default=True, help="How many rooms, from 3 to 2,000.")
def generate(out: Path, seed: int | None, rooms: int) -> None:
    """Make a mapped and stocked dungeon. Nothing of it is shown, so you can play it unseen.

    Example: tenfoot dungeon generate barrow.toml --rooms 12
    """
    from tenfoot.prep.dungeons import generate_dungeon

    _report(out, generate_dungeon(out, seed=seed, rooms=rooms))


@click.command()
@click.argument("file")
@_out
@_seed
def stock(file: str, out: Path, seed: int | None) -> None:
    """Fill a bare map with descriptions, monsters, traps and treasure, keeping all that it has.

    Example: tenfoot dungeon stock crypt.json crypt.toml
    """
    from tenfoot.prep.dungeons import stock_dungeon

    _report(out, stock_dungeon(file, out, seed=seed))


def _report(out: Path, seed: int) -> None:
    say(f"Wrote {out} from seed {seed}. To begin a crawl in it: tenfoot new CRAWL --dungeon {out}")
