"""A published map is imported, turned, traced and played on, by visible controls alone."""

from math import dist

import pytest
from playwright.sync_api import expect
from support import SHARED, needs_shared
from support.browsing import BETWEEN_TAPS, at_turn, tap, tap_map
from support.serving import Server
from support.tracing import Hand

CAVES = SHARED / "samples/adventures/chaotic-caves"
GIVEN_HEIGHT = 1651

# In pixels of the caves' map once it is upright: two corners of a rectangle, or all of them.
CAVE_ROOMS = {
    "1": [(1286, 440), (1363, 465)],
    "2": [(1378, 288), (1425, 364)],
    "3": [(1302, 178), (1348, 184), (1348, 164), (1377, 164), (1377, 255), (1333, 255), (1302, 238)],
    "4": [(1232, 318), (1299, 349)],
    "5": [(1240, 364), (1272, 394)],
    "6": [(1101, 364), (1177, 425)],
    "7": [(1136, 165), (1193, 225)],
    "8": [(1212, 167), (1285, 196)],
    "9": [(1025, 211), (1102, 242)],
    "10": [(1025, 272), (1102, 333)],
}
CAVE_WAYS = [
    ("1", "2", "Opening"), ("2", "3", "Opening"), ("3", "8", "Opening"), ("8", "7", "Opening"), ("1", "4", ""),
    ("4", "5", ""), ("4", "7", "Opening"), ("7", "6", ""), ("7", "9", "Locked"), ("9", "10", "Opening"),
]  # fmt: skip


def middle(room):
    xs, ys = zip(*CAVE_ROOMS[room], strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def trace_the_caves(hand):
    hand.choose_files("Choose files", [CAVES / "chaotic-caves.txt", CAVES / "0038.png"])
    hand.press("Edit", "link")
    hand.page.wait_for_url("**/d/**")
    hand.press("Map")
    hand.press("Turn")
    hand.press("Crop")
    hand.drag((210, 148), (1440, 1010))
    hand.drag_to_the_middle((1225, 330))
    hand.press("Zoom in")
    hand.press("Zoom in")
    hand.press("Scale")
    hand.drag((1025, 272), (1178, 272))
    hand.press("Set the scale")
    hand.press("Rooms")
    hand.press("Corners")
    for room, corners in CAVE_ROOMS.items():
        expect(hand.page.locator("[data-prompt]")).to_contain_text(f"Room {room},")
        hand.drag(*corners) if len(corners) == 2 else hand.tap(*corners, corners[0])
    hand.press("Doors")
    for start, end, kind in CAVE_WAYS:
        hand.drag(middle(start), middle(end))
        if kind:
            hand.press(kind)
    hand.drag(middle("1"), (1325, 505))
    hand.press("Outside")


def play(server, page, route, turns):
    """The dice are not seeded, so the referee does whatever the screen calls for."""
    while (view := server.view(page.url))["turn"] < turns or route:
        at_turn(view["turn"], page)
        if route and view["room"] == route[0]:
            route = route[1:]
        elif view["encounter"]:
            tap(page, "end encounter")
        elif not view["lights"] and route:
            tap(page, "light torch")
        elif route:
            page.get_by_role("button", name="Find the party").click()
            page.wait_for_timeout(BETWEEN_TAPS)
            tap_map(page, f'[data-room="{route[0]}"]')
            tap(page, page.locator("#key[open]").get_by_role("button", name="Go there"))
        else:
            tap(page, "wait")
    return view["turn"]


@needs_shared
@pytest.mark.trial
def test_the_chaotic_caves_are_traced_in_under_80_gestures_and_played_with_a_player_watching(visit, tmp_path):
    with Server(tmp_path / "data") as server:
        referee = visit(server.referee)
        hand = Hand(referee)
        trace_the_caves(hand)
        hand.press("Play")
        hand.press("Begin")
        referee.wait_for_url("**/c/**")
        assert hand.gestures < 80

        dungeon = server.http.get(referee.url + "edit/state").json()["dungeon"]
        picture, rooms = dungeon["level"][0]["picture"], {room["id"]: room for room in dungeon["room"]}
        assert (picture["turn"], picture["feet"]) == (90, pytest.approx(834, rel=0.02))
        for room, corners in CAVE_ROOMS.items():
            upright = [(GIVEN_HEIGHT - y, x) for x, y in rooms[room]["outline"]]
            assert all(min(dist(corner, other) for other in upright) < 3 for corner in corners), room
        joined = [(way["from"], way["to"]) for way in dungeon["passage"]]
        assert joined == [*(way[:2] for way in CAVE_WAYS), ("1", "outside")]

        player, fetched = visit(), []
        player.on("response", lambda answer: fetched.append(answer))
        player.goto(server.players)
        referee.bring_to_front()
        at_turn(play(server, referee, ["2", "3", "8", "7"], turns=20), referee, player)
        expect(referee.locator(".m-picture")).to_be_visible()
        expect(player.locator(".map [data-part=ground] [data-room]")).to_have_count(5)
        assert picture["file"][:8] not in player.content()
        assert {answer.headers["content-type"] for answer in fetched}.isdisjoint({"image/png", "image/jpeg"})
        assert server.http.get(f"{server.players}pictures/{picture['file']}").status_code == 404
    assert "Traceback" not in server.errors
