"""What time away does to a dungeon."""

import pytest
from support import rule
from support.campaigns import CRYPT, clear_the_crypt
from support.players import EVENING
from support.scripted import Scripted

from tenfoot import map_svg
from tenfoot.crawl import locked_game
from tenfoot.web.pages import frame_of
from tenfoot.web.screen_model import Screen, ScreenModel

pytestmark = rule("every/site.restock")


def cleared(rules="classic", house="[doors]\nswing_shut = false"):
    return clear_the_crypt(Scripted(rules, dungeon=CRYPT, house=house))


def proposed():
    table = cleared()
    table.do("town 7 days", restock=1, monster=2)
    return table


def rows(table):
    due = table.view.restocking
    return [*((row.room, row.monsters) for row in due.rooms), *(row.between for row in due.doors)] if due else []


def met_in(table, room):
    table.do(f"set room {room}")
    met = table.view.encounter
    table.do(*(["cancel encounter"] if met else []))
    return met and met.monster


@pytest.mark.parametrize(
    ("days", "rolls", "refilled"), [(6, [], []), (7, [2, 1, 3], ["3"]), (14, [2, 1, 2, 2, 3, 3], ["2"])]
)
def test_each_cleared_room_is_refilled_on_one_in_six_a_week(days, rolls, refilled):
    table = cleared()
    told = table.do(f"town {days} days", restock=rolls, monster=2)
    assert [roll.details["total"] for roll in told.rolls("restock")] == rolls
    assert [room for room, _ in rows(table)] == refilled


def test_short_absences_add_up_and_so_does_time_in_another_dungeon():
    table = cleared()
    table.do("town 3 days", "visit unmapped Barrow in 1 day", "town 2 days", restock=1)
    assert rows(table) == []
    table.do("visit dungeon 1", restock=1, monster=2)
    assert rows(table) == [("2", "2 goblins"), ("3", "1d4 skeletons"), "1 to 2"]


def test_nothing_changes_until_the_referee_accepts_and_never_in_the_partys_room():
    table = cleared()
    told = table.do("return after 7 days", restock=1, monster=2)
    assert "Room 3: 1d4 skeletons." in told.text
    assert met_in(table, 3) is None
    assert "own room waits" in table.do("restock").text
    assert (table.view.encounter, rows(table)) == (None, [("3", "1d4 skeletons")])
    assert met_in(table, 2) == "goblin"
    table.do("restock")
    assert (met_in(table, 3), table.do("restock").text) == ("skeleton", "No restocking is due.")


def test_the_way_back_in_can_accept_it():
    table = proposed()
    table.do("restock and return")
    assert [way.door for way in table.view.place.exits if way.name == "north"] == ["shut"]
    table.do("undo")
    assert len(rows(table)) == 3


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("restock without 2", [("3", "1d4 skeletons"), "1 to 2"]),
        ("restock room 3 with 1 troll and 2d4 rats", [("2", "2 goblins"), ("3", "1 troll and 2d4 rats"), "1 to 2"]),
        ("restock without door 2 to 1", [("2", "2 goblins"), ("3", "1d4 skeletons")]),
        ("restock without doors", [("2", "2 goblins"), ("3", "1d4 skeletons")]),
        ("restock none", []),
    ],
)
def test_the_referee_may_change_it(line, left):
    table = proposed()
    table.do(line)
    assert rows(table) == left


def test_a_lair_that_was_wiped_out_sends_no_patrols_until_it_is_refilled():
    table = cleared()
    table.do("return after 7 days", restock=1)
    assert not table.do("encounter", monster=1).of("encounter")
    assert table.do("restock", "encounter", monster=1).of("encounter")


def test_a_lair_that_was_emptied_abroad_is_refilled_too():
    table = Scripted("classic", dungeon=CRYPT)
    table.do("encounter", "end encounter won", "encounter", "end encounter won", "leave", monster=1)
    table.do("town 7 days", "restock and return", restock=1)
    assert met_in(table, 2) == "goblin"


def test_the_numbers_are_settings_and_real_dice_are_not_asked_for():
    table = cleared(house="[restocking]\ndays = 2\nchance = 8\ndie = 8\ndoors = 0")
    table.do("dice all", "town 2 days")
    assert (table.view.asking, [room for room, _ in rows(table)]) == (None, ["2", "3"])
    table.do("restock none", "set restocking.days 0", "town 30 days")
    assert rows(table) == []


def test_in_solo_it_happens_unseen():
    table = cleared()
    told = table.do("solo on") + table.do("return after 7 days", role="player", restock=1)
    assert "estock" not in " ".join(entry.text for entry in told)
    assert (rows(table), met_in(table, 2)) == ([], "goblin")


def players_get(table):
    with locked_game(table.crawl) as game:
        frame = frame_of("players", ScreenModel(game, Screen("players"), EVENING))
    return table.players_view, table.log("player"), map_svg(table.crawl, "player"), frame


def test_players_learn_nothing_until_they_meet_it():
    restocked, unchanged = cleared(), cleared()
    restocked.do("town 7 days", restock=1)
    unchanged.do("town 7 days", restock=6)
    assert players_get(restocked) == players_get(unchanged)
    restocked.do("restock 3 with 1 troll", "restock")
    assert players_get(restocked) == players_get(unchanged)
    assert restocked.refused("restock list", role="player") == unchanged.refused("restock list", role="player")
