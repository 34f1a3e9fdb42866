"""`tenfoot play`: a prompt at a terminal, or lines from a pipe."""

import sys
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from tenfoot.cli.output import say, tell
from tenfoot.crawl import Crawl, locked_game
from tenfoot.errors import TenfootError
from tenfoot.formats.text import decode
from tenfoot.views.entries import Role
from tenfoot.views.recap.due import recap_key
from tenfoot.views.text import status_line

DEFAULT_CRAWL = Path("crawl.tenfoot")


def play_crawl(path: Path | None, role: Role) -> int:
    """Play until the lines run out. Gives the exit status, which is 1 if a piped line was refused."""
    fresh = path is None and not DEFAULT_CRAWL.exists()
    piped, refused = not sys.stdin.isatty(), False
    with Crawl.new(path=DEFAULT_CRAWL, now=datetime.now()) if fresh else Crawl.open(path or DEFAULT_CRAWL) as crawl:
        say(
            f'Playing {path or DEFAULT_CRAWL}. Every line is saved as you go. Say "help" for the verbs, "quit" to stop.'
        )
        tell([entry for entry in crawl.log(role, last=6) if entry.type in ("explained", "hint", "tell", "cue")])
        if _recap_is_due(crawl):
            tell(crawl.do("recap", role=role, now=datetime.now()))
        tell(crawl.do("look", role=role, now=datetime.now()))
        for given in sys.stdin.buffer if piped else _prompted(crawl, role):
            try:
                line = decode("Standard input", given, one_line=True) if isinstance(given, bytes) else given
                if line.strip().lower() in ("quit", "exit", "q"):
                    break
                if not line.strip() or line.lstrip().startswith("#"):
                    continue
                if piped:
                    say(f"> {line.strip()}")
                tell(crawl.do(line, role=role, now=datetime.now()))
            except TenfootError as error:
                say(str(error), err=True, fg="red")
                refused = True
        say(status_line(crawl.view(role, now=datetime.now())))
    return 1 if piped and refused else 0


def _recap_is_due(crawl: Crawl) -> bool:
    with locked_game(crawl) as game:
        return bool(recap_key(game, datetime.now().astimezone()))


def _prompted(crawl: Crawl, role: Role) -> Iterator[str]:
    from tenfoot.cli.prompt import prompt_lines

    return prompt_lines(crawl, role)
