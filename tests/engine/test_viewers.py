"""The player of one character sees what all players see, and speaks for that character alone."""

import pytest
from support.scripted import Scripted, two_rooms

from tenfoot import Refused
from tenfoot.crawl import do_line, locked_game
from tenfoot.engine.language.lines import read_line
from tenfoot.engine.language.sent import line_of
from tenfoot.model.orders import Tell
from tenfoot.model.viewer import PLAYERS, REFEREE, Viewer
from tenfoot.views.entries import log_of
from tenfoot.views.view_building import view_of

PARTY = '[[character]]\nname = "Ada"\nhp = 5\nstrength = 12\n[[character]]\nname = "Bo"\nhp = 5\nstrength = 9'


@pytest.fixture
def table():
    return Scripted(
        party=PARTY, dungeon=two_rooms(here='trap = [{ name = "pit", stock = "pit" }]', door="stuck = true")
    )


def player_of(table, name):
    with locked_game(table.crawl) as game:
        return Viewer(referee=False, character=next(one.id for one in game.state.party.members if one.name == name))


def say(table, viewer, line):
    return do_line(table.crawl, read_line(line), viewer)


def seen_by(table, viewer):
    with locked_game(table.crawl) as game:
        return view_of(game.situation(viewer), None), log_of(game.journal.records(0, game.journal.head), viewer)


def test_they_see_what_the_players_see(table):
    table.do("listen north", "wait 3", "timer flood 5")
    assert seen_by(table, player_of(table, "Bo")) == seen_by(table, PLAYERS) != seen_by(table, REFEREE)


def test_their_orders_are_their_own_characters(table):
    told = say(table, player_of(table, "Bo"), "listen north")
    assert [entry.details["who"] for entry in told if entry.type == "listened"] == ["Bo"]


@pytest.mark.parametrize("line", ["Ada: listen north", "everyone: listen north", "go north", "rest"])
def test_they_cannot_act_for_another_or_for_the_party(table, line):
    with pytest.raises(Refused) as refusal:
        say(table, player_of(table, "Bo"), line)
    assert refusal.value.code == "not_yours"


def test_they_answer_only_their_own_questions(table):
    table.do("dice players", "Ada: force north")
    with pytest.raises(Refused) as refusal:
        say(table, player_of(table, "Bo"), "1")
    assert refusal.value.code == "not_yours"
    assert "roll" in [entry.type for entry in say(table, player_of(table, "Ada"), "1")]


def test_what_is_told_to_one_of_them_reaches_nobody_else(table):
    do_line(table.crawl, line_of(Tell("You smell gas.", to="Ada")), REFEREE)
    viewers = (REFEREE, player_of(table, "Ada"), player_of(table, "Bo"), PLAYERS)
    assert ["gas" in seen_by(table, viewer)[1][-1].text for viewer in viewers] == [True, True, False, False]


def test_an_override_after_a_players_note_says_what_is_in_the_way():
    table = Scripted()
    table.do("force")
    do_line(table.crawl, read_line("note the hinge is loose"), Viewer(False, 1))
    assert "A player has given a line since" in table.refused("override force=1")
    assert table.do("undo", "override force=1").rolls("force")
