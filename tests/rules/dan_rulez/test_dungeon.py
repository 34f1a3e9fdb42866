"""Dan Rulez: searching, doors, moving and light."""

import pytest
from support import rule
from support.scripted import Scripted

PARTY = """
[[character]]
name = "Ada"
skill = 5
stamina = 20
luck = 8
skills = { awareness = 1, trapping = 3, locks = 2, astrology = 4, "axe fighting" = 4, strength = 2 }
gear = { lantern = 1, oil = 2, provision = 3 }
[[character]]
name = "Bran"
skill = 4
stamina = 20
luck = 7
gear = { provision = 3 }
"""
PIT = 'trap = [{ name = "pit", stock = "pit", maker = 10 }]'
PURSE = 'item = [{ name = "purse", hidden = true }]'
SECRET = '[[room]]\nid = "99"\n[[passage]]\nfrom = "1"\nto = "99"\nside = "north"\nsecret = true\n'
OPEN = 'kind = "opening"'


def crawl(rooms=(), doors=(), *, length=4, more="", **options):
    """Rooms from west to east. `rooms` furnishes the first few, and `doors` are the first few ways on."""
    rooms, doors = [*rooms, *[""] * length][:length], [*doors, *[OPEN] * length][: length - 1]
    text = "".join(f'[[room]]\nid = "{n}"\n{room}\n' for n, room in enumerate(rooms, 1))
    text += "".join(
        f'[[passage]]\nfrom = "{n}"\nto = "{n + 1}"\nside = "east"\n{door}\n' for n, door in enumerate(doors, 1)
    )
    return no_map(dungeon=f'start = "1"\n{text}{more}', **options)


def no_map(**options):
    return Scripted("dan-rulez", party=PARTY, table="d6\n1-3 2 goblins\n4-6 3 wolves", **options)


def stuck(facts="", **options):
    return crawl(doors=[f"stuck = true\n{facts}"], **options)


def full_room():
    return crawl([f"{PIT}\n{PURSE}"], more=SECRET)


def found(t):
    place = t.players_view.place
    return place.traps + place.items + [way.name for way in place.exits if way.name == "north"]


def alerted(told):
    return [entry.text for entry in told.of("explained") if "heard" in entry.text]


either = pytest.mark.parametrize("start", [stuck, no_map])


@rule("dan-rulez/turn.one-thing")
@either
@pytest.mark.parametrize("line", ["search traps", "eat", "listen east", "bash east"])
def test_each_character_does_one_thing_in_a_ten_minute_turn(start, line):
    t = start()
    t.refused(f"Ada: {line}; Ada: search treasure")
    t.do(f"Ada: {line}; Bran: search treasure")
    assert (t.view.turn, t.view.time) == (1, "0:10")


@rule("dan-rulez/turn.one-thing")
@pytest.mark.parametrize("move", ["go east", "run east"])
def test_moving_leaves_no_time_to_search(move):
    crawl().refused(f"{move}; Ada: search traps")


@rule("dan-rulez/search.skill")
@either
def test_a_search_needs_an_aim(start):
    assert "aim" in start().refused("search")


@rule("dan-rulez/search.skill", "dan-rulez/referee.secret-rolls")
@pytest.mark.parametrize(
    ("words", "total", "thing"),
    [
        ("traps", 8, "pit"),
        ("traps with awareness", 6, "pit"),
        ("treasure", 6, "purse"),
        ("secrets", 6, "north"),
    ],
)
@pytest.mark.parametrize("over", [0, 1])
def test_a_skill_finds_only_what_is_aimed_at(words, total, thing, over):
    t = full_room()
    (roll,) = t.do(f"Ada: search {words}", search=total + over).rolls("search")
    assert (found(t), t.view.turn, roll.secret) == ([] if over else [thing], 1, False)


@rule("dan-rulez/search.skill")
@pytest.mark.parametrize("aim", ["treasure", "secrets"])
def test_trapping_finds_only_traps(aim):
    assert "Trapping" in full_room().refused(f"Ada: search {aim} with trapping")


@rule("dan-rulez/search.skill")
@pytest.mark.parametrize(("answer", "things", "turn"), [("yes", ["purse"], 1), ("no", [], 0)])
def test_another_skill_needs_the_referees_leave(answer, things, turn):
    t = full_room()
    t.do("Ada: search treasure with astrology", role="player")
    assert "sparingly" in t.view.asking.text
    t.refused("yes", role="player")
    t.do(answer, search=9)
    assert (found(t), t.view.turn) == (things, turn)


