"""The figures are right, whoever plays the runs, and the reports carry them."""

import csv
import io
import json
import pickle
import signal
import statistics
from concurrent.futures import Executor, Future

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT

from tenfoot import Crawl, Refused
from tenfoot.cli.main import main
from tenfoot.model.dungeon import Dungeon
from tenfoot.playtest import charts, running, summary
from tenfoot.playtest.simulation import Interrupted, compare, simulate
from tenfoot.playtest.sweep import read_sweep
from tenfoot.playtest.tallies import Measure, Tally
from tenfoot.rulesets.loading import load_rules

CELLAR = """
format = 1
title = "<script>The & Cellar</script>"
[[room]]
id = "1"
item = [{ name = "<b>ring</b>", hidden = true, value = 5 }]
[[room]]
id = "2"
name = "<i>Ledge</i>"
hazard = { damage = "1d4" }
[[passage]]
from = "1"
to = "2"
side = "north"
"""


@pytest.fixture
def cellar(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cellar.toml").write_text(CELLAR, encoding="utf-8")
    return "cellar.toml"


def run(*arguments):
    return CliRunner().invoke(main, ["simulate", "--dungeon", "cellar.toml", "--jobs", "1", *arguments])


class FarAway(Executor):
    """Sends everything through pickle, as a cluster would."""

    def __init__(self):
        self.sent = []

    def submit(self, function, *arguments):
        self.sent.append(pickle.dumps((function, arguments)))
        function, arguments = pickle.loads(self.sent[-1])
        future = Future()
        future.set_result(pickle.loads(pickle.dumps(function(*arguments))))
        return future


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 999), min_size=2, max_size=30), st.integers(0, 30))
def test_a_measure_is_the_same_in_any_two_parts_and_agrees_with_the_standard_library(values, cut):
    whole, parts = Measure(), (Measure(), Measure())
    for number, value in enumerate(values):
        whole.add(number, value, 0)
        parts[number >= cut].add(number, value, 0)
    assert parts[0] + parts[1] == whole
    assert whole.tally.mean == pytest.approx(statistics.mean(values))
    assert whole.tally.sd == pytest.approx(statistics.stdev(values))
    assert whole.percentile(50) == statistics.median_low(values)


def test_a_measure_keeps_a_bounded_number_of_values_and_an_exact_sum():
    measure = Measure()
    for value in range(10_000, 15_000):
        measure.add(value, value, 0)
    assert len(measure.counts) == 51
    assert measure.tally.mean == 12_499.5


