"""Monsters that players are not told of, or are told of as something else."""

import pytest
from support.scripted import Scripted, two_rooms

from tenfoot.playtest.planning import plan_of_game

cases = pytest.mark.parametrize
ORC = '{ monster = "orc" }'
WORM = '{ monster = "giant worm", hidden = true }'
STATS = 'stats = "AC 5 [14], HD 4, hp 60, Att 1 × bite (1), ML 12"'
WEREWOLF = f'{{ monster = "werewolf", disguise = "a human", {STATS} }}'


def beyond(*groups, rules="old-school"):
    return Scripted(rules, dungeon=two_rooms(beyond=f"occupants = [{', '.join(groups)}]"))


def for_players(table):
    return f"{table.log('player').text} {table.players_view}"


def test_a_disguised_monster_cannot_be_told_from_what_it_seems():
    tables = beyond(ORC, WEREWOLF), beyond(ORC, f'{{ monster = "human", {STATS} }}')
    for line in ("go north", "fight", "end encounter peace", "go south", "go north"):
        for table in tables:
            table.do(line)
        assert for_players(tables[0]) == for_players(tables[1])
    assert "1 orc and 1 human" in for_players(tables[0])


@cases("line", ["reveal werewolf", "reveal human", "set disguise off for group 2"])
def test_revealing_a_disguise_renames_the_foe_and_lasts(line):
    table = beyond(ORC, WEREWOLF)
    table.do("go north", "harm werewolf 7")
    assert table.view.encounter.groups[1].disguise == "human"
    table.do(line)
    assert "what it faces: 1 orc and 1 werewolf." in for_players(table)
    assert table.view.encounter.foes["the werewolf"]["hp"] == 53
    table.do("cancel encounter", "go south", "go north")
    assert table.players_view.encounter.title == "1 orc and 1 werewolf"


def test_a_disguise_is_set_in_an_encounter_and_outlasts_a_correction():
    table = Scripted()
    table.do("encounter 2 werewolves", "set disguise old women", "encounter 3 werewolves")
    assert table.players_view.encounter.title == "3 old women"
    assert "no encounter" in Scripted().refused("set disguise human")


def test_a_hidden_group_is_as_if_absent_until_it_is_revealed():
    table, empty = beyond(WORM), beyond()
    for one in (table, empty):
        one.do("listen north", "go north", "search", "wait")
    assert for_players(table) == for_players(empty)
    assert table.view.place.hidden_monsters == ["giant worm"]
    assert "reveal giant worm" in table.refused("reveal")
    assert "Only the referee" in table.refused("reveal giant worm", role="player")
    table.do("reveal giant worm")
    assert (table.players_view.encounter.title, table.view.place.hidden_monsters) == ("1 giant worm", [])


def test_a_hidden_group_joins_an_encounter_or_comes_after_it():
    table = beyond(ORC, WORM)
    table.do("go north")
    assert "worm" not in for_players(table)
    assert "More come: 1 giant worm" in table.do("reveal giant worm").text
    table.do("undo", "end encounter won", "reveal giant worm")
    assert table.view.encounter.title == "1 giant worm"


def test_with_no_referee_the_hidden_are_met_and_a_fight_ends_a_disguise():
    table = beyond(WORM, WEREWOLF)
    (room,) = (room for room in plan_of_game(table.crawl._game).dungeon.rooms if room.groups)
    assert (room.groups[0].hidden, room.groups[0].ambush) == (False, True)
    table.do("solo on")
    table.do("go north", role="player")
    assert table.players_view.encounter.title == "1 giant worm and 1 human"
    table.do("fight", role="player")
    assert "1 werewolf" in for_players(table)


def test_a_party_that_cannot_see_to_fight_learns_nothing_by_fighting():
    table = Scripted("classic", party='[[character]]\nname = "Bran"\nclass = "fighter"\nhp = 90\ngear = { torch = 1 }')
    table.do("douse")
    assert "Bran cannot see to attack" in table.do("encounter 2 gargoyles", "fight", "harm gargoyle 2 1").text
    assert "gargoyle" not in for_players(table)
    table.do("relight")
    assert list(table.players_view.encounter.foes) == ["gargoyle 1", "gargoyle 2"]


def test_players_are_not_told_how_far_an_unwalked_passage_goes():
    table = Scripted("classic", dungeon=two_rooms(door="open = true", feet=900))
    assert "feet to the next room" in table.do("go north", encounter=1).text
    assert "Stopped by an encounter: the way goes on." in for_players(table)
