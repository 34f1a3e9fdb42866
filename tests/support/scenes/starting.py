"""The start page, and the pages that stand in for a crawl."""

from support.scenes.common import delve, scene


@scene
def start(server, page):
    page.goto(server.referee)


@scene
def resuming(server, page):
    delve(server)
    page.goto(server.referee)


@scene
def waiting(server, page):
    page.goto(server.players)


@scene
def astray(server, page):
    page.goto(server.referee + "c/no-such-crawl/")
