"""Each way of installing, from a copy of the project that is gone by the time Tenfoot runs."""

import os
import shutil
import sys
import time

import pytest
from support.computers import Program, ProgramsServer, downloaded_to, needs
from support.whole_use import play_an_evening, use_the_commands, use_the_compiled_readers

pytestmark = [pytest.mark.trial, needs("git")]


@pytest.fixture
def project(tmp_path):
    return downloaded_to(tmp_path / "project")


def installed(project, wanted):
    """In a new environment, with the pinned versions."""
    venv = project.with_name("venv")
    Program([sys.executable], project).run("-m", "venv", venv)
    Program([venv / "bin/pip"], project).run("install", "-c", "constraints.txt", wanted)
    return venv / "bin/tenfoot"


def use_without_the_project(command, project):
    shutil.rmtree(project)
    (home := project.with_name("home")).mkdir()
    tenfoot = Program([command], home, {"TENFOOT_DATA": home / "library"})
    use_the_commands(tenfoot)
    use_the_compiled_readers(tenfoot)
    with ProgramsServer(tenfoot, home / "data") as server:
        play_an_evening(server)
    return tenfoot


def test_a_wheel_imports_a_pdf_serves_the_table_and_runs_a_playtest(project):
    # uv makes the wheel from the source archive, so whatever that leaves out is missed here too.
    Program([sys.executable], project).run("-m", "uv", "build", "--python", sys.executable)
    (wheel,) = project.glob("dist/*.whl")
    use_without_the_project(installed(project, wheel), project)


def test_an_install_from_a_git_url_imports_a_pdf_serves_the_table_and_runs_a_playtest(project):
    git = Program(["git", "-c", "user.name=Trial", "-c", "user.email=trial@example.invalid"], project)
    for step in (["init"], ["add", "."], ["commit", "-m", "All of it"]):
        git.run(*step)
    use_without_the_project(installed(project, f"git+{project.as_uri()}"), project)


@needs("make", "objdump")
def test_the_app_imports_a_pdf_serves_the_table_runs_a_playtest_and_opens_once(project, tmp_path):
    Program(["make"], project).run("app", f"PYTHON={sys.executable}")
    app = use_without_the_project(shutil.move(project / "dist/Tenfoot", tmp_path), project)

    opened, opener = tmp_path / "opened", tmp_path / "bin/xdg-open"
    opener.parent.mkdir()
    opener.write_text(f'#!/bin/sh\necho "$1 $LD_LIBRARY_PATH" >> "{opened}"\n')
    opener.chmod(0o755)
    data = tmp_path / "clicked"
    path = f"{opener.parent}{os.pathsep}{os.defpath}"
    app = app._replace(variables={"PATH": path, "LD_LIBRARY_PATH": "/usual", "TENFOOT_DATA": data})
    with ProgramsServer(app, data, double_click=True) as server:
        assert "already running" in app.run(seconds=120)
        time.sleep(1)  # The first opens its browser on a thread.
        assert opened.read_text().splitlines() == [f"{server.referee} /usual"] * 2
        server.stop()
