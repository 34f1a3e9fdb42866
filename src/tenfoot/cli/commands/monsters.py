"""`tenfoot monsters`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tenfoot.cli import options
from tenfoot.cli.output import say, say_json
from tenfoot.words import count

if TYPE_CHECKING:
    from tenfoot.model.monsters import Monster

_data = click.option(
    "--data", type=click.Path(path_type=Path, file_okay=False), metavar="FOLDER", help="The folder of the library."
)


@click.group()
def monsters() -> None:
    """Read bestiaries, and keep them in your library.

    Example: tenfoot monsters show stock
    """


@monsters.command("show")
@click.argument("file", metavar="FILE|stock")
@click.option("--rules", metavar="RULES", help="Show the figures under these rules, and not as printed.")
@options.as_json
def show_monsters(file: str, rules: str | None, as_json: bool) -> None:
    """Show how a bestiary is read. Stock is the monsters that come with Tenfoot.

    Example: tenfoot monsters show stock --rules classic
    """
    from msgspec.structs import replace

    from tenfoot.rulesets.loading import load_rules
    from tenfoot.views.bestiary_listing import bestiary_text, monster_data

    ruleset = load_rules(rules) if rules else None
    if file == "stock":
        stock = (ruleset or load_rules("old-school")).monsters
        found: Sequence[Monster] = [replace(monster, name=monster.name or name) for name, monster in stock.items()]
    else:
        found = _read(Path(file))
    if as_json:
        say_json([monster_data(monster, ruleset) for monster in found])
    else:
        say(bestiary_text(found, ruleset))


@monsters.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--crawl", type=click.Path(path_type=Path, readable=False), help="Add it to this crawl alone.")
@_data
def add(file: Path, crawl: Path | None, data: Path | None) -> None:
    """Add a bestiary to your library, where every crawl finds its monsters by name.

    Example: tenfoot monsters add beasts.md
    """
    from tenfoot.crawl import Crawl
    from tenfoot.store.library import Library

    if crawl:
        with Crawl.open(crawl, data=data) as opened:
            say("\n".join(entry.text for entry in opened.do(f"add bestiary {file}")))
        return
    found = _read(file)
    Library(data).add(file.resolve().stem, found)
    say(f"The library now has {count(len(found), 'monster')} from {file.resolve().stem}.")


@monsters.command("list")
@_data
def list_bestiaries(data: Path | None) -> None:
    """List the bestiaries of your library. Where two have a monster, the first is used.

    Example: tenfoot monsters list
    """
    from tenfoot.store.library import Library

    kept, troubles = Library(data).contents()
    lines = [f"{one.name}: {count(len(one.monsters), 'monster')}" for one in kept]
    say("\n".join(lines) or 'The library has no bestiary. Add one with "tenfoot monsters add FILE".')
    for trouble in troubles:
        say(trouble, err=True)


@monsters.command()
@click.argument("name")
@_data
def remove(name: str, data: Path | None) -> None:
    """Take a bestiary out of your library. Crawls keep the monsters that they have used.

    Example: tenfoot monsters remove beasts
    """
    from tenfoot.store.library import Library

    Library(data).remove(name)
    say(f"Removed {name} from the library.")


def _read(file: Path) -> "Sequence[Monster]":
    from tenfoot.formats.bestiaries import read_bestiary

    bestiary = read_bestiary(file)
    for note in bestiary.notes:
        say(note, err=True)
    return bestiary.monsters
