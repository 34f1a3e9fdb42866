"""Counts of monsters and gear, wherever they are written."""

import pytest
from support import BUILT_IN
from support.scripted import Scripted, two_rooms

from tenfoot import Refused
from tenfoot.engine.language.lines import read_line
from tenfoot.engine.language.sent import read_sent
from tenfoot.formats.tables.monster_counts import appearing
from tenfoot.model.amounts import amount_of, sure_amount_of

cases = pytest.mark.parametrize
COUNTS = [
    ("2-8 goblins", "2d4", "goblins"),
    ("2 to 8 goblins", "2d4", "goblins"),
    ("2–5 goblins", "d4+1", "goblins"),
    ("three orcs", "3", "orcs"),
    ("Twenty-five orcs", "25", "orcs"),
    ("a giant spider", "1", "giant spider"),
    ("the ogre", "1", "ogre"),
    ("a dozen rats", "12", "rats"),
    ("half a dozen rats", "6", "rats"),
    ("two dozen rats", "24", "rats"),
    ("a pair of wolves", "2", "wolves"),
    ("2d4 x 10 bandits", "2d4x10", "bandits"),
    ("(1d4+1)*10 bandits", "(1d4+1)x10", "bandits"),
    ("1d4 + 1 orcs", "1d4+1", "orcs"),
    ("1W6 orcs", "1d6", "orcs"),
    ("orcs (2d4)", "2d4", "orcs"),
    ("orcs 2-8", "2d4", "orcs"),
    ("orcs 3", "3", "orcs"),
    ("orc x3", "3", "orc"),
    ("3x orcs", "3", "orcs"),
    ("3 × orc", "3", "orc"),
    ("1 Guard 2", "1", "Guard 2"),
    ("one-eyed ogre", "1", "one-eyed ogre"),
    ("a two headed troll", "1", "two headed troll"),
    ("3 2nd level thieves", "3", "2nd level thieves"),
    ("2 rats, giant", "2", "rats, giant"),
]


def groups(order):
    return [(group.number, group.monster, group.level) for group in order.groups]


@cases(("words", "number", "monster"), COUNTS)
def test_a_count_reads_the_same_in_a_line_and_in_a_field(words, number, monster):
    assert groups(read_line(f"encounter {words}").orders[0]) == [(number, monster, 0)]
    assert groups(read_sent([{"do": "monsters", "words": words}]).orders[0]) == [(number, monster, 0)]
    added = read_line(f"add monster {words} in 7").orders[0]
    assert (groups(added), added.room) == ([(number, monster, 0)], "7")


@cases("rules", BUILT_IN)
@cases(
    ("words", "met"),
    [("2-8 goblins", (7, "goblin")), ("three orcs", (3, "orc")), ("a giant spider", (1, "giant spider"))],
)
def test_so_many_are_met(rules, words, met):
    called, stocked = Scripted(rules), Scripted(rules, dungeon=two_rooms(door='kind = "opening"'))
    called.do(f"encounter {words}", number=7, surprise=6)
    stocked.do(f"add monster {words} in 2", "go north", number=7, surprise=6)
    assert [(one.view.encounter.number, one.view.encounter.monster) for one in (called, stocked)] == [met, met]


@cases(
    "words",
    ["8-2 goblins", "0 orcs", "a few orcs", "several orcs", "2.5 orcs", "2 or 3 orcs", "two or three orcs", "goblin 3",
     "3 x 10 orcs", "1d4 - 1 orcs", "1d0 orcs", "two hundred and five orcs", "2d4 x 10", "2 orcs with 3 wolves"],
)  # fmt: skip
def test_a_count_that_is_not_sure_is_refused(words):
    for line in (f"encounter {words}", f"add monster {words} in 7"):
        with pytest.raises(Refused):
            read_line(line)


@cases(
    "words",
    [
        "three orcs and an ogre level 4",
        "3 orcs, one ogre, level 4",
        "orcs (3) and ogre (level 4)",
        "3x orcs & 1 ogre lvl 4",
        "3 orcs + 1 ogre level 4",
        "3 orcs and ogre level 4",
    ],
)
def test_each_group_has_its_own_count(words):
    assert groups(read_line(f"encounter {words}").orders[0]) == [("3", "orcs", 0), ("1", "ogre", 4)]


@cases("words", ["3 orcs in lair", "3 orcs in their lair", "three orcs (in lair)", "3 orcs, in the lair"])
def test_a_lair_is_no_part_of_the_name(words):
    order = read_line(f"encounter {words} level 2").orders[0]
    assert (groups(order), order.in_lair) == ([("3", "orcs", 2)], True)
    assert not read_line("encounter 3 orcs").orders[0].in_lair


@cases(
    ("row", "met"),
    [
        ("Three orcs, arguing", ("orc", "3")),
        ("A dozen giant rats", ("giant rat", "12")),
        ("1W6 Orks", ("Ork", "1d6")),
        ("One of you trips", None),
        ("Two of the lamps go out", None),
        ("Ten minutes pass", None),
    ],
)
def test_a_tables_row_may_count_in_words(row, met):
    assert appearing(row) == met


@cases(
    ("words", "read"),
    [
        *((words, (3, "torch")) for words in ("three torches", "3x torches", "torch x3", "Torches (3)", "+3 torches")),
        ("-2 torches", (-2, "torch")),
        ("a dozen iron spikes", (12, "spike")),
        ("1,000 arrows", (1000, "arrow")),
        ("7 days' rations", (7, "provision")),
        ("an apple", (1, "apple")),
        ("a pair of boots", (1, "pair of boots")),
        ("10 foot pole", (1, "10 foot pole")),
        ("2 10' poles", (2, "10' pole")),
        ("two handed sword", (1, "two handed sword")),
        ("+1 sword", (1, "+1 sword")),
        ("sword +1", (1, "sword +1")),
        ("dagger (d4)", (1, "dagger (d4)")),
    ],
)
def test_gear_is_counted(words, read):
    assert amount_of(words) == sure_amount_of(words) == read


@cases("words", ["1d6 torches", "2-8 arrows", "torches (1d6)", "a few torches", "2.5 rations", "2000000 nails"])
def test_gear_with_no_plain_count_is_refused(words):
    with pytest.raises(Refused, match="like 3 torches"):
        sure_amount_of(words)


@cases("rules", BUILT_IN)
def test_gear_is_given_dropped_and_taken_by_any_count(rules):
    table = Scripted(rules)
    before = table.sheet("Dov")["gear"].get("spike", 0)
    table.do("give Dov a dozen spikes", "Dov: drop three spikes", "Dov: drop spike x2")
    assert table.sheet("Dov")["gear"]["spike"] == before + 7
    table.do("Dov: take two flasks of oil")
    assert table.sheet("Dov")["gear"]["oil"] == Scripted(rules).sheet("Dov")["gear"].get("oil", 0) + 2
    assert "like 3 torches" in table.refused("drop 1d4 spikes")
    assert "like 3 torches" in table.refused("give Dov 2-8 spikes")
