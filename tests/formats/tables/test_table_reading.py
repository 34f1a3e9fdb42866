"""Tables as people type, paste and export them."""

import json

import pytest

from tenfoot import BadFile
from tenfoot.formats.tables import parse_tables
from tenfoot.formats.tables.monster_counts import appearing
from tenfoot.views.tables import rolls_of


def read(text):
    """Each table as one line: its dice, then its rows."""
    return [
        " / ".join([each.table.dice, *(f"{rolls_of(row)} {row.text}" for row in each.table.rows)])
        for each in parse_tables("t.txt", text)
    ]


def foundry(*results, **keys):
    return json.dumps({"name": "T", "results": results, **keys})


PASTED = {
    "# Vermin\n\nd2\n1 rat\n2 bat": "d2 / 1 rat / 2 bat",
    "d4\n1 A chest held by\n2 goblins\n2 A pit with\n20 spikes\n3 A wet ceil-\ning\n4 A half-\norc with\n5 sacks": (
        "d4 / 1 A chest held by 2 goblins / 2 A pit with 20 spikes / 3 A wet ceiling / 4 A half-orc with 5 sacks"
    ),
    "d8\nResult\n1–2\n2d4 imps\n3\n4 orcs\n4—8\n10 big\nrats": "d8 / 1-2 2d4 imps / 3 4 orcs / 4-8 10 big rats",
    "d3\n1\n2\n3\nBats\nRats\nCats": "d3 / 1 Bats / 2 Rats / 3 Cats",
    "d4 Vermin\n1 Bats 3 Lice\n2 Rats 4 Mice": "d4 / 1 Bats / 2 Rats / 3 Lice / 4 Mice",
    "Roll d6: 1: Head, 2-4: Leg, 5-6: Arm": "d6 / 1 Head / 2-4 Leg / 5-6 Arm",
    "d4 Vermin\n1 Bats\n2 Rats\n47\nd4 Vermin\n3 Lice\n4 Mice\n48": "d4 / 1 Bats / 2 Rats / 3 Lice / 4 Mice",
    "1,2 Bats\n3 Rats\n4, 5, 6 Cats": "d6 / 1-2 Bats / 3 Rats / 4-6 Cats",
    "2d6 Mood\n2 or less Foe\n3 to 11 Wary\n12 or more Friend": "2d6 / 2 Foe / 3-11 Wary / 12 Friend",
    "1 or less: Bats\n2-15: Rats\n16+: Cats": "d20 / 1 Bats / 2-15 Rats / 16-20 Cats",
    "1-8 Bats\n9-0 Rats": "d10 / 1-8 Bats / 9-10 Rats",
    "00-49 Bats\n50-99 Rats": "d100-1 / 0-49 Bats / 50-99 Rats",
    "01-99% Bats\n00 Rats": "d100 / 1-99 Bats / 100 Rats",
    "11-16 Bats\n21-66 Rats": "d66 / 11-16 Bats / 21-66 Rats",
    "d666\n111-366 Bats\n411-666 Rats": "d6x100+d6x10+d6 / 111-366 Bats / 411-666 Rats",
    "1 - 2 orcs\n2 - 3 rats\n3 - Bats": "d3 / 1 2 orcs / 2 3 rats / 3 Bats",
    "1 - 2 Orcs\n3 - 4 Rats": "d4 / 1-2 Orcs / 3-4 Rats",
    "1-3 ....... Bats\n4-6 ....... Rats": "d6 / 1-3 Bats / 4-6 Rats",
    "1 1,000 gp\n2 500 sp": "d2 / 1 1,000 gp / 2 500 sp",
    "d6   Monster    No.\n1-3  Giant rat  3d6\n4-6  Orc        2d4": "d6 / 1-3 Giant rat (3d6) / 4-6 Orc (2d4)",
    "Day (d4)\n1-2 Bats\n3-4 Rats\nNight (d6)\n1-6 Owls": ["d4 / 1-2 Bats / 3-4 Rats", "d6 / 1-6 Owls"],
    "d4\n1 Bats\n2 Roll d6:\n1-3 big\n4-6 small\n3-4 Cats": "d4 / 1 Bats / 2 Roll d6: 1-3 big 4-6 small / 3-4 Cats",
    "d6\n1-3 Bats\n1-4 Rats\n5-6 Cats": "d6 / 1-3 Bats / 4 Rats / 5-6 Cats",
    "4 Imps\n3 Cats\n2 Rats\n1 Bats": "d4 / 1 Bats / 2 Rats / 3 Cats / 4 Imps",
    "d3 Day Night\n1 Elf (1) Owl (2)\n2 Fox (1d4) Bat, Giant (1d6)\n3 Ant (2d6) Imp (1)": [
        "d3 / 1 Elf (1) / 2 Fox (1d4) / 3 Ant (2d6)",
        "d3 / 1 Owl (2) / 2 Bat, Giant (1d6) / 3 Imp (1)",
    ],
    "d3 Day Night\n1 2d4 elves 1 owl\n2 1 fox 1d6 giant bats\n3 2d6 ants 3 imps": [
        "d3 / 1 2d4 elves / 2 1 fox / 3 2d6 ants",
        "d3 / 1 1 owl / 2 1d6 giant bats / 3 3 imps",
    ],
    "d3 Level 1 Level 2\n1 Giant rat Orc\n2 Bat Cave bear\n3 Ant Imp": [
        "d3 / 1 Giant rat / 2 Bat / 3 Ant",
        "d3 / 1 Orc / 2 Cave bear / 3 Imp",
    ],
    "d3 Vermin\n1 2d4 elves and 1 owl\n2 1 fox with 1d6 bats\n3 2d6 ants on 3 imps": (
        "d3 / 1 2d4 elves and 1 owl / 2 1 fox with 1d6 bats / 3 2d6 ants on 3 imps"
    ),
    "d3 Monster No. Activity\n1 Giant rats 3d6 Feeding\n2 Ogre 1 Asleep\n3 Imp 1-4": (
        "d3 / 1 Giant rats (3d6): Feeding / 2 Ogre (1): Asleep / 3 Imp (1-4)"
    ),
    "d3 Lucky Number\n1 Room 3 is bare\n2 Door with 3 locks\n3 Count to 10": (
        "d3 / 1 Room 3 is bare / 2 Door with 3 locks / 3 Count to 10"
    ),
    "d3  Wood      Fen\n1   wild boar  eel\n2              toad\n3   elf       hag": [
        "d3 / 1 wild boar / 2 Nothing / 3 elf",
        "d3 / 1 eel / 2 toad / 3 hag",
    ],
    "d4\n1 A ﬂask\nPage 12\n2 Rats\n13 THE SUNKEN HALLS\nChapter 2: Below\n3 Lice\n4 Mice\n14 | Below\n© A press": (
        "d4 / 1 A flask / 2 Rats / 3 Lice / 4 Mice"
    ),
}
LISTS = {
    "- 1 ogre\n- 2 wolves": "d2 / 1 1 ogre / 2 2 wolves",
    "Monster\nGoblin\nOrc\nRat": "d3 / 1 Goblin / 2 Orc / 3 Rat",
    "Monster\nTrap\nEmpty": "d3 / 1 Monster / 2 Trap / 3 Empty",
    "Wandering Monsters\nGoblin\nOrc": "d2 / 1 Goblin / 2 Orc",
    "You find\n- A cup that is\n  cracked\n- 3 keys\n- 1 bone": "d3 / 1 A cup that is cracked / 2 3 keys / 3 1 bone",
    "d2 Smells\nRot\nSmoke": "d2 / 1 Rot / 2 Smoke",
    "d2 rats\nd6 bats\nA ghost": "d3 / 1 d2 rats / 2 d6 bats / 3 A ghost",
    "2d2\nRot\nSmoke\nBread": "2d2 / 2 Rot / 3 Smoke / 4 Bread",
    "1. Bats\n1. Rats\n1. Cats": "d3 / 1 Bats / 2 Rats / 3 Cats",
    "Day:\nBats\nRats\n\nNight:\nOwls\nMoths": ["d2 / 1 Bats / 2 Rats", "d2 / 1 Owls / 2 Moths"],
}
SHEETS = {
    "1,2 goblins\n2,3 orcs\n3,10 rats": "d3 / 1 2 goblins / 2 3 orcs / 3 10 rats",
    'Mine;;\n;;\nD6;Monster;No.;Notes\n1-5;Orc;2d4;"sly; quick"\n6;Ogre;;': "d6 / 1-5 Orc (2d4): sly; quick / 6 Ogre",
    "Number,Monster,d4\n1,Ogre,1-3\n2d4,Orc,4": "d4 / 1-3 Ogre (1) / 4 Orc (2d4)",
    "Monster,No.\nOrc,2d4\nOgre,1": "d2 / 1 Orc (2d4) / 2 Ogre (1)",
    "Name,Weight\nBats,3\nRats,1": "d4 / 1-3 Bats / 4 Rats",
    "min,max,text\n1,3,Bats\n4,6,Rats": "d6 / 1-3 Bats / 4-6 Rats",
    "1-2,Bats, loud\n3,Rats\n4,Cats, fat, lazy": "d4 / 1-2 Bats, loud / 3 Rats / 4 Cats, fat, lazy",
    'd4,Result\n\'1-2,“Bats, loud”\n3,"Two\nlines"\n4,"Boo!" it says': (
        'd4 / 1-2 Bats, loud / 3 Two lines / 4 "Boo!" it says'
    ),
    "d12 + d8\tEncounter\n2-10\tBats\n11-20\tRats": "d12+d8 / 2-10 Bats / 11-20 Rats",
    "d2,Exits\n1,0\n2,1": "d2 / 1 0 / 2 1",
    "Monster,Level 1,Level 2\nRat,1-4,1\nOrc,-,2-6": ["d4 / 1-4 Rat", "d6 / 1 Rat / 2-6 Orc"],
    "Forest,Swamp\nWolf,Toad\nBear,Hag\nElf,": ["d3 / 1 Wolf / 2 Bear / 3 Elf", "d2 / 1 Toad / 2 Hag"],
    "Wood\nd4,Result\n1-4,Wolf\n\nFen\nd6,Result,Qty\n1-6,Toad,1d4": ["d4 / 1-4 Wolf", "d6 / 1-6 Toad (1d4)"],
    "Orc,2d4\nImp,1d6\nOgre,1\nWolf,1d4": "d4 / 1 Orc (2d4) / 2 Imp (1d6) / 3 Ogre (1) / 4 Wolf (1d4)",
    "d2,Result\n1,<b>Bats</b>&nbsp;\n2,Rats\nTotal,2": "d2 / 1 Bats / 2 Rats",
}
NOTES = {
    "|d4|1|2-4|\n|-|-|-|\n|Result|Rat|Bat|": "d4 / 1 Rat / 2-4 Bat",
    "|d4|x|d4|x|\n|-|-|-|-|\n|1|A|2|B|\n|3|C|4|D|": "d4 / 1 A / 2 B / 3 C / 4 D",
    "|d2|d4|x|\n|-|-|-|\n|1|1-3|A|\n||4|B|\n|2|1-4|C|": "d2x10+d4 / 11-13 A / 14 B / 21-24 C",
    "[[Tables]]\n[[Room]]\n\n|d2|Smell|\n|-|-|\n|1-2|Rot|": "d2 / 1-2 Rot",
    "| dice: 1d2 | Result |\n|-|-|\n| 1 | `dice: 2d4` [[Mob/Imp|imps]] |\n| **2** | [[Elf\\|Elves]]<br>*lost* |": (
        "1d2 / 1 2d4 imps / 2 Elves lost"
    ),
    "> [!note] Smells\n> | d4 | Smell |\n> |:-:|:--|\n> | 1-3 | Rot |\n> | 4 | Bread |": "d4 / 1-3 Rot / 4 Bread",
    "d4 | Smell\n--- | ---\n1-3 | Rot\n\n4 | Bread": "d4 / 1-3 Rot / 4 Bread",
    "## A\nRoll 1d6.\n\n- **1-3:** Bats\n- **4-6:** Rats\n\nGo on.\n\n## B\nProse.": "1d6 / 1-3 Bats / 4-6 Rats",
    "# Vermin\n\nThese live under the town, in its drains.\n\n- Bats\n- Rats\n\nRoll often.": "d2 / 1 Bats / 2 Rats",
    "|d4|Smell|d6|Sound|\n|-|-|-|-|\n|1-4|Rot|1-2|Drip|\n|||3-6|Bell|": ["d4 / 1-4 Rot", "d6 / 1-2 Drip / 3-6 Bell"],
    "|Level|XP|\n|-|-|\n|1|0|\n|2|2000|\n\n|d2|Smell|\n|-|-|\n|1|Rot|\n|2|Ash|": "d2 / 1 Rot / 2 Ash",
    "|d2|Result|\n|-|-|\n|1|<script>x</script>|\n|2|2d6*10 or 1d4*5|": "d2 / 1 <script>x</script> / 2 2d6*10 or 1d4*5",
    "%%\n|d2|x|\n|-|-|\n|1-2|Old|\n%%\n|d2|x|\n|-|-|\n|1-2|Rot <!-- new -->|": "d2 / 1-2 Rot",
}
EXPORTS = {
    foundry({"range": [1, 2], "name": "", "description": "<p>[[/r 1d6]] @UUID[Actor.x]{rats} &amp; fleas</p>"}): (
        "d2 / 1-2 1d6 rats & fleas"
    ),
    foundry({"range": [1, 4], "text": "Bats"}, {"range": [3, 6], "text": "Rats"}, formula="d6"): (
        "d6 / 1-2 Bats / 3-4 Bats; Rats / 5-6 Rats"
    ),
    foundry(
        {"range": [1, 1], "text": "Bats"}, {"range": [2, 2], "text": "Rats"}, formula="1d20"
    ): "d2 / 1 Bats / 2 Rats",
    foundry({"range": [1, 1], "weight": 2, "text": "**Bats**"}, {"range": [1, 1], "text": "Rats"}, formula="1d20"): (
        "d3 / 1-2 Bats / 3 Rats"
    ),
    foundry("[[/damage 2d6 thunder]]"): "d1 / 1 2d6 thunder damage",
    foundry({"weight": 3, "text": "Bats"}, {"weight": 1, "text": "Rats"}): "d4 / 1-3 Bats / 4 Rats",
    f'{{"name": "Adventure", "tables": [{foundry("Bats")}, {foundry("Rats")}]}}': ["d1 / 1 Bats", "d1 / 1 Rats"],
    "\n".join(
        [foundry("Old", _id="a"), foundry("Gone", _id="b"), foundry("New", _id="a"), '{"_id":"b","$$deleted":true}']
    ): "d1 / 1 New",
    '[tables.a]\nrows = ["Bats"]\n[tables.b]\nrows = ["Rats"]': ["d1 / 1 Bats", "d1 / 1 Rats"],
}


