"""Layouts that are easy to misread, each with others of its kind."""

import datetime
import json
from pathlib import Path

import pytest
from support.workbooks import ods, xlsx

from tenfoot import BadFile, Crawl
from tenfoot.formats.tables import parse_table_file, parse_tables, read_all, read_choice
from tenfoot.formats.tables.ranges import RollRange

FOLDER = Path(__file__).parent / "misread"


def row_in_brief(row):
    met = " + ".join(f"{group.number} x {group.monster}" for group in row.groups)
    return f"{RollRange(row.min, row.max)} {met or ' '.join(f'>{name}' for name in row.calls) or row.text}"


def brief(readings):
    """Each table's dice, and for each row who is met, what it calls, or else its words."""
    return " // ".join(" / ".join([each.table.dice, *map(row_in_brief, each.table.rows)]) for each in readings)


def sample(number):
    (path,) = FOLDER.glob(f"{number}-*")
    return read_all(path)


SAMPLES = {
    "01": "d4 / 1 1 x Sump Hog / 2 1 x Kiln Giant / 3 2d4 x Soot Imp / 4 1 x Pale Eel",
    "02": "d2 / 1 1 x brass heron / 2 1d3 x moth clerk",
    "03": "d2 / 1 1 x tar heron / 2 1d4 x wick mouse",
    "04": "d2 / 1 1 x vault slug / 2 1d4 x ash page",
    "05": "d2 / 1 1 x tunnel hound / 2 1d4 x pit digger",
    "06": "d8 / 1 2d4 x Moleman / 2 1d6 x Marble Walking Idol / 3 2d4 x Smuggler / 4 1d4+2 x Rival Band"
    " / 5 2d6 x sleepy grey goose / 6 2d6 x Crabe des puits / 7 1d4+1 x Warden of the lower gate"
    " / 8 1d8 x Besouro, ferro",
    "07": "1d6 / 1-4 2d4 x cave newt / 5-6 A bucket falls from somewhere far above.",
    "08": "d4 / 1 Beside a weir. / 2 On a bare knoll. / 3 Among dead willows. / 4 Over a sinkhole."
    " // d4 / 1 Asleep. / 2 Long gone. / 3 Counting sacks. / 4 A heron.",
    "09": "d% / 1-40 1d3 x Fen lurker / 41-70 1d6 x Reed imp / 71-90 1 x Weir troll / 91-100 2d4 x Silt ox",
    "09b": "d4 / 1 2d4 x Cave newt / 2 1d6 x Tin soldier / 3 1 x Mud wight / 4 3d6 x Lamp moth",
    "10": "d4 / 1 2d4 x Cave newt / 2 1d6 x Tin soldier / 3 1 x Mud wight / 4 3d6 x Lamp moth",
    "11": "d100 / 1-40 Fen lurker / 41-70 Reed imp / 71-80 Lamp moth / 81-95 Cave newt / 96-100 Weir troll"
    " // d100 / 1-9 Reed imp / 10-60 Mud wight / 61-90 Lamp moth / 91-98 Cave newt / 99 Weir troll / 100 Silt ox",
    "13": "1d6 / 1-3 >Floor / 4-5 >Roof / 6 2d4 x newt // 1d2 / 1 1d4 x slug / 2 2d4 x worm"
    " // 1d2 / 1 1d6 x wasp / 2 1d3 x moth",
    "16": "1d6 / 1-4 2d4 x cave newt / 5-6 A bucket falls",
    "17": "1d6 / 1 2d4 x cave newt / 2-4 A bucket falls / 5-6 1 x mud wight // 1d4 / 1-2 Sulky / 3-4 Curious",
    "18": "d4 / 1-2 2d4 x Cave newt / 3-4 3d6 x Lamp moth // d4 / 1-2 1 x Mud wight / 3-4 1d6 x Tin soldier",
    "19": "d4 / 1 1d6 x Grottenmolche / 2 2d4 x Zinnsoldaten / 3 Ein Eimer fällt / 4 1d6 x крыс",
}


