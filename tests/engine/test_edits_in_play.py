"""Editing the dungeon during play."""

import pytest
from support.adventure import KEY, edit, in_editor
from support.scripted import Scripted

from tenfoot import Crawl, Refused
from tenfoot.crawl import locked_game
from tenfoot.formats.dungeon_check import flaws
from tenfoot.formats.dungeon_toml import parse_dungeon
from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.model import edits as e
from tenfoot.model.pictures import MapPicture
from tenfoot.prep.played_dungeon import played_dungeon


@pytest.fixture
def table():
    return Scripted(dungeon=KEY)


def ways(dungeon):
    return [(way.start, way.end) for way in dungeon.passages]


def test_an_edit_is_logged_for_the_referee_and_changes_nothing_that_went_before(table):
    table.do("go 3", "go 1")
    before, players = table.log(), (table.log("player"), table.players_view, table.players_map)
    (told,) = edit(table.crawl, e.RevisePart(("room", "3"), {"heading": "Vault", "note": "Bare.\n\nCold."}))
    assert (told.text, told.secret) == ("Edited: Changed room 3.", True)
    assert table.log()[:-1] == before
    assert (table.log("player"), table.players_view, table.players_map) == players
    assert "Room 3, Vault\nNote: Bare.\n\nCold." in table.do("read 3").text
    assert table.do("undo").text == "Undone: Changed room 3"
    assert "Secret Strongroom" in table.do("read 3").text


def test_edits_outlast_the_process_and_their_snapshots(tmp_path):
    with Crawl.new(dungeon=parse_dungeon("key.toml", KEY), path=tmp_path / "a.tenfoot", seed=1) as crawl:
        edit(crawl, e.RenumberRoom("3", "30"), e.AddPart(("room",), {"id": "5"}))
        for _ in range(110):
            crawl.do("note on")
        edit(crawl, e.RemovePart(("room", "4")), e.RevisePart((), {"title": "Salt"}))
        edited = in_editor(crawl)
    with Crawl.open(tmp_path / "a.tenfoot") as crawl:
        assert in_editor(crawl) == edited
    assert ([room.id for room in edited.rooms], edited.title) == (["1", "2", "30", "5"], "Salt")


def test_a_way_that_was_remembered_can_be_made_a_locked_door(table):
    table.do("go 3")
    (way,) = in_editor(table.crawl).passages
    edit(table.crawl, e.RevisePart(("passage", way.id), {"kind": "door", "locked": True}))
    assert [(one.kind, one.held, one.to) for one in table.view.place.exits] == [("door", ["locked"], "1")]
    edit(table.crawl, e.RemovePart(("passage", way.id)))
    assert table.view.place.exits == []


def test_rooms_can_swap_numbers_under_the_party(table):
    table.do("go 3", "reveal pearl", "take pearl")
    edit(table.crawl, e.RenumberRoom("3", "x"), e.RenumberRoom("1", "3"), e.RenumberRoom("x", "1"))
    assert (table.view.place.title, table.view.place.items) == ("room 1, Secret Strongroom", [])
    assert table.view.place.exits[0].to == "3"
    table.do("go 3")
    assert table.view.place.title == "room 3, Trapped Stair"
    with locked_game(table.crawl) as game:
        exported = parse_dungeon("out.toml", dungeon_toml(played_dungeon(game.atlas, game.state)))
    assert (exported.start, ways(exported)) == ("3", [("3", "1")])


def test_a_new_room_with_an_old_number_has_none_of_its_past(table):
    table.do("go 3", "go 1")
    edit(table.crawl, e.RenumberRoom("3", "30"), e.AddPart(("room",), {"id": "3", "note": "New."}))
    assert "New." in table.do("go 3").text
    assert (table.view.place.title, table.view.place.label) == ("room 3", "C")


@pytest.mark.parametrize(
    "change",
    [
        e.RevisePart(("room", "3", "item", 0), {"name": "black pearl"}),
        e.RevisePart(("room", "3", "item", 0), {"hidden": False}),
        e.MergeRooms("3", "1"),
        e.SplitEntry(("room", "3"), 0, "3b"),
    ],
)
def test_a_thing_that_was_taken_stays_taken(table, change):
    table.do("go 3", "reveal pearl", "take pearl", "go 1")
    edit(table.crawl, change)
    keys = [table.do(f"read {room.id}").text for room in in_editor(table.crawl).rooms]
    assert not any("Things:" in key for key in keys)


