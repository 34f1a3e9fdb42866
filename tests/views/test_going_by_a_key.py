"""Going to a room of a book's key, where a door joins two rooms that the party reached by another way."""

from support.scripted import Scripted

from tenfoot.maps.chart_cache import ChartCache
from tenfoot.model.viewer import PLAYERS, REFEREE
from tenfoot.views.offers.going import ways_to

RING = """
start = "1"
partial = true
room = [{ id = "1" }, { id = "2" }, { id = "3" }]
passage = [
  { from = "1", to = "2", side = "north", kind = "opening", feet = 100 },
  { from = "2", to = "3", side = "east", kind = "opening", feet = 100 },
  { from = "1", to = "3", side = "east", stuck = false },
]
"""


def test_the_door_is_offered_before_the_way_round_and_its_length_is_a_guess():
    table = Scripted("classic", dungeon=RING)
    table.do("go 2", "go 3", "go 2", "go 1")
    offers = ways_to(table.crawl._game.situation(REFEREE), "3")
    assert [(one.label, one.line, one.cost.split(",")[0]) for one in offers] == [
        ("Go there", "go east", "30 ft (a guess)"),
        ("The way round", "go 3", "200 ft"),
    ]


def test_players_see_one_door_once_they_have_seen_both_its_rooms():
    def joins():
        return len(cache.chart(table.crawl._game.state).plan.links)

    table = Scripted("classic", dungeon=RING)
    cache = ChartCache(table.crawl._game.atlas, PLAYERS)
    table.do("go 2")
    assert joins() == 1
    table.do("go 3")
    assert joins() == 3
