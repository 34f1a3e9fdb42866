"""The steps of each page of the guide. Each begins with an empty data folder."""

from support.guide.reader import LAPTOP, PHONE
from support.guide.tomb import on_the_page, tomb_as_pdf, traced_tomb
from support.pictured import QUIET
from support.scenes.starting import damaged_in_the_list

TASKS = {}
TABLET = 560, 680
# The tomb has no hidden monster or trap at its start, and no door that is shorter than the way that the party knows.
RING = """
start = "1"
partial = true
room = [
  { id = "1", occupants = { monster = "ghoul", number = 1, hidden = true }, trap = [{ name = "pit", stock = "pit" }] },
  { id = "2" },
  { id = "3", heading = "Larder" },
]
passage = [
  { from = "1", to = "2", side = "north", kind = "opening", feet = 100 },
  { from = "2", to = "3", side = "east", kind = "opening", feet = 100 },
  { from = "1", to = "3", side = "east", stuck = false },
]
"""
SHRINE = """
[[room]]
id = "1"
occupants = { monster = "orc", number = 1, temper = "hostile", wants = "It will trade the idol for a song." }
item = [{ name = "idol", value = 500, prize = true }]
"""


def task(page):
    return lambda steps: TASKS.setdefault(page, steps)


def in_the_tomb(server):
    """A ready-made party, three rooms in."""
    crawl = traced_tomb(server)
    server.do(crawl, "go 2", "go 5", "end encounter peace", "go 6", **QUIET)
    return crawl


def in_the_shrine(server, **choices):
    """With a prize, and a guardian who wants something for it."""
    return server.begin(dungeon=server.add("shrine.toml", SHRINE).json()["name"], rules="classic", seed=1, **choices)


@task("start.md")
def start(reader):
    reader.open(reader.server.referee)
    reader.picture("places", ".choices")
    reader.tap("The sample dungeon")
    reader.look(until="Exits")
    reader.open(reader.page.url, LAPTOP)
    crawl = reader.server.begin()
    reader.server.do(crawl, "wait 3", **QUIET)
    reader.open(crawl)
    reader.picture("clock", ".clock", "[data-part=strip]")
    reader.open(reader.server.referee)


@task("paper-book.md")
def paper_book(reader):
    server = reader.server
    reader.open(server.referee, LAPTOP)
    reader.tap("From your book", "Menu", "Carry on from your phone")
    crawl = server.begin(party="none", display_name="Friday night")
    server.do(crawl, "wait 3", **QUIET)
    reader.open(crawl, (PHONE[0], 620))
    reader.picture("paper-book")
    reader.glance_at("Door", "Room", "Treasure", "Light and timers")
    reader.tap("Room")
    reader.write("Its number or name in the book", "1 Entry")
    reader.tap("Name it")
    reader.glance_at("Room")
    reader.page.set_viewport_size({"width": PHONE[0], "height": 900})
    reader.tap("Monsters")
    reader.write("What is met", "3 goblins")
    reader.tap("Begin the encounter")
    reader.picture(
        "encounter", ".alerts :text-is('Encounter')", "button:has-text('Settled')", "button:has-text('Won on')"
    )
    reader.glance_at("Other ways")
    reader.tap("Won on paper")


def drop_the_pdf(reader, size):
    reader.open(reader.server.referee, size)
    reader.choose_file("Choose files", tomb_as_pdf(reader.browser))
    reader.look(until="Read again")


@task("pdf.md")
def pdf(reader):
    drop_the_pdf(reader, PHONE)
    reader.picture("imported", "dialog[open] header", "dialog[open] .controls")
    reader.tap("Play", "Enter a room", "Candle Store")
    reader.picture("key", "dialog[open]")
    reader.tap("Go there", "More actions", "Tell the players", "Close", "Menu")
    server = reader.server
    crawl = server.begin(dungeon=server.add("ring.toml", RING).json()["name"], rules="classic")
    server.do(crawl, "go 2", "go 3", "go 2", "go 1", **QUIET | {"trigger": 6})
    reader.open(crawl, LAPTOP)
    reader.glance_at("Pit")
    reader.tap("Enter a room", "Larder")
    reader.open(crawl + "edit/?room=1", LAPTOP)
    reader.tap("ghoul")


@task("map.md")
def pinning(reader):
    drop_the_pdf(reader, TABLET)
    page = reader.page
    reader.tap("Play", "Menu", "Edit the dungeon and its map", "Map", "Choose a picture", "Page 3")
    reader.look(until="north is up")
    reader.tap("Crop")
    sheet = page.locator(".worksheet image").first

    def point(x, y):
        box, (across, down) = sheet.bounding_box(), on_the_page(x, y)
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    page.mouse.move(*point(0.5, 0.2))
    page.mouse.down()
    page.mouse.move(*point(26.5, 20.8), steps=3)
    page.mouse.up()
    reader.look(until="Straighten")
    reader.tap("Rooms")
    for room, place in enumerate([(13, 17.8), (13, 13.5), (6, 15.5), (5, 10.5)], start=2):
        page.mouse.click(*point(*place))
        page.locator("[data-prompt]").get_by_text(str(room)).first.wait_for()
    reader.picture("pinning", ".tracing")
    reader.open(page.url.partition("?")[0] + "?room=4", TABLET)
    reader.picture("entry")
    reader.open(reader.page.url, LAPTOP)
    reader.tap("Back to the table")


