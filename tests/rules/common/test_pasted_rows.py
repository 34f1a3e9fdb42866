"""What a pasted row's words mean in play."""

import pytest
from support.scripted import Scripted

from tenfoot.dice.inline import with_dice_rolled
from tenfoot.model.monsters import Monster
from tenfoot.model.stat_blocks import find_blocks, read_block

ACOLYTES = "1d4 Acolytes (AC 2 [17], HD 1, hp 4, Att 1 × mace (1d6), MV 60' (20'), ML 7)"


def meeting(row, rules="old-school"):
    table = Scripted(rules, table=f"1-3 {row}\n4-6 {row}\n")
    return table, table.do("encounter", surprise=6, reaction=2, number=2)


def test_a_stat_block_is_not_rolled_and_is_the_monster_that_is_met():
    table, told = meeting(ACOLYTES)
    assert "2 Acolytes (AC 2 [17], HD 1, hp 4, Att 1 × mace (1d6)," in told.text
    assert "Encounter: 2 Acolytes (level 1)" in told.text
    assert not told.rolls("amount")
    assert "The party outruns them." in table.do("flee").text


def test_a_fight_uses_the_printed_figures():
    table, _ = meeting(ACOLYTES, "classic")
    table.do("fight", attack=1)
    assert [(foe["hp"], foe["ac"]) for foe in table.view.encounter.foes.values()] == [(4, 17)] * 2


@pytest.mark.parametrize(
    ("block", "level", "figures", "damage", "speed"),
    [
        (ACOLYTES, 1, {"hp": 4, "morale": 7, "ac": 17}, "d6", 60),
        ('Ogre: AC 5; MV 9"; HD 4+1; #AT 1; D 1d10', 4, {"ac": 14}, "d10", 90),
        ("Rat [ac: 7, hd: ½ (2hp), dmg 1d3]", 1, {"hp": 2, "ac": 12}, "d3", 120),
        ("Orc (AC 13, HP 15 (2d8+6), Speed 25 ft.)", 0, {"hp": 15, "ac": 13}, "", 100),
        ("A spring that heals 4 hp", 0, {}, "", 120),
    ],
)
def test_stat_blocks_are_read_as_books_print_them(block, level, figures, damage, speed):
    monster = read_block(block) or Monster()
    assert (monster.level, monster.speed) == (level, speed)
    assert {name: value for name, value in monster.figures.items() if name != "attack"} == figures
    assert monster.damage.removeprefix("1") == damage


def test_dice_on_either_side_of_a_stat_block_are_rolled():
    row = "d4 orcs (AC 6, HD 1, axe (1d8)) with d6 gp. Orc: AC 6, ML 8, axe 1d8. They have d4 rats."
    first, second = row.partition(" Orc:")[0], row.partition("gp. ")[2]
    assert with_dice_rolled(first, lambda _: 3, find_blocks(first)) == "3 orcs (AC 6, HD 1, axe (1d8)) with 3 gp."
    assert with_dice_rolled(second, lambda _: 3, find_blocks(second)).endswith("axe 1d8. They have 3 rats.")


@pytest.mark.parametrize(
    "row", ["A bell tolls far below. No encounter", "NOTHING stirs", "All quiet", "Dripping water (no encounter)"]
)
def test_a_row_that_says_there_is_nobody_is_a_happening(row):
    table, told = meeting(row)
    assert table.view.encounter is None
    assert f"Something happens: {row}" in told.text


@pytest.mark.parametrize("row", ["Quiet ghoul", "Gloomer. Treasure: none", "Nothing but rats"])
def test_a_row_of_bare_words_is_met_with_no_guess_at_a_level(row):
    assert f"Encounter: {row}," in meeting(row)[1].text
