import csv
import io
import json
from contextlib import suppress

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from support import BUILT_IN
from support.players import random_play
from support.scripted import Scripted

from tenfoot import BadFile, Crawl, Refused
from tenfoot.cli.main import main
from tenfoot.formats.party import read_party
from tenfoot.formats.party_writer import party_csv, party_toml
from tenfoot.model.party import Character, gear_name
from tenfoot.prep.parties import export_party, party_text
from tenfoot.rulesets.loading import load_party, load_rules

CLEAN = "name,class,hp,max_hp,strength,gear\nÉdda,dwarf,5,11,14,torch x3\nPod,,2,2,,\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("party") / "party"

    def party_in(text, rules="old-school"):
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return read_party(path, load_rules(rules).sheet)

    return party_in


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";").encode("cp1252"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "Our party, by name,,\nCharacter\n\n" + CLEAN + ",,,\nTotal,,7,13\n",
        'Character, Class, Hit Points, STR, Equipment\n Édda , DWARF, 5/11, 14 (+1), "2 Torches, torch" \nPod,-,2.0',
        "|PC|HP (max)|Current HP|Str.|Class|Torches|\n|---|---|\n| Édda | 11 | 5 | 14 | Dwarf | 3 |\n|Pod||2|",
    ],
)
def test_a_spreadsheet_reads_like_toml_however_it_was_saved(read, text):
    toml = """character = [
        { name = "Édda", class = "dwarf", hp = 5, max_hp = 11, strength = 14, gear = { torch = 3 } },
        { name = "Pod", hp = 2 },
    ]"""
    assert read(text) == read(CLEAN) == read(toml)


def test_cells_are_read_as_people_write_them(read):
    (one,) = read('Name,Player,AC,THAC0,Gold,Retainer,Gear\nPod,Sam,7 [12],17,"1,200",x,10 foot pole; oil (2); rope x2')
    assert (one.figures, one.coins, one.hireling) == ({"ac": 12, "attack": 2}, 1200, True)
    assert (one.gear, one.notes) == ({"10 foot pole": 1, "oil": 2, "rope": 2}, ("Player: Sam",))


def test_gear_is_counted_as_a_character_sheet_lists_it(read):
    (one,) = read("Name,Gear\nPod,Sword +1; iron rations (7 days); Oil (2 flasks); six torches and a lantern")
    assert one.gear == {"sword +1": 1, "provision": 7, "oil": 2, "torch": 6, "lantern": 1}


def test_a_class_may_carry_its_level_and_armour_its_kind(read):
    (one,) = read("Name,Class/Level,HP,Armour,Lantern\nPod,Fighter 3,5 of 9,Chain mail,yes")
    assert (one.calling, one.level, one.figures["max_hp"], one.armour) == ("fighter", 3, 9, "heavy")
    assert (one.gear, one.notes) == ({"lantern": 1}, ("Wears: Chain mail",))


def test_a_subheading_is_nobody_and_a_column_may_give_the_marching_order(read):
    party = read("Name,Marching order\nAda,3\nBran,1\n\nHirelings\nPod,2")
    assert [(one.name, one.hireling) for one in party] == [("Bran", False), ("Pod", True), ("Ada", False)]


def test_a_very_low_ascending_armour_class_reads_back(read):
    party = read("Name,AAC\nAda,4")
    assert party[0].figures == {"ac": 4}
    assert read(party_csv(party, load_rules("old-school").sheet)) == party


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Ada,thief,4", 'no row has a "Name" heading'),
        ("Name,HP\n", "line 1: there is nobody"),
        ("Name,STR,Strength\nAda,9,10", 'line 1: "STR" and "Strength" mean the same'),
        ("Name,Strenght\nAda,9", "Did you mean strength?"),
        ("Name,Stamina\nAda,9", 'no "stamina"'),
        ("Name,Ada,Bran\nClass,thief,fighter\nHP,4,9", "across the columns"),
        ("Name,Gear\n\nAda,rope,torch", 'line 3: "torch" is under no heading'),
        ("Name,HP\nAda,5-Nov", "line 2: HP: the spreadsheet has turned this into a date"),
        ("Name,Hit Points\nAda,4\nBran,lots", 'line 3: Hit Points: "lots" is not a whole number'),
        ("Name,AC\nAda,4", "line 2: AC: 4 looks like a descending armour class"),
        ("Name,HP\nAda,8 (5)", "which is the full figure"),
        ("Name,HP\n,4", "line 2: this row has no name"),
        ('Name,Notes\nAda,"tall\nBran,short', "line 2: a quotation mark is never closed"),
        ("Name" + ",x" * 200 + "\nAda", "more than 200 columns"),
        ("Name\n" + "Ada\n" * 60, "at most 50"),
        ("[[character]]\nname = Ada", "line 2: cannot read"),
    ],
)
def test_what_is_ambiguous_or_broken_is_refused_with_its_line(read, text, complaint):
    with pytest.raises(BadFile) as refusal:
        read(text)
    assert complaint in str(refusal.value)


