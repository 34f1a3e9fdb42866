"""The referee reads a room's key before the party enters."""

import pytest
from support import BUILT_IN
from support.scripted import Scripted

DUNGEON = """
start = "1"
passage = [
  { from = "1", to = "12", side = "north", kind = "opening" },
  { from = "12", to = "13", side = "east", secret = true, text = "A slab pivots.", tell = "Scrapes arc on the floor" },
]
[[room]]
id = "1"
[[room]]
id = "13"
[[room]]
id = "12"
name = "Guard room"
text = "Bunks line the walls."
note = "The sergeant is a coward."
smell = "old socks"
lair = true
occupants = { monster = "orc", number = "2d4", wants = "They want back pay." }
trap = [{ name = "pit", stock = "pit", where = "inside the door", tell = "The flagstones sag" }]
feature = [{ name = "bell rope", effects = [{ do = "alarm" }] }]
[[room.item]]
name = "strongbox"
hidden = true
coins = 90
tell = "One bunk is too high"
trap = { name = "needle", stock = "death gas" }
"""
WANTED = (
    "Room 12, Guard room", "Bunks line the walls.", "The sergeant is a coward.", "old socks", "2d4 orcs", "back pay",
    "their lair", "Pit (unfound).", "inside the door", "The flagstones sag.", "Strongbox (unfound).", "90 coins",
    "One bunk is too high.", "Needle, on the strongbox", "Bell rope", "secret door", "A slab pivots.", "Scrapes arc",
)  # fmt: skip


@pytest.mark.parametrize("rules", BUILT_IN)
@pytest.mark.parametrize("line", ["read 12", "read guard room"])
def test_the_key_has_everything_and_changes_nothing(rules, line):
    table = Scripted(rules, dungeon=DUNGEON)
    before = table.view, table.players_view, table.log(), table.crawl.history()
    (key,) = table.do(line)
    assert [words for words in WANTED if words not in key.text] == []
    assert key.secret
    assert (table.view, table.players_view, table.log(), table.crawl.history()) == before


@pytest.mark.parametrize("solo", ["solo off", "solo on"])
@pytest.mark.parametrize("line", ["read", "read 12", "read 99"])
def test_players_are_refused_alike_whether_or_not_there_is_such_a_room(solo, line):
    table = Scripted(dungeon=DUNGEON)
    table.do(solo)
    assert table.refused(line, role="player") == "Only the referee can read a room's key."


def test_the_key_shows_the_room_as_it_now_stands():
    table = Scripted(dungeon=DUNGEON)
    table.do("go north", "end encounter won", "reveal pit", "disarm pit", disarm=1)
    text = table.do("read").text
    assert ("orc" in text, "Pit" in text, "Strongbox" in text) == (False, False, True)
