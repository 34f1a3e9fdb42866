"""The end of the log, grouped by line."""

import pytest
from support.adventure import KEY, edit
from support.offered import story
from support.players import random_play
from support.scripted import Scripted

from tenfoot import Crawl
from tenfoot.model.edits import RevisePart
from tenfoot.views.story import sentences_of, with_quiet_turns_joined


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


def told_as(beat):
    return [(one.entry.type, one.turns, [roll.name for roll in one.rolls]) for one in sentences_of(beat)]


def test_rolls_go_behind_what_they_led_to_and_a_turn_gets_no_line_of_its_own():
    table = Scripted("classic")
    table.do("wait", "search", search=6)
    *_, searched, result = told_as(story(table.crawl)[-1])
    assert (searched, result[1:]) == (("searched", [], []), ([2], ["search#1", "encounter#1"]))


def test_turns_in_which_nothing_happens_are_one_sentence_however_they_were_tapped():
    table = Scripted("classic")
    table.do("wait", "wait", "wait", "roll d6")
    _, waited, rolled = with_quiet_turns_joined(story(table.crawl))
    assert told_as(waited) == [("turn", [1, 2, 3], ["encounter#1"])]
    assert told_as(rolled) == [("roll", [], ["roll#1"])]


def test_a_roll_is_named_by_its_place_in_the_whole_line_however_little_is_shown():
    table = Scripted("classic", house="light.tracked = false\nrest.every = 0")
    table.do("wait 20")
    (shown,) = sentences_of(story(table.crawl, most=3)[-1])[-1].rolls
    assert shown.name == "encounter#10"


def test_a_note_between_a_question_and_its_answer_does_not_split_the_line():
    table = Scripted()
    table.do("dice all", "check", "note hm", "6", "note after")
    assert [[entry.type for entry in beat.entries] for beat in story(table.crawl)[-2:]] == [["note", "roll"], ["note"]]


def test_edits_in_a_row_are_one_sentence():
    table = Scripted(dungeon=KEY)
    for room in "123":
        edit(table.crawl, RevisePart(("room", room), {"heading": "Cellar"}))
    table.do("wait")
    _, edited, _ = with_quiet_turns_joined(story(table.crawl))
    (told,) = sentences_of(edited)
    assert [one.details["summary"][-1] for one in (*told.earlier_edits, told.entry)] == ["1", "2", "3"]