@pytest.mark.parametrize(("number", "tables"), SAMPLES.items(), ids=SAMPLES)
def test_a_sample_gives_its_rows(number, tables):
    assert brief(sample(number)) == tables


@pytest.mark.parametrize(
    ("number", "figures", "fields"),
    [
        ("01", {"hp": 5, "armour": 1}, {"damage": "d8"}),
        ("02", {"skill": 11, "stamina": 23, "initiative": 4, "armour": 2}, {}),
        ("03", {"grit": 9, "armour": 2, "strength": 10}, {"damage": "d10"}),
        ("04", {"ac": 8, "hp": 40, "attack": 6}, {"level": 8}),
        ("05", {"ac": 14, "morale": 9}, {"speed": 150}),
    ],
)
def test_a_samples_stat_block_is_read_and_stays_in_its_words(number, figures, fields):
    row = sample(number)[0].table.rows[0]
    assert figures.items() <= row.stats.figures.items()
    assert {name: getattr(row.stats, name) for name in fields} == fields
    assert row.stats.printed in row.text


def test_the_samples_have_their_names_and_notes():
    assert [each.table.name for each in (*sample("07"), *sample("16"))] == ["Cistern callers"] * 2
    assert [(each.table.name, each.notes) for each in sample("18")] == [("Callers: Upper", ()), ("Callers: Lower", ())]
    assert sample("10")[0].notes[0].startswith('Line 2: "Cave newt" has no roll')
    assert not any("Nothing" in row.text or row.event for row in sample("13")[0].table.rows)


def foundry(*results, **keys):
    return json.dumps({"name": "T", "results": results, **keys})


