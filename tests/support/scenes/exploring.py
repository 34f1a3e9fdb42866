"""The referee's and the solo player's screens, in a dungeon."""

from support.browsing import tap_map
from support.scenes.common import QUIET, delve, menu, scene, tab, tool, winch_room


@scene
def exploring(server, page):
    page.goto(delve(server))


@scene
def book(server, page):
    crawl = server.begin(rules="classic", party="none")
    server.do(crawl, "go", "listen", "force", "no", "wait 2", encounter=6)
    page.goto(crawl)


@scene
def odds(server, page):
    page.goto(delve(server))
    page.get_by_label("All the odds").click()


@scene
def key(server, page):
    page.goto(server.begin(dungeon="sample"))
    page.locator(".actions").get_by_role("button", name="east").first.click()
    page.get_by_role("button", name="Read the key").click()
    page.locator("#key[open]").wait_for()


@scene
def building(server, page):
    page.goto(delve(server))
    menu(page, "Referee", "Add to the dungeon")
    page.get_by_text("A door", exact=True).click()


@scene
def hindered(server, page):
    """Bran could die of forcing a door, and the party came back too fast to search the walls."""
    crawl = server.begin(dungeon="sample")
    server.do(crawl, "go north", "go back", "set Bran hp 1", **QUIET)
    page.goto(crawl)


@scene
def won(server, page):
    room = '[[room]]\nid = "1"\nitem = [{ name = "silver clapper", prize = true }]'
    crawl = server.begin(dungeon=server.add("prize.toml", room).json()["name"], solo=True)
    server.do(crawl.removesuffix("solo/"), "take clapper", "leave")
    page.goto(crawl)


@scene
def book_room(server, page):
    book(server, page)
    menu(page, "Room")


@scene
def lights(server, page):
    page.goto(delve(server))
    page.locator(".counts").click()


@scene
def large_text(server, page):
    crawl = server.begin(rules="dan-rulez", dungeon="sample")
    server.do(crawl, "session 90 minutes")
    page.goto(crawl)
    page.evaluate("document.documentElement.style.fontSize = '200%'")


@scene
def lever(server, page):
    crawl = winch_room(server)
    server.do(crawl, "use lever")
    page.goto(crawl)


@scene
def question(server, page):
    crawl = server.begin(rules="dan-rulez", dungeon="sample")
    server.do(crawl, "session 90 minutes", "wait 6")
    page.goto(crawl)


@scene
def dark(server, page):
    crawl = delve(server, rules="classic")
    server.do(crawl, "wait 8", **QUIET)
    page.goto(crawl)


@scene
def chart(server, page):
    page.goto(delve(server))
    tab(page, "map")
    page.get_by_label("Find the party").click()
    tap_map(page, "[data-exit]")
    page.locator("#menu[open]").wait_for()


@scene
def story(server, page):
    page.goto(delve(server))
    tab(page, "story")
    page.locator(".story summary").last.click()
    page.locator(".command input").press_sequentially("se")


@scene
def together(server, page):
    page.goto(delve(server))
    menu(page, "More actions", "Share a turn")


@scene
def tools(server, page):
    page.goto(delve(server))
    page.get_by_label("Menu").click()


@scene
def pasting(server, page):
    page.goto(server.begin(rules="classic", party="none"))
    tool(page, "paste")
    page.locator("#paste textarea").fill("d6 Wanderers\n1-2 2d4 goblins\n3-4 Giant rat (1d6)\n6 A door slams, far off")
    page.locator(".reading").wait_for()


@scene
def faces(server, page):
    crawl = server.begin(rules="classic", party="none", dice="all")
    server.do(crawl, "wait 2")
    page.goto(crawl)


@scene
def solo(server, page):
    page.goto(server.begin(dungeon="generated", solo=True, seed=7))
