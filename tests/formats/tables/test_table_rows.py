"""What a row's words say: who is met, with what figures, and what more is rolled."""

import json
import re

import pytest
from support import ROOT

from tenfoot import BadFile
from tenfoot.formats.tables import groups_in, parse_tables, with_table_files
from tenfoot.words import plural, singular

OTHER_TABLES = "".join(f"# {name}\n|d2|x|\n|-|-|\n|1-2|a|\n" for name in ("Treasure", "Traps"))


def reading_of(words):
    return parse_tables("t", f"# Top\n|d2|x|\n|-|-|\n|1|{words}|\n|2|1 imp|\n{OTHER_TABLES}")[0]


def row_of(words):
    return reading_of(words).table.rows[0]


def toml_row(words):
    return parse_tables("t", f"rows = [{json.dumps(words)}, '1 imp']")[0].table.rows[0]


def brief(groups):
    """Each group's number and monster, then any leader, and the level that its stat block gives."""
    return ", ".join(
        " ".join(filter(None, (f"{g.number} x {g.monster}", g.leader, g.stats and f"L{g.stats.level}"))) for g in groups
    )


@pytest.mark.parametrize(
    ("line", "met", "ac"),
    [
        ("9 Troll — AC 4 [15], HD 6+3* (30hp), MV 120' (40'), ML 10", "1 x Troll L6", 15),
        ("3 Gelatinous cube AC 8 [11], HD 4* (18hp)", "1 x Gelatinous cube L4", 11),
        ("4 Owlbear: AC 5 [14], HD 5", "1 x Owlbear L5", 14),
        ("5 Ogre (AC 5 [14], HD 4+1)", "1 x Ogre L4", 14),
    ],
)
def test_no_bracket_in_a_stat_block_is_a_number_appearing(line, met, ac):
    roll, words = line.split(" ", 1)
    pasted = parse_tables("t", f"2d6 Wandering monsters\n{line}")[0].table.row(int(roll))
    for row in (pasted, toml_row(words)):
        assert (row.text, brief(row.groups), row.stats.figures["ac"]) == (words, met, ac)