ID = "a" * 16
COLUMNS = {
    "ID,Creature,Roll,Page\n1,2d4 orcs,1-3,44\n2,1 ogre,4-6,45": "d6 / 1-3 2d4 x orc / 4-6 1 x ogre",
    "Monster,CR,d20\nRat,1,11-20\nOrc,2,1-10": "d20 / 1-10 Orc: CR 2 / 11-20 Rat: CR 1",
    "Activity,Qty,Creature,d4\nEating,2,Rat,1-2\nAsleep,1d4,Orc,3-4": "d4 / 1-2 2 x Rat / 3-4 1d4 x Orc",
    "Description,Encounter,Roll\nWet,2d4 rats,1\nDry,1 ogre,2": "d2 / 1 2d4 x rat / 2 1 x ogre",
    "d2,Effect,Colour\n1,Burn,Red\n2,Chill,Blue": "d2 / 1 Burn / 2 Chill // d2 / 1 Red / 2 Blue",
    "Terrain,d6,Encounter\nWood,1-3,Wolf\n,4-6,Bear\nFen,1-6,Toad": "d6 / 1-3 Wolf / 4-6 Bear // d6 / 1-6 Toad",
    "Rat, 1-4\nOrc, 5\nImp, 6": "d6 / 1-4 Rat / 5 Orc / 6 Imp",
    "Monster,Day,Night\nRat,1-4,1\nOwl,,2-4": "d4 / 1-4 Rat // d4 / 1 Rat / 2-4 Owl",
    "Title,\n2d6,Encounter\n,Dragon\n3-11,Orcs\n,Gods": "2d6 / 2 Dragon / 3-11 Orcs / 12 Gods",
    "Roll,Monster,Number\n,Rat,2d4\n1,Orc,1\n2,Elf,1": "d2 / 1 1 x Orc / 2 1 x Elf",
    "1,Rat,1-3\n2,Orc,4-5\n3,Imp,6": "d6 / 1-3 Rat / 4-5 Orc / 6 Imp",
    "2d4,Rat,1\n1,Orc,2\n1d6,Imp,3": "d3 / 1 2d4 x Rat / 2 1 x Orc / 3 1d6 x Imp",
    "1-2,Rat,1\n3,Orc,2\n4,Imp,3-4": "d4 / 1-2 Rat / 3 Orc / 4 Imp // d4 / 1 Rat / 2 Orc / 3-4 Imp",
    "1,Rat,1-3\n2,Orc,2-8\n3,Imp,1": "d3 / 1 d3 x Rat / 2 2d4 x Orc / 3 1 x Imp",
    "1,2,Rat,2d4\n3,5,Orc,1\n6,6,Imp,3": "d6 / 1-2 2d4 x Rat / 3-5 1 x Orc / 6 3 x Imp",
    "d2,Monster,SK,ST,IN,AR\n1,Owl,4,4,1,0\n2,Troll,7,12,1,2": "d2 / 1 1 x Owl / 2 1 x Troll",
    "W6,Monster,Anzahl\n1-3,Ork,2W4\n4-6,Troll,1": "d6 / 1-3 2d4 x Ork / 4-6 1 x Troll",
}
ROLLS = {
    "d%,Result\n1-50,A\n51-0,B": "d% / 1-50 A / 51-100 B",
    "1-90 A\n91-99 B\n0 C": "d100 / 1-90 A / 91-99 B / 100 C",
    "d10000 Gifts\n0001-2500 A\n2501-7500 B\n7501-10000 C": "d10000 / 1-2500 A / 2501-7500 B / 7501-10000 C",
    "|d10,000|Result|\n|-|-|\n|1-9999|A|\n|0000|B|": "d10000 / 1-9999 A / 10000 B",
    "2d6kh Mood\n1-3 A\n4-6 B": "2d6kh / 1-3 A / 4-6 B",
    foundry({"range": [1, 6], "text": "A"}, formula="2d6kh"): "2d6kh / 1-6 A",
    "k6 Spotkania\n1-3 2k4 szczury\n4-6 1T6 orcher": "d6 / 1-3 2d4 x szczury / 4-6 1d6 x orcher",
    "d6 Loot\n0 or less A\n1-6 B\n7 C\n8+ D": "d6 / 0 A / 1-6 B / 7 C / 8 D",
    "d6 Loot\n1-6 A\n7 B\n8 C": "d6 / 1-6 A / 7 B / 8 C",
    "d6 + level Loot\n1-4 A\n5-8 B\n9-12 C": "d6 / 1-4 A / 5-8 B / 9-12 C",
    'dice = "d4"\nrows = [{roll = "0 or less", text = "A"}, {roll = "1-5", text = "B"}, {roll = "6+", text = "C"}]': (
        "d4 / 0 A / 1-5 B / 6 C"
    ),
}
LISTS = {
    "Smells (d3)\nRot\nAsh\nSalt\nSounds (d2)\nDrip\nBell": "d3 / 1 Rot / 2 Ash / 3 Salt // d2 / 1 Drip / 2 Bell",
    "Mill\n\nD2 Who is in?\nd4 rats\nA ghost\n\nD2 Why\nLost\nCold": (
        "d2 / 1 d4 x rat / 2 A ghost // d2 / 1 Lost / 2 Cold"
    ),
    "1d2 Moods:\n- Glad\n- Sad\n1d2 Hats:\n- Tall\n- Flat": "1d2 / 1 Glad / 2 Sad // 1d2 / 1 Tall / 2 Flat",
    "d2 What he wants\nSilver\nA song\nd2 What he hides\nA key\n1d4 eels": (
        "d2 / 1 Silver / 2 A song // d2 / 1 A key / 2 1d4 x eel"
    ),
    "Orc (d6)\nGrue (d2)\nRat\nBat": "d4 / 1 d6 x Orc / 2 d2 x Grue / 3 Rat / 4 Bat",
}
BLOCKS = {
    "d2\n1 Hog\n2 HP, 13 STR, 7 DEX, tusks (d8)\n2 Eel: 3 HP, 9 STR,\n3 WIL, bite (d6)": "d2 / 1 1 x Hog / 2 1 x Eel",
    "Hog - 5 HP, 13 STR, tusks (d2)\nEel - 4 HP, 9 STR\nImp - 4 HP, 9 STR": "d3 / 1 1 x Hog / 2 1 x Eel / 3 1 x Imp",
    "d3\n1 Orc (2d4) AC 6, axe (1d6)\n2 Imp (2) AC 6, axe (1d6)\n3 Elf (1) AC 6, axe (1d6)": (
        "d3 / 1 2d4 x Orc / 2 2 x Imp / 3 1 x Elf"
    ),
    "d2,Monster,No.,Notes\n1,Orcs,2d4,led by an ogre\n2,Orcs and imps,2d4,": (
        "d2 / 1 2d4 x Orc + 1 x ogre / 2 2d4 x Orc"
    ),
}
MARKUP = {
    "<table><tr><th colspan=3>Wood<tr><th>d3<th>Day<th>Night<tr><td>1<td colspan=2 rowspan=2>Rat<tr><td>2"
    "<tr><td>3<td>Elk<td>Owl<tr><td colspan=3>A footnote</table>": (
        "d3 / 1 Rat / 2 Rat / 3 Elk // d3 / 1 Rat / 2 Rat / 3 Owl"
    ),
    "<table><tr><th>d2<th>Monster<th>No.<th>HD<tr><td>1<td>Orc<td>2<td>1<tr><td>2<td colspan=3>Nothing</table>": (
        "d2 / 1 2 x Orc / 2 Nothing"
    ),
    "<table><tr><th>d2<th colspan=2>Who<tr><td>1<td colspan=2>Rat<tr><td>2<td colspan=2>Owl</table>": (
        "d2 / 1 Rat / 2 Owl"
    ),
    "|d2|x|\n|-|-|\n|1-2|`encounter: 2d4: [[Kobold]], 1: Ogre`|": "d2 / 1-2 2d4 x Kobold + 1 x Ogre",
    "<!DOCTYPE html><title>x</title><nav><ul><li>Home<li>Shop</ul></nav><h2>Vermin</h2>\n<table><tr><th>d4<th>Day"
    "<th>Night\n\n<tr><td>1&ndash;2<td rowspan=2><b>2d4</b> rats<td>Owl | bat<tr><td>3-4<td><p>Imp</p>asleep</table>"
    "<h3>d2 Smells</h3><ol><li>Rot<li><p>Ash</p></ol>": (
        "d4 / 1-2 2d4 x rat / 3-4 2d4 x rat // d4 / 1-2 Owl | bat / 3-4 Imp asleep // d2 / 1 Rot / 2 Ash"
    ),
    "<div><table>\n  <tr>\n    <th>d2</th><th>Who</th>\n  </tr>\n\n  <tr><td>1-2</td><td>Rats</td></tr>\n</table></div>"
    "\n\n|d2|x|\n|-|-|\n|1-2|A|": "d2 / 1-2 Rats // d2 / 1-2 A",
    "+--+--+\n|d2|Who|\n+==+==+\n|1|2d4 fen|\n| |newts|\n+--+--+\n|2|Bats|\n+--+--+": "d2 / 1 2d4 x fen newt / 2 Bats",
    "┌──┬──┐\n│d2│Who│\n├──┼──┤\n│1│Rats│\n│2│Bats│\n└──┴──┘": "d2 / 1 Rats / 2 Bats",
    "d2   Day    Night\n---- ------ -----\n1-2  Newt   Owl\n3    Elk    Bat": (
        "d2 / 1-2 Newt / 3 Elk // d2 / 1-2 Owl / 3 Bat"
    ),
    "Top\n===\n|d2|x|\n|-|-|\n|1-2|`dice: 2[[#^near]]`|\n\nNear\n---\n|d2|x|\n|-|-|\n"
    "|1-2|`dice:2d4|noform|text(5)` (`2d4`) [newts](newt.md)|\n\n^near": "d2 / 1-2 >Near >Near // d2 / 1-2 2d4 x newt",
}
EXPORTS = {
    "---\nname: A\nformula: d2\nresults:\n- text: No\n  range: [1, 2]\n---\nname: B\nresults: [Rats, Bats]": (
        "d2 / 1-2 No // d2 / 1 Rats / 2 Bats"
    ),
    "name: A\ndice: d6\nrows:\n  - roll: 1-3\n    text: &r Rat\n  - roll: 4-6\n    text: *r": "d6 / 1-3 Rat / 4-6 Rat",
    "---\nresults:\n- good\n---\n|d2|x|\n|-|-|\n|1-2|A|": "d2 / 1-2 A",
    foundry(ID, _key="!tables!b") + "\n" + json.dumps({"_id": ID, "range": [1, 2], "text": "Rats"}): "d2 / 1-2 Rats",
    foundry(
        {"range": [1, 1], "type": 2, "text": "Goblin", "documentCollection": "ose-tables.monsters", "documentId": ID},
        {"range": [2, 2], "name": "Orc", "documentUuid": f"Compendium.world.ose-tables.Actor.{ID}"},
    ): "d2 / 1 1 x Goblin / 2 1 x Orc",
    foundry({"range": [1, 2], "text": "Orc (2)"}, {"range": [1, 2], "text": "1 ogre"}): "d2 / 1-2 2 x Orc + 1 x ogre",
}


