"""Stat blocks, as each game prints them."""

import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import to_builtins

from tenfoot.dice.inline import with_dice_rolled
from tenfoot.formats.schema import Checker, shape_of
from tenfoot.model.monsters import Attack, Monster
from tenfoot.model.stat_blocks import find_block, find_blocks, read_block
from tenfoot.rulesets.loading import load_rules


@pytest.mark.parametrize(
    ("block", "level", "figures", "damage", "speed"),
    [
        (
            "AC 6 [13], HD 2* (9hp), Att 2 × claw (1d3), MV 90' (30'), ML 9, XP 25",
            *(2, {"ac": 13, "hp": 9, "morale": 9, "attack": 1, "xp": 25}, "1d3", 90),
        ),
        ("AC –2 [21], HD 11**, THAC0 11 [+8], XP 2,700", 11, {"ac": 21, "attack": 8, "xp": 2700}, "", 120),
        ("AC 4, HD 6+3, THAC0 15", 6, {"ac": 15, "attack": 4}, "", 120),
        ("AC 13, HD 2, MV 90' (30')", 2, {"ac": 13, "attack": 1}, "", 90),
        ("AC 14, HD 2, #At 1 bite, Dam 1d8, Mv 50', Sv F2, Ml 9", 2, {"ac": 14, "morale": 9, "attack": 1}, "1d8", 150),
        ("AC 15, HD 9 (+8), #At 1, Dam 2d8+1, Mv Swim 30' (10')", 9, {"ac": 15, "attack": 8}, "2d8+1", 90),
        ("AC 7, HD 1, #AT 1, D 1-6, MV 60' (20'), Save F1", 1, {"ac": 12, "attack": 0}, "1d6", 60),
        ('AC 5; MV 9"; HD 4+1; #AT 1; D 2-8', 4, {"ac": 14, "attack": 4}, "2d4", 90),
        ("4 herons (HD2+1 AC7 1d6/1d6)", 2, {"ac": 12, "attack": 2}, "1d6", 120),
        ("(HD 2, MORALE 9, ATK 1d4 [Grab])", 2, {"morale": 9, "attack": 1}, "1d4", 120),
        ("HD 1, Armour as chain and shield, sword 1d8", 1, {"ac": 15, "attack": 0}, "1d8", 120),
        ("AC 6, HD 1, with d6 gp", 1, {"ac": 13, "attack": 0}, "", 120),
        ("AC 8, HP 40, ATK 2 rasp +6 (1d10), MV close, D -2, LV 8", 8, {"ac": 8, "hp": 40, "attack": 6}, "1d10", 20),
        (
            "**AC** 11, **HP** 1, **ATK** 1 nip +1 (1), **MV** double near (fly), **LV** 0",
            *(1, {"ac": 11, "hp": 1, "attack": 1}, "1", 240),
        ),
        ("Armor Class: 16\nSize: large\nHit Dice: 5\nDamage: 2d6\nMove: 12", 5, {"ac": 16, "attack": 4}, "2d6", 120),
        ("AC 5 [14], HD 5 to 12 (8hp per HD)", 5, {"ac": 14, "hp": 40, "attack": 4}, "", 120),
        ("HD 4; AC 6[13]; Move 15; CL/XP 4/120", 4, {"ac": 13, "attack": 3, "xp": 120}, "", 150),
    ],
)
def test_games_with_an_armour_class(block, level, figures, damage, speed):
    monster = read_block(block)
    assert monster.block == "armour class"
    assert (monster.level, monster.figures, monster.damage, monster.speed) == (level, figures, damage, speed)


