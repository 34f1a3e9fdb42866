"""The end of the log, grouped by line."""

import pytest
from support.offered import story
from support.players import random_play
from support.scripted import Scripted

from tenfoot import Crawl


@pytest.mark.parametrize("role", ["referee", "player"])
def test_the_story_is_the_end_of_the_log(role):
    crawl = Crawl.new(dungeon="sample", seed=2)
    list(random_play(crawl, 2, 60))
    for most in (1, 2, 7, 50, 10_000):
        told = [entry for beat in story(crawl, role, most) for entry in beat.entries]
        assert told == [entry for entry in crawl.log(role) if entry.type != "hint" or entry in told][-most:]


def test_undone_and_overridden_lines_are_left_out():
    table = Scripted()
    table.do("note first", "note second", "undo", "roll d6", "override roll=3")
    _, note, roll = story(table.crawl)
    assert (note.entries[0].text, roll.entries[-1].details["total"]) == ("Note: first", 3)


def test_players_learn_nothing_of_lines_that_they_were_not_told_of():
    quiet, busy = Scripted(), Scripted()
    quiet.do("wait", "wait")
    busy.do("wait", *["note the idol is a fake"] * 30, "wait")
    assert story(quiet.crawl, "player", 3) == story(busy.crawl, "player", 3)


def test_answers_join_their_line_and_prompts_for_dice_are_left_to_the_screen():
    table = Scripted()
    table.do("dice all", "check", "6")
    assert [entry.type for entry in story(table.crawl)[-1].entries] == ["roll"]
    assert len(story(table.crawl)) == 3
