"""Figures come at once, and stopping early raises few false alarms."""

import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from tenfoot import Refused, simulate
from tenfoot.playtest import running, stopping
from tenfoot.playtest.simulation import run_plan
from tenfoot.playtest.tallies import Measure, Tally, students_t

LEDGE = """format = 1
room = [{ id = "1" }, { id = "2", hazard = { damage = "1d4" } }]
passage = [{ from = "1", to = "2", kind = "archway" }]
"""


@pytest.fixture
def ledge(tmp_path):
    (tmp_path / "ledge.toml").write_text(LEDGE, encoding="utf-8")
    return tmp_path / "ledge.toml"


def stops(changes, chance, weights=None):
    """The tally of these changes at each look up to 1,280 runs, and whether the rule stops there."""
    tally = Tally()
    for look in islice(stopping.looks(), 6):
        drawn = chance.choices(changes, weights, k=look - tally.runs)
        tally += Tally(len(drawn), sum(drawn), sum(one * one for one in drawn))
        # A first variant that scores nothing leaves almost no change small enough to be passed over.
        yield tally, stopping.is_sure([Measure(Tally(look)), Measure(tally, tally)])


def leaves_out_zero(tally):
    return not tally.interval().low <= 0 <= tally.interval().high


@pytest.mark.parametrize(
    ("changes", "weights"), [(range(-9, 10), None), ((-1, 0, 1), (1, 18, 1)), ((-3, -1, 0, 5), (2, 4, 8, 2))]
)
def test_a_change_that_is_not_there_stops_the_runs_less_than_1_time_in_20(changes, weights):
    chance = random.Random(1)
    trials = [list(stops(changes, chance, weights)) for _ in range(600)]
    alarms = sum(any(sure and leaves_out_zero(tally) for tally, sure in trial) for trial in trials)
    plain_alarms = sum(any(leaves_out_zero(tally) for tally, _ in trial) for trial in trials)
    assert alarms / len(trials) < 0.05 < 0.15 < plain_alarms / len(trials)


def test_a_change_of_half_a_standard_deviation_is_mostly_found_within_160_runs():
    chance = random.Random(1)
    found = sum(any(sure for _, sure in islice(stops((-1, 3), chance), 3)) for _ in range(100))
    assert found > 85


def test_forty_runs_with_no_death_do_not_prove_that_nobody_dies():
    assert [stopping.is_sure([Measure(Tally(runs))]) for runs in (40, 320, 640)] == [False, False, True]


@pytest.mark.parametrize(("freedom", "risk", "t"), [(19, 0.02, 2.539), (19, 0.001, 3.883), (40, 0.01, 2.704)])
def test_students_t_at_other_risks(freedom, risk, t):
    assert students_t(freedom, risk) == pytest.approx(t, abs=0.003)


def test_where_it_stops_does_not_depend_on_batches_workers_or_being_watched(ledge, monkeypatch):
    report = simulate(dungeon=ledge, sweep="light.torch=6,1", until_sure="torches_needed")
    assert (report.runs, report.sure_of) == (40, "torches_needed")
    assert "stopped short of 1,000 once the answer on torches needed was settled" in report.text()
    monkeypatch.setattr(running, "DELVES_A_BATCH", 14)
    with ThreadPoolExecutor(1) as pool:
        again = run_plan(report.plan, 1000, pool, None, until_sure="torches_needed", watch=lambda so_far: None)
    assert again.as_dict() == report.as_dict()


def test_the_first_figures_do_not_wait_for_the_pool(ledge):
    pool, seen = ThreadPoolExecutor(1), []
    pool.shutdown()  # It would refuse any work.
    run_plan(simulate(dungeon=ledge, runs=1).plan, 50, pool, lambda *_: False, watch=seen.append)
    assert [so_far.runs for so_far in seen] == [2]


def test_an_unknown_metric_is_refused_with_the_choices(ledge):
    with pytest.raises(Refused, match=r"no metric called fun\. Choose turns, "):
        simulate(dungeon=ledge, until_sure="fun")


@pytest.mark.trial
@pytest.mark.skipif(not hasattr(os, "openpty"), reason="It needs a pseudo-terminal.")
def test_a_terminal_is_shown_figures_that_are_then_wiped_and_a_pipe_only_the_report(ledge):
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "tenfoot", "simulate", "--dungeon", ledge, "--runs", "5", "--jobs", "1"]
    piped = subprocess.run(command, stdout=subprocess.PIPE, stderr=terminal, text=True).stdout
    shown = os.read(screen, 10_000).decode()
    os.close(screen), os.close(terminal)
    assert "So far, from 2 of 5 delves" in shown
    assert "\x1b[A" * 3 + "\x1b[J" in shown.rpartition("Harm")[2]
    assert piped == simulate(dungeon=ledge, runs=5).text() + "\n"
