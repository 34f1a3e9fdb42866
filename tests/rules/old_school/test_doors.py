import pytest
from support import rule
from support.scripted import Scripted, two_rooms

GOBLINS = 'occupants = { monster = "goblin", doing = "snoring" }'
KEY = 'item = [{ name = "brass key", key = "brass" }]'


def at_door(door="", *, here="", beyond="", **options):
    """The party is in a 30-foot room, with a door in its north wall."""
    dungeon = two_rooms(here=here, beyond=beyond, door=door)
    return Scripted(dungeon=dungeon, **options)


def alone(calling, level=1, hp=20):
    return f'[[character]]\nname = "Edda"\nclass = "{calling}"\nlevel = {level}\nhp = {hp}\ngear.torch = 9'


def north(table):
    return next(way.state for way in table.view.place.exits if way.name == "north")


@rule("old-school/doors.stuck")
@pytest.mark.parametrize(("roll", "state"), [(1, "stuck door"), (2, "open door")])
def test_a_door_of_which_nothing_is_said_is_stuck_on_one_in_six(roll, state):
    table = at_door()
    assert not table.log().rolls("stuck")
    (made,) = table.do("open north", stuck=roll).rolls("stuck")
    assert (made.details["dice"], north(table)) == ("d6", state)


@rule("old-school/doors.stuck")
def test_the_first_roll_for_a_stuck_door_is_kept():
    stuck, free = at_door(), at_door()
    stuck.do("open north", "force north", stuck=[1], force=20, damage=1)
    free.do("open north", "close north", "open north", stuck=[2])
    assert (north(stuck), north(free)) == ("stuck door", "open door")


@rule("old-school/doors.stuck")
@pytest.mark.parametrize(("door", "state"), [("stuck = true", "stuck door"), ("stuck = false", "open door")])
def test_a_door_whose_state_is_given_is_not_rolled_for(door, state):
    table = at_door(door)
    assert not table.do("open north").rolls("stuck")
    assert north(table) == state


@rule("old-school/doors.force")
@pytest.mark.parametrize(
    ("strength", "roll", "opens"),
    [(16, 16, True), (16, 17, False), (8, 8, True), (8, 9, False), (0, 1, True), (20, 20, False)],
)
def test_forcing_is_a_strength_check(strength, roll, opens):
    table = at_door("stuck = true")
    table.do(f"set Bran strength {strength}", "Bran: force north", force=roll, damage=1)
    assert north(table) == ("open door" if opens else "stuck door")


@rule("old-school/doors.force")
def test_a_forced_door_costs_nothing_and_opens_freely_from_then_on():
    table = at_door("stuck = true")
    told = table.do("force north", "close north", "open north", force=[1], stuck=1)
    assert (north(table), table.sheet("Bran")["hp"]) == ("open door", 20)
    assert not told.rolls("encounter")


@rule("old-school/doors.force")
def test_a_failure_to_force_deals_a_d6_and_calls_a_check_at_once():
    table = at_door("stuck = true")
    told = table.do("Ada: force north", force=11, damage=4, encounter=[1])
    assert [roll.details["dice"] for roll in told.rolls("damage")] in (["d6"], ["1d6"])
    assert (table.sheet("Ada")["hp"], table.view.turn) == (6, 0)
    assert table.view.encounter


@rule("old-school/doors.force")
@pytest.mark.parametrize("roll", [1, 20])
def test_any_try_at_forcing_takes_no_turn_and_makes_the_turn_loud(roll):
    table = at_door("stuck = true")
    table.do("force north", force=roll, damage=1)
    assert table.view.turn == 0
    assert len(table.do("wait").rolls("encounter")) == 1


@rule("old-school/doors.force")
@pytest.mark.parametrize(("hp", "warned"), [(6, True), (7, False)])
def test_the_referee_is_told_when_a_door_could_kill(hp, warned):
    told = at_door("stuck = true").do(f"set Bran hp {hp}", "Bran: force north", force=1)
    assert any("kill" in hint.text for hint in told.of("hint")) == warned


@rule("old-school/doors.force")
@pytest.mark.parametrize(("house", "left"), [(None, (0, "dead")), ("doors.spare_lives = true", (1, "well"))])
def test_a_door_can_kill_unless_a_setting_stops_it_at_one_hit_point(house, left):
    table = at_door("stuck = true", house=house)
    table.do("set Dov hp 4", "Dov: force north", force=20, damage=4)
    assert (table.sheet("Dov")["hp"], table.sheet("Dov")["status"]) == left


@rule("old-school/doors.force")
def test_the_ready_made_party_is_of_level_three():
    assert {one.figures["level"] for one in Scripted().view.characters} == {3}


