"""A crawl that is open at the table. One thread plays it, so that no slow line or busy file holds up the server."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from markupsafe import escape
from starlette.concurrency import run_in_threadpool

from tenfoot.crawl import Crawl, do_line, locked_game, trouble_with_copies
from tenfoot.engine.game import Game
from tenfoot.engine.language.controls import Control, Redo, Undo
from tenfoot.engine.language.lines import Line
from tenfoot.engine.one_player import must_need_no_referee
from tenfoot.errors import BadFile, Refused
from tenfoot.formats.slow_work import NotYetDone, WorkDone, done_apart, slow_work_from
from tenfoot.formats.text import confined_to
from tenfoot.model.viewer import Viewer
from tenfoot.playtest.time_limit import GiveWay
from tenfoot.store.errors import Replaced
from tenfoot.store.reading_limit import TooMuchToRead, reading_at_most
from tenfoot.views.entries import Entry
from tenfoot.views.recap.due import recap_key
from tenfoot.watched_crawl import FileChange, WatchedCrawl
from tenfoot.web.copy_reader import CopyReader
from tenfoot.web.folder import Folder
from tenfoot.web.library import about, file_of
from tenfoot.web.odds_worker import OddsWorker
from tenfoot.web.pages import Frame, frame_of
from tenfoot.web.readings import query_json, story_part
from tenfoot.web.screen_model import MOST_EARLIER, Screen, ScreenModel
from tenfoot.web.seats.declared_turn import DeclaredTurn
from tenfoot.web.seats.own_lines import OwnLines
from tenfoot.web.seats.seating import Seating
from tenfoot.web.worker import Worker

CLOSING_SECONDS = 0.2
SENDING_SECONDS = 0.02
"""How long a frame is given to be sent, before drawing another competes with that."""
SEEING_SECONDS = 2
"""For so long after the pages are told that the file has been replaced, a tap is taken to be meant for the old one."""
MOST_EVENTS = 2000
"""How much of the log a request may read on the crawl's own thread, where a tap may have to wait for it."""
MOST_FRAMES = 64

T = TypeVar("T")


class Stale(Refused):
    """A line that was given on a screen that had fallen behind."""


class Forbidden(Refused):
    """A request that its seat may never make."""


class LineResult(NamedTuple):
    entries: list[Entry]
    token: str
    notice: str
    """What the line gave that will not be in the log."""


