"""Real dice, questions and overrides."""

import pytest

from tenfoot import Crawl, Refused


def rolls(entries):
    return [(e.details["for"], e.details["total"], e.details["by"]) for e in entries if e.type == "roll"]


def test_with_all_dice_asked_for_the_line_goes_on_after_each_answer():
    crawl = Crawl.new(seed=1)
    crawl.do("dice all")
    assert [entry.type for entry in crawl.do("wait 4")] == ["turn", "turn", "question"]
    assert (crawl.view().turn, crawl.view().asking.dice) == (2, "d6")
    assert crawl.view("player").asking is None
    assert rolls(crawl.do("5")) == [("encounter", 5, "hand")]
    crawl.do("3")
    assert (crawl.view().turn, crawl.view().asking) == (4, None)
    assert rolls(crawl.log()) == [("encounter", 5, "hand"), ("encounter", 3, "hand")]


def test_players_roll_their_open_rolls_and_the_engine_keeps_the_secret_ones():
    crawl = Crawl.new(seed=1)
    crawl.do("dice players")
    assert [by for _, _, by in rolls(crawl.do("search traps"))] == ["engine"]
    crawl.do("force")
    assert crawl.view("player").asking.who == "Bran"
    assert rolls(crawl.do("2", role="player")) == [("force", 2, "hand")]


@pytest.mark.parametrize("line", ["wait", "yes", "21", "0", "rules classic"])
def test_while_a_roll_is_awaited_anything_but_a_possible_total_is_refused(line):
    crawl = Crawl.new(seed=1)
    for earlier in ("dice players", "force"):
        crawl.do(earlier)
    before = crawl.view(), crawl.log()
    with pytest.raises(Refused):
        crawl.do(line)
    assert (crawl.view(), crawl.log()) == before


def test_a_note_and_undo_are_taken_while_a_question_waits():
    crawl = Crawl.new(seed=1)
    for line in ("dice players", "force", "note fetching the dice", "1"):
        crawl.do(line)
    assert [entry.type for entry in crawl.log()].count("door_opened") == 1
    crawl.undo()
    assert crawl.view().asking.dice == "d20"
    crawl.do("undo 2")
    assert crawl.view().asking is None


def test_a_fixed_roll_is_kept_with_the_question_and_the_line_ends_with_that_step():
    crawl = Crawl.new("dan-rulez", seed=1)
    crawl.do("wait 9", rolls={"luck": 2})
    answered = crawl.do("yes")
    assert rolls(answered) == [("luck", 2, "hand")]
    assert (crawl.view().turn, answered[-1].text) == (6, "Stopped by a question: 3 turns left.")


def test_a_player_cannot_answer_for_the_referee():
    crawl = Crawl.new(seed=1)
    for line in ("dice all", "wait 2"):
        crawl.do(line)
    for line in ("1", "wait"):
        with pytest.raises(Refused) as refusal:
            crawl.do(line, role="player")
        assert "encounter" not in str(refusal.value)


def test_override_plays_the_last_line_again_with_the_referees_roll():
    crawl = Crawl.new(seed=1)
    crawl.do("wait 3 --roll encounter=1")
    assert crawl.view().encounter
    crawl.do("override encounter=6")
    assert (crawl.view().turn, crawl.view().encounter) == (3, None)
    assert rolls(crawl.log()) == [("encounter", 6, "hand")]


@pytest.mark.parametrize("line", ["override encounter=7", "override force=3", "override encuonter=1"])
def test_a_bad_override_leaves_the_last_line_standing(line):
    crawl = Crawl.new(seed=1)
    crawl.do("wait 2")
    before = crawl.view(), crawl.log()
    with pytest.raises(Refused):
        crawl.do(line)
    assert (crawl.view(), crawl.log()) == before


def test_override_can_change_one_roll_of_several():
    crawl = Crawl.new(seed=1)
    crawl.do("wait 6", rolls={"encounter": 6})
    assert rolls(crawl.do("override encounter#2=4")) == [("encounter", total, "hand") for total in (6, 4, 6)]


def test_a_line_refused_after_an_answer_costs_nothing_more_and_tells_players_nothing():
    crawl = Crawl.new(dungeon="sample", seed=1)
    for line in ("timer ambush 5 secret", "dice players", "test strength; cancel ambsh", "5"):
        crawl.do(line)
    assert "ambush" not in " ".join(entry.text for entry in crawl.log("player"))
    for line in ("test strength; cast knock on up", "5"):
        crawl.do(line)
    assert (crawl.view().asking, crawl.view().characters[3].figures["slots"]) == (None, 3)


def test_a_players_line_never_waits_on_the_referees_dice_and_cannot_be_taken_back_by_them():
    crawl = Crawl.new(seed=1)
    crawl.do("dice all")
    crawl.do("search traps", role="player")
    assert (crawl.view().asking, crawl.view().turn) == (None, 1)
    with pytest.raises(Refused, match="Only the referee"):
        crawl.do("undo", role="player")
