"""The playtest that the rules page runs."""

import time

import pytest
from playwright.sync_api import expect
from support.serving import Server

from tenfoot import Crawl
from tenfoot.crawl import locked_game
from tenfoot.model.viewer import REFEREE
from tenfoot.playtest.delve import delve
from tenfoot.views.entries import log_of
from tenfoot.web.playtests.work import house_rules_plan

TABLES = """
## Wanderers

| d2 | result |
| --- | --- |
| 1-2 | Roll on Undead |

## Undead

| d2 | result |
| --- | --- |
| 1-2 | 1d4 ghouls |
"""


def test_the_crawls_own_table_goes_with_the_tables_that_it_calls(tmp_path):
    (tmp_path / "tables.md").write_text(TABLES, encoding="utf-8")
    (tmp_path / "often.toml").write_text('extends = "classic"\n[encounters]\nevery = 1\nchance = 6', encoding="utf-8")
    crawl = Crawl.new(tmp_path / "often.toml", table=f"{tmp_path / 'tables.md'}#Wanderers", seed=1)
    with locked_game(crawl) as game:
        plan = house_rules_plan(game, "careful")
    journal = delve(plan, plan.variants[0], 0).journal
    log = log_of(journal.records(0, journal.head), REFEREE)
    met = {group["monster"] for entry in log if entry.type == "encounter" for group in entry.details["groups"]}
    assert "ghoul" in met
    assert not any("Undead" in monster for monster in met)


def finished(server, rules):
    while server.http.get(rules + "playtest").json()["running"]:
        time.sleep(0.1)


@pytest.mark.trial
def test_a_double_tap_runs_one_whole_playtest_whose_report_outlasts_a_restart(visit, tmp_path):
    with Server(tmp_path / "data") as server:
        crawl = server.begin()
        server.do(crawl, "set light.torch 2")
        page = visit(crawl + "rules/", phone=True)
        page.get_by_label("Delves under each").fill("10")
        page.get_by_role("button", name="Run the playtest").dblclick(delay=60)
        expect(page.locator(".report")).to_have_count(1, timeout=60_000)
        server.kill()
        server.start()
        page.reload()
        report = page.locator(".report")
        expect(report).to_contain_text("10 delves each from seed 0, by a careful party")
        expect(report).to_contain_text("From Old-School Attrition to house rules. Light: how long a torch burns")
        with page.expect_download() as saved:
            report.get_by_role("link", name="Save").click()
        assert saved.value.suggested_filename.startswith("from-the-book-playtest-")
        assert "how long a torch burns changed from 6 to 2" in saved.value.path().read_text(encoding="utf-8")
        assert "report" not in server.http.get(server.begin(seed=2) + "rules/playtest").json()["html"]
        report.get_by_role("button", name="Remove this report").click()
        expect(report).to_have_count(0)
        assert not list((tmp_path / "data/playtests").glob("*/*"))


def test_a_playtest_that_is_asked_for_twice_runs_once(server):
    rules = server.begin(seed=77) + "rules/"
    for _ in range(2):
        assert server.http.post(rules + "playtest", json={"runs": 4}).json()["running"]
    finished(server, rules)
    listed = server.http.get(rules + "playtest").json()["html"]
    assert listed.count("Read the report") == 1
    assert "4 delves from seed 0, by" in listed


def test_the_crawls_own_party_plays_and_its_figures_show_while_it_runs(server):
    party = server.add("lone.toml", '[[character]]\nname = "Ysolde"\nhp = 9\ngear = { torch = 2 }').json()["name"]
    rules = server.begin(seed=78, party=party) + "rules/"
    server.http.post(rules + "playtest", json={"runs": 20_000})
    while "<th>Harm</th>" not in (status := server.http.get(rules + "playtest").json())["html"]:
        assert status["running"], status
        time.sleep(0.05)
    server.http.post(rules + "playtest/stop")
    finished(server, rules)
    page = server.http.get(rules + "playtest/report").text
    assert "own, healed: Ysolde" in page
    assert "stopped short of 20,000" in page
