"""The party and its sheets."""

from support.scenes.common import QUIET, delve, scene, tab


@scene
def newcomer(server, page):
    page.goto(delve(server))
    tab(page, "party")
    page.get_by_label("Add a character").click()


@scene
def declared_sheet(server, page):
    crawl = server.begin(rules="cairn", dungeon="sample")
    server.do(crawl, "give Ada 6 candles", "harm Cora 7", save=1, **QUIET)
    page.goto(crawl)
    tab(page, "party")
    page.locator(".card summary").first.click()


@scene
def difficult_test(server, page):
    crawl = server.begin(rules="real-time", dungeon="sample")
    server.do(crawl, "douse", **QUIET)
    page.goto(crawl)
    tab(page, "party")
    page.locator(".card summary").first.click()
    page.get_by_label("How Bran rolls").scroll_into_view_if_needed()


@scene
def sheet(server, page):
    page.goto(delve(server))
    tab(page, "party")
    page.locator(".card summary").first.click()


@scene
def wiped(server, page):
    crawl = delve(server)
    server.do(crawl, "harm all 50")
    page.goto(crawl)
