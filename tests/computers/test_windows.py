"""Windows' own CPython, under Wine. Wine is not Windows: it has no firewall, no console and other timings."""

import shutil
import subprocess
import sys

import pytest
from support.computers import WINDOWS_PYTHON, Program, ProgramsServer, downloaded_to, needs
from support.whole_use import play_an_evening, use_the_commands

pytestmark = [pytest.mark.trial, pytest.mark.xdist_group("wine"), needs("git", "wine", "wineserver", WINDOWS_PYTHON)]


def as_windows_has_it(path):
    return "Z:" + str(path).replace("/", "\\")


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    """It is run in a copy of the project, whose wheel is installed for it."""
    top = tmp_path_factory.mktemp("wine")
    project = downloaded_to(top / "project")
    install = ["pip", "install", "--python", sys.executable, "--no-deps", "--target", top / "installed", "."]
    Program([sys.executable], project).run("-m", "uv", *install)
    variables = {
        "WINEPREFIX": top / "prefix",
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",
        "WINEPATH": as_windows_has_it(WINDOWS_PYTHON.parent / "Library/bin"),
        "PYTHONPATH": as_windows_has_it(top / "installed"),
        "LC_ALL": "C.UTF-8",
    }
    wineserver = Program(["wineserver"], project, variables)
    variables["WINEPREFIX"].mkdir()
    # Wine's own services would otherwise start with the first command, and hold its pipes open.
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    wineserver.start("--persistent", **quiet).wait()
    wine = Program(["wine"], project, variables)
    wine.start("wineboot", "--init", **quiet).wait()
    # Wine 8 claims to be Windows 7 but has the pipes of later ones, and then Python's pools of processes can hang.
    wine.start("winecfg", "-v", "win10", **quiet).wait()
    assert "major=10" in wine.run(WINDOWS_PYTHON, "-c", "import sys; print(sys.getwindowsversion())")
    yield wine
    wineserver.run("--kill")
    shutil.rmtree(variables["WINEPREFIX"], ignore_errors=True)


@pytest.fixture
def tenfoot(wine, tmp_path):
    return wine._replace(command=["wine", WINDOWS_PYTHON, "-m", "tenfoot"], folder=tmp_path)


def test_the_commands_work(tenfoot):
    use_the_commands(tenfoot)


def test_an_evening_is_served_with_a_pdf_and_a_playtest(tenfoot, tmp_path):
    with ProgramsServer(tenfoot, tmp_path / "data") as server:
        play_an_evening(server)


def test_a_port_that_is_in_use_is_refused(tenfoot, tmp_path):
    with ProgramsServer(tenfoot, tmp_path / "data") as server:
        assert "is in use" in tenfoot.run("serve", "--no-open", "--data", "other", "--port", server.port, fails=True)


@pytest.mark.parametrize("tests", ["tests/store", "tests/formats/test_isolation.py"])
def test_the_tests_of_files_and_processes_pass(wine, tests):
    assert " passed" in wine.run(WINDOWS_PYTHON, "-m", "pytest", "-q", "--tb=short", tests, seconds=1800)


def test_the_starter_sets_up_once_and_passes_its_arguments_on(wine, tmp_path):
    """uv does not start under Wine 8, so a script stands in for it. It makes a real environment."""
    (tmp_path / "uv.cmd").write_text(
        '@echo %1>> "%~dp0calls"\n'
        f'@if "%1"=="venv" "{as_windows_has_it(WINDOWS_PYTHON)}" -m venv --without-pip --system-site-packages %4\n'
        "@exit /b 0\n",
        newline="\r\n",
    )
    path = f"{as_windows_has_it(tmp_path)};{wine.variables['WINEPATH']}"
    cmd = wine._replace(command=["wine", "cmd", "/c"], variables=wine.variables | {"WINEPATH": path})
    first, second = (cmd.run(r".\start-windows.cmd", "roll", "2d6") for _ in range(2))
    assert ["Setting Tenfoot up" in printed for printed in (first, second)] == [True, False]
    assert "2d6 (" in second
    assert (tmp_path / "calls").read_text().split().count("venv") == 1

    shutil.copy(wine.folder / "start-windows.cmd", tmp_path)
    assert "Extract All" in cmd._replace(folder=tmp_path).run(r".\start-windows.cmd", "roll", fails=True)
