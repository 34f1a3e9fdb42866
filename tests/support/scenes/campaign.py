"""Between delves: the town, sessions and other dungeons."""

from support.campaigns import CRYPT
from support.scenes.common import QUIET, delve, scene


@scene
def outside(server, page):
    crawl = delve(server)
    server.do(crawl, "leave")
    page.goto(crawl)


@scene
def in_town(server, page):
    crawl = server.begin(dungeon="sample", seed=1)
    server.do(crawl, "take 900 gp, 350 sp, a ruby worth 200 and a sword +1 worth 2000", "add hireling Wat hp=4")
    server.do(crawl, "harm Ada 3", "Dov: eat", "set Cora dead", "leave")
    page.goto(crawl)


@scene
def level_gained(server, page):
    crawl = server.begin(rules="classic")
    server.do(crawl, "encounter 3 orcs", "end encounter won", "take ruby worth 12000", "leave", **QUIET)
    page.goto(crawl)


def an_evening(server):
    crawl = delve(server)
    server.do(crawl, "harm Ada 3", "timer curse 30 days", "timer flood 9 secret", "note the idol is a fake")
    server.do(crawl, "take 120 gp", "end session")
    return crawl


@scene
def recap(server, page):
    page.goto(an_evening(server))
    page.locator(".recap-card li").first.wait_for()


@scene
def journal_to_copy(server, page):
    page.goto(an_evening(server))
    page.get_by_label("Menu").click()
    page.get_by_role("button", name="Copy the journal").click()
    page.locator("[data-copy]").wait_for()


def a_week_after_the_crypt(server, page):
    """A campaign of two dungeons, with a restocking proposed."""
    crawl = server.begin(party="none")
    crypt = server.add("crypt-of-the-idol.toml", CRYPT).json()["name"]
    server.do(crawl, f"visit {crypt} in 2 days", "return", "go north", "end encounter won", "leave", **QUIET)
    server.do(crawl, "town 7 days", restock=1)
    page.goto(crawl)


@scene
def restocking(server, page):
    a_week_after_the_crypt(server, page)
    page.get_by_role("button", name="Restocking proposed").click()


@scene
def other_dungeons(server, page):
    a_week_after_the_crypt(server, page)
    page.get_by_role("button", name="Other dungeons…").click()
