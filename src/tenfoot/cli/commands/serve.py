"""`tenfoot serve`, which is also what `tenfoot` alone does."""

import threading
from contextlib import suppress
from pathlib import Path

import click

from tenfoot.cli.output import say


@click.command()
@click.argument("crawl", type=click.Path(path_type=Path, readable=False), required=False)
@click.option("--port", type=click.IntRange(0, 65535), help="Listen here or fail. By default, 4710 or the next free.")
@click.option("--lan", is_flag=True, help="Let phones in from the start. The page can do that too.")
@click.option("--no-open", is_flag=True, help="Do not open a browser.")
@click.option(
    "--data",
    type=click.Path(path_type=Path, file_okay=False),
    envvar="TENFOOT_DATA",
    metavar="FOLDER",
    help="Keep crawls here, and not in your data folder. TENFOOT_DATA does the same.",
)
def serve(crawl: Path | None, port: int | None, lan: bool, no_open: bool, data: Path | None) -> None:
    """Run the web table, at the start page or at one crawl.

    Example: tenfoot serve --lan
    """
    import webbrowser

    from tenfoot.web import server

    def ready(referee: str, players: str) -> None:
        click.echo(f"Referee: {referee}\nPlayers: {players}")
        reach = "" if lan else " To let phones in, tap Players on a crawl's screen."
        say(f"Every line is saved as it is played. Ctrl-C, or closing this window, stops the table.{reach}", err=True)
        if not no_open:  # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[referee], daemon=True).start()

    def running(referee: str, players: str) -> None:
        click.echo(f"Referee: {referee}\nPlayers: {players}")
        say("Tenfoot is already running, so this opens its table. For a second, use: tenfoot serve", err=True)
        webbrowser.open(referee)

    # A double-click gives no command, and a second one is meant to bring the table back.
    is_double_click = click.get_current_context().find_root().invoked_subcommand is None
    with suppress(KeyboardInterrupt):
        server.serve(crawl, port=port, lan=lan, data=data, ready=ready, running=running if is_double_click else None)
