"""The end of the log, grouped by line."""

import pytest
from offered import story
from players import random_play
from support import Table

from tenfoot import Crawl


@pytest.mark.parametrize("role", ["referee", "player"])
def test_the_story_is_the_end_of_the_log(role):
    crawl = Crawl.new(dungeon="sample", seed=2)
    list(random_play(crawl, 2, 60))
    for most in (1, 2, 7, 50, 10_000):
        assert [entry for beat in story(crawl, role, most) for entry in beat.entries] == crawl.log(role)[-most:]


def test_undone_and_overridden_lines_are_left_out():
    table = Table()
    table.do("note first", "note second", "undo", "roll d6", "override roll=3")
    _, note, roll = story(table.crawl)
    assert (note.line, roll.line, roll.entries[-1].details["total"]) == ("note first", "roll d6", 3)


def test_players_learn_nothing_of_lines_that_they_were_not_told_of():
    quiet, busy = Table(), Table()
    quiet.do("wait", "wait")
    busy.do("wait", *["note the idol is a fake"] * 30, "wait")
    assert story(quiet.crawl, "player", 3) == story(busy.crawl, "player", 3)
    assert {beat.line for beat in story(busy.crawl, "player")} == {""}
