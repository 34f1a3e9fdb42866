"""Files of invented monsters, in each format."""

import json
import runpy

import pytest
from support import ROOT
from support.workbooks import xlsx

from tenfoot.errors import BadFile
from tenfoot.formats.bestiaries import entries, files, parse_bestiary, read_bestiary

BENCHMARK = runpy.run_path(str(ROOT / "benchmarks" / "bestiary.py"))
ROWS = "Name,AC,HD,Damage,Morale\nImp,5,2,1d4,7\nBig Ox,7,3+1,1d8,5\n"
IMP_AND_OX = [("Imp", 2, 14, "1d4"), ("Big Ox", 3, 12, "1d8")]


def read(text):
    return parse_bestiary("beasts.txt", text.encode())


def summary(bestiary):
    return [(one.name, one.level, one.figures.get("ac"), one.damage) for one in bestiary.monsters]


def actor(name, hit_dice="2d8", items=(), **system):
    figures = {"hp": {"hd": hit_dice, "max": 9}, "ac": {"value": 5}, "aac": {"value": 14}} | system
    return {"_id": name, "name": name, "type": "monster", "system": figures, "items": list(items)}


def weapon(name, damage, pattern="green", times=1):
    return {"name": name, "type": "weapon", "system": {"damage": damage, "pattern": pattern, "counter": {"max": times}}}


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        "My beasts\n\n" + ROWS.replace(",", ";").replace("\n", "\r\n"),
        "# Exported today\n# by me\n" + ROWS.replace(",", "\t"),
        ROWS.replace(",", "   "),
        f"```csv\n{ROWS}```",
        'Monster,Stats\nImp,"AC 5, HD 2, bite 1d4"\nBig Ox,"AC 7, HD 3+1, horn 1d8"',
        "| Name | AC | HD | Dmg |\n|--|--|--|--|\n| **Imp** | 5 | 2 | 1d4 |\n| [[ox|Big Ox]] | 7 | 3+1 | 1d8 |",
        "Imp: AC 5, HD 2, Dmg 1d4. It giggles.\n- Big Ox (AC 7, HD 3+1, Dmg 1d8)",
        "**Imp**: HD2 AC5 1d4 (it\ngiggles). **Big Ox**: HD3+1 AC7 1d8.",
        "IMP\nIt giggles.\nAC 5, HD 2, Att 1 × bite (1d4 or by\nweapon)\nBIG OX\nAC 7, Att 1 × horn (1d8),\nHD 3+1",
        "Beasts\n\nImp\nArmor Class: 5\n% in Lair: 5\nHit Dice: 2\nDamage: 1-4\n\nBig Ox*\nAC 7\nHD 3+1\nDamage 1-8",
        "Imp\t\nAC\t5\nHD\t2\nDamage\t1d4\n\n| Big Ox | |\n|-|-|\n| AC | 7 |\n| HD | 3+1 |\n| Damage | 1d8 |",
        "Name: Imp\nAC: 5\nHD: 2\nDamage: 1d4\n\nName: Big Ox\nAC: 7\nHD: 3+1\nDamage: 1d8",
        "Imp\n===\n\n**AC:** 5\n\n**HD:** 2\n\n**Dmg:** 1d4\n\n# Big Ox\n## Stats\n|AC|HD|Dmg|\n|-|-|-|\n|7|3+1|1d8|",
        "```statblock\nname: Imp\nac: 5\nhit_dice: 2\ndamage: 1d4\n```\n"
        "```statblock\nname: Big Ox\nac: 7\nhit_dice: 3+1\ndamage: 1d8\n```",
        "- {name: Imp, ac: 5, hd: 2, damage: 1d4}\n- name: Big Ox\n  ac: 7\n  hd: 3+1\n  damage: 1d8",
        '{"Imp": {"ac": 5, "hd": 2, "damage": "1d4"}, "Big Ox": {"ac": 7, "hd": "3+1", "damage": "1d8"}}',
        '[monsters.Imp]\nlevel = 2\nfigures.ac = 14\ndamage = "1d4"\n'
        '[monsters.ox]\nname = "Big Ox"\nlevel = 3\nfigures.ac = 12\ndamage = "1d8"',
    ],
)
def test_the_same_monsters_in_every_layout(text):
    bestiary = read(text)
    assert (summary(bestiary), bestiary.notes) == (IMP_AND_OX, ())


def test_a_spreadsheet():
    sheets = {"Read me": [["Hello"]], "Beasts": [line.split(",") for line in ROWS.splitlines()]}
    bestiary = parse_bestiary("beasts.xlsx", xlsx(**sheets))
    assert summary(bestiary) == IMP_AND_OX
    assert "The sheet Read me has no header" in bestiary.notes[0]