@pytest.mark.parametrize(
    ("block", "kind", "figures", "damage"),
    [
        ("4 HP, 1 Armor, 9 STR, 12 DEX, 7 WIL, hook (d6)", "scores", (4, 1, 9, 12, 7), "d6"),
        ("4 HP 9 STR 12 DEX 7 WIL claws (d6+d6), spit (d4, blast)", "scores", (4, 0, 9, 12, 7), "2d6kh1"),
        ("2 Grit, d6 STR, d8 DEX, d4 WIL, Ladle (d6)", "grit", (2, 0, 6, 8, 4), "d6"),
        ("9 Grit, 2 Armor, STR d10, DEX d6, WIL d8, Beak d10", "grit", (9, 2, 10, 6, 8), "d10"),
    ],
)
def test_games_with_three_attributes(block, kind, figures, damage):
    monster = read_block(block)
    names = ("hp" if kind == "scores" else "grit", "armour", "strength", "dexterity", "will")
    assert (monster.block, monster.figures) == (kind, dict(zip(names, figures, strict=True)))
    assert (monster.damage, monster.attacks) == (damage, ())


@pytest.mark.parametrize(
    ("text", "hp", "damage"),
    [
        ("Boar (4 HP, tusks d8)", 4, "d8"),
        ("Robbers, 3 HP each, shovel (d6)", 3, "d6"),
        ("Witch (8 HP, 9 STR, 14 WIL), barbed fingers (d12, blast)", 8, "d12"),
        ("Hound: 5 HP, 12 STR, 6 WIL, d12 bite", 5, "d12"),
        ("Hound. STR 12, WIL 6, 5hp. d8 bite.", 5, "d8"),
        ("Ogre (AC 5, HD 4, hp 19), club (1d10)", 19, "1d10"),
        ("Orc (AC 6, HD 1, hp 4), Goblins (1d6)", 4, ""),
        ("Witch (8 HP, 9 STR) and wolves (d6)", 8, ""),
        ("Orc (AC 6, HD 1, hp 4), 2d6 arrows", 4, ""),
        ("Witch (8 HP, 9 STR), d6 gp", 8, ""),
        ("Witch: 8 HP, 9 STR, d6 gp", 8, ""),
    ],
)
def test_damage_is_read_from_a_short_block_or_from_just_after_one(text, hp, damage):
    monster = read_block(text)
    assert (monster.figures["hp"], monster.damage) == (hp, damage)
    assert damage in monster.printed


@pytest.mark.parametrize("block", ["SK 9, ST 14, IN 2, AR 1", "Sk 9 / St 14 / Init 2 / Arm 1, in 3 ranks"])
def test_troikas_labels_may_be_cut_short(block):
    assert read_block(block).figures == {"skill": 9, "stamina": 14, "initiative": 2, "armour": 1}


@pytest.mark.parametrize("joint", [", ", "\n"])
def test_troika(joint):
    fields = ["Skill 11", "Stamina 23", "Initiative 4", "Armour 2", "Damage as Large Beast"]
    monster = read_block(joint.join(fields) + "\nMien 1 Cross 2 Very shy 3 Sad 4 Glad 5 Idle 6 Rapt")
    assert monster.figures == {"skill": 11, "stamina": 23, "initiative": 4, "armour": 2}
    assert (monster.block, monster.weapon) == ("skill", "large beast")
    assert monster.moods == ("cross", "very shy", "sad", "glad", "idle", "rapt")


@pytest.mark.parametrize(
    ("rules", "block"),
    [("dan-rulez", "Skill {skill}, Stamina {stamina}"), ("brighter-worlds", "{grit} Grit, STR d{strength}")],
)
def test_an_estimated_level_agrees_with_the_rulesets_own(rules, block):
    for row in load_rules(rules).fight.levels:
        assert read_block(block.format(**row.figures)).level == row.level


@pytest.mark.parametrize(
    ("printed", "level", "dice", "special"),
    [("6+3*", 6, "6d8+3", True), ("½", 1, "1d4", False), ("1–1", 1, "1d8-1", False), ("3 to 7**", 3, "", True)],
)
def test_hit_dice(printed, level, dice, special):
    monster = read_block(f"AC 5, HD {printed}")
    assert (monster.level, monster.hit_dice, monster.special) == (level, dice, special)


