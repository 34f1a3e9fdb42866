"""The interactive prompt, with completion, history and a status line."""

from collections.abc import Iterator
from datetime import datetime

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory

from tenfoot.crawl import Crawl
from tenfoot.errors import TenfootError
from tenfoot.views.entries import Role
from tenfoot.views.text import status_line
from tenfoot.words import harmless


class _Lines(Completer):
    def __init__(self, crawl: Crawl, role: Role) -> None:
        self._crawl = crawl
        self._role = role

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        word = typed.rfind(" ") + 1
        for line in self._crawl.complete(typed, self._role):
            yield Completion(harmless(line[word:]), word - len(typed))


def prompt_lines(crawl: Crawl, role: Role) -> Iterator[str]:
    def toolbar() -> str:
        try:
            return harmless(status_line(crawl.view(role, now=datetime.now())))
        except TenfootError as error:
            return harmless(str(error))

    session: PromptSession[str] = PromptSession(
        history=InMemoryHistory(crawl.history(role)),
        completer=_Lines(crawl, role),
        complete_while_typing=False,
        bottom_toolbar=toolbar,
        refresh_interval=5,  # The session's countdown runs, and another process may be playing too.
        reserve_space_for_menu=4,
    )
    while True:
        try:
            yield session.prompt("? " if crawl.view(role).asking else "> ")
        except KeyboardInterrupt:
            if not session.default_buffer.text:
                return
        except EOFError:
            return
