"""A few of the power cuts and kills behind docs/reliability.md."""

import shutil
import subprocess
import sys

import pytest
from support import ROOT

pytestmark = [pytest.mark.trial, pytest.mark.skipif(sys.platform != "linux", reason="the strain trials need Linux")]


def strain(name, count):
    command = [sys.executable, "-m", f"benchmarks.strain.{name}", str(count)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.skipif(not shutil.which("strace"), reason="it records the writes with strace")
def test_a_power_cut_loses_nothing_that_was_acknowledged_and_would_without_syncs():
    said = strain("power_cuts", 40)
    assert "40 of 40: every file opens" in said
    assert "1 of 1: the trial fails without syncs" in said


def test_a_killed_server_loses_nothing_that_was_acknowledged():
    assert "20 of 20: the file holds every acknowledged line" in strain("kills", 20)
