"""`tenfoot do`."""

from datetime import datetime
from pathlib import Path

import click

from tenfoot.cli import options
from tenfoot.cli.output import say, tell
from tenfoot.crawl import Crawl
from tenfoot.views.entries import Role
from tenfoot.views.text import status_line


@click.command()
@options.crawl
@click.argument("lines", nargs=-1, required=True, metavar="LINE...")
@click.option("--roll", "fixed", multiple=True, metavar="FOR=TOTAL", help="Fix every roll for this purpose.")
@options.role
@options.as_json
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
