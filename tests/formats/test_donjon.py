import json
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import BUILT_IN, SHARED, needs_shared
from support.scripted import Scripted

from tenfoot import BadFile
from tenfoot.formats.donjon.prose import in_sight
from tenfoot.formats.donjon.stock import chest_in, monsters_in
from tenfoot.formats.donjon.traps import is_trap, trap_in
from tenfoot.formats.dungeon_check import flaws, in_brief
from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.formats.dungeons import dungeon_in, read_dungeon
from tenfoot.model.geometry import squares
from tenfoot.model.monsters import Monster
from tenfoot.views.dungeon_listing import dungeon_data

SAMPLES = SHARED / "samples"
NAMES = ("5e-catacombs", "5e-cave", "adnd-shrine", "fantasy-prison")

# A digit is a room's square, + is corridor and D a door.
CRYPT = """
111 222
111D222
111 222
 D
 ++++++
   +
   +
   +  +
"""


def export(picture=CRYPT, bleed=0, **more):
    rows = [" " * bleed + row for row in [""] * bleed + picture.strip("\n").split("\n")]
    cells = [[2 | int(c) << 6 if c.isdigit() else 0 if c == " " else 4 for c in row] for row in rows]
    return {"cells": cells, "settings": {"name": "The Crypt", "level": "2", "bleed": bleed}, **more}


def crypt(bleed=0):
    between = {"row": 1, "col": 3, "desc": "Secret Unlocked Stone Door", "secret": "It is concealed behind a loom"}
    south = {"row": 3, "col": 1, "desc": "Trapped and Unlocked Iron Door", "trap": "Scythe Trap (1d4 damage)"}
    first = {
        "room_features": "A magical harp on the east wall sings of doom, and moss covers the floor",
        "monster": ["3 x Newt (cr 2, xyz 1); easy", "--", "Treasure: 900 sp, 10 gp, Ring of Woe (50 gp)"],
    }
    second = {"hidden_treasure": ["Hidden Trapped and Locked Tin Box", "Needle Trap", "--", "5 pp"]}
    mark = {"row": 4 + bleed, "col": 2 + bleed}
    return export(
        bleed=bleed,
        rooms=[
            None,
            {"id": "1", "doors": {"east": [between], "south": [south]}, "contents": {"detail": first}},
            {"id": 2, "shape": "circle", "doors": {"west": [between]}, "contents": {"detail": second}},
        ],
        stairs=[{"row": 4, "col": 6, "key": "down"}, {"row": 4, "col": 3, "key": "up"}],
        corridor_features={"a": {"detail": "Swinging Log", "marks": [mark]}},
        wandering_monsters={"2": "2 x Bat, laying an ambush", "1": "1 x 3rd Level Warrior Gnoll, lost"},
        details={"walls": "Chalk", "history": "Monks dug it.", "special": None},
    )


def imported(data):
    """The dungeon, once it is seen to be one that our own format holds."""
    dungeon = dungeon_in("map.json", json.dumps(data))
    assert dungeon_in("map.toml", dungeon_toml(dungeon)) == dungeon
    return dungeon


@cache
def sample(name):
    return read_dungeon(SAMPLES / "donjon" / f"{name}.json")


@needs_shared
@pytest.mark.parametrize("name", NAMES)
def test_a_real_export_has_the_expected_figures_and_no_fault(name):
    expected = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))[f"donjon/{name}.json"]
    shown = dungeon_data(sample(name))
    assert expected == {
        "title": shown["title"],
        "rooms": sum(room["kind"] == "room" for room in shown["rooms"]),
        **{f"{state}_doors": sum(door[state] for door in shown["doors"]) for state in ("secret", "locked", "stuck")},
        "wandering_rows": len(shown["wandering"]),
    }
    assert [flaw for flaw in flaws(sample(name)) if flaw.severity == "fault"] == []
    assert dungeon_in("map.toml", dungeon_toml(sample(name))) == sample(name)


@needs_shared
@pytest.mark.parametrize("name", NAMES)
def test_the_referee_loses_nothing_reads_nothing_twice_and_players_get_no_figures(name):
    source = json.loads((SAMPLES / "donjon" / f"{name}.json").read_text(encoding="utf-8"))
    rooms = {room.id: room for room in sample(name).rooms}
    for keyed in filter(None, source["rooms"]):
        room, detail = rooms[str(keyed["id"])], keyed["contents"].get("detail", {})
        doors = [door for wall in keyed.get("doors", {}).values() for door in wall]
        said = [line for key, lines in detail.items() if key != "room_features" for line in lines if line != "--"]
        said += [door["trap"] for door in doors if "trap" in door]
        said += detail.get("room_features", "").split(", and ")
        kept = f"{room.note} {room.text}".lower()
        assert [line for line in said if " ".join(line.lower().split()) not in kept] == []
        assert not room.text or room.text[:-1].lower() not in room.note.lower()
        told = " ".join([room.text, *(f"{item.name} {item.text}" for item in room.items)])
        assert [word for word in ("DC ", "A magical", "Trapped", "Hidden", "dmg", " gp") if word in told] == []