@pytest.mark.parametrize(("text", "tables"), (PASTED | LISTS | SHEETS | NOTES | EXPORTS).items())
def test_an_ordinary_table_is_read_rightly_with_any_line_end(text, tables):
    assert read(text) == read(text.replace("\n", "\r\n")) == ([tables] if isinstance(tables, str) else tables)


def test_a_number_after_a_label_is_met_only_if_the_label_names_the_monster():
    (reading,) = parse_tables("t", "1. Goblin ambush: 2d4 goblins\n2. Rubble: 1d6 bodies")
    assert [(row.monster, row.number) for row in reading.table.rows] == [("goblin", "2d4"), ("", "1")]


def test_a_stamp_above_the_header_is_not_the_title():
    (reading,) = parse_tables("t", "# Exported: 2025-01-14\nVermin\nd2,Result\n1,Bats\n2,Rats")
    assert reading.table.name == "Vermin"


def test_a_square_of_six_is_a_d66():
    rows = [f"|{tens}|" + "".join(f"at {tens}{units}|" for units in range(1, 7)) for tens in range(1, 7)]
    (reading,) = parse_tables("t", "\n".join(["|d66|1|2|3|4|5|6|", *rows]))
    assert [row.text for row in reading.table.rows] == [f"at {row.min}" for row in reading.table.rows]
    assert (reading.table.dice, len(reading.table.rows)) == ("d66", 36)


