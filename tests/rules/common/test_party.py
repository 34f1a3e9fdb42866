"""The party under every ruleset: who is in it, and what time away restores."""

import pytest
from support import BUILT_IN, rule
from support.scripted import Scripted

cases = pytest.mark.parametrize
every = cases("rules", BUILT_IN)
ROLLED = ("old-school", "minimal", "classic")
SHEETS = dict.fromkeys(ROLLED, "class=dwarf level=2 hp=11 strength=13") | {
    "brighter-worlds": "strength=d10 dexterity=d6 will=d6",
    "dan-rulez": "skill=5 stamina=11 luck=7",
}
HEALTH = dict.fromkeys(ROLLED, "hp") | {"brighter-worlds": "grit", "dan-rulez": "stamina"}
VAULT = """
room = [
  { id = "1", item = [{ name = "idol", value = 50 }, { name = "urn" }], trap = [{ name = "pit", stock = "pit" }] },
  { id = "2" },
  { id = "3" },
]
passage = [
  { from = "1", to = "outside", side = "south", kind = "opening" },
  { from = "1", to = "2", side = "north", stuck = true, bash_turns = 1 },
  { from = "1", to = "3", side = "east", secret = true },
]
"""


def names(table):
    return [one.name for one in table.view.characters]


@rule("every/referee.last-word")
@every
def test_a_character_is_added_renamed_reordered_and_removed_and_each_can_be_undone(rules):
    table = Scripted(rules)
    before = table.view
    table.do(f"add character Old Tom {SHEETS[rules]}", f"set Old Tom {HEALTH[rules]} 2")
    sheet = table.sheet("Old Tom")
    assert sheet[HEALTH[rules]] == 2
    table.do("rename Old Tom to Edda")
    assert table.sheet("Edda") == sheet | {"name": "Edda"}
    table.do("order Edda Cora", "remove Bran")
    assert names(table) == ["Edda", "Cora", "Ada", "Dov"]
    table.refused("Bran: search traps")
    table.refused("Old Tom: search traps")
    table.do("undo 5")
    assert table.view == before


@rule("every/referee.last-word")
@every
def test_a_slip_in_a_party_command_is_refused_and_changes_nothing(rules):
    table = Scripted(rules)
    for line in (
        "add character ada",
        "add character Edda wings=many" if rules == "dan-rulez" else "add character Edda wings=2",
        "rename Ada to Bran",
        "rename Zed to Zoe",
        "remove Zed",
        "order Ada Zed",
        "set Ada wings 2",
        f"set Ada {HEALTH[rules]} lots",
        "give Ada -99 torches",
    ):
        table.refused(line)


@rule("every/referee.last-word")
@every
def test_the_first_in_the_marching_order_meets_a_room_trap(rules):
    table = Scripted(rules)
    table.do(*["pace careless"] * (rules == "brighter-worlds"), "add trap pit", "order Dov")
    told = table.do("go", *["no"] * (rules == "dan-rulez"), trigger=1, save=1, damage=1)
    (hurt,) = told.of("harmed") + told.of("wounded")
    assert hurt.text.startswith("Dov")


@rule("every/referee.last-word")
@every
def test_harm_healing_gear_and_conditions_are_entered_by_hand(rules):
    table, health = Scripted(rules), HEALTH[rules]
    before = table.sheet("Dov")
    table.do("harm Dov 2", "give Dov 3 torches", "condition Dov poisoned")
    sheet = table.sheet("Dov")
    assert (sheet[health], sheet["gear"]["torch"], sheet["conditions"]) == (before[health] - 2, 3, ["poisoned"])
    table.do("heal Dov 9", "give Dov -3 torches", "cure Dov")
    assert table.sheet("Dov") == before