@pytest.mark.parametrize(
    "change",
    [
        e.RevisePart(("room", "2", "occupants", 0), {"number": 5}),
        e.MergeRooms("2", "3"),
        e.SplitEntry(("room", "2"), 0, "2b"),
    ],
)
def test_the_slain_stay_slain(table, change):
    table.do("go 2", "remove goblin 1", "remove goblin 2", "go 1")
    edit(table.crawl, change)
    keys = [table.do(f"read {room.id}").text for room in in_editor(table.crawl).rooms]
    assert not any("Monsters:" in key for key in keys)


def test_monsters_that_were_misread_are_corrected_once_their_encounter_is_over(table):
    table.do("go 2")
    more = e.RevisePart(("room", "2", "occupants", 0), {"number": 5})
    with pytest.raises(Refused, match="cancel the encounter first"):
        edit(table.crawl, more)
    table.do("cancel encounter", "go 1")
    edit(table.crawl, more, e.AddPart(("room", "2", "occupants"), {"monster": "wolf"}))
    table.do("go 2")
    assert [(group.number, group.monster) for group in table.view.encounter.groups] == [(5, "goblin"), (1, "wolf")]


def test_the_partys_own_room_is_not_deleted_and_another_leaves_their_map(table):
    table.do("go 3")
    with pytest.raises(Refused, match="Move the party first"):
        edit(table.crawl, e.RemovePart(("room", "3")))
    edit(table.crawl, e.RemovePart(("room", "1")))
    assert (table.players_view.explored, table.view.place.exits) == (["B"], [])
    table.do("leave", "return")
    assert table.view.room == "2"


def test_an_accepted_trap_and_marked_words_take_part_in_play(table):
    edit(table.crawl, e.AcceptSuggestion("1", 0), e.MarkAloud("4", "Black water."))
    assert table.view.place.traps == ["darts (unfound)"]
    table.do("reveal darts", "go 4")
    assert "Black water." in table.log("player").text


def test_a_crawl_from_the_book_is_edited_as_far_as_it_has_been_walked():
    table = Scripted()
    table.do("go north", "name 12 Crypt", "listen east")
    dungeon = in_editor(table.crawl)
    assert ([(room.id, room.heading) for room in dungeon.rooms], ways(dungeon)) == (
        [("A", ""), ("12", "Crypt")],
        [("A", "12")],
    )
    assert not [flaw for flaw in flaws(dungeon) if flaw.kind == "reference"]
    edit(table.crawl, e.RevisePart(("room", "12"), {"heading": "Tomb"}), e.AddPart(("room",), {"id": "13"}))
    assert (table.view.place.title, table.view.charted) == ("room 12, Tomb", False)
    table.do("go 13", "go A")
    assert "Tomb" not in table.players_map


def test_a_mapped_dungeon_plays_on_with_a_new_table():
    table = Scripted(dungeon="sample")
    edit(
        table.crawl,
        e.AddPart(("tables", "damp"), {"rows": ["3 newts", "3 newts"]}),
        e.RevisePart(("level", 1), {"table": "damp"}),
    )
    table.do("encounter")
    assert (table.view.charted, table.view.encounter.monster) == (True, "newt")


def test_a_levels_first_room_brings_those_after_it_and_stairs_follow_the_levels(table):
    table.do("go 3")
    edit(table.crawl, *(e.SetPicture(level, MapPicture("map.png", 900, 900)) for level in (1, 3)))
    (told,) = edit(table.crawl, e.PlaceRoom("1", 1, (90, 90)), e.PlaceRoom("2", 3, (50, 50)))
    assert "moved the 1 room after it to level 3" in told.text
    assert [room.level for room in in_editor(table.crawl).rooms] == [1, 3, 3, 2]
    assert [(way.kind, way.side) for way in in_editor(table.crawl).passages] == [("stairs", "down")]
    edit(table.crawl, e.PlaceRoom("3", 1, (800, 90)))
    assert [(way.kind, way.side) for way in in_editor(table.crawl).passages] == [("opening", "east")]


def test_a_room_whose_number_only_spells_its_name_is_called_by_that(table):
    edit(table.crawl, e.RenumberRoom("1", "trapped-stair"))
    assert table.view.place.title == "Trapped Stair"