@pytest.mark.parametrize(("runs", "t"), [(2, 12.706), (6, 2.571), (11, 2.228), (30, 2.045), (1000, 1.962)])
def test_an_interval_uses_students_t(runs, t):
    tally = Tally(runs, runs // 2, runs // 2)
    assert (tally.interval().high - tally.mean) / (tally.sd / runs**0.5) == pytest.approx(t, abs=0.001)


def test_a_rate_uses_wilsons_interval():
    assert Tally(100, 0, 0).rate_interval() == pytest.approx((0, 0.0370), abs=1e-4)
    assert Tally(263, 81, 81).rate_interval() == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_the_rate_of_a_find_is_what_the_rules_make_it(tmp_path):
    (tmp_path / "nook.toml").write_text(CELLAR.partition('[[room]]\nid = "2"')[0], encoding="utf-8")
    (result,) = simulate("minimal", dungeon=tmp_path / "nook.toml", runs=150).results
    secrets = result.metrics["secrets"]
    assert secrets.low < 1 - (5 / 6) ** 4 < secrets.high  # Four characters search once, at 1-in-6.
    assert result.secrets[0].found == secrets.mean


def test_the_report_does_not_depend_on_batches_or_who_plays_them_and_the_work_names_no_file(
    cellar, tmp_path, monkeypatch
):
    (tmp_path / "band.toml").write_bytes((ROOT / "src/tenfoot/rulesets/parties/adventurers.toml").read_bytes())
    (tmp_path / "house.toml").write_text('extends = "classic"\nsheet.party = "band.toml"', encoding="utf-8")
    asked = {"rules": ["house.toml", "dan-rulez"], "dungeon": cellar, "runs": 5}
    here, cluster = simulate(**asked).as_dict(), FarAway()
    monkeypatch.setattr(running, "DELVES_A_BATCH", 4)
    monkeypatch.setattr(running, "_BATCHES_AHEAD", 2)
    assert simulate(**asked, executor=cluster).as_dict() == here
    assert len(cluster.sent) == 3
    assert b".toml" not in b"".join(cluster.sent)
    assert simulate(**asked, seed=1).as_dict()["results"] != here["results"]


def test_spawned_workers_give_the_same_report(cellar):
    with running.workers(1) as pool:
        assert simulate(dungeon=cellar, runs=3, executor=pool).csv() == simulate(dungeon=cellar, runs=3).csv()
        if hasattr(signal, "pthread_sigmask"):  # A worker is deaf to Ctrl-C from birth, and its parent is not.
            assert signal.SIGINT in pool.submit(signal.pthread_sigmask, signal.SIG_BLOCK, []).result()
            assert signal.SIGINT not in signal.pthread_sigmask(signal.SIG_BLOCK, [])


def test_the_same_seeds_show_only_what_a_change_changes(cellar):
    first, second = simulate(dungeon=cellar, runs=10, sweep="light.torch=6,1").results
    assert (first.rules, second.rules) == ("old-school light.torch=6", "old-school light.torch=1")
    assert first.metrics["fuel"].difference is None
    assert second.metrics["fuel"].difference.beyond_noise
    assert second.metrics["fuel"].difference.mean == pytest.approx(
        second.metrics["fuel"].mean - first.metrics["fuel"].mean
    )
    secrets = second.metrics["secrets"]
    assert secrets.sd > 0
    assert (secrets.difference.low, secrets.difference.high, secrets.difference.beyond_noise) == (0, 0, False)


def test_a_sweep_is_one_table_that_names_only_what_differs(cellar):
    lines = simulate(dungeon=cellar, runs=10, sweep="light.torch=6,7,1").text().splitlines()
    assert lines[1] == "The sweep varies how long a torch burns, under Light."
    assert lines[3].split() == ["light.torch=6", "light.torch=7", "light.torch=1"]
    (fuel,) = (line for line in lines if "Fuel burned" in line)
    assert (fuel.count("±"), fuel[-1]) == (3, "*")


def test_stopping_or_interrupting_keeps_the_first_runs(cellar, monkeypatch):
    def interrupt(done, runs):
        raise KeyboardInterrupt

    monkeypatch.setattr(running, "DELVES_A_BATCH", 3)
    three = simulate(dungeon=cellar, runs=3).results
    assert simulate(dungeon=cellar, runs=99, progress=lambda done, runs: False).results == three
    with pytest.raises(Interrupted) as stop:
        simulate(dungeon=cellar, runs=99, progress=interrupt)
    assert stop.value.report.results == three
    assert "3 delves from seed 0, stopped short of 99" in stop.value.report.text()


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("a.b=1..3", ["1", "2", "3"]),
        (" a.b = -2 .. 2 : 2 ", ["-2", "0", "2"]),
        ("a.b=1d4, 1d6,", ["1d4", "1d6"]),
        ('a.b=[2,2,1],{ x = 1, y = 2 },"c,d"', ["[2,2,1]", "{ x = 1, y = 2 }", '"c,d"']),
    ],
)
def test_a_sweep_is_a_range_or_a_list(typed, values):
    assert read_sweep(typed) == ("a.b", values)


