"""The editor's operations, on a dungeon that is not in play."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tenfoot.errors import Refused
from tenfoot.formats.dungeon_toml import parse_dungeon
from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.formats.dungeons import read_dungeon
from tenfoot.formats.editing import edited
from tenfoot.model import edits as e
from tenfoot.model.dungeon_change import DungeonChange
from tenfoot.model.pictures import MapPicture

BOOK = parse_dungeon(
    "book.toml",
    """
    partial = true
    table = "halls"
    section = [{ name = "Cellars", text = "Damp throughout.\\n\\nThe stair is slick." }]
    tables.halls.rows = [{ text = "2 rats", lair = "2" }, "Water drips."]

    [[room]]
    id = "1"
    heading = "Porch"
    section = "Cellars"
    note = "Two ghouls squat here.\\n\\nA fresco flakes.\\n\\nThree wolves guard a ruby. A pit is under them."
    occupants = [{ monster = "ghoul", number = 2 }, { monster = "wolf", number = 3 }]
    item = [{ name = "ruby", value = 50, hidden = true }]
    suggestion = [
      { words = "A pit is under them.", trap = { name = "pit", stock = "pit" } },
      { words = "A fresco flakes.", passage = { from = "1", to = "", secret = true } },
      { words = "A fresco flakes.", passage = { from = "1", to = "2", locked = true } },
    ]

    [[room]]
    id = "2"
    heading = "Well"
    section = "Cellars"
    note = "A well."
    item = [{ name = "ruby", value = 10 }]
    feature = [{ name = "rope", effects = [{ do = "timer", turns = 1, effects = [{ do = "move", room = "3" }] }] }]

    [[room]]
    id = "3"

    [[passage]]
    from = "2"
    to = "3"
    barred = "3"
    """,
)
PICTURE = MapPicture("map.png", 1000, 500, feet=1000)


def after(*edits, dungeon=BOOK):
    return edited(dungeon, edits).dungeon


def room(dungeon, number):
    return next(one for one in dungeon.rooms if one.id == number)


def box(left, top, right, bottom):
    return (left, top), (right, top), (right, bottom), (left, bottom)


def test_keys_are_written_and_left_out_at_any_depth():
    dungeon = after(
        e.RevisePart(("room", "1", "occupants", 1), {"number": "1d4", "stats": "AC 7 [12], HD 2+2"}),
        e.AddPart(("room", "1", "item", 0, "trap"), {"name": "needle", "stock": "darts"}),
        e.AddPart(("room", "3", "occupants"), {"monster": "bat"}),
        e.RevisePart(("room", "1"), {"heading": None}),
        e.RemovePart(("room", "2", "item", 0)),
        e.RevisePart(("level", 1), {"name": "Cellars"}),
        e.RevisePart((), {"title": "The Well"}),
    )
    wolves = room(dungeon, "1").groups[1]
    assert (wolves.number, wolves.stats.figures["ac"]) == ("1d4", 12)
    assert room(dungeon, "1").items[0].trap.name == "needle"
    assert room(dungeon, "3").occupants.monster == "bat"
    assert (room(dungeon, "1").heading, room(dungeon, "2").items) == ("", ())
    assert (dungeon.levels[0].name, dungeon.title, dungeon.partial) == ("Cellars", "The Well", True)


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (e.RevisePart(("room", "1", "occupants", 0), {"number": "lots"}), '^Number: "lots" is not dice'),
        (e.AddPart(("room", "1", "trap"), {"name": "wire", "effect": {"damage": "lots"}}), '^Damage: "lots"'),
        (e.RevisePart(("tables", "halls", "rows", 1), {"number": "lots"}), "^Number in row 2: "),
        (e.RevisePart(("room", "1", "occupants", 0), {"monster": None}), 'needs "monster"'),
        (e.RevisePart(("room", "1", "item", 7), {"name": "x"}), "no such part"),
        (e.RevisePart(("room", "1", "note", 0), {"name": "x"}), "no such part"),
        (e.RevisePart(("room", "9"), {}), 'no room "9"'),
        (e.RevisePart((), {"room": []}), 'no "room" of its own'),
        (e.RevisePart(("tables", "halls"), {"dice": "d6"}), "no row has a roll of 3"),
        (e.AddPart(("room",), {"id": "2"}), "room 2 already"),
        (e.AddPart(("tables", "Halls"), {"rows": ["a"]}), "one already"),
        (e.AddPart(("passage",), {"from": "1", "to": "7"}), 'The door from 1 to 7: there is no room "7"'),
        (e.AddPart(("room", "2", "item"), {"name": "Ruby"}), "Room 2: each item in a room needs a name of its own"),
        (e.RemovePart(("room", "3")), 'Room 2: there is no room "3"'),
        (e.RevisePart(("room", "1", 0), {"name": "x"}), "no such part"),
        (e.AddPart(("room", "1", 0), {"name": "x"}), "no such part"),
        (e.RenumberRoom("1", "3"), "room 3 already"),
        (e.RenumberRoom("1", "+1"), "is taken"),
        (e.PlaceRoom("1", 1, (5, 5)), "no picture"),
        (e.MarkAloud("1", "Words that are not there."), "no longer has"),
    ],
)
def test_an_edit_that_would_break_the_dungeon_is_refused_with_its_reason(edit, reason):
    with pytest.raises(Refused, match=reason):
        after(edit)


def test_renumbering_follows_doors_effects_lairs_suggestions_and_the_start():
    dungeon = after(e.RenumberRoom("3", "3a"), e.RenumberRoom("2", "20"), e.RenumberRoom("1", "2"))
    (way,) = dungeon.passages
    assert (dungeon.start, way.start, way.end, way.barred) == ("2", "20", "3a", "3a")
    assert room(dungeon, "20").features[0].effects[0].effects[0].room == "3a"
    assert dungeon.tables["halls"].rows[0].lair == "20"
    suggested = room(dungeon, "2").suggestions[2].passage
    assert (suggested.start, suggested.end) == ("2", "20")


def test_what_was_read_out_of_words_goes_with_them_when_they_are_split_off():
    dungeon = after(e.SplitEntry(("room", "1"), BOOK.rooms[0].note.index("Three"), "1b", "Den"))
    porch, den = dungeon.rooms[:2]
    assert (porch.note, den.id, den.section) == ("Two ghouls squat here.\n\nA fresco flakes.", "1b", "Cellars")
    assert ([one.monster for one in porch.groups], [one.monster for one in den.groups]) == (["ghoul"], ["wolf"])
    assert (porch.items, den.items[0].name, den.suggestions[0].trap.name) == ((), "ruby", "pit")
    assert len(porch.suggestions) == 2


def test_a_room_that_was_missed_is_split_from_its_section():
    dungeon = after(e.SplitEntry(("section", 0), len("Damp throughout."), "0", "Stair"))
    assert (dungeon.sections[0].text, dungeon.rooms[0].note) == ("Damp throughout.", "The stair is slick.")


def test_merging_loses_no_word_thing_or_way():
    dungeon = after(e.MergeRooms("2", "1"))
    both = dungeon.rooms[0]
    assert both.note == BOOK.rooms[0].note + "\n\n2. Well\n\nA well."
    assert [(item.name, item.value) for item in both.items] == [("ruby", 50), ("ruby 2", 10)]
    assert [(way.start, way.end) for way in dungeon.passages] == [("1", "3")]
    assert (dungeon.tables["halls"].rows[0].lair, len(both.suggestions)) == ("1", 2)


def test_words_marked_to_read_aloud_stay_in_the_note_and_in_its_order():
    marked = after(e.MarkAloud("1", "A fresco flakes."), e.MarkAloud("1", "Two ghouls squat here."))
    assert marked.rooms[0].text == "Two ghouls squat here.\n\nA fresco flakes."
    assert marked.rooms[0].note == BOOK.rooms[0].note
    assert after(e.MarkAloud("1", "Two ghouls squat here.", False), dungeon=marked).rooms[0].text == "A fresco flakes."


def test_accepted_suggestions_become_traps_and_doors():
    dungeon = after(*[e.AcceptSuggestion("1", 0)] * 3)
    assert (dungeon.rooms[0].traps[0].stock, dungeon.rooms[0].suggestions) == ("pit", ())
    ways = [(way.end, way.secret, way.locked) for way in dungeon.passages if way.start == "1"]
    assert ways == [("1-beyond", True, False), ("2", False, True)]
    assert room(dungeon, "1-beyond").kind == "corridor"


def test_outlines_give_floors_and_doors_get_their_sides_and_lengths():
    dungeon = after(
        e.SetPicture(1, PICTURE),
        e.PlaceRoom("2", 1, outline=box(100, 100, 140, 130)),
        e.PlaceRoom("3", 1, outline=((200, 100), (240, 100), (240, 110), (210, 110), (210, 130), (200, 130))),
        e.PlaceRoom("1", 1, pin=(120, 35)),
        e.AddPart(("passage",), {"from": "1", "to": "2"}),
    )
    assert [one.floor for one in dungeon.rooms] == [(), ((10, 10, 4, 3),), ((20, 10, 4, 1), (20, 11, 1, 2))]
    assert [(way.side, way.feet) for way in dungeon.passages] == [("east", 100), ("south", 80)]

    turned = after(e.SetPicture(1, msgspec.structs.replace(PICTURE, turn=90, feet=2000)), dungeon=dungeon)
    assert turned.rooms[1].floor == ((74, 20, 6, 8),)
    assert [(way.side, way.feet) for way in turned.passages] == [("south", 200), ("west", 160)]

    sharper = after(e.SetPicture(1, MapPicture("scan.png", 2000, 1000, feet=1000)), dungeon=dungeon)
    assert (sharper.rooms[0].pin, sharper.rooms[1].floor) == ((240, 70), dungeon.rooms[1].floor)


def test_revising_any_member_of_the_sample_with_no_keys_changes_nothing():
    sample = read_dungeon("sample")
    places = [("room", one.id) for one in sample.rooms] + [("passage", way.id) for way in sample.passages]
    places += [(kind, name) for kind in ("tables", "monsters", "factions") for name in getattr(sample, kind)]
    assert after(*(e.RevisePart(at, {}) for at in [(), *places]), dungeon=sample) == sample


numbers = st.sampled_from(["1", "2", "3", "4", "1-beyond"])
pixels = st.tuples(st.integers(0, 1000), st.integers(0, 500))
any_edit = st.one_of(
    st.builds(e.MergeRooms, numbers, numbers),
    st.builds(e.RenumberRoom, numbers, numbers),
    st.builds(e.SplitEntry, st.tuples(st.just("room"), numbers), st.integers(0, 60), numbers),
    st.builds(e.RemovePart, st.tuples(st.just("room"), numbers)),
    st.builds(e.AcceptSuggestion, numbers, st.integers(0, 2)),
    st.builds(e.AddPart, st.just(("passage",)), st.fixed_dictionaries({"from": numbers, "to": numbers})),
    st.builds(e.PlaceRoom, numbers, st.just(1), st.none(), st.lists(pixels, max_size=5).map(tuple)),
    st.builds(e.SetPicture, st.just(1), st.integers(0, 359).map(lambda turn: MapPicture("a.png", 1000, 500, turn))),
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(any_edit, max_size=10))
def test_any_edits_leave_a_dungeon_that_reads_back_and_that_their_stored_changes_make_again(edits):
    dungeon = again = after(e.SetPicture(1, PICTURE))
    for edit in edits:
        try:
            before, dungeon = dungeon, after(edit, dungeon=dungeon)
        except Refused:
            continue
        stored = msgspec.json.encode(DungeonChange.between(before, dungeon))
        again = msgspec.json.decode(stored, type=DungeonChange).applied_to(again)
    assert again == dungeon
    assert parse_dungeon("edited.toml", dungeon_toml(dungeon)) == dungeon


@pytest.mark.parametrize(
    ("feet", "outline", "reason"),
    [
        (1000, box(900, 0, 1001, 10), "off the picture"),
        (10_000, box(0, 0, 300, 10), "Room 1 would be more than 2,000 feet across"),
        (100_000, (), "more than 20,000 feet across"),
    ],
)
def test_a_place_or_a_scale_past_the_limits_is_refused(feet, outline, reason):
    with pytest.raises(Refused, match=reason):
        after(e.SetPicture(1, MapPicture("map.png", 1000, 500, feet=feet)), e.PlaceRoom("1", 1, outline=outline))
