"""The rules for doors, with a map and from a book, with sheets and on paper, and solo."""

import pytest
from support import BUILT_IN, rule
from support.modes import Scene, modes

cases = pytest.mark.parametrize
ORCS = {"monster": "orc", "number": "3", "doing": "snoring"}
FORCES = {"old-school": 1, "minimal": 1, "classic": 1, "brighter-worlds": 4, "dan-rulez": 2}


def is_open(scene):
    return next(way for way in scene.view.place.exits if way.name == "north").door != "shut"


def heard(told):
    return told.of("listened")[0].details["heard"]


@rule("every/doors.kinds")
@modes()
@cases("rules", BUILT_IN)
def test_a_stuck_door_holds_until_it_is_forced(rules, mode):
    scene = Scene(rules, mode, door={"stuck": True})
    scene.play("open north")
    assert not is_open(scene)
    scene.play("force north", force=FORCES[rules])
    assert is_open(scene)


@rule("old-school/doors.stuck")
@modes()
@cases(("roll", "opens"), [(1, False), (2, True)])
def test_a_door_of_which_nothing_is_said_is_stuck_on_a_1(mode, roll, opens):
    scene = Scene("old-school", mode)
    scene.play("open north", stuck=roll)
    assert is_open(scene) is opens


@rule("old-school/doors.force")
@modes()
def test_a_failure_to_force_hurts_and_calls_a_check_at_once(mode):
    scene = Scene("old-school", mode, door={"stuck": True})
    told = scene.play("force north", answer="no", force=20, damage=4)
    assert (scene.harm(told), len(told.rolls("encounter")), scene.view.turn, is_open(scene)) == (4, 1, 0, False)


@rule("old-school/doors.locked")
@modes()
def test_breaking_a_lock_always_works_and_hurts(mode):
    scene = Scene("old-school", mode, door={"locked": True})
    told = scene.play("break north", damage=3)
    assert (scene.harm(told), len(told.rolls("encounter")), is_open(scene)) == (3, 1, True)


@rule("old-school/doors.pick", "classic/doors.pick", "dan-rulez/doors.pick")
@modes()
@cases(
    ("rules", "totals"),
    [("old-school", {"pick": 25}), ("classic", {"pick": 25}), ("dan-rulez", {"pick": 12, "oppose": 2})],
)
def test_picking_a_lock_takes_a_turn(rules, totals, mode):
    scene = Scene(rules, mode, door={"locked": True})
    assert (len(scene.play("Ada: pick north", **totals).of("door_unlocked")), scene.view.turn) == (1, 1)


@rule("old-school/doors.wear")
@modes()
def test_a_look_at_a_lock_shows_its_wear(mode):
    assert (
        "Thick with rust"
        in Scene("old-school", mode, door={"locked": True, "wear": "thick with rust"}).play("look at north").text
    )


@rule("dan-rulez/doors.bash")
@modes()
@cases(
    ("material", "turns"),
    [("oak", 1), ("iron-bound", 3), ("iron bound oak", 3), ("Ironbound oak", 3), ("iron", 6), ("stone", 6)],
)
def test_a_door_takes_as_long_to_bash_as_its_material_says(mode, material, turns):
    scene = Scene("dan-rulez", mode, door={"stuck": True, "material": material})
    while not is_open(scene):
        scene.play("bash north", luck=2)
    assert scene.view.turn == turns


@rule("dan-rulez/doors.bash")
@modes()
def test_three_bashers_are_no_quicker_than_one(mode):
    scene = Scene("dan-rulez", mode, door={"stuck": True, "material": "iron-bound"})
    scene.play("Bran, Ada, Cora: bash north")
    assert (scene.view.turn, is_open(scene)) == (3, True)


@rule("dan-rulez/doors.bash")
@modes()
@cases("line", ["bash north", "force north"])
def test_a_door_that_needs_a_tool_does_not_give_without_it(mode, line):
    scene = Scene("dan-rulez", mode, door={"stuck": True, "tool": "crowbar"})
    assert "crowbar" in scene.refused(line)
    scene.do("give Bran 1 crowbar")
    scene.play("bash north")
    assert is_open(scene)


@rule("old-school/doors.listen")
@modes()
@cases(("roll", "sound"), [(1, "snoring"), (2, "")])
def test_listening_takes_a_turn_and_reports_what_stirs(mode, roll, sound):
    scene = Scene("old-school", mode, monsters=ORCS)
    assert (heard(scene.play("Bran: listen north", listen=roll)), scene.view.turn) == (sound, 1)


@rule("old-school/doors.listen.silence")
@modes()
def test_ambushers_are_heard_as_a_stillness(mode):
    assert "stillness" in heard(
        Scene("old-school", mode, monsters=ORCS | {"ambush": True}).play("listen north", listen=1)
    )


@rule("old-school/doors.listen.blocked")
@modes()
@cases("scene", [{"door": {"thick": True}}, {"beyond": {"silenced": True}}], ids=["thick", "silenced"])
@cases("monsters", [ORCS, None], ids=["orcs", "nobody"])
def test_nothing_is_heard_through_thick_stone_or_from_a_silenced_room(mode, scene, monsters):
    assert heard(Scene("old-school", mode, monsters=monsters, **scene).play("listen north", listen=1)) == ""


@rule("old-school/doors.listen.again")
@modes()
def test_the_same_listener_must_wait_and_something_must_change(mode):
    scene = Scene("old-school", mode)
    scene.play("Bran: listen north")
    assert "5 turns" in scene.refused("Bran: listen north")
    scene.play("wait 5")
    assert "Nothing has changed" in scene.refused("Bran: listen north")


@rule("dan-rulez/doors.listen")
@modes()
def test_even_a_failure_hears_what_is_easy(mode):
    scene = Scene("dan-rulez", mode, monsters=ORCS | {"noisy": True})
    assert heard(scene.play("listen north", answer="no", listen=12)) == "snoring"


@rule("old-school/light.dark")
@modes()
@cases(("house", "sound"), [(None, "snoring"), ("light.dark_spares_listening = false", "")])
def test_the_dark_spares_listening_unless_a_setting_says_otherwise(mode, house, sound):
    scene = Scene("old-school", mode, monsters=ORCS, house=house)
    assert heard(scene.play("douse", "listen north", listen=1)) == sound


@rule("classic/doors.shut")
@modes()
def test_a_door_swings_shut_behind_the_party(mode):
    assert Scene("classic", mode).play("go north").of("door_closed")


@rule("old-school/doors.secret", "classic/doors.secret")
@modes()
@cases("rules", ["old-school", "classic"])
@cases(("roll", "found"), [(1, 1), (2, 0)])
def test_a_secret_door_is_found_in_its_stretch_on_a_1(rules, mode, roll, found):
    scene = Scene(rules, mode, door={"secret": True, "stretch": 3})
    assert (len(scene.play("Bran: search north wall 3", search=roll).of("found")), scene.view.turn) == (found, 1)
