"""With no map, a tap does not work over all the rooms behind the party."""

import random

import pytest

from tenfoot import Crawl
from tenfoot.crawl import locked_game
from tenfoot.engine import rehearsal
from tenfoot.maps import layout
from tenfoot.maps.chart import Doorway, FloorPlan, Shape
from tenfoot.model.viewer import REFEREE
from tenfoot.views.offers import offers_of

SIDES = ["north", "east", "south", "west", "northeast", "up", ""]


def growing(seed, rooms, *, branching):
    """A plan after each new room. Most join the last, and some an earlier one, two, or none."""
    chance, doorways, links = random.Random(seed), [], []
    for new in range(rooms):
        doorways.append([])
        joins = chance.choices([0, 1, 2], [1, 12, 1])[0] if branching else 1
        for _ in range(joins if new else 0):
            old = chance.randrange(new) if branching and chance.random() < 0.15 else new - 1
            links.append(((old, len(doorways[old])), (new, len(doorways[new]))))
            for room in (old, new):
                doorways[room].append(Doorway(chance.choice(SIDES)))
        yield FloorPlan(tuple(Shape((), (3, 3), False, tuple(some)) for some in doorways), tuple(links), seed == 1)


@pytest.mark.parametrize("seed", range(3))
def test_a_diagram_that_is_taken_up_where_it_was_left_is_the_same_as_one_laid_out_whole(seed, monkeypatch):
    monkeypatch.setattr(layout, "_STAGE", 3)
    for plan in growing(seed, 24, branching=True):
        assert layout.lay_out(plan) == layout._Draft(plan).with_rooms_placed().finish()


def test_a_new_room_has_only_the_last_few_placed_again(monkeypatch):
    *_, before, after = growing(0, 150, branching=False)
    layout.lay_out(before)
    placed, place = [], layout._Draft._place
    monkeypatch.setattr(layout._Draft, "_place", lambda draft, at: placed.append(at) or place(draft, at))
    layout.lay_out(after)
    assert placed == list(range(144, 150))


def test_a_very_long_way_out_is_rehearsed_only_so_far(monkeypatch):
    crawl = Crawl.new("old-school", seed=1)
    for _ in range(12):
        crawl.do("go north", rolls={"encounter": 6})

    def cost():
        with locked_game(crawl) as game:
            offers = offers_of(game.situation(REFEREE), crawl.view())
        return next(offer.cost for offer in offers if offer.label == "Head for the way out")

    whole = cost()
    monkeypatch.setattr(rehearsal, "MOST_ROOMS", 9)
    assert (whole, cost()) == ("1080 ft, 6 turns", "over 4 turns")
