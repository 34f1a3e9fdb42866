"""Which numbers in a book's words are links to rooms."""

import pytest

from tenfoot.crawl import Crawl, locked_game
from tenfoot.formats.dungeons import read_dungeon
from tenfoot.model.viewer import REFEREE
from tenfoot.views.dungeon_listing import dungeon_data
from tenfoot.views.room_key import room_key
from tenfoot.views.room_links import RoomLinker

LINKER = RoomLinker(
    {number: number for number in ("1", "2", "3", "6", "10", "12", "3a", "B4", "2-5")},
    {"Hall of Bees": "12", "Well": "6"},
)


@pytest.mark.parametrize(
    ("words", "rooms"),
    [
        ("The key is in #12, or with the cook (Room 3a).", ["12", "3a"]),
        ("Noise brings the guards of areas 2, 3 and 6.", ["2", "3", "6"]),
        ("Stairs lead to 10. The rope is in 6 below.", ["10", "6"]),
        ("A tunnel (3) joins B4 and room 2-5.", ["3", "B4", "2-5"]),
        ("North: Room 02", ["2"]),
        ("They flee to the Hall of Bees. Well, some do.", ["12"]),
        ("The room is 10' wide and holds up to 12 orcs, or 2 to 3.", []),
        ("It opens on 2-in-6, deals 1d6, and lies at 10 feet.", []),
        ("Room 99 is not in the key, and this is room 1.", []),
        ("It has AC 12, HD 2, #At 1 bite and room 1,200 strides long.", []),
    ],
)
def test_a_number_is_a_link_only_where_it_names_another_room(words, rooms):
    runs = LINKER.runs(words, "1")
    assert [run.room for run in runs if run.room] == rooms
    assert "".join(run.text for run in runs) == words


def test_where_numbers_start_again_a_link_stays_in_its_own_run(tmp_path):
    entry = "### {}. Cell\n\nDamp straw lies about, and a draught blows from room {}.\n\n"
    entries = entry.format(1, 2) + entry.format(2, 1)
    (book := tmp_path / "gaol.md").write_text(f"# Gaol\n\n## Level 1\n\n{entries}## Level 2\n\n{entries}")
    listed = dungeon_data(read_dungeon(book))["rooms"]
    assert [(room["id"], room["ref"]) for room in listed] == [("1", "1"), ("2", "2"), ("1", "L2-1"), ("2", "L2-2")]
    with locked_game(Crawl.new(dungeon=book)) as game:
        keys = [room_key(game.situation(REFEREE), room) for room in ("1", "L2-1")]
    assert [run.room for key in keys for run in key.passages[0].runs if run.room] == ["2", "L2-2"]