BLOCKS = {
    "An ogre sleeps by the door (AC 5, HD 4)": "1 x ogre L4",
    "Goblin (AC 6, HD 1) (2d4)": "2d4 x Goblin L1",
    "Goblin (2d4; AC 6, HD 1)": "2d4 x Goblin L1",
    "Goblin x3 - AC 6, HD 1": "3 x Goblin L1",
    "Rat, Giant: AC 7, HD 1, NA 3d6 (3d10)": "3d6 x Giant Rat L1",
    "Ambush! 2d4 goblins (AC 6, HD 1)": "2d4 x goblin L1",
    "Grey Gas (HD 2, MORALE 9, ATK 1d4 [Grab])": "1 x Grey Gas L2",
    "Lady Vex, a sorceress (AC 9, HD 4)": "1 x Lady Vex L4",
    "1 bear AC 6, HD 4, Att 2 claws and 1 bite": "1 x bear L4",
    "2d4 goblins armed with 2 spears (AC 6, HD 1)": "2d4 x goblin L1",
}
MIXED = {
    "1d6 orcs and 1 werewolf": "1d6 x orc, 1 x werewolf",
    "2d4 goblins led by an ogre": "2d4 x goblin, 1 x ogre",
    "3 bandits with 1d2 dogs": "3 x bandit, 1d2 x dog",
    "4 orcs led by Grishnak": "4 x orc Grishnak",
    "4 orcs led by Grishnak the ogre": "4 x orc, 1 x ogre Grishnak",
    "4 orcs, led by an ogre named Grishnak": "4 x orc, 1 x ogre Grishnak",
    "4 orcs led by Captain Vex (AC 3, HD 4)": "4 x orc, 1 x orc Captain Vex L4",
    "4 orcs (AC 6, HD 1) led by a seer (AC 4, HD 3) and 2 wolves": "4 x orc L1, 1 x seer L3, 2 x wolf",
    "3 orcs AC 6, HD 1 and 1 grue AC 5, HD 4": "3 x orc L1, 1 x grue L4",
    "3 orcs and 1 ogre. Orc: AC 6, HD 1. Ogre: AC 5, HD 4.": "3 x orc L1, 1 x ogre L4",
    "1d4 + 1 orcs, 2 wolves, and a troll": "1d4+1 x orc, 2 x wolf, 1 x troll",
    "Ogre (AC 5, HD 4), club (1d10) and 1d6 orcs": "1 x Ogre L4, 1d6 x orc",
    "Hag (6 HP, 9 STR), d4 toads": "1 x Hag L2, d4 x toad",
    "Orcs (1d6) and Werewolf (1)": "1d6 x Orc, 1 x Werewolf",
    "A necromancer and his 1d6 skeletons": "1 x necromancer, 1d6 x skeleton",
}
ONE_GROUP = {
    "2d4 goblins with 3d6 sp": "2d4 x goblin",
    "2d4 goblins and 2 spears": "2d4 x goblin",
    "2d4 goblins with a dead rat and a goblin skull": "2d4 x goblin",
    "2d4 goblins. An orc and a troll passed earlier": "2d4 x goblin",
    "1 ogre, a former knight": "1 x ogre",
    "Boar, tusks (d8)": "1 x Boar",
    "Ogre with a club (1d10)": "1 x Ogre",
    "Ogre (1d10 damage)": "1 x Ogre",
    "Orcs with spears (2d4)": "2d4 x Orc",
    "Two Lantern Men": "2 x Lantern Man",
    "1d4 flaming skulls": "1d4 x flaming skull",
    "2d4 corpses shamble closer": "2d4 x corpse",
    "2d6 Red Cloaks": "2d6 x Red Cloak",
}
LEVELS = {
    "4 orcs led by a 3rd level fighter": "4 x orc, 1 x fighter L3",
    "2 level 3 clerics": "2 x cleric L3",
    "A 5th-level magic-user": "1 x magic-user L5",
    "Rival Band (Lvl 2) (1d4)": "1d4 x Rival Band L2",
    "2d4 goblins from level 3": "2d4 x goblin",
    "Stairs (level 2)": "",
}
LED_IN = {
    "The party meets 2d4 goblins": "2d4 x goblin",
    "You are ambushed by 1d6 grues and an ogre": "1d6 x grue, 1 x ogre",
    "The door bursts open and 2d4 orcs charge in": "2d4 x orc",
    "You find 3 turnips": "",
    "You find the tracks of a bear and 1d4 wolves": "",
    "If they linger they meet 1d6 orcs": "",
}
NAMES = {
    "1 ogre guards the door": "1 x ogre",
    "2d4 temple guards with spears": "2d4 x temple guard",
    "2d4 undead shamble past": "2d4 x undead",
    "2d4 lizardfolk hunt for food": "2d4 x lizardfolk",
    "2 giant dart frogs": "2 x giant dart frog",
    "2d4 goblin raiding parties": "2d4 x goblin raiding party",
    "1d4 Knights of the night watch": "1d4 x Knight of the night watch",
    "1d4 Priests of Orcus chanting hymns": "1d4 x Priest of Orcus",
    "2d6 Children of the worm sing softly": "2d6 x Child of the worm",
    "1 Keeper of the seven keys jingles past": "1 x Keeper of the seven keys",
    "1 swarm of giant bats": "1 x swarm of giant bats",
    "1d4 oxen pull a cart": "1d4 x ox",
    "A patrol of 2d4 orcs": "2d4 x orc",
    "5 (2d4) kobolds": "2d4 x kobold",
    "Living Statue, Crystal (1d6)": "1d6 x Crystal Living Statue",
    "Beetle, fire (1d8)": "1d8 x fire Beetle",
    "Human, Bandit (1d8)": "1d8 x Bandit",
    "Men, Wild (1d8)": "1d8 x Wild Man",
    "Man in Black (1)": "1 x Man in Black",
    "Goblins on patrol (2d4)": "2d4 x Goblin",
    "NPC Party (Level 1-3) (1d4+4)": "1d4+4 x NPC Party",
    "Ratos gigantes (3d6)": "3d6 x Ratos gigantes",
}


