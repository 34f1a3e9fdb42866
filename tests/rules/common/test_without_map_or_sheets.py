"""Play under every ruleset with the map or the sheets left on paper."""

import pytest
from support import BUILT_IN, rule
from support.scripted import Scripted

cases = pytest.mark.parametrize
every = cases("rules", BUILT_IN)
ROLLED = ("old-school", "minimal", "classic")
FORCES = dict.fromkeys(ROLLED, 1) | {"brighter-worlds": 4, "dan-rulez": 2}
FAILS = {"old-school": 20, "minimal": 20, "classic": 6, "brighter-worlds": 1, "dan-rulez": 12}
NAMES = 'character = [{ name = "Ann" }, { name = "Bo" }]'
paper = cases("party", ["none", NAMES], ids=["nobody", "names"])
ACTIONS = {
    "go": "entered",
    "go north": "entered",
    "open": "door_opened",
    "listen": "listened",
    "force": "noise",
    "pick": "turn",
    "bash": "door_opened",
    "unlock": "door_unlocked",
    "close": "door_closed",
    "spike": "door_spiked",
    "search traps": "searched",
    "search treasure": "searched",
    "search north wall": "searched",
    "search chest": "searched",
    "disarm darts": "turn",
    "spring blade": "trap_fired",
    "pay curse": "condition",
    "take 300 coins": "taken",
    "take idol worth 50": "taken",
    "rest": "turn",
    "eat": "meal",
    "hide": "hid",
    "noise": "noise",
    "cast levitate for 3 turns": "timer_set",
    "encounter 2 goblins": "encounter",
    "go out": "left",
}


def play(table, line, answer="no", **totals):
    """Play a line, and give the same answer to all that it asks."""
    told = table.do(line, **totals)
    while table.view.asking:
        told += table.do(answer, **totals)
    return told


def exits(table, role="referee"):
    return {way.name: way.state for way in table.crawl.view(role).place.exits}


@rule("every/referee.no-map", "every/referee.no-sheets")
@every
@cases("party", [None, "none", NAMES], ids=["sheets", "nobody", "names"])
def test_every_action_works_with_no_dungeon(rules, party):
    table = Scripted(rules, party=party)
    for line, kind in ACTIONS.items():
        logged, lines = len(table.log()), 0
        told = table.do(line, trigger=1)
        while table.view.asking:
            told, lines = told + table.do("no", trigger=1), lines + 1
        assert kind in [entry.type for entry in told], line
        table.do(f"undo {1 + lines}")
        assert len(table.log()) == logged


@rule("every/referee.no-map")
@every
def test_a_bare_go_spends_a_turn_and_starts_a_fresh_room(rules):
    table, rooms = Scripted(rules), set()
    for turn in range(3):
        rooms.add(table.view.room)
        assert table.view.turn == turn
        table.do("add treasure idol", "go")
        assert table.view.place.items == []
    assert len(rooms) == 3


@rule("every/referee.no-map")
@cases("rules", ROLLED)
def test_distances_add_up_and_the_way_back_is_three_times_as_fast(rules):
    table = Scripted(rules, party="none")
    table.do("go 60 feet")
    assert (table.view.turn, table.view.feet_left) == (0, 60)
    table.do("go 60 feet", "go back 300 feet")
    assert (table.view.turn, table.view.feet_left) == (1, 20)
    table.do("go back 60 feet")
    assert table.view.turn == 2


@rule("every/referee.no-map")
@cases("rules", ["brighter-worlds", "dan-rulez"])
@cases("line", ["go 60 feet", "go back 300 feet"])
def test_where_time_is_counted_in_rooms_a_distance_is_one_move(rules, line):
    table = Scripted(rules)
    assert table.do(line).of("entered")
    assert table.view.turn == 1


@rule("every/referee.no-map")
@every
def test_the_referees_word_gives_a_door_its_material(rules):
    plain, bound = Scripted(rules), Scripted(rules)
    assert plain.do("bash").of("door_opened")
    assert bound.do("bash iron-bound").of("door_opened")
    assert 0 < plain.view.turn < bound.view.turn


