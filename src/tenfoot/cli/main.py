"""The `tenfoot` command."""

import random
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from tenfoot.cli.output import say, say_json, tell
from tenfoot.cli.rules import rules
from tenfoot.crawl import Crawl
from tenfoot.dice.notation import parse
from tenfoot.errors import TenfootError
from tenfoot.views.entries import Role
from tenfoot.views.text import overview, status_line

_crawl = click.argument("crawl", type=click.Path(path_type=Path, readable=False))
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_role = click.option(
    "--as",
    "role",
    type=click.Choice(["referee", "player"], case_sensitive=False),
    default="referee",
    help="A player is shown no secrets, and cannot correct things.",
)


class _Tenfoot(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TenfootError as error:
            say(str(error), err=True)
            ctx.exit(1)


@click.group(cls=_Tenfoot, context_settings={"help_option_names": ["-h", "--help"]}, invoke_without_command=True)
@click.version_option(package_name="tenfoot")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Keep the clock of a dungeon crawl.

    \b
    Example: tenfoot new night.tenfoot --dungeon sample
             tenfoot play night.tenfoot
    """
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())


main.add_command(rules)


@main.command()
@_crawl
@click.option(
    "--rules", "ruleset", default="old-school", metavar="NAME|FILE", help="The game. See: tenfoot rules list."
)
@click.option("--dungeon", metavar="FILE|sample", help="A TOML or Watabou dungeon. Leave it out to run from a book.")
@click.option("--party", metavar="FILE|none", help="A party file, or none to keep the sheets on paper.")
@click.option("--table", metavar="FILE", help="Your own encounter table.")
@click.option("--seed", type=int, help="The same seed gives the same dice.")
def new(crawl: Path, ruleset: str, dungeon: str | None, party: str | None, table: str | None, seed: int | None) -> None:
    """Begin a crawl in a new file.

    Example: tenfoot new night.tenfoot --rules classic --dungeon sample
    """
    with Crawl.new(
        ruleset, dungeon=dungeon, party=party, table=table, seed=seed, path=crawl, now=datetime.now()
    ) as made:
        say(f"Began {crawl} under the {made.view().rules} rules. To play it: tenfoot play {crawl}")


@main.command()
@click.argument("crawl", type=click.Path(path_type=Path, readable=False), required=False)
@_role
def play(crawl: Path | None, role: Role) -> None:
    """Play at a prompt, or take lines from a pipe.

    With no CRAWL, it plays crawl.tenfoot in this folder, and begins that with no map if need be.

    Example: tenfoot play night.tenfoot
    """
    from tenfoot.cli.play import play_crawl

    raise SystemExit(play_crawl(crawl, role))


@main.command()
@_crawl
@click.argument("lines", nargs=-1, required=True, metavar="LINE...")
@click.option("--roll", "fixed", multiple=True, metavar="FOR=TOTAL", help="Fix every roll for this purpose.")
@_role
@_json
def do(crawl: Path, lines: tuple[str, ...], fixed: tuple[str, ...], role: Role, as_json: bool) -> None:
    """Carry out lines in order, stopping at the first that is refused.

    Example: tenfoot do night.tenfoot "search traps" "go north" --roll encounter=6
    """
    rolls = dict(map(_fixed_roll, fixed))
    with Crawl.open(crawl) as opened:
        for line in _regrouped(lines):
            tell(opened.do(line, rolls=rolls, role=role, now=datetime.now()), as_json=as_json)
        if not as_json:
            say(status_line(opened.view(role)))


@main.command()
@_crawl
@_role
@_json
def show(crawl: Path, role: Role, as_json: bool) -> None:
    """Show how things stand.

    Example: tenfoot show night.tenfoot --as player
    """
    with Crawl.open(crawl) as opened:
        view = opened.view(role, now=datetime.now())
    say_json(view.as_dict()) if as_json else say(overview(view))


@main.command()
@_crawl
@_role
@_json
def log(crawl: Path, role: Role, as_json: bool) -> None:
    """Print the story so far.

    Example: tenfoot log night.tenfoot --as player
    """
    with Crawl.open(crawl) as opened:
        tell(opened.log(role), as_json=as_json, with_turns=True)


@main.command()
@click.argument("expression", nargs=-1, required=True)
@_json
def roll(expression: tuple[str, ...], as_json: bool) -> None:
    """Roll dice: d6, 2d6+1, 2d6x10, d66, d%, 4d6kh3, 1d6! or 2-in-6.

    Example: tenfoot roll 2d6x10
    """
    dice = parse(" ".join(expression))
    faces, total = dice.roll(lambda sides: random.randint(1, sides))
    passed = None if dice.succeeds_on is None else total <= dice.succeeds_on
    if as_json:
        say_json({"dice": dice.text, "faces": faces, "total": total, "passed": passed})
    else:
        shown = f" ({' '.join(map(str, faces))})" if faces != (total,) and faces else ""
        say(f"{dice.text}{shown} = {total}" + {None: "", True: ": yes", False: ": no"}[passed])


@main.group()
def dungeon() -> None:
    """Read dungeon files.

    Example: tenfoot dungeon show sample
    """


@dungeon.command("show")
@click.argument("file")
@_json
def show_dungeon(file: str, as_json: bool) -> None:
    """List a dungeon's rooms and doors, secrets included.

    Example: tenfoot dungeon show sample
    """
    from tenfoot.formats.dungeons import read_dungeon
    from tenfoot.views.gazetteer import dungeon_data, dungeon_text

    place = read_dungeon(file)
    say_json(dungeon_data(place)) if as_json else say(dungeon_text(place))


def _fixed_roll(typed: str) -> tuple[str, int]:
    purpose, _, total = typed.partition("=")
    try:
        return purpose.strip(), int(total)
    except ValueError:
        raise click.BadParameter(f"{typed!r} is not like encounter=1.", param_hint="--roll") from None


def _regrouped(arguments: tuple[str, ...]) -> list[str]:
    """Each argument is a line, unless they are plainly the words of one that was left unquoted."""
    from tenfoot.engine.language.lines import is_one_line

    return [" ".join(arguments)] if is_one_line(arguments) else list(arguments)
