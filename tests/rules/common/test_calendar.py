"""The day and the hour, and timers that run for days."""

import pytest
from support import BUILT_IN, rule
from support.effects import lever
from support.scripted import Scripted

from tenfoot.engine.language.lines import verb_named

cases = pytest.mark.parametrize


def when(table):
    return table.players_view.day, table.players_view.hour


def timers(table):
    return {timer.name: timer.turns for timer in table.view.timers}


@rule("every/turn.calendar")
@cases("rules", BUILT_IN)
def test_the_calendar_runs_inside_and_out(rules):
    table = Scripted(rules, house="[turn]\nfirst_hour = 23")
    table.do("set turn 7")
    assert (when(table), table.view.time) == ((2, "0:10"), "1:10")
    table.do("leave", "return after 3 days")
    assert when(table) == (5, "0:10")


@rule("every/turn.calendar")
def test_setting_the_calendar_passes_no_time():
    table = Scripted()
    table.do("timer curse 2 days", "wait")
    before = table.view
    assert table.do("set day 12", "set hour 14:30").text == "It is day 12, at 8:10.\nIt is day 12, at 14:30."
    after = table.view
    assert (after.minutes, after.timers, after.lights) == (before.minutes, before.timers, before.lights)
    table.do("wait")
    assert when(table) == (12, "14:40")
    table.do("set day 1", "set hour midnight")
    assert when(table) == (1, "0:00")
    table.do("undo 5")
    assert when(table) == (1, "8:10")
    assert "referee" in table.refused("set day 3", role="player")


@cases(("typed", "hour"), [("7", "7:00"), ("to 09.05", "9:05"), ("2 pm", "14:00"), ("12am", "0:00"), ("Noon", "12:00")])
def test_an_hour_is_read_as_it_is_said(typed, hour):
    table = Scripted()
    table.do(f"set hour {typed}")
    assert when(table) == (1, hour)


@cases(
    "line", ["set day", "set day 0", "set day ²", "set day 1000001", "set hour 24", "set hour 14 pm", "set hour 1:7"]
)
def test_a_day_or_hour_that_cannot_be_is_refused(line):
    assert "Give a" in Scripted().refused(line)


def test_what_could_be_typed_before_keeps_its_meaning():
    table = Scripted()
    table.do("timer hour 6", "set hour 3", "rename Ada to Day", "set Day hp 1")
    assert (timers(table), table.sheet("Day")["hp"], when(table)) == ({"hour": 3}, 1, (1, "8:00"))
    assert verb_named("resu").name == "resupply"


@rule("every/turn.timers")
@cases(
    ("line", "turns", "told"),
    [
        ("timer curse 30 days", 4320, "Curse: 30 days to run."),
        ("timer rent 1 week", 1008, "Rent: 7 days to run."),
        ("timer geas a year", 52_560, "Geas: 365 days to run."),
        ("timer moon in 1 month", 4320, "Moon: 30 days to run."),
        ("timer fever 2d6 days", 720, "Fever: 5 days to run."),
        ("timer tide 30 hours", 180, "Tide: 1 day and 6 hours to run."),
        ("timer chant 2 hours", 12, "Chant: 12 turns to run."),
    ],
)
def test_a_long_timer_is_told_in_days_and_hours(line, turns, told):
    table = Scripted()
    assert table.do(line, amount=5)[-1].text == told
    assert list(timers(table).values()) == [turns]


def test_a_long_timer_has_a_limit_and_can_be_corrected():
    table = Scripted()
    assert "3,650 days" in table.refused("timer age 11 years")
    table.do("timer curse 10 years")
    assert "3,650 days" in table.refused("set curse 600 weeks")
    assert table.do("set curse to 3 days").text == "Curse: 3 days to run."
    assert table.players_view.timers[0].minutes == 3 * 24 * 60


@rule("every/turn.timers")
def test_a_timer_runs_through_turns_sleep_and_town():
    table = Scripted()
    table.do("timer curse 3 days", "wait 6", "leave", "timer rent 1 day secret", "sleep")
    assert timers(table) == {"curse": 432 - 6 - 48, "rent (secret)": 144 - 48}
    table.do("town 15 minutes", "town 15 minutes")
    assert timers(table)["curse"] == 375
    told = table.do("town 1 day")
    assert [(entry.details["timer"], entry.secret) for entry in told.of("timer_ended")] == [("rent (secret)", True)]
    assert table.do("return after 2 days").of("timer_ended")
    assert timers(table) == {}


@rule("every/turn.timers")
@cases(("away", "left", "more"), [(3, 1, 2), (4, 4, 1), (9, 3, 0), (12, None, 0)])
def test_a_repeating_timer_goes_on_while_the_party_is_away(away, left, more):
    table = lever('{ do = "timer", name = "tide", turns = 4, times = 3, effects = [{ do = "say", text = "Gush." }] }')
    table.do("use lever", "set tide 4", "leave", f"return after {away} turns")
    assert timers(table).get("tide") == left
    ends = [entry for _ in range(12) for entry in table.do("wait").of("timer_ended")]
    assert len(ends) == (more + 1 if left else 0)
