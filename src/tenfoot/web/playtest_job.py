"""One playtest of a crawl's house rules against the rules that it began with."""

import signal
from concurrent.futures import BrokenExecutor
from multiprocessing import active_children
from threading import Thread
from typing import Any

from tenfoot.engine.game import Game
from tenfoot.errors import TenfootError
from tenfoot.formats.dungeons import read_dungeon
from tenfoot.playtest import running, summary
from tenfoot.playtest.report import Report
from tenfoot.playtest.simulation import compare

MOST_RUNS = 20_000
_MOMENT = 0.1


class PlaytestJob:
    def __init__(self, crawl: str, game: Game, runs: int, style: str) -> None:
        self.crawl = crawl
        self.report: Report | None = None
        self._setup = game.setup
        self._runs, self._style = runs, style
        self._sides = {game.setup.rules.name: game.setup.rules}
        if game.rules != game.setup.rules:
            self._sides["house rules"] = game.rules
        self._done, self._wanted, self._trouble = 0, True, ""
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

    def status(self) -> dict[str, Any]:
        running = self._thread.is_alive()
        news = _gist(self.report) if self.report else self._trouble or f"{self._done:,} of {self._runs:,} delves"
        return {
            "running": running,
            "done": self._done,
            "total": self._runs,
            "summary": news,
            "ready": bool(self.report),
        }

    def _run(self) -> None:
        dungeon = self._setup.dungeon if self._setup.dungeon.rooms else read_dungeon("sample")
        try:
            # One core is left for the table.
            with running.workers(max(1, running.cores() - 1)) as workers:
                _shield_from_ctrl_c()
                self.report = compare(
                    self._sides, dungeon, table=self._setup.own_table, runs=self._runs, style=self._style,
                    executor=workers, progress=self._progress,
                )  # fmt: skip
                workers.shutdown(cancel_futures=True)
        except TenfootError as error:
            self._trouble = str(error)
        except (BrokenExecutor, OSError):
            self._trouble = "The playtest's processes were stopped, or could not start. Run it again."

    def _progress(self, done: int, total: int) -> bool:
        self._done = done
        return self._wanted


def _shield_from_ctrl_c() -> None:
    """Workers inherit this thread's mask, which keeps Ctrl-C from them until they have started and can ignore it."""
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


def _gist(report: Report) -> str:
    first, *others = report.results
    lines = [summary.changes(first, result) for result in others] or [summary.torches(first), summary.endings(first)]
    return "\n".join(filter(None, (summary.extent(report), *summary.rule_changes(report), *lines)))
