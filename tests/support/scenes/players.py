"""The players' screen and their seats."""

from support.scenes.common import delve, scene, tab, tool
from support.seats import seat_link


@scene
def sharing(server, page):
    page.goto(delve(server))
    tool(page, "sharing")


@scene
def players(server, page):
    server.do(delve(server), "set light.shown vague")
    page.goto(server.players)


@scene
def rolling(server, page):
    crawl = delve(server)
    server.do(crawl, "dice players", "encounter 2 ghouls", "Ada: test strength", reaction=4)
    page.goto(server.players)


def with_seats(server):
    """The referee's link and Ada's, once she and Bran have declared."""
    crawl = server.begin(dungeon="sample")
    server.do(crawl, "look")
    ada = seat_link(server, "Ada")
    server.do(crawl, "whisper Ada You smell gas.")
    server.do(ada, "note The idol is a fake.")
    for seat, what in ((ada, {"line": "listen east"}), (seat_link(server, "Bran"), {"words": "copy the mural"})):
        server.http.post(seat + "api/declarations", json=what).raise_for_status()
    return crawl, ada


@scene
def own_seat(server, page):
    page.goto(with_seats(server)[1])


@scene
def own_sheet(server, page):
    own_seat(server, page)
    tab(page, "party")


@scene
def declarations(server, page):
    page.goto(with_seats(server)[0])
