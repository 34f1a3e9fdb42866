"""The `classic` rules for turns, doors, traps, movement, light, rest and wandering monsters."""

import pytest
from support import rule
from support.scripted import Scripted, two_rooms

cases = pytest.mark.parametrize
OPEN_LOCKS = [15, 20, 25, 30, 35, 45, 55, 65, 75, 85, 95, 96, 97, 99]
TRAP_SKILL = [10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90, 95, 97, 99]
HEAR_NOISE = [2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5]
GOBLINS = 'occupants = { monster = "goblin", number = "2" }'
CHEST = 'item = [{ name = "chest", coins = 40, trap = { name = "blade", stock = "blade" } }]'
DARTS = 'trap = [{ name = "darts", stock = "darts" }]'


def hero(calling="fighter", name="Ann", gear="torch = 9, spike = 2, tools = 1, lantern = 1, oil = 2", **sheet):
    entries = "".join(f"{key} = {value!r}\n" for key, value in ({"hp": 30, "strength": 10} | sheet).items())
    return f'[[character]]\nname = "{name}"\nclass = "{calling}"\ngear = {{ {gear} }}\n{entries}'


def crawl(party=None, *, door="", here="", beyond="", size=10, feet=10, more=""):
    dungeon = two_rooms(here=f"size = [{size}, {size}]\n{here}", beyond=beyond, door=door, feet=feet) + more
    return Scripted("classic", dungeon=dungeon, party=party or hero())


def state(table, name="north"):
    return next(way.state for way in table.view.place.exits if way.name == name).split()


@rule("classic/turn.order")
def test_a_check_is_rolled_as_soon_as_the_turn_before_it_closes():
    kinds = [entry.type for entry in crawl().do("wait 2") if entry.type in ("turn", "roll")]
    assert kinds == ["turn", "turn", "roll"]


@rule("classic/turn.order")
@cases("ending", ["end encounter", "end encounter won", "talk", "flee north", "fight on"])
def test_any_encounter_uses_a_turn(ending):
    table = crawl(door="open = true")
    table.do("encounter 1 goblin", reaction=9, surprise=6)
    assert table.view.turn == 0
    table.do(ending, reaction=12, initiative=[6, 1], attack=20, hp=1)
    assert (table.view.encounter, table.view.turn) == (None, 1)


@rule("classic/doors.force")
@cases(("strength", "chance"), [(3, 1), (8, 1), (9, 2), (12, 2), (13, 3), (15, 3), (16, 4), (17, 4), (18, 5)])
def test_forcing_goes_by_strength(strength, chance):
    table = crawl(hero(strength=strength), door="stuck = true")
    table.do("force north", force=chance + 1)
    assert "stuck" in state(table)
    table.do("force north", force=chance)
    assert "open" in state(table)


@rule("classic/doors.force")
def test_a_failed_force_costs_no_blood_time_or_check():
    table = crawl(door="stuck = true")
    told = table.do("force north", force=6)
    assert [roll.details["for"] for roll in told.of("roll")] == ["force"]
    assert (table.sheet("Ann")["hp"], table.view.turn) == (30, 0)


@rule("classic/doors.force")
@cases(("tries", "surprised"), [([1], True), ([6, 1], False)])
def test_a_failed_force_loses_the_chance_to_surprise(tries, surprised):
    table = crawl(hero("dwarf"), door="stuck = true", beyond=GOBLINS)
    table.do("douse", *["force north"] * len(tries), "go north", force=tries, surprise=1)
    assert table.view.encounter.monsters_surprised is surprised


@rule("classic/doors.shut")
@cases(("lines", "stays_open"), [([], False), (["spike north"], True)])
def test_a_door_swings_shut_behind_the_party_unless_spiked(lines, stays_open):
    table = crawl()
    table.do("open north", "wait 3")
    assert "open" in state(table)
    table.do(*lines, "go north")
    assert ("open" in state(table, "south")) is stays_open
    assert table.sheet("Ann")["gear"]["spike"] == 2 - stays_open


