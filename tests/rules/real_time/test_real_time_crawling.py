"""Checks by danger, lights that burn by the clock on the wall, long rests and a table with a memory."""

from datetime import UTC, datetime, timedelta

import pytest
from support import rule
from support.scripted import Scripted, two_rooms

START = datetime(2030, 5, 4, 19, 0, tzinfo=UTC)


def crawl(**options):
    return Scripted("real-time", now=START, **options)


def after(minutes):
    return START + timedelta(minutes=minutes)


def burning(table):
    return [light.name for light in table.view.lights if light.lit]


def provisions(table):
    return sum(one.gear.get("provision", 0) for one in table.view.characters)


def checked_turns(told):
    return [roll.turn for roll in told.rolls("encounter")]


def lost(told):
    return [(entry.details["who"], entry.details["why"]) for entry in told if entry.details.get("code") == "rest_lost"]


@rule("real-time/wandering.odds")
@pytest.mark.parametrize(("roll", "met"), [(1, True), (2, False)])
def test_a_d6_brings_an_encounter_on_a_1(roll, met):
    told = crawl().do("wait 3", encounter=roll, now=START)
    assert told.rolls("encounter")[0].details["dice"] == "d6"
    assert bool(told.of("encounter")) is met


@rule("real-time/wandering.cadence")
@pytest.mark.parametrize(
    ("danger", "turns"), [("unsafe", [3, 6]), ("risky", [2, 4, 6]), ("deadly", [1, 2, 3, 4, 5, 6])]
)
def test_checks_come_every_3_2_or_1_rounds_by_danger(danger, turns):
    table = crawl(dungeon=two_rooms(here=f'danger = "{danger}"'))
    assert checked_turns(table.do("wait 6", now=START)) == turns


@rule("real-time/wandering.cadence")
def test_total_darkness_is_deadly():
    assert checked_turns(crawl().do("douse", "wait 3", now=START)) == [1, 2, 3]


@rule("real-time/light.sources")
def test_a_light_lasts_one_real_hour_however_many_turns_pass():
    table = crawl()
    table.do("wait 30", now=after(59))
    assert burning(table) == ["torch"]
    table.do("wait", now=after(60))
    assert burning(table) == []


@rule("real-time/light.sources")
def test_a_new_light_shares_the_running_timer():
    table = crawl()
    table.do("light torch", now=after(40))
    table.do("wait", now=after(59))
    assert burning(table) == ["torch", "torch 2"]
    table.do("wait", now=after(60))
    assert burning(table) == []
    table.do("light torch", now=after(61))
    table.do("wait", now=after(120))
    assert burning(table) == ["torch"]


@rule("real-time/session.pause")
def test_the_timer_stops_while_play_is_paused():
    table = crawl()
    table.do("pause", now=after(20))
    table.do("resume", now=after(120))
    table.do("wait", now=after(159))
    assert burning(table) == ["torch"]
    table.do("wait", now=after(160))
    assert burning(table) == []


@rule("real-time/wandering.skip")
@pytest.mark.parametrize(("roll", "met"), [(3, True), (4, False)])
@pytest.mark.parametrize("minutes", [10, 90])
def test_minutes_that_are_skipped_have_one_check_at_3_in_6(minutes, roll, met):
    told = crawl().do(f"wait {minutes} minutes", encounter=roll, now=START)
    assert [one.details["dice"] for one in told.rolls("encounter")] == ["d6"]
    assert bool(told.of("encounter")) is met


@rule("real-time/wandering.cadence")
@pytest.mark.parametrize(("roll", "distance"), [(1, "close"), (2, "near"), (4, "near"), (5, "far"), (6, "far")])
def test_distance_is_on_a_d6(roll, distance):
    told = crawl().do("check", encounter=1, distance=roll, now=START)
    assert told.rolls("distance")[0].details["dice"] == "d6"
    assert told.of("encounter")[0].details["range"] == distance


@rule("real-time/encounter.reaction")
@pytest.mark.parametrize(
    ("rolls", "stance"),
    [([2, 6], "hostile"), ([7, 8], "suspicious"), ([9], "neutral"), ([10, 11], "curious"), ([12], "friendly")],
)
def test_reaction_is_on_2d6(rolls, stance):
    for roll in rolls:
        table = crawl()
        told = table.do("encounter 2 orcs", reaction=roll, surprise=6, now=START)
        assert told.rolls("reaction")[0].details["dice"] == "2d6"
        assert table.view.encounter.stance == stance


@rule("real-time/rest.food")
def test_a_rest_is_8_hours_and_a_ration_each():
    table = crawl()
    before = provisions(table)
    told = table.do("rest", now=START)
    assert (table.view.turn, len(told.of("rested"))) == (8 * 6, 1)
    assert before - provisions(table) == len(table.view.characters)
    assert lost(told) == []


@rule("real-time/rest.food")
def test_those_with_no_ration_gain_nothing_from_a_rest():
    table = crawl()
    table.do(*(f"give {one.name} -{one.gear['provision']} provisions" for one in table.view.characters), now=START)
    table.do(f"give {table.view.characters[0].name} 1 provision", now=START)
    assert lost(table.do("rest", now=START)) == [(one.name, "hungry") for one in table.view.characters[1:]]


@rule("real-time/wandering.cadence")
@pytest.mark.parametrize(("danger", "hours"), [("unsafe", [3, 6]), ("risky", [2, 4, 6, 8]), ("deadly", range(1, 9))])
def test_a_rest_has_checks_every_3_2_or_1_hours(danger, hours):
    told = crawl().do(f"set danger {danger}", "rest", now=START)
    assert checked_turns(told) == [6 * hour for hour in hours]


@rule("real-time/rest.interrupted")
def test_each_makes_a_check_when_a_rest_is_interrupted_and_it_can_then_be_finished():
    table = crawl()
    names = [one.name for one in table.view.characters]
    told = table.do("rest", encounter=1, now=START)
    rolls = [roll for roll in told.rolls("check") if roll.details["rule"] == "rest.interrupted"]
    assert [roll.details["who"] for roll in rolls] == names
    assert [name for name, _ in lost(told)] == [roll.details["who"] for roll in rolls if not roll.details["passed"]]
    table.do("end encounter", now=START)
    assert table.do("rest", now=START).of("rested")
    assert table.view.turn == 8 * 6 + 1


@rule("real-time/tables.memory")
def test_each_roll_on_a_table_with_a_memory_takes_a_further_2_off_down_to_1_until_it_is_reset():
    table = crawl()

    def picked():
        return table.do("roll pickings", roll=6, now=START)[-1].text

    sixth, fourth, second, first = "A dented tin cup.", "A stub of chalk.", "Gnawed bones.", "Nothing but dust."
    for row in (sixth, fourth, second, first, first):
        assert row in picked()
    table.do("reset pickings", now=START)
    assert sixth in picked()
    table.do("leave", "return", now=START)
    assert sixth in picked()