@rule("dan-rulez/search.skill")
@pytest.mark.parametrize(("roll", "meaning"), [(8, "If there is a trap here"), (9, "Nothing is found")])
def test_with_no_map_the_referee_is_told_what_a_search_means(roll, meaning):
    assert meaning in no_map().do("Ada: search traps", search=roll).text


@rule("dan-rulez/search.luck")
@pytest.mark.parametrize(("roll", "things"), [(8, ["pit", "purse", "north"]), (9, [])])
def test_luck_searches_for_all_three_at_once(roll, things):
    t = full_room()
    told = t.do("Ada: search with luck", luck=roll)
    assert (found(t), t.sheet("Ada")["luck"], t.view.turn, told.rolls("table")) == (things, 7, 1, [])


@rule("dan-rulez/search.lucky-find")
@pytest.mark.parametrize(
    ("line", "roll", "finds"),
    [("search with luck", 8, 1), ("search with luck", 9, 0), ("search treasure", 2, 0)],
)
def test_only_a_successful_luck_search_of_an_empty_room_is_a_lucky_find(line, roll, finds):
    told = crawl().do(f"Ada: {line}", luck=roll, search=roll)
    assert [r.details["dice"] for r in told.rolls("table")] == ["d66"] * finds


@rule("dan-rulez/search.lucky-find")
@pytest.mark.parametrize(("house", "second"), [(None, 1), ("[search]\nonce_a_room = true", 0)])
def test_each_lucky_search_earns_a_find_unless_a_setting_says_once_a_room(house, second):
    t = crawl(house=house)
    lines = ["Ada: search with luck", "Bran: search with luck", "go east", "Bran: search with luck"]
    assert [len(t.do(line, luck=2).rolls("table")) for line in lines] == [1, second, 0, 1]


@rule("dan-rulez/search.lucky-find")
@pytest.mark.parametrize(("anything_here", "finds"), [("yes", 0), ("no", 1)])
def test_with_no_map_the_referee_says_whether_there_was_anything_to_find(anything_here, finds):
    assert len(no_map().do("search with luck", anything_here, luck=2).rolls("table")) == finds


@rule("dan-rulez/eat")
@either
def test_a_meal_costs_a_provision_and_a_turn(start):
    t = start()
    t.do("harm Bran 9", "Bran: eat", heal=4)
    assert (t.view.turn, t.sheet("Bran")["gear"], t.sheet("Bran")["stamina"]) == (1, {"provision": 2}, 15)
    t.do("give Ada -3 provisions", "give Bran -2 provisions")
    assert "provision" in t.refused("eat")


@rule("dan-rulez/eat")
@pytest.mark.parametrize(("ending", "stamina"), [("end encounter won", 15), ("talk", 15), ("flee", 11)])
def test_an_interrupted_meal_is_finished_unless_the_eater_runs(ending, stamina):
    t = crawl()
    t.do("harm Bran 9", "go east", "wait 4", "Bran: eat", "no", reaction=6, heal=4)
    assert (bool(t.view.encounter), t.sheet("Bran")["stamina"]) == (True, 11)
    t.do(ending, heal=4)
    assert (t.sheet("Bran")["gear"], t.sheet("Bran")["stamina"]) == ({"provision": 2}, stamina)


@rule("dan-rulez/doors.listen")
@pytest.mark.parametrize(("roll", "noisy", "heard"), [(6, "false", True), (7, "false", False), (7, "true", True)])
def test_listening_is_a_turn_and_awareness_but_easy_sounds_are_always_heard(roll, noisy, heard):
    t = stuck(rooms=["", f'occupants = {{ monster = "cook", doing = "chopping", noisy = {noisy} }}'])
    t.do("Ada: listen east", listen=roll)
    log = t.log("player")
    assert ("chopping" in log.text, t.view.turn, len(log.rolls("listen"))) == (heard, 1, 1)


@rule("dan-rulez/doors.listen")
@pytest.mark.parametrize(("roll", "meaning"), [(9, "it is heard"), (10, "easy to hear")])
def test_another_fitting_skill_may_listen_with_no_map(roll, meaning):
    assert meaning in no_map().do("Ada: listen with astrology", "yes", listen=roll).text


@rule("dan-rulez/doors.listen")
@either
@pytest.mark.parametrize(
    "line",
    ["Bran: force east; Ada: listen east", "Ada: listen east; Bran: force east", "Ada: listen east; noise"],
)
def test_listening_is_refused_on_a_line_with_something_loud(start, line):
    assert "loud" in start().refused(line, force=12)


