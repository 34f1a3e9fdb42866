import pytest
from support import rule
from support.scripted import Scripted

EDDA = """
    [[character]]
    name = "Edda"
    class = "cleric"
    level = 3
    hp = 30
    slots = 5
    gear.torch = 2
"""
DEN = 'room = [{ id = "1" }]\nmonsters.troll.figures = { hp = 20, ac = 12 }'
LEVELS = {1: 84, 2: 120, 3: 156, 4: 192}


def after(turns, **options):
    """A party that has gone so long with no rest, and has a light that never fails."""
    table = Scripted(party=EDDA, dungeon=DEN, **options)
    table.do("cast continual light", "set Edda slots 5", f"wait {turns}")
    return table


def fatigue(table):
    return table.sheet("Edda")["fatigue"]


@rule("old-school/rest.due")
def test_the_one_warning_comes_at_turn_41():
    assert [entry.turn for entry in after(100).log("player").of("rest_due")] == [41]


@rule("old-school/rest.due")
def test_rest_must_begin_after_turn_42():
    assert [after(turns).view.rest_due for turns in (1, 42, 43)] == [41, 0, -1]


@rule("old-school/rest.due")
def test_a_rest_is_six_turns_and_restarts_the_count():
    table = after(30)
    table.do("rest")
    assert (table.view.turn, table.view.rest_due) == (36, 42)
    assert [entry.turn for entry in table.do("wait 48").of("rest_due")] == [36 + 41]


@rule("old-school/rest.due")
@pytest.mark.parametrize(("more", "level"), [(2, 1), (3, 0)])
def test_the_six_turns_may_be_split_and_five_are_not_enough(more, level):
    table = after(10)
    table.do("rest 3", "wait 10", f"rest {more}", f"wait {84 - 23 - more}")
    assert (table.view.turn, fatigue(table)) == (84, level)


@rule("old-school/rest.due")
def test_a_rest_broken_by_an_encounter_keeps_its_progress():
    table = Scripted()
    table.do("wait 10")
    table.do("rest", encounter=[6, 1], reaction=7)
    assert table.view.turn == 14
    assert table.do("end encounter", "rest").of("rested")
    assert table.view.turn == 14 + 1 + 2


@rule("old-school/rest.fatigue")
@pytest.mark.parametrize(("level", "turn"), LEVELS.items())
def test_a_party_that_never_rests_gains_a_level_for_each_six_missed_hours(level, turn):
    table = after(turn - 1)
    assert fatigue(table) == level - 1
    table.do("wait")
    assert fatigue(table) == level


@rule("old-school/rest.fatigue")
def test_a_setting_gives_the_first_level_at_the_deadline():
    assert [fatigue(after(turns, house="rest.at_deadline = true")) for turns in (47, 48)] == [0, 1]


@rule("old-school/rest.fatigue")
@pytest.mark.parametrize(("level", "speed", "slots"), [(1, 120, 5), (2, 115, 2), (3, 110, 0)])
def test_fatigue_costs_feet_and_spell_slots(level, speed, slots):
    table = after(LEVELS[level])
    assert (table.view.speed, table.sheet("Edda")["slots"]) == (speed, slots)
    table.do(*["Edda: cast light"] * slots)
    table.refused("Edda: cast light")


@rule("old-school/rest.fatigue")
@pytest.mark.parametrize("level", [1, 2, 3])
def test_each_level_is_one_off_saves(level):
    told = after(LEVELS[level]).do("save poison", "save poison", save=[11 + level, 10 + level])
    assert [roll.details["passed"] for roll in told.rolls("save")] == [True, False]


@rule("old-school/rest.fatigue")
@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("hits", [True, False])
def test_each_level_is_one_off_attack_and_damage(level, hits):
    table = after(LEVELS[level])
    table.do("encounter troll", "fight", surprise=[6, 1], reaction=2, attack=11 + level + hits, damage=6)
    assert [foe["hp"] for foe in table.view.encounter.foes.values()] == [20 - (6 - level) * hits]


@rule("old-school/rest.fatigue")
def test_fatigue_leaves_ability_checks_alone():
    told = after(156).do("set Edda strength 12", "test strength", check=12)
    assert [roll.details["passed"] for roll in told.rolls("check")] == [True]


@rule("old-school/rest.fatigue")
@pytest.mark.parametrize("line", ["search traps", "Edda: search walls", "cast light", "take 5 coins"])
def test_at_level_four_a_character_collapses_and_cannot_act(line):
    table = after(192)
    assert table.sheet("Edda")["status"] == "collapsed"
    table.refused(line)


@rule("old-school/rest.collapse")
def test_the_collapsed_save_against_death_each_further_six_hours():
    told = after(191).do("wait 73", save=20)
    assert [roll.turn for roll in told.rolls("save")] == [228, 264]


@rule("old-school/rest.collapse")
@pytest.mark.parametrize(("save", "status"), [(14, "collapsed"), (10, "dead")])
def test_the_collapsed_die_on_a_failed_save(save, status):
    table = after(227)
    table.do("wait", save=save)
    assert table.sheet("Edda")["status"] == status


@rule("old-school/rest.collapse")
def test_a_collapsed_party_can_rest_and_get_up_again():
    table = after(192)
    table.do("rest")
    assert (table.sheet("Edda")["status"], fatigue(table)) == ("well", 3)


@rule("old-school/rest.recover")
@pytest.mark.parametrize(
    ("line", "level"),
    [("rest 5", 3), ("rest", 2), ("rest 11", 2), ("rest 12", 1), ("rest 60", 1), ("sleep", 1)],
)
def test_each_hour_of_rest_inside_removes_a_level_down_to_one(line, level):
    table = after(156)
    table.do(line)
    assert fatigue(table) == level


@rule("old-school/rest.recover")
@pytest.mark.parametrize(("hours", "level"), [(1, 2), (7, 1), (8, 0)])
def test_level_zero_takes_eight_hours_outside(hours, level):
    table = after(156)
    table.do("leave", f"return after {hours} hours")
    assert fatigue(table) == level


@rule("old-school/rest.recover")
@pytest.mark.parametrize(
    ("line", "level"), [("cast cure light wounds on Edda", 0), ("heal Edda 1 magic", 0), ("heal Edda 1", 2)]
)
def test_magical_healing_clears_every_level(line, level):
    table = after(120)
    table.do("harm Edda 3", line)
    assert fatigue(table) == level


@rule("old-school/rest.recover")
def test_magical_healing_raises_the_collapsed():
    table = after(192)
    table.do("heal Edda 1 magic")
    assert (table.sheet("Edda")["status"], fatigue(table)) == ("well", 0)


@rule("old-school/rest.recover")
def test_after_a_partial_recovery_each_further_six_missed_hours_adds_a_level():
    table, seen = after(120), []
    for line in ("rest", "wait 83", "wait", "wait 35", "wait"):
        table.do(line)
        seen.append(fatigue(table))
    assert seen == [1, 1, 2, 2, 3]


@rule("old-school/rest.risk")
def test_wandering_checks_go_on_during_rest():
    assert [roll.turn for roll in Scripted().do("rest").rolls("encounter")] == [2, 4, 6]
    table = Scripted()
    table.do("rest", encounter=1)
    assert (table.view.turn, bool(table.view.encounter)) == (2, True)
