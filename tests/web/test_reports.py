"""A dungeon's report on the web table."""

import os
import signal
import time
from pathlib import Path
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect
from support.adventure import KEY
from support.pictured import edit_over_http, painted, stored, traced_crawl
from support.serving import Server

# So long a walk keeps its playtest running until the test stops it.
VAULT = """
title = "<i>The Vault"
room = [{ id = "1" }, { id = "2" }, { id = "3" }, { id = "4" }]
passage = [
  { from = "1", to = "2", kind = "archway", feet = 7200 },
  { from = "2", to = "3", kind = "archway", one_way = true, secret = true },
  { from = "4", to = "3", kind = "archway", one_way = true },
]
"""


def in_library(server, name, text):
    answer = server.http.post(server.referee + "api/dungeons", params={"name": name}, content=text)
    return answer.raise_for_status().json()["name"]


def started(server, **asked):
    answer = server.http.post(server.referee + "reports/start", json=asked).raise_for_status()
    return f"{server.referee}reports/{answer.json()['name']}"


def first_figures(server, report):
    """What its page is told, once there is a map or the playtest has ended."""
    while (news := server.http.get(report + "/so-far").json())["running"] and "pictures" not in news:
        time.sleep(0.02)
    return news


def stopped(server, report):
    server.http.post(report + "/stop")
    while (news := server.http.get(report + "/so-far").json())["running"]:
        time.sleep(0.02)
    return news


def test_one_tap_in_the_library_gives_a_report_that_can_be_saved_and_removed(editors_server, visit):
    server = editors_server
    page = visit(f"{server.referee}?dungeon={in_library(server, 'vault.toml', VAULT)}", phone=True)
    page.get_by_role("button", name="Edit, download, copy or delete <i>The Vault").click()
    page.get_by_role("link", name="Playtest", exact=True).click()
    expect(page.get_by_role("alert").filter(visible=True)).to_contain_text("Much of the dungeon went unseen")
    expect(page.get_by_role("img", name="The map of")).to_be_visible()
    expect(page.locator("table").first).to_be_hidden()
    page.get_by_label("Loops").uncheck()
    page.get_by_role("button", name="Stop here").click()
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save").click()
    expect(page.get_by_label("Loops")).not_to_be_checked()
    text = saved.value.path().read_text(encoding="utf-8")
    assert "&lt;i&gt;The Vault" in text
    assert [bad for bad in ("<script", "<link", server.referee.split("/")[-2]) if bad in text] == []
    page.get_by_role("button", name="Run again").click()
    expect(page.get_by_label("Game")).to_have_value("old-school")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="All reports").click()
    kept = page.locator("article", has_text="The Vault")
    kept.get_by_role("button", name="Remove").click()
    expect(kept).to_have_count(0)
    assert "The Vault</h3>" not in server.http.get(server.referee + "reports/").text


def test_a_crawls_report_is_over_its_picture_and_play_goes_on_meanwhile(server):
    crawl = traced_crawl(server, stored(painted()))
    name = crawl.split("/")[-2]
    long_way = {"from": "1", "to": "2", "kind": "archway", "feet": 7200}
    edit_over_http(server, crawl, {"edit": "add", "at": ["passage"], "keys": long_way})
    assert all(f"reports/new?crawl={name}" in server.http.get(page).text for page in (crawl, crawl + "edit/"))
    assert "reports/new" not in server.http.get(crawl + "solo/").text + server.http.get(server.players).text
    report = started(server, crawl=name)
    assert started(server, crawl=name) == report
    news = first_figures(server, report)
    assert ("data:image/png;base64," in news["pictures"], '<use href="#picture-1"' in news["answers"]) == (True, True)
    server.do(crawl, "note Still playing.")
    assert "data:image/png;base64," in stopped(server, report)["kept"]
    for tail in ("", "/so-far", "/file"):
        assert server.http.get(report + tail).status_code == 200
        assert server.http.get(report.replace(server.referee, server.players) + tail).status_code == 404


def test_a_key_with_no_exits_gets_a_link_to_the_editor(editors_server):
    server = editors_server
    name = in_library(server, "cellars.toml", KEY)
    report = started(server, library=name)
    told = first_figures(server, report)["answers"]
    assert "needs exits to follow" in told
    assert urljoin(report, told.split('href="')[1].split('"')[0]) == f"{server.referee}d/{name}/"


@pytest.mark.parametrize("asked", [{"rules": "nonesuch"}, {"dungeon": "../links.json"}, {"dungeon": "gone.toml"}])
def test_a_playtest_that_cannot_be_played_says_why_and_keeps_nothing(server, asked):
    (complaint,) = asked.values()
    report = started(server, **asked)
    told = first_figures(server, report)["answers"]
    assert complaint in told
    assert server.referee.split("/")[-2] not in told
    assert server.http.get(report + "/file").status_code == 404


def test_a_bad_link_is_refused(server):
    assert server.http.get(server.referee + "reports/new?evening=0").status_code == 400
    for asked in ({"crawl": "none"}, {"library": "none"}):
        assert server.http.post(server.referee + "reports/start", json=asked).status_code == 404


@pytest.mark.trial
def test_a_report_outlasts_a_restart(tmp_path):
    with Server(tmp_path / "data") as server:
        report = started(server)
        first_figures(server, report)
        stopped(server, report)
        server.kill()
        server.start()
        assert "The Long Shift</h3>" in server.http.get(server.referee + "reports/").text
        assert "It has 8 loops." in server.http.get(report).text


@pytest.mark.trial
@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="It finds the server's processes in /proc.")
def test_a_playtest_whose_process_is_killed_says_so_and_the_next_one_works(tmp_path):
    with Server(tmp_path / "data") as server:
        report = started(server)
        first_figures(server, report)
        lists = Path(f"/proc/{server.process.pid}/task").glob("*/children")
        for child in (pid for listed in lists for pid in listed.read_text().split()):
            if b"spawn_main" in Path(f"/proc/{child}/cmdline").read_bytes():
                os.kill(int(child), signal.SIGKILL)
        assert "Run it again" in stopped(server, report)["answers"]
        assert "It has 8 loops." in first_figures(server, started(server))["answers"]
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(10) == 0
        assert "Traceback" not in server.errors
