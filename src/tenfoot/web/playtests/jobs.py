"""Hands playtests to their process, one at a time, and holds their figures so far."""

from collections.abc import Hashable
from concurrent.futures import BrokenExecutor, Future
from datetime import datetime
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from threading import Thread

from tenfoot.errors import Refused, TenfootError
from tenfoot.web.playtests.kept import SavedReports, name_at
from tenfoot.web.playtests.work import FiguresSoFar, FinishedPlaytest, ReportRequest, Work, get_ready
from tenfoot.web.work_process import WorkProcess

_MOMENT = 0.02
_MOST_REMEMBERED = 20
_LOST = "The playtest's processes were stopped, or could not start. Run it again."


class PlaytestJob:
    def __init__(self, work: Work, reports: SavedReports, task: Hashable, asked: ReportRequest | None = None) -> None:
        """Two jobs with equal `task`s would do just the same. `asked` is what a dungeon's report is of."""
        self.reports, self.task, self.asked = reports, task, asked
        self.made = datetime.now().astimezone()
        self.name = name_at(self.made)
        self.so_far, self.pictures, self.updates = FiguresSoFar(), "", 0
        self.running, self.wanted = True, True
        self.trouble, self.needs_map = "", False
        self._work = work

    def stop(self) -> None:
        """Keep what is finished."""
        self.wanted = False

    def run(self, process: WorkProcess) -> None:
        here, there = Pipe()
        try:
            with here, there:
                finished = self._follow(process.submit(self._work, there), here)
            self.reports.keep(self.made, finished, self.asked)
        except TenfootError as error:
            self.trouble, self.needs_map = str(error), isinstance(error, Refused) and error.code == "needs_map"
        except (BrokenExecutor, OSError):
            self.trouble = _LOST
        except Exception:
            self.trouble = "The playtest met a fault in Tenfoot. The window where it was started has the details."
            raise
        finally:
            self.running = False
            self.so_far, self.pictures = FiguresSoFar(), ""

    def _follow(self, outcome: Future[FinishedPlaytest], connection: Connection) -> FinishedPlaytest:
        told_to_stop = False
        while not outcome.done():
            if not (self.wanted or told_to_stop):
                connection.send(None)
                told_to_stop = True
            if connection.poll(_MOMENT):
                so_far: FiguresSoFar = connection.recv()
                self.so_far, self.pictures = so_far, so_far.pictures or self.pictures
                self.updates += 1
        return outcome.result()


class PlaytestJobs:
    def __init__(self) -> None:
        self.process = WorkProcess(get_ready)
        self._jobs: list[PlaytestJob] = []

    def start(self, job: PlaytestJob) -> PlaytestJob:
        """The one that is at work on it, which after a double tap is the earlier. Any other is stopped."""
        for earlier in self._jobs:
            if earlier.running and earlier.wanted and earlier.task == job.task:
                return earlier
            earlier.stop()
        self._jobs = [job, *self._jobs[:_MOST_REMEMBERED]]
        Thread(target=job.run, args=(self.process,), daemon=True).start()
        return job

    def latest(self, reports: SavedReports, name: str | None = None) -> PlaytestJob | None:
        """Among those that are for these reports."""
        return next((job for job in self._jobs if job.reports.path == reports.path and name in (None, job.name)), None)