@pytest.mark.parametrize(("text", "tables"), (COLUMNS | ROLLS | LISTS | BLOCKS | MARKUP | EXPORTS).items())
def test_another_layout_of_the_same_kind_is_read(text, tables):
    assert brief(parse_tables("t", text)) == tables


@pytest.mark.parametrize("joint", [",", "\t", "|", "  ", " "])
def test_columns_of_figures_are_one_stat_block(joint):
    lines = ["d2 Monster No. AC HD Damage Move Save Morale", "1 Orc 2-8 6 1 1d6 90' F1 8", "2 Ogre 1 5 2 1d10 90' F4 9"]
    (reading,) = parse_tables("t", "\n".join(lines).replace(" ", joint))
    orcs = reading.table.rows[0]
    assert (orcs.monster, orcs.number, orcs.stats.damage, orcs.stats.speed) == ("Orc", "2d4", "1d6", 90)
    assert (orcs.stats.figures["ac"], orcs.stats.figures["morale"]) == (13, 8)


@pytest.mark.parametrize(
    ("armour", "moves", "speeds", "note"),
    [
        (13, ("60'", "20'", "30'"), [180, 60, 90], "taken as feet a round"),
        (13, ("60", "20", "30"), [180, 60, 90], "taken as feet a round"),
        (13, ("60'", "30'"), [60, 30], "may be feet a round"),
        (13, ("180'", "10'", "60'"), [180, 10, 60], ""),
        (6, ("60'", "20'"), [60, 20], ""),
    ],
)
def test_a_tables_rows_together_show_the_rate_of_movement(armour, moves, speeds, note):
    rows = "".join(f"\n{roll},Orc,{armour},1,{move}" for roll, move in enumerate(moves, start=1))
    (reading,) = parse_tables("t", f"d{len(moves)},Monster,AC,HD,Move{rows}")
    assert [row.stats.speed for row in reading.table.rows] == speeds
    assert [note in each for each in reading.notes] == ([True] if note else [])


