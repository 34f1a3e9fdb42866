"""What was stored in format 1 must open in every release. Add to the files in format-1/, and never change one."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from store.fields import changed_fields

from tenfoot import Crawl

STORED = Path(__file__).with_name("format-1")
EXPECTED = json.loads((STORED / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_stored_crawl_opens_whole_and_can_be_undone_and_played_on(name, tmp_path):
    with Crawl.open(shutil.copy(STORED / name, tmp_path)) as crawl:
        view = crawl.view()
        assert [view.turn, view.room, [one.name for one in view.characters], len(crawl.log())] == EXPECTED[name]
        assert view.asking
        crawl.do("undo 100000")
        assert crawl.view().turn == 0
        crawl.do("redo 100000")
        assert crawl.view() == view
        crawl.do("undo 2")
        assert crawl.do("note still here")


def test_stored_rules_dungeons_parties_and_tables_still_load():
    files = {"dungeon": STORED / "dungeon.toml", "party": STORED / "party.toml", "table": STORED / "table.txt"}
    crawl = Crawl.new(STORED / "house.toml", seed=1, **files)
    assert [one.name for one in crawl.view().characters] == ["Edda", "Pod"]
    assert crawl.view().place.traps == ["dart plate (unfound)"]
    crawl.do("check", rolls={"encounter": 1, "monster": 2})
    assert crawl.view().encounter.monster == "giant rat"


def test_no_stored_tag_field_or_omitted_default_has_changed():
    assert changed_fields(json.loads((STORED / "fields.json").read_text(encoding="utf-8"))) == set()


@pytest.mark.parametrize(
    ("row", "monster"),
    [("2 animated swords", "animated sword"), ("2 orcs on patrol", "orcs on patrol"), ("Dart gnat (2)", "Dart gnat")],
)
def test_a_row_in_a_stored_dungeon_names_the_monster_that_it_always_did(row, monster, tmp_path):
    (tmp_path / "d.toml").write_text(f'table = "t"\ntables.t.rows = ["{row}", "{row}"]\n[[room]]\nid = "1"')
    crawl = Crawl.new(dungeon=tmp_path / "d.toml")
    crawl.do("encounter")
    assert (crawl.view().encounter.monster, crawl.view().encounter.number) == (monster, 2)


def test_a_stored_generated_dungeon_and_a_spreadsheets_party_still_load():
    crawl = Crawl.new("dan-rulez", dungeon=STORED / "generated.toml", party=STORED / "party.csv")
    edda = next(one for one in crawl.view().characters if one.name == "Edda")
    assert (edda.skills["locks"], crawl.view().charted) == (2, True)


def test_a_stored_crawl_is_marked_as_a_later_format_only_once_it_is_played_on(tmp_path):
    path = shutil.copy(STORED / "old-school.tenfoot", tmp_path)

    def its_format():
        with closing(sqlite3.connect(path)) as db:
            return db.execute("PRAGMA user_version").fetchone()[0]

    with Crawl.open(path) as crawl:
        assert crawl.log()
    assert its_format() == 1
    with Crawl.open(path) as crawl:
        crawl.do("note We are back.")
    assert its_format() == 2