@rule("old-school/doors.pick")
@pytest.mark.parametrize(
    ("level", "chance"), list(enumerate([15, 20, 25, 30, 35, 45, 55, 65, 75, 85, 95, 96, 97, 99], start=1))
)
@pytest.mark.parametrize(("over", "state"), [(0, "door"), (1, "locked door")])
def test_a_thief_picks_a_lock_in_a_turn_at_the_chance_for_their_level(level, chance, over, state):
    table = at_door("locked = true", party=alone("thief", level))
    table.do("pick north", pick=chance + over)
    assert (north(table), table.view.turn) == (state, 1)


@rule("old-school/doors.pick")
def test_only_a_thief_picks_locks():
    assert "Bran" in at_door("locked = true").refused("Bran: pick north")


@rule("old-school/doors.pick")
def test_each_thief_has_one_try_at_a_lock_for_each_level():
    table = at_door("locked = true")
    table.do("add character Finn class=thief level=1 hp=4", "Ada: pick north", pick=100)
    table.refused("Ada: pick north")
    table.do("Finn: pick north", "set Ada level 4", "Ada: pick north", pick=[100, 30])
    assert north(table) == "door"


@rule("old-school/doors.locked")
@pytest.mark.parametrize(("roll", "state", "hp"), [(8, "open door", 8), (9, "locked door", 5)])
def test_anyone_may_force_a_locked_door_as_if_it_were_stuck(roll, state, hp):
    table = at_door("locked = true")
    table.do("Dov: force north", force=roll, damage=3)
    assert (north(table), table.sheet("Dov")["hp"]) == (state, hp)


@rule("old-school/doors.locked")
def test_a_locked_door_opens_quietly_to_its_key():
    table = at_door('locked = true\nkey = "brass"', here=KEY)
    table.do("open north")
    assert north(table) == "locked door"
    assert not table.do("take brass key", "open north").of("noise")
    assert north(table) == "open door"


@rule("old-school/doors.locked")
def test_breaking_a_lock_always_works_hurts_the_breaker_is_loud_and_calls_a_check():
    table = at_door("locked = true")
    told = table.do("Dov: break north", damage=6, force=20)
    assert (north(table), table.sheet("Dov")["hp"], table.sheet("Bran")["hp"]) == ("open door", 2, 20)
    assert told.rolls("damage")[0].details["dice"] in ("d6", "1d6")
    assert len(told.rolls("encounter")) == 1
    assert len(table.do("wait").rolls("encounter")) == 1


@rule("old-school/doors.wear")
@pytest.mark.parametrize("line", ["look at north", "examine the north lock"])
def test_looking_at_a_lock_shows_its_wear(line):
    table = at_door('locked = true\nwear = "thick with rust"')
    assert "with rust" not in table.log("player").text
    assert "with rust" in table.do(line, role="player").text


@rule("old-school/doors.secret")
@pytest.mark.parametrize("calling", ["fighter", "elf", "thief"])
@pytest.mark.parametrize(("roll", "found"), [(1, True), (2, False)])
def test_any_class_finds_a_secret_door_in_a_turn_on_one_in_six(calling, roll, found):
    table = at_door('secret = true\nstretch = 1\ntext = "a pivoting slab"', party=alone(calling))
    table.do("search north wall", search=roll)
    assert (bool(table.players_view.place.exits), table.view.turn) == (found, 1)
    assert ("pivoting slab" in table.log("player").text) == found


@rule("old-school/doors.secret")
def test_each_search_takes_the_next_stretch_of_the_named_wall_only():
    table = at_door("secret = true\nstretch = 3")
    lines = ["search south wall"] * 3 + ["search north wall"] * 3
    assert [bool(table.do(line, search=1).of("found")) for line in lines] == [False] * 5 + [True]


@rule("old-school/doors.secret")
@pytest.mark.parametrize(("rolls", "found"), [([6, 6, 1], True), ([1, 1, 6], False)])
def test_several_searchers_take_a_stretch_each_in_one_turn(rolls, found):
    table = at_door("secret = true\nstretch = 3")
    told = table.do("Bran, Ada, Cora: search north wall", search=rolls)
    assert (bool(told.of("found")), table.view.turn) == (found, 1)


@rule("old-school/doors.secret")
def test_a_stretch_may_be_searched_again():
    table = at_door("secret = true", here="size = [10, 10]")
    assert table.do("Ada: search north wall", "Ada: search north wall", search=[2, 1]).of("found")


@rule("old-school/doors.secret")
def test_a_found_secret_door_opens_freely_and_is_known_from_both_sides():
    table = at_door("secret = true\nstretch = 1")
    table.do("search north wall", "go north", "close south", search=1, stuck=1, trigger=1)
    assert (table.view.room, [way.name for way in table.players_view.place.exits]) == ("2", ["south"])
    assert not table.log().of("trap_fired")


@rule("old-school/doors.secret")
def test_a_secret_door_is_locked_if_the_dungeon_says_so():
    table = at_door("secret = true\nstretch = 1\nlocked = true")
    table.do("search north wall", "go north", search=1)
    assert (table.view.room, north(table)) == ("1", "locked secret door")


