"""However many tabs are open, and whatever goes wrong with one tap, the next tap works or the page says why not."""

import pytest
from support.browsing import at_turn, button_for, expect, tap, type_line

pytestmark = [pytest.mark.trial, pytest.mark.xdist_group("browser")]

SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def crawl(server):
    screen = server.begin(rules="classic", party="none")
    server.do(screen, "set encounters.chance 0")
    return screen


def test_a_dozen_tabs_in_sight_all_follow_the_referees_taps(server, crawl, visit):
    referee = visit(crawl)
    others = [visit(link) for link in (server.players, crawl) * 6]
    for turn in (1, 2):
        tap(referee, "wait")
        at_turn(turn, referee, *others)


def test_a_tab_that_is_opened_in_the_background_holds_nothing_and_catches_up_when_shown(server, crawl, visit):
    page, listened = visit(), []
    page.on("websocket", lambda opened: listened.append(opened.url))
    page.on("request", lambda asked: asked.url.endswith("/live") and listened.append(asked.url))
    page.add_init_script(f"({SET_HIDDEN})(true)")
    page.goto(crawl)
    server.do(crawl, "wait 2")
    page.wait_for_timeout(500)
    assert listened == []
    page.evaluate(SET_HIDDEN, False)
    at_turn(2, page)


def test_where_sockets_are_blocked_a_page_listens_by_a_stream(server, crawl, visit):
    page = visit()
    page.route_web_socket("**/live", lambda blocked: blocked.close())
    page.goto(crawl)
    server.do(crawl, "wait")
    at_turn(1, page)
    expect(page.locator("#offline")).to_be_hidden()


def test_a_tap_with_no_answer_brings_a_banner_until_it_is_answered(crawl, visit):
    page, held = visit(crawl), []
    page.route("**/orders", lambda route: held.append(route))
    page.locator(f".actions {button_for('wait')}").click()
    expect(page.locator("#offline")).to_contain_text("has not answered")
    page.get_by_label("Menu").click()
    page.keyboard.press("Escape")
    expect(page.locator("#offline")).to_be_visible()
    held[0].continue_()
    at_turn(1, page)
    expect(page.locator("#offline")).to_be_hidden()


def test_a_tap_that_is_never_answered_is_given_up_and_the_next_is_sent(crawl, visit):
    page, held = visit(crawl), []
    page.route("**/orders", lambda route: route.continue_() if held else held.append(route))
    page.locator(f".actions {button_for('wait')}").click()
    expect(page.locator("#toast")).to_contain_text("changed nothing", timeout=45_000)
    tap(page, "wait")
    at_turn(1, page)


def test_a_fault_in_showing_one_answer_holds_up_no_later_line(crawl, browser):
    with browser.new_page() as page:
        page.goto(crawl)
        page.evaluate("() => { HTMLElement.prototype.showPopover = () => { throw new Error('broken') } }")
        for line in ("wait", "no such line", "wait", "undo", "wait 2"):
            type_line(page, line)
        at_turn(3, page)
