import pytest
from support import rule
from support.scripted import Scripted

CAVES = """
    start = "1"
    table = "halls"
    room = [
        { id = "1" },
        { id = "2", table = "pool" },
        { id = "den", lair = true, occupants = { monster = "orc", number = "5" } },
        { id = "deep", level = 3 },
        { id = "deeper", level = 4 },
    ]
    passage = [
        { from = "1", to = "2", side = "east", kind = "opening", feet = 10 },
        { from = "1", to = "den", side = "north", feet = 10 },
        { from = "1", to = "deep", side = "down", kind = "stairs", feet = 10 },
        { from = "deep", to = "deeper", side = "down", kind = "stairs", feet = 10 },
    ]
    [tables.halls]
    dice = "d2"
    rows = [
        { monster = "goblin", number = "2d4" },
        { monster = "orc", number = "2", lair = "den", abroad = "on patrol" },
    ]
    [tables.pool]
    dice = "d2"
    rows = [{ monster = "eel" }, { monster = "eel" }]
"""


def party(*callings):
    sheet = '[[character]]\nname = "P{}"\nclass = "{}"\nhp = 9\ngear.torch = 3\n'
    return "".join(sheet.format(*each) for each in enumerate(callings))


def row(*rooms, sides=("east",) * 4, feet=10, way='kind = "opening"', more="", **options):
    """Rooms in a line, with the party in the first. Each is given as the keys after its id."""
    text = f'start = "0"\n{more}\n' + "".join(f'[[room]]\nid = "{n}"\n{r}\n' for n, r in enumerate(rooms))
    for n in range(1, len(rooms)):
        text += f'[[passage]]\nfrom = "{n - 1}"\nto = "{n}"\nside = "{sides[n - 1]}"\nfeet = {feet}\n{way}\n'
    return Scripted(dungeon=text, **options)


def checks(told):
    return [roll.turn for roll in told.rolls("encounter")]


def suggests(told, die):
    return any(die in hint.text for hint in told.of("hint"))


def cues(told):
    return " ".join(entry.text for entry in told.of("cue"))


@rule("old-school/turn.order")
def test_twelve_quiet_turns_show_six_checks_after_the_even_turns():
    table = Scripted()
    table.do("wait 12")
    assert checks(table.log()) == [2, 4, 6, 8, 10, 12]


@rule("old-school/turn.order")
def test_the_check_follows_the_outcome_and_the_books_and_comes_before_the_next_declaration():
    table = Scripted(dungeon=CAVES)
    told = table.do("timer fuse 2", "wait", "search traps", encounter=1)
    steps = [entry.type for entry in told if entry.type in ("searched", "turn", "timer_ended", "encounter")]
    assert steps == ["turn", "searched", "turn", "timer_ended", "encounter"]
    assert "encounter" in table.refused("search traps")


@rule("old-school/turn.bookkeeping")
def test_each_turn_burns_lights_runs_timers_ages_hirelings_and_advances_the_rest_clock():
    table = Scripted()
    table.do("wait", "add hireling Tom", "timer ritual 9", "cast silence", "wait 3")
    assert [light.turns for light in table.view.lights] == [2]
    assert {timer.name.lower(): timer.turns for timer in table.view.timers} == {"ritual": 6, "silence": 9}
    assert (table.sheet("Tom")["service"], table.view.rest_due) == (3, 38)


@rule("old-school/turn.bookkeeping")
@pytest.mark.parametrize(("spell", "turns"), [("detect magic", 2), ("find traps", 2), ("silence", 12)])
def test_spells_run_for_their_classic_durations(spell, turns):
    assert [entry.turn for entry in Scripted().do(f"cast {spell}", "wait 13").of("timer_ended")] == [turns]


@rule("old-school/wandering.cadence")
@pytest.mark.parametrize("line", ["force", "cast light", "noise"])
def test_a_loud_turn_is_checked_and_loudness_lasts_for_that_turn_only(line):
    assert checks(Scripted().do(line, "wait 5", force=1)) == [1, 3, 5]


@rule("old-school/wandering.cadence")
def test_an_alarm_leaves_the_party_hunted_for_three_turns():
    assert checks(Scripted().do("alarm", "wait 7")) == [1, 2, 3, 5, 7]


@rule("old-school/wandering.cadence")
@pytest.mark.parametrize(("outcome", "turns"), [("won", [1, 2, 3, 4, 6, 8]), ("peace", [2, 4, 6, 8])])
def test_a_fight_is_loud_and_leaves_the_party_hunted_for_three_turns(outcome, turns):
    assert checks(Scripted().do("encounter goblin", f"end encounter {outcome}", "wait 7")) == turns


