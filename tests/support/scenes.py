"""Every state of the web table. Each scene brings a page to its state."""

from support import OWN_RULES
from support.adventure import KEY
from support.browsing import tap_map
from support.campaigns import CRYPT
from support.seats import seat_link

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


def tool(page, name):
    page.get_by_label("Menu").click()
    page.locator(f"#tools [data-open={name}]").click()


@scene
def start(server, page):
    page.goto(server.referee)


@scene
def waiting(server, page):
    page.goto(server.players)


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
def hindered(server, page):
    """Bran could die of forcing a door, and the party came back too fast to search the walls."""
    crawl = server.begin(dungeon="sample")
    server.do(crawl, "go north", "go back", "set Bran hp 1", **QUIET)
    page.goto(crawl)


@scene
def withdrawing(server, page):
    crawl = server.begin(rules="dan-rulez", dungeon="sample")
    server.do(crawl, "encounter 9 goblins", "fight", "Ada: withdraw")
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
def encounter(server, page):
    crawl = delve(server)
    server.do(crawl, "encounter 3 goblins", reaction=4)
    page.goto(crawl)


@scene
def book_fight(server, page):
    crawl = server.begin(rules="classic", party="none")
    server.do(crawl, "encounter 3 ghouls and 1 troll", "harm ghoul 2 3", reaction=4)
    page.goto(crawl)


@scene
def stat_blocks(server, page):
    crawl = delve(server)
    heron = "AC 4 [15], HD 3*, hp 14, Att 2 × claw (1d4), 1 × beak (1d8 + poison), MV 150' (50'), ML 9"
    server.do(crawl, f"encounter 3 skeletons led by Old Tock and 1 heron ({heron}) faction Marsh Folk", reaction=4)
    page.goto(crawl)


@scene
def fight(server, page):
    crawl = delve(server, rules="brighter-worlds")
    server.do(crawl, "encounter 4 goblins", "fight", reaction=8)
    page.goto(crawl)


@scene
def lever(server, page):
    crawl = winch_room(server)
    server.do(crawl, "use lever")
    page.goto(crawl)


@scene
def mixed(server, page):
    crawl = winch_room(server)
    server.do(crawl, "reveal brick", "use brick", "harm goblin 1 1", reaction=4)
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
def sheet(server, page):
    page.goto(delve(server))
    tab(page, "party")
    page.locator(".card summary").first.click()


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
def sharing(server, page):
    page.goto(delve(server))
    tool(page, "sharing")


@scene
def pasting(server, page):
    page.goto(server.begin(rules="classic", party="none"))
    tool(page, "paste")
    page.locator("#paste textarea").fill("d6 Wanderers\n1-2 2d4 goblins\n3-4 Giant rat (1d6)\n6 A door slams, far off")
    page.locator(".reading").wait_for()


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


@scene
def wiped(server, page):
    crawl = delve(server)
    server.do(crawl, "harm all 50")
    page.goto(crawl)


@scene
def players(server, page):
    server.do(delve(server), "set light.shown vague")
    page.goto(server.players)


@scene
def rolling(server, page):
    crawl = delve(server)
    server.do(crawl, "dice players", "encounter 2 ghouls", "Ada: test strength", reaction=4)
    page.goto(server.players)


@scene
def faces(server, page):
    crawl = server.begin(rules="classic", party="none", dice="all")
    server.do(crawl, "wait 2")
    page.goto(crawl)


@scene
def solo(server, page):
    page.goto(server.begin(dungeon="generated", solo=True, seed=7))


@scene
def rules(server, page):
    crawl = delve(server)
    server.do(crawl, "set light.lantern 24")
    page.goto(crawl + "rules/")
    page.locator(".section[data-key=light] > summary").click()


def kept_ruleset(server):
    text = """extends = "classic"
title = "Hungry Halls"
light.torch = 4
actions.forage = { turns = 2, check = "2-in-6", effects = [{ do = "give", gear = "1 provision" }] }
"""
    return f"{server.referee}rulesets/{server.add('hungry.toml', text).json()['name']}/"


@scene
def ruleset(server, page):
    page.goto(kept_ruleset(server))


@scene
def ruleset_action(server, page):
    page.goto(kept_ruleset(server))
    for key in ("actions", "actions.forage", "actions.forage.effects"):
        page.locator(f'details[data-key="{key}"] > summary').click()


@scene
def ruleset_effect(server, page):
    ruleset_action(server, page)
    page.get_by_role("button", name="Add an effect").click()
    page.get_by_label("Which kind").select_option("spend")
    page.locator("#new-figure").wait_for()


@scene
def ruleset_text(server, page):
    page.goto(kept_ruleset(server))
    page.get_by_role("button", name="Edit as text").click()
    page.locator("textarea").fill('extends = "classic"\n\n[light]\ntorhc = 4\nlantern = "long"\n')
    page.get_by_role("button", name="Check and save").click()
    page.get_by_text("line 4").wait_for()


@scene
def resuming(server, page):
    delve(server)
    page.goto(server.referee)


@scene
def astray(server, page):
    page.goto(server.referee + "c/no-such-crawl/")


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


@scene
def choice_of_ways(server, page):
    crawl = server.begin(rules="cairn", dungeon="sample")
    server.do(crawl, "noise", encounter=5)
    page.goto(crawl)


@scene
def deck_and_counter(server, page):
    crawl = server.begin(rules="dungeon-stack", dungeon="sample")
    server.do(crawl, "wait 3")
    page.goto(crawl)


@scene
def own_action_at_a_door(server, page):
    deck_and_counter(server, page)
    page.locator(".actions").get_by_role("button", name="East").first.click()


@scene
def counters_dialog(server, page):
    deck_and_counter(server, page)
    page.get_by_role("button", name="Light and timers").first.click()


@scene
def paces(server, page):
    crawl = server.begin(rules="hazard-die", dungeon="sample")
    server.do(crawl, "wait", encounter=2)
    page.goto(crawl)
    menu(page, "More actions")


@scene
def real_hour(server, page):
    page.goto(server.begin(rules="real-time", dungeon="sample"))


@scene
def own_actions(server, page):
    rules = server.add("own.toml", OWN_RULES.read_text(encoding="utf-8")).json()["name"]
    page.goto(server.begin(rules=rules, dungeon="sample"))


@scene
def dungeon_report(server, page):
    page.goto(server.referee + "reports/")
    page.get_by_role("link", name="The sample dungeon").click()
    page.get_by_text("It suits a party").wait_for(timeout=60_000)
    page.get_by_role("button", name="Stop here").click()
    page.get_by_role("link", name="Save").wait_for()


@scene
def kept_reports(server, page):
    dungeon_report(server, page)
    page.get_by_role("link", name="All reports").click()
    page.get_by_role("heading", name="Kept reports").wait_for()
