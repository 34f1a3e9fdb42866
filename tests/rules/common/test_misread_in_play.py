"""What the files in formats/tables/misread come to in play, and lines that were once misread."""

import pytest
from support import ROOT
from support.effects import groups
from support.scripted import Scripted

MISREAD = ROOT / "tests/formats/tables/misread"


def meeting(file, rules, row=1):
    table = Scripted(rules, table=next(MISREAD.glob(f"{file}-*")))
    told = table.do("encounter", monster=row, reaction=2, surprise=6)
    return table, told, table.view.encounter.groups[0]


def sheet_of_foe(table):
    table.do(f"harm {table.view.encounter.groups[0].foes[0]} 0")
    return next(iter(table.view.encounter.foes.values()))


def test_01_a_damage_die_is_no_number_appearing():
    table, told, hog = meeting("01", "minimal")
    assert (groups(table), sheet_of_foe(table)["hp"]) == ([(1, "Sump Hog")], 5)
    assert hog.block.attacks[0].damage.removeprefix("1") == "d8"
    assert "tusks (d8)" in told.text
    assert [roll.details["dice"] for roll in meeting("01", "minimal", row=3)[1].rolls("number")] == ["2d4"]


def test_02_skill_and_stamina_are_used_as_printed():
    table, told, heron = meeting("02", "dan-rulez")
    assert {"skill": 11, "stamina": 23, "initiative": 4, "armour": 2}.items() <= sheet_of_foe(table).items()
    assert (heron.block.attacks[0].name, "a guess" in told.text) == ("large beast", False)


def test_03_grit_and_its_dice_are_used_as_printed():
    table, told, heron = meeting("03", "brighter-worlds")
    assert {"grit": 9, "armour": 2, "strength": 10}.items() <= sheet_of_foe(table).items()
    assert heron.block.attacks[0].damage.removeprefix("1") == "d10"
    assert "STR d10, DEX d6, WIL d8, Beak d10" in told.text


def test_04_a_level_shows_that_armour_class_counts_upwards():
    table, _, slug = meeting("04", "classic")
    assert {"ac": 8, "attack": 6, "hp": 40}.items() <= sheet_of_foe(table).items()
    assert slug.level == 8


def test_05_fifty_feet_a_round_is_faster_than_the_party():
    table, _, hound = meeting("05", "old-school")
    assert (hound.speed, table.view.speed) == (150, 120)
    assert "outruns" not in table.do("flee").text


@pytest.mark.parametrize(
    ("row", "monster", "ac"),
    [
        ("Troll — AC 4 [15], HD 6+3* (30hp), MV 120' (40'), ML 10", "Troll", 15),
        ("Gelatinous cube AC 8 [11], HD 4* (18hp)", "Gelatinous cube", 11),
        ("Owlbear: AC 5 [14], HD 5", "Owlbear", 14),
        ("Ogre (AC 5 [14], HD 4+1)", "Ogre", 14),
    ],
)
def test_a_name_and_a_stat_block_are_one_monster(row, monster, ac):
    table = Scripted("classic", table=f"2d6 Wandering monsters\n2-8 Nothing\n9 {row}\n10-12 Nothing")
    table.do("encounter", monster=9)
    assert (groups(table), sheet_of_foe(table)["ac"]) == ([(1, monster)], ac)


def test_a_cold_wind_is_a_happening():
    table = Scripted(table="2d6 Wandering monsters\n2-5 2d4 rats\n6 A cold wind snuffs out all torches\n7-12 1 ogre")
    assert "Something happens: A cold wind" in table.do("encounter", monster=6).text
    assert table.view.encounter is None


def test_a_row_may_bring_two_groups_or_say_to_roll_twice():
    table = Scripted(table="d4 Callers\n1 1d6 orcs and 1d4 wolves\n2 1 ogre\n3 2 bats\n4 Roll twice")
    assert "5 orcs and 2 wolves" in table.do("encounter", monster=4, table=[4, 1, 3], number=[5, 2]).text
    assert groups(table) == [(5, "orc"), (2, "wolf"), (2, "bat")]


def test_21_coins_change_hands_and_two_kinds_keep_their_own_figures():
    table = Scripted()
    table.do("take 300 coins", "Ada: give Bran 20 coins", "give Bran 50 coins", "encounter 3 goblins and 1 ogre")
    assert (table.sheet("Ada")["coins"], table.sheet("Bran")["coins"]) == (55, 145)
    assert [(one.number, one.monster, one.level) for one in table.view.encounter.groups] == [
        (3, "goblin", 1),
        (1, "ogre", 4),
    ]


@pytest.mark.parametrize("row", ["Troll", "A troll", "A troll, sleeping", "The troll drags a corpse"])
def test_words_that_open_with_a_known_monster_have_its_figures(row):
    table = Scripted("classic", table=f"d2 Callers\n1 {row}\n2 2d4 rats")
    table.do("encounter", monster=1)
    assert [(one.level, one.guessed, one.foes) for one in table.view.encounter.groups] == [(6, False, ["the troll"])]
    assert not any(word in repr(table.players_view) for word in ("sleeping", "corpse"))