@pytest.mark.parametrize(("words", "met"), (BLOCKS | MIXED | ONE_GROUP | LEVELS | LED_IN | NAMES).items())
def test_a_rows_groups_are_found(words, met):
    assert brief(groups_in(words)) == met


@pytest.mark.parametrize(("words", "met"), MIXED.items())
def test_a_mixed_group_is_the_same_in_toml(words, met):
    assert brief(toml_row(words).groups) == met


def test_the_manuals_rows_meet_whom_it_says():
    manual = (ROOT / "docs/tables.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| `(.*)` \| (\S+ x .*) \|$", manual)
    assert len(rows) > 5
    assert [(words, ", ".join(f"{g.number} x {g.monster}" for g in groups_in(words))) for words, _ in rows] == rows


HAPPENINGS = [
    "A cold wind snuffs out all torches", "No encounter", "Nothing", "The torches gutter and dim", "Tracks of a bear",
    "Rat droppings", "You hear footsteps", "Cave-in!", "A dead adventurer", "The roof falls", "An abandoned backpack",
    "Tracks of 2d4 goblins",
]  # fmt: skip
SOMEBODY = [
    "Ghoul", "Grue", "Green slime", "Wind walker", "An ogre", "A grue lurks in the dark", "Bats fly overhead",
    "A door opens and an ogre steps out", "The party meets 2d4 goblins",
]  # fmt: skip


@pytest.mark.parametrize("words", HAPPENINGS + SOMEBODY)
def test_a_row_is_a_happening_only_if_it_names_nobody(words):
    assert row_of(words).event == toml_row(words).event == (words in HAPPENINGS)


@pytest.mark.parametrize(
    "words", ["3 doors slam shut", "2 torches burn on the wall", "1d4 arrows fly past", "Two corpses hang here"]
)
def test_counted_things_are_a_happening(words):
    assert (row_of(words).event, row_of(words).groups) == (True, ())


@pytest.mark.parametrize(
    ("words", "calls", "modifier", "again"),
    [
        ("Roll twice", "", 0, 2),
        ("2d4 goblins, and roll again", "", 0, 1),
        ("Roll three times on this table, ignoring 11 or 12", "", 0, 3),
        ("Roll twice on Top", "", 0, 2),
        ("Cursed: you must reroll successes", "", 0, 0),
        ("Roll on Treasure at +2", "Treasure", 2, 0),
        ("Roll on the Treasure table with a -1 penalty", "Treasure", -1, 0),
        ("Roll 1d6+2 on Treasure", "Treasure", 2, 0),
        ("[[#Treasure]] +2", "Treasure", 2, 0),
        ("Roll on Treasure - 2 guards watch it", "Treasure", 0, 0),
        ("Roll twice on Treasure", "Treasure Treasure", 0, 0),
        ("Roll twice on [[#Treasure|the hoard]] at +1", "Treasure Treasure", 1, 0),
        ("Roll once on Traps and twice on the Treasure table", "Traps Treasure Treasure", 0, 0),
        ("[[#Treasure]] and [[#Traps]]", "Treasure Traps", 0, 0),
        ("Roll on Treasure and roll again", "Treasure", 0, 1),
    ],
)
def test_a_row_asks_for_further_rolls(words, calls, modifier, again):
    reading = reading_of(words)
    row = reading.table.rows[0]
    assert (" ".join(row.calls), row.modifier, row.again, row.event) == (calls, modifier, again, False)
    assert reading.calls.keys() == {name.lower() for name in row.calls}


