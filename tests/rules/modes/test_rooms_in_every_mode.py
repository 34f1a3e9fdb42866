"""The rules for traps, lairs, light, rest and checks, in every way of playing."""

import pytest
from support import BUILT_IN, rule
from support.modes import Scene, modes

cases = pytest.mark.parametrize
OPEN = {"kind": "opening"}
ORCS = {"monster": "orc", "number": "3"}


@rule("old-school/traps.trigger", "classic/traps.trigger")
@modes()
@cases("rules", ["old-school", "classic"])
@cases(("roll", "fires"), [(2, 1), (3, 0)])
def test_a_room_trap_fires_on_2_in_6(rules, mode, roll, fires):
    assert (
        len(Scene(rules, mode, door=OPEN, trap={"stock": "pit"}).play("go north", trigger=roll).of("trap_fired"))
        == fires
    )


@rule("old-school/traps.room.search")
@modes()
def test_a_room_trap_that_is_found_is_stepped_round(mode):
    scene = Scene("old-school", mode, door=OPEN, trap={"stock": "pit", "where": "by the arch"})
    assert "by the arch" in scene.play("search traps", search=1).of("found")[0].text
    assert scene.play("go north", trigger=1).of("trap_fired") == []


@rule("old-school/traps.odds")
@modes()
@cases("stock", ["blade", "darts", "poison gas"])
@cases(("lines", "chance"), [(["open chest"], 2), (["Bran: search chest", "open chest"], 1)])
def test_searching_a_chest_halves_its_traps_chance(mode, stock, lines, chance):
    (roll,) = Scene("old-school", mode, chest={"stock": stock}).play(*lines, trigger=6).rolls("trigger")
    assert roll.details["at_most"] == chance


@rule("old-school/traps.advanced")
@modes()
def test_a_thief_of_level_5_makes_the_search_and_the_trap_never_fires(mode):
    scene = Scene("old-school", mode, chest={"stock": "blade"})
    scene.do("set Ada class thief", "set Ada level 5")
    told = scene.play("search chest", "open chest", trigger=1)
    assert (told.of("searched")[0].details["who"], told.of("trap_fired")) == ("Ada", [])


@rule("old-school/traps.advanced")
@modes()
def test_so_does_a_magic_user_under_detect_magic(mode):
    told = Scene("old-school", mode, chest={"stock": "blade"}).play(
        "Dov: cast detect magic", "search chest", "open chest", trigger=1
    )
    assert (told.of("searched")[0].details["who"], told.of("trap_fired")) == ("Dov", [])


@rule("old-school/traps.harm")
@modes()
@cases(("answer", "save", "damage"), [("yes", 20, 4), ("no", 1, 8)])
def test_a_trap_has_its_own_harm_and_a_save_halves_it(mode, answer, save, damage):
    trap = {"stock": "poison gas", "effect": {"harm": "poison", "damage": "4d4"}}
    scene = Scene("old-school", mode, door=OPEN, trap=trap)
    assert scene.harm(scene.play("go north", answer=answer, trigger=1, save=save, damage=8)) == damage


@rule("old-school/traps.disarm")
@modes()
def test_a_thief_removes_a_trap_for_good(mode):
    scene = Scene("old-school", mode, chest={"stock": "blade"})
    told = scene.play("search chest", "Ada: disarm blade", "open chest", disarm=1, trigger=1)
    assert (len(told.of("trap_disarmed")), told.of("trap_fired")) == (1, [])


@rule("dan-rulez/traps.disarm", "dan-rulez/check.luck")
@modes()
@cases(("answer", "harmed"), [("yes", 0), ("no", 3)])
def test_a_trap_that_nobody_found_fires_and_luck_avoids_it(mode, answer, harmed):
    scene = Scene("dan-rulez", mode, door=OPEN, trap={"stock": "pit"})
    told = scene.play("go north", answer=answer, luck=2, damage=3)
    assert "to escape the pit" in told.of("question")[0].text
    assert scene.harm(told) == harmed


@rule("brighter-worlds/tells.careful", "brighter-worlds/tells.examine")
@modes()
def test_a_careful_party_stops_at_a_tell_and_finds_what_it_points_to(mode):
    scene = Scene("brighter-worlds", mode, door=OPEN, trap={"stock": "pit", "tell": "The flagstones sag"})
    scene.play("pace careful")
    assert "The flagstones sag." in scene.log("player").text
    assert scene.play("examine flagstones").of("found")[0].details["name"] == "pit"


@rule("old-school/move.hazard")
@modes()
def test_everyone_saves_on_hazardous_ground(mode):
    scene = Scene("old-school", mode, door=OPEN, beyond={"hazard": {"text": "ice", "damage": "1d4"}})
    assert scene.harm(scene.play("go north", answer="no", save=1, damage=2)) == 4 * 2