@rule("classic/doors.shut")
def test_a_door_left_open_in_a_room_shuts_when_the_party_goes_another_way():
    side = '[[room]]\nid = "3"\n[[passage]]\nfrom = "1"\nto = "3"\nside = "east"\nkind = "opening"'
    table = crawl(more=side)
    table.do("open north", "go east", "go west")
    assert "open" not in state(table)


@rule("classic/doors.pick", "classic/check.thief")
@cases(("level", "chance"), list(enumerate(OPEN_LOCKS, 1)))
def test_a_thief_opens_locks_by_level(level, chance):
    table = crawl(hero("thief", level=level), door="locked = true")
    table.do("pick north", pick=chance + 1)
    assert "locked" in state(table)
    table.do("undo", "pick north", pick=chance)
    assert "locked" not in state(table)


@rule("classic/doors.pick")
@cases("party", [hero("fighter"), hero("thief", gear="torch = 1")], ids=["no thief", "no tools"])
def test_picking_takes_a_thief_with_tools(party):
    crawl(party, door="locked = true").refused("pick north")


@rule("classic/doors.pick")
def test_a_locked_door_does_not_yield_to_a_shoulder():
    crawl(hero(strength=18), door="locked = true").refused("force north", force=1)


@rule("classic/doors.pick")
def test_each_thief_has_one_try_at_a_lock_for_each_level():
    table = crawl(hero("thief") + hero("thief", "Bo"), door="locked = true")
    table.do("Ann: pick north", pick=100)
    table.refused("Ann: pick north")
    table.do("Bo: pick north", pick=100)
    table.refused("pick north")
    assert table.do("set Ann level 2", "Ann: pick north", pick=20).of("door_unlocked")


@rule("classic/doors.secret")
@cases(("calling", "chance"), [("fighter", 1), ("thief", 1), ("dwarf", 1), ("halfling", 1), ("elf", 2)])
def test_a_secret_door_is_found_on_one_in_six_or_two_for_an_elf(calling, chance):
    table = crawl(hero(calling), door="secret = true")
    table.do("search north wall", search=chance + 1)
    assert (table.players_view.place.exits, table.view.turn) == ([], 1)
    table.do("undo", "search north wall", search=chance)
    assert [way.name for way in table.players_view.place.exits] == ["north"]


@rule("classic/doors.secret")
def test_a_turn_searches_ten_feet_of_wall_and_each_character_tries_each_once():
    table = crawl(hero() + hero(name="Bo"), door="secret = true\nstretch = 3", size=30)
    assert not table.do("Ann: search north wall", "Ann: search north wall", search=1).of("found")
    table.do("Ann: search north wall", search=6)
    table.refused("Ann: search north wall")
    assert table.view.turn == 3
    assert table.do(*["Bo: search north wall"] * 3, search=1).of("found")


@rule("classic/doors.listen")
@cases(
    ("calling", "chance"),
    [(calling, 1) for calling in ("fighter", "cleric", "magic-user")]
    + [(calling, 2) for calling in ("dwarf", "elf", "halfling")],
)
def test_listening_goes_by_class(calling, chance):
    assert_hears_on(chance, hero(calling))


@rule("classic/doors.listen", "classic/check.thief")
@cases(("level", "chance"), list(enumerate(HEAR_NOISE, 1)))
def test_a_thief_hears_noise_by_level(level, chance):
    assert_hears_on(chance, hero("thief", level=level))


def assert_hears_on(chance, party):
    table = crawl(party, beyond=GOBLINS, more='[monsters.goblin]\nsound = "cackling"')
    assert "cackling" not in table.do("listen north", listen=chance + 1).text
    assert "cackling" in table.do("undo", "listen north", listen=chance).text


@rule("classic/doors.listen")
def test_listening_takes_no_turn_and_each_character_tries_a_door_once():
    table = crawl(hero() + hero(name="Bo"))
    table.do("Ann: listen north", "Bo: listen north", listen=6)
    assert table.view.turn == 0
    table.refused("Ann: listen north")
    table.do("wait 12")
    table.refused("listen north")


@rule("classic/doors.listen")
def test_the_undead_sound_like_an_empty_room():
    tomb = crawl(beyond='occupants = { monster = "ghoul" }', more="[monsters.ghoul]\nsilent = true")
    haunted, empty = (table.do("listen north", listen=1).of("listened") for table in (tomb, crawl()))
    assert haunted
    assert haunted == empty


