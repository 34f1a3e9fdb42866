"""Playing a key that has no exits entered."""

import pytest
from support.adventure import KEY
from support.scripted import Scripted

from tenfoot import Refused, simulate
from tenfoot.rulesets.layers import BUILT_IN


def exits(table):
    return [(way.kind, way.to) for way in table.view.place.exits]


def door(start, end, more=""):
    return f'[[passage]]\nfrom = "{start}"\nto = "{end}"\n{more}\n'


@pytest.mark.parametrize("rules", BUILT_IN)
def test_the_party_goes_to_any_room_and_the_way_is_remembered(rules):
    table = Scripted(rules, dungeon=KEY)
    assert "A pearl lies under a flagstone." in table.do("go 3").text
    table.do("go 4")
    assert exits(table) == [("stairs", "3")]
    assert [entry.details["room"] for entry in table.do("go 1").of("entered")] == ["3", "1"]
    table.do("go 4 by a new way")
    assert exits(table) == [("stairs", "3"), ("stairs", "1")]


def test_the_way_out_is_by_the_first_room():
    table = Scripted(dungeon=KEY)
    assert table.do("go 3", "go out").of("entered")[-1].details["room"] == "1"
    assert table.view.room is None


def test_its_monsters_are_met_on_entering():
    table = Scripted(dungeon=KEY)
    table.do("go 2")
    assert (table.view.encounter.number, table.view.encounter.monster) == (2, "goblin")


def test_a_door_that_was_just_forced_is_the_way_to_the_room_that_is_entered():
    table = Scripted(dungeon=KEY)
    table.do("force north", "go 3", force=1)
    assert [(way.name, way.door, way.to) for way in table.view.place.exits] == [("south", "open", "1")]
    table.do("go south")
    assert exits(table) == [("door", "3")]


def test_a_search_finds_what_is_entered_and_otherwise_leaves_it_to_the_book():
    table = Scripted(dungeon=KEY)
    assert not table.do("search", search=1).of("nothing_found")
    assert "Found: pearl" in table.do("go 3", "search", search=1).text


def test_entered_doors_are_not_walked_round_unless_the_referee_says_so():
    table = Scripted(dungeon=KEY + door(1, 2) + door(2, 3) + door(1, 4, "secret = true"))
    assert "rooms that the party has not seen" in table.refused("go 3")
    assert "has not found it" in table.refused("go 4")
    table.do("go 3 by a new way")
    assert table.view.room == "3"


def test_only_the_referee_of_a_partial_dungeon_makes_a_new_way():
    table = Scripted(dungeon=KEY)
    table.do("go 3", "go 4")
    assert "Only the referee" in table.refused("go A by a new way", role="player")
    assert "needs a referee" in table.refused("solo on")
    assert "Add a door" in Scripted(dungeon="sample").refused("go 9 by a new way")


def test_players_get_no_word_of_the_book():
    table = Scripted(dungeon=KEY)
    table.do("go 3", "search", "go 2", "end encounter", "go 4", search=6)
    seen = f"{table.log('player').text}{table.players_view}{table.players_map}"
    assert "room B" in seen
    for secret in ("Trapped", "Ambush", "Strongroom", "Sump", "trigger", "pearl", "casks", "Smugglers", "Salt"):
        assert secret not in seen


def test_a_playtest_asks_for_exits_and_then_follows_them(tmp_path):
    (path := tmp_path / "key.toml").write_text(KEY)
    with pytest.raises(Refused, match=r"to rooms 2, 3 and 4\. In the editor, add exits"):
        simulate(dungeon=path, runs=1)
    path.write_text(KEY + door(1, 3, "open = true") + door(3, 4, "open = true"))
    assert simulate(dungeon=path, runs=2).as_dict()["results"][0]["metrics"]["rooms"]["mean"] == 3


def test_the_party_may_come_in_by_any_room_and_that_is_then_a_way_out():
    table = Scripted(dungeon=KEY)
    table.do("leave", "return after 1 day to 3", "go 4")
    assert [entry.details["room"] for entry in table.do("go out").of("entered")] == ["3"]
    assert "Only the referee" in table.refused("return to A", role="player")
    mapped = Scripted(dungeon="sample")
    mapped.do("leave")
    assert "no way in" in mapped.refused("return to 9")
