"""Odds in a few words."""

import pytest
from support import EXAMPLES, GAMES
from support.captions import chances, forecast
from support.scripted import Scripted

from tenfoot import Crawl
from tenfoot.engine.language.lines import read_line
from tenfoot.model.viewer import PLAYERS, REFEREE


@pytest.mark.parametrize(
    ("rules", "line", "caption"),
    [
        ("old-school", "force", "80% to open · 3% encounter · 20% harm"),
        ("classic", "listen", "50% to hear"),
        ("brighter-worlds", "wait", "17% encounter · 33% signs"),
        ("brighter-worlds", "disarm", "17% encounter · 33% signs"),
        ("classic", "wait", ""),
        ("classic", "talk", ""),
        ("classic", "undo", ""),
    ],
)
def test_a_caption_gives_the_aim_and_the_risks(rules, line, caption):
    assert chances(Crawl.new(rules)._game, read_line(line), REFEREE) == caption


def test_a_fights_caption_is_an_estimate_and_says_so():
    table = Scripted()
    table.do("encounter 6 goblins", surprise=6)
    assert chances(table.crawl._game, read_line("fight"), REFEREE) == "over 95% to win · under 5% death"
    assert forecast(table.crawl._game, REFEREE) == ""


def test_a_forecast_tells_of_the_checks_and_the_light():
    table = Scripted()
    table.do("wait", "set torch 2")
    assert forecast(table.crawl._game, REFEREE) == (
        "Three more turns here: 31% to meet something, and the torch fails on the second."
    )


def test_a_forecast_counts_what_the_signs_bring():
    # After signs, one time in three they come in the next turn.
    first, coming, quiet = 1 / 6, 1 / 9, 13 / 18
    second = coming + quiet * first
    chance = first + second + quiet * second
    assert f"{chance:.0%} to meet something" in forecast(Crawl.new("brighter-worlds")._game, REFEREE)


@pytest.mark.parametrize("rules", [*GAMES, *EXAMPLES], ids=lambda rules: getattr(rules, "stem", rules))
@pytest.mark.parametrize("referee", [True, False])
def test_every_ruleset_has_a_forecast_within_the_budget(rules, referee):
    assert forecast(Crawl.new(rules, dungeon="sample", seed=1)._game, REFEREE if referee else PLAYERS).startswith(
        "Three more turns"
    )