@pytest.mark.parametrize(
    "lines",
    [
        ["3 x Newt (cr 1/2, xyz 4) and 1 x Toad King (cr 3, xyz 9); hard, 900 xp"],
        ["3 x Newt (cr 1/2, xyz 4), Toad King (cr 3, xyz 9)"],
        ["3 x Newt", "1 x Toad King (cr 3)", "--", "Treasure: 2 x ruby (50 gp)"],
    ],
)
def test_all_of_a_mixed_group_are_met_with_the_strongest_kind_first(lines):
    data = export("11\n11", rooms=[{"id": 1, "contents": {"detail": {"monster": lines}}}])
    table = Scripted(dungeon=json.dumps(data | {"wandering_monsters": {"1": "2 x Bat and 4 x Rat, lost"}}))
    assert (table.view.encounter.monster, table.view.encounter.number) == ("toad king", 1)
    assert table.players_view.encounter.title == "1 toad king and 3 newts"
    assert "cr 3" not in table.log("player").text
    table.do("end encounter", "encounter")
    assert table.players_view.encounter.title == "2 bats and 4 rats"
    assert "lost" not in table.log("player").text


@pytest.mark.parametrize("rules", BUILT_IN)
def test_traps_fire_and_lairs_are_met(rules):
    table = Scripted(rules, dungeon=json.dumps(crypt()))
    told = table.do("pace careless", trigger=1)
    for _ in range(6):  # A tell or a trap stops the party.
        if table.view.room != "1":
            told += table.do("no" if table.view.asking else "go north", trigger=1, damage=1)
    fired = " ".join(entry.text for entry in told.of("trap_fired"))
    assert "scythe trap" in fired
    assert (table.view.encounter.monster, table.view.encounter.number) == ("newt", 3)
    seen = table.log("player").text
    assert "harp" in seen
    assert [secret for secret in ("doom", "magical", "Woe", "cr 2", "Secret") if secret in seen] == []


def test_bleed_moves_nothing():
    assert imported(crypt(bleed=3)) == imported(crypt())


def test_the_key_is_read():
    dungeon = imported(crypt())
    first, second, *corridors = dungeon.rooms
    assert (first.level, first.lair, second.round) == (2, True, True)
    assert [(item.coins, item.value, item.text) for item in first.items] == [(910, 0, ""), (0, 50, "They find: ring.")]
    assert [(box.name, box.hidden, box.coins, box.trap.name) for box in second.items] == [
        ("tin box", True, 5, "needle trap")
    ]
    assert [squares(room)[trap.square - 1] for room in corridors for trap in room.traps] == [(2, 4)]
    assert [way.tell for way in dungeon.passages if way.secret] == ["Something is odd about a loom."]
    assert [(row.number, row.monster) for row in dungeon.tables[dungeon.table].rows] == [
        ("1", "gnoll warrior"),
        ("2", "bat"),
    ]
    assert dungeon.monsters == {"newt": Monster(challenge=2), "gnoll warrior": Monster(level=3)}
    assert dungeon.story == "Monks dug it.\nWalls: Chalk."


def test_corridors_are_cut_at_junctions_and_cut_off_floor_is_only_a_warning():
    dungeon = imported(crypt())
    assert [room.floor for room in dungeon.rooms[2:]] == [
        ((1, 4, 3, 1),),
        ((5, 4, 2, 1),),
        ((3, 6, 1, 2),),
        ((6, 7, 1, 1),),
    ]
    assert [(way.start, way.side, way.end, way.at) for way in dungeon.passages if way.kind == "opening"] == [
        ("c1", "east", "c2", (4, 4)),
        ("c1", "south", "c3", (3, 5)),
    ]
    assert [(f.severity, f.where) for f in flaws(dungeon) if f.kind == "unreachable"] == [("warning", "corridor c4")]


def test_a_cavern_takes_in_its_alcoves_and_meets_its_neighbour_once():
    dungeon = imported(export("+11122\n+11122\n 11 22"))
    assert [(room.id, len(squares(room))) for room in dungeon.rooms] == [("1", 10), ("2", 6)]
    assert [(way.start, way.kind, way.end) for way in dungeon.passages] == [("1", "opening", "2")]