@pytest.mark.parametrize(
    ("text", "table", "note"),
    [
        ("d4\n1-2 A\n4 B", "3 The table has no row for 3", "Line 2: there is a gap, with no row for 3."),
        ("d6\n1-3 A\n3-6 B", "1-3 A / 4-6 B", "Line 3: 3-6 overlaps the row of line 2 at 3."),
        ("d2\n1 A\n2 B\n2 C", "2 B; C", "Line 4: 2 overlaps the row of line 3 at 2. That roll gives both."),
        ("d6\n1-6 A\n7+ B", "d6 / 1-6 A / 7 B", "d6 cannot roll 7, which only a roll with a modifier reaches."),
        ("d66\n11-66 A\n17 B", "d66 / 11-66 A", 'Line 3: d66 cannot roll 17, so "B" is left out.'),
        ("d6\n1-4 A\n5-8 B", "d8 /", "the dice are given as d6, but the rows run from 1 to 8"),
        ("2-6 A\n7-12 B", "2d6 /", "no dice are named"),
        ("1-3 Bats that\nwrap\n4-6 Rats", "Bats that wrap", 'Line 2: "wrap" is joined'),
        ("Crypt\nA\nB\nC\nD", "1 Crypt", '"Crypt" is taken as the first row'),
        ("1 Bats\n2 Roll on the Fen table", "2 Roll on", "calls a table that is not found"),
        ("d4 Wood Fen\n1 Elf Toad\n2 Owl Hag\n3 Boar Eel\n4 Fox Newt", "1 Elf Toad", "If its words are columns"),
        ("d3 Wood Hills\n1 wild boar elk\n2 owl goat\n3 elf hill giant", "2 owl goat", "If its words are columns"),
        ("d3 Name Trait\n1 Ann Shy\n2 Bo Loud and rude\n3 Cy Kind", "1 Ann Shy", "If its words are columns"),
        ("1 Goblins Wolves\n2 Giant Rats Boars\n3 Orcs Elves", "3 Orcs Elves", "If its words are columns"),
        (foundry("@UUID[Actor.abcdefghijklmnop]"), "abcdefghijklmnop", "a link has no label"),
    ],
)
def test_whatever_is_mended_or_guessed_is_noted(text, table, note):
    assert table in read(text)[0]
    assert note in " ".join(parse_tables("t", text)[0].notes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Roll,Result\n2-Jan,Bats\n3,Rats", 'line 2: "2-Jan" looks like a range that a spreadsheet turned into a date'),
        ("d4;Wer\n1;Ork\n02. Mrz;Elf", "line 3: .* into a date"),
        ("1\tBats\n2025-03-02\tRats", "line 2: .* into a date"),
        ("2-Jan Bats\n4-Mar Rats\n5 Cats\n6 Imps", "line 1: .* into a date"),
        ('d4,Result\n1-2,"Bats\n3,Rats\n4,Cats', "line 2: a quote"),
        ("d6\n1-3 Bats\n6-4 Rats", "line 3: the range 6-4 runs backwards"),
        ("d4,Result\n1-2,Bats\nx,Rats\n4,Cats", 'line 3: "x" is not a roll'),
        ("2 orcs\n4 rats\n3 bats", "rolls or numbers of monsters"),
        ("1\n2\n3\nBats\nRats", "3 rolls stand alone"),
        ("d6,Monster,Number", "no rows under it"),
        ("d2,Monster,Number\n1,,2d4\n2,,1", "no results"),
        ('// mine\n{"results": ["Bats"]}', "line 1: this JSON is broken"),
        ('{"rects": []}', "holds no table"),
        ("<table><tr><td>1", "copy the table's text"),
        ("# A\nProse that goes on.\n\nMore of it.\n# B\nThe end.", "no table to roll on"),
        ("rows = [{roll = 1, text = 'A'}, {roll = 3, text = 'B'}]", "no row has a roll of 2"),
    ],
)
def test_what_is_broken_or_ambiguous_is_refused_with_the_cause(text, message):
    with pytest.raises(BadFile, match=rf"^t\.txt.*{message}"):
        read(text)


