"""What the scenes share: their list, crawls to begin from, and ways to a part of the screen."""

QUIET = {"encounter": 6, "stuck": 6, "trigger": 6}
SCENES = []
WINCH_ROOM = """
title = "The Winch Room"
start = "1"

[[room]]
id = "1"
name = "Winch room"
text = "Chains hang from slots in the ceiling."
item = [{ name = "oil can" }]

[[room.feature]]
name = "iron lever"
text = "It is stiff with rust."
effects = [{ do = "open", passage = "vault" }, { do = "say", text = "Chains rattle." }]

[[room.feature]]
name = "loose brick"
hidden = true
effects = [{ do = "summon", monster = "goblin", number = "3" }, { do = "summon", monster = "ogre" }]

[[room]]
id = "2"

[[passage]]
id = "vault"
from = "1"
to = "2"
side = "north"
locked = true
"""


def scene(setup):
    SCENES.append(setup)
    return setup


def tab(page, name):
    """Bring a part into view, by its tab on a phone or by its switch on a laptop."""
    if (
        button := page.locator(f"nav :is([data-show={name}], [data-toggle={name}])[aria-pressed=false]:visible")
    ).count():
        button.click()


def menu(page, name, choice=None):
    page.locator(".actions").get_by_role("button", name=name, exact=True).click()
    if choice:
        page.locator("#menu").get_by_role("button", name=choice).click()


def tool(page, name):
    page.get_by_label("Menu").click()
    page.locator(f"#tools [data-open={name}]").click()


def delve(server, **choices):
    """Some way into the sample dungeon."""
    crawl = server.begin(dungeon="sample", **choices)
    for _ in range(4):
        view = server.view(crawl)
        if view["encounter"]:
            server.do(crawl, "end encounter peace", **QUIET)
        exits = view["place"]["exits"]
        ahead = [
            way
            for way in exits
            if way["to"] not in (None, *view["explored"]) and way["state"] in ("door", "archway", "opening")
        ]
        server.do(crawl, f"go {ahead[0]['name']}" if ahead else "go back", **QUIET)
    if server.view(crawl)["encounter"]:
        server.do(crawl, "end encounter peace", **QUIET)
    server.do(crawl, "timer ritual 5", "harm Bran 3", "search", **QUIET)
    return crawl


def winch_room(server, **choices):
    """A room with a lever that opens a door, and a hidden brick that brings two groups of monsters."""
    return server.begin(dungeon=server.add("winch.toml", WINCH_ROOM).json()["name"], **choices)