@rule("every/referee.no-map")
@cases("rules", [*ROLLED, "dan-rulez"])
def test_the_referees_word_springs_a_stock_trap(rules):
    table, health = Scripted(rules), "stamina" if rules == "dan-rulez" else "hp"
    before = table.sheet("Bran")[health]
    told = play(table, "Bran: spring blade", trigger=1, attack=20, damage=7)
    assert told.rolls("damage")[0].details["dice"] == "2d6"
    assert table.sheet("Bran")[health] == before - 7


@rule("every/referee.no-map")
@cases("rules", [*ROLLED, "dan-rulez"])
def test_the_referee_is_told_what_a_search_roll_means(rules):
    table, (good, bad) = Scripted(rules), (2, 12) if rules == "dan-rulez" else (1, 6)
    (meaning,) = table.do("search secrets", search=good).of("explained")
    assert meaning.secret
    assert "if there is a secret door" in meaning.text.lower()
    assert "if there is" not in table.do("search secrets", search=bad).text.lower()
    assert table.view.turn == 2


@rule("every/referee.no-map")
@every
def test_an_unnamed_door_to_force_is_a_new_stuck_one_each_time(rules):
    table = Scripted(rules)
    for _ in range(2):
        told = table.do("Bran: force", force=FORCES[rules])
        assert told.rolls("force")
        assert told.of("door_opened")
    table.refused("force again")


@rule("every/referee.no-map")
@cases(("rules", "verb", "roll"), [("old-school", "pick", 100), ("classic", "pick", 100), ("dan-rulez", "force", 12)])
def test_again_or_a_name_means_the_same_door_and_its_tries_are_remembered(rules, verb, roll):
    table = Scripted(rules)
    table.do(f"Ada: {verb}", f"Ada: {verb}", **{verb: roll})
    table.refused(f"Ada: {verb} again")
    table.do(f"Ada: {verb} red door", f"Ada: {verb} blue door", **{verb: roll})
    table.refused(f"Ada: {verb} red door")


@rule("every/referee.no-map")
@every
def test_a_named_door_is_remembered_after_the_party_has_been_away(rules):
    table = Scripted(rules)
    table.do("force north", "go east", "go back", force=FAILS[rules], damage=1)
    assert exits(table)["north"] == "stuck door"


@rule("every/referee.no-map")
@cases(("suffix", "worn"), [("", False), (" again", True)])
def test_a_trap_is_a_new_one_unless_the_line_says_again(suffix, worn):
    table = Scripted("old-school")
    table.do("spring darts", *[f"spring darts{suffix}"] * 2, trigger=6)
    assert bool(table.do(f"spring darts{suffix}", trigger=1, attack=1).of("trap_fired")) is not worn


@rule("every/referee.no-map")
@every
@cases("dungeon", [None, 'room = [{ id = "1" }]'], ids=["no map", "map"])
def test_rooms_and_doors_can_be_added_in_play(rules, dungeon):
    table = Scripted(rules, dungeon=dungeon)
    table.do("add room 7 north Guard room", "add room 8", "add door east locked to 8", "add door west secret")
    assert exits(table) == {"north": "opening", "east": "locked door", "west": "unfound secret door"}
    assert set(exits(table, "player")) == {"north", "east"}
    table.refused("add room 7")
    table.refused("add room 9", role="player")
    table.do("reveal west", "unlock east" if dungeon is None else "set east unlocked", "go east")
    assert table.view.room == "8"
    table.do("go 7")
    assert (table.view.room, "Guard room" in table.view.place.title) == ("7", True)


