"""`tune` gives the answer where the rules make it known."""

import json

import pytest
from click.testing import CliRunner

from tenfoot import Crawl, tune
from tenfoot.cli.main import main

# Nothing here takes a turn but walking and searching, and the hall is too long to be done in an evening.
HALL = "format = 1\n" + "".join(
    f'[[room]]\nid = "{n}"\n[[passage]]\nfrom = "{n}"\nto = "{n - 1 or "outside"}"\nkind = "archway"\n'
    for n in range(1, 16)
)


@pytest.fixture
def hall(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hall.toml").write_text(HALL, encoding="utf-8")
    (tmp_path / "quiet.toml").write_text('extends = "classic"\nencounters.chance = 0', encoding="utf-8")
    return {"rules": "quiet.toml", "dungeon": "hall.toml", "turns": 12}


def run(*arguments):
    return CliRunner().invoke(main, ["tune", "--dungeon", "hall.toml", "--turns", "12", "--jobs", "1", *arguments])


def test_a_check_every_second_turn_at_2_in_6_gives_two_wanderers_in_twelve_turns(hall):
    asked = ["--rules", "classic", "--vary", "encounters.chance=1,2,4", "--for", "wanderers=2"]
    result = run(*asked, "--runs", "60", "--json")
    answer = json.loads(result.stdout)
    assert (answer["best"]["value"], answer["sure"], answer["outside"]) == (2, True, None)
    assert [one["mean"] for one in answer["values"]] == pytest.approx([1, 2, 4], rel=0.25)


def test_it_stops_once_one_value_is_surely_the_nearest(hall):
    tuning = tune("light.torch=2,4,12", "torches_needed=3", **hall, until_sure=True)
    assert (tuning.best.value, tuning.best.mean, tuning.report.runs) == (4, 3, 40)
    assert tuning.text().startswith("Use light.torch = 4. There the mean of torches needed is 3.00 an evening")
    assert "It is sure" in tuning.text()


def test_values_that_give_the_same_figure_cannot_be_told_apart(hall):
    tuning = tune("light.torch=3..6", "torches_needed=3", **hall, runs=3)  # Twelve turns take 4, 3, 3 and 2.
    assert (tuning.best.value, [one.value for one in tuning.rivals], tuning.sure) == (4, [5], False)
    assert "It is not sure: 5 cannot be told apart from it." in tuning.text()


@pytest.mark.parametrize(("wanted", "best", "outside", "words"), [(9, 3, "above", "more"), (1, 6, "below", "less")])
def test_it_says_when_no_value_reaches_the_wanted_figure(hall, wanted, best, outside, words):
    tuning = tune("light.torch=3,6", f"torches_needed={wanted}", **hall, runs=3)
    assert (tuning.best.value, tuning.outside) == (best, outside)
    assert f"No value gives {wanted}.00, which is {words} than any of them reaches." in tuning.text()


def test_it_says_when_the_figure_falls_between_two_values_or_the_setting_does_not_matter(hall):
    assert "No value gives just 3.50" in tune("light.torch=3,6", "torches_needed=3.5", **hall, runs=3).text()
    idle = tune("doors.force_damage=1d4,1d6", "turns=5", **hall, runs=3)
    assert idle.best.value == "1d4"
    assert idle.text().startswith("doors.force_damage made no difference")


def test_one_run_is_sure_of_nothing(hall):
    assert not tune("light.torch=2,12", "torches_needed=1", **hall, runs=1).sure


def test_the_page_opens_with_the_answer_and_the_saved_run_is_under_the_best_value(hall, tmp_path):
    kept = ["--report", "page.html", "--save", "1", "best.tenfoot", "--runs", "2"]
    result = run("--vary", "light.torch=2,12", "--for", "torches_needed=1", *kept)
    assert "Use light.torch = 12." in (tmp_path / "page.html").read_text(encoding="utf-8").partition("In brief")[0]
    assert "Saved run 1 of old-school light.torch=12" in result.stderr
    with Crawl.open("best.tenfoot") as crawl:
        assert crawl.view().turn >= 12


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--for", "wanderers"], "METRIC=NUMBER"),
        (["--for", "harm=" + "9" * 400], "METRIC=NUMBER"),
        (["--for", "wanders=2"], "no metric called wanders"),
        (["--for", "wipes=5"], "0% to 100%"),
        (["--for", "harm=5%"], "not a share"),
        (["--vary", "light.torch=4"], "two values or more"),
        (["--vary", "light.troch=1..2"], "Did you mean torch"),
        (["--level", "1..2"], "one ruleset, one style and one level"),
        (["--save", "1", "hall.toml"], "already a file"),
    ],
)
def test_a_bad_request_is_refused_before_any_runs(hall, arguments, complaint):
    result = run("--vary", "light.torch=4,6", "--for", "harm=2", *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert complaint in result.stderr
