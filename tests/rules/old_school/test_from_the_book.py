"""Old-school play in which the referee's word stands in for the map, and what becomes of lairs."""

import pytest
from support import rule
from support.scripted import Scripted

cases = pytest.mark.parametrize
LAIR = """
start = "1"
table = "halls"
tables.halls.dice = "d2"
tables.halls.rows = [{ min = 1, max = 2, monster = "orc", number = "5", lair = "2", abroad = "on patrol" }]
room = [{ id = "1" }, { id = "2", lair = true, occupants = { monster = "orc", number = "3" } }]
passage = [{ from = "1", to = "2", side = "east", kind = "opening", feet = 10 }]
"""


def chance(told):
    (roll,) = told.rolls("trigger")
    return roll.details["at_most"]


@rule("old-school/traps.odds")
@cases(
    ("trap", "in_six"),
    [("blade", 1), ("darts", 1), ("poison gas", 1), ("pit", 2), ("darts on the floor", 2), ("pit on chest", 1)],
)
def test_a_trap_sprung_after_searching_a_chest_is_the_chests(trap, in_six):
    assert chance(Scripted().do("search chest", f"spring {trap}", trigger=6)) == in_six


@rule("old-school/traps.odds", "every/referee.no-map")
@cases(("lines", "in_six"), [(["open chest"], 2), (["search the coffer", "open the iron coffer"], 1)])
def test_opening_a_chest_is_a_treasure_traps_roll_and_no_door(lines, in_six):
    told = Scripted().do(*lines, trigger=6)
    assert (chance(told), told.rolls("stuck"), told.of("door_opened")) == (in_six, [], [])
    assert "the trap does not fire" in told.text


@rule("old-school/traps.trigger", "every/referee.secret-rolls")
def test_a_trap_that_an_opened_chest_has_set_off_is_not_rolled_for_again():
    table = Scripted()
    assert [entry.text for entry in table.do("Bran: open chest", trigger=1).public] == ["Bran opens the chest."]
    told = table.do("spring darts", trigger=6)
    assert (told.rolls("trigger"), len(told.of("trap_fired"))) == ([], 1)


@rule("old-school/wandering.lair")
@cases("line", ["encounter 3 orcs in lair", "encounter 3 orcs in their lair"])
def test_monsters_called_in_their_lair_have_its_advantage_and_stay_there(line):
    table = Scripted()
    (met,) = table.do("go north", line, surprise=1, reaction=12).of("encounter")
    assert (table.view.encounter.title, met.details["in_lair"], met.details["monsters_surprised"]) == (
        "3 orcs",
        True,
        False,
    )
    table.do("flee", "go north")
    assert table.view.encounter.title == "3 orcs"


@rule("old-school/wandering.lair")
def test_a_lair_that_is_wiped_out_sends_no_patrols():
    table = Scripted(dungeon=LAIR)
    told = table.do("go east", "end encounter won") + table.do("check", encounter=1)
    assert (table.view.encounter, told[-1].details["code"]) == (None, "lair_sends_nobody")


@rule("old-school/wandering.lair")
def test_nor_does_one_whose_people_were_all_killed_abroad():
    table = Scripted(dungeon=LAIR)
    table.do("encounter", "end encounter won")
    table.do("check", encounter=1)
    assert table.view.encounter is None


@rule("old-school/wandering.lair")
def test_a_lair_sends_out_no_more_than_it_has():
    table = Scripted(dungeon=LAIR)
    table.do("go east", "flee", reaction=12)
    table.do("check", encounter=1)
    assert table.view.encounter.number == 3


@rule("old-school/rest.fatigue")
def test_a_tired_caster_is_told_how_many_slots_they_can_really_use():
    table = Scripted()
    table.do("set Dov max_slots 4", "set Dov slots 4", "set Dov fatigue 2")
    told = table.do("Dov: cast light", "Dov: cast light")
    assert [entry.text for entry in told.of("figure")] == [
        "Dov is down to 1 spell slot.",
        "Dov is down to 0 spell slots.",
    ]
    assert "no spell slot left" in table.refused("Dov: cast light")


@rule("every/referee.no-map")
def test_a_door_that_was_forced_open_is_remembered_when_another_is_tried():
    table = Scripted()
    table.do("force", "listen", "listen", force=1)
    assert [(way.name, way.door) for way in table.view.place.exits] == [("door", "open"), ("door 2", "shut")]


@rule("every/referee.no-map", "old-school/wandering.odds")
def test_from_a_book_the_party_keeps_its_depth():
    table = Scripted()
    table.do("go down", "go", "go down", "go up", "encounter 1 stranger")
    assert table.view.encounter.groups[0].level == 2