@rule("dan-rulez/doors.listen")
@either
def test_listening_waits_for_the_turn_after_a_noise(start):
    t = start()
    t.do("force east", force=12)
    t.refused("listen east")
    assert t.do("wait", "listen east").rolls("listen")


@rule("dan-rulez/doors.force")
@either
@pytest.mark.parametrize(("roll", "opens"), [(7, True), (8, False)])
def test_forcing_is_a_loud_strength_roll_that_takes_no_turn(start, roll, opens):
    t = start()
    told = t.do("Ada: force east", force=roll)
    assert (bool(told.of("door_opened")), t.view.turn, t.sheet("Ada")["stamina"]) == (opens, 0, 20)
    assert "loud" in t.refused("listen west" if start is no_map else "listen east")


@rule("dan-rulez/doors.force")
@either
@pytest.mark.parametrize(("answer", "roll", "opens"), [("yes", 9, True), ("yes", 10, False), ("no", 2, False)])
def test_axe_fighting_forces_a_door_if_the_referee_allows(start, answer, roll, opens):
    assert bool(start().do("Ada: force east with axe fighting", answer, force=roll).of("door_opened")) is opens


@rule("dan-rulez/doors.force")
@either
def test_each_character_has_one_try_at_each_door(start):
    t = start()
    t.do("Ada: force east", "wait", force=12)
    t.refused("Ada: force east")
    assert [roll.details["who"] for roll in t.do("force east", force=12).rolls("force")] == ["Bran"]
    t.refused("force east")


@rule("dan-rulez/doors.force")
def test_with_no_map_an_unnamed_door_is_new_unless_tried_again():
    t = no_map()
    assert len(t.do("Ada: force", "Ada: force", force=12).rolls("force")) == 2
    t.refused("Ada: force again")


@rule("dan-rulez/doors.force")
def test_an_axe_that_is_not_allowed_does_not_use_up_the_try():
    t = stuck()
    t.do("Ada: force east with axe fighting", "no")
    assert t.do("Ada: force east", force=2).of("door_opened")


@rule("dan-rulez/doors.bash")
@pytest.mark.parametrize(
    ("facts", "turns"),
    [("", 1), ("locked = true", 1), ('material = "iron-bound oak"', 3), ("bash_turns = 5", 5)],
)
def test_breaking_a_door_down_always_works_in_its_time(facts, turns):
    t = stuck(facts)
    told = t.do("bash east")
    assert (t.view.turn, len(told.of("door_opened")), told.of("roll")) == (turns, 1, [])


@rule("dan-rulez/doors.bash")
@pytest.mark.parametrize(("line", "turns"), [("bash", 1), ("bash iron-bound", 3), ("bash iron-bound oak", 3)])
def test_with_no_map_the_referee_says_what_the_door_is_made_of(line, turns):
    t = no_map()
    assert (len(t.do(line).of("door_opened")), t.view.turn) == (1, turns)


@rule("dan-rulez/doors.bash")
@pytest.mark.parametrize("verb", ["bash", "force"])
def test_some_doors_need_the_right_tool_either_way(verb):
    t = stuck('tool = "crowbar"')
    assert "crowbar" in t.refused(f"{verb} east")
    assert t.do("give Bran crowbar", f"{verb} east", force=2).of("door_opened")


@rule("dan-rulez/doors.pick", "dan-rulez/check.versus")
@pytest.mark.parametrize(("maker", "roll", "opens"), [(6, 6, True), (6, 5, False), (12, 11, False), (12, 12, True)])
def test_picking_is_a_turn_and_must_beat_the_makers_roll(maker, roll, opens):
    t = crawl(doors=[f"locked = true\nmaker = {maker}"])
    told = t.do("Ada: pick east", pick=roll, oppose=6)
    assert [r.details["dice"] for r in told.of("roll")] == ["2d6", "2d6"]
    assert (bool(told.of("door_unlocked")), t.view.turn) == (opens, 1)


@rule("dan-rulez/traps.disarm", "dan-rulez/check.versus")
@pytest.mark.parametrize(("roll", "left"), [(9, []), (8, ["pit"])])
def test_disarming_is_a_turn_and_must_beat_the_makers_roll(roll, left):
    t = crawl([PIT])
    t.do("reveal pit", "Ada: disarm pit", disarm=roll, oppose=6)
    assert (t.view.place.traps, t.view.turn) == (left, 1)