@pytest.mark.parametrize(
    ("text", "met"),
    [
        ("2d4 goblins arguing over a rat", ("goblin", "2d4")),
        ("1 ogre looking for food", ("ogre", "1")),
        ("1d4 + 1 Zombies with 2d6 gp", ("Zombie", "1d4+1")),
        ("2 x Gargoyle, searching", ("Gargoyle", "2")),
        ("Dwarves (2-8)", ("Dwarf", "2d4")),
        ("Rat, Giant 3d6", ("Giant Rat", "3d6")),
        ("Bandits, hiding (2d4)", ("Bandit", "2d4")),
        ("1d3 swarms of bats", ("swarm of bats", "1d3")),
        ("1 cyclops", ("cyclops", "1")),
        ("1 gold dragon", ("gold dragon", "1")),
        ("Rats, giant (3d6, 1d3 damage)", ("giant Rat", "3d6")),
        ("Goblin x3", ("Goblin", "3")),
        *(
            (text, None)
            for text in (
                "1d6 fire damage", "Falling rocks (2d6 damage)", "Rocks fall for 2d6", "3d6 gold pieces",
                "Falling rocks (2d6)", "2d6 fire from a vent",
                "10 foot pit", "1d6 hours of rain", "d6 x 10p", "Cleric, lvl 1d3", "A man with a sword (d8)",
            )
        ),
    ],
)  # fmt: skip
def test_the_number_appearing_is_told_from_other_dice(text, met):
    assert appearing(text) == met


@pytest.mark.parametrize(
    ("row", "monster"),
    [
        ("1d3 animated swords", "animated sword"),
        ("1 giant burrowing worm", "giant burrowing worm"),
        ("1d6 men at arms", "man-at-arms"),
        ("1 ogre eating mutton", "ogre"),
    ],
)
def test_a_name_is_not_cut_short(row, monster):
    assert appearing(row).monster == monster
