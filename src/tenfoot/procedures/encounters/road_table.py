"""The stock table for the road. It is here and not in a ruleset's file, so that every stored crawl has it."""

from tenfoot.model.tables import Row, Table

ROAD = "road"
"""The place that a table can be chosen for, and the name under which a ruleset may have its own."""

# Players read `doing`, so it never names the creature.
STOCK_ROAD_TABLE = Table(
    "d12",
    (
        Row(1, 2, monster="bandit", number="1d4+1", doing="a tree being dragged across the track"),
        Row(3, 3, monster="wolf", number="1d3", doing="something keeping pace behind the hedge"),
        Row(4, 5, monster="pilgrim", number="1d6", doing="a walking song, slowed by blisters"),
        Row(6, 6, monster="guard", number="1d4", doing="a toll being counted, and counted again"),
        Row(7, 7, monster="goblin", number="1d6", doing="a stolen goat being argued with"),
        Row(8, 8, monster="stirge", number="1d3", doing="a thin whine above the reeds"),
        Row(9, 9, monster="bear", number="1", doing="a rotten log being torn open"),
        Row(10, 10, "A carter with a split wheel trades the local news for a hand with it.", event=True),
        Row(11, 11, "The ford is high, and everything that is not wrapped comes out wet.", event=True),
        Row(12, 12, "A camp has been left in a hurry, with the pot still warm.", event=True),
    ),
    "On the road",
)
