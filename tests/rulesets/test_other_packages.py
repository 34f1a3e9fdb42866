"""A mechanic from another package. The package is the manual's, and Tenfoot runs in a process of its own."""

import json
import os
import re
import subprocess
import sys
import tomllib

import pytest
from support import ROOT

MANUAL = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
(CODE,) = re.findall(r"```py\n(.*?)```", MANUAL, re.DOTALL)
PROJECT, RULES = re.findall(r"```ini\n(.*?)```", MANUAL, re.DOTALL)


class Installation:
    def __init__(self, folder):
        self.folder, self.packages = folder, folder / "packages"
        (info := self.packages / "fuse-1.0.dist-info").mkdir(parents=True)
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: fuse\nVersion: 1.0\n")
        ((group, points),) = tomllib.loads(PROJECT)["project"]["entry-points"].items()
        lines = [f"[{group}]", *(f"{name} = {target}" for name, target in points.items())]
        (info / "entry_points.txt").write_text("\n".join(lines))
        (self.packages / "fuse.py").write_text(CODE, encoding="utf-8")
        (folder / "fuse.toml").write_text(RULES, encoding="utf-8")

    def run(self, *arguments, installed=True):
        env = os.environ | ({"PYTHONPATH": str(self.packages)} if installed else {})
        command = [sys.executable, "-m", "tenfoot", *arguments]
        return subprocess.run(command, cwd=self.folder, env=env, capture_output=True, encoding="utf-8")

    def output(self, *arguments, **options):
        done = self.run(*arguments, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout


@pytest.fixture
def fuse(tmp_path):
    return Installation(tmp_path)


def test_odds_words_and_simulation_follow_from_the_class(fuse):
    assert '"7/25"' in fuse.output("odds", "wait 2", "--rules", "fuse.toml", "--json")  # 1 - 9/10 * 8/10
    assert "A monster comes on 1-in-10" in fuse.output("rules", "show", "fuse.toml")
    report = json.loads(fuse.output("simulate", "--rules", "fuse.toml", "--runs", "4", "--jobs", "2", "--json"))
    assert report["results"][0]["metrics"]["encounters"]["mean"] > 0


def test_the_log_opens_when_the_mechanic_is_gone_and_play_says_what_is_missing(fuse):
    fuse.output("new", "night.tenfoot", "--rules", "fuse.toml", "--seed", "1")
    fuse.output("do", "night.tenfoot", "wait 2")
    for role in ("referee", "player"):
        log = ("log", "night.tenfoot", "--as", role, "--json")
        assert fuse.output(*log, installed=False) == fuse.output(*log) != ""
    before = fuse.output("log", "night.tenfoot")
    for line in ("note Where is it?", "undo"):
        refused = fuse.run("do", "night.tenfoot", line, installed=False)
        assert (refused.returncode, refused.stdout) == (1, "")
        assert 'mechanic "fuse" for [encounters], which is not installed' in refused.stderr
        assert "Traceback" not in refused.stderr
        assert fuse.output("log", "night.tenfoot") == before


def test_rules_that_call_no_check_say_so(fuse):
    assert "Check every turn." in fuse.output("rules", "show", "fuse.toml")
    (fuse.folder / "fuse.toml").write_text(RULES.replace(", every = 1", ""), encoding="utf-8")
    assert "No check falls by itself" in fuse.output("rules", "show", "fuse.toml")


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("def check(", "def chick(", "lacks check"),
        ('tag="fuse"', 'tag="wick"', 'does not have tag="fuse"'),
        ("import Annotated", "import Nothing", "cannot be loaded from fuse:Fuse"),
    ],
)
def test_a_faulty_package_gets_a_clear_error(fuse, old, new, complaint):
    (fuse.packages / "fuse.py").write_text(CODE.replace(old, new), encoding="utf-8")
    refused = fuse.run("rules", "check", "fuse.toml")
    assert refused.returncode == 1
    assert complaint in refused.stderr + refused.stdout
    assert "Traceback" not in refused.stderr