@rule("old-school/wandering.cadence")
def test_the_referee_may_lift_the_hunt():
    assert checks(Scripted().do("alarm", "wait", "set hunted off", "wait 4")) == [1, 3, 5]


@rule("old-school/wandering.cadence")
@pytest.mark.parametrize(
    ("callings", "lines", "turns"),
    [
        (["thief", "halfling"], ["stealth on"], [3, 6]),
        (["thief", "halfling"], [], [2, 4, 6]),
        (["thief", "halfling"], ["stealth on", "stealth off"], [2, 4, 6]),
        (["fighter"], ["douse", "stealth on"], [3, 6]),
        (["fighter"], ["douse"], [2, 4, 6]),
        (["fighter"], ["douse", "stealth on", "relight", "set torch 9"], [2, 4, 6]),
    ],
)
def test_declared_stealth_by_class_or_in_darkness_checks_every_third_turn(callings, lines, turns):
    assert checks(Scripted(party=party(*callings)).do(*lines, *["go"] * 6)) == turns


@rule("old-school/wandering.cadence")
@pytest.mark.parametrize("other", ["fighter", "elf"])
def test_stealth_in_the_light_needs_every_member_to_be_a_thief_or_a_halfling(other):
    assert "Stealth" in Scripted(party=party("thief", "halfling", other)).refused("stealth on")


@rule("old-school/wandering.cadence")
@pytest.mark.parametrize(("line", "turns"), [("noise", [1, 4]), ("alarm", [1, 2, 3, 6])])
def test_being_loud_or_hunted_beats_stealth(line, turns):
    assert checks(Scripted(party=party("thief")).do("stealth on", line, *["go"] * 6)) == turns


@rule("old-school/wandering.cadence")
def test_an_extra_check_does_not_move_the_count():
    assert checks(Scripted().do("wait", "check", "wait 3")) == [1, 2, 4]


@rule("old-school/wandering.odds")
@pytest.mark.parametrize("die", [None, 4, 8, 12])
@pytest.mark.parametrize(("roll", "met"), [(1, True), (2, False)])
def test_a_monster_comes_on_a_one_on_a_d6_or_the_die_that_the_referee_sets(die, roll, met):
    told = Scripted().do(*[f"set encounters.die {die}"] * bool(die), "wait 2", encounter=roll)
    assert (told.rolls("encounter")[0].details["dice"], bool(told.of("encounter"))) == (f"d{die or 6}", met)


@rule("old-school/wandering.odds")
def test_six_empty_checks_in_a_row_suggest_a_d4_and_change_nothing():
    table = Scripted()
    told = table.do("wait 12", "cancel encounter", "wait 10", encounter=[6] * 5 + [1] + [6] * 5)
    assert not suggests(told, "d4")
    assert suggests(table.do("wait 2"), "d4")
    assert table.do("wait 2").rolls("encounter")[0].details["dice"] == "d6"


@rule("old-school/wandering.odds")
def test_three_evasions_in_a_row_suggest_a_d4():
    table, evade = Scripted(), ["encounter goblin", "flee"]
    assert not suggests(table.do(*evade * 2, "encounter goblin", "end encounter", *evade * 2, reaction=7), "d4")
    assert suggests(table.do(*evade, reaction=7), "d4")


@rule("old-school/wandering.odds")
@pytest.mark.parametrize(("gap", "suggested"), [(5, True), (7, False)])
def test_two_encounters_in_six_turns_suggest_a_d8(gap, suggested):
    table = Scripted()
    assert not suggests(table.do("check", encounter=1), "d8")
    table.do("end encounter", f"wait {gap - 1}")
    assert suggests(table.do("check", encounter=1), "d8") == suggested


@rule("old-school/wandering.odds")
def test_level_four_suggests_a_d12():
    table = Scripted(dungeon=CAVES)
    assert not suggests(table.do("go down", "wait 2"), "d12")
    assert suggests(table.do("go down", "wait 2"), "d12")


@rule("old-school/wandering.meet")
def test_the_creature_its_number_and_its_distance_are_rolled():
    table = Scripted(dungeon=CAVES)
    told = table.do("wait 2", encounter=1, monster=1, number=7, distance=110)
    met = table.view.encounter
    assert (met.monster, met.number, met.distance) == ("goblin", 7, 110)
    dice = [told.rolls(purpose)[0].details["dice"] for purpose in ("number", "distance", "reaction")]
    assert dice == ["2d4", "2d6x10", "2d6"]


