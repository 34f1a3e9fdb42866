"""Time under every ruleset: the clock, shared turns, interruptions, lights and timers."""

import pytest
from support import BUILT_IN, rule
from support.scripted import Scripted

cases = pytest.mark.parametrize
every = cases("rules", BUILT_IN)
BY_THE_FOOT = ("old-school", "minimal", "classic")
TOGETHER = (*BY_THE_FOOT, "dan-rulez")
FIVE_TURNS = dict.fromkeys(BUILT_IN, "go 5 rooms") | dict.fromkeys(BY_THE_FOOT, "go 600 feet")
FIVE_TURNS["classic"] = "go 300 feet"
EACH_TURN = "[encounters]\nevery = 1"
HALL = """
room = [{ id = "1" }, { id = "2" }, { id = "3" }]
passage = [
  { from = "1", to = "2", side = "north", kind = "opening", feet = 600 },
  { from = "1", to = "3", side = "east", stuck = true, bash_turns = 3 },
]
"""


def lit(rules, **options):
    """A party with one torch burning and no checks that ask a question, whatever the game's own habit."""
    quiet = "[encounters]\nevery = 0" if rules == "dan-rulez" else ""
    return Scripted(rules, house=f'[light]\ntracked = true\nfirst = "torch"\n{quiet}', **options)


def beset(rules, line):
    """Play a line whose first turn ends in an encounter."""
    house = None if rules == "brighter-worlds" else EACH_TURN
    table = Scripted(rules, dungeon=HALL, table="1-6 goblin", house=house)
    told = table.do(line, *["no"] * (rules == "dan-rulez"), encounter=1)
    assert table.view.encounter
    table.do("cancel encounter", *["set encounters.every 0"] * bool(house))
    return table, told


def lights(table):
    return {light.name: light.turns for light in table.view.lights}


def stock(table, gear):
    return sum(one.gear.get(gear, 0) for one in table.view.characters)


@rule("every/turn.length")
@every
def test_the_clock_counts_finished_ten_minute_turns_from_nought(rules):
    table = lit(rules)
    assert (table.view.turn, table.view.time) == (0, "0:00")
    table.do("spend copying the mural")
    assert (table.view.turn, table.view.time) == (1, "0:10")
    table.do("wait 1 hour")
    assert (table.players_view.turn, table.players_view.time) == (7, "1:10")


@rule("every/turn.together")
@cases("rules", TOGETHER)
@cases(
    ("line", "searchers"),
    [("Ada: search traps; Bran: search traps; Cora: search traps", 3), ("everyone: search traps", 4)],
)
def test_several_searchers_cost_one_turn(rules, line, searchers):
    table = Scripted(rules)
    told = table.do(line)
    assert len({roll.details["who"] for roll in told.rolls("search")}) == searchers
    assert table.view.turn == 1


@rule("every/turn.together")
@cases("rules", TOGETHER)
def test_different_things_share_a_turn(rules):
    table = Scripted(rules)
    told = table.do("Ada: pick; Bran: search traps; Cora: eat")
    assert all((told.rolls("pick"), told.of("searched"), told.of("meal")))
    assert table.view.turn == 1


@rule("every/turn.together")
@every
def test_nobody_does_two_turn_long_things_in_a_turn(rules):
    Scripted(rules).refused("Ada: search traps; Ada: eat")


@rule("every/turn.together")
def test_in_brighter_worlds_the_party_does_one_thing_a_turn():
    table = Scripted("brighter-worlds")
    table.refused("Ada: search traps; Bran: eat")
    table.do("Ada: search traps", "Bran: eat")
    assert table.view.turn == 2


@rule("every/turn.together")
@every
@cases(("lines", "strongest"), [([], "Bran"), (["set Bran dead"], None)])
def test_with_nobody_named_the_best_suited_able_character_acts(rules, lines, strongest):
    table = Scripted(rules)
    table.do("order Dov Cora Ada Bran", *lines)
    (roll,) = table.do("force").rolls("force")
    assert roll.details["who"] == (strongest or "Cora")


@rule("every/turn.together")
@every
def test_the_dead_cannot_be_named_to_act(rules):
    table = Scripted(rules)
    table.do("set Ada dead")
    table.refused("Ada: search traps")


@rule("every/turn.interrupt")
@every
@cases("line", ["wait 5", "rest 5"])
def test_an_encounter_stops_a_long_action_and_says_what_was_left(rules, line):
    table, told = beset(rules, line)
    (stopped,) = told.of("stopped")
    assert "4 turns" in stopped.text
    assert table.view.turn == 1


@rule("every/turn.interrupt")
def test_a_sign_stops_a_long_action():
    table = Scripted("brighter-worlds", table="1-6 goblin")
    told = table.do("wait 5", encounter=[6, 2])
    assert told.of("signs")
    assert "3 turns" in told.of("stopped")[0].text
    assert table.view.turn == 2


@rule("every/turn.interrupt")
def test_a_question_stops_a_long_action_even_if_nothing_comes_of_it():
    table = Scripted("dan-rulez")
    table.do("wait 10")
    assert (table.view.turn, bool(table.view.asking)) == (6, True)
    told = table.do("yes", luck=2)
    assert "4 turns" in told.of("stopped")[0].text
    assert (table.view.turn, table.view.encounter) == (6, None)


