"""The encounter card's stat blocks and foes, and adding a bestiary, by the visible controls."""

import pytest
from playwright.sync_api import expect
from support.browsing import story, tap

HERONS = b"# Bog Heron\n\nAC 3 [16], HD 5, hp 21, Att 1 x beak (2d4), ML 10\n\n**Stare:** It <b>never</b> blinks.\n"


@pytest.mark.trial
def test_a_bestiarys_monster_is_on_the_card_and_each_foe_is_harmed_or_removed_in_a_tap(server, visit):
    crawl = server.begin(rules="classic", party="none")
    page, players = visit(crawl, phone=True), visit(server.players)
    page.locator("[data-open=tools]").click()
    page.get_by_role("button", name="Add a bestiary").click()
    page.get_by_label("For this crawl alone").set_input_files({"name": "marsh.md", "mimeType": "", "buffer": HERONS})
    expect(story(page)).to_contain_text("now knows 1 monster from marsh")
    assert not (server.data / "bestiaries").exists()

    server.do(crawl, "encounter 2 bog herons and 1 skeleton", reaction=4)
    herons = page.locator(".encounter .group").first
    expect(herons).to_contain_text("AC 16")
    herons.get_by_text("Stare", exact=True).click()
    expect(herons.get_by_text("It never blinks")).to_be_visible()
    tap(page, page.get_by_role("button", name="Deal 1 to bog heron 2"))
    expect(herons.locator("li").last).to_contain_text("20")
    tap(page, page.get_by_role("button", name="Remove bog heron 1"))
    expect(players.locator(".encounter h2")).to_have_text("1 bog heron and 1 skeleton")
    assert not any(secret in players.content() for secret in ("AC 16", "Stare", "marsh"))
    tap(page, page.get_by_role("button", name="Turn undead…"))
    tap(page, page.get_by_role("button", name="Level 4"))
    expect(story(page)).to_contain_text("The skeleton is destroyed, with no roll.")


@pytest.mark.trial
def test_a_dropped_bestiary_is_in_the_library_until_its_file_is_removed(server):
    def level():
        crawl = server.begin(rules="classic")
        server.do(crawl, "encounter 1 fen heron")
        return server.view(crawl)["encounter"]["groups"][0]["level"]

    added = server.add("fen.md", HERONS.decode().replace("Bog", "Fen")).json()
    assert (added["kind"], added["summary"], level()) == ("bestiary", "1 monster", 5)
    server.http.post(f"{server.referee}added/move", json={"name": "fen.md", "to": "bin"}).raise_for_status()
    assert level() == 1
    server.http.post(f"{server.referee}added/move", json={"name": "fen.md", "to": "files"}).raise_for_status()
    assert level() == 5
    server.http.post(f"{server.referee}added/move", json={"name": "fen.md", "to": "bin"}).raise_for_status()