@pytest.mark.parametrize("rules", BUILT_IN)
def test_a_party_reads_back_as_play_left_it(read, rules):
    crawl = Crawl.new(rules, seed=3)
    list(random_play(crawl, 3, 25))
    game = crawl._game
    game.state.party.loot, game.state.party.banked = [], 0
    survivors = [replace(one, id=0, joined=0, kit={}) for one in game.state.party.living()]
    assert read(party_text(game, "csv"), rules) == read(party_text(game, "toml"), rules) == survivors


def test_bulky_treasure_on_a_sheet_is_still_bulky():
    table = Scripted(party='[[character]]\nname = "Ann"\ngear = { "bell worth 90 (bulky)" = 1 }')
    assert [(loot.name, loot.value, loot.bulky) for loot in table.crawl._game.state.party.loot] == [("bell", 90, True)]


def test_a_party_goes_on_with_its_wounds_and_treasure(tmp_path):
    table = Scripted()
    table.do("Ada: take 70 coins", "leave", "return after 1 day", "Ada: take idol worth 500", "Ada: take 30 coins")
    table.do("harm Ada 4", "condition Ada poisoned", "set Cora dead")
    export_party(table.crawl, tmp_path / "party.CSV")
    onward = Scripted(party=tmp_path / "party.CSV")
    ada = onward.sheet("Ada")
    assert (ada["hp"], ada["max_hp"], ada["coins"], ada["conditions"]) == (6, 10, 30, ["poisoned"])
    assert (ada["carrying"], "idol worth 500" in ada["gear"]) == (["idol"], False)
    assert [loot.value for loot in onward.crawl._game.state.party.loot] == [500]
    assert onward.sheet("Bran")["notes"] == ["Banked: 70 coins."]
    assert "Cora" not in [one.name for one in onward.view.characters]


def test_the_commands_write_and_show_a_party(tmp_path):
    def run(*words):
        return CliRunner().invoke(main, ["party", *map(str, words)])

    Crawl.new("dan-rulez", path=tmp_path / "night").close()
    assert "End the name with .toml or .csv" in run("export", tmp_path / "night", tmp_path / "party.xlsx").output
    assert [run("export", tmp_path / "night", tmp_path / "party.toml").exit_code for _ in range(2)] == [0, 1]
    show = ["show", tmp_path / "party.toml", "--rules", "dan-rulez"]
    assert "skills: locks 3" in run(*show).output
    assert json.loads(run(*show, "--json").output)["characters"][0]["stamina"] == 22
    with pytest.raises(Refused, match="nobody"):
        export_party(Crawl.new(party="none"), tmp_path / "nobody.csv")


pieces = st.sampled_from(
    [
        *"=+-@'\",;()\n 2é",
        "x3",
        "n/a",
        "total",
        "rope",
        " and a ",
        "six ",
        "iron ration",
        "pcs",
        "luck",
        " (poison)",
        "[[character]]",
    ]
)
texts = st.lists(pieces, min_size=1, max_size=4).map(lambda parts: "".join(parts).strip() or "a")


@settings(derandomize=True, deadline=None, max_examples=60)
@given(texts, texts)
def test_any_text_reads_back_and_is_never_a_formula(read, text, other):
    name = "".join(mark for mark in text if mark not in ";,=").strip() or "@"
    figures = {"luck": -1, "max_luck": 4}
    one = Character(name, calling=text, figures=figures, skills={other: -2}, notes=(text, other), coins=10**7)
    party = [replace(one, gear={gear_name(other): 2}, conditions={text: "", other: "poison"}, armour="")]
    sheet = load_rules("dan-rulez").sheet
    written = party_csv(party, sheet)
    assert read(written, "dan-rulez") == read(party_toml(party, sheet), "dan-rulez") == party
    cells = [cell for row in csv.reader(io.StringIO(written)) for cell in row]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@")) and cell != "-1"] == []


headings = st.sampled_from(["name", "hp", "gear", "skills", "damage row", "thac0", "down", "oil", "x", ""])


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(headings, max_size=3), st.lists(texts, max_size=4), st.binary(max_size=4))
def test_any_bytes_give_a_party_or_a_bad_file(read, columns, cells, tail):
    with suppress(BadFile):
        assert read(f"{','.join(['Name', *columns])}\n{','.join(['Ada', *cells])}".encode() + tail)


def test_a_column_of_race_and_class_gives_the_class_and_keeps_the_race_as_a_note(read):
    party = read("Name,Race/Class,HP\nEdda,Cleric,5\nBo,Dwarf 3,9\nCy,Elf/Magic-User,4\nDi,Half-Elf Thief,4")
    assert [one.calling for one in party] == ["cleric", "dwarf", "magic-user", "thief"]
    assert [list(one.notes) for one in party[1:3]] == [[], ["Race/Class: Elf/Magic-User"]]


@pytest.mark.parametrize("calling", ["chief", "elf/magic-user"])
def test_a_class_that_only_looks_like_one_of_the_rules_keeps_its_name(calling, tmp_path):
    (tmp_path / "party.csv").write_text(f"Name,Class,HP\nOsk,{calling},9", encoding="utf-8")
    assert load_party(load_rules("classic"), tmp_path / "party.csv")[0].calling == calling
