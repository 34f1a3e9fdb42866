"""A link on a phone's home screen, and a screen that stays lit."""

import re
from io import BytesIO
from urllib.parse import urljoin

import pytest
from PIL import Image
from support.browsing import expect
from support.editing import in_library
from support.seats import seat_link

NOTCH = {"left": 47, "right": 47, "bottom": 34}
CONTROLS_UNDER_THE_NOTCH = """({ left, right, bottom }) =>
  [...document.querySelectorAll(".bar :is(a, button), .tabs button, dialog[open]")].filter((control) => {
    const box = control.getBoundingClientRect();
    return box.width && (box.left < left || box.right > innerWidth - right || box.bottom > innerHeight - bottom);
  }).map((control) => control.outerHTML.slice(0, 80))"""
COUNT_WAKE_LOCKS = """window.locks = [];
navigator.wakeLock.request = async () => {
  locks.push({ released: false });
  return locks.at(-1);
};"""


def linked(server, page, rel):
    return urljoin(page, re.search(f'<link rel="{rel}" href="([^"]+)"', server.http.get(page).text)[1])


def test_an_icon_opens_the_link_that_it_was_made_from(server):
    crawl = server.begin(dungeon="sample")
    server.do(crawl, "look")
    seat = seat_link(server, "Ada")
    referees = (server.referee, crawl, crawl + "rules/", crawl + "edit/", server.referee + "reports/")
    for page, start in {server.players: server.players, seat: seat, **dict.fromkeys(referees, server.referee)}.items():
        address = linked(server, page, "manifest")
        manifest = server.http.get(address).raise_for_status().json()
        assert urljoin(address, manifest["start_url"]) == start
        assert page.startswith(urljoin(address, manifest["scope"]))
    assert server.http.get(urljoin(server.referee, "../guess/manifest.json")).status_code == 404


def test_each_icon_is_of_its_stated_size(server):
    icons = server.http.get(server.players + "manifest.json").json()["icons"]
    sizes = {urljoin(server.players, icon["src"]): icon["sizes"] for icon in icons}
    for address, size in (sizes | {linked(server, server.players, "apple-touch-icon"): "180x180"}).items():
        assert "{}x{}".format(*Image.open(BytesIO(server.http.get(address).content)).size) == size


@pytest.mark.trial
def test_chromium_finds_no_fault_in_a_manifest(server, visit):
    page = visit(server.begin())
    read = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (read["errors"], read["manifest"]["startUrl"]) == ([], server.referee)


@pytest.mark.trial
@pytest.mark.parametrize(("width", "height"), [(390, 844), (844, 390), (932, 430)])
def test_no_control_lies_under_a_phones_notch(width, height, editors_server, visit):
    page, notch = visit(), NOTCH if width > height else NOTCH | {"left": 0, "right": 0}
    page.set_viewport_size({"width": width, "height": height})
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": notch})
    crawl = editors_server.begin(dungeon="sample")
    editors_server.do(crawl, "look")
    for link in (in_library(editors_server)[1], crawl + "rules/", editors_server.players, crawl):
        page.goto(link)
        assert page.evaluate(CONTROLS_UNDER_THE_NOTCH, notch) == [], link
    page.get_by_label("Menu").click()
    assert page.evaluate(CONTROLS_UNDER_THE_NOTCH, notch) == []


@pytest.mark.trial
def test_a_handout_has_a_way_back_which_a_browser_with_a_bar_hides(server, visit):
    crawl = server.begin()
    back = visit(crawl + "files/sheet").get_by_text("Back", exact=True)
    expect(back).to_be_hidden()
    assert back.evaluate("link => link.href") == crawl


@pytest.mark.trial
def test_a_screen_is_kept_awake_again_once_the_browser_has_let_go(server, visit):
    server.do(server.begin(), "look")
    page = visit()
    page.add_init_script(COUNT_WAKE_LOCKS)
    page.goto(server.players)
    page.locator("h1").click()
    assert page.evaluate("locks.length") == 1
    page.evaluate("locks[0].released = true; document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("locks.length") == 2
