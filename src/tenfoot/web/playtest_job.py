"""One playtest of a crawl's house rules against the rules that it began with."""

import signal
from concurrent.futures import BrokenExecutor
from multiprocessing import active_children
from threading import Thread

from tenfoot.engine.game import Game
from tenfoot.errors import TenfootError
from tenfoot.formats.dungeons import read_dungeon
from tenfoot.playtest import running
from tenfoot.playtest.report import Report
from tenfoot.playtest.simulation import compare
from tenfoot.prep.played_dungeon import played_dungeon
from tenfoot.rulesets.names import game_title
from tenfoot.web.playtest_reports import SavedReports

MOST_RUNS = 20_000
_MOMENT = 0.1


class PlaytestJob:
    def __init__(self, crawl: str, game: Game, runs: int, style: str, reports: SavedReports) -> None:
        self.crawl = crawl
        self.report: Report | None = None
        self._table, self._reports = game.atlas.table, reports
        self._dungeon = played_dungeon(game.atlas, game.state) if game.state.site.edited else game.atlas.dungeon
        self.runs, self._style = runs, style
        title = game_title(game.setup.rules)
        self._sides = {title: game.setup.rules}
        if game.rules != game.setup.rules:
            self._sides["newer house rules" if title == "house rules" else "house rules"] = game.rules
        self.done, self._wanted, self.trouble = 0, True, ""
        self._thread = Thread(target=self._run, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Keep what is finished."""
        self._wanted = False

    def abandon(self) -> None:
        """End the workers, whose batches may take long. The server has no other child processes."""
        self._thread.join(_MOMENT)
        while self._thread.is_alive():
            for worker in active_children():
                worker.terminate()
            self._thread.join(_MOMENT)

    def is_doing(self, other: "PlaytestJob") -> bool:
        """Whether it is at work on just what the other would do."""
        mine, theirs = ((job.crawl, job._dungeon, job._sides, job.runs, job._style) for job in (self, other))
        return self.running and self._wanted and mine == theirs

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def _run(self) -> None:
        dungeon = self._dungeon if self._dungeon.rooms else read_dungeon("sample")
        try:
            # One core is left for the table.
            with running.workers(max(1, running.cores() - 1)) as workers:
                _shield_from_ctrl_c()
                self.report = compare(
                    self._sides, dungeon, table=self._table, runs=self.runs, style=self._style,
                    executor=workers, progress=self._progress,
                )  # fmt: skip
                workers.shutdown(cancel_futures=True)
            self._reports.keep(self.report)
        except TenfootError as error:
            self.trouble = str(error)
        except (BrokenExecutor, OSError):
            self.trouble = "The playtest's processes were stopped, or could not start. Run it again."

    def _progress(self, done: int, total: int) -> bool:
        self.done = done
        return self._wanted


def _shield_from_ctrl_c() -> None:
    """Workers inherit this thread's mask, which keeps Ctrl-C from them until they have started and can ignore it."""
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