@task("phones.md")
def phones(reader):
    crawl = in_the_tomb(reader.server)
    reader.open(crawl, LAPTOP)
    reader.tap("Referee", "Tell the players")
    reader.open(crawl)
    reader.tap("Menu", "Players’ screens")
    reader.picture("let-in", "dialog[open] header", "[data-let-in]")
    reader.tap("Let phones in")
    reader.look(until="Shut phones out")
    reader.tap("Shut phones out")
    reader.open(reader.server.players, (900, 480))
    reader.tap("Show the whole map")
    reader.picture("tv")


@task("town.md")
def town(reader):
    crawl = in_the_tomb(reader.server)
    reader.server.do(crawl, "go 2", "go 3", "end encounter won", **QUIET)
    reader.server.do(crawl, "take 240 gp and a chalice worth 120", "harm Bran 4")
    reader.open(crawl, (PHONE[0], 900))
    reader.glance_at("More actions")
    reader.tap("Referee", "Put the party outside")
    reader.picture("town", ".outside :text('In town')", ".outside button:has-text('Other dungeons')")
    reader.server.do(crawl, "sell")
    reader.look(until="Share out")
    reader.tap("Share out", "A week in town")
    reader.server.do(crawl, "town 7 days", restock=1)
    reader.look(until="Restocking proposed")
    reader.glance_at("Other dungeons")
    reader.tap("Menu", "End the session")
    reader.look(until="Loose ends")
    reader.picture("recap", ".recap-card")
    crawl = in_the_shrine(reader.server)
    reader.server.do(crawl, "end encounter won", "take idol", "leave", **QUIET)
    reader.open(crawl, LAPTOP)


def take_seat(reader, name, action):
    reader.open(reader.server.players)
    reader.tap("Take a seat", name, action)


@task("seats.md")
def seats(reader):
    crawl = in_the_tomb(reader.server)
    laptop = reader.open(crawl, LAPTOP)
    reader.tap("Party")
    reader.glance_at("Add a character")
    take_seat(reader, "Ada", "Search room")
    take_seat(reader, "Bran", "Keep watch")
    reader.page = laptop
    reader.picture("declarations", ".declarations")
    reader.open(crawl, TABLET)
    reader.tap("Menu", "Players’ screens")
    reader.page.get_by_placeholder("For Ada alone").fill("You smell smoke")
    reader.picture("whisper", "[data-part=seats]")
    reader.tap("Whisper")


@task("players.md")
def players(reader):
    """In a bare room, so that the picture gives away nothing of any dungeon."""
    reader.open(crawl := reader.server.begin())
    take_seat(reader, "Ada", "Search room")
    reader.picture("seat", "[data-part=own_turn]", ".tabs")
    reader.server.do(crawl, "whisper Ada You smell smoke")
    reader.page.get_by_label("A whisper").wait_for()
    reader.look()
    reader.tap("Dismiss")


@task("solo.md")
def solo(reader):
    server = reader.server
    reader.open(server.referee)
    reader.open(server.begin(dungeon="generated", solo=True, seed=3, party="none"))
    crawl = server.begin(dungeon="generated", solo=True, seed=3)
    reader.open(crawl)
    reader.picture("solo")
    reader.glance_at("Ask", "Menu")
    server.do(crawl.removesuffix("solo/"), "encounter 2 goblins", reaction=9, surprise=6)
    reader.open(crawl, LAPTOP)
    crawl = in_the_shrine(server, solo=True)
    server.do(crawl, "give Bran leather armour", "talk")
    reader.open(crawl, LAPTOP)
    reader.tap("Party")
    reader.unfold("Bran")


@task("house-rule.md")
def house_rule(reader):
    reader.open(reader.server.referee)
    reader.open(reader.server.begin())
    reader.tap("Menu", "The rules, and house rules")
    reader.unfold("Light")
    reader.write("How long a torch burns", "3")
    reader.page.keyboard.press("Enter")
    reader.look(until="Keep these rules")
    reader.picture("house-rule", "[data-part=settings] > *")
    reader.write("Delves under each", "200")
    reader.tap("Run the playtest")
    reader.look(until="Read the report")
    reader.page.set_viewport_size({"width": PHONE[0], "height": 1400})
    reader.picture("playtest", ".report[open]")
    reader.tap("Find a setting")


@task("trouble.md")
def trouble(reader):
    server = reader.server
    server.begin()
    reader.open(server.referee)
    reader.tap("Rename, copy or delete", "Delete")
    reader.page.locator("#bin summary").click()
    reader.look()
    damaged_in_the_list(server, reader.page)
    reader.look()
