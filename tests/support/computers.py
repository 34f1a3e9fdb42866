"""Tenfoot as it is run away from the checkout: installed, built into a program, or under Wine."""

import os
import shutil
import signal
import subprocess
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import NamedTuple

import pytest

from support import ROOT
from support.serving import Server

TOOLS = Path(os.environ.get("TENFOOT_TRIAL_TOOLS", ROOT / ".venv/trial-tools"))
WINDOWS_PYTHON = TOOLS / "windows/python.exe"
OLD_PYTHON = TOOLS / "old/bin/python"
GECKODRIVER = TOOLS / "geckodriver/bin/geckodriver"
OLDEST_FIREFOX = TOOLS / "oldest-firefox/bin/FirefoxApp/firefox"

_OF_THE_CHECKOUT = (
    "PYTHONPATH",
    "PYTHONDONTWRITEBYTECODE",
    "VIRTUAL_ENV",
    "MAKEFLAGS",
    "MAKELEVEL",
    "MFLAGS",
    "BROWSER",
)


def needs(*programs):
    """Skips a trial unless each of these, a name on the PATH or a file, is there."""
    absent = [str(one) for one in programs if not (one.exists() if isinstance(one, Path) else shutil.which(one))]
    return pytest.mark.skipif(bool(absent), reason=f"{', '.join(absent)} not found. See `make trial-tools`.")


class Program(NamedTuple):
    """A command, with the folder that it is run in and what it adds to the environment."""

    command: list
    folder: Path
    variables: dict = {}

    def start(self, *arguments, **options):
        """Its output streams are pipes, as Windows' Python needs under Wine."""
        usual = {name: value for name, value in os.environ.items() if name not in _OF_THE_CHECKOUT}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(
            [*map(str, (*self.command, *arguments))],
            cwd=self.folder,
            start_new_session=True,
            env=usual | {name: str(value) for name, value in self.variables.items()},
            **(pipes | {"encoding": "utf-8", "errors": "replace"} | options),
        )

    def run(self, *arguments, typed="", fails=False, seconds=900):
        """All that it prints, on either stream."""
        process = self.start(*arguments, stderr=subprocess.STDOUT)
        try:
            printed, _ = process.communicate(typed, timeout=seconds)
        finally:
            end(process)
        assert bool(process.returncode) == fails, printed
        return printed


def end(process):
    """With whatever it has started."""
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


class ProgramsServer(Server):
    """The table, as one of these programs serves it."""

    def __init__(self, program, data, *arguments, double_click=False):
        self._program, self._double_click = program, double_click
        super().__init__(data, *arguments)
        self.http.timeout = 120

    def _launched(self, command):
        program = self._program._replace(variables=self._program.variables | {"TENFOOT_DATA": self.data})
        process = program.start(*([] if self._double_click else command))
        self._errors = []
        Thread(target=self._errors.extend, args=[process.stderr], daemon=True).start()
        return process

    @property
    def errors(self):
        return "".join(self._errors)

    def kill(self):
        end(self.process)

    def stop(self):
        """As the start page's button does."""
        self.http.post(self.referee + "stop").raise_for_status()
        assert self.process.wait(60) == 0, self.errors
        assert "Traceback" not in self.errors, self.errors


def downloaded_to(folder):
    """A copy of the project as someone would download it, with any changes that are not yet committed."""
    listed = Program(["git"], ROOT).run("ls-files", "-z", "--cached", "--others", "--exclude-standard")
    for name in filter(lambda name: (ROOT / name).is_file(), listed.split("\0")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    return folder
