"""`tenfoot dungeon`."""

import click

from tenfoot.cli import options
from tenfoot.cli.output import say, say_json


@click.group()
def dungeon() -> None:
    """Read dungeon files.

    Example: tenfoot dungeon show sample
    """


@dungeon.command("show")
@click.argument("file")
@options.as_json
def show_dungeon(file: str, as_json: bool) -> None:
    """List a dungeon's rooms and doors, secrets included.

    Example: tenfoot dungeon show sample
    """
    from tenfoot.formats.dungeons import read_dungeon
    from tenfoot.views.gazetteer import dungeon_data, dungeon_text

    place = read_dungeon(file)
    say_json(dungeon_data(place)) if as_json else say(dungeon_text(place))