@rule("every/turn.interrupt")
@every
def test_progress_on_a_door_is_kept(rules):
    table, told = beset(rules, "bash east")
    assert not told.of("door_opened")
    assert table.do("bash east").of("door_opened")
    assert table.view.turn == 3


@rule("every/turn.interrupt")
def test_progress_on_a_rest_is_kept():
    table, _ = beset("old-school", "rest")
    assert table.do("rest").of("rested")
    assert table.view.turn == 6


@rule("every/turn.interrupt")
@cases(("rules", "feet", "turns"), [("old-school", 480, 5), ("minimal", 480, 5), ("classic", 540, 10)])
def test_progress_along_a_corridor_is_kept(rules, feet, turns):
    table, told = beset(rules, "go north")
    assert f"{feet} feet" in told.of("stopped")[0].text
    table.do("set torch 20", "go north")
    assert (table.view.room, table.view.turn) == ("2", turns)


@rule("every/turn.interrupt")
@cases(
    ("rules", "line"),
    [(rules, line) for rules in BY_THE_FOOT for line in ("go 600 feet", "go north")]
    + [("old-school", "search walls"), ("classic", "search walls"), ("classic", "search floor")]
    + [("brighter-worlds", "go 5 rooms"), ("dan-rulez", "go 5 rooms")],
)
def test_moving_and_searching_stop_when_the_last_light_fails(rules, line):
    table = lit(rules, dungeon=None if line[3].isdigit() else HALL)
    told = table.do("set torch 2", line, search=6)
    assert told.of("stopped")
    assert (table.view.turn, table.view.lit) == (2, False)


@rule("every/turn.interrupt")
@every
@cases("verb", ["wait", "rest"])
def test_waiting_and_resting_go_on_in_the_dark(rules, verb):
    table = lit(rules)
    assert not table.do(f"{verb} 9").of("stopped")
    assert (table.view.turn, table.view.lit) == (9, False)


@rule("every/turn.interrupt")
@every
def test_relighting_is_one_step_and_comes_from_stock(rules):
    table = lit(rules)
    table.do("wait 6")
    torches = stock(table, "torch")
    table.do("relight")
    assert (lights(table), stock(table, "torch"), table.view.turn) == ({"torch": 6}, torches - 1, 6)


@rule("every/turn.interrupt")
@every
def test_a_setting_relights_from_stock_without_asking_or_stopping(rules):
    table = lit(rules)
    torches = stock(table, "torch")
    told = table.do("set light.relight true", "set torch 4", FIVE_TURNS[rules])
    assert not told.of("stopped") + told.of("question")
    assert (lights(table), stock(table, "torch"), table.view.turn) == ({"torch": 5}, torches - 1, 5)


@rule("every/turn.interrupt")
def test_that_setting_takes_up_a_doused_light_before_a_fresh_one():
    table = lit("old-school")
    table.do("set light.relight true", "light lantern", "douse lantern")
    oil = stock(table, "oil")
    table.do("wait 6")
    assert (lights(table), stock(table, "oil")) == ({"lantern": 12}, oil)


@rule("every/turn.interrupt")
@every
def test_with_no_fuel_left_there_is_no_relighting(rules):
    table = lit(rules)
    table.do(*(f"set {one.name} {fuel} 0" for one in table.view.characters for fuel in ("torch", "oil")))
    table.do("set light.relight true", "wait 6")
    assert not table.view.lit
    table.refused("relight")


@rule("every/turn.interrupt")
@cases("gear", ["torch = 2", "torch = 2, rope = 1"])
def test_a_name_with_a_list_of_gear_runs_out_of_torches_whatever_else_it_carries(gear):
    table = lit("old-school", party=f'[[character]]\nname = "Ann"\ngear = {{ {gear} }}')
    table.do("wait 6", "relight", "wait 6")
    table.refused("relight")


@rule("every/turn.interrupt")
@every
def test_several_lights_burn_apart_and_only_the_last_one_stops_the_party(rules):
    table = lit(rules)
    table.do("wait 2", "light torch")
    assert lights(table) == {"torch": 4, "torch 2": 6}
    told = table.do(FIVE_TURNS[rules])
    assert (len(told.of("light_out")), told.of("stopped")) == (1, [])
    assert (lights(table), table.view.lit) == ({"torch 2": 1}, True)


@rule("every/turn.length")
@every
def test_dousing_one_light_keeps_it_while_the_other_burns(rules):
    table = lit(rules)
    table.do("light torch", "douse torch 2", "wait 2")
    assert lights(table) == {"torch": 4, "torch 2": 6}
    torches = stock(table, "torch")
    table.do("light torch 2", "wait")
    assert (lights(table), stock(table, "torch")) == ({"torch": 3, "torch 2": 5}, torches)


@rule("every/turn.length")
@every
def test_timers_run_down_by_the_turn_and_end_on_time(rules):
    table = Scripted(rules)
    assert not table.do("timer ritual 3", "timer tide 1 hour", "wait 2").of("timer_ended")
    assert [(timer.name, timer.turns) for timer in table.players_view.timers] == [("ritual", 1), ("tide", 4)]
    (ended,) = table.do("wait").of("timer_ended")
    assert (ended.turn, ended.secret) == (3, False)
    assert [timer.name for timer in table.view.timers] == ["tide"]