def test_a_dungeon_with_no_rooms_is_refused():
    with pytest.raises(Refused, match="needs a map to explore"):
        compare({"now": load_rules("classic")}, Dungeon())


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--sweep", "light.torch"], "SETTING=LOW..HIGH"),
        (["--sweep", "light.torch=9..3"], "lower first"),
        (["--sweep", "light.torch=1.5..3"], "whole numbers"),
        (["--sweep", "light.torch=1..999999999"], "the limit is 30"),
        (["--sweep", "light.troch=1..2"], "Did you mean torch"),
        (["--style", "carefull"], "Did you mean careful"),
        (["--party", "none"], "needs hp on every sheet"),
        (["--runs", "99999999999"], "from 1 to 10,000,000 runs"),
        (["--report", "cellar.toml"], "already a file"),
        (["--report", "nowhere/page.html"], "cannot be written"),
        (["--save", "1", "cellar.toml"], "already a file"),
    ],
)
def test_a_bad_request_is_refused_before_any_runs(cellar, arguments, complaint):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert complaint in result.stderr


def test_json_has_one_result_for_each_ruleset(cellar):
    results = json.loads(run("--rules", "classic", "--rules", "classic", "--runs", "3", "--json").stdout)["results"]
    assert [(result["rules"], result["runs"]) for result in results] == [("classic", 3), ("classic (2)", 3)]
    for figure in results[0]["metrics"].values():
        assert figure["low"] <= figure["mean"] <= figure["high"]


def test_one_run_has_no_interval_and_still_makes_every_report(cellar):
    report = simulate(["classic", "minimal"], dungeon=cellar, runs=1)
    assert report.results[1].metrics["turns"].low is None
    assert "1 delve each" in report.text()
    assert "1 delve each" in report.html()


def test_a_name_stays_text_in_a_spreadsheet(cellar, tmp_path):
    (tmp_path / "house.toml").write_text('extends = "classic"\nname = "=SUM(1,2)"', encoding="utf-8")
    rows = list(csv.DictReader(io.StringIO(run("--rules", "house.toml", "--runs", "2", "--csv").stdout)))
    assert {row["rules"] for row in rows} == {"'=SUM(1,2)"}
    assert float(next(row for row in rows if row["metric"] == "rooms")["mean"]) == 2


def test_the_page_stands_alone_and_keeps_names_as_text(cellar, tmp_path):
    assert "Torches needed" in run("--runs", "4", "--report", "page.html").stdout
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert [bad for bad in ("<script", "<b>ring", "<i>Ledge", " src=", "<link", "@import") if bad in page] == []
    assert "room 2, &lt;i&gt;Ledge" in page.partition("Worst places")[2]
    assert "&lt;b&gt;ring" in page.partition("Rarest finds")[2]


def test_a_saved_run_is_the_one_that_the_report_names(cellar):
    (result,) = simulate(dungeon=cellar, runs=8).results
    saved = run("--save", str(result.worth_reading["longest"]), "run.tenfoot")
    assert (saved.exit_code, saved.stdout) == (0, "")
    with Crawl.open("run.tenfoot") as crawl:
        assert crawl.view().turn == result.metrics["turns"].max > result.metrics["turns"].min
        assert any("turns for home" in entry.text for entry in crawl.log())


def test_a_report_says_what_changed_by_how_much_and_out_of_how_many(tmp_path):
    (tmp_path / "brief.toml").write_text('extends = "old-school"\n[light]\ntorch = 2\n', encoding="utf-8")
    report = simulate(["old-school", tmp_path / "brief.toml"], dungeon="sample", runs=4)
    first, second = report.results
    for told in (report.text(), report.html()):
        assert "From old-school to brief. Light: how long a torch burns changed from 6 to 2." in told
        assert "Of 4 delves, the party" in told
    was, now = (summary.amount("fuel", one.metrics["fuel"].mean) for one in report.results)
    assert f"fuel burned ({was} to {now})" in summary.changes(first, second)
    (wipes,) = charts.spans([first.metrics["wipes"]], is_rate=True)
    assert wipes.interval == (0, 0)
    assert 0 < wipes.usual[1] < 60


def test_a_summary_groups_what_is_beyond_noise_and_names_the_chief_figures_that_are_not():
    heading, light, rest = summary.changes(
        *simulate("classic", sweep="light.torch=6,2", runs=8, turns=6).results
    ).split("\n")
    assert "beyond noise" in heading
    assert light.startswith("Light: fuel burned (")
    assert rest == "Any difference in turns, encounters, harm, deaths or treasure is within noise."
