"""What a page that is open says when its crawl is archived or deleted."""

import pytest
from support.browsing import at_turn, expect

pytestmark = pytest.mark.xdist_group("browser")


def test_open_pages_say_what_became_of_their_crawl(server, visit):
    crawl = server.begin(display_name="Tuesday")
    referee, players = visit(crawl), visit(server.players)
    at_turn(0, referee, players)

    def ask(address, **message):
        server.http.post(server.referee + address, json={"name": crawl.split("/")[-2]} | message).raise_for_status()

    ask("crawls/move", source="crawls", to="archive")
    expect(referee.locator("main")).to_contain_text("This crawl has been archived")
    expect(players.locator(".notice")).to_be_visible()
    ask("crawls/move", source="archive", to="crawls")
    referee.reload()
    at_turn(0, referee, players)
    ask("crawls/move", source="crawls", to="bin")
    expect(referee.locator("main")).to_contain_text("This crawl has been deleted")
    referee.get_by_role("link", name="Go to the start page").click()
    expect(referee.locator("#bin")).to_contain_text("Tuesday")


def test_a_wrong_key_is_given_no_link_to_the_start_page(server):
    astray = server.players.replace("/p/", "/r/") + "c/any/"
    assert server.referee.split("/")[-2] not in server.http.get(astray, headers={"accept": "text/html"}).text
