import pytest
from support import rule
from support.scripted import Scripted

OUT, BACK, RISKY = "go {} feet", "go back {} feet", "go {} feet hazardous"
HALLS = """
    start = "1"
    room = [{ id = "1" }, { id = "2" }, { id = "3" }, { id = "vault" }]
    passage = [
        { from = "1", to = "2", side = "east", kind = "opening", feet = 90 },
        { from = "2", to = "3", side = "east", kind = "opening", feet = 10 },
        { from = "1", to = "vault", side = "north", secret = true, stretch = 1 },
        { from = "3", to = "vault", side = "north", secret = true, stretch = 1 },
    ]
"""
CELL = """
    start = "1"
    passage = [
        { from = "1", to = "2", side = "north", locked = true },
        { from = "1", to = "2", side = "south", secret = true, stretch = 1 },
    ]
    [[room]]
    id = "1"
    trap = [{ name = "darts", stock = "darts" }]
    item = [{ name = "chest", trap = { name = "blade", stock = "blade" } }]
    [[room]]
    id = "2"
    occupants = { monster = "goblin", doing = "snoring" }
"""


def alone(calling, armour="none", coins=0):
    return f"""
        [[character]]
        name = "Edda"
        class = "{calling}"
        level = 3
        hp = 30
        slots = 3
        armour = "{armour}"
        coins = {coins}
        gear.torch = 2
    """


def closes_a_turn_at(feet, line, *before, **options):
    """Whether that many feet take a turn, when one foot fewer do not."""
    short, full = Scripted(**options), Scripted(**options)
    short.do(*before, line.format(feet - 1), save=20)
    full.do(*before, line.format(feet), save=20)
    return (short.view.turn, full.view.turn) == (0, 1)


def bridge(hazard=""):
    return Scripted(
        dungeon=f"""
        start = "1"
        room = [{{ id = "1" }}, {{ id = "2", hazard = {{ text = "a rope bridge"{hazard} }} }}]
        passage = [{{ from = "1", to = "2", side = "east", kind = "opening", feet = 120 }}]
        """,
        party=alone("fighter"),
    )


def in_the_dark(**options):
    table = Scripted(**options)
    table.do("douse")
    return table


def lights(table):
    return {light.name: light.turns for light in table.view.lights}


@rule("old-school/move.explore")
def test_new_ground_is_covered_at_120_feet_a_turn():
    assert closes_a_turn_at(120, OUT)


@rule("old-school/move.explore")
def test_distance_adds_up_over_moves_and_the_feet_left_are_shown():
    table, seen = Scripted(), []
    for feet in (50, 60, 10, 130, 250):
        table.do(OUT.format(feet))
        seen.append((table.view.turn, table.players_view.feet_left))
    assert seen == [(0, 70), (0, 10), (1, 120), (2, 110), (4, 100)]


@rule("old-school/move.explore")
@pytest.mark.parametrize("line", ["search traps", "search north wall", "wait"])
def test_a_turn_long_action_costs_its_own_turn_and_leaves_the_distance_alone(line):
    table = Scripted(dungeon=HALLS)
    table.do("go east", line)
    assert (table.view.turn, table.view.feet_left) == (1, 30)


@rule("old-school/move.explore")
def test_the_party_moves_at_the_rate_of_its_slowest_member():
    assert closes_a_turn_at(110, OUT, "set Dov coins 400")


@rule("old-school/move.familiar")
@pytest.mark.parametrize(("pace", "feet"), [("normal", 360), ("careful", 120)])
def test_familiar_ground_is_three_times_as_fast_unless_the_pace_is_careful(pace, feet):
    assert closes_a_turn_at(feet, BACK, f"pace {pace}")


@rule("old-school/move.familiar")
def test_the_map_knows_which_ground_is_familiar():
    table = Scripted(dungeon=HALLS)
    table.do("go east", "go west")  # Three quarters of a turn out, and a quarter back.
    assert (table.view.turn, table.view.feet_left) == (1, 120)


@rule("old-school/move.familiar")
def test_coming_in_fast_spoils_a_search_for_doors_and_the_players_are_told_how_to_avoid_it():
    told = Scripted(dungeon=HALLS).do("go east", "go west", "search north wall", role="player", search=1)
    assert not told.of("found")
    assert "pace careful" in told.text