@rule("old-school/wandering.meet")
def test_the_creature_comes_from_the_table_of_the_area():
    table = Scripted(dungeon=CAVES)
    table.do("go east", "wait 2", encounter=1)
    assert table.view.encounter.monster == "eel"


@rule("old-school/wandering.meet")
@pytest.mark.parametrize("rolls", [[2, 2], [2, 3], [3, 2], [3, 3]])
def test_each_side_is_surprised_on_two_in_six_even_when_the_party_has_a_light(rolls):
    table = Scripted()
    table.do("wait 2", encounter=1, surprise=rolls)
    met = table.view.encounter
    assert table.view.lit
    assert [met.party_surprised, met.monsters_surprised] == [roll == 2 for roll in rolls]


@rule("old-school/wandering.meet")
@pytest.mark.parametrize(
    ("rolls", "stance"),
    [([2], "attack"), ([3, 5], "hostile"), ([6, 8], "unsure"), ([9, 11], "open to talk"), ([12], "friendly")],
)
def test_the_reaction_is_that_of_the_classic_table(rolls, stance):
    for roll in rolls:
        table = Scripted()
        table.do("wait 2", encounter=1, reaction=roll)
        assert table.view.encounter.stance.startswith(stance)


@rule("old-school/wandering.meet")
def test_fight_or_talk_follows_from_the_reaction_and_uses_one_turn():
    foes, friends = Scripted(dungeon=CAVES), Scripted(dungeon=CAVES)
    foes.do("encounter 1 ogre", reaction=2, surprise=6)
    foes.refused("talk")
    foes.do("fight", "fight", attack=1)
    foes.do("end encounter won")
    friends.do("encounter 1 ogre", "talk", reaction=12)
    assert [(table.view.encounter, table.view.turn) for table in (foes, friends)] == [(None, 1)] * 2


@rule("old-school/wandering.meet")
@pytest.mark.parametrize(
    ("monster", "reaction", "turns"), [("wolf", 2, 3), ("orc", 2, 3), ("goblin", 2, 0), ("wolf", 9, 0)]
)
def test_a_party_that_flees_and_fails_to_evade_is_pursued_for_three_turns(monster, reaction, turns):
    table, pursued = Scripted(dungeon=CAVES), []
    table.do(f"encounter {monster}", "flee east", surprise=6, reaction=reaction)
    assert (table.view.room, table.view.turn) == ("2", 1)
    for _ in range(4):
        pursued.append(table.view.pursued)
        table.do("wait")
    assert pursued == [True] * turns + [False] * (4 - turns)


@rule("old-school/wandering.lair")
def test_the_referee_is_told_why_those_met_are_abroad():
    assert "on patrol" in Scripted(dungeon=CAVES).do("check", encounter=1, monster=2).text


@rule("old-school/wandering.lair")
def test_in_their_lair_the_inhabitants_are_never_surprised_and_act_first():
    table = Scripted(dungeon=CAVES)
    table.do("go north", surprise=1, reaction=2)
    assert not table.view.encounter.monsters_surprised
    for _ in range(3):
        attackers = [roll.details["who"] for roll in table.do("fight", attack=1, initiative=[6, 1]).rolls("attack")]
        assert all("orc" in name for name in attackers[:5])
    assert attackers[5:] == ["Bran", "Ada", "Cora", "Dov"]


@rule("old-school/wandering.lair")
def test_the_traps_of_a_lair_catch_the_party_and_not_the_inhabitants():
    den = 'lair = true\noccupants.monster = "orc"\ntrap = [{ name = "darts", stock = "darts" }]'
    table = row("", den, "")
    assert not table.do("go east", "fight", "fight", attack=1, trigger=1).of("trap_fired")
    assert table.do("flee east", trigger=1).of("trap_fired")


@rule("old-school/wandering.lair")
@pytest.mark.parametrize(("monster", "outcome", "at_home"), [(2, "won", 3), (2, "peace", 5), (1, "won", 5)])
def test_those_killed_abroad_are_missing_from_their_lair(monster, outcome, at_home):
    table = Scripted(dungeon=CAVES)
    table.do("check", encounter=1, monster=monster)
    table.do(f"end encounter {outcome}", "go north")
    assert table.view.encounter.number == at_home


