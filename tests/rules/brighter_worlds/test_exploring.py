"""Brighter Worlds: what takes a turn, tells, and the encounter die."""

import pytest
from support import rule
from support.scripted import Scripted

BEASTS = "d6\n1-3 2 goblins\n4-6 3 wolves\n"
PIT = 'trap = [{ name = "pit", stock = "pit", tell = "The flagstones sag" }]'
PURSE = 'item = [{ name = "purse", coins = 9, hidden = true, tell = "A brick is loose" }]'


def crawl(second="", *, door='kind = "opening"', more="", table=BEASTS, **options):
    """Rooms 1 to 7 from west to east. `second` furnishes room 2, and `door` leads to it."""
    rooms = "".join(f'[[room]]\nid = "{n}"\n{second if n == 2 else ""}\n' for n in range(1, 8))
    kinds = [door] + ['kind = "opening"'] * 5
    ways = "".join(
        f'[[passage]]\nfrom = "{n}"\nto = "{n + 1}"\nside = "east"\n{kind}\n' for n, kind in enumerate(kinds, 1)
    )
    return Scripted("brighter-worlds", dungeon=f'start = "1"\n{rooms}{ways}{more}', table=table, **options)


def no_map(**options):
    return Scripted("brighter-worlds", table=BEASTS, **options)


def secret_door(facts=""):
    return f'[[room]]\nid = "9"\n[[passage]]\nfrom = "2"\nto = "9"\nside = "north"\nsecret = true\n{facts}\n'


def checks(told):
    return len(told.rolls("encounter"))


either = pytest.mark.parametrize("start", [crawl, no_map])


@rule("brighter-worlds/turn.cost", "brighter-worlds/encounter.roll")
@either
@pytest.mark.parametrize("line", ["go east", "examine", "spend sketching the arch", "wait", "rest"])
def test_each_thing_takes_one_turn_and_one_secret_d6(start, line):
    t = start()
    told = t.do(line)
    assert t.view.turn == 1
    assert [(roll.details["dice"], roll.secret) for roll in told.rolls("encounter")] == [("d6", True)]


@rule("brighter-worlds/turn.cost")
@either
def test_going_back_through_a_known_room_takes_a_turn(start):
    t = start()
    first = t.view.room
    t.do("go east")
    assert checks(t.do("go back")) == 1
    assert (t.view.turn, t.view.room) == (2, first)


@rule("brighter-worlds/turn.cost", "brighter-worlds/encounter.roll")
@pytest.mark.parametrize(("start", "line"), [(crawl, "go east east east"), (no_map, "go 3 rooms")])
def test_three_rooms_are_three_turns_and_three_rolls(start, line):
    t = start()
    told = t.do(line)
    assert (t.view.turn, checks(told)) == (3, 3)


@rule("brighter-worlds/turn.cost")
def test_a_corridor_costs_no_turn_and_no_roll_however_long():
    t = crawl('kind = "corridor"', door='kind = "opening"\nfeet = 900')
    assert (checks(t.do("go east")), t.view.room, t.view.turn) == (0, "2", 0)
    assert (checks(t.do("go east")), t.view.room, t.view.turn) == (1, "3", 1)


@rule("brighter-worlds/turn.cost", "brighter-worlds/encounter.roll")
@pytest.mark.parametrize("mapped", [True, False])
@pytest.mark.parametrize(("roll", "opens"), [(3, False), (4, True)])
def test_forcing_is_a_turn_a_strength_save_and_a_noise_with_its_own_roll(mapped, roll, opens):
    t = crawl(door="stuck = true") if mapped else no_map()
    told = t.do("Bran: force east", force=roll)
    assert [r.details["dice"] for r in told.rolls("force")] == ["d8"]
    assert (bool(told.of("door_opened")), t.view.turn, checks(told)) == (opens, 1, 2)


@rule("brighter-worlds/turn.cost", "brighter-worlds/turn.together")
def test_the_party_does_one_thing_a_turn():
    assert "one thing" in crawl().refused("Ada: examine; Bran: spend digging")


@rule("brighter-worlds/turn.cost")
@pytest.mark.parametrize(("house", "lit"), [(None, True), ("[light]\ntracked = true", False)])
def test_light_runs_out_only_if_a_setting_tracks_it(house, lit):
    t = no_map(house=house)
    t.do("wait 30")
    assert t.view.lit is lit


@rule("brighter-worlds/tells.careful")
@pytest.mark.parametrize(
    ("second", "more", "tell", "secret"),
    [
        (PIT, "", "flagstones sag", "pit"),
        (PURSE, "", "brick is loose", "purse"),
        ("", secret_door('tell = "Scuffs end at the wall"'), "Scuffs end", "secret"),
    ],
)
def test_every_hidden_thing_shows_its_tell_with_no_roll_and_stays_hidden(second, more, tell, secret):
    t = crawl(second, more=more)
    told = t.do("go east")
    assert [roll.details["for"] for roll in told.of("roll")] == ["encounter"]
    assert tell in t.log("player").text
    assert secret not in t.log("player").text + str(t.players_view.place).replace("secret=False", "")


