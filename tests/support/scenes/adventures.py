"""An adventure's key, in play."""

from support.adventure import KEY
from support.scenes.common import QUIET, scene


def salt_cellars(server):
    """A key with no exits, two rooms in."""
    crawl = server.begin(dungeon=server.add("cellars.toml", KEY).json()["name"])
    server.do(crawl, "go 3", "go 1", **QUIET)
    return crawl


@scene
def adventure(server, page):
    page.goto(salt_cellars(server))


@scene
def adventure_key(server, page):
    adventure(server, page)
    page.get_by_role("button", name="Key", exact=True).click()
    page.locator("#key .passage").first.wait_for()


@scene
def adventure_rooms(server, page):
    adventure(server, page)
    page.get_by_role("button", name="Enter a room").click()
    page.locator("#key .contents").wait_for()