@pytest.mark.parametrize(
    "text", ["Level,Monster,d3\n3,Grue,1\n1,2d4 rats,2\n1,Roll again,3", "d2,Encounter,Lvl,#\n1,Grue,3,1\n2,rat,1,2d4"]
)
def test_a_column_of_levels_gives_each_monster_its_own(text):
    (reading,) = parse_tables("t", text)
    met = [(row.number, row.monster, row.stats.level) for row in reading.table.rows if row.monster]
    assert met == [("1", "Grue", 3), ("2d4", "rat", 1)]
    assert "Dungeon level" in reading.notes[0]
    (of_the_dungeon,) = parse_tables("t", "d2,Monster,Dungeon level,No.\n1,Grue,3,1\n2,Rat,1,2")
    assert not any(row.stats for row in of_the_dungeon.table.rows)


def test_rows_past_the_die_have_no_chance_until_a_modifier_reaches_them():
    (reading,) = parse_tables("t", "d6 Loot\n0 or less A\n1-6 B\n7 C\n8+ D")
    assert reading.chances == [0, 1, 0, 0]
    assert [reading.table.modified_row(3, by).text for by in (-9, 0, 4, 9)] == ["A", "B", "C", "D"]
    assert "only a roll with a modifier reaches" in reading.notes[0]