def test_the_party_starts_at_a_way_in_to_the_main_part():
    egress = [{"row": 0, "col": 0, "dir": "north"}, {"row": 0, "col": 4, "dir": "east"}]
    assert imported(export("1 223", egress=egress)).start == "3"
    assert imported(export("1 223")).start == "2"


@pytest.mark.parametrize(
    ("line", "facts"),
    [
        ("Ice Jet: DC 9 to find; +6 to hit against one target, 3d8 cold damage", {"damage": "3d8", "attack": 6}),
        ("Spark: DC 9 to find; one target, 1d8 force damage", {"defence": "none", "harm": "magical"}),
        (
            "Gong: affects all targets within 30 ft., DC 9 save or become dazed",
            {"condition": "dazed", "everyone": True},
        ),
        ("Slab: affects all targets within a 10 ft. square area, DC 9 save or take 2d8 damage", {"everyone": False}),
        ("Barb Trap (1d4+1 damage plus poison; save or 10 damage)", {"damage": "1d4+11", "harm": "poison"}),
        ("Crusher (save or die)", {"deadly": True, "damage": "", "defence": "avoids"}),
        ("Oily Pit Trap (20', 2d6 damage)", {"damage": "2d6", "harm": "environmental", "defence": "halves"}),
        ("Wire Net Trap", {"damage": "", "condition": "entangled"}),
        ("Swinging Log", {"damage": "1d6"}),
    ],
)
def test_a_traps_effect_comes_from_its_words(line, facts):
    assert is_trap(line)
    assert {name: getattr(trap_in(line).effect, name) for name in facts} == facts


