"""`tenfoot export`."""

from pathlib import Path

import click

from tenfoot.cli import options
from tenfoot.cli.output import say
from tenfoot.crawl import Crawl
from tenfoot.errors import Refused
from tenfoot.views.entries import Role

_out = click.argument("out", type=click.Path(path_type=Path, readable=False), required=False)


@click.group()
def export() -> None:
    """Write a journal, a map or a turn sheet, to a new file or to standard output.

    Example: tenfoot export map sample map.svg
    """


@export.command("journal")
@options.crawl
@_out
@options.role
@click.option("--session", type=int, metavar="N", help="Only this session. By default, all of them.")
@click.option("--chat", is_flag=True, help="Write it short and plain, in messages of up to 2,000 characters.")
def export_journal(crawl: Path, out: Path | None, role: Role, session: int | None, chat: bool) -> None:
    """Write the story so far as Markdown, session by session.

    Example: tenfoot export journal night.tenfoot night.md --as player
    """
    from tenfoot.prep.handouts import chat_text, journal_markdown

    with Crawl.open(crawl) as opened:
        _deliver((chat_text if chat else journal_markdown)(opened, role, session=session), out)


@export.command("map")
@click.argument("source", metavar="CRAWL|DUNGEON")
@_out
@options.role
def export_map(source: str, out: Path | None, role: Role) -> None:
    """Draw a crawl's map, or a dungeon file's, as SVG.

    Example: tenfoot export map night.tenfoot night.svg --as player
    """
    from tenfoot.maps import dungeon_svg
    from tenfoot.prep.handouts import map_svg
    from tenfoot.store.dungeon_sources import dungeon_named

    if options.is_a_crawl(source):
        with Crawl.open(source) as opened:
            _deliver(map_svg(opened, role), out)
        return
    dungeon = dungeon_named(source)
    if role == "player":
        raise Refused(
            f'{source} is a dungeon, and players know none of it yet. Name a crawl, or leave out "--as".',
            code="needs_map",
        )
    _deliver(dungeon_svg(dungeon), out)


@export.command("sheet")
@_out
@click.option("--rules", metavar="RULES", help="A ruleset's name or file. By default, old-school.")
@click.option("--crawl", type=click.Path(path_type=Path, readable=False), help="Use the rules in force in a crawl.")
def export_sheet(out: Path | None, rules: str | None, crawl: Path | None) -> None:
    """Make a turn sheet, as one page of HTML to print.

    Example: tenfoot export sheet sheet.html --rules classic
    """
    from tenfoot.prep.handouts import turn_sheet

    if crawl is None:
        _deliver(turn_sheet() if rules is None else turn_sheet(rules), out)
    elif rules is not None:
        raise click.UsageError("Give --rules or --crawl, not both.")
    else:
        with Crawl.open(crawl) as opened:
            _deliver(turn_sheet(opened), out)


def _deliver(text: str, out: Path | None) -> None:
    from tenfoot.formats.text import write_new

    if out is None:
        # A handout is UTF-8 whatever the terminal is, and has been cleared of control codes already.
        click.echo(text.encode(), nl=False)
    else:
        write_new(out, text)
        say(f"Wrote {out}.")