def test_a_row_that_does_not_carry_on_from_the_die_is_left_out_since_a_file_could_not_hold_it():
    (reading,) = parse_tables("t", "| d6 | Loot |\n|-|-|\n| 1-3 | A |\n| 40 | B |\n| 4-6 | C |")
    assert [(row.min, row.max) for row in reading.table.rows] == [(1, 3), (4, 6)]
    assert any("cannot roll 40" in note for note in reading.notes)


BOMB = "results:\n - &a0 [x, x]\n" + "".join(f" - &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BOMB, "more values in this YAML than the limit"),
        ("name: A\nresults: [&a [*a]]", "more values in this YAML than the limit"),
        ("results: " + "[" * 60 + "]" * 60, "lists inside lists"),
        ("name: A\nresults:\n - !!python/name:len x", "line 3: this YAML is broken"),
        (f"name: Goblin\n_id: {ID}", "this YAML holds no table"),
        ("<html><table><tr><td colspan=101>x</table>", "more columns than the limit"),
        ("d100000 Gifts\n1-50000 A\n50001-100000 B", "the largest die is a d10000"),
        ("Roll,Monster,Number\n,Rat,2d4\nx,Orc,1\n3,Elf,1\n4,Imp,2", 'line 3: "x" is not a roll'),
        ("Level,Monster,Number,Habitat,d%", "no rows under it"),
        ('dice = "d2"\nrows = [{roll = "1-2"}, {roll = 9}]', "d2 cannot roll all of this row"),
    ],
    ids=range(10),
)
def test_what_cannot_be_read_is_refused_with_the_cause(text, message):
    with pytest.raises(BadFile, match=message):
        parse_tables("t", text)


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_a_spreadsheets_sheets_are_tables_that_can_be_chosen_and_called(workbook, tmp_path):
    path = tmp_path / f"book.{workbook.__name__}"
    halls = [["", "", ""], ["d4", "Monster", "No."], ["1-3", "Orc", "2d4"], [4, "Roll on Crypt", ""]]
    path.write_bytes(workbook(Halls=halls, Crypt=[["1d4 rats"], ["Ghoul (1)"], ["A bell"]], Spare=[]))
    assert brief(read_all(path)) == "d4 / 1-3 2d4 x Orc / 4 >Crypt // d3 / 1 1d4 x rat / 2 1 x Ghoul / 3 A bell"
    assert [*read_choice(Path(f"{path}#halls")).calls] == ["crypt"]
    (tmp_path / "d.toml").write_text(f'[[room]]\nid = "1"\ntable = "{path.name}#Halls"', encoding="utf-8")
    for crawl in (Crawl.new(table=f"{path}#halls"), Crawl.new(dungeon=tmp_path / "d.toml")):
        crawl.do("check", rolls={"encounter": 1, "monster": 1})
        assert crawl.view("player").encounter.monster.lower() == "orc"


def test_a_range_that_became_a_date_is_placed_by_sheet_and_row():
    data = xlsx(Good=[["d2", "Result"], ["1-2", "A"]], Bad=[["d4", "Result"], [datetime.date(2025, 1, 2), "A"]])
    assert 'b, sheet "Bad", line 2: "2025-01-02" looks like a range' in parse_table_file("b", data)[0].unread[0]
