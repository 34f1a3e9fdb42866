"""Starting from the downloaded folder, with a Python that is too old or with none."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from support.computers import OLD_PYTHON, Program, ProgramsServer, downloaded_to, needs

pytestmark = [pytest.mark.trial, needs("git")]

TOO_OLD = "Tenfoot needs Python 3.11 or later, and this is Python 3.9"
UV = Path(sys.executable).with_name("uv")


@pytest.fixture
def project(tmp_path):
    return downloaded_to(tmp_path / "Tenfoot (1)")


@needs("make", OLD_PYTHON)
def test_an_old_python_gets_a_plain_message_and_a_newer_one_then_works(project):
    old, make = Program([OLD_PYTHON], project, {"PYTHONPATH": "src"}), Program(["make", "run", "ARGS=--help"], project)
    assert old.run("-m", "tenfoot", fails=True).startswith(TOO_OLD)
    assert make.run(f"PYTHON={OLD_PYTHON}", fails=True).startswith(TOO_OLD)
    old.run("-m", "venv", ".venv")  # An earlier release left this behind.
    assert TOO_OLD in Program([project / ".venv/bin/python"], project).run("-m", "pip", "install", ".", fails=True)
    assert "Run the web table" in make.run(f"PYTHON={sys.executable}")
    assert make.run(f"PYTHON={OLD_PYTHON}").startswith("Usage:")


@needs(UV)
def test_the_mac_starter_fetches_uv_installs_the_pinned_versions_and_then_needs_no_internet(project, tmp_path):
    """uv's installer is stood in for, and uv is given this Python where it would fetch one."""
    (programs := tmp_path / "bin").mkdir()
    for name in ("sh", "dirname", "mkdir", "cp", "realpath"):
        (programs / name).symlink_to(shutil.which(name))
    variables = {"PATH": programs, "UV_PYTHON": os.path.realpath(sys.executable)}
    starter = Program([project / "start-mac.command"], tmp_path, variables)

    def curl_does(script):
        (programs / "curl").write_text(f"#!/bin/sh\n{script}\n")
        (programs / "curl").chmod(0o755)

    curl_does("exit 6")
    assert "needs the internet" in starter.run("roll", "d6", fails=True)
    curl_does(f"""echo 'mkdir -p "$UV_UNMANAGED_INSTALL" && cp "{UV}" "$UV_UNMANAGED_INSTALL"'""")
    assert "2d6" in starter.run("roll", "2d6")
    frozen = Program([UV], project).run("pip", "freeze", "--quiet", "--exclude-editable", "--python", ".uv/venv")
    pinned = (project / "constraints.txt").read_text().lower().replace("_", "-").split()
    assert "click" in frozen
    assert set(frozen.split()) <= set(pinned)

    curl_does("exit 6")
    offline = starter._replace(variables=variables | {"UV_OFFLINE": "1", "UV_CACHE_DIR": tmp_path / "empty"})
    with ProgramsServer(offline, tmp_path / "data") as server:
        assert server.view(server.begin())["turn"] == 0
        server.stop()
    moved = project.rename(tmp_path / "Games") / "start-mac.command"
    assert "2d6" in starter._replace(command=["sh", moved]).run("roll", "2d6")
