"""The editor's map pane, by its own controls."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect
from support import ROOT
from support.adventure import KEY
from support.pictured import painted, rectangle
from support.pictures_made import png, saved
from support.serving import Server
from support.tracing import Hand

ABBEY = ROOT / "tests/formats/adventures/written/salt-abbey/salt-abbey.pdf"
AUDIT = (ROOT / "tests/web/audit.js").read_text(encoding="utf-8")


@pytest.fixture
def own_server(tmp_path):
    """So that other tests' start pages have no library."""
    with Server(tmp_path / "data") as running:
        yield running
    assert "Traceback" not in running.errors, running.errors


def cellars(server):
    """The address of the editor, for a crawl with no picture."""
    return server.begin(dungeon=server.add("cellars.toml", KEY).json()["name"]) + "edit/"


def as_saved(server, editor, page):
    """The dungeon, once the pane's edits have all been answered."""
    page.evaluate("import('/static/editor/state.js').then(({ inTurn }) => inTurn(async () => {}))")
    return server.http.get(editor + "state").json()["dungeon"]


def file_of(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def near(points, wanted, within=2):
    return all(abs(a - b) <= within for pair in zip(points, wanted, strict=True) for a, b in zip(*pair, strict=True))


def test_a_level_is_described_with_its_rooms_and_ways_in_tenfoots_own_drawing(server):
    editor = server.begin(dungeon="sample") + "edit/"
    sheet, dungeon = server.http.get(editor + "map?level=2").json(), server.http.get(editor + "state").json()["dungeon"]
    below = {room["id"] for room in dungeon["room"] if room.get("level") == 2}
    assert {room["id"] for room in sheet["rooms"] if room["drawn"]} == below
    assert sorted(way["id"] for way in sheet["ways"]) == sorted(
        way["id"] for way in dungeon["passage"] if below & {way["from"], way["to"]}
    )
    assert server.http.get(editor + "map", params={"room": min(below)}).json() == sheet


def test_a_file_that_is_no_picture_and_a_page_that_is_not_open_are_refused(server):
    editor = cellars(server)
    answer = server.http.post(editor + "pictures?name=notes.png", content=b"Two goblins.")
    assert answer.json()["error"].startswith("notes.png: it is not a PNG")
    assert server.http.post(editor + "pdfs").json()["pages"] == 0
    assert "Choose its PDF again" in server.http.post(editor + "pdfs/gone?page=1").json()["error"]


@pytest.mark.trial
@pytest.mark.parametrize("touch", [False, True])
def test_rooms_are_placed_joined_and_moved_faster_than_the_server_answers(server, visit, touch):
    editor = cellars(server)
    page = visit(editor + "?pane=map")
    hand, prompt = Hand(page, touch=touch), page.locator("[data-prompt]")
    hand.press("Choose a picture…")
    hand.choose_files("Choose a file", file_of("map.png", saved(painted())))
    page.locator(".m-picture").wait_for()
    hand.press("Rooms")
    expect(prompt).to_contain_text("Room 1, Trapped Stair")
    before = hand.on_screen((0, 0))
    hand.pinch((200, 150), 0.8) if touch else hand.press("Zoom out")
    view = hand.on_screen((0, 0))
    assert view != before

    held = []
    page.route("**/edits", lambda route: held.append(route))
    hand.drag((40, 40), (120, 100))
    hand.press("Skip")
    hand.tap((80, 230))
    hand.press("Corners")
    hand.tap((200, 40), (300, 40), (300, 140), (200, 40))
    expect(prompt).to_contain_text("Every room of this level has its place")
    hand.drag((80, 70), (270, 70))
    hand.press("Locked")
    hand.press("Doors")
    hand.drag((80, 70), (80, 230))
    hand.press("Remove")
    hand.drag((80, 230), (10, 230))
    hand.press("Outside")
    hand.press("Move")
    hand.tap((80, 70))
    hand.drag((120, 100), (150, 120))
    held[0].continue_()
    page.unroute("**/edits")

    dungeon = as_saved(server, editor, page)
    one, two, three, _ = dungeon["room"]
    assert near(sorted(one["outline"]), sorted(rectangle(40, 40, 150, 120)))
    assert near([*two["outline"], three["pin"]], [(200, 40), (300, 40), (300, 140), (80, 230)])
    ways = [(way["from"], way["to"], way["side"], way.get("locked")) for way in dungeon["passage"]]
    assert ways == [("1", "2", "east", True), ("3", "outside", "west", None)]
    assert hand.on_screen((0, 0)) == view
    hand.press("Take it off the picture")
    assert "outline" not in as_saved(server, editor, page)["room"][0]
    hand.press("Rooms")
    hand.drag((40, 40), (120, 100))
    expect(prompt).to_contain_text("Every room")
    hand.press("Undo")
    expect(prompt).to_contain_text("Room 1, Trapped Stair")
    assert page.evaluate(AUDIT, 36) == []


@pytest.mark.trial
def test_one_page_of_the_pdf_serves_two_levels_and_players_get_a_copy(own_server, visit):
    server = own_server
    kept = server.http.post(server.referee + "api/dungeons?name=abbey.pdf", content=ABBEY.read_bytes()).json()
    editor = urljoin(server.referee, kept["url"])
    page = visit(editor + "?pane=map")
    hand = Hand(page)
    hand.press("Choose a picture…")
    hand.choose_files("Choose a file", file_of("map.png", b"Two goblins."))
    expect(page.locator("#choose-picture [role=alert]")).to_contain_text("map.png: it is not a PNG")
    hand.choose_files("Choose a file", ABBEY)
    page.wait_for_function("() => document.querySelector('[data-pages] img')?.naturalWidth")
    hand.press("Page 1")
    hand.press("Crop")
    hand.drag((100, 200), (900, 700))
    hand.press("Turn")
    hand.press("Straighten")
    page.get_by_role("slider").press("ArrowRight")
    hand.press("Done")
    page.get_by_role("combobox", name="Level", exact=True).select_option(label="Add a level")
    hand.press("Choose a picture…")
    page.get_by_role("button", name="Page 1", exact=True).wait_for()
    hand.press("As level 1")
    hand.press("Players get…")
    page.get_by_role("button", name="Pieces of a players’ copy").click()
    hand.choose_files("Choose a file", file_of("copy.png", png()))
    expect(page.locator("#toast")).to_contain_text("not the same shape")

    first, *_, last = (level.get("picture") for level in as_saved(server, editor, page)["level"])
    assert (first["turn"], last["turn"], last["file"]) == (91, 91, first["file"])
    assert near([first["crop"][2:]], [(500, 800)], within=10)
    assert "crop" not in last
    assert server.http.get(f"{editor}pictures/{last['for_players']}").content.startswith(b"\x89PNG")
    hand.press("Replace…")
    hand.press("Remove the picture")
    assert "picture" not in as_saved(server, editor, page)["level"][-1]


@pytest.mark.trial
def test_with_no_picture_a_tap_chooses_a_room_and_a_drag_makes_a_door(server, visit):
    editor = cellars(server)
    page = visit(editor + "?pane=map")
    page.locator(".worksheet .m-floor").first.wait_for()
    rooms = server.http.get(editor + "map").json()["rooms"]
    middles = {room["id"]: (room["drawn"][0][0] + 20, room["drawn"][0][1] + 15) for room in rooms if room["drawn"]}
    hand = Hand(page)
    hand.tap(middles["3"])
    assert page.evaluate("import('/static/editor/state.js').then(({ chosenRoom }) => chosenRoom())") == "3"
    hand.drag(middles["3"], middles["2"])
    hand.press("Secret")
    (way,) = as_saved(server, editor, page)["passage"]
    assert (way["from"], way["to"], way["secret"]) == ("3", "2", True)
