"""The hazard die and its three paces."""

import pytest
from support import rule
from support.effects import groups, table_of
from support.scripted import Scripted, two_rooms

ARCH = 'kind = "archway"'
WANDERERS = 'table = "here"\n' + two_rooms(door=ARCH) + table_of("here", 'monster = "rat"', 'monster = "bat"')
ROOM_3 = '[[room]]\nid = "3"\n[[passage]]\nfrom = "2"\nto = "3"\nside = "north"\nkind = "archway"\nfeet = 10\n'
TRAPPED = two_rooms(door=ARCH, beyond='trap = [{ name = "pit", stock = "pit" }]') + ROOM_3


def crawl(**options):
    return Scripted("hazard-die", **options)


def health(table):
    return [one.figures["hp"] for one in table.view.characters]


@rule("hazard-die/encounter.roll")
@pytest.mark.parametrize("line", ["wait", "search", "rest", "go"])
def test_a_d6_ends_every_turn_and_a_6_is_nothing(line):
    told = crawl().do(line, line, encounter=[6, 6])
    assert [roll.details["dice"] for roll in told.rolls("encounter")] == ["d6", "d6"]
    assert told[-1] == told.rolls("encounter")[-1]


@rule("hazard-die/encounter.roll")
def test_a_1_is_an_encounter():
    assert crawl().do("wait", encounter=1).of("encounter")


@rule("hazard-die/encounter.roll")
def test_after_a_2_each_takes_1_damage_unless_the_next_turn_is_a_rest():
    pressing_on, resting = crawl(), crawl()
    fresh = health(resting)
    assert pressing_on.do("wait 3", encounter=2).of("stopped")
    assert health(pressing_on) == fresh
    pressing_on.do("go")
    assert health(pressing_on) == [hp - 1 for hp in fresh]
    resting.do("wait", encounter=2)
    resting.do("rest", "wait 3")
    assert health(resting) == fresh


@rule("hazard-die/encounter.roll")
def test_a_2_is_ignored_while_resting():
    table = crawl()
    fresh = health(table)
    assert not table.do("rest", encounter=2).of("timer_set")
    table.do("wait 3")
    assert health(table) == fresh


@rule("hazard-die/encounter.roll", "hazard-die/light.sources")
def test_on_a_3_torches_burn_out_and_lanterns_do_not():
    table = crawl(party="none")
    table.do("light torch", "light lantern", "wait 10")
    assert [light.name for light in table.view.lights] == ["torch", "torch 2", "lantern"]
    table.do("wait", encounter=3)
    assert [light.name for light in table.view.lights] == ["lantern"]


@rule("hazard-die/encounter.roll")
def test_on_a_4_the_surroundings_shift():
    assert crawl().do("wait", encounter=4, table=3).public[-1].text == "Somewhere behind, a door bangs."


@rule("hazard-die/encounter.signs")
def test_on_a_5_the_creature_is_rolled_now_and_is_the_next_one_met():
    table = crawl(dungeon=WANDERERS)
    told = table.do("wait", encounter=5, monster=[2])
    assert told.of("signs")
    assert "bat" in told.text
    assert "bat" not in table.log("player").text
    assert not table.do("wait 30", "go north").of("encounter")
    table.do("wait", encounter=5, monster=[])
    table.do("wait", encounter=1, monster=[])
    assert groups(table) == [(1, "bat")]
    table.do("cancel encounter", "wait", encounter=1, monster=[1])
    assert groups(table) == [(1, "rat")]


@rule("hazard-die/move.pace")
def test_there_are_three_paces_and_a_party_sets_out_crawling():
    table = crawl()
    assert (table.view.pace, table.view.speed) == ("crawling", 120)
    assert table.do("go 240 feet").of("turn")[-1].details["number"] == 2
    table.do("pace walking")
    assert (table.view.pace, table.view.speed) == ("walking", 2400)
    table.do("pace running")
    assert table.view.speed > 2400
    assert "crawling, walking or running" in table.refused("pace hopping")


@rule("hazard-die/move.pace")
def test_crawling_finds_traps_and_maps():
    table = crawl(dungeon=TRAPPED)
    table.do("go north")
    assert table.players_view.place.traps == ["pit"]
    assert not table.do("go north", trigger=1).of("trap_fired")
    assert table.view.explored == ["1", "2", "3"]


@rule("hazard-die/move.pace")
@pytest.mark.parametrize(("pace", "mapped"), [("walking", ["1", "2"]), ("running", ["1"])])
def test_walking_and_running_spring_every_trap_and_only_walking_maps(pace, mapped):
    table = crawl(dungeon=TRAPPED)
    table.do(f"pace {pace}", "go north")
    assert table.players_view.place.traps == []
    assert "The floor drops away." in table.do("go north", trigger=[], save=20).text
    assert table.view.explored == mapped


@rule("hazard-die/move.pace")
@pytest.mark.parametrize(
    ("lines", "surprised"),
    [(["go north"], False), (["pace walking", "go north"], True), (["run north"], True)],
)
def test_a_party_that_walks_or_runs_is_always_surprised(lines, surprised):
    table = crawl(dungeon=two_rooms(door=ARCH, beyond='occupants = { monster = "orc" }'))
    table.do(*lines, surprise=6)
    assert table.view.encounter.party_surprised is surprised


@rule("hazard-die/encounter.evade")
def test_the_pace_is_no_help_in_a_chase():
    table = crawl()
    table.do("pace walking", "encounter 1 wolf", "set stance hostile")
    assert "caught" in table.do("flee").text