def test_a_folder_of_notes(tmp_path):
    (tmp_path / ".trash").mkdir()
    (tmp_path / ".trash" / "Old.md").write_text("AC 1, HD 1")
    (tmp_path / "1.md").write_text("---\nname: Imp\nac: 5\nhd: 2\ndamage: 1d4\n---\nIt giggles.")
    (tmp_path / "Big Ox.md").write_text("AC 7, HD 3+1, horn 1d8")
    (tmp_path / "Index.md").write_text("# Index")
    bestiary = read_bestiary(tmp_path)
    assert (summary(bestiary), bestiary.monsters[0].text) == (IMP_AND_OX, "It giggles.")
    assert bestiary.notes == ("Index.md has no stat block.",)


@pytest.mark.parametrize(
    "text",
    [
        "Bear\n\tBlack\tCave Bear\nArmor Class:\t14\t15\nHit Dice:\t4\t7\nDamage:\t1d6\n\nBig.",
        "Bear\tBlack\tCave Bear\nAC\t14\t15\nHD\t4\t7\nDamage\t1d6\t1d6\n\nBig.",
        "## Bear\n| | Black | Cave Bear |\n|-|-|-|\n| **AC** | 14 | 15 |\n| HD | 4 | 7\\* |\n| Damage | 1d6 |\n\nBig.",
    ],
)
def test_variants_in_columns(text):
    bestiary = read(text)
    assert summary(bestiary) == [("Bear, Black", 4, 14, "1d6"), ("Cave Bear", 7, 15, "1d6")]
    assert [one.text for one in bestiary.monsters] == ["Big."] * 2


def test_words_go_to_their_monster_and_those_of_none_are_noted():
    bestiary = read(
        "## Imp\n_Small._\n\nAC 5, HD 2\n\n**Sly:** It lies.\n### Habits\nIts kings have AC 2, HD 6, ML 9.\n"
        "## Weather\nIt rains here.\n## Ox\nAC 7, HD 3"
    )
    imp, ox = bestiary.monsters
    assert (imp.text, ox.text) == ("Small.\nHabits\nIts kings have AC 2, HD 6, ML 9.", "")
    assert [(power.name, power.text) for power in imp.powers] == [("Sly", "It lies.")]
    assert bestiary.notes == (
        "The figures in the sentence at line 8 were kept as words.",
        'Skipped 3 words with no stat block, from line 9 ("Weather").',
    )


def test_a_figure_is_read_as_the_rest_of_the_books_are():
    bestiary = read("Name,AC,HD,MV\nImp,15,1,12\nOx,14,1,9\nSwift,8,1,36")
    assert [(one.figures["ac"], one.speed) for one in bestiary.monsters] == [(15, 120), (14, 90), (8, 360)]


@pytest.mark.parametrize(
    ("row", "note"),
    [
        ("Rat,7,1-Jan,1d3,5", 'turned a figure into the date "1-Jan"'),
        ("Rat,lots,1,1d3,5", 'Rat (line 4): its armour class "lots" was not understood.'),
        ("Rat,7,2 to 4,1d3,5", "only the first was read"),
        ("Rat, Giant,7,1,1d3,5", "Skipped line 4: it has more cells than the header"),
        (",7,1,1d3,5", "it has no name"),
        ("imp,7,1,1d3,5", "More than one monster is called imp."),
    ],
)
def test_what_is_doubtful_is_noted(row, note):
    assert note in read(ROWS + row).notes[0]


@pytest.mark.parametrize(
    "packed",
    [json.dumps, lambda actors: "\n".join(map(json.dumps, actors)), lambda actors: json.dumps({"actors": actors})],
)
def test_foundrys_actors(packed):
    items = [weapon("Rock", "3d6", "red"), weapon("Claw", "1d4", times=2), weapon("Bite", "1d8")]
    page = (
        "<p>Big &amp; slow.</p><table><tr><td>Hit Dice</td><td>6*</td></tr><tr><td>Morale</td><td>9</td></tr></table>"
    )
    ox = actor("Ox", "6d8", items, thac0={"value": 19}, details={"morale": 0, "biography": page})
    actors = [actor("Gone"), ox, actor("Ada") | {"type": "character"}, {"_id": "Gone", "$$deleted": True}]
    bestiary = read(packed(actors))
    [monster] = bestiary.monsters
    assert monster.figures == {"ac": 14, "hp": 9, "morale": 9, "attack": 5}
    assert [(one.name, one.times) for one in monster.attacks] == [("claw", 2), ("bite", 1)]
    assert (monster.special, monster.text.split("\n")[0]) == (True, "Big & slow.")
    assert "Skipped entry 3 (Ada)" in bestiary.notes[0]
    assert "its THAC0 of 19 seems never to have been set" in bestiary.notes[1]


