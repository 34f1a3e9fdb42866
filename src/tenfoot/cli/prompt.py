"""The interactive prompt, with completion, history and a status line."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory

from tenfoot.errors import BadFile, TenfootError
from tenfoot.views.entries import Role
from tenfoot.views.text import status_line
from tenfoot.watched_crawl import WatchedCrawl
from tenfoot.words import harmless


class _Lines(Completer):
    def __init__(self, watched: WatchedCrawl, role: Role) -> None:
        self._watched = watched
        self._role = role

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        word = typed.rfind(" ") + 1
        with suppress(BadFile):  # The status line says why.
            for line in self._watched.crawl().complete(typed, self._role):
                yield Completion(harmless(line[word:]), word - len(typed))


def prompt_lines(watched: WatchedCrawl, role: Role) -> Iterator[str]:
    def toolbar() -> str:
        try:
            view = watched.crawl().view(role, now=datetime.now())
        except TenfootError as error:
            return harmless(str(error))
        return (
            "The crawl's file has changed. Press Enter to hear how." if watched.change else harmless(status_line(view))
        )

    def is_asking() -> bool:
        with suppress(BadFile):
            return bool(watched.crawl().view(role).asking)
        return False

    session: PromptSession[str] = PromptSession(
        history=InMemoryHistory(watched.crawl().history(role)),
        completer=_Lines(watched, role),
        complete_while_typing=False,
        bottom_toolbar=toolbar,
        refresh_interval=1,  # The session's countdown runs, and another process may be playing too.
        reserve_space_for_menu=4,
    )
    while True:
        try:
            yield session.prompt("? " if is_asking() else "> ")
        except KeyboardInterrupt:
            if not session.default_buffer.text:
                return
        except EOFError:
            return
