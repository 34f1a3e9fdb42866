import json
import re
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tenfoot.errors import BadFile
from tenfoot.formats.dungeons import dungeon_in
from tenfoot.formats.watabou_notes import glow_in, items_in, lock_in
from tenfoot.model.dungeon import OUTSIDE, Dungeon
from tenfoot.model.geometry import STEPS, squares

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
EXPORTS = sorted(SAMPLES.glob("watabou/*.json")) or [
    pytest.param(None, marks=pytest.mark.skip(reason="the real exports are not beside this checkout"))
]
OPENING, DOOR, ARCHWAY, ENTRANCE, PORTCULLIS, LOCKED, SECRET, BARRED, STAIRS, STEPS_DOWN = range(10)


def rect(x, y, w=3, h=3, **more):
    return {"x": x, "y": y, "w": w, "h": h, **more}


def door(x, y, side, kind=DOOR):
    return {"x": x, "y": y, "dir": dict(zip("xy", STEPS[side], strict=True)), "type": kind}


def note(ref, x, y, text="A draughty spot."):
    return {"ref": ref, "pos": {"x": x, "y": y}, "text": text}


def imported(rects, doors=(), **more):
    cells = [rect(way["x"], way["y"], 1, 1) for way in doors]
    return checked(json.dumps({"rects": [*rects, *cells], "doors": doors, **more}))


def checked(text):
    """The dungeon, once it is seen to be safe to play."""
    dungeon = dungeon_in("map.json", text)
    assert msgspec.json.decode(msgspec.json.encode(dungeon), type=Dungeon) == dungeon
    ids = {room.id for room in dungeon.rooms}
    assert len(ids) == len(dungeon.rooms)
    assert dungeon.start in ids
    assert OUTSIDE not in ids
    assert len({way.id for way in dungeon.passages}) == len(dungeon.passages)
    for way in dungeon.passages:
        assert way.start in ids
        assert way.end in ids | {OUTSIDE}
        assert way.start != way.end
        assert way.barred in {"", way.start, way.end} - {OUTSIDE}
    for room in dungeon.rooms:
        assert len({item.name.casefold() for item in room.items if item.name}) == len(room.items)
    return dungeon


def links(dungeon):
    return [(way.start, way.side, way.end, way.kind) for way in dungeon.passages]


@pytest.mark.parametrize("path", EXPORTS, ids=lambda path: path and path.stem)
def test_a_real_export_has_the_expected_figures(path):
    dungeon = checked(path.read_text(encoding="utf-8"))
    expected = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
    assert expected[f"watabou/{path.name}"] == {
        "title": dungeon.title,
        "rooms": sum(room.kind == "room" for room in dungeon.rooms),
        "secret_doors": sum(way.secret for way in dungeon.passages),
        "locked_doors": sum(way.locked for way in dungeon.passages),
        "notes": sum(len(room.note.splitlines()) for room in dungeon.rooms),
    }


@pytest.mark.parametrize("path", EXPORTS, ids=lambda path: path and path.stem)
def test_a_real_export_can_be_finished(path):
    dungeon = checked(path.read_text(encoding="utf-8"))
    floors = {room.id: squares(room) for room in dungeon.rooms}
    for way in dungeon.passages:
        (x, y), (dx, dy) = way.at, STEPS[way.side]
        assert (x - dx, y - dy) in floors[way.start]
        assert way.end == OUTSIDE or (x + dx, y + dy) in floors[way.end]

    def reachable(ways):
        seen = {dungeon.start}
        for _ in floors:
            seen |= {way.beyond(room) for way in ways for room in {way.start, way.end} & seen}
        return seen

    unbarred = [way for way in dungeon.passages if not way.barred and way.end != OUTSIDE]
    assert reachable(unbarred) == set(floors)
    (lock,) = (way for way in unbarred if way.locked)
    near = reachable([way for way in unbarred if way != lock])
    keys = [item for room in dungeon.rooms if room.id in near for item in room.items if item.key == lock.key]
    assert len(keys) == lock.keys
    assert "keyhole" in lock.text


def test_a_chain_of_corridor_rects_is_one_corridor():
    dungeon = imported(
        [rect(0, 0), rect(4, 1, 2, 1), rect(7, 1, 1, 1), rect(7, 3, 1, 2), rect(6, 6)],
        [
            door(3, 1, "east", OPENING),
            door(6, 1, "east", ARCHWAY),
            door(7, 2, "south", STEPS_DOWN),
            door(7, 5, "south"),
        ],
    )
    assert links(dungeon) == [("1", "east", "c1", "opening"), ("c1", "south", "2", "door")]
    assert squares(dungeon.rooms[2]) == ((4, 1), (5, 1), (6, 1), (7, 1), (7, 2), (7, 3), (7, 4))


