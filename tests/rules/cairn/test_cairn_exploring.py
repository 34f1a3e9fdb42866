"""Cairn's turn, its die of events, its lights and its rests."""

import pytest
from support import rule
from support.effects import ARCH, groups, table_of, third_room
from support.scripted import Scripted, two_rooms

from tenfoot.rulesets.describe import rule_texts
from tenfoot.rulesets.loading import load_rules

PIT = 'trap = [{ name = "pit", stock = "pit" }]'


def crawl(**options):
    return Scripted("cairn", **options)


def event(table, face, /, **totals):
    return table.do("check", encounter=face, **totals)


def fatigue(table):
    return {one.figures["fatigue"] for one in table.view.characters}


def burning(table):
    return [light.name for light in table.view.lights if light.lit]


def stock(table, gear):
    return sum(one.gear.get(gear, 0) for one in table.view.characters)


@rule("cairn/turn.length")
def test_a_turn_has_no_stated_length():
    assert "A turn has no stated length" in rule_texts(load_rules("cairn"))["turn"]["turn.length"]


@rule("cairn/move.pace")
def test_the_party_moves_40_feet_a_turn_or_three_times_as_far():
    walking, rushing = crawl(), crawl()
    walking.do("go 120 feet")
    rushing.do("pace rushing", "go 120 feet")
    assert (walking.view.turn, rushing.view.turn) == (3, 1)


@rule("cairn/move.pace")
@pytest.mark.parametrize(("move", "turns"), [("go 30 feet", 3), ("run 90 feet", 5)])
def test_only_a_party_that_does_not_rush_can_act_in_the_turn_of_its_move(move, turns):
    table = crawl()
    table.do(*[move, "search"] * 3)
    assert table.view.turn == turns


@rule("cairn/encounter.roll")
def test_the_die_is_rolled_for_each_turn_after_the_first_in_one_place():
    table = crawl(dungeon=two_rooms(door=ARCH))
    rolls = [len(table.do(line).rolls("encounter")) for line in ("wait", "wait", "search", "go north", "wait", "wait")]
    assert rolls == [0, 1, 1, 0, 0, 1]


@rule("cairn/encounter.roll")
def test_moving_at_the_normal_pace_rolls_nothing():
    assert not crawl().do("go 400 feet").rolls("encounter")


@rule("cairn/encounter.roll")
def test_the_die_is_rolled_once_for_each_turn_of_rushing():
    assert len(crawl().do("pace rushing", "go 360 feet").rolls("encounter")) == 3
    table = crawl(dungeon=two_rooms(door=ARCH) + third_room(door=ARCH))
    assert [len(table.do(line).rolls("encounter")) for line in ("run north", "run east", "wait")] == [1, 0, 0]


@rule("cairn/encounter.roll")
@pytest.mark.parametrize("beyond", ["level = 2", 'table = "deep"'])
def test_the_die_is_rolled_on_first_entering_a_level_or_a_zone(beyond):
    table = crawl(dungeon=two_rooms(door=ARCH, beyond=beyond) + table_of("deep", 'monster = "rat"', 'monster = "bat"'))
    assert [len(table.do(line).rolls("encounter")) for line in ("go north", "go south", "go north")] == [1, 0, 0]


@rule("cairn/encounter.roll")
def test_the_die_is_a_d6_and_is_rolled_at_a_loud_noise():
    assert [roll.details["dice"] for roll in crawl().do("noise").rolls("encounter")] == ["d6"]


@rule("cairn/encounter.roll")
def test_a_1_is_an_encounter():
    assert event(crawl(), 1).of("encounter")


@rule("cairn/encounter.signs")
def test_a_2_is_a_sign():
    table = crawl(dungeon='table = "here"\n' + two_rooms() + table_of("here", 'monster = "rat"', 'monster = "bat"'))
    told = event(table, 2, monster=[2])
    assert told.of("signs")
    assert not told.of("encounter")
    event(table, 1, monster=[])
    assert groups(table) == [(1, "bat")]


@rule("cairn/encounter.roll")
def test_on_a_3_the_surroundings_change():
    assert event(crawl(), 3, table=6).public[-1].text == "Every small sound stops at once."


@rule("cairn/encounter.roll")
def test_on_a_4_a_light_goes_out_or_else_a_spell():
    table = crawl(party="none")
    table.do("cast ward for 30 turns")
    event(table, 4)
    table.do("yes", encounter=4)  # The save against panic is on paper.
    assert (burning(table), len(table.view.timers)) == ([], 1)
    event(table, 4)
    assert not table.view.timers


