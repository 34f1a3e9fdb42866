"""What a referee naturally types does what they would expect, or is refused with a pointer."""

import pytest
from support.scripted import Scripted

from tenfoot import BadFile


def test_treasure_stays_with_the_party_as_members_come_die_and_go():
    table = Scripted(party="none")
    for line in ("take 300 gp", "add Thorin", "add Mira", "set Thorin dead", "remove Mira", "add Pod", "remove Thorin"):
        table.do(line)
        assert table.view.coins == 300, line
    table.do("take 20 sp", "leave", "return after 2 days")
    assert table.view.coins == 320


def test_several_things_can_be_priced_each():
    assert "worth 150 gp" in Scripted().do("take 3 gems worth 50 each").text


@pytest.mark.parametrize(
    ("rules", "figure", "value"),
    [("classic", "hp", 1), ("dan-rulez", "stamina", 1), ("brighter-worlds", "strength", 4)],
)
def test_someone_brought_back_has_enough_to_stand_on(rules, figure, value):
    table = Scripted(rules)
    table.do("harm Ada 90", "set Ada alive")
    assert (table.sheet("Ada")["status"], table.sheet("Ada")[figure]) == ("well", value)


def test_a_sheet_can_be_given_without_equals_signs():
    table = Scripted()
    table.do("add character Edda dwarf level 2 hp 11")
    assert {"calling": "dwarf", "level": 2, "hp": 11}.items() <= table.sheet("Edda").items()


@pytest.mark.parametrize(
    ("line", "pointer"),
    [
        ("add 3 torches", "give"),
        ("set Cora hp +2", "heal Cora 2"),
        ("Ada picks the lock", "colon"),
        ("force box", "take"),
    ],
)
def test_a_line_that_could_be_misread_is_refused_with_a_pointer(line, pointer):
    assert pointer in Scripted(dungeon="sample").refused(line)


def test_with_no_map_a_door_that_was_only_listened_at_can_turn_out_to_be_locked():
    assert Scripted("classic").do("listen north", "pick north", pick=1).of("door_unlocked")


def test_with_no_map_a_move_can_have_a_side_and_a_distance_or_a_room_number():
    table = Scripted()
    table.do("go north 60 feet")
    assert (table.view.turn, table.view.feet_left, table.view.place.exits[0].name) == (0, 60, "south")
    table.do("go to room 4")
    assert table.view.room == "4"


def test_gear_changes_hands():
    table = Scripted()
    table.do("Cora: give 2 oil to Dov", role="player")
    assert (table.sheet("Cora")["gear"]["oil"], table.sheet("Dov")["gear"]["oil"]) == (1, 3)


def test_an_awaited_roll_says_whose_it_is_and_can_be_left_to_the_engine():
    table = Scripted()
    table.do("dice all", "encounter 2 orcs", "7")
    assert "the party" in table.view.asking.text
    assert table.do("roll").rolls("surprise")[0].details["by"] == "engine"


def test_a_player_cannot_fix_a_roll_from_inside_a_line():
    assert "referee" in Scripted().refused("wait 2 --roll encounter=6", role="player")


@pytest.mark.parametrize(
    ("house", "pointer"),
    [
        ('[tables.wandring]\nrows = ["Bats", "Rats"]', "Did you mean wandering"),
        ("[session]\nlantern = 24", r"belongs under \[light\]"),
        ("[doors]\npick = 30", '"30%"'),
    ],
)
def test_a_slip_in_house_rules_points_to_its_mend(house, pointer):
    with pytest.raises(BadFile, match=pointer):
        Scripted(house=house)
