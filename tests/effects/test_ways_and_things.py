"""Effects on doors and things, one-way ways, a trap's own chance, and timers that belong to a room."""

import pytest
from support import BUILT_IN, rule
from support.effects import ARCH, SAYS, feature, lever, third_room
from support.offered import offers
from support.scripted import Scripted, two_rooms

cases = pytest.mark.parametrize
STATUE = feature(
    '{ do = "reveal", what = "lever" }', "examine", name="statue", more='text = "It stands proud of the wall."'
)
HIDDEN_LEVER = feature(SAYS, more="hidden = true")
SLIDE = 'kind = "opening"\none_way = true'


@cases("rules", BUILT_IN)
@cases("verb", ["examine", "search"])
def test_a_lever_behind_a_statue_is_found_by_looking_there_whatever_the_dice(rules, verb):
    table = Scripted(rules, dungeon=two_rooms(here=STATUE + HIDDEN_LEVER))
    assert "lever" not in table.log("player").text + repr(table.players_view)
    told = table.do(f"{verb} statue", role="player")
    assert "stands proud" in told.text
    assert "nothing" not in told.text.lower()
    assert "Click." in table.do("use lever", role="player").text
    table.do("undo 2")
    assert "lever" not in repr(table.players_view)


def test_examining_a_feature_takes_no_turn_and_does_not_work_it():
    table = lever(SAYS)
    assert "Click" not in table.do("examine lever").text
    assert table.view.turn == 0


@cases(
    ("on", "line"), [("open", "take idol"), ("use", "use idol"), ("examine", "examine idol"), ("search", "search idol")]
)
def test_a_thing_has_effects_of_its_own(on, line):
    here = f'item = [{{ name = "idol", on = "{on}", once = true, effects = [{SAYS}] }}, {{ name = "cup" }}]'
    table = Scripted("minimal", dungeon=two_rooms(here=here))
    assert "Click" not in table.do(line.replace("idol", "cup")).text
    assert "Click" in table.do(line).text
    assert on == "open" or "Click" not in table.do(line).text


@cases(("on", "once", "clicks"), [("open", "false", 2), ("open", "true", 1), ("pass", "false", 3), ("pass", "true", 1)])
def test_a_door_has_effects_from_either_side(on, once, clicks):
    table = Scripted("minimal", dungeon=two_rooms(door=f'on = "{on}"\nonce = {once}\neffects = [{SAYS}]'))
    assert table.do("go north", "close south", "go south", "go north").text.count("Click") == clicks


@cases("beyond", ["2", "outside"])
def test_an_archway_may_be_a_teleporter(beyond):
    dungeon = two_rooms(door=f'{ARCH}\neffects = [{{ do = "move", room = "3" }}]') + third_room()
    table = Scripted(dungeon=dungeon.replace('to = "2"', f'to = "{beyond}"'))
    table.do("go north")
    assert (table.view.room, table.view.explored) == ("3", ["1", "3"])


@cases("rules", BUILT_IN)
def test_a_one_way_passage_is_no_way_back(rules):
    table = Scripted(rules, dungeon=two_rooms(door=SLIDE))
    assert "no way back" in table.do("go north", encounter=6).text
    assert table.view.place.exits == []
    for line in ("go south", "go back", "go 1", "go out"):
        table.refused(line)
    assert table.view.room == "2"


def test_players_cannot_tell_a_way_is_one_way_nor_see_it_from_its_far_end():
    def seen(door, start):
        table = Scripted(
            dungeon=two_rooms(door=door).replace('start = "1"', f'start = "{start}"') + third_room("", ARCH)
        )
        return table.players_view, table.players_map, table.log("player")

    assert seen(SLIDE, "1") == seen('kind = "opening"', "1")
    assert seen(SLIDE, "2") == seen("secret = true", "2")


@rule(*(f"{rules}/traps.trigger" for rules in BUILT_IN))
@cases("rules", BUILT_IN)
@cases(("roll", "fires"), [(4, True), (5, False)])
def test_a_trap_may_have_its_own_chance(rules, roll, fires):
    table = Scripted(rules, dungeon=two_rooms(here=f'trap = [{{ name = "wire", chance = 4, effects = [{SAYS}] }}]'))
    assert ("Click" in table.do("spring wire", trigger=roll).text) is fires


FLOOD = """{ do = "timer", name = "flood", turns = 1, times = 3, room = "1", effects = [
    { do = "harm", damage = "1", everyone = true }, { do = "shut", passage = "vault" }] }"""


def test_a_flood_rises_each_turn_and_harms_only_those_in_its_room():
    table = lever(FLOOD, "minimal", door='id = "vault"\nopen = true')
    table.do("use lever", "wait")
    assert table.sheet("Bran")["hp"] == 19
    table.do("set north open", "set room 2", "wait")
    assert (table.sheet("Bran")["hp"], table.view.place.exits[0].door) == (19, "shut")
    table.do("set room 1", "wait", "wait")
    assert (table.sheet("Bran")["hp"], table.view.timers) == (18, [])


def test_a_party_that_slid_out_comes_back_by_the_way_in():
    chute = f'[[passage]]\nfrom = "2"\nto = "outside"\nside = "down"\n{SLIDE}'
    table = Scripted(dungeon=two_rooms(door=ARCH) + chute)
    table.do("go north", "go down", "return")
    assert table.view.room == "1"


def test_after_a_slide_the_way_to_flee_is_among_the_first_offered():
    table = Scripted(dungeon=two_rooms(door=SLIDE) + third_room("", ARCH))
    table.do("go north", "encounter 1 orc")
    assert "flee east" in [offer.line for offer in offers(table.crawl) if offer.likely]


def test_what_is_given_may_be_money():
    table = lever('{ do = "give", gear = "50 gp" }')
    table.do("use lever")
    assert (table.view.worth, "gp" in table.sheet("Bran")["gear"]) == (50, False)
