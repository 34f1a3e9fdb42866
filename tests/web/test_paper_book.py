"""Play from a paper book, by the controls on a phone."""

import pytest
from support.browsing import at_turn, expect, settled, story

pytestmark = [pytest.mark.trial, pytest.mark.xdist_group("browser")]


@pytest.fixture
def crawl(server):
    screen = server.begin(rules="classic", party="none")
    server.do(screen, "set encounters.chance 0")
    return screen


def press(page, name):
    settled(page)
    page.wait_for_timeout(450)  # A quicker tap is taken for a slip.
    page.get_by_role("button", name=name).locator("visible=true").first.click()


def in_room_menu(page, label, words, button):
    press(page, "Room")
    page.locator("#menu").get_by_label(label).fill(words)
    press(page, button)


def test_a_second_number_is_a_move_unless_the_room_is_renamed(server, crawl, visit):
    page = visit(crawl)
    in_room_menu(page, "Its number or name in the book", "1 Entry", "Name it")
    in_room_menu(page, "To room", "2", "Go there")
    at_turn(1, page)
    in_room_menu(page, "Another number or name for room 2", "3 Crypt", "Rename it")
    press(page, "Move on")
    in_room_menu(page, "Its number or name in the book", "1", "Name it")
    press(page, "Put the party in room 1")
    expect(story(page).locator("article").last).to_contain_text("oom 1, Entry")


def test_the_screen_says_why_the_party_is_slow_and_cannot_fight(server, crawl, visit):
    server.do(crawl, "take 1200 sp", "take 40 coins")
    page = visit(crawl)
    expect(page.get_by_text("Treasure slows the party to 90 feet a turn.")).to_be_visible()
    expect(page.locator(".treasure")).to_contain_text("40 gp, 1,200 sp. Worth 160 gp.")
    server.do(crawl, "encounter 4 skeletons", surprise=6, reaction=7)
    card = page.get_by_label("Encounter", exact=True)
    card.get_by_role("button", name="Add someone").click()
    page.locator("#enlist").get_by_label("Name", exact=True).fill("Brand")
    press(page, "Roll them up")
    expect(card.get_by_role("button", name="Fight it out")).to_be_visible()
    expect(card.get_by_role("button", name="Add someone")).to_be_hidden()


def test_a_tap_made_offline_is_accounted_for_once_the_page_is_back_in_touch(crawl, visit):
    page = visit(crawl)
    page.context.set_offline(True)
    press(page, "Next turn")
    page.context.set_offline(False)
    expect(page.locator("#toast")).to_contain_text("Your last tap changed nothing", timeout=10_000)
    expect(page.locator("#toast")).to_be_hidden(timeout=6000)


def test_a_tap_whose_answer_is_lost_is_not_asked_for_again(crawl, visit):
    page = visit(crawl)
    page.route("**/orders", lambda route: (route.fetch(), route.abort()))
    press(page, "Next turn")
    expect(page.locator("#toast")).to_contain_text("The story shows what was done")
    at_turn(1, page)