class OpenCrawl:
    def __init__(
        self, name: str, path: Path, folder: Folder, reader: CopyReader, on_change: Callable[[], None]
    ) -> None:
        self.name = name
        self.path = path
        self.watchers = 0
        self.changes = 0
        self.seating = Seating(folder, name)
        self.file = WatchedCrawl(path, folder.keeping_for(name), folder.path)
        self._own_lines = OwnLines()
        self._folder = folder
        self._reader = reader
        self._on_change = on_change
        self._worker = Worker("crawl", tidy=self.file.close)
        self._odds_worker = OddsWorker(self._worker, lambda: self.changes)
        self._gone = ""
        """Where its file went, in words, once it has been put away."""
        self._told: FileChange | None = None
        self._stamp: tuple[object, ...] | None = None
        self._frames: dict[Screen, asyncio.Future[Frame]] = {}

    @property
    def idle_since(self) -> float | None:
        """By the monotonic clock. None if it is closed, or is being watched or worked on."""
        in_use = self.watchers or self._worker.is_busy or self._odds_worker.is_busy
        return self._worker.last_used if self.is_open and not in_use else None

    @property
    def is_open(self) -> bool:
        return self._worker.is_started

    def close_until_wanted(self) -> None:
        """Let its file and its threads go. The next task opens it again."""
        self._stamp, self._frames = None, {}
        self._worker.stop()
        self._odds_worker.stop()

    def work(self, task: Callable[[Crawl], T]) -> asyncio.Future[T]:
        """Do something with the crawl, in its turn, and with no file to read but those that the user has added."""
        return self._in_turn(lambda: self._carry_out(task))

    async def read(self, task: Callable[[Crawl], T]) -> T:
        """As `work`, for a task that changes nothing and may read much of the log. If it does, it goes to a copy."""

        def briefly(crawl: Crawl) -> T:
            with reading_at_most(MOST_EVENTS):
                return task(crawl)

        with suppress(TooMuchToRead):
            return await self.work(briefly)
        return await self.read_copy(task)

    async def read_copy(self, task: Callable[[Crawl], T]) -> T:
        """Do something long in another process. The task and its result must pickle."""
        original = await self.work(lambda crawl: crawl)
        result, log_indexes = await self._reader.read(self.path, task)

        def keep_indexes(crawl: Crawl) -> None:
            if crawl is original:  # They would not fit a file that has replaced it.
                file_of(crawl).set_log_indexes(log_indexes)

        if log_indexes:
            with suppress(BadFile):  # They are only a cache.
                await self.work(keep_indexes)
        return result

    def look(self, screen: Screen, task: Callable[[ScreenModel], T]) -> asyncio.Future[T]:
        def with_model(crawl: Crawl) -> T:
            with locked_game(crawl) as game:
                return task(self._model(game, screen))

        return self.work(with_model)

    async def odds(self, task: Callable[[GiveWay], T], *, until_a_change: bool = False) -> T:
        """Work on a copy of the crawl, whenever it has nothing else to do. `until_a_change` may raise `Outdated`."""
        if self._gone:
            raise BadFile(self._gone)
        return await self._odds_worker.do(task, until_a_change=until_a_change)

    async def viewer_at(self, screen: Screen) -> Viewer:
        """At a character's seat, it is one who is told their private words."""
        return await self.look(screen, lambda model: model.viewer) if screen.key else screen.viewer

    async def frame(self, screen: Screen) -> Frame:
        """The screen as it stands. However many are watching, it is drawn once for each change."""
        if screen.seat == "character":
            await self._after_the_referees()
        drawn = self._frames.get(screen)
        if drawn is None or (drawn.done() and drawn.exception()):
            if len(self._frames) >= MOST_FRAMES:
                del self._frames[next(iter(self._frames))]
            drawn = self._frames[screen] = self._draw(screen)
        return await asyncio.shield(drawn)

    async def ask(self, line: Line, screen: Screen) -> bytes:
        """The answer, as JSON, to a line that only asks."""
        viewer, token = await self.look(screen, lambda model: (model.viewer, model.token))
        return await self.read(partial(query_json, viewer=viewer, line=line, token=token))

    async def say(
        self, line: Line, screen: Screen, token: str | None, rolls: Mapping[str, int] | None = None
    ) -> LineResult:
        """Carry out a line, unless it was given on a screen whose token is no longer the present one."""
        done: list[WorkDone] = []

        def play(crawl: Crawl) -> LineResult:
            with slow_work_from(done):
                # Taps are played while its slow work is done, and must not make it stale.
                return self._play(crawl, line, screen, None if done else token, rolls)

        while True:
            try:
                return await self._changing(play)
            except NotYetDone as wanted:
                done.append(await run_in_threadpool(done_apart, wanted.work, self._folder.files))

    async def play_declarations(self, screen: Screen, token: str | None, only: str) -> LineResult:
        """Play everyone's as one line, or `only` that of the character with that name."""

        def play(crawl: Crawl) -> LineResult:
            with locked_game(crawl, write=True) as game:
                model = self._model(game, screen)
                self._must_be_fresh(game, model, token)
                turn = DeclaredTurn(game, model.seats.tasks, only)
                said = self._play(crawl, turn.line, screen, None)
                turn.mark_played(self.seating)
                return said._replace(notice=turn.left_out)

        return await self._changing(play)

    async def with_seats(self, task: Callable[[Game, Seating], T]) -> T:
        def locked(crawl: Crawl) -> T:
            with locked_game(crawl) as game:
                return task(game, self.seating)

        return await self._changing(locked)

    async def catch_up(self) -> None:
        """Notice a change, whoever made it, and the passing of real minutes."""
        try:
            stamp = await self.work(lambda crawl: (_stamp(crawl), self.seating.changes))
        finally:
            self._tell_of_change()
        if stamp != self._stamp:
            self._stamp, self._frames = stamp, {}
            self.changes += 1
            self._on_change()

    async def dismiss_change(self) -> None:
        """Take the notice of a replaced file off every page."""
        await self._in_turn(self.file.dismiss)
        self._tell_of_change()

    async def close(self) -> None:
        if self.file.is_open:
            await asyncio.wait([self._in_turn(self.file.close)], timeout=CLOSING_SECONDS)
        self.close_until_wanted()

    async def put_away(self, move: Callable[[], object], gone: str) -> None:
        """Move its file once the lines before are saved. If that works, all later tasks are refused with `gone`."""

        def close_and_move() -> None:
            self.file.close()
            move()
            self.file.forget()
            self._gone = gone

        await self._in_turn(close_and_move)
        self.close_until_wanted()

    def _tell_of_change(self) -> None:
        if self.file.change != self._told:
            self._told = self.file.change
            self._on_change()
            if self.watchers:  # They are shown the new file now, so a later tap is meant for it.
                asyncio.get_running_loop().call_later(SEEING_SECONDS, self.file.heed)

    def _draw(self, screen: Screen) -> asyncio.Future[Frame]:
        if screen.by_players_link and screen.earlier:
            return asyncio.ensure_future(self._with_earlier_story(screen))
        return self.work(lambda crawl: self._drawn(crawl, screen))

    async def _with_earlier_story(self, screen: Screen) -> Frame:
        frame, viewer = await self.frame(screen._replace(earlier=0)), await self.viewer_at(screen)
        within_limit = screen._replace(earlier=min(screen.earlier, MOST_EARLIER))
        return frame | {"story": await self.read(partial(story_part, viewer=viewer, screen=within_limit))}

    async def _after_the_referees(self) -> None:
        """Wait for the referee's screens, so that a table of phones does not slow the answer to a tap."""
        await asyncio.sleep(0)  # The same change has woken their streams, which now ask for their frames.
        if theirs := [drawn for screen, drawn in self._frames.items() if not (screen.by_players_link or drawn.done())]:
            await asyncio.wait(theirs)
            await asyncio.sleep(SENDING_SECONDS)

    async def _changing(self, task: Callable[[Crawl], T]) -> T:
        """Do something that may change what the screens show."""

        def on_the_same_file(crawl: Crawl) -> T:
            if self.file.heed():
                raise Stale(
                    "The crawl's file was replaced, so that was not done. This is how it stands now.", code="stale"
                )
            return task(crawl)

        try:
            outcome = await self.work(on_the_same_file)
        except Refused:
            await self.catch_up()
            raise
        with suppress(BadFile):  # The change is saved, so its answer must not say otherwise.
            await self.catch_up()
        return outcome

    def _play(
        self, crawl: Crawl, line: Line, screen: Screen, token: str | None, rolls: Mapping[str, int] | None = None
    ) -> LineResult:
        order = line.orders[0]
        with locked_game(crawl, write=True) as game:
            model, before = self._model(game, screen), game.journal.revision
            if screen.by_players_link:
                must_need_no_referee(line, model.viewer)
            self._must_be_fresh(game, model, token, of_last_line=isinstance(order, Control))
            entries = do_line(crawl, line, model.viewer, rolls, _now())
            if screen.seat == "character" and not isinstance(order, Control):
                self._own_lines.note(before, game.journal.revision)
            unlogged = entries[:1] if isinstance(order, Undo | Redo) else []
            after = self._model(game, screen)
            notice = "\n".join(entry.text for entry in unlogged) or after.seats.unheard(entries)
            if not screen.by_players_link:
                notice = "\n".join(filter(None, (notice, trouble_with_copies(crawl))))
            return LineResult(entries, after.token, notice)

    def _must_be_fresh(self, game: Game, model: ScreenModel, token: str | None, *, of_last_line: bool = False) -> None:
        """An undo or an answer is `of_last_line`, so it would mean something else after even a player's note."""
        if token is None or token == model.token:
            return
        if of_last_line or not (model.referee and self._own_lines.are_all_since(token, game.journal.revision)):
            raise Stale("The crawl had moved on, so that was not done. This is how it stands now.", code="stale")

    def _model(self, game: Game, screen: Screen) -> ScreenModel:
        return ScreenModel(game, screen, _now(), self.seating)

    def _drawn(self, crawl: Crawl, screen: Screen) -> Frame:
        with locked_game(crawl) as game:
            frame = frame_of(screen.seat, self._model(game, screen))
            return frame if screen.by_players_link else frame | {"name": escape(about(crawl).title)}

    def _in_turn(self, task: Callable[[], T]) -> asyncio.Future[T]:
        if not self._gone:
            return self._worker.do(task)
        refused: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        refused.set_exception(BadFile(self._gone))
        return refused

    def _carry_out(self, task: Callable[[Crawl], T]) -> T:
        if self._gone:
            raise BadFile(self._gone)
        crawl = self.file.crawl()
        self.seating.refresh()
        try:
            with confined_to(self._folder.files):
                return task(crawl)
        except Replaced:  # In the moment since it was looked at.
            return self._carry_out(task)


def _now() -> datetime:
    return datetime.now().astimezone()


def _stamp(crawl: Crawl) -> tuple[object, ...]:
    """It holds the crawl itself, since a file that has replaced another may be at the same revision."""
    with locked_game(crawl) as game:
        timed = game.state.table.session_ends or any(light.until for light in game.state.party.lights)
        tick = int(_now().timestamp()) // 10 if timed else 0
        return crawl, game.journal.revision, tick, recap_key(game, _now()), about(crawl).title
