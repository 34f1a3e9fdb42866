"""What the table is told: enough to play by, once, and no secret."""

import pytest
from support import rule
from support.scripted import Scripted, two_rooms

cases = pytest.mark.parametrize
NEEDLE = 'trap = { name = "needle", stock = "blade" }'
BOX = f'item = [{{ name = "enamel snuffbox", {NEEDLE} }}]'


def for_players(table):
    return table.log("player").text


@rule("brighter-worlds/tells.examine")
@cases("line", ["search snuffbox", "search snuffbox for treasure", "search enam snuff"])
def test_searching_a_trapped_thing_finds_its_trap(line):
    table = Scripted("brighter-worlds", dungeon=two_rooms(here=BOX))
    assert "Found a trap: needle" in table.do(line).text


@cases("line", ["search north", "search door", "search north door"])
def test_searching_a_trapped_door_finds_its_trap(line):
    table = Scripted("brighter-worlds", dungeon=two_rooms(door=NEEDLE))
    assert "Found a trap: needle" in table.do(line).text


@cases("rules", ["brighter-worlds", "dan-rulez", "classic"])
def test_a_thing_known_to_be_trapped_never_reads_as_safe(rules):
    told = Scripted(rules, dungeon=two_rooms(here=BOX)).do("reveal", "search snuffbox")
    assert "The needle on it is still set." in told.text
    assert not told.of("nothing_found")


def test_leaving_from_within_says_that_the_walk_is_skipped():
    assert "skipped" not in Scripted().do("leave").text
    assert '"go out"' in Scripted().do("go", "leave").text


@cases("rules", ["old-school", "dan-rulez", "brighter-worlds"])
@cases("lines", [(), ("go", "go north"), ("add room 7", "set room 7")])
def test_go_out_works_with_no_map(rules, lines):
    assert Scripted(rules).do(*lines, "go out").of("left")


def test_go_out_retraces_an_unmapped_run():
    assert Scripted("dan-rulez").do("run 2 rooms", "go out").of("left")


def test_with_no_map_the_referee_has_letters_and_may_use_the_books_names():
    table = Scripted()
    assert "to room B." in table.do("go north").text
    table.do("name 12 Guard room", "go")
    assert "There is a room 12 already" in table.refused("name 12")
    assert "room 12, Guard room." in table.do("go 12").text
    assert table.view.place.title == "room 12, Guard room"
    assert table.players_view.place.title == "room B"
    assert "Guard" not in for_players(table)
    assert "to room A." in table.do("go A").text


@cases("remedy", ["relight", "fight", "cast light"])
def test_what_is_met_in_the_dark_is_unknown_until_a_light_or_a_fight(remedy):
    table = Scripted()
    assert "2 gargoyles" in table.do("douse", "encounter 2 gargoyles").text
    assert "Encounter: something in the dark." in for_players(table)
    assert "gargoyle" not in for_players(table) + str(table.players_view)
    assert (table.players_view.encounter.number, table.players_view.encounter.distance) == (None, None)
    table.do(remedy)
    assert "what it faces: 2 gargoyles." in for_players(table)


def test_players_are_not_told_that_a_happening_stopped_them():
    table = Scripted(house='[tables.wandering]\ndice = "d2"\nrows = [{ roll = "1-2", text = "A bell", event = true }]')
    assert "Stopped by something happening" in table.do("wait 6", encounter=1).text
    assert for_players(table).endswith("The party pauses: 4 turns left.")


@rule("old-school/wandering.meet")
def test_pursuit_is_told_once_with_what_it_does():
    table = Scripted(house='[meeting]\nescape = "1-in-6"')
    table.do("go", "encounter 9 ogres level 9", "fight", attack=1)
    told = table.do("flee", escape=6).text
    assert "hunted" not in told
    assert told.count("pursued for 3 turns. Meanwhile encounters are checked every turn and a search") == 1
    assert table.view.hunted


def test_the_party_is_said_to_step_round_a_found_trap():
    table = Scripted(dungeon=two_rooms(here='trap = [{ name = "pit", stock = "pit" }]'))
    assert "The party steps round the pit." in table.do("reveal", "go north").text


@rule("old-school/wandering.odds")
def test_any_encounter_breaks_the_quiet_and_hints_keep_apart():
    assert "quiet" not in Scripted().do("wait 10", "encounter 1 rat", "end encounter", "wait 4").text
    table = Scripted(house="[rest]\nevery = 0")
    assert "d4" in table.do("wait 12").text
    twice = ("check", "cancel encounter") * 2
    assert "d8" not in table.do(*twice, encounter=1, monster=3).text
    assert "d8" in table.do("wait 36").text + table.do(*twice, encounter=1, monster=3).text


def test_on_paper_a_caster_casts():
    table = Scripted(party="none")
    table.do("add character Dag dwarf", "add character Pod", "add character Ela elf")
    assert "Ela casts Light" in table.do("cast light").text


@cases(("strength", "chosen"), [(14, "Hale"), (13, "Frail")])
def test_someone_whom_the_door_could_kill_yields_to_a_near_equal(strength, chosen):
    table = Scripted(party="none")
    table.do("add character Frail strength=16 hp=5", f"add character Hale strength={strength} hp=7")
    assert f"{chosen} forces" in table.do("force", force=1).text


def test_a_change_of_rule_is_told_in_its_own_words():
    table = Scripted()
    told = table.do("set encounters.every 4").text
    assert told == "Encounters: turns between checks changed from 2 to 4."
    assert for_players(table).endswith("The rules have changed. Check every 4 turns.")
    table.do("set traps.stock.pit.damage 9d6")
    assert for_players(table).endswith("The rules have changed.")


def test_a_real_roll_is_asked_for_by_name_and_with_its_target():
    table = Scripted()
    table.do("dice all", "Bran: save breath")
    assert "for save (against breath; " in table.view.asking.text
    table.do("undo", "check")
    assert table.view.asking.text == "Roll d6 for encounter (1 brings an encounter)."
    table.do("undo", "dice off")
    assert table.view.dice == "engine"


def test_a_player_is_not_told_the_target_that_an_opponent_sets():
    table = Scripted("dan-rulez")
    table.do("dice players", "Ada: pick")
    assert "more" not in table.view.asking.text


def test_a_roll_on_paper_is_asked_for_plainly():
    table = Scripted("classic", party="none")
    table.do("pick")
    assert table.view.asking.text == "The party: roll the thief's chance to pick the lock. Did it succeed?"


@rule("brighter-worlds/fight.round")
def test_one_killing_blow_is_only_a_death_and_a_healed_wound_is_a_die():
    table = Scripted("brighter-worlds")
    told = table.do("harm Cora 60")
    assert (len(told.of("died")), told.of("fell"), told.of("timer")) == (1, [], [])
    table.do("add character Pod str=8 dex=4 wil=4", "set Pod strength 6", "leave")
    assert "Strength is now d8." in table.do("return after 1 day").text


def test_an_unclear_verb_lists_the_words_that_it_begins():
    assert "lift, listen or light" in Scripted().refused("li")