@rule("brighter-worlds/tells.careful")
def test_things_with_no_tell_get_a_stock_one_for_each_kind():
    second = 'trap = [{ name = "pit", stock = "pit" }]\nitem = [{ name = "purse", hidden = true }]'
    tells = crawl(second, more=secret_door()).do("go east").of("tell")
    assert len({tell.text for tell in tells if not tell.secret}) == 3


@rule("brighter-worlds/tells.careful")
def test_a_move_stops_at_a_tell_once():
    t = crawl(PURSE)
    t.do("go east east")
    assert t.view.room == "2"
    t.do("go west")
    assert not t.do("go east east").of("tell")
    assert t.view.room == "3"


@rule("brighter-worlds/tells.careful")
@pytest.mark.parametrize(
    ("second", "line"),
    [
        (PIT, "go east east"),
        ('item = [{ name = "idol", trap = { name = "blade", stock = "blade" } }]', "go east"),
    ],
)
def test_a_careful_party_is_warned_before_any_trap(second, line):
    told = crawl(second).do(line)
    assert (len(told.of("tell")), told.of("trap_fired")) == (1, [])


@rule("brighter-worlds/tells.careful")
def test_a_trap_added_in_play_shows_its_tell_before_it_can_fire():
    t = no_map()
    told = t.do("add trap pit", "go")
    assert (len(told.of("tell")), told.of("trap_fired")) == (1, [])


@rule("brighter-worlds/tells.careful")
def test_with_no_map_the_referee_is_reminded_of_tells():
    told = no_map().do("go")
    assert any("tell" in entry.text and entry.secret for entry in told)
    assert not told.rolls("tell")


@rule("brighter-worlds/tells.examine")
@pytest.mark.parametrize(
    ("line", "traps", "items"),
    [("examine the flagstones", ["pit"], []), ("examine the brick", [], ["purse"])],
)
def test_a_turn_on_a_tell_reveals_what_it_points_to_and_no_more(line, traps, items):
    t = crawl(f"{PIT}\n{PURSE}")
    t.do("go east")
    told = t.do(line)
    assert [roll.details["for"] for roll in told.of("roll")] == ["encounter"]
    assert (t.view.turn, t.players_view.place.traps, t.players_view.place.items) == (2, traps, items)


@rule("brighter-worlds/tells.examine")
def test_examining_one_tell_again_does_not_reveal_another():
    t = crawl(f"{PIT}\n{PURSE}")
    t.do("go east", "examine the brick", "examine the brick")
    assert t.players_view.place.traps == []


@rule("brighter-worlds/tells.examine")
def test_a_tell_on_a_lock_can_be_examined():
    t = crawl(door='trap = { name = "needle", stock = "darts", tell = "The lock has a second hole" }')
    t.do("examine the lock")
    assert (t.view.turn, t.players_view.place.traps) == (1, ["needle"])


@rule("brighter-worlds/tells.examine")
def test_an_examined_secret_door_can_be_used():
    t = crawl(more=secret_door())
    t.do("go east")
    t.refused("go north", role="player")
    t.do("examine north wall", "go north")
    assert t.view.room == "9"


@rule("brighter-worlds/tells.examine")
def test_with_no_map_the_referee_is_told_to_reveal_it():
    told = no_map().do("examine the scratches")
    assert any("reveal" in entry.text for entry in told.of("explained"))


@rule("brighter-worlds/tells.examine")
@pytest.mark.parametrize(
    ("lines", "fires"),
    [([], True), (["examine flagstones"], False), (["examine flagstones", "risk pit"], True)],
)
def test_a_revealed_trap_is_avoided_unless_risked(lines, fires):
    assert bool(crawl(PIT).do("go east", *lines, "go east", save=4).of("trap_fired")) is fires


@rule("brighter-worlds/tells.examine")
@pytest.mark.parametrize(("answer", "left"), [("yes", []), ("no", ["pit"])])
def test_the_referee_judges_a_try_at_disabling(answer, left):
    t = crawl(PIT)
    t.do("go east", "examine flagstones", "disable pit")
    assert t.view.asking
    assert t.players_view.asking is None
    assert not t.do(answer).rolls("disarm")
    assert t.view.place.traps == left


@rule("brighter-worlds/tells.rushing")
@pytest.mark.parametrize("pace", ["rushing", "careless"])
@pytest.mark.parametrize(("roll", "seen"), [(2, True), (3, False)])
def test_a_hasty_party_sees_a_tell_on_two_in_six_or_springs_the_trap(pace, roll, seen):
    told = crawl(PIT).do(f"pace {pace}", "go east east", tell=roll, save=4)
    assert [(r.details["dice"], r.secret) for r in told.rolls("tell")] == [("d6", True)]
    assert (bool(told.of("tell")), bool(told.of("trap_fired"))) == (seen, not seen)