@rule("cairn/encounter.roll")
def test_on_a_5_the_party_may_rest_and_roll_again():
    table = crawl()
    event(table, 5)
    told = table.do("choose rest", encounter=[5, 3])
    assert told.of("rested")
    assert [roll.details["total"] for roll in told.rolls("encounter")] == [3]
    assert (table.view.turn, fatigue(table)) == (1, {0})


@rule("cairn/encounter.roll")
def test_on_a_5_the_party_may_take_a_fatigue():
    table = crawl()
    event(table, 5)
    table.do("choose take a fatigue", encounter=5)
    assert (table.view.turn, fatigue(table)) == (0, {1})


@rule("cairn/encounter.roll")
def test_on_a_5_each_may_eat_a_ration():
    table = crawl()
    before = stock(table, "provision")
    event(table, 5)
    table.do("choose eat a ration", encounter=5)
    assert (before - stock(table, "provision"), fatigue(table)) == (len(table.view.characters), {0})


@rule("cairn/encounter.roll")
def test_a_6_is_nothing():
    table = crawl()
    before = table.players_view
    assert not event(table, 6).public
    assert table.players_view == before


@rule("cairn/light.sources")
def test_light_has_no_timer():
    table = crawl()
    table.do("wait 100")
    assert burning(table) == ["torch"]


@rule("cairn/light.uses")
@pytest.mark.parametrize(("light", "fuel", "times"), [("torch", "torch", 3), ("lantern", "oil", 6)])
def test_a_torch_can_be_lit_3_times_and_a_lantern_6_times_a_can(light, fuel, times):
    table = crawl()
    bearer = table.view.characters[0].name
    table.do("cancel torch", f"give {bearer} 1 lantern", f"give {bearer} 2 oil")
    before, used = stock(table, fuel), []
    for _ in range(times + 1):
        table.do(f"light {light}")
        used.append(before - stock(table, fuel))
        event(table, 4)
    assert used == [1] * times + [2]


@rule("cairn/trigger.panic")
def test_in_the_dark_those_who_fail_a_save_panic_until_there_is_light():
    table = crawl()
    others = len(table.view.characters) - 1
    table.do("douse", save=[20] + [1] * others)
    assert [list(one.conditions) for one in table.view.characters] == [["panicked"]] + [[]] * others
    table.do("light")
    assert not any(one.conditions for one in table.view.characters)


@rule("cairn/traps.room.search", "cairn/doors.secret")
@pytest.mark.parametrize(
    ("dungeon", "line"), [(two_rooms(here=PIT), "search"), (two_rooms(door="secret = true"), "search north wall")]
)
def test_searching_one_spot_takes_a_turn_and_no_roll(dungeon, line):
    table = crawl(dungeon=dungeon)
    told = table.do(line)
    assert told.of("found")
    assert (told.of("roll"), table.view.turn) == ([], 1)


@rule("cairn/doors.secret")
def test_a_sweep_of_the_walls_takes_a_turn_for_each():
    table = crawl(dungeon=two_rooms())
    table.do("search walls")
    assert table.view.turn == 4


@rule("cairn/traps.trigger")
@pytest.mark.parametrize(("roll", "sprung"), [(2, True), (3, False)])
def test_the_unwary_spring_a_trap_on_2_in_6(roll, sprung):
    told = crawl(dungeon=two_rooms(here=PIT, door=ARCH)).do("go north", trigger=roll)
    assert {one.details["dice"] for one in told.rolls("trigger")} == {"d6"}
    assert bool(told.of("trap_fired")) is sprung


@rule("cairn/rest.recover")
def test_a_rest_takes_a_turn_and_clears_no_fatigue():
    table = crawl()
    event(table, 5)
    table.do("choose take a fatigue", encounter=5)
    assert table.do("rest").of("rested")
    assert (table.view.turn, fatigue(table)) == (1, {1})


@rule("cairn/rest.recover")
@pytest.mark.parametrize(("here", "first"), [("", "douse"), ('hazard = { text = "a greasy ledge" }', "look")])
def test_a_rest_needs_light_and_safety(here, first):
    assert not crawl(dungeon=two_rooms(here=here)).do(first, "rest").of("rested")


@rule("cairn/encounter.reaction")
@pytest.mark.parametrize(
    ("rolls", "stance"), [([2], "hostile"), ([3, 5], "wary"), ([6, 8], "curious"), ([9, 11], "kind"), ([12], "helpful")]
)
def test_reaction_is_on_2d6(rolls, stance):
    for roll in rolls:
        table = crawl()
        told = table.do("encounter 2 orcs", reaction=roll, surprise=6)
        assert told.rolls("reaction")[0].details["dice"] == "2d6"
        assert table.view.encounter.stance == stance
