"""Pausing, ending and recapping a session, the calendar and long timers, by their visible controls."""

import pytest
from playwright.sync_api import expect
from support.browsing import story, tap


def from_the_menu(page, name):
    page.get_by_label("Menu").click()
    tap(page, page.locator("#tools").get_by_role("button", name=name, exact=True))


@pytest.mark.trial
def test_a_session_is_paused_ended_recapped_and_copied(server, visit):
    crawl = server.begin(dungeon="sample")
    server.do(crawl, "wait", "note the idol is a fake", encounter=6)
    referee, players = visit(crawl), visit(server.players, phone=True)
    from_the_menu(referee, "Pause")
    expect(players.get_by_text("Play is paused.").first).to_be_visible()
    from_the_menu(referee, "End the session")
    expect(referee.locator(".recap-card")).to_contain_text("the idol is a fake")
    expect(players.locator(".recap-card")).to_contain_text("1 turn in the dungeon")
    assert "idol" not in players.content()

    referee.get_by_role("button", name="Dismiss").click()
    from_the_menu(referee, "Copy the journal")
    referee.get_by_label("Form").select_option("chat")
    expect(referee.locator("#sessions textarea")).to_contain_text("• Time: 1 turn")
    referee.context.grant_permissions(["clipboard-read"])
    referee.bring_to_front()
    referee.get_by_role("button", name="Copy", exact=True).click()
    copied = referee.evaluate("navigator.clipboard.readText()")
    assert (copied.startswith("Session 1, "), "idol" in copied) == (True, False)

    referee.reload()
    expect(referee.locator(".recap-card")).to_have_count(0)
    server.do(crawl, "wait", encounter=6)
    expect(story(players)).to_contain_text("Session 2 begins.")
    expect(players.locator(".recap-card")).to_have_count(0)
    players.get_by_role("button", name="Recap").click()
    expect(players.locator("#sessions")).to_contain_text("1 turn in the dungeon")


@pytest.mark.trial
def test_the_calendar_and_a_long_timer_are_set_by_their_forms(server, visit):
    page = visit(server.begin(), phone=True)
    from_the_menu(page, "The day and the hour")
    page.get_by_label("Hour", exact=True).fill("14:30")
    page.get_by_role("button", name="Set the hour").click()
    expect(page.locator(".clock")).to_contain_text("Day 1, 14:30")
    from_the_menu(page, "Start a timer")
    page.get_by_label("What it counts down to").fill("rent")
    page.get_by_label("Counted in").select_option("weeks")
    page.get_by_role("button", name="Start it").click()
    page.locator(".counts", has_text="42 days").click()
    page.get_by_label("Days left of rent").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator(".counts")).to_contain_text("3 days")


def test_no_way_of_asking_gives_players_a_secret(server):
    crawl = server.begin(dungeon="sample")
    server.do(crawl, "wait", "note the idol is a fake", "end session", encounter=6)
    for form in ("recap", "markdown", "chat"):
        asked = {"form": form, "session": 1, "as": "referee"}
        screens = (crawl, crawl + "solo/", server.players)
        assert ["idol" in server.http.get(at + "recap", params=asked).text for at in screens] == [True, False, False]
    assert "## Session 1" in server.http.get(crawl + "files/journal?session=1").text
    bad = ("recap?session=2", "recap?session=x", "recap?form=pdf", "files/journal?session=2")
    assert [server.http.get(crawl + address).status_code for address in bad] == [422, 400, 400, 422]