@rule("brighter-worlds/tells.rushing")
def test_each_tell_has_its_own_roll():
    told = crawl(f"{PIT}\n{PURSE}").do("run east", tell=[3, 2])
    assert (len(told.rolls("tell")), len(told.of("tell"))) == (2, 1)


@rule("brighter-worlds/tells.rushing")
@pytest.mark.parametrize(("roll", "word"), [(2, "see"), (3, "miss")])
def test_with_no_map_the_referee_learns_whether_a_tell_is_seen(roll, word):
    told = no_map().do("pace careless", "go", tell=roll)
    assert any(f"they {word}" in entry.text for entry in told.of("explained"))


@rule("brighter-worlds/tells.rushing", "brighter-worlds/encounter.roll")
@pytest.mark.parametrize(
    ("pace", "rooms", "turns"), [("rushing", 2, 0), ("rushing", 3, 1), ("rushing", 6, 2), ("careless", 3, 3)]
)
@either
def test_only_rushing_is_faster_and_it_still_rolls_for_each_room(start, pace, rooms, turns):
    t = start()
    told = t.do(f"pace {pace}", *["go east"] * rooms)
    assert (t.view.turn, checks(told)) == (turns, rooms)


@rule("brighter-worlds/encounter.roll")
@pytest.mark.parametrize(("start", "line"), [(crawl, "run east east east"), (no_map, "run 3 rooms")])
@pytest.mark.parametrize(("house", "rolls"), [(None, 3), ("[encounters]\nrush_by_room = false", 1)])
def test_a_setting_makes_a_rushing_party_roll_once_a_turn(start, line, house, rolls):
    t = start(house=house)
    assert (checks(t.do(line)), t.view.turn) == (rolls, 1)


@rule("brighter-worlds/encounter.roll")
@either
@pytest.mark.parametrize("line", ["go east", "wait", "noise"])
@pytest.mark.parametrize("face", range(1, 7))
def test_one_is_an_encounter_and_two_or_three_are_signs(start, line, face):
    t = start()
    told = t.do(line, encounter=[face])
    assert (bool(t.view.encounter), bool(told.of("signs"))) == (face == 1, face in (2, 3))


@rule("brighter-worlds/encounter.now")
@either
def test_an_encounter_leaves_no_time_to_prepare(start):
    t = start()
    t.do("wait 5", encounter=[6, 1], monster=1)
    assert (t.view.turn, t.players_view.encounter.number) == (2, 2)
    for line in ("hide", "examine", "rest", "go east"):
        t.refused(line)


COMING, NEARBY, PASSED = 1, 2, 3


@rule("brighter-worlds/encounter.signs")
@either
@pytest.mark.parametrize(("kind", "word"), [(COMING, "coming"), (NEARBY, "nearby"), (PASSED, "passed")])
def test_players_get_the_sign_and_not_the_name(start, kind, word):
    t = start()
    told = t.do("wait 4", encounter=2, monster=1, sign=kind)
    assert word in told.of("signs")[0].text
    assert "goblin" in told.text
    assert "goblin" not in t.log("player").text
    assert (t.view.turn, t.view.encounter) == (1, None)


@rule("brighter-worlds/encounter.signs")
@either
@pytest.mark.parametrize("line", ["wait", "go east", "noise"])
def test_what_is_coming_arrives_after_the_next_turn(start, line):
    t = start()
    t.do(line, encounter=2, monster=1, sign=COMING)
    assert t.view.encounter is None
    t.do("spend making a plan", monster=4)
    assert t.view.encounter.monster == "goblin"


@rule("brighter-worlds/encounter.signs")
@either
@pytest.mark.parametrize(("kind", "line"), [(COMING, "hide"), (COMING, "go east"), (NEARBY, "wait"), (PASSED, "wait")])
def test_what_does_not_arrive_is_the_next_creature_met(start, kind, line):
    t = start()
    t.do("wait", encounter=2, monster=1, sign=kind)
    t.do(line, "wait 2")
    assert t.view.encounter is None
    t.do("wait", encounter=1, monster=4)
    assert t.view.encounter.monster == "goblin"
    t.do("end encounter", "wait", encounter=1, monster=4)
    assert t.view.encounter.monster == "wolf"


@rule("brighter-worlds/encounter.signs")
@either
def test_the_party_may_seek_out_the_newest_signs(start):
    t = start()
    t.refused("seek")
    t.do("wait", encounter=2, monster=1, sign=NEARBY)
    t.do("wait", encounter=3, monster=4, sign=PASSED)
    t.do("seek")
    assert (t.view.encounter.monster, t.view.encounter.number) == ("wolf", 3)


@rule("brighter-worlds/encounter.signs")
def test_signs_show_the_inhabitants_at_their_business():
    t = crawl(table='rows = [{ monster = "cook", doing = "pans being scoured" }, { monster = "rat" }]')
    t.do("wait", encounter=2, monster=1, sign=NEARBY)
    assert "pans being scoured" in t.log("player").text
