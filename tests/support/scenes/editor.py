"""The editor of a dungeon and its map."""

from support.scenes.adventures import salt_cellars
from support.scenes.common import scene


def pane(page, name):
    """On a wide screen the key and the entry stand side by side, and have no switch."""
    if (switch := page.locator(f"[data-show={name}]:visible")).count():
        switch.click()


@scene
def editor_entry(server, page):
    page.goto(salt_cellars(server) + "edit/?room=1")


@scene
def editor_key(server, page):
    editor_entry(server, page)
    pane(page, "key")


@scene
def editor_form(server, page):
    editor_entry(server, page)
    page.get_by_role("button", name="Add monsters").click()
    page.locator("#part form").wait_for()


@scene
def editor_map(server, page):
    page.goto(server.begin(dungeon="sample") + "edit/")
    pane(page, "map")
    page.locator(".worksheet svg").first.wait_for()