@rule("classic/traps.room.search")
@cases(
    ("calling", "harm", "chance"),
    [(calling, "physical", 1) for calling in ("fighter", "thief", "elf")]
    + [("dwarf", "physical", 2), ("dwarf", "magical", 1)],
)
def test_a_room_trap_is_found_on_one_in_six_or_two_by_a_dwarf_if_mundane(calling, harm, chance):
    trap = f'trap = [{{ name = "snare", effect = {{ harm = "{harm}", damage = "1d6" }} }}]'
    table = crawl(hero(calling), here=trap)
    table.do("search traps", search=chance + 1)
    assert (table.players_view.place.traps, table.view.turn) == ([], 1)
    table.do("undo", "search traps", search=chance)
    assert table.players_view.place.traps == ["snare"]


@rule("classic/traps.room.search")
def test_a_turn_searches_one_square_of_floor_and_each_character_tries_each_once():
    table = crawl(hero() + hero(name="Bo"), here=DARTS.replace(" }", ", square = 4 }"), size=20)
    assert not table.do(*["Ann: search traps"] * 3, search=1).of("found")
    table.do("Ann: search traps", search=6)
    table.refused("Ann: search traps")
    assert table.view.turn == 4
    assert table.do("light lantern", "Bo: search floor", search=1).of("found")


@rule("classic/traps.treasure", "classic/check.thief")
@cases(("level", "chance"), list(enumerate(TRAP_SKILL, 1)))
def test_a_thief_finds_and_removes_a_treasure_trap_by_level(level, chance):
    table = crawl(hero("thief", level=level), here=CHEST)
    assert not table.do("search chest", search=chance + 1).of("found")
    assert table.do("undo", "search chest", search=chance).of("found")
    assert not table.do("disarm blade", disarm=chance + 1).of("trap_disarmed")
    assert table.do("undo", "disarm blade", disarm=chance).of("trap_disarmed")
    assert not table.do("take chest", trigger=1).of("trap_fired")


@rule("classic/traps.treasure")
@cases("calling", ["fighter", "dwarf"])
def test_only_a_thief_finds_or_removes_a_treasure_trap(calling):
    table = crawl(hero(calling), here=CHEST)
    table.refused("Ann: search chest", search=1)
    table.do("reveal blade")
    table.refused("Ann: disarm blade", disarm=1)


@rule("classic/traps.treasure")
def test_finding_and_removing_are_tried_once_each_even_after_gaining_a_level():
    table = crawl(hero("thief"), here=CHEST)
    table.do("search chest", "reveal blade", "disarm blade", "set Ann level 2", search=100, disarm=100)
    table.refused("search chest")
    table.refused("disarm blade")


@rule("classic/traps.trigger")
@cases(("roll", "fires"), [(2, True), (3, False)])
@cases(("here", "line"), [(DARTS, "go north"), (CHEST, "take chest")], ids=["room", "treasure"])
def test_a_trap_fires_on_two_in_six_and_needs_no_attack_roll(here, line, roll, fires):
    table = crawl(hero(ac=30), here=here)
    told = table.do(line, trigger=roll, hits=1, damage=4)
    assert table.sheet("Ann")["hp"] == (26 if fires else 30)
    assert not told.rolls("attack")


@rule("classic/traps.trigger")
def test_a_trigger_is_not_weakened_by_misfires_or_by_an_expert_search():
    table = crawl(hero("thief", level=9), here=CHEST)
    table.do("search chest", search=1)
    assert len(table.do(*["spring blade"] * 6, trigger=3).of("trap_misfired")) == 6
    assert table.do("spring blade", trigger=2, damage=2).of("trap_fired")


@rule("classic/move.explore")
@cases(("armour", "feet"), [("none", 120), ("light", 90), ("heavy", 60)])
def test_armour_sets_the_rate_and_treasure_takes_thirty_off(armour, feet):
    table = crawl(hero(armour=armour))
    table.do("take 10 coins")
    assert table.view.speed == feet
    table.do("take 1000 coins")
    assert table.view.speed == feet - 30
    table.do("drop 1000 coins")
    assert table.view.speed == feet


