"""Rooms that are placed on a picture, and keys that have no picture, as each audience sees them."""

import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from support.adventure import edit
from support.pictured import QUIET, rectangle

from tenfoot import Crawl, maps
from tenfoot.crawl import locked_game
from tenfoot.maps.chart_cache import ChartCache
from tenfoot.maps.floors import bounds_of, cells_of
from tenfoot.maps.layout import lay_out
from tenfoot.model.edits import AddPart, PlaceRoom, RenumberRoom, SetPicture
from tenfoot.model.pictures import MapPicture
from tenfoot.model.viewer import PLAYERS, REFEREE
from tenfoot.prep.handouts import map_svg

PICTURE = MapPicture("map.png", 1000, 800, feet=1000, for_players="map.png")
"""A pixel is a foot."""


@pytest.fixture
def keyed(tmp_path):
    def begin(rooms, *places, picture=PICTURE):
        key = "partial = true\n" + "".join(f'[[room]]\nid = "{nth}"\n' for nth in range(1, rooms + 1))
        (tmp_path / "key.toml").write_text(key)
        crawl = Crawl.new(dungeon=tmp_path / "key.toml", party="none", seed=1)
        if places:
            spots = ({"outline" if len(place) > 2 else "pin": place} for place in places)
            edit(crawl, SetPicture(1, picture), *(PlaceRoom(str(n), 1, **spot) for n, spot in enumerate(spots, 1)))
        return crawl

    return begin


def walk(crawl, *rooms):
    for room in rooms:
        crawl.do(f"go {room}", rolls=QUIET)
        while crawl.view().room != str(room):
            crawl.do(f"go {room}", rolls=QUIET)


def drawn(crawl, viewer):
    with locked_game(crawl) as game:
        return maps.draw(game, viewer)


def laid_out(crawl, viewer):
    with locked_game(crawl) as game:
        chart = ChartCache(game.atlas, viewer).chart(game.state)
    layout = lay_out(chart.plan)
    return dict(zip((place.key for place in chart.places), layout.floors, strict=True)), layout


@pytest.mark.parametrize("rooms", [20, 300])
def test_a_key_with_no_exits_is_drawn_in_rows_in_its_own_order(keyed, rooms):
    floors, _ = laid_out(keyed(rooms), REFEREE)
    in_reading_order = sorted(floors, key=lambda room: bounds_of(floors[room])[1::-1])
    assert in_reading_order == [str(nth) for nth in range(1, rooms + 1)]
    assert len({floor[0][0] for floor in floors.values()}) == 5


def test_rooms_leave_the_rows_for_a_diagram_as_they_are_walked_and_then_stay_put(keyed):
    crawl, before = keyed(20), {}
    for room in (17, 3, 10, 2):
        walk(crawl, room)
        floors, layout = laid_out(crawl, REFEREE)
        assert before.items() <= floors.items()
        before |= {one: floors[one] for one in ("1", str(room))}
    assert max(map(len, layout.courses.values())) <= 3
    assert max(floor[0][1] for floor in before.values()) < floors["4"][0][1]


def test_the_referee_has_the_picture_with_a_mark_for_each_placed_room_and_each_exit(keyed):
    crawl = keyed(3, rectangle(100, 100, 140, 130), (200, 115))
    edit(crawl, AddPart(("passage",), {"from": "1", "to": "2", "locked": True}), RenumberRoom("2", "2a"))
    drawing = drawn(crawl, REFEREE)
    assert 'href="pictures/map.png"' in drawing.ground
    assert set(re.findall(r'data-room="(.*?)"', drawing.marks)) == {"1", "2"}
    assert ">2a</text>" in drawing.marks
    assert '<path data-exit="east" d="M170 115h0"><title>East: locked door' in drawing.marks
    assert drawing.focus == (120, 115)


def test_turning_and_cropping_move_the_marks_with_the_picture(keyed):
    picture = MapPicture("map.png", 1000, 800, turn=90, crop=(400, 50, 300, 200), feet=1000)
    drawing = drawn(keyed(1, (100, 200), picture=picture), REFEREE)
    assert (drawing.box, drawing.focus) == ((400, 50, 300, 200), (600, 100))


@pytest.mark.parametrize("role", ["referee", "player"])
def test_a_downloaded_map_needs_no_other_file(keyed, role):
    svg = map_svg(keyed(2, rectangle(100, 100, 140, 130), (200, 115)), role)
    links = [element.get("href") for element in ElementTree.fromstring(svg).iter() if element.get("href")]
    assert {link[0] for link in links} == {"#"}


def test_players_see_a_wall_with_one_gap_between_traced_rooms_that_touch(keyed):
    plain = MapPicture("map.png", 1000, 800, feet=1000)
    crawl = keyed(2, rectangle(100, 100, 140, 130), rectangle(140, 60, 180, 130), picture=plain)
    walk(crawl, 2)
    assert 'class="m-partition" d="M40 0v10M40 20v10"' in drawn(crawl, PLAYERS).ground


def test_players_rooms_lie_as_on_the_picture_and_never_overlap(keyed):
    overlapping, within, far = (
        rectangle(130, 100, 200, 190),
        rectangle(160, 140, 180, 160),
        rectangle(900, 700, 950, 750),
    )
    crawl = keyed(7, rectangle(100, 100, 150, 130), overlapping, within, (115, 300), (120, 305), far)
    walk(crawl, 2, 3, 4, 5, 6, 7)
    floors, layout = laid_out(crawl, PLAYERS)
    assert all(cells_of(one).isdisjoint(cells_of(other)) for one, other in combinations(floors.values(), 2))
    assert [bounds_of(floors[room]) for room in "ACFH"] == [(0, 0, 5, 3), (6, 4, 2, 2), (0, 19, 3, 3), (80, 60, 5, 5)]
    assert len(layout.courses) == 6


def test_players_map_is_the_same_wherever_the_rooms_lie_on_whatever_picture(keyed):
    drawings = []
    for picture, x, y in ((PICTURE, 0, 0), (MapPicture("b.png", 2000, 900, feet=2000, for_players="c.png"), 700, 250)):
        crawl = keyed(3, (x + 55, y + 55), rectangle(x + 103, y + 41, x + 148, y + 77), (x, 9), picture=picture)
        walk(crawl, 2)
        drawings.append(drawn(crawl, PLAYERS))
    assert drawings[0] == drawings[1]
    assert re.findall(r'href="pieces/(\w+)', drawings[0].ground) == ["B"]
