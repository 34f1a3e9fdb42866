"""Choosing a table from a file, rolling on it, and playing with it."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from tenfoot import BadFile, Crawl
from tenfoot.cli.main import main
from tenfoot.dice.inline import with_dice_rolled
from tenfoot.formats.tables import parse_tables, read_choice, read_table_with_calls
from tenfoot.prep.tables import read_tables

CRYPT = """
# Halls
| d4 | Day | Night |
|---|---|---|
| 1-3 | 2d4 giant rats with 1d6 x 10 gp | Roll on the Escape table |
| 4 | No encounter | [[#Escape]] |

# Escape
| d2 | Monster | No. |
|---|---|---|
| 1-2 | Skeletons | 2-8 |
"""


@pytest.fixture(autouse=True)
def crypt(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("crypt.md", CRYPT)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def met(crawl, **rolls):
    crawl.do("check", rolls={"encounter": 1, "monster": 1, "number": 5} | rolls)
    encounter = crawl.view("player").encounter
    return encounter and (encounter.number, encounter.monster)


@pytest.mark.parametrize("choice", ["2", "night", "HALLS: Night", "halls night"])
def test_a_table_is_chosen_by_number_column_or_name(choice):
    assert read_choice(Path(f"crypt.md#{choice}")).table.name == "Halls: Night"


@pytest.mark.parametrize(
    ("name", "message"),
    [("crypt.md", "holds 3 tables"), ("crypt.md#halls", "any of 2"), ("crypt.md#escpae", "Did you mean Escape")],
)
def test_an_unclear_choice_is_refused_with_a_list(name, message):
    with pytest.raises(BadFile, match=rf"(?s){message}.*2  Halls: Night \(d4\)"):
        Crawl.new(table=name)


def test_a_files_own_name_may_hold_the_mark():
    assert read_choice(Path(write("crypt.md#2", "Bats\nRats"))).table.dice == "d2"
    assert read_choice(Path(write("a#b/no#1.md", CRYPT) + "#escape")).table.name == "Escape"


def test_a_broken_table_is_never_passed_over_for_its_neighbour():
    write("t.md", "# A\n|d2|x|\n|-|-|\n|2-Jan|Bats|\n# B\n|d2|x|\n|-|-|\n|1-2|Rats|")
    with pytest.raises(BadFile, match="line 4"):
        read_choice(Path("t.md"))
    assert read_choice(Path("t.md#b")).table.rows[0].text == "Rats"


def test_a_chosen_table_is_the_crawls_and_players_learn_only_who_is_met():
    assert met(Crawl.new(table="crypt.md#day")) == (5, "giant rat")
    assert met(Crawl.new(table="crypt.md#day"), monster=4) is None


def test_a_table_comes_with_those_that_it_calls():
    table, calls = read_table_with_calls(Path("crypt.md#night"))
    assert [calls[row.table.lower()].name for row in table.rows] == ["Escape", "Escape"]


def test_a_foundry_result_calls_a_table_by_its_id():
    results = [{"type": "document", "documentUuid": "RollTable.b", "name": "Old name", "range": [1, 1]}]
    pack = [{"name": "A", "results": results}, {"_id": "b", "name": "B", "results": ["Bats"]}]
    assert read_tables(write("pack.json", json.dumps(pack)))[0].roll().text == "Old name > Bats"


def test_a_loop_of_calls_is_cut_where_it_leads_back():
    for reading in parse_tables("t", "Up (d2)\n1-2 Roll on Down\n\nDown (d2)\n1-2 Roll on Up"):
        (called,) = reading.calls.values()
        assert (called.rows[0].table, "loop" in reading.notes[0]) == ("", True)


def test_a_rulesets_table_brings_its_calls_and_replaces_no_other():
    crawl = Crawl.new(write("rules/house.toml", 'extends = "old-school"\ntables.wandering = "../crypt.md#night"'))
    assert met(crawl) == (5, "Skeleton")
    assert "Skeleton" not in " ".join(entry.text for entry in crawl.do("roll escape"))


def test_a_table_is_replaced_in_mid_crawl_and_takes_its_calls_away():
    crawl = Crawl.new()
    crawl.do("set tables.wandering crypt.md#Halls: Night")
    assert met(crawl) == (5, "Skeleton")
    crawl.do("end encounter")
    crawl.do("set tables.wandering crypt.md#day")
    assert met(crawl) == (5, "giant rat")


@pytest.mark.parametrize(
    "more",
    [
        'table = "../crypt.md#night"',
        'table = "deep"\n[tables]\ndeep = "../crypt.md#2"',
        '[[level]]\nnumber = 1\ntable = "../crypt.md#Night"',
    ],
)
def test_a_file_serves_a_room_or_a_level(more):
    assert met(Crawl.new(dungeon=write("maps/d.toml", f'[[room]]\nid = "1"\n{more}'))) == (5, "Skeleton")


def test_a_dungeon_names_the_line_of_a_table_that_is_missing():
    with pytest.raises(BadFile, match=r"d\.toml, line 3: .*gone\.md: there is no such file"):
        Crawl.new(dungeon=write("d.toml", '[[room]]\nid = "1"\ntable = "gone.md#x"'))


def test_a_roll_follows_calls_and_its_words_agree_with_its_dice():
    day, night, _ = read_tables("crypt.md")
    rats = next(roll for roll in map(day.roll, range(20)) if roll.monster)
    assert rats.text == f"{rats.number} giant rats with 1d6 x 10 gp"
    assert night.roll(seed=3) == night.roll(seed=3)
    assert {night.roll(seed).number for seed in range(100)} == set(range(2, 9))


def test_dice_in_a_sentence_are_rolled_unless_it_orders_the_roll():
    text = "2d6+1 gems, d6p and d4 x 1,000 gp - 3 are false. Roll d6 for the add6 rune."
    assert (
        with_dice_rolled(text, lambda dice: len(dice))
        == "5 gems, 2p and 7 gp - 3 are false. Roll d6 for the add6 rune."
    )


def run(*words):
    return CliRunner().invoke(main, ["table", *words])


def test_show_prints_what_the_manual_says():
    manual = (Path(__file__).parents[3] / "docs/tables.md").read_text(encoding="utf-8")
    given, printed = (block.partition("```")[0] for block in manual.split("```text\n")[2:4])
    assert run("show", write("sewer.txt", given)).output == printed


def test_the_commands_give_json():
    tables = json.loads(run("show", "crypt.md", "--json").output)
    assert tables == [table.as_dict() for table in read_tables("crypt.md")]
    row = {"min": 1, "max": 2, "text": "Skeletons (2-8)", "chance": "1/1", "monster": "Skeleton", "number": "2d4"}
    group = {"monster": "Skeleton", "number": "2d4", "figures": {}}
    group |= dict.fromkeys(("leader", "faction", "level", "speed", "damage"))
    row |= {"groups": [group], "calls": [], "modifier": 0, "again": 0}
    assert tables[2] == {"name": "Escape", "dice": "d2", "rows": [row | {"table": None}], "notes": []}
    assert json.loads(run("roll", "crypt.md#night", "--json").output)["monster"] == "Skeleton"
    assert run("roll", "crypt.md").exit_code == 1