@rule("classic/move.explore")
def test_the_slowest_sets_the_pace_and_familiar_ground_triples_it():
    table = crawl(hero() + hero(name="Bo", armour="heavy"), feet=180)
    table.do("go north")
    assert (table.view.room, table.view.turn, table.view.feet_left) == ("2", 3, 60)
    table.do("go south")
    assert (table.view.room, table.view.turn, table.view.feet_left) == ("1", 4, 60)


@rule("classic/light.sources")
@cases(("light", "turns"), [("torch", 6), ("lantern", 24)])
def test_a_light_burns_for_its_turns(light, turns):
    table = crawl()
    table.do("cancel torch", f"light {light}", f"wait {turns - 1}")
    assert table.view.lit
    table.do("wait")
    assert not table.view.lit


@rule("classic/light.sources")
@cases(
    ("calling", "sees"),
    [("dwarf", True), ("elf", True), ("halfling", False), ("fighter", False), ("thief", False)],
)
def test_only_dwarves_and_elves_can_attack_in_the_dark(calling, sees):
    table = crawl(hero(calling))
    told = table.do("douse", "encounter 1 goblin", "fight", surprise=6, attack=1)
    assert any(roll.details["who"] == "Ann" for roll in told.rolls("attack")) is sees


@rule("classic/light.sources")
@cases(("lines", "surprised"), [([], False), (["douse"], True)])
def test_a_party_with_a_light_cannot_surprise(lines, surprised):
    table = crawl()
    table.do(*lines, "encounter 1 goblin", surprise=1)
    assert table.view.encounter.party_surprised
    assert table.view.encounter.monsters_surprised is surprised


@rule("classic/rest.due")
@cases(
    ("lines", "penalty"),
    [
        (["wait 5"], 0),
        (["wait 6"], 1),
        (["wait 5", "rest", "wait 5"], 0),
        (["wait 5", "rest", "wait 6"], 1),
        (["wait 30"], 1),
        (["wait 30", "rest"], 0),
    ],
)
def test_going_without_rest_costs_one_on_attack_and_damage_until_a_rest(lines, penalty):
    table = crawl(hero("dwarf"), more="[monsters.ogre]\nfigures = { hp = 20, ac = 15 }")
    table.do(*lines, "encounter 1 ogre", surprise=6)
    table.do("fight", initiative=[6, 1], attack=[14 + penalty, 1])
    assert table.view.encounter.foes["the ogre"]["hp"] == 20
    table.do("fight", initiative=[6, 1], attack=[15 + penalty, 1], damage=4)
    assert table.view.encounter.foes["the ogre"]["hp"] == 16 + penalty


@rule("classic/rest.due")
def test_a_rest_is_one_turn_and_weariness_leaves_saves_alone():
    table = crawl()
    assert table.do("wait 6", "test death", save=12).rolls("save")[0].details["passed"]
    table.do("rest")
    assert table.view.turn == 7


@rule("classic/wandering.cadence")
def test_checks_come_every_two_turns_however_loud_the_party_is():
    told = crawl().do(*["noise", "wait"] * 6, encounter=2)
    assert [roll.turn for roll in told.rolls("encounter")] == [2, 4, 6]
    assert not told.of("encounter")


@rule("classic/wandering.cadence")
def test_a_one_brings_monsters_at_two_dice_times_ten_feet():
    table = Scripted("classic", table="1-6 goblin")
    told = table.do("wait 2", encounter=1, distance=70)
    assert told.rolls("encounter")[0].details["dice"].endswith("d6")
    assert told.rolls("distance")[0].details["dice"] == "2d6x10"
    assert table.view.encounter.distance == 70


@rule("classic/wandering.cadence")
@cases(("roll", "met"), [(2, True), (3, False)])
def test_the_referee_may_change_the_chance(roll, met):
    table = Scripted("classic", table="1-6 goblin")
    table.do("set encounters.chance 2", "wait 2", encounter=roll)
    assert bool(table.view.encounter) is met
