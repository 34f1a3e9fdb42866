"""A crawl that is open at the table. One thread plays it, so that no slow line or busy file holds up the server."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, TypeVar

from tenfoot.crawl import Crawl, held
from tenfoot.engine.language.controls import Query, Redo, Reply, Undo
from tenfoot.engine.language.lines import read_line
from tenfoot.errors import Refused
from tenfoot.formats.text import confined_to
from tenfoot.views.entries import Entry
from tenfoot.web.board import Board, Screen
from tenfoot.web.pages import Frame, frame_of

T = TypeVar("T")


class Stale(Refused):
    """A line that was given on a screen that had fallen behind."""


class Said(NamedTuple):
    entries: list[Entry]
    token: str
    notice: str
    """What the line gave that will not be in the log."""


class Sitting:
    def __init__(self, name: str, path: Path, files: Path, on_change: Callable[[], None]) -> None:
        self.name = name
        self.path = path
        self.watchers = 0
        self.changes = 0
        self._files = files
        self._on_change = on_change
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sitting")
        self._crawl: Crawl | None = None
        self._stamp: tuple[int, int] | None = None
        self._frames: dict[Screen, asyncio.Future[Frame]] = {}

    def work(self, task: Callable[[Crawl], T]) -> asyncio.Future[T]:
        """Do something with the crawl, in its turn, and with no file to read but those that the user has added."""

        def fenced() -> T:
            self._crawl = self._crawl or Crawl.open(self.path)
            with confined_to(self._files):
                return task(self._crawl)

        return asyncio.get_running_loop().run_in_executor(self._thread, fenced)

    def look(self, screen: Screen, task: Callable[[Board], T]) -> asyncio.Future[T]:
        def at_board(crawl: Crawl) -> T:
            with held(crawl) as game:
                return task(Board(game, screen, _now()))

        return self.work(at_board)

    async def frame(self, screen: Screen) -> Frame:
        """The screen as it stands. However many are watching, it is drawn once for each change."""
        drawn = self._frames.get(screen)
        if drawn is None or (drawn.done() and drawn.exception()):
            drawn = self._frames[screen] = self.look(screen, lambda board: frame_of(screen.seat, board))
        return await asyncio.shield(drawn)

    async def say(self, line: str, screen: Screen, token: str | None, rolls: Mapping[str, int] | None = None) -> Said:
        """Carry out a line, unless it was given on a screen whose token is no longer the present one."""
        order = read_line(line).orders[0]
        if screen.seat == "players" and not isinstance(order, Reply | Query):
            raise Refused("Tell the referee what your character does. This screen takes only answers and rolls.")

        def play(crawl: Crawl) -> Said:
            now, asking = _now(), isinstance(order, Query)
            with held(crawl, write=not asking) as game:
                if not asking and token not in (None, Board(game, screen, now).token):
                    raise Stale("The crawl had moved on, so that was not done. This is how it stands now.")
                entries = crawl.do(line, rolls=rolls, role=screen.role, now=now)
                unlogged = entries if asking else entries[:1] if isinstance(order, Undo | Redo) else []
                return Said(entries, Board(game, screen, now).token, "\n".join(entry.text for entry in unlogged))

        try:
            return await self.work(play)
        finally:
            await self.catch_up()

    async def catch_up(self) -> None:
        """Notice a change, whoever made it, and the passing of real minutes."""
        stamp = await self.work(_stamp)
        if stamp != self._stamp:
            self._stamp, self._frames = stamp, {}
            self.changes += 1
            self._on_change()

    async def close(self) -> None:
        if self._crawl:
            await self.work(Crawl.close)
        self._thread.shutdown(wait=False)


def _now() -> datetime:
    return datetime.now().astimezone()


def _stamp(crawl: Crawl) -> tuple[int, int]:
    with held(crawl) as game:
        timed = game.state.session_ends or any(light.until for light in game.state.lights)
        return game.journal.revision, int(_now().timestamp()) // 10 if timed else 0
