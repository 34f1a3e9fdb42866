"""The solo player's screen."""

import pytest
from playwright.sync_api import expect


def test_a_solo_player_with_nobody_is_asked_who_goes_in_until_they_set_off(server):
    solo = server.begin(dungeon="sample", solo=True, party="none")
    server.do(solo, "create Zed")
    assert "So far: Zed." in server.http.get(solo).text
    server.do(solo, "wait")
    assert "Who goes in?" not in server.http.get(solo).text


def test_only_the_solo_players_own_screen_can_correct_a_sheet(server):
    solo, refereed = server.begin(dungeon="sample", solo=True), server.begin(dungeon="sample")
    server.do(solo.removesuffix("solo/"), "look")  # This shows it to the players.
    pages = [server.http.get(page).text for page in (server.players, refereed + "solo/", solo)]
    assert ["edit_sheet" in page for page in pages] == [False, False, True]
    assert server.post(server.players, "set Ada hp 99").json()["code"] == "referee_only"


@pytest.mark.trial
def test_a_solo_evening_begins_with_the_premise_and_shows_no_secret_unasked(server, visit):
    solo = server.begin(dungeon="generated", rooms=5, solo=True, seed=4242)
    page = visit(solo, phone=True)
    expect(page.locator(".story .is-announced").first).to_be_in_viewport(ratio=0.9)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="The referee’s screen").click()
    page.get_by_role("button", name="Keep playing").click()
    assert page.url == solo
    title = page.locator("h1 [data-part=name]")
    before = title.inner_text()
    server.do(solo.removesuffix("solo/"), "leave", "visit sample")
    expect(title).not_to_have_text(before)
