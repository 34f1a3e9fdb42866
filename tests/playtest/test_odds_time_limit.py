"""Odds stop in time. The clock here moves on by the same amount each time that it is read."""

import pytest
from click.testing import CliRunner
from support.captions import caption, forecast
from support.real_fights import facing

from tenfoot import Crawl, Refused, odds
from tenfoot.cli.main import main
from tenfoot.dice.distribution import work_out_ways
from tenfoot.dice.notation import parse
from tenfoot.dice.sampling import Sampling
from tenfoot.dice.supposing import OutOfTime
from tenfoot.engine.language.lines import read_line
from tenfoot.model.viewer import REFEREE
from tenfoot.playtest import time_limit


class Clock:
    def __init__(self):
        self.now, self.tick = 0, 0

    def __call__(self):
        self.now += self.tick
        return self.now


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(time_limit, "monotonic", clock)
    monkeypatch.setattr(time_limit, "thread_time", lambda: clock.now)
    return clock


def test_exact_odds_that_take_too_long_give_way_to_an_estimate_with_its_margin(clock):
    exact = odds("wait 400")
    clock.tick = 0.0005
    rough = odds("wait 400")
    assert 0.25 < clock.now <= 0.3
    assert (exact.exact, exact.cut_short, rough.exact, rough.cut_short) == (True, False, False, True)
    assert rough.samples > 5
    assert abs(rough.outcomes["light_out"] - exact.outcomes["light_out"]) < rough.margin


def test_a_fight_that_takes_too_long_gives_the_plays_so_far(clock):
    crawl = facing("classic", "6 goblins")
    full = odds("fight", crawl=crawl)
    clock.tick = 0.003
    rough = odds("fight", crawl=crawl)
    assert clock.now <= 0.3
    assert 0 < rough.samples == rough.whole_fight.samples < full.samples
    assert (rough.cut_short, rough.whole_fight.cut_short, rough.margin > full.margin) == (True, True, True)
    assert "Time ran out." in CliRunner().invoke(main, ["odds", "fight"]).output


@pytest.mark.parametrize("line", ["wait 12", "fight"])
def test_with_time_for_no_play_they_say_that_they_gave_up(clock, line):
    clock.tick = 1
    with pytest.raises(Refused, match="gave up") as refusal:
        odds(line)
    assert refusal.value.code == "gave_up"


def test_unhurried_odds_ignore_the_clock(clock):
    expected = odds("wait 12")
    clock.tick = 1
    assert odds("wait 12", unhurried=True) == expected
    assert "31031/46656" in CliRunner().invoke(main, ["odds", "wait 12", "--unhurried"]).output


def test_a_machine_that_is_busy_with_something_else_still_gives_simple_odds(clock, monkeypatch):
    monkeypatch.setattr(time_limit, "thread_time", lambda: 0)
    clock.tick = 1
    assert odds("wait 12").exact


@pytest.mark.parametrize("tick", [1, 0.01])
def test_a_button_with_time_for_few_plays_or_none_still_warns_of_death(clock, tick):
    game = facing("classic", "6 goblins")._game
    clock.tick = tick
    assert caption(game, read_line("fight"), REFEREE) == (["odds gave up"], "death is possible")


def test_any_other_button_whose_odds_gave_up_claims_nothing(clock):
    game = Crawl.new("classic", seed=1)._game
    clock.tick = 1
    assert caption(game, read_line("wait 3"), REFEREE) == (["odds gave up"], "")


def test_a_forecast_that_runs_out_of_time_is_left_out(clock):
    clock.tick = 1
    assert forecast(Crawl.new()._game, REFEREE) == ""


def test_counting_the_totals_of_many_dice_can_be_stopped_too():
    def check_time():
        raise OutOfTime

    with pytest.raises(OutOfTime):
        work_out_ways(parse("100d6!"), 1, check_time)


def test_the_odds_of_40_against_200_stop_in_time(clock, monkeypatch):
    """Here only rolling takes time, so the clock runs on however seldom it is read."""
    crawl = facing("classic", "200 ogres")
    while len(crawl.view().characters) < 40:
        crawl.do(f"create Extra{len(crawl.view().characters)}")
        while crawl.view().asking:
            crawl.do("no")
    total = Sampling.total

    def slow_total(*arguments):
        clock.now += 0.0002
        return total(*arguments)

    monkeypatch.setattr(Sampling, "total", slow_total)
    assert odds("fight on", crawl=crawl).cut_short
    assert 0.25 < clock.now <= 0.3