@rule("old-school/wandering.lair")
@modes()
def test_those_in_their_lair_are_never_surprised(mode):
    scene = Scene("old-school", mode, door=OPEN, beyond={"lair": True}, monsters=ORCS)
    (met,) = scene.play("go north", surprise=1).of("encounter")
    assert (met.details["in_lair"], met.details["monsters_surprised"]) == (True, False)


@rule("every/encounter.keyed", "every/encounter.flee")
@modes()
@cases("rules", BUILT_IN)
def test_occupants_are_met_again_after_the_party_has_run(rules, mode):
    scene = Scene(rules, mode, door=OPEN, monsters=ORCS | {"temper": "friendly"})
    scene.play("go north", "flee")
    assert (scene.view.encounter, scene.view.place.exits[0].name) == (None, "north")
    scene.play("go north")
    assert scene.view.encounter.title == "3 orcs"


@rule("dan-rulez/fight.withdraw")
@modes()
def test_a_party_that_has_withdrawn_is_out_of_the_lair(mode):
    scene = Scene("dan-rulez", mode, door=OPEN, beyond={"lair": True}, monsters={"monster": "rat", "number": "1"})
    scene.play("go north", "withdraw")
    scene.play("fight on" if mode.sheets else "withdraw", initiative=1)
    assert (scene.view.encounter, scene.view.place.exits[0].name) == (None, "north")
    assert scene.play("go north").of("encounter")


@rule("brighter-worlds/encounter.roll")
@modes(solo=False)
def test_an_occupied_room_has_its_roll_for_entering_and_a_fight_its_roll_for_the_noise(mode):
    scene = Scene("brighter-worlds", mode, door=OPEN, monsters=ORCS)
    assert [len(scene.play(line).rolls("encounter")) for line in ("go north", "end encounter won")] == [1, 1]


@rule("old-school/cues.smell", "old-school/cues.light")
@modes()
def test_a_smell_and_a_glow_are_noticed_with_no_roll(mode):
    told = Scene("old-school", mode, door=OPEN, beyond={"smell": "wet dog", "glow": "embers"}).play("go north")
    assert [cue.details["words"] for cue in told.of("cue")] == ["wet dog", "embers"]


@rule("old-school/cues.sound")
@modes()
def test_a_quiet_party_may_catch_a_distant_sound(mode):
    told = Scene("old-school", mode, beyond={"sound": "dripping"}).play("wait", cue=1)
    assert [cue.details["words"] for cue in told.of("cue")] == ["dripping"]


@rule("old-school/wandering.cadence", "classic/wandering.cadence", "minimal/minimal.wandering")
@modes()
@cases(("rules", "checks"), [("old-school", 3), ("classic", 3), ("minimal", 2)])
def test_checks_fall_every_so_many_turns(rules, checks, mode):
    scene = Scene(rules, mode)
    assert len(scene.play("wait 6").rolls("encounter")) == checks


@rule("old-school/wandering.odds")
@modes()
def test_the_die_for_deep_levels_holds_only_down_there(mode):
    scene = Scene("old-school", mode, door=OPEN, beyond={"level": 4})
    scene.play("go north", "wait 2")
    (hint,) = [one.details for one in scene.log().of("hint") if one.details["code"] == "die_suggested"]
    scene.do(f"set {hint['setting']} {hint['die']}")
    scene.play("wait 2", "go south", "relight", "wait 2")
    assert [roll.details["dice"] for roll in scene.log().rolls("encounter")] == ["d6", "d12", "d6"]


@rule("dan-rulez/encounter.luck")
@modes()
def test_a_refusal_to_test_luck_is_an_encounter(mode):
    scene = Scene("dan-rulez", mode)
    asked = scene.play("wait 6", answer="no").of("question")[0].text
    assert "to avoid an encounter" in asked
    assert "No means an encounter" in asked
    assert scene.view.encounter


@rule("old-school/light.sources", "classic/light.sources", "dan-rulez/light.sources")
@modes()
@cases("rules", ["old-school", "classic", "dan-rulez"])
def test_the_first_light_is_out_when_turn_6_ends(rules, mode):
    scene = Scene(rules, mode)
    scene.play("wait 5")
    assert scene.view.lit
    scene.play("wait", luck=2)
    assert not scene.view.lit


@rule("classic/rest.due", "minimal/minimal.rest")
@modes()
@cases(("rules", "turns"), [("classic", 6), ("minimal", 8)])
def test_a_party_that_does_not_rest_tires_until_it_does(rules, turns, mode):
    scene = Scene(rules, mode)
    assert [len(scene.play(line).of("fatigue")) for line in (f"wait {turns - 1}", "wait", "rest")] == [0, 1, 1]


@rule("every/referee.no-map")
@modes()
def test_a_feature_works_wherever_it_was_written(mode):
    lever = {"name": "lever", "effects": [{"do": "say", "text": "Chains rattle."}]}
    assert "Chains rattle." in Scene("classic", mode, here={"feature": [lever]}).play("use lever").text
