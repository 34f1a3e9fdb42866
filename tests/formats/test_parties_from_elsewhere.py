"""Parties as other people keep them: wordy headings, other games' classes, xlsx and ods, and character exports."""

import datetime
import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from support import SHARED, needs_shared
from support.scripted import Scripted
from support.workbooks import ods, xlsx

from tenfoot import BadFile, Crawl
from tenfoot.cli.main import main
from tenfoot.formats.party import party_in, read_party
from tenfoot.prep.parties import export_party
from tenfoot.rulesets.loading import load_rules

MISREAD = Path(__file__).parent / "misread"
ROWS = [
    ["Our party"],
    [],
    ["", "Name", "Class", "HP", "Retainer"],
    ["", "Édda", "Dwarf", 11.0],
    ["", "Pod", "", 2, "x"],
]
cases = pytest.mark.parametrize


def shown(path):
    return json.loads(CliRunner().invoke(main, ["party", "show", str(path), "--json"]).stdout)["characters"]


def read(text, rules="old-school"):
    return party_in("party", text, load_rules(rules).sheet)


def saved(folder, data, choice=""):
    (folder / "party.xlsx").write_bytes(data)
    return read_party(folder / f"party.xlsx{choice}", load_rules("old-school").sheet)


def test_health_is_hit_points():
    edda, _ = shown(MISREAD / "14-party-health.csv")
    assert (edda["hp"], edda["ac"], "notes" in edda) == (11, 15, False)


@cases(("rules", "figure"), [("classic", "hp"), ("dan-rulez", "stamina")])
def test_health_is_what_harm_comes_off_in_each_game(rules, figure):
    for text in ("Name,Health\nEdda,3", '[[character]]\nname = "Edda"\nhealth = 3'):
        assert read(text, rules)[0].figures[figure] == 3
    table = Scripted(rules, party="none")
    table.do("add character Edda health=3")
    assert table.sheet("Edda")[figure] == 3


def test_health_is_grit_where_there_is_grit():
    assert read("Name,Health,STR,DEX,WIL\nEdda,1,d6,d8,d4", "brighter-worlds")[0].figures["grit"] == 1


def test_wordy_headings_are_read():
    party = shown(MISREAD / "15b-party-headings.csv")
    assert party == [{"name": "Edda", "dexterity": 15}, {"name": "Torvin", "dexterity": 9}]


@cases(
    "headings",
    [
        "Hero,Class Name,Character Level,Current Health,Max Health,Dexterity (DEX),Armor Class (AC),Gold (gp)",
        "characterName,className,level,currentHitPoints,maxHitPoints,dexScore,armorClass,goldPieces",
        "Character's name,PC class,Lvl.,Life,Total HP,DEX stat,Total AC,Money",
        "Player Character,Class,Level,HP (now),Hit Points (full),Dex,AC,Total gold",
        "Player name,Class,Level,Health Points,Health (max),Dex,AC,Gold",
    ],
)
def test_headings_of_many_kinds_read_alike(headings):
    row = "\nEdda,Thief,2,5,8,15,13,40"
    assert read(f"Heroes\n{headings}{row}") == read(f"name,class,level,hp,max_hp,dexterity,ac,coins{row}")


@cases(
    ("headings", "cells", "notes"),
    [
        ("Name,Health,HP", "Edda,80,4", ["Health: 80"]),
        ("Name,Health", "Edda,poorly", ["Health: poorly"]),
        ("Name,HP (temp),Dex Mod,Max level", "Edda,3,1,9", ["HP (temp): 3", "Dex Mod: 1", "Max level: 9"]),
        ("Party,Player Name,Member name", "Red,Sam,Edda", ["Party: Red", "Player Name: Sam"]),
    ],
)
def test_a_heading_that_may_mean_something_else_is_a_note(headings, cells, notes):
    (one,) = read(f"{headings}\n{cells}")
    assert (one.name, list(one.notes)) == ("Edda", notes)


