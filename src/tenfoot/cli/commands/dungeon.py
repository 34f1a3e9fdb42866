"""`tenfoot dungeon`."""

from pathlib import Path

import click

from tenfoot.cli import options
from tenfoot.cli.output import say, say_json

_out = click.argument("out", type=click.Path(path_type=Path, readable=False))
_seed = click.option("--seed", type=int, help="The same seed gives the same dungeon.")


@click.group()
def dungeon() -> None:
    """Read, check, convert and generate dungeons, and keep them in your library.

    FILE is an adventure (a PDF, Markdown, text, or a folder or zip of notes); a TOML, Watabou or donjon file; or a
    name from your library. For some pages of a PDF, write book.pdf#83-87.

    Example: tenfoot dungeon show sample
    """


@dungeon.command("show")
@click.argument("file")
@options.as_json
def show_dungeon(file: str, as_json: bool) -> None:
    """List a dungeon's rooms and doors, secrets included.

    Example: tenfoot dungeon show sample
    """
    from tenfoot.store.dungeon_sources import dungeon_named
    from tenfoot.views.dungeon_listing import dungeon_data, dungeon_text

    place = dungeon_named(file)
    if as_json:
        say_json(dungeon_data(place))
    else:
        say(dungeon_text(place))


@dungeon.command()
@click.argument("file")
@click.option("--rules", default="old-school", metavar="RULES", help="The rules whose stock traps it uses.")
@options.as_json
@click.pass_context
def check(ctx: click.Context, file: str, rules: str, as_json: bool) -> None:
    """Find rooms and keys out of reach, broken references, and secrets with no tell.

    A fault exits 1. Warnings alone exit 0.

    Example: tenfoot dungeon check sample
    """
    from tenfoot.prep.dungeons import check_dungeon
    from tenfoot.views.dungeon_listing import flaws_data, flaws_text

    found = check_dungeon(file, rules=rules)
    if as_json:
        say_json(flaws_data(found))
    else:
        say(flaws_text(file, found))
    if any(flaw.severity == "fault" for flaw in found):
        ctx.exit(1)


@dungeon.command()
@click.argument("file")
@_out
def convert(file: str, out: Path) -> None:
    """Write any dungeon as TOML, for editing. If OUT ends in .zip, that one file holds its pictures too.

    Example: tenfoot dungeon convert crypt.json crypt.toml
    """
    from tenfoot.prep.dungeons import convert_dungeon

    convert_dungeon(file, out)
    if out.suffix.lower() == ".zip":
        say(f"Wrote {out}. To begin a crawl in it: tenfoot new CRAWL --dungeon {out}")
    else:
        say(f"Wrote {out}. After editing it, run: tenfoot dungeon check {out}")


@dungeon.command()
@click.argument("file")
@click.option("--map", "maps", multiple=True, metavar="PICTURE", help="A level's map. Give it once for each level.")
def add(file: str, maps: tuple[str, ...]) -> None:
    """Keep an adventure or a dungeon in your library, to edit on the start page or to play by name.

    The library is in your data folder. For that of `tenfoot serve --data FOLDER`, set TENFOOT_DATA to FOLDER.

    Example: tenfoot dungeon add sample
    """
    from tenfoot.prep.library import add_dungeon
    from tenfoot.store.dungeon_library import DungeonLibrary

    name = add_dungeon(file, maps=maps)
    kept = next(one for one in DungeonLibrary().listed() if one.name == name)
    say(f"Added {kept.title}: {kept.contents}. To begin a crawl in it: tenfoot new CRAWL --dungeon {name}")


@dungeon.command("list")
@options.as_json
def list_dungeons(as_json: bool) -> None:
    """List the dungeons in your library, the last changed first.

    Example: tenfoot dungeon list
    """
    import msgspec

    from tenfoot.store.dungeon_library import DungeonLibrary

    listed = DungeonLibrary().listed()
    if as_json:
        say_json(msgspec.to_builtins(listed))
        return
    lines = [f"{one.name}: {one.trouble or f'{one.title} ({one.contents})'}" for one in listed]
    say("\n".join(lines) or "Your library has no dungeons. To add one: tenfoot dungeon add FILE")


@dungeon.command()
@_out
@_seed
@click.option("--rooms", type=int, default=20, show_default=True, help="How many rooms, from 3 to 2,000.")
def generate(out: Path, seed: int | None, rooms: int) -> None:
    """Make a mapped and stocked dungeon. Nothing of it is shown, so you can play it unseen.

    Example: tenfoot dungeon generate barrow.toml --rooms 12
    """
    from tenfoot.prep.dungeons import generate_dungeon

    _report(out, generate_dungeon(out, seed=seed, rooms=rooms))


@dungeon.command()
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
