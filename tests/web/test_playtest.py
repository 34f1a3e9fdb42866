"""The playtest that the rules page runs."""

import time

from tenfoot import Crawl
from tenfoot.crawl import locked_game
from tenfoot.model.viewer import REFEREE
from tenfoot.playtest.delve import delve
from tenfoot.views.entries import log_of
from tenfoot.web.playtest_job import PlaytestJob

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
        job = PlaytestJob("night", game, runs=2, style="careful")
    job.start()
    while job.status()["running"]:
        time.sleep(0.05)
    plan = job.report.plan
    journal = delve(plan, plan.variants[0], 0).journal
    log = log_of(journal.records(0, journal.head), REFEREE)
    met = {group["monster"] for entry in log if entry.type == "encounter" for group in entry.details["groups"]}
    assert "ghoul" in met
    assert not any("Undead" in monster for monster in met)
