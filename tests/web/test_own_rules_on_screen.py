"""What a ruleset adds, played by its visible controls."""

import pytest
from support.browsing import at_turn, expect, tap
from support.scenes import menu

pytestmark = pytest.mark.xdist_group("browser")


def press(page, name, within=None):
    tap(page, (within or page).get_by_role("button", name=name).first)


def test_a_door_is_barricaded_and_the_deck_and_its_counter_are_in_view(server, visit):
    page = visit(server.begin(rules="dungeon-stack", dungeon="sample"))
    counts = page.get_by_role("button", name="Light and timers:")
    expect(counts).to_contain_text("9 left")
    press(page, "East", page.locator(".actions"))
    press(page, "Barricade", page.locator("#menu"))
    at_turn(1, page)
    expect(counts).to_contain_text("9 left")  # The noise added a token, and the turn drew one.
    counts.click()
    page.get_by_label("The count of encounter tokens").fill("2")
    page.keyboard.press("Enter")
    expect(counts).to_contain_text("2 of 3")


@pytest.mark.trial
def test_a_way_and_a_pace_are_chosen_by_their_buttons(server, visit):
    crawl = server.begin(rules="cairn", dungeon="sample")
    server.do(crawl, "noise", encounter=5)
    page = visit(crawl)
    press(page, "Take a Fatigue")
    assert {one["fatigue"] for one in server.view(crawl)["characters"]} == {1}
    menu(page, "More actions")
    press(page, "rushing", page.locator("#menu"))
    assert server.view(crawl)["speed"] == 120