def test_numbered_columns_are_gear():
    (one,) = read("Name,Gear,Item 1,Item 1 qty,Item 2 name,Item 2 weight\nEdda,torch,Torches,5.0,Tent,15")
    assert (one.gear, one.notes) == ({"torch": 6, "tent": 1}, ("Tent: weight 15",))


def test_an_unknown_class_keeps_its_name_with_a_note():
    party = shown(MISREAD / "15-party-other-class.csv")
    assert [one["class"] for one in party] == ["fighter", "sorcerer", "ranger", "magic-user"]
    assert ["someone with no class" in str(one.get("notes")) for one in party] == [False, True, True, False]


@cases("rules", ["classic", "old-school", "minimal"])
def test_an_unknown_class_is_typed_played_written_out_and_read_back(rules, tmp_path):
    crawl = Crawl.new(rules, party=MISREAD / "15-party-other-class.csv", seed=1)
    for line in ("add character Osk, Paladin 3, hp 20", "create Lark class=bard", "set Pell class beast master"):
        crawl.do(line)
    for line in ("set Wynn slots 1", "Wynn: cast light", "Osk: test death", "Lark: search"):
        crawl.do(line)
    export_party(crawl, tmp_path / "party.csv")
    classes = [one["class"] for one in shown(tmp_path / "party.csv")]
    assert classes == ["fighter", "sorcerer", "beast master", "magic-user", "paladin", "bard"]


@cases(
    "data",
    [
        (MISREAD / "20-character-export.json").read_bytes(),
        b'[\n {\n  "name": "Edda",\n  "type": "character"\n }\n]',
        b'<?xml version="1.0"?>\n<character><name>Edda</name></character>',
        b"name: Edda\nclass: Fighter",
        b"%PDF-1.7\n\0",
    ],
    ids=["json", "actors", "xml", "yaml", "pdf"],
)
def test_a_character_export_is_refused_with_what_is_read(data, tmp_path):
    with pytest.raises(BadFile, match=r"character exports from other programs are not read.*CSV, xlsx or ods.*TOML"):
        saved(tmp_path, data)


@cases("save", [xlsx, ods])
def test_a_spreadsheet_reads_like_its_csv(save, tmp_path):
    expected = read("Name,Class,HP,Retainer\nÉdda,Dwarf,11\nPod,,2,x")
    assert saved(tmp_path, save(Cover=[["Notes"]], Party=ROWS)) == expected
    crawl = Crawl.new(party="none")
    crawl.do(f"add party {tmp_path / 'party.xlsx'}")
    assert [one.name for one in crawl.view().characters] == ["Édda", "Pod"]


def test_other_sheets_with_names_are_told_of_and_can_be_chosen(tmp_path):
    data = xlsx(Mules=[["Name", "AC"], ["Dob", 7]], Party=ROWS)
    with pytest.warns(UserWarning, match='read from the sheet "Party", and not from Mules'):
        assert len(saved(tmp_path, data)) == 2
    assert saved(tmp_path, data, "#mules#dac")[0].figures["ac"] == 12
    with pytest.raises(BadFile, match=r'no sheet "Dogs"\. Choose from Mules or Party'):
        saved(tmp_path, data, "#Dogs")


def test_a_mistake_in_a_spreadsheet_names_its_sheet_and_row(tmp_path):
    with pytest.raises(BadFile, match='sheet "Party", row 6: HP: the spreadsheet has turned this into a date'):
        saved(tmp_path, ods(Party=[*ROWS, ["", "Ilo", "", datetime.date(2024, 5, 11)]]))
    with pytest.raises(BadFile, match='no row has a "Name" heading'):
        saved(tmp_path, ods(Empty=[]))


@needs_shared
def test_a_real_spreadsheet_is_read():
    party = shown(SHARED / "samples" / "parties" / "party.xlsx")
    assert [(one["level"], one["strength"]) for one in party] == [(5, 16), (4, 17), (5, 8), (3, 14)]
    assert [one["gear"].get("torch") for one in party] == [None, 6, None, 3]