def test_a_door_keeps_two_corridors_apart():
    dungeon = imported([rect(0, 0, 2, 1), rect(3, 0, 2, 1)], [door(2, 0, "east", SECRET)])
    assert links(dungeon) == [("c1", "east", "c2", "door")]
    assert dungeon.passages[0].secret
    assert dungeon.passages[0].draught


def test_doors_that_touch_are_linked_by_direction():
    dungeon = imported([rect(0, 0), rect(4, 0, 3, 1), rect(4, 1)], [door(3, 0, "east"), door(3, 1, "west")])
    assert links(dungeon) == [("1", "east", "c1", "door"), ("2", "west", "1", "door")]


def test_doors_back_to_back_do_not_lead_outside():
    dungeon = imported([rect(0, 0), rect(5, 0)], [door(3, 1, "east"), door(4, 1, "east")])
    assert {way.end for way in dungeon.passages} == {"2"}


def test_stairs_that_share_a_cell_with_a_door_still_lead_out():
    dungeon = imported([rect(0, 0), rect(4, 0)], [door(3, 1, "east", STAIRS), door(3, 1, "west")])
    assert links(dungeon) == [("1", "east", OUTSIDE, "stairs"), ("2", "west", "1", "door")]


def test_the_first_entrance_is_the_start():
    ways = [door(-1, 1, "west", STAIRS), door(7, 1, "west", ENTRANCE), door(1, 3, "north", ENTRANCE)]
    dungeon = imported([rect(0, 0), rect(4, 0)], ways)
    assert dungeon.start == "2"
    assert links(dungeon)[1:] == [("2", "east", OUTSIDE, "opening"), ("1", "south", OUTSIDE, "opening")]


def test_notes_number_their_rooms_and_negative_places_are_floored():
    notes = [note("3", -0.5, -0.5, "Third."), note("1", 9.5, 0.5, "First."), note("4", 50, 50, "Astray.")]
    dungeon = imported([rect(0, 0), rect(-2, -2, 2, 2), rect(8, 0, 3, 1), rect(20, 0)], notes=notes)
    rooms = [(room.id, room.kind, room.note) for room in dungeon.rooms]
    assert rooms == [
        ("1", "corridor", "First."),
        ("2", "room", ""),
        ("3", "room", "Third."),
        ("5", "room", ""),
    ]
    assert dungeon.story == "4. Astray."
    assert not any(room.text for room in dungeon.rooms)


def test_columns_and_water_are_kept_where_there_is_floor():
    (room,) = imported(
        [rect(0, 0, 5, 5, rotunda=True)],
        columns=[{"x": 3.9, "y": 1.1}],
        water=[{"x": 1, "y": 1}, {"x": 9, "y": 9}],
    ).rooms
    assert (room.round, room.columns, room.water) == (True, ((4, 1),), ((1, 1),))


@pytest.mark.parametrize("kind", [PORTCULLIS, BARRED])
@pytest.mark.parametrize("side", ["east", "west"])
def test_a_bar_lifts_from_behind_the_lock_unless_it_is_the_only_way(kind, side):
    rooms, ways = [rect(0, 0), rect(4, 0)], [door(-1, 1, "east", ENTRANCE), door(3, 0, side, kind)]
    assert imported(rooms, ways).passages[1].barred == "1"
    assert imported(rooms, [*ways, door(3, 2, "east", LOCKED)]).passages[1].barred == "2"


def test_a_lock_takes_its_keyholes_and_looks_from_the_note():
    notes = [note("1", 1, 1, "A green copper gate with four keyholes on the eastern wall of the crypt.")]
    dungeon = imported([rect(0, 0), rect(4, 0)], [door(3, 1, "east", LOCKED)], notes=notes)
    (way,) = dungeon.passages
    assert (way.key, way.keys, way.text) == ("main", 4, "A green copper gate with four keyholes.")
    assert dungeon.rooms[0].items == ()


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("A mossy barrel holds some pearls, a lute and candles.", ["pearls", "lute", "candles"]),
        ("A strange, cold to touch flute on a shelf.", ["strange flute"]),
        ("A dented casket with a ring of fire in it.", ["ring of fire"]),
        ("The corpse of a tinker, a kettle and a tin key nearby.", ["kettle", "tin key"]),
        ("A parrot that has swallowed a key.", ["key"]),
        ("A statue of a heron on a pedestal.", []),
        ("A pool with green water, turns hair white when drunk.", []),
        ("A hermit, asleep on the floor.", []),
        ("A cat sleeping in a basket.", []),
        ("A side way into the vault. A lute on a shelf. A sack with nails.", ["lute", "nails"]),
        ("A side way into the vault. A fresco of a heron.", []),
        ("A tin crown floating above the floor.", ["tin crown"]),
        ("A ghost hovering in the middle of the room.", []),
        ("A skeleton of a mule on the ground.", []),
        ("A skeleton key beneath a rug.", ["skeleton key"]),
        ("A dead scribe, a quill and some ink beside him.", ["quill", "ink"]),
    ],
)
def test_only_what_can_be_taken_is_an_item(text, names):
    assert [item.name for item in items_in([text])] == names
    assert lock_in(text) is None