@rule("old-school/move.familiar")
@pytest.mark.parametrize(
    "lines",
    [
        ["go east", "pace careful", "go west"],
        ["go east", "go west", "search north wall", "pace careful"],
        ["go east", "go west", "go east", "go east"],
    ],
)
def test_a_careful_pace_or_new_ground_lets_a_search_for_doors_work(lines):
    table = Scripted(dungeon=HALLS)
    assert not table.do(*lines, search=1).of("found")
    assert table.do("search north wall", search=1).of("found")


@rule("old-school/move.familiar")
def test_coming_in_fast_does_not_spoil_a_search_for_traps():
    table = Scripted(dungeon=HALLS)
    assert table.do("add trap darts", "go east", "go west", "search traps", search=1, trigger=6).of("found")


@rule("old-school/move.load")
@pytest.mark.parametrize("calling", ["magic-user", "cleric"])
@pytest.mark.parametrize(
    ("armour", "coins", "feet"),
    [("light", 399, 120), ("heavy", 0, 110), ("none", 400, 110), ("heavy", 400, 100)],
)
def test_load_slows_magic_users_and_clerics_on_ordinary_ground(calling, armour, coins, feet):
    assert closes_a_turn_at(feet, OUT, party=alone(calling, armour, coins))


@rule("old-school/move.load")
@pytest.mark.parametrize("calling", ["fighter", "thief", "dwarf", "elf", "halfling"])
def test_load_does_not_slow_other_classes_on_ordinary_ground(calling):
    assert closes_a_turn_at(120, OUT, party=alone(calling, "heavy", 400))


@rule("old-school/move.load")
@pytest.mark.parametrize("calling", ["fighter", "thief", "cleric"])
@pytest.mark.parametrize(
    ("armour", "coins", "feet"), [("light", 399, 60), ("heavy", 0, 50), ("none", 400, 50), ("heavy", 400, 40)]
)
def test_load_slows_everyone_on_hazardous_ground(calling, armour, coins, feet):
    assert closes_a_turn_at(feet, RISKY, party=alone(calling, armour, coins))


@rule("old-school/move.hazard")
@pytest.mark.parametrize("line", [RISKY, "go back {} feet hazardous"])
def test_hazardous_ground_is_crossed_at_half_the_exploring_rate_even_when_familiar(line):
    assert closes_a_turn_at(60, line, party=alone("fighter"))


@rule("old-school/move.hazard")
def test_each_character_saves_against_paralysis_or_takes_a_d6():
    table = Scripted()
    told = table.do("go 10 feet hazardous", save=[14, 12, 13, 13], damage=[2, 5])
    assert [one.figures["hp"] for one in table.view.characters] == [20, 8, 9, 8]
    assert {roll.details["dice"] for roll in told.rolls("damage")} in ({"d6"}, {"1d6"})


@rule("old-school/move.hazard")
def test_there_is_one_save_for_each_crossing_however_long_it_takes():
    table = bridge()
    assert (len(table.do("go east", save=20).rolls("save")), table.view.turn) == (1, 2)
    assert len(table.do("wait", "go west", "go east", save=20).rolls("save")) == 1


@rule("old-school/move.hazard")
@pytest.mark.parametrize(("save", "hp"), [(15, 30), (14, 18)])
def test_the_dungeon_may_give_a_hazard_its_own_save_and_damage(save, hp):
    table = bridge(', damage = "3d4", harm = "environmental"')
    table.do("go east", save=save, damage=12)
    assert table.sheet("Edda")["hp"] == hp


@rule("old-school/move.order")
@pytest.mark.parametrize(
    ("line", "dark", "feet"),
    [(OUT, 0, 90), (BACK, 0, 270), (RISKY, 0, 30), (OUT, 1, 45), (BACK, 1, 135), (RISKY, 1, 15)],
)
def test_hazard_comes_first_then_load_and_fatigue_then_familiarity_then_darkness(line, dark, feet):
    before = ["set Edda fatigue 3", *["douse"] * dark]
    assert closes_a_turn_at(feet, line, *before, party=alone("cleric", "heavy", 400))


@rule("old-school/move.order")
def test_the_rate_is_never_under_ten_feet():
    assert closes_a_turn_at(10, RISKY, party=alone("cleric", "heavy", 400), house="movement.rate = 40")