@rule("old-school/cues.sound")
@pytest.mark.parametrize("source", ['sound = "dripping"', 'occupants = { monster = "orc", doing = "dripping" }'])
@pytest.mark.parametrize(("roll", "heard"), [(1, True), (2, False)])
def test_a_quiet_party_catches_a_sound_two_rooms_away_on_one_in_four(source, roll, heard):
    table = row("", "", source)
    assert [made.details["dice"] for made in table.do("wait", cue=roll).rolls("cue")] == ["d4"]
    assert ("dripping" in cues(table.log("player"))) == heard


@rule("old-school/cues.sound")
def test_there_is_one_roll_in_each_quiet_turn_and_none_in_a_loud_one():
    told = row("", 'sound = "wind"', 'sound = "water"').do("wait", "noise", "wait 3", cue=4)
    assert [roll.turn for roll in told.rolls("cue")] == [1, 3, 4]


@rule("old-school/cues.sound")
@pytest.mark.parametrize("rooms", [("", "", "", 'sound = "dripping"'), ("", 'occupants.monster = "skeleton"')])
def test_there_is_no_roll_when_there_is_nothing_to_hear(rooms):
    assert not row(*rooms).do("wait 3", cue=1).rolls("cue")


@rule("old-school/cues.sound")
def test_an_ambient_sound_is_heard_anywhere_and_interrupts_nothing():
    table = row("", more='level = [{ number = 1, sound = "a far bell" }]')
    assert "a far bell" in cues(table.do("wait 3", cue=1))
    assert table.view.turn == 3


@rule("old-school/cues.sound")
@pytest.mark.parametrize(("roll", "caught"), [(1, True), (2, False)])
def test_with_no_map_the_roll_is_made_on_listening_around(roll, caught):
    table = Scripted()
    assert not table.do("wait 2", cue=1).rolls("cue")
    (made,) = table.do("listen around", cue=roll).rolls("cue")
    assert (made.details["dice"], made.details["passed"]) == ("d4", caught)


@rule("old-school/cues.light")
@pytest.mark.parametrize(("feet", "sides"), [(30, ["east", "east", "north"]), (60, ["east"] * 3)])
def test_a_glow_is_noticed_without_a_roll_from_sixty_feet_or_more(feet, sides):
    table = row("", "", "", 'glow = "a green shimmer"', feet=feet, sides=sides)
    table.do("go east")
    assert "green shimmer" in cues(table.log("player"))
    assert not table.log().rolls("cue")


@rule("old-school/cues.light")
def test_a_glow_is_not_seen_through_a_shut_door():
    table = row("", "", 'glow = "a green shimmer"', way='kind = "door"')
    table.do("go east")
    assert not table.log().of("cue")


@rule("old-school/cues.smell")
def test_a_smell_is_noticed_without_a_roll_in_the_same_room_only():
    table = row("", 'smell = "sulphur"')
    table.do("wait", cue=1)
    assert "sulphur" not in table.log("player").text
    assert "sulphur" in cues(table.do("go east", role="player"))
    assert not table.log().rolls("cue")


@rule("old-school/cues.air")
@pytest.mark.parametrize(
    ("here", "way", "words"),
    [('air = "a warm breath"', "", "warm breath"), ("", "secret = true\ndraught = true", "east")],
)
def test_a_draught_is_offered_to_the_referee_who_chooses_whether_to_tell(here, way, words):
    table = row(here, "", way=way)
    assert suggests(table.log(), words)
    assert words not in table.log("player").text
    table.do("tell")
    assert words in cues(table.log("player"))


@rule("old-school/cues.air")
def test_a_setting_for_solo_play_always_tells_the_draught():
    table = row("", "", way="secret = true\ndraught = true", house='cues.air = "tell"')
    assert "east" in cues(table.log("player"))


@rule("old-school/cues.air")
def test_an_imported_secret_door_gets_a_draught_that_points_to_its_wall(tmp_path):
    export = tmp_path / "map.json"
    export.write_text(
        """{"rects": [{"x": 0, "y": 0, "w": 3, "h": 3}, {"x": 4, "y": 0, "w": 3, "h": 3},
                      {"x": 3, "y": 1, "w": 1, "h": 1}, {"x": -1, "y": 1, "w": 1, "h": 1}],
            "doors": [{"x": -1, "y": 1, "dir": {"x": 1, "y": 0}, "type": 3},
                      {"x": 3, "y": 1, "dir": {"x": 1, "y": 0}, "type": 6}]}"""
    )
    assert "draught comes from the east" in cues(Scripted(dungeon=export).do("tell"))