@pytest.mark.parametrize(
    "printed",
    [
        "Att 2 × claw (1d3), 1 × bite (1d6)",
        "Att [2 × claw (1d3), 1 × bite (1d6)] or breath",
        "#At 2 claws, 1 bite, Dam 1d6 bite, 1d3 claw",
        "#At 2 claws / 1 bite, Dam 1-3/1-3/1-6",
        "ATK 2 claw +1 (1d3) and 1 bite +1 (1d6) and 1 spell",
    ],
)
def test_several_attacks(printed):
    monster = read_block(f"AC 5, HD 2, {printed}")
    assert (monster.damage, monster.attacks) == ("1d3", (Attack("claw", 2), Attack("bite", 1, "1d6")))


def test_the_first_attack_that_does_damage_is_taken_and_the_rest_are_words():
    monster = read_block("AC 7, HD 1, Att 1 × spit (blindness) or 1 × bite (1d3) or 1 × rock (1d6)")
    assert (monster.damage, monster.attacks) == ("1d3", ())
    assert monster.powers[0].text == "or 1 × spit (blindness) or 1 × rock (1d6)"


@pytest.mark.parametrize(
    ("text", "blocks"),
    [
        ("Troll — AC 4 [15], HD 6+3* (30hp). It sleeps.", ["AC 4 [15], HD 6+3* (30hp)"]),
        ("Ogre (AC 5 [14], HD 4+1 (19hp)) and d4 orcs (HD 1, AC 6)", ["AC 5 [14], HD 4+1 (19hp)", "HD 1, AC 6"]),
        ("Goblins attack 2 guards (AC 6, HD 1)", ["AC 6, HD 1"]),
        ("2d4 **Imps** - 3 HP, 6 STR, poker (d6)", ["3 HP, 6 STR, poker (d6)"]),
        ("**Orcs**: HD1 AC6 1d6. **Boar**: HD3 AC6 1d8.", ["HD1 AC6 1d6", "HD3 AC6 1d8"]),
        ("A spring heals 4 hp, and a gas fells those of 2 HD or less", []),
        ("A spring heals 4 hp, lasts d6", []),
        ("Madness: 2 hp, attack an ally", []),
        ("Roll under Skill 7 or take damage 1d6 and move 10 feet", []),
    ],
)
def test_where_blocks_stand(text, blocks):
    assert [text[place] for place in find_blocks(text)] == blocks
    assert text[find_block(text)] == "".join(blocks[:1])
    assert (read_block(text) is None) == (not blocks)


def test_the_dice_of_a_block_stay_as_printed():
    row = "d4 herons (9 Grit, STR d10, Beak d10) and d6 hogs (5 HP, 13 STR, tusks (d8))"
    assert with_dice_rolled(row, lambda _: 3, find_blocks(row)) == row.replace("d4", "3").replace("d6", "3")


PIECES = ["AC ", "HD ", "hp ", "Att ", "Dam ", "MV ", "NA ", "LV ", "Skill ", "Stamina ", "Grit ", "STR ", "Special: "]
PIECES += ["0", "1", "99", "999999", "d", "d6", "-", "+", "/", "½", "(", ")", "[", "]", ", ", " or ", " x ", "\n", "a"]


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_whatever_is_read_could_be_written_in_a_file(pieces):
    checker = Checker({})
    checker.clean(shape_of(Monster), to_builtins(read_block("AC 5, " + "".join(pieces))))
    assert checker.mistakes == []


@pytest.mark.parametrize("unit", [" ", "(", "*a", "1", "4 HP ", "ML 8 ", "1d6/", "\n"])
def test_a_long_text_is_read_quickly(unit):
    start = time.process_time()
    read_block("AC 6, HD 1, Att " + unit * 20_000)
    assert time.process_time() - start < 1


def test_a_counted_aura_is_no_blow():
    monster = read_block("AC 2 [17], HD 8*, Att 2 × claw (1d4), 1 × heat aura (1d8), ML 8")
    assert [attack.name for attack in monster.attacks] == ["claw"]
