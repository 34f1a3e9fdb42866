import pytest
from support import rule
from support.scripted import Scripted

CALLINGS = ["", "fighter", "thief", "cleric", "magic-user", "dwarf", "elf", "halfling"]
VAULT = """
    start = "1"
    monsters.troll.figures = { hp = 20, ac = 12 }
    passage = [
        { from = "1", to = "2", side = "north", locked = true },
        { from = "1", to = "3", side = "south", secret = true },
        { from = "1", to = "4", side = "east", kind = "opening", feet = 10 },
    ]
    [[room]]
    id = "1"
    trap = [{ name = "darts", stock = "darts" }]
    item = [{ name = "ring", hidden = true }, { name = "chest", trap = { name = "blade", stock = "blade" } }]
    [[room]]
    id = "2"
    occupants = { monster = "goblin", doing = "snoring" }
    [[room]]
    id = "3"
    [[room]]
    id = "4"
"""


def playing(calling="", more="", dungeon=VAULT):
    sheet = f'[[character]]\nname = "Edda"\nlevel = 9\nhp = 30\ngear.torch = 3\n{more}\n'
    return Scripted("minimal", dungeon=dungeon, party=sheet + (f'class = "{calling}"' if calling else ""))


def passed(told, purpose):
    return [roll.details["passed"] for roll in told.rolls(purpose)]


def dealt(table, attack):
    """The damage of one blow that rolls a 6, struck by torchlight at armour class 12."""
    table.do("light torch", "encounter troll", "fight", surprise=[6, 1], reaction=2, attack=attack, damage=6)
    return 20 - next(iter(table.view.encounter.foes.values()))["hp"]


@rule("minimal/minimal.move")
@pytest.mark.parametrize("calling", ["", "fighter", "cleric", "magic-user"])
@pytest.mark.parametrize(("line", "feet"), [("go {} feet", 120), ("go back {} feet", 360)])
def test_everybody_moves_at_one_rate_whatever_they_carry(calling, line, feet):
    table = playing(calling, 'armour = "heavy"\ncoins = 900', dungeon=None)
    table.do(line.format(feet - 1))
    assert table.view.turn == 0
    table.do(line.format(1))
    assert table.view.turn == 1


@rule("minimal/minimal.rest")
@pytest.mark.parametrize(
    ("turns", "attack", "damage"), [(7, 12, 6), (8, 12, 0), (8, 13, 5), (200, 12, 0), (200, 13, 5)]
)
def test_from_the_end_of_turn_eight_there_is_a_flat_one_off_attack_and_damage(turns, attack, damage):
    table = playing()
    table.do(f"wait {turns}")
    assert dealt(table, attack) == damage


@rule("minimal/minimal.rest")
def test_going_without_rest_costs_nothing_else():
    table = playing(more="slots = 4")
    told = table.do("wait 300", "relight", "save poison", save=12)
    assert (passed(told, "save"), table.view.speed, table.sheet("Edda")["slots"]) == ([True], 120, 4)


@rule("minimal/minimal.rest")
@pytest.mark.parametrize(
    ("lines", "damage"),
    [
        (["wait 50", "rest"], 6),
        (["wait 7", "rest", "wait 7"], 6),
        (["wait 7", "rest", "wait 8"], 5),
        (["wait 8", "heal Edda 1 magic"], 5),
    ],
)
def test_one_turn_of_rest_ends_the_penalty_and_restarts_the_count(lines, damage):
    table = playing()
    table.do(*lines)
    assert dealt(table, 20) == damage


@rule("minimal/minimal.rest")
def test_a_rest_is_one_turn():
    assert len(playing().do("rest").of("turn")) == 1


@rule("minimal/minimal.search")
@pytest.mark.parametrize("line", ["search", "search traps", "search treasure", "search north wall"])
@pytest.mark.parametrize(("roll", "found"), [(1, True), (2, False)])
def test_one_roll_of_one_in_six_finds_every_hidden_thing(line, roll, found):
    table = playing()
    table.do(line, search=[roll])
    seen = table.players_view.place
    things = ["darts" in seen.traps, "ring" in seen.items, "south" in [way.name for way in seen.exits]]
    assert (things, table.view.turn) == ([found] * 3, 1)


@rule("minimal/minimal.search")
@pytest.mark.parametrize("line", ["search south wall", "search"])
def test_coming_in_fast_still_hides_secret_doors(line):
    table = playing()
    table.do("go east", "go west", line, trigger=6, search=1)
    assert "south" not in [way.name for way in table.players_view.place.exits]


@rule("minimal/minimal.wandering")
def test_there_is_a_check_every_three_turns():
    assert [roll.turn for roll in playing().do("wait 12").rolls("encounter")] == [3, 6, 9, 12]


@rule("minimal/minimal.wandering")
@pytest.mark.parametrize(("roll", "met"), [(1, True), (2, False)])
def test_a_monster_comes_on_one_in_six(roll, met):
    told = playing().do("wait 3", encounter=roll)
    assert (told.rolls("encounter")[0].details["dice"], bool(told.of("encounter"))) == ("d6", met)


@rule("minimal/minimal.classless")
@pytest.mark.parametrize("calling", CALLINGS)
@pytest.mark.parametrize("roll", [1, 2])
def test_anyone_listens_searches_picks_and_disarms_at_one_in_six(calling, roll):
    lines = {"listen": "listen north", "pick": "pick north", "disarm": "disarm darts", "search": "search"}
    told = playing(calling).do("reveal darts", *lines.values(), trigger=1, **dict.fromkeys(lines, roll))
    made = [(made.details["dice"], made.details["passed"]) for each in lines for made in told.rolls(each)]
    assert made == [("d6", roll == 1)] * 4
    assert not told.of("trap_fired")


@rule("minimal/minimal.classless")
def test_no_class_makes_a_search_advanced():
    told = playing("thief").do("search", "go east", search=6, trigger=2)
    assert told.of("trap_fired")


@rule("minimal/minimal.classless")
@pytest.mark.parametrize("calling", CALLINGS)
def test_saves_are_those_of_a_first_level_fighter(calling):
    table = playing(calling)
    for name, figure in {"poison": 12, "wands": 13, "paralysis": 14, "breath": 15, "spells": 16}.items():
        assert passed(table.do(*[f"save {name}"] * 2, save=[figure, figure - 1]), "save") == [True, False]


@rule("minimal/minimal.classless")
def test_a_save_on_the_sheet_is_used():
    told = playing(more="save_death = 5").do("save poison", "save poison", save=[5, 4])
    assert passed(told, "save") == [True, False]
