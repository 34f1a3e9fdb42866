"""Other dungeons, journeys and restocking, by the visible controls."""

import re

import pytest
from playwright.sync_api import expect
from support.browsing import settled, story, tap
from support.campaigns import CRYPT, MINE, dungeon_file
from support.pictured import QUIET, painted, stored
from support.seats import seat_link


def button(page, name):
    return page.get_by_role("button", name=name).locator("visible=true").first


def in_the_crypt(server, **choices):
    return server.begin(rules="classic", dungeon=server.add("vampire.toml", CRYPT).json()["name"], **choices)


@pytest.mark.trial
def test_a_referee_changes_the_restocking_and_goes_back_in_with_one_tap(server, visit):
    crawl = in_the_crypt(server)
    server.do(crawl, "go north", "end encounter won", "go north", "end encounter won", "leave", **QUIET)
    server.do(crawl, "town 7 days", restock=1, monster=2)
    page = visit(crawl)
    button(page, "Restocking proposed").click()
    tap(page, button(page, "Leave it empty: room 2"))
    expect(page.get_by_label("Room 2", exact=True)).to_have_count(0)
    page.get_by_label("Room 3", exact=True).fill("1 troll")
    page.keyboard.press("Enter")
    expect(story(page)).to_contain_text("Room 3: 1 troll.")
    page.keyboard.press("Escape")
    tap(page, "restock and return")
    expect(story(page)).to_contain_text("1 room refilled")
    server.do(crawl, "set room 3")
    assert server.view(crawl)["encounter"]["monster"] == "troll"


@pytest.mark.trial
def test_a_party_on_paper_goes_to_a_dungeon_from_a_file_and_back(editors_server, visit, tmp_path):
    page = visit(editors_server.begin(party="none"))
    button(page, "Menu").click()
    button(page, "Other dungeons").click()
    page.get_by_label("From a file").set_input_files(dungeon_file(tmp_path))
    button(page, "Go to the file’s dungeon").click()
    tap(page, button(page, "Go in"))
    expect(page.locator("h1")).to_contain_text("The Mine")
    expect(page.locator(".map")).to_be_visible()
    button(page, "Menu").click()
    button(page, "Other dungeons").click()
    page.get_by_label("The journey takes").fill("2 hours")
    button(page, "Go to From the book").click()
    expect(story(page)).to_contain_text("The party travels for 2 hours.")
    expect(page.locator("body")).to_have_class(re.compile("book"))


@pytest.mark.trial
def test_solo_has_the_whole_loop(server, visit):
    solo = in_the_crypt(server, solo=True)
    referee = solo.removesuffix("solo/")
    server.do(referee, "set room 3", "end encounter won", "take idol", "take 400 gp", "leave", **QUIET)
    page = visit(solo, phone=True)
    expect(page.get_by_label("The ending")).to_contain_text("Idol")
    tap(page, button(page, "Share out"))
    tap(page, button(page, "A week in town"))
    button(page, "On to a new dungeon").click()
    page.get_by_label("Rooms", exact=True).fill("6")
    button(page, "Generate").click()
    settled(page)
    tap(page, button(page, "Go in"))
    expect(page.get_by_label("The ending")).to_have_count(0)
    server.do(referee, "harm all 999")
    tap(page, "create party")
    expect(page.locator(".subjects").last).to_contain_text("Pack of Bran")
    assert server.view(solo)["site"]["number"] == 2


@pytest.mark.trial
def test_pictures_pieces_the_editor_and_downloads_follow_the_present_dungeon(editors_server):
    server, picture = editors_server, stored(painted())
    traced = MINE.replace('id = "1"\n', 'id = "1"\noutline = [[40, 40], [120, 40], [120, 100], [40, 100]]\n', 1)
    crawl = in_the_crypt(server)
    server.add("traced.toml", traced + '[[level]]\nnumber = 1\npicture = { file = "map.png", for_players = "map.png" }')
    (server.data / "files" / "map.png").write_bytes(picture.data)
    stale = server.http.get(crawl + "edit/state").json()["revision"]
    server.do(crawl, "visit traced.toml", "return")
    assert server.http.get(server.players + "pieces/A").status_code == 200
    assert server.http.get(crawl + "files/dungeon").headers["content-disposition"].endswith("the-mine-dungeon.zip")
    edit = {"edits": [{"edit": "add", "at": ["room"], "keys": {"id": "99"}}], "revision": stale}
    assert server.http.post(crawl + "edit/edits", json=edit).status_code == 409
    server.do(crawl, "visit dungeon 1", "return")
    assert server.http.get(server.players + "pieces/A").status_code == 404
    assert "Mine" not in server.http.get(server.players).text


def test_the_road_and_a_dungeon_not_yet_entered_offer_only_what_belongs_there(server):
    crawl = in_the_crypt(server)
    server.do(crawl, "go north", "end encounter won", "leave", **QUIET)
    server.do(crawl, "town 7 days", restock=1)
    assert "Go in, and decide later" in server.http.get(crawl).text
    server.do(crawl, "visit sample in 3 days", encounter=1)
    met = server.http.get(crawl).text
    assert "2 days left" in met
    assert "Light torch" not in met
    server.do(crawl, "end encounter")
    assert "Restocking proposed…" not in server.http.get(crawl).text
    assert "On the road to dungeon 2, 2 days to go" in server.http.get(seat_link(server, "Ada")).text
    server.do(crawl, "travel on", **QUIET)
    arrived = server.http.get(crawl).text
    assert re.findall(r"step primary.*\s*<b>(.*)</b>", arrived) == ["Go in"]
    assert "Go in tomorrow" in arrived


@pytest.mark.trial
def test_a_table_pasted_for_a_journey_serves_on_the_road(server, visit):
    crawl = in_the_crypt(server)
    server.do(crawl, "leave")
    page = visit(crawl)
    button(page, "Other dungeons").click()
    button(page, "table for the road").click()
    page.get_by_label("Paste it").fill("d6 Road\n1-3 2 wolves\n4-6 3 wolves")
    expect(page.locator("[name=use] :checked")).to_have_text("Encounters on the road")
    tap(page, button(page, "Use this table"))
    expect(page.locator("#paste")).to_be_hidden()
    server.do(crawl, "visit sample in 3 days", encounter=1)
    assert server.view(crawl)["encounter"]["monster"] == "wolf"