@rule("dan-rulez/doors.pick", "dan-rulez/traps.disarm")
@pytest.mark.parametrize(("verb", "done"), [("pick", "door_unlocked"), ("disarm", "trap_disarmed")])
@pytest.mark.parametrize(("ours", "theirs", "works"), [(12, 2, True), (2, 12, False)])
def test_with_no_map_there_is_still_a_maker_to_beat(verb, done, ours, theirs, works):
    t = no_map()
    told = t.do(f"Ada: {verb}", pick=ours, disarm=ours, oppose=theirs)
    assert (bool(told.of(done)), t.view.turn) == (works, 1)
    assert 6 <= told.rolls("oppose")[0].details["modifiers"][0]["amount"] <= 12


@rule("dan-rulez/traps.disarm")
@pytest.mark.parametrize(("roll", "stamina"), [(8, 20), (9, 15)])
def test_an_unfound_trap_fires_and_luck_avoids_it(roll, stamina):
    t = crawl(["", 'trap = [{ name = "blade", stock = "blade" }]'])
    told = t.do("go east", "go east", "yes", luck=roll, damage=5)
    assert (len(told.of("trap_fired")), told.rolls("trigger")) == (1, [])
    assert (t.sheet("Ada")["stamina"], t.sheet("Ada")["luck"]) == (stamina, 7)


@rule("dan-rulez/move.explore")
@pytest.mark.parametrize("start", [crawl, no_map])
def test_exploring_takes_a_turn_a_room_and_maps_it(start):
    t = start()
    t.do("go east", "go east")
    assert (t.view.turn, len(t.players_view.explored)) == (2, 3)


@rule("dan-rulez/move.fast")
@pytest.mark.parametrize(("rooms", "turns"), [(20, 1), (39, 1), (40, 2)])
@pytest.mark.parametrize("mapped", [True, False])
def test_running_covers_twenty_rooms_a_turn_and_maps_nothing(mapped, rooms, turns):
    t = crawl(length=41) if mapped else no_map()
    t.do("run" + " east" * rooms if mapped else f"run {rooms} rooms")
    assert (t.view.turn, len(t.players_view.explored)) == (turns, 1)
    assert not mapped or t.view.room == str(rooms + 1)


@rule("dan-rulez/move.fast")
def test_a_run_gives_only_a_vague_account_until_the_room_is_explored():
    t = crawl(["", 'name = "Chapel"\ntext = "A jade altar"'])
    t.do("run east east")
    assert "jade altar" not in t.log("player").text
    t.do("go west")
    assert ("jade altar" in t.log("player").text, len(t.players_view.explored)) == (True, 2)


@rule("dan-rulez/move.fast")
@pytest.mark.parametrize(
    ("rooms", "doors"), [([], [OPEN, "stuck = false"]), (["", 'occupants = { monster = "cook" }'], [])]
)
def test_a_run_stops_at_a_shut_door_or_an_occupied_room(rooms, doors):
    t = crawl(rooms, doors)
    t.do("run east east east")
    assert (t.view.room, bool(t.view.encounter)) == ("2", bool(rooms))


@rule("dan-rulez/move.fast")
@pytest.mark.parametrize(("verb", "fires"), [("run", True), ("go", False)])
def test_a_run_springs_even_a_known_trap(verb, fires):
    assert bool(crawl(["", PIT]).do("go east", "reveal pit", f"{verb} east").of("trap_fired")) is fires


@rule("dan-rulez/move.fast", "dan-rulez/noise")
@pytest.mark.parametrize(("verb", "alerts"), [("run", 1), ("go", 0)])
def test_running_is_loud(verb, alerts):
    assert len(alerted(crawl(["", "", 'occupants = { monster = "cook" }']).do(f"{verb} east"))) == alerts


@rule("dan-rulez/noise")
@pytest.mark.parametrize("line", ["noise", "force east", "bash east"])
def test_noise_alerts_the_adjoining_room_only_and_calls_no_check(line):
    t = stuck(rooms=["", *['occupants = { monster = "cook" }'] * 2])
    (alert,) = alerted(t.do(line, force=12))
    assert ("room 2" in alert, t.view.asking) == (True, None)


@rule("dan-rulez/noise")
@either
def test_a_setting_makes_noise_call_a_check(start):
    t = start(house='[encounters]\non = ["noise"]')
    t.do("noise")
    assert "Luck" in t.view.asking.text


@rule("dan-rulez/light.sources")
@either
def test_a_lantern_burns_six_turns_a_fill_and_nobody_searches_in_the_dark(start):
    t = start(house="[encounters]\nevery = 100")
    for _ in range(2):
        t.do("wait 5")
        assert t.view.lit
        t.do("wait")
        assert not t.view.lit
        for line in ("search traps", "search with luck"):
            assert "dark" in t.refused(line)
        t.do("give Ada 1 oil", "refill")
