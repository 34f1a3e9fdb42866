"""`tenfoot table`."""

from pathlib import Path

import click

from tenfoot.cli import options
from tenfoot.cli.output import say, say_json


@click.group()
def table() -> None:
    """Read tables from Markdown, CSV, pasted text, Foundry or TOML.

    Example: tenfoot table show wanderers.md
    """


@table.command("show")
@click.argument("file", metavar="FILE[#NAME]")
@options.as_json
def show_table(file: str, as_json: bool) -> None:
    """Show how a file is read: each row's chance, and any gaps and overlaps.

    Example: tenfoot table show wanderers.md
    """
    from tenfoot.formats.tables import read_all
    from tenfoot.views.tables import table_data, tables_text

    readings = read_all(Path(file))
    if not as_json:
        say(tables_text(readings))
        return
    say_json([table_data(reading) for reading in readings])
    for fault in readings[0].unread:
        say(fault, err=True)


@table.command("roll")
@click.argument("file", metavar="FILE[#NAME]")
@click.option("--seed", type=int, help="The same seed gives the same dice.")
@click.option("--modifier", type=click.IntRange(-1000, 1000), default=0, metavar="N", help="Add this to the roll.")
@options.as_json
def roll_table(file: str, seed: int | None, modifier: int, as_json: bool) -> None:
    """Roll on a table, on any that it calls, and for the dice in the result.

    Example: tenfoot table roll "wanderers.md#Level 2"
    """
    from tenfoot.formats.tables import read_choice
    from tenfoot.prep.tables import RollTable

    rolled = RollTable(read_choice(Path(file))).roll(seed, modifier=modifier)
    if as_json:
        say_json(rolled.as_dict())
    else:
        say(rolled.text)
        say(f"  {rolled.table}: {', '.join(f'{dice} = {total}' for dice, total in rolled.rolls)}", dim=True)
