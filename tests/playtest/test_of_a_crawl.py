"""A playtest of a crawl uses the crawl's own party, tables, monsters, rules and dungeon, and says so."""

import pytest
from click.testing import CliRunner
from support.adventure import edit
from support.small_dungeons import QUIET, beyond, chain, files, means

from tenfoot import Crawl, simulate
from tenfoot.cli.main import main
from tenfoot.model.edits import RenumberRoom
from tenfoot.playtest.delve import delve

EVERY_TURN = "[encounters]\nevery = 1\nchance = 6\n"
NESTED = "".join(
    f"## {title}\n\n| d1 | Result |\n|---|---|\n| 1 | {row} |\n\n"
    for title, row in (("Halls", "Roll on Vermin"), ("Vermin", "1 mudlark"))
)
MUDLARK = "Mudlark\nAC 7 [12], HD 6 (27hp), Att 1 x bite (1d4), MV 60' (20'), ML 7\n"


def crawl_of(tmp_path, dungeon, house="", **options):
    rules, path = files(tmp_path, dungeon, "classic", house)
    return Crawl.new(rules, dungeon=path, seed=1, **options)


def met(report):
    """The first group of each encounter in the first run, as its saved crawl has them."""
    journal = delve(report.plan, report.plan.variants[0], 1).journal
    events = (event for record in journal.records(0, journal.head) for event in record.events)
    return [event.encounter.first for event in events if type(event).__name__ == "EncounterBegan"]


def test_a_new_crawl_gives_the_figures_of_the_files_that_it_was_made_from():
    ours, usual = simulate(Crawl.new("classic", dungeon="sample"), runs=2), simulate("classic", runs=2)
    assert ours.results[0].metrics == usual.results[0].metrics


def test_the_party_goes_as_it_stands_but_healed_and_with_empty_purses(tmp_path):
    crawl = crawl_of(tmp_path, chain(3))
    for line in (
        "award 9000 to Bran",
        "damage Dov 99",
        "add hireling Pip hp 4",
        "damage Ada 9",
        "give Ada 5 torches",
        "give Ada 50 gp",
    ):
        crawl.do(line)
    before = crawl.view().as_dict()
    report = simulate(crawl, runs=1)
    bran, ada, cora, pip = report.plan.variants[0].party
    assert (bran.level, ada.figures["hp"], ada.gear["torch"], cora.name, pip.hireling) == (4, 10, 7, "Cora", True)
    assert means(report, "treasure", "deaths") == [0, 0]
    (said,) = report.used()["party"]
    assert said.startswith("The crawl's own, healed: Bran (level 4 fighter")
    assert "Dov" not in said
    assert crawl.view().as_dict() == before


def test_a_table_that_was_set_in_play_calls_its_own_tables_and_the_crawls_bestiary(tmp_path):
    (tmp_path / "tables.md").write_text(NESTED)
    (tmp_path / "beasts.txt").write_text(MUDLARK)
    crawl = crawl_of(tmp_path, chain(9), EVERY_TURN)
    crawl.do(f"add bestiary {tmp_path / 'beasts.txt'}")
    crawl.do(f"table {tmp_path / 'tables.md'}#1")
    report = simulate(crawl, runs=1, turns=2)
    assert {(group.name, group.level) for group in met(report)} == {("mudlark", 6)}
    assert report.used()["wandering monsters"] == ['From the referee\'s table "Halls" (which calls "Vermin").']
    assert report.used()["monsters"] == ["From bestiaries: mudlark."]


def test_the_library_is_the_one_that_the_crawl_was_opened_with(tmp_path):
    (tmp_path / "beasts.txt").write_text(MUDLARK)
    crawl = crawl_of(
        tmp_path, beyond('occupants = { monster = "mudlark" }', 'kind = "archway"'), data=tmp_path / "data"
    )
    assert simulate(crawl, runs=1).used()["monsters"] == [
        "With no figures, and so as strong as their dungeon level: mudlark."
    ]
    added = CliRunner().invoke(
        main, ["monsters", "add", str(tmp_path / "beasts.txt")], env={"TENFOOT_DATA": str(tmp_path / "data")}
    )
    assert added.exit_code == 0, added.output
    assert met(simulate(crawl, runs=1))[0].level == 6


def test_rules_changed_and_things_added_in_play_are_played_and_named(tmp_path):
    crawl = crawl_of(tmp_path, chain(30), QUIET)
    for line in ("set light.torch 1", "add treasure idol worth 70", "take idol"):
        crawl.do(line)
    report = simulate(crawl, runs=1, turns=4)
    assert means(report, "treasure", "torches") == [70, 4]
    assert report.used()["rules"] == ["house rules. Since it began, the crawl has changed light.torch."]
    assert report.used()["dungeon"] == ["Untitled, 29 rooms, as edited in the crawl."]


def test_a_rooms_own_table_follows_it_when_the_editor_renumbers_it(tmp_path):
    (tmp_path / "tables.md").write_text(NESTED)
    crawl = crawl_of(tmp_path, chain(3), EVERY_TURN)
    crawl.do(f"table {tmp_path / 'tables.md'}#2 for room 1")
    edit(crawl, RenumberRoom("1", "10"))
    report = simulate(crawl, runs=1, turns=1)
    assert [room.id for room in report.results[0].rooms] == ["10", "2"]
    assert met(report)[0].name == "mudlark"


def test_a_crawl_with_no_map_or_sheets_is_told_what_stood_in():
    used = simulate(Crawl.new(party="none"), runs=1, turns=1).used()
    assert used["dungeon"][0].endswith("This is the sample, since the crawl has no map.")
    assert used["party"][0].startswith("The ready-made party")
    assert "nobody alive with a sheet" in used["party"][0]


@pytest.mark.parametrize(
    "command", [["simulate", "--rules", "minimal"], ["tune", "--vary", "light.torch=2,3", "--for", "fuel=1"]]
)
def test_the_command_line_takes_a_crawl_file(tmp_path, command):
    with crawl_of(tmp_path, chain(4), path=tmp_path / "ours.tenfoot") as crawl:
        crawl.do("damage Dov 99")
    result = CliRunner().invoke(main, [*command, str(tmp_path / "ours.tenfoot"), "--runs", "1", "--jobs", "1"])
    text = " ".join(result.output.split())
    assert result.exit_code == 0, text
    assert "3 rooms, as the crawl loaded it" in text
    assert "Cora" in text
    assert "Dov" not in text