@rule("every/turn.together")
@every
def test_a_hireling_acts_like_anyone_and_serves_from_the_turn_of_joining(rules):
    table = Scripted(rules)
    table.do("wait", f"add hireling Pip {SHEETS[rules]}", "wait 2")
    assert table.do("Pip: search traps").of("searched")[0].text.startswith("Pip")
    assert (table.sheet("Pip")["hireling"], table.sheet("Pip")["service"]) == (True, 3)
    assert not table.sheet("Ada")["hireling"]


@rule("every/party.recover")
@cases("rules", ROLLED)
@cases(("away", "rolls", "hp"), [("3 days", [1, 2, 3], 11), ("1 day", [3], 8), ("2 hours", [], 5), ("9 days", 3, 20)])
def test_each_day_away_heals_a_d3_up_to_the_full_figure(rules, away, rolls, hp):
    table = Scripted(rules)
    told = table.do("harm Bran 15", "leave", f"return after {away}", heal=rolls)
    assert all(roll.details["dice"].endswith("d3") for roll in told.rolls("heal"))
    assert table.sheet("Bran")["hp"] == hp


@rule("every/party.recover")
@cases("rules", ROLLED)
@cases(("line", "slots", "fatigue"), [("return after 3 days", 3, 0), ("return", 2, 1)])
def test_days_away_restore_spells_and_end_fatigue(rules, line, slots, fatigue):
    table = Scripted(rules)
    table.do("Dov: cast light", "set Dov fatigue 1", "leave", line)
    assert (table.sheet("Dov")["slots"], table.sheet("Dov")["fatigue"]) == (slots, fatigue)


@rule("every/party.recover")
def test_days_away_mend_wounds_and_grit_in_brighter_worlds():
    table = Scripted("brighter-worlds", house="town.accounts = false")
    before = table.view.characters
    assert table.do("Bran: pay blade", "harm Ada 2").of("wounded")
    table.do("leave", "return after 3 days")
    assert table.view.characters == before


@rule("every/party.recover")
def test_days_away_restore_stamina_and_luck_in_dan_rulez():
    table = Scripted("dan-rulez")
    table.do("harm Bran 20", "set Bran luck 1", "leave", "return after 3 days", heal=4)
    assert (table.sheet("Bran")["stamina"], table.sheet("Bran")["luck"]) == (14, 8)


@rule("every/party.recover")
@every
def test_the_dead_do_not_recover(rules):
    table = Scripted(rules)
    table.do("set Ada dead", "leave", "return after 30 days")
    assert table.sheet("Ada")["status"] == "dead"


@rule("every/party.recover")
@every
def test_fresh_supplies_are_offered_on_returning_and_not_forced(rules):
    table = Scripted(rules, house="town.accounts = false")
    provisions = table.sheet("Dov")["gear"]["provision"]
    table.do("Dov: eat")
    table.refused("resupply")
    assert "resupply" in table.do("leave", "return after 3 days").text
    assert (table.view.asking, table.sheet("Dov")["gear"]["provision"]) == (None, provisions - 1)
    table.do("resupply")
    assert table.sheet("Dov")["gear"]["provision"] == provisions


@rule("every/party.recover")
@every
def test_the_dungeon_stays_as_it_was_left(rules):
    table = Scripted(rules, dungeon=VAULT)
    table.do("reveal", "take idol", "bash north", "go north", "go south")
    before = table.view
    table.do("leave")
    table.refused("search traps")
    table.do("return after 3 days")
    after = table.view
    assert (after.place, after.explored, after.treasure) == (before.place, before.explored, ["idol"])
    assert after.time.startswith("day 4")


@rule("every/party.recover")
@every
def test_timers_run_on_while_the_party_is_away(rules):
    table = Scripted(rules)
    table.do("timer ritual 12", "timer siege 4 days secret", "leave", "return after 3 days")
    assert [timer.turns for timer in table.view.timers] == [144]
    assert "siege" not in table.log("player").text.lower()


@rule("every/party.recover")
@every
def test_the_party_must_leave_before_it_returns(rules):
    Scripted(rules).refused("return after 3 days")