@rule("old-school/light.sources")
@pytest.mark.parametrize(
    ("line", "turns"),
    [
        ("light torch", 6),
        ("light lantern", 12),
        ("Cora: cast light", 12),
        ("Dov: cast light", 12),
        ("Dov: cast light for 24 turns", 24),
    ],
)
def test_each_light_burns_for_its_own_time(line, turns):
    table = Scripted()
    table.do("cancel torch", line, f"wait {turns - 1}")
    assert table.view.lit
    table.do("wait")
    assert (table.view.lit, table.view.turn) == (False, turns)


@rule("old-school/light.sources")
def test_continual_light_lasts_until_it_is_dispelled():
    table = Scripted()
    table.do("Dov: cast continual light", "wait 40")
    assert table.view.lit
    table.do("Dov: cast dispel magic")
    assert not table.view.lit


@rule("old-school/light.sources")
def test_torches_come_from_what_the_party_carries():
    table = Scripted(party=alone("fighter"))
    assert table.sheet("Edda")["gear"] == {"torch": 1}
    table.do("wait 6", "relight", "wait 6")
    table.refused("relight")
    table.refused("light lantern")
    assert not table.view.lit


@rule("old-school/light.sources")
def test_a_lantern_takes_a_flask_for_each_twelve_turns():
    table = Scripted()
    table.do("light lantern", "wait 12", "refill")
    assert lights(table) == {"lantern": 12}
    assert sum(one.gear.get("oil", 0) for one in table.view.characters) == 4 - 2


@rule("old-school/light.sources")
def test_a_doused_light_keeps_what_it_had_left():
    table = Scripted(party=alone("fighter"))
    table.do("wait 2", "douse", "wait 10", "relight")
    assert (lights(table), table.view.lit, table.sheet("Edda")["gear"]) == ({"torch": 4}, True, {"torch": 1})


@rule("old-school/light.dark")
@pytest.mark.parametrize("calling", ["fighter", "dwarf", "elf"])
def test_every_class_moves_at_half_speed_in_the_dark(calling):
    assert closes_a_turn_at(60, OUT, "douse", party=alone(calling))


@rule("old-school/light.dark")
@pytest.mark.parametrize(
    ("line", "purpose", "passes", "fails"),
    [
        ("Bran: force north", "force", 12, 13),
        ("Ada: pick north", "pick", 5, 6),
        ("Bran: save poison", "save", 16, 15),
    ],
)
def test_darkness_is_four_against_a_d20_and_twenty_off_a_percentage(line, purpose, passes, fails):
    made = [in_the_dark(dungeon=CELL).do(line, **{purpose: roll}).rolls(purpose) for roll in (passes, fails)]
    assert [roll.details["passed"] for (roll,) in made] == [True, False]


@rule("old-school/light.dark")
@pytest.mark.parametrize(("attack", "damage", "dealt"), [(15, 6, 0), (16, 6, 2), (16, 2, 1)])
def test_darkness_is_four_off_attacks_and_off_damage_down_to_one(attack, damage, dealt):
    dungeon = 'room = [{ id = "1" }]\nmonsters.troll.figures = { hp = 20, ac = 12 }'
    table = in_the_dark(dungeon=dungeon, party=alone("fighter"))
    table.do("encounter troll", "fight", surprise=[6, 1], reaction=2, attack=attack, damage=damage)
    assert [foe["hp"] for foe in table.view.encounter.foes.values()] == [20 - dealt]


@rule("old-school/light.dark")
@pytest.mark.parametrize("line", ["Ada: search traps", "Ada: search south wall", "Ada: search chest"])
def test_a_search_by_sight_cannot_succeed_in_the_dark(line):
    assert Scripted(dungeon=CELL).do(line, search=1).of("found")
    assert not in_the_dark(dungeon=CELL).do(line, search=1).of("found")


@rule("old-school/light.dark")
def test_listening_is_spared_by_the_dark():
    assert "snoring" in in_the_dark(dungeon=CELL).do("Ada: listen north", listen=3).of("listened")[0].text


@rule("old-school/light.dark")
@pytest.mark.parametrize(("roll", "met"), [(1, True), (2, False)])
def test_wandering_checks_are_spared_by_the_dark(roll, met):
    assert bool(in_the_dark().do("wait 2", encounter=roll).of("encounter")) == met