def test_every_sentence_of_a_note_is_read():
    dungeon = checked((Path(__file__).parent / "misread" / "12-watabou-notes.json").read_text(encoding="utf-8"))
    (lock,) = (way for way in dungeon.passages if way.locked)
    assert (lock.keys, lock.text) == (2, "A tarred gate with two keyholes.")
    things = [[item.name for item in room.items] for room in dungeon.rooms]
    assert things == [[], ["pewter jug", "key"], ["ladle", "key"], ["glass top"]]


def test_a_sentence_speaks_only_for_its_own_things():
    note = "A hidden way into the vault. A gate with a keyhole to the east. A key on a hook. A burning fire in a pit."
    assert [(item.name, item.hidden) for item in items_in([note])] == [("key", False)]
    assert (lock_in(note).keys, glow_in([note])) == (1, "firelight")


def test_a_hidden_thing_does_not_change_the_names_of_those_in_sight():
    items = items_in(["A loose tile hides a key.", "A key on a hook.", "A key in an urn."])
    assert [(item.name, item.hidden, item.key) for item in items] == [
        ("key", False, "main"),
        ("key (urn)", False, "main"),
        ("key (loose tile)", True, "main"),
    ]


def test_numbers_in_quotes_read_the_same():
    data = {
        "rects": [{"x": -1, "y": 0, "w": 3, "h": 3}],
        "doors": [{"x": 2, "y": 1, "dir": {"x": 1, "y": 0}, "type": 6}],
    }
    assert checked(re.sub("(-?[0-9])", r'"\1"', json.dumps(data))) == checked(json.dumps(data))


def test_odd_but_playable_files_are_mended():
    ways = [door(1, 1, "east"), *(door(200, y, "east", 99) for y in range(200))]
    notes = [note("outside", 1, 1, "\ud800\x1b" * 9000), note(7, 202, 1), note("7", 301, 1)]
    rects = [rect(0, 0, 200, 200), rect(201, 0, 2, 200), rect(300, 0)]
    dungeon = imported(rects, ways, notes=notes, title="x" * 999)
    assert [room.id for room in dungeon.rooms] == ["1", "2", "7"]
    assert links(dungeon) == [("1", "east", "7", "door")] * 200


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('{"rects": [\n{]}', "line 2, column 2"),
        ("[{}]", "One Page Dungeon"),
        ('{"rects": []}', "no rooms"),
        ('{"rects": 3}', "rects: it must be a list"),
        ('{"rects": [{"x": NaN, "y": 0, "w": 2, "h": 2}]}', r"rects\[1\]\.x"),
        ('{"rects": [{"x": 0, "y": 0, "w": 2, "h": ' + "9" * 9000 + "}]}", r"rects\[1\]\.h"),
        ('{"rects": ' + "[" * 200_000, "nested too deeply|not valid JSON"),
        (json.dumps({"rects": [], "doors": [{"dir": {"x": 1, "y": 1}}]}), r"doors\[1\]\.dir"),
        (json.dumps({"rects": [rect(0, 0, 200, 200)] * 99}), "Split the dungeon"),
        (json.dumps({"rects": [rect(0, 0)] * 10_001}), "10,000 rooms"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_with_its_name_and_the_place(text, complaint):
    with pytest.raises(BadFile, match=rf"^map\.json.*({complaint})"):
        dungeon_in("map.json", text)


near = st.integers(-3, 3)
span = st.integers(1, 3)
words = st.lists(
    st.sampled_from(["a", "key", "chest", "in", "holds", "and", ",", "two keyholes", "hidden", "\ud800", "."])
).map(" ".join)
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("xywh"), inner),
    max_leaves=4,
)
exports = st.fixed_dictionaries(
    {
        "title": words,
        "rects": st.lists(st.builds(rect, near, near, span, span), min_size=1),
        "doors": st.lists(st.builds(door, near, near, st.sampled_from(list(STEPS)), st.integers(0, 10))),
        "notes": st.lists(st.builds(note, st.sampled_from(["1", "2", "c1", ""]), near, near, words)),
    }
)


@settings(derandomize=True, deadline=None)
@given(exports, st.data())
def test_any_json_gives_a_playable_dungeon_or_a_bad_file(export, data):
    with suppress(BadFile):
        checked(json.dumps(export))
    group = data.draw(st.sampled_from([export, *export["rects"], *export["doors"], *export["notes"]]))
    group[data.draw(st.sampled_from([*group, "water", "columns"]))] = data.draw(junk)
    with suppress(BadFile):
        checked(json.dumps(export))
