"""The `tenfoot` command."""

import errno
import sys
from contextlib import suppress
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from tenfoot.cli import commands
from tenfoot.cli.output import say
from tenfoot.cli.progress import progress_shown
from tenfoot.errors import TenfootError
from tenfoot.formats.text import encoding_notices

_NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)


class _Tenfoot(click.Group):
    """Imports only the command that is run, so that each starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = getattr(import_module(f"{commands.__name__}.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with encoding_notices(lambda notice: say(notice, err=True)), progress_shown():
                return super().invoke(ctx)
        except TenfootError as error:
            say(f"{error}{_how_to_recover(error)}", err=True)
            ctx.exit(1)
        except OSError as error:
            if error.errno not in _NO_ROOM:
                raise
            # Files explain their own failures, so this is the output. Left open, it would fail again on exit.
            with suppress(OSError):
                sys.stdout.close()
            say("The output is cut short, because the disk is full. Any line that was played is saved.", err=True)
            ctx.exit(1)


def _how_to_recover(error: TenfootError) -> str:
    from tenfoot.store.errors import DamagedFile

    return f' Use: tenfoot recover "{error.path}"' if isinstance(error, DamagedFile) else ""


@click.group(cls=_Tenfoot, context_settings={"help_option_names": ["-h", "--help"]}, invoke_without_command=True)
@click.version_option(package_name="tenfoot")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Keep the clock of a dungeon crawl. With no command, run the web table.

    \b
    Example: tenfoot new night.tenfoot --dungeon sample
             tenfoot play night.tenfoot
    """
    if ctx.invoked_subcommand is None:
        from tenfoot.cli.commands.serve import serve

        with serve.make_context("serve", [], ctx) as serving:
            serve.invoke(serving)
