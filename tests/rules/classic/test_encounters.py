"""The `classic` rules for surprise, reactions, evasion, fights and morale."""

import pytest
from support import rule
from support.scripted import Scripted

cases = pytest.mark.parametrize


def meeting(sheet="", *, orc="", figures="hp = 10, ac = 14, morale = 8", number=1, **rolls):
    """A dwarf, who needs no light, meets some orcs."""
    dungeon = f"""
        room = [{{ id = "1" }}, {{ id = "2" }}]
        passage = [{{ from = "1", to = "2", side = "north", kind = "opening" }}]
        [monsters.orc]
        level = 1
        figures = {{ {figures} }}
        {orc}
    """
    party = f'[[character]]\nname = "Ann"\nclass = "dwarf"\nhp = 50\ngear = {{ provision = 2 }}\n{sheet}'
    table = Scripted("classic", dungeon=dungeon, party=party)
    table.do("take 100 coins", f"encounter {number} orc", **{"surprise": 6, "reaction": 4} | rolls)
    return table


def attackers(told):
    return [roll.details["who"] for roll in told.rolls("attack")]


def orc_hp(table):
    return table.view.encounter.foes["the orc"]["hp"]


@rule("classic/encounter.surprise")
@cases(("party", "monsters"), [(2, 3), (3, 2), (1, 1), (3, 3)])
def test_each_side_is_surprised_on_one_or_two(party, monsters):
    met = meeting(surprise=[party, monsters]).view.encounter
    assert (met.party_surprised, met.monsters_surprised) == (party <= 2, monsters <= 2)


@rule("classic/encounter.surprise")
@cases(("surprise", "acting"), [([2, 3], ["the orc"]), ([3, 2], ["Ann"])])
def test_a_surprised_side_loses_one_round(surprise, acting):
    table = meeting(surprise=surprise)
    assert attackers(table.do("fight", attack=1)) == acting
    assert sorted(attackers(table.do("fight", attack=1))) == ["Ann", "the orc"]


@rule("classic/encounter.surprise")
@cases(("listen", "surprised"), [(1, False), (6, True)])
def test_a_party_that_has_heard_them_is_not_surprised(listen, surprised):
    dungeon = """
        room = [{ id = "1" }, { id = "2", occupants = { monster = "orc" } }]
        passage = [{ from = "1", to = "2", side = "north" }]
    """
    table = Scripted("classic", dungeon=dungeon)
    table.do("listen north", "go north", listen=listen, surprise=1)
    assert table.view.encounter.party_surprised is surprised


@rule("classic/encounter.reaction")
@cases(
    ("rolls", "stance"),
    [([2], "attack"), ([3, 5], "hostile"), ([6, 8], "unsure"), ([9, 11], "open to talk"), ([12], "friendly")],
)
def test_a_reaction_is_two_dice_on_the_table(rolls, stance):
    for roll in rolls:
        table = meeting(reaction=roll)
        assert table.view.encounter.stance.startswith(stance)
        assert table.log().rolls("reaction")[0].details["dice"] == "2d6"


@rule("classic/encounter.reaction")
@cases(("charisma", "bonus"), [(3, -2), (4, -1), (8, -1), (9, 0), (12, 0), (13, 1), (17, 1), (18, 2)])
def test_a_speaker_adds_for_charisma(charisma, bonus):
    table = meeting(f"charisma = {charisma}")
    table.do("talk", reaction=6 - bonus)
    assert table.view.encounter.stance == "unsure"
    table.do("undo", "talk", reaction=5 - bonus)
    assert table.view.encounter.stance == "hostile"


@rule("classic/encounter.reaction")
@cases(("charisma", "roll", "stance"), [(3, 2, "attack"), (18, 12, "friendly")])
def test_a_total_off_either_end_of_the_table_reads_as_that_end(charisma, roll, stance):
    (reaction,) = meeting(f"charisma = {charisma}").do("talk", reaction=roll).of("reaction")
    assert stance in reaction.text


@rule("classic/encounter.evade")
@cases(("speed", "reaction", "away"), [(119, 2, True), (120, 2, False), (150, 4, False), (150, 9, True)])
def test_a_party_gets_away_if_faster_or_not_chased(speed, reaction, away):
    table = meeting(orc=f"speed = {speed}", reaction=reaction)
    table.do("flee north", attack=1)
    assert (table.view.room, table.view.encounter is None) == ("2" if away else "1", away)


@rule("classic/encounter.evade")
def test_speed_alone_is_no_escape_once_the_fight_has_begun():
    table = meeting(orc="speed = 30")
    table.do("fight", "flee north", attack=1)
    assert table.view.encounter