@pytest.mark.parametrize(
    ("words", "note"),
    [
        ("1d6 orcs or 1 ogre", '"1 ogre" is not counted'),
        ("2d4 goblins with 2 zithers", '"2 zithers" is not counted'),
        ("2d4 goblins and 2 grues", '"2 grues" is taken as a second group'),
        ("Goblins (AC 6, HD 1)", "does not say how many Goblins"),
        ("2 Lords of the ninth pale moon quaff wine", "not clear where the name"),
        ("A chandelier sways gently", "is taken as a happening"),
        ("1d4 statues line the hall", "is taken as a happening"),
        ("A cage holds 1d4 prisoners", '"1d4 prisoners" is not counted'),
        ("If it is day, roll again", "for you to roll again"),
        ("Roll twice and take the higher", "for you to roll again"),
        ("Roll on Treasure or Traps", "Only Treasure is rolled"),
        ("Roll on Treasure +1 and Traps +2", "different modifiers"),
        ("`dice: [[Elsewhere#^far]]`", "calls a table that is not found"),
    ],
)
def test_what_is_unsure_is_noted(words, note):
    (only,) = reading_of(words).notes
    assert note in only


def test_a_loop_through_a_second_call_is_cut_and_the_first_call_stays():
    text = "Up (d2)\n1-2 Roll on Down\n\nDown (d2)\n1-2 Roll on Side and Up\n\nSide (d2)\n1-2 Rats"
    assert parse_tables("t", text)[0].calls["down"].rows[0].calls == ("Side",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("d2\n1 Roll twice\n2 Roll again", "line 2: every row says to roll again"),
        ("d2\n1-2 Roll twice\n3+ Rats", "every row says to roll again"),
        ("rows = [{again = 2}]", "every row says to roll again"),
        ("[tables.a]\nrows = ['Roll twice']", "every row says to roll again"),
        ("[tables.a]\nrows = [{table = 'b', also = 'a'}]\n[tables.b]\nrows = ['x']", "also: .* a calls a"),
        ("rows = [{monster = 'ghoul', stats = 'nasty'}]", "stats: no stat block is found"),
    ],
)
def test_an_endless_table_or_an_unreadable_block_is_refused(text, message):
    with pytest.raises(BadFile, match=message):
        parse_tables("t", text)


@pytest.mark.parametrize("keys", ["stats = 'AC 6 [13], HD 2'", "text = 'It reeks (AC 6 [13], HD 2)'"])
def test_a_toml_row_may_have_a_printed_block(keys):
    row = parse_tables("t", f"rows = [{{monster = 'ghoul', {keys}}}]")[0].table.rows[0]
    assert (brief(row.groups), row.stats.figures["ac"]) == ("1 x ghoul L2", 13)


def test_a_table_that_toml_names_keeps_all_its_calls_and_is_not_read_twice(tmp_path):
    text = f"# Top\n|d2|x|\n|-|-|\n|1|Roll on Treasure and Traps|\n|2|1d6 fire damage|\n{OTHER_TABLES}"
    (tmp_path / "t.md").write_text(text, encoding="utf-8")
    tables = with_table_files({"top": "t.md#top"}, tmp_path, [])
    calling, burning = tables["top"]["rows"]
    assert {calling["table"], *calling["also"]} == tables.keys() - {"top"}
    assert "monster" not in burning


@pytest.mark.parametrize(
    ("one", "several"),
    [
        ("grey goose", "grey geese"),
        ("Child of the Worm", "Children of the Worm"),
        ("Crabe des puits", "Crabes des puits"),
        ("man-at-arms", "men-at-arms"),
        ("undead", "undead"),
        ("крыс", "крыс"),
    ],
)
def test_a_name_from_a_row_has_its_plural_back(one, several):
    assert (plural(one), singular(several)) == (several, one)
