"""`tenfoot play`: a prompt at a terminal, or lines from a pipe."""

import sys
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path

from tenfoot.cli.output import say, tell
from tenfoot.crawl import Crawl, locked_game
from tenfoot.errors import TenfootError
from tenfoot.formats.text import decode
from tenfoot.store.errors import REPLACED
from tenfoot.store.naming import is_free, numbered
from tenfoot.store.writing import put_in_place
from tenfoot.views.entries import Role
from tenfoot.views.recap.due import recap_key
from tenfoot.views.text import status_line
from tenfoot.watched_crawl import Keeping, WatchedCrawl

DEFAULT_CRAWL = Path("crawl.tenfoot")


def play_crawl(path: Path | None, role: Role) -> int:
    """Play until the lines run out. Gives the exit status: 1 if a piped line was refused, or the file was replaced."""
    if path is None and not DEFAULT_CRAWL.exists():
        Crawl.new(path=DEFAULT_CRAWL, now=datetime.now()).close()
    path = path or DEFAULT_CRAWL
    piped, refused = not sys.stdin.isatty(), False
    with closing(WatchedCrawl(path, _keeping_beside(path))) as watched:
        _greet(watched.crawl(), path, role)
        for given in sys.stdin.buffer if piped else _prompted(watched, role):
            try:
                line = decode("Standard input", given, one_line=True) if isinstance(given, bytes) else given
                if line.strip().lower() in ("quit", "exit", "q"):
                    break
                if not (crawl := _unless_replaced(watched, path)):
                    return 1
                if not line.strip() or line.lstrip().startswith("#"):
                    continue
                if piped:
                    say(f"> {line.strip()}")
                tell(crawl.do(line, role=role, now=datetime.now()))
            except TenfootError as error:
                say(str(error), err=True, fg="red")
                refused = True
        if not (crawl := _unless_replaced(watched, path)):
            return 1
        say(status_line(crawl.view(role, now=datetime.now())))
    return 1 if piped and refused else 0


def _greet(crawl: Crawl, path: Path, role: Role) -> None:
    say(f'Playing {path}. Every line is saved as you go. Say "help" for the verbs, "quit" to stop.')
    tell([entry for entry in crawl.log(role, last=6) if entry.type in ("explained", "hint", "tell", "cue")])
    if _recap_is_due(crawl):
        tell(crawl.do("recap", role=role, now=datetime.now()))
    tell(crawl.do("look", role=role, now=datetime.now()))


def _unless_replaced(watched: WatchedCrawl, path: Path) -> Crawl | None:
    """Tells of any other history. Play stops at a replacement, since the lines to come were meant for the old file."""
    crawl, change = watched.crawl(), watched.change
    if change is None:
        return crawl
    watched.dismiss()
    other = change.other.path if change.other else None
    if change.kind == "conflicted":
        say(f"{other} has turned up, with play that {path} has not. Both are kept.", err=True, fg="red")
        return crawl
    kept = f" What was played here is kept in {other}. Play whichever you want to go on with." if other else ""
    say(f"{path}: {REPLACED}{kept}", err=True, fg="red")
    return None


def _keeping_beside(path: Path) -> Keeping:
    def beside(draft: Path) -> Path:
        kept = next(filter(is_free, numbered(path.parent, f"{path.stem}-kept", path.suffix)))
        put_in_place(draft, kept)
        return kept

    return Keeping(path.parent, beside)


def _recap_is_due(crawl: Crawl) -> bool:
    with locked_game(crawl) as game:
        return bool(recap_key(game, datetime.now().astimezone()))


def _prompted(watched: WatchedCrawl, role: Role) -> Iterator[str]:
    from tenfoot.cli.prompt import prompt_lines

    return prompt_lines(watched, role)