@rule("old-school/doors.secret")
@pytest.mark.parametrize(("rolls", "found"), [([1, 1], True), ([1, 2], False), ([2, 1], False)])
def test_a_pursued_party_must_pass_twice_to_find_a_secret_door(rolls, found):
    table = Scripted(
        dungeon="""
        start = "0"
        room = [{ id = "0" }, { id = "1" }, { id = "2" }]
        passage = [
            { from = "0", to = "1", side = "east", kind = "opening" },
            { from = "1", to = "2", side = "north", secret = true, stretch = 1 },
        ]"""
    )
    table.do("encounter wolf", "flee east", surprise=6, reaction=2)
    assert bool(table.do("search north wall", search=rolls).of("found")) == found


@rule("old-school/doors.secret")
@pytest.mark.parametrize(("who", "turns"), [("Ada", 12), ("all", 3)])
def test_searching_the_walls_stops_after_one_full_sweep(who, turns):
    table = at_door("secret = true")
    told = table.do("cast continual light", f"{who}: search walls", search=6)
    assert (len({entry.text.partition(" ")[2] for entry in told.of("searched")}), table.view.turn) == (
        12,
        turns,
    )


@rule("old-school/doors.secret")
@pytest.mark.parametrize(("dice", "turns"), [({"search": 1}, 3), ({"search": 6, "encounter": 1}, 2)])
def test_searching_the_walls_stops_at_a_find_or_an_interruption(dice, turns):
    table = at_door("secret = true\nstretch = 3")
    table.do("Ada: search walls", **dice)
    assert table.view.turn == turns


@rule("old-school/doors.listen")
@pytest.mark.parametrize(
    ("calling", "level", "chance"),
    [
        *[(calling, 1, 1) for calling in ("fighter", "cleric", "magic-user", "dwarf")],
        *[(calling, 1, 2) for calling in ("elf", "halfling")],
        *[("thief", *pair) for pair in ((2, 2), (3, 3), (6, 3), (7, 4), (10, 4), (11, 5))],
    ],
)
@pytest.mark.parametrize(("over", "heard"), [(0, True), (1, False)])
def test_listening_takes_a_turn_and_succeeds_by_class(calling, level, chance, over, heard):
    table = at_door(beyond=GOBLINS, party=alone(calling, level))
    told = table.do("listen north", role="player", listen=chance + over)
    assert ("snoring" in told.text, table.view.turn) == (heard, 1)
    assert "goblin" not in told.text


@rule("old-school/doors.listen")
def test_players_get_the_same_words_for_a_failure_and_for_an_empty_room():
    failed, empty = at_door(beyond=GOBLINS), at_door()
    failure, success = failed.do("listen north", listen=6), empty.do("listen north", listen=1)
    assert failed.log("player") == empty.log("player")
    assert "silent" in success.text
    assert "silent" not in failure.text


@rule("old-school/doors.listen.silence")
@pytest.mark.parametrize("who", ['monster = "skeleton"', 'monster = "goblin", ambush = true'])
@pytest.mark.parametrize(("roll", "warned"), [(1, True), (2, False)])
def test_a_success_against_the_undead_or_an_ambush_reports_a_stillness(who, roll, warned):
    told = at_door(beyond=f"occupants = {{ {who} }}").do("Bran: listen north", role="player", listen=roll)
    assert ("unnatural stillness" in told.text) == warned


@rule("old-school/doors.listen.blocked")
@pytest.mark.parametrize(
    ("door", "beyond", "lines"),
    [("thick = true", "", []), ("", "silenced = true", []), ("", "", ["cast silence on north"])],
)
def test_nothing_is_heard_through_thick_stone_or_from_a_silenced_room(door, beyond, lines):
    table = at_door(door, beyond=f"{GOBLINS}\n{beyond}")
    told = table.do(*lines, "listen north", role="player", listen=1)
    assert "nothing" in told.of("listened")[0].text
    assert "snoring" not in told.text


@rule("old-school/doors.listen.again")
def test_listening_again_needs_six_turns_even_after_a_change():
    table = at_door()
    table.do("Ada: listen north", "set north changed", "wait 4")
    table.refused("Ada: listen north")
    assert table.do("wait", "Ada: listen north").rolls("listen")


@rule("old-school/doors.listen.again")
@pytest.mark.parametrize("change", [["set north changed"], ["open north", "close north"]])
def test_listening_again_needs_a_change_even_after_six_turns(change):
    table = at_door()
    table.do("Ada: listen north", "wait 12")
    table.refused("Ada: listen north")
    assert table.do(*change, "Ada: listen north").rolls("listen")


@rule("old-school/doors.listen.again")
def test_someone_else_may_listen_at_once():
    assert len(at_door().do("Ada: listen north", "Bran: listen north").rolls("listen")) == 2