@rule("classic/encounter.evade")
@cases(
    ("clever", "bait", "roll", "away"),
    [
        ("true", "treasure", 3, True),
        ("true", "treasure", 4, False),
        ("true", "food", 1, False),
        ("false", "food", 3, True),
        ("false", "food", 4, False),
        ("false", "treasure", 1, False),
    ],
)
def test_the_right_bait_stops_a_chase_on_three_in_six_and_is_lost_either_way(clever, bait, roll, away):
    table = meeting(orc=f"speed = 150\nclever = {clever}")
    table.do(f"flee north dropping {bait}", bait=roll, attack=1)
    assert (table.view.encounter is None) is away
    left = (table.view.coins, table.sheet("Ann")["gear"]["provision"])
    assert left == ((0, 2) if bait == "treasure" else (100, 1))


@rule("classic/fight.round")
def test_the_side_with_the_higher_die_acts_first_each_round():
    table = meeting()
    told = table.do("fight", initiative=[4, 3], attack=1)
    assert [roll.details["dice"].removeprefix("1") for roll in told.rolls("initiative")] == ["d6", "d6"]
    assert attackers(told) == ["Ann", "the orc"]
    assert attackers(table.do("fight", initiative=[3, 4], attack=1)) == ["the orc", "Ann"]


@rule("classic/fight.round")
def test_a_monster_killed_before_its_side_acts_does_not_strike():
    told = meeting(figures="hp = 1").do("fight", initiative=[6, 1], attack=20)
    assert attackers(told) == ["Ann"]


@rule("classic/fight.round")
@cases("armour", ["ac = 14", "dac = 5"])
@cases(("roll", "hp"), [(11, 10), (12, 7)])
def test_an_attack_adds_its_bonus_against_armour_class(armour, roll, hp):
    table = meeting("attack = 2", figures=f"hp = 10, {armour}")
    table.do("fight", initiative=[6, 1], attack=[roll, 1], damage=3)
    assert orc_hp(table) == hp


@rule("classic/fight.round")
@cases("armour", ["ac = 16", "dac = 3"])
@cases(("roll", "hp"), [(12, 50), (13, 47)])
def test_a_monster_attacks_a_sheet_the_same_way(armour, roll, hp):
    table = meeting(armour, figures="hp = 10, attack = 3")
    table.do("fight", initiative=[6, 1], attack=[1, roll], damage=3)
    assert table.sheet("Ann")["hp"] == hp


@rule("classic/fight.round")
@cases(("sheet", "orc", "dice"), [("", "", ["d6", "d6"]), ('damage = "d8"', 'damage = "2d4"', ["d8", "2d4"])])
def test_damage_is_a_d6_unless_given(sheet, orc, dice):
    told = meeting(sheet, orc=orc).do("fight", initiative=[6, 1], attack=20, damage=2)
    assert [roll.details["dice"].removeprefix("1") for roll in told.rolls("damage")] == dice


def kill_one(table, morale):
    return table.do("fight", initiative=[6, 1], attack=[20] + [1] * 6, damage=6, morale=morale)


@rule("classic/fight.morale")
@cases(("roll", "flees"), [(8, False), (9, True)])
def test_monsters_flee_at_their_first_death_on_a_roll_over_morale(roll, flees):
    table = meeting(number=6, figures="hp = 1, morale = 8")
    assert kill_one(table, roll).rolls("morale")[0].details["dice"] == "2d6"
    assert (table.view.encounter is None) is flees


@rule("classic/fight.morale")
def test_wounds_alone_call_no_morale_check():
    table = meeting(number=2)
    assert not kill_one(table, 12).rolls("morale")
    assert table.view.encounter.foes["orc 1"]["hp"] == 4


@rule("classic/fight.morale")
@cases(("number", "checks"), [(6, [1, 0, 1, 0, 0]), (5, [1, 0, 1, 0])])
def test_morale_is_checked_at_the_first_death_at_half_and_then_no_more(number, checks):
    table = meeting(number=number, figures="hp = 1, morale = 8")
    assert [len(kill_one(table, 8).rolls("morale")) for _ in checks] == checks


@rule("classic/fight.morale")
@cases(("morale", "flees"), [(11, True), (12, False)])
def test_the_check_at_half_can_rout_all_but_the_fearless(morale, flees):
    table = meeting(number=4, figures=f"hp = 1, morale = {morale}")
    kill_one(table, 2)
    kill_one(table, 12)
    assert (table.view.encounter is None) is flees