@rule("every/referee.no-map")
@every
@cases(
    ("lines", "act"),
    [
        (["add trap pit"], "go north"),
        (["add trap blade on chest"], "take chest"),
        (["add door east", "add trap darts on east"], "open east"),
    ],
    ids=["room", "thing", "door"],
)
def test_a_trap_added_in_play_is_hidden_and_fires(rules, lines, act):
    table = Scripted(rules)
    table.do(*["pace careless"] * (rules == "brighter-worlds"), "add room 7 north", *lines)
    assert (len(table.view.place.traps), table.players_view.place.traps) == (1, [])
    assert play(table, act, trigger=1, tell=6).of("trap_fired")


@rule("every/referee.no-map")
@every
def test_monsters_added_to_a_room_are_met_there(rules):
    table = Scripted(rules)
    table.do("add room 7 north", "add monster 3 goblins in 7", "go north")
    assert (table.view.encounter.monster, table.view.encounter.number) == ("goblin", 3)


@rule("every/referee.no-map")
@every
def test_a_check_can_just_say_roll_on_your_table(rules):
    table = Scripted(rules)
    table.do("table own")
    told = play(table, "check", encounter=1)
    assert "roll on your table" in told.text.lower()
    assert not told.rolls("monster")
    table.do("encounter 4 bandits")
    assert (table.view.encounter.monster, table.view.encounter.number) == ("bandit", 4)


@rule("every/referee.no-sheets")
@every
@paper
@cases(("answer", "opens"), [("yes", True), ("no", False)])
def test_the_engine_says_what_to_roll_and_asks_whether_it_passed(rules, party, answer, opens):
    table = Scripted(rules, party=party)
    assert not table.do("force").rolls("force")
    assert "Strength" in table.view.asking.text
    assert bool(table.do(answer).of("door_opened")) is opens
    assert table.view.asking is None


@rule("every/referee.no-sheets")
@every
@paper
def test_harm_is_announced_and_not_applied(rules, party):
    table = Scripted(rules, party=party)
    before = table.view.characters
    told = play(table, "pay blade", damage=11)
    assert any("11" in entry.text for entry in told.of("announced")) or "wound" in told.text
    assert not told.of("harmed") + told.of("wounded") + told.of("died")
    assert table.view.characters == before


@rule("every/referee.no-sheets")
@every
@paper
def test_fuel_is_counted_and_never_runs_out(rules, party):
    table = Scripted(rules, party=party, house='[light]\ntracked = true\nfirst = "torch"')
    table.do(*["cancel torch", "relight"] * 11, "light lantern", "refill")
    assert (table.view.lit, table.view.fuel_used) == (True, {"torch": 12, "oil": 2})


@rule("every/referee.no-sheets")
@every
@paper
def test_no_harm_makes_a_wipe(rules, party):
    table = Scripted(rules, party=party)
    told = table.do("harm all 999", "pay death gas", "pay death gas", "wait")
    assert (told.of("crawl_ended"), table.view.over, table.view.turn) == ([], False, 1)


@rule("every/referee.no-sheets")
@every
def test_marking_every_name_dead_declares_no_wipe(rules):
    table = Scripted(rules, party=NAMES)
    assert not table.do("set Ann dead", "set Bo dead").of("crawl_ended")
    assert not table.view.over


@rule("every/referee.no-sheets", "every/encounter.end")
@every
@paper
def test_an_encounter_is_run_on_paper_and_treasure_is_still_counted(rules, party):
    table = Scripted(rules, party=party)
    table.do("encounter 2 goblins", "end encounter won", "take 301 coins", "take idol worth 50")
    assert (table.view.encounter, table.view.coins, table.view.treasure) == (None, 301, ["idol"])
    table.do("leave", "return after 3 days")
    assert (table.view.coins, table.view.treasure) == (301, ["idol"])


@rule("every/referee.no-sheets")
@every
def test_a_name_can_join_a_party_with_sheets_and_keeps_its_own_on_paper(rules):
    table = Scripted(rules)
    told = table.do("add character Edda", "harm Edda 99")
    assert (told.of("harmed"), table.sheet("Edda")["status"]) == ([], "well")
    table.do("Edda: force")
    assert table.view.asking.who == "Edda"
