"""Bestiaries from the command line, in the library and in a crawl."""

import json

import pytest
from click.testing import CliRunner

from tenfoot import Crawl
from tenfoot.cli.main import main

BEASTS = """# Heron, Giant

AC 3 [16], HD 5, hp 21, Att 1 × beak (2d4), MV 150' (50'), ML 10

# Ghoul

AC 1 [18], HD 7, hp 33, Att 1 × claw (1d12), MV 90' (30'), ML 11
"""
DUNGEON = """[[room]]\nid = "1"\n[[room]]\nid = "2"\noccupants = { monster = "giant heron" }"""


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TENFOOT_DATA", str(tmp_path / "data"))
    (tmp_path / "beasts.md").write_text(BEASTS, encoding="utf-8")
    (tmp_path / "marsh.toml").write_text(DUNGEON, encoding="utf-8")


def run(*arguments, status=0):
    result = CliRunner().invoke(main, ["monsters", *arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def met(crawl, line):
    crawl.do(line)
    group = crawl.view().encounter.groups[0]
    crawl.do("cancel encounter")
    return group.title, group.figures.get("hp")


def test_show_gives_figures_as_printed_or_under_some_rules():
    heron = json.loads(run("show", "beasts.md", "--json"))[0]
    assert (heron["name"], heron["level"], heron["speed"], heron["damage"]) == ("Heron, Giant", 5, 150, "2d4")
    assert {"ac": 16, "hp": 21, "morale": 10}.items() <= heron["figures"].items()
    heron = json.loads(run("show", "beasts.md", "--rules", "dan-rulez", "--json"))[0]
    assert (heron["converted"], heron["figures"]["skill"], "hp" in heron["figures"]) == (True, 9, False)
    assert "(converted)" in run("show", "beasts.md", "--rules", "brighter-worlds")


def test_about_sixty_monsters_are_in_stock():
    stock = json.loads(run("show", "stock", "--json"))
    assert len(stock) >= 58
    assert all(monster["text"] and monster["level"] for monster in stock)


def test_the_library_serves_lines_rooms_and_tables_and_a_crawl_keeps_what_it_took(tmp_path):
    with Crawl.new("classic", path="old.tenfoot") as begun_before:
        assert "2 monsters" in run("add", "beasts.md")
        assert met(begun_before, "encounter 3 ghouls") == ("3 ghouls", 33)
    assert run("list") == "beasts: 2 monsters\n"
    Crawl.new("classic", dungeon="marsh.toml", path="marsh.tenfoot").close()
    run("remove", "beasts")
    with Crawl.open("marsh.tenfoot") as crawl:
        assert met(crawl, "set room 2") == ("1 giant heron", 21)
        crawl.do("set room 1")
        assert met(crawl, "encounter --roll monster=11 --roll number=1") == ("1 ghoul", 33)
    assert met(Crawl.new("classic"), "encounter 3 ghouls")[1] != 33
    assert "no bestiary" in run("remove", "beasts", status=1)


def test_a_crawls_own_bestiary_needs_no_file_and_can_be_undone(tmp_path):
    Crawl.new("classic", dungeon="marsh.toml", path="marsh.tenfoot").close()
    run("add", "beasts.md", "--crawl", "marsh.tenfoot")
    (tmp_path / "beasts.md").unlink()
    with Crawl.open("marsh.tenfoot") as crawl:
        assert "beasts" not in "".join(entry.text for entry in crawl.log("player"))
        assert met(crawl, "encounter 2 herons") == ("2 herons", 21)
        crawl.do("undo 3")
        assert met(crawl, "encounter 2 herons") == ("2 herons", None)
    assert "no bestiary" in run("list")


def test_a_question_is_answered_with_the_monsters_that_were_met():
    run("add", "beasts.md")
    with Crawl.new("classic", path="asked.tenfoot") as crawl:
        crawl.do("dice all")
        crawl.do("encounter 1d4 giant herons")
    run("remove", "beasts")
    with Crawl.open("asked.tenfoot") as crawl:
        while crawl.view().asking:
            crawl.do("roll")
        assert crawl.view().encounter.groups[0].level == 5


def test_a_damaged_bestiary_is_named_once_and_play_goes_on(tmp_path):
    run("add", "beasts.md")
    next((tmp_path / "data/bestiaries").iterdir()).write_text("{")
    crawl = Crawl.new("classic")
    assert met(crawl, "encounter 2 orcs")[0] == "2 orcs"
    assert sum("cannot be read" in entry.text for entry in crawl.log()) == 1
    assert not any("library" in entry.text for entry in crawl.log("player"))
    assert "cannot be read" in run("list")
