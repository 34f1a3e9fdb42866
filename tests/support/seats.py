"""Taking a seat and playing from it, over HTTP and in a browser."""

import re
from urllib.parse import urljoin

from playwright.sync_api import expect

from support.browsing import tap


def seat_link(server, name):
    """Take a character's seat at the crawl that the players are shown, and give its link."""
    answer = server.http.post(server.players + "api/seats", json={"character": name})
    assert answer.status_code == 201, answer.text
    return urljoin(server.players, answer.json()["url"])


def take_seat(page, server, name):
    """From the players' link. It works too in a browser that has a seat already."""
    page.goto("about:blank")
    page.goto(server.players + "#shared")
    page.get_by_role("button", name="Take a seat").click()
    choose_character(page, name)
    return page


def choose_character(page, name):
    """In the open list of characters."""
    page.locator("#choosing").get_by_role("button", name=re.compile(f"^{re.escape(name)} ")).click()
    at_seat(page, name)


def at_seat(page, name):
    expect(page.locator("[data-part=own_name]")).to_have_text(name)
    expect(page.locator("html")).not_to_have_class(re.compile("loading"))


def declare(page, label):
    """Tap one of the first offers on a seat's page."""
    tap(page, page.locator("[data-part=own_turn] > .grid").get_by_role("button", name=label).first)
    expect(page.locator(".declared")).to_contain_text("Declared.")


def declare_in_words(page, words):
    page.get_by_placeholder("Or in your own words").fill(words)
    page.get_by_role("button", name="Declare", exact=True).click()
    expect(page.locator(".declared b")).to_have_text(words)


def play_declarations(page, *names):
    """On the referee's page, once these characters' have arrived."""
    for name in names:
        expect(page.locator(".declarations ul")).to_contain_text(name)
    tap(page, page.get_by_role("button", name=re.compile("^Play the (turn|round)")))


def whisper(page, name, words):
    """On the referee's page, at a laptop's width."""
    page.get_by_role("button", name="Players", exact=True).click()
    page.get_by_label(f"Words for {name} alone").fill(words)
    page.keyboard.press("Enter")
    expect(page.locator("#sharing")).to_be_hidden()
