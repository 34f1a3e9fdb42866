"""Rooms with no floor are laid out by their compass sides, clear of each other, and stay put."""

import random
from itertools import combinations

import pytest
from support.scripted import Scripted, two_rooms

from tenfoot import Refused
from tenfoot.maps.chart_cache import ChartCache
from tenfoot.maps.floors import bounds_of, cells_of
from tenfoot.maps.layout import lay_out
from tenfoot.maps.routing import Router
from tenfoot.model.viewer import PLAYERS, REFEREE

SIDES = ["north", "east", "south", "west", "northeast", "southwest", "northwest", "southeast"]


def laid_out(table, referee):
    table.crawl.view()  # It refreshes the game.
    game = table.crawl._game
    chart = ChartCache(game.atlas, REFEREE if referee else PLAYERS).chart(game.state, 1)
    layout = lay_out(chart.plan)
    return dict(zip((place.key for place in chart.places), layout.floors, strict=True)), layout


def bearing(floor, other):
    (x, y, width, height), (left, top, across, down) = bounds_of(floor), bounds_of(other)
    northing = "north" if top + down <= y else "south" if top >= y + height else ""
    return northing + ("west" if left + across <= x else "east" if left >= x + width else "")


@pytest.mark.parametrize("side", SIDES)
def test_a_new_room_lies_the_way_that_the_party_went(side):
    table = Scripted()
    table.do(f"go {side}")
    floors, _ = laid_out(table, referee=False)
    assert bearing(floors["A"], floors["B"]) == side


def test_a_room_whose_place_is_taken_still_lies_on_its_side():
    table = Scripted()
    table.do("go north", "go east", "go south", "go west")
    floors, _ = laid_out(table, referee=False)
    assert "west" in bearing(floors["F"], floors["G"])
    assert bearing(floors["A"], floors["G"])


@pytest.mark.parametrize("seed", range(4))
def test_as_a_map_grows_no_room_moves_or_overlaps_and_no_passage_cuts_a_room(seed):
    rng, table = (
        random.Random(seed),
        Scripted(dungeon=two_rooms(here="floor = [[0, 0, 9, 2]]") if seed == 3 else None, party="none"),
    )
    if seed == 3:
        table.do("add door southwest", "open southwest", "go southwest")
    before = {True: {}, False: {}}
    for _ in range(30):
        side = rng.choice([*SIDES[:4], *SIDES, "down"])
        lines = [f"go {side}"] * 4 + ["go", "go back", f"add room {side}", f"add door {side}", "add door secret"]
        try:
            if table.view.charted:
                table.do(f"add room {side}", f"go {side}")
            table.do(rng.choice([*lines, f"add door to {rng.choice(table.view.explored)}"]))
        except Refused:
            continue
        for referee in (True, False):
            floors, layout = laid_out(table, referee)
            assert before[referee].items() <= floors.items()
            before[referee] = floors
    assert len(floors) > 6
    for referee in (True, False):
        _, layout = laid_out(table, referee)
        rooms = [cells_of(floor) for floor in layout.floors]
        assert all(one.isdisjoint(other) for one, other in combinations(rooms, 2))
        assert all(room.isdisjoint(course) for room in rooms for course in layout.courses.values())


def test_rooms_that_nothing_joins_are_drawn_apart():
    table = Scripted()
    table.do(*["add room"] * 9)
    floors, _ = laid_out(table, referee=True)
    assert len(floors) == 10
    assert all(bearing(one, other) for one, other in combinations(floors.values(), 2))


def test_a_passage_that_is_walled_in_is_still_drawn():
    router = Router()
    router.barred = {(1, 0), (-1, 0), (0, 1), (0, -1)}
    assert router.dig((0, 0), (1, 0), (5, 7)) == [(0, 0), (5, 0), (5, 7)]
