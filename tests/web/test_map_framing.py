"""What part of the map a screen shows."""

import pytest

# Room 1 is at the top left of a level that is too big to be shown whole.
CORNER = """
start = "1"
room = [
    { id = "1", floor = [[0, 0, 3, 3]] },
    { id = "2", floor = [[90, 90, 3, 3]] },
    { id = "3", floor = [[20, 20, 3, 3]], level = 2 },
]
"""


@pytest.mark.trial
def test_the_buttons_of_the_levels_do_not_cover_the_partys_room(server, visit):
    page = visit(server.begin(dungeon=server.add("corner.toml", CORNER).json()["name"], rules="minimal"))
    page.wait_for_function("() => document.querySelector('.map svg').hasAttribute('viewBox')")
    room = page.locator(".map [data-room='1']").first.bounding_box()
    buttons = page.locator(".levels").bounding_box()
    assert room["x"] >= buttons["x"] + buttons["width"]