@pytest.mark.parametrize(
    ("hit_dice", "line", "blows", "noted"),
    [
        ("2", "2 × claw (1d4), left: 1 × horn (1d6), right: 1 × bite (1d8)", 4, False),
        ("2", "2 × claw (1d4) or 1 × horn (1d6) or 1 × bite (1d8)", 2, False),
        ("2", "2 × claw (2d4), 1 × horn (1d6)", 2, True),
        ("2 to 6", "1 to 3 × claw (1d4)", 2, False),
    ],
)
def test_an_actors_weapons_are_checked_against_its_biography(hit_dice, line, blows, noted):
    items = [weapon("Claw", "1d4", times=2), weapon("Horn", "1d6", "red"), weapon("Bite", "1d8", "blue")]
    page = f"<tr><td>Hit Dice</td><td>{hit_dice}</td></tr><tr><td>Attacks</td><td>{line}</td></tr>"
    bestiary = read(json.dumps(actor("Ox", items=items, details={"biography": page})))
    assert len(bestiary.monsters[0].blows) == blows
    assert [line in note for note in bestiary.notes] == ([True] if noted else [])


@pytest.mark.parametrize(
    ("words", "powers"),
    [
        ("1d6 or by weapon.", []),
        ("1d6 + rust", []),
        ("Rust: Eats iron.", []),
        ("Melee: For close fighting.", []),
        ("1d6 + itching", ["Itching"]),
        ("Breaks a shield on a 20.", ["Bite"]),
    ],
)
def test_a_weapons_words_are_a_power_only_if_they_add_something(words, powers):
    bite = weapon("Bite", "1d6")
    bite["system"]["description"] = f"<p>{words}</p>"
    rust = {"name": "Rust", "type": "ability", "system": {"description": "Eats iron."}}
    [monster] = read(json.dumps(actor("Ox", items=[bite, rust]))).monsters
    assert (monster.damage, [power.name for power in monster.powers]) == ("1d6", ["Rust", *powers])


@pytest.mark.parametrize(("names", "undead"), [("Zombie Wight Drowner", True), ("Zombie Ape Boar", False)])
def test_a_type_of_u_is_undead_only_where_the_names_bear_it_out(names, undead):
    bestiary = read("Name,AC,HD,Type\nImp,5,2,non-undead\n" + "".join(f"{name},5,2,U\n" for name in names.split()))
    assert [monster.undead for monster in bestiary.monsters] == [False, undead, undead, undead]
    assert bool(bestiary.notes) == undead


def test_an_actor_in_yaml():
    text = "name: Imp\ntype: monster\nsystem:\n  hp: {hd: 2d8, max: 9}\n  ac: {value: 5}\nitems: [abc]\n"
    bestiary = read(text)
    assert summary(bestiary) == [("Imp", 2, 14, "")]
    assert "in other files" in bestiary.notes[0]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (" \n", "the file is empty"),
        ("Just some words.", "no monsters were found"),
        ('{"name": "Callers", "formula": "1d6", "results": []}', "no monsters were found"),
        ('{"name": "Imp"}\n{"name": ', "broken or cut short in line 2"),
        ('{"a": ' * 5000, "broken or cut short"),
        ("name: " + "[" * 5000, "no monsters were found"),
        (ROWS + '"Rat,7,1', "line 4: a cell that opens with a quote"),
        ("[monsters.imp]\nlevl = 2", "line 2: monsters.imp.levl: there is no such key. Did you mean level?"),
        ("a" * 100_001, "a line longer than the limit"),
        ("a\n" * 500_001, "the limit of 500,000 lines"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_refused_with_the_reason(text, complaint):
    with pytest.raises(BadFile, match=r"^beasts\.txt") as refusal:
        read(text)
    assert complaint in str(refusal.value)


@pytest.mark.parametrize(("module", "limit"), [(entries, "MAX_MONSTERS"), (files, "MAX_BESTIARY_BYTES")])
def test_limits(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(BadFile, match="than the limit"):
        read(ROWS)


@pytest.mark.parametrize("kind", BENCHMARK["FORMATS"])
def test_the_benchmarks_monsters_are_read_rightly(kind):
    bestiary = parse_bestiary("invented", BENCHMARK["bestiary"](kind, range(20)))
    invented = map(BENCHMARK["invent"], range(20))
    assert summary(bestiary) == [(one.name, one.level, one.ac, one.claw) for one in invented]


def test_a_column_of_notes_is_not_taken_for_names():
    with pytest.raises(BadFile, match="it has no name"):
        read("AC,HD,Notes\n5,2,It giggles.")