def test_scenery_is_told_without_its_secrets():
    assert not is_trap("A net of roots hangs here")
    features = 'Someone has scrawled "Left, and mind the trap" here, and a lever is hidden in the well'
    assert in_sight(features) == 'Someone has scrawled "Left, and mind the trap" here.'
    assert chest_in(("Unlocked Urn", "--", "1,200 gp, 2 x opal (10 gp), Cursed Axe -1")).text == (
        "They find: 2 x opal and axe."
    )
    assert monsters_in("Newt King (cr 1/2, xyz 4) and 8 x Newt (cr 0)")[0] == ("newt king", "1", Monster(challenge=1))


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"cells": [[0]]}, "cells: there is no floor"),
        ({"cells": [[4, "x"]]}, r"cells\[1\]\[2\]: it must be a number"),
        ({"cells": [[]] + [[0] * 1000] * 501}, "more than 500,000 squares"),
        ({"rooms": [{"id": 1}, {"id": "1"}]}, "already a room 1"),
        ({"rooms": [{"id": 1, "doors": {"in": []}}]}, r"rooms\[1\].doors.in: it must be north"),
        ({"stairs": [{"row": 1, "col": 1}] * 1001}, "stairs: there are more than 1,000"),
        ({"stairs": [{"row": 1}]}, r"stairs\[1\].col"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_place(change, complaint):
    with pytest.raises(BadFile, match=rf"^map\.json: .*{complaint}"):
        imported(crypt() | change)


def slots(value):
    """Every place in some JSON where a value stands."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


PIECES = (
    "--|Treasure:|9 x |0| gp|99d99 damage|(|)|cr |;| |Secret|Trapped|Archway|A magical | on the east wall|"
    'save or become |İ|\n|\ud800|\xa0|"'
)
words = st.lists(st.sampled_from(PIECES.split("|"))).map("".join)
junk = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 200) | st.floats() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["id", "row", "north"]), inner),
    max_leaves=3,
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 999), junk), min_size=1, max_size=2))
def test_any_change_gives_a_dungeon_or_a_bad_file(changes):
    data = crypt()
    for nth, value in changes:
        places = list(slots(data))
        holder, key = places[nth % len(places)]
        holder[key] = value
    try:
        dungeon_in("map.json", json.dumps(data))
    except BadFile:
        return
    assert "reference" not in {flaw.kind for flaw in flaws(imported(data))}


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.text(" +++12", min_size=6, max_size=6), min_size=2, max_size=6))
def test_every_square_of_any_floor_is_in_one_place_or_is_an_opening(rows):
    rows = ["1", *rows]
    dungeon = imported(export("\n".join(rows)))
    placed = [cell for room in dungeon.rooms for cell in squares(room)]
    assert len(placed) == len(set(placed))
    floor = {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != " "}
    assert {*placed, *(way.at for way in dungeon.passages)} == floor


def test_the_order_of_keys_changes_nothing():
    assert imported(json.loads(json.dumps(crypt(), sort_keys=True))) == imported(crypt())


def test_a_note_holds_only_what_the_description_and_the_exits_do_not_show():
    assert imported(crypt()).rooms[0].note.splitlines()[2:] == [
        "A magical harp on the east wall sings of doom.",
        "South, to c1: Scythe Trap (1d4 damage).",
    ]


def test_a_false_trap_passes_for_a_real_one():
    trap = trap_in("False Trap")
    assert (trap.name, trap.effect.damage) == ("wire trigger", "")


@pytest.mark.parametrize("line", ["2 x Shrieker (HD 3)", "2 x Shrieker (3+1 hit dice), lurking"])
def test_hit_dice_give_a_monster_its_level(line):
    assert monsters_in(line) == [("shrieker", "2", Monster(level=3))]


@needs_shared
def test_repeated_warnings_share_a_line():
    lines = in_brief(flaws(sample("adnd-shrine")))
    assert len(lines) == 4
    assert lines[2].startswith("17 places, such as the door from 53 to c19, ")


@pytest.mark.parametrize(("roll", "opens"), [(30, True), (31, False)])
def test_a_superior_lock_is_harder_to_pick(roll, opens):
    data = crypt()
    data["rooms"][1]["doors"]["south"] = [{"row": 3, "col": 1, "desc": "Locked Door (superior lock, -20% to open)"}]
    house = "[doors]\npick = { mechanic = 'chance', chance = 50, die = 100 }"
    table = Scripted(dungeon=dungeon_toml(imported(data)), house=house)
    assert bool("picks the lock" in table.do("pick north", pick=roll).text) is opens


RING = """
111 222
111D222
111 222
 D   D
333 444
333D444
333 444
"""
QUIET = "[encounters]\nevery = 0\n[doors]\nstuck = 0"


def ring(trap="", *, closed=True, first=None):
    """Four rooms, with the way in at the first. Room 2 lists the door from it, which has the trap."""
    doors = {
        1: {"south": [{"row": 3, "col": 1, "desc": "Archway"}]},
        2: {"west": [{"row": 1, "col": 3, "desc": "Door", "trap": trap}]},
        3: {"east": [{"row": 5, "col": 3, "desc": "Archway"}]},
        4: {"north": [{"row": 3, "col": 5, "desc": "Archway" if closed else "Secret Door"}]},
    }
    rooms = [{"id": id, "doors": doors[id]} for id in doors]
    rooms[0]["contents"] = {"detail": first or {}}
    return dungeon_toml(imported(export(RING, rooms=rooms, stairs=[{"row": 0, "col": 0, "key": "up"}])))


def test_a_one_way_door_is_no_exit_from_its_far_side():
    table, plain = (Scripted(dungeon=ring(trap), house=QUIET) for trap in ("One-way Door: DC 15 to find", ""))
    assert table.players_view == plain.players_view
    table.do("go east", trigger=6)
    assert (table.view.room, [way.name for way in table.players_view.place.exits]) == ("2", ["south"])
    assert "opens only from 1" in table.log().text
    assert "one-way" not in table.log("player").text.lower()


def test_a_one_way_door_that_would_shut_the_party_in_locks_instead():
    table = Scripted(dungeon=ring("One-way Door", closed=False), house=QUIET)
    table.do("go east", trigger=6)
    assert (table.view.room, table.view.place.exits[0].held) == ("2", ["locked"])


@pytest.mark.parametrize(
    ("parts", "line"),
    [
        ({"trap": "Teleporter Trap"}, "open east"),
        ({"first": {"trap": ["Teleporter Crystal: DC 10 to find"]}}, "go south"),
        ({"first": {"hidden_treasure": ["Trapped Tin Box", "Teleporter Trap", "--", "5 pp"]}}, "take box"),
    ],
)
def test_a_teleporter_sends_the_party_where_the_note_says(parts, line):
    table = Scripted(dungeon=ring(**parts), house=QUIET)
    table.do(line, trigger=1)
    assert table.view.room != "1"
    assert f"Tenfoot sends the party to room {table.view.room}." in table.log().text
    assert "Tenfoot" not in table.log("player").text


def test_a_teleporter_with_nowhere_to_lead_is_left_to_the_referee():
    (room,) = imported(export("11", rooms=[{"id": 1, "contents": {"detail": {"trap": ["Teleporter Trap"]}}}])).rooms
    assert (room.traps[0].effects, room.note.endswith("so you decide.")) == ((), True)
