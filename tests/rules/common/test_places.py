"""Rooms, their contents and their doors under every ruleset."""

import json

import pytest
from support import BUILT_IN, rule
from support.scripted import Scripted

cases = pytest.mark.parametrize
every = cases("rules", BUILT_IN)
ROLLED = ("old-school", "minimal", "classic")
GOOD = dict.fromkeys(ROLLED, 1) | {"brighter-worlds": 4, "dan-rulez": 2}
BAD = {"old-school": 20, "minimal": 20, "classic": 6, "brighter-worlds": 1, "dan-rulez": 12}
WARREN = """
room = [{ id = "12" }, { id = "3" }, { id = "7" }, { id = "5" }, { id = "9" }]
passage = [
  { from = "12", to = "outside", side = "south", kind = "opening", feet = 10 },
  { from = "12", to = "3", side = "north", kind = "opening", feet = 10 },
  { from = "12", to = "5", side = "north", kind = "opening", feet = 10 },
  { from = "3", to = "7", side = "east", kind = "opening", feet = 10 },
  { from = "7", to = "12", side = "down", secret = true, feet = 10 },
  { from = "5", to = "9", side = "west", kind = "opening", feet = 10 },
]
"""


def crawl(rules, door="", here="", **options):
    rooms = f'[[room]]\nid = "1"\nsize = [10, 10]\n{here}\n[[room]]\nid = "2"\n'
    passage = f'[[passage]]\nfrom = "1"\nto = "2"\nside = "north"\nfeet = 10\n{door}'
    return Scripted(rules, dungeon=rooms + passage, **options)


def warren(rules):
    return Scripted(rules, dungeon=WARREN, house="[encounters]\nevery = 0" if rules == "dan-rulez" else None)


def one_page(folder, note):
    """A generated map of one room, printed with the number 7."""
    path = folder / "map.json"
    page = {
        "version": "1.2.6",
        "title": "Cell",
        "story": "",
        "rects": [{"x": 0, "y": 0, "w": 3, "h": 3}, {"x": 1, "y": 3, "w": 1, "h": 1}],
        "doors": [{"x": 1, "y": 3, "dir": {"x": 0, "y": -1}, "type": 3}],
        "notes": [{"text": note, "ref": "7", "pos": {"x": 1.5, "y": 1.5}}],
    }
    path.write_text(json.dumps(page), encoding="utf-8")
    return path


def door(table):
    return table.view.place.exits[0].state.split()


@rule("every/rooms.names", "every/rooms.contents")
@every
def test_an_imported_room_keeps_its_number_and_what_its_note_names_can_be_taken(rules, tmp_path):
    table = Scripted(rules, dungeon=one_page(tmp_path, "A silver key on the floor."))
    assert table.view.room == "7"
    assert any("key" in item for item in table.players_view.place.items)
    table.do("take key")
    assert any("key" in thing for thing in table.view.treasure)


@rule("every/rooms.contents")
@every
def test_what_a_note_calls_hidden_is_not_in_sight(rules, tmp_path):
    table = Scripted(rules, dungeon=one_page(tmp_path, "A silver key hidden under the rubble."))
    assert any("key" in item for item in table.view.place.items)
    assert "key" not in f"{table.players_view} {table.log('player').text}"
    table.refused("take key")


@rule("every/rooms.names")
@every
def test_several_exits_on_one_wall_are_numbered(rules):
    table = warren(rules)
    ways = {way.name: way.to for way in table.view.place.exits}
    assert (table.view.room, ways["north"], ways["north 2"]) == ("12", "3", "5")
    table.do("go north 2")
    assert table.view.room == "5"
    table.do("go back", "go north 1")
    assert table.view.room == "3"


@rule("every/rooms.names")
@every
def test_going_to_a_room_or_out_walks_the_known_route_and_not_a_secret_short_cut(rules):
    table = warren(rules)
    table.do("go north", "go east", "go west", "go south")
    assert len(table.do("go 7").of("entered")) == 2
    assert table.view.room == "7"
    told = table.do("go out")
    assert (len(told.of("entered")), len(told.of("left")), table.view.room) == (2, 1, None)


@rule("every/rooms.names")
@every
def test_there_is_no_known_route_to_a_room_beyond_what_was_explored(rules):
    warren(rules).refused("go 9")


@rule("every/rooms.names")
@every
def test_a_corridor_is_searched_like_a_room(rules):
    table = crawl(rules, here='kind = "corridor"\ntrap = [{ name = "pit", stock = "pit" }]')
    table.do("search traps", search=GOOD[rules])
    assert (table.players_view.place.traps, table.view.turn) == (["pit"], 1)


@rule("every/rooms.contents")
@every
def test_things_in_plain_sight_are_taken_once_with_no_search(rules):
    table = crawl(rules, here='item = [{ name = "idol", value = 50 }, { name = "purse", coins = 41 }]')
    coins = table.view.coins
    assert table.players_view.place.items == ["idol", "purse"]
    table.do("take idol", role="player")
    assert (table.view.treasure, table.view.place.items) == (["idol"], ["purse"])
    table.refused("take idol")
    table.do("take")
    assert (table.view.coins, table.view.place.items, table.view.turn) == (coins + 41, [], 0)


@rule("every/rooms.contents")
@every
def test_a_thing_named_only_in_the_text_of_a_room_is_taken_once(rules):
    table = crawl(rules, here='text = "A silver mirror hangs here."')
    table.do("take silver mirror")
    assert table.view.treasure == ["silver mirror"]
    table.refused("take silver mirror")


@rule("every/rooms.contents")
@every
def test_dropped_treasure_stays_where_it_was_left(rules):
    table = crawl(rules, 'kind = "opening"')
    coins = table.view.coins
    table.do("take idol worth 50", "take 100 coins", "drop idol", "drop 60 coins", "go north")
    assert (table.view.coins, table.view.treasure, table.view.place.items) == (coins + 40, [], [])
    table.do("go south", "take")
    assert (table.view.coins, table.view.treasure) == (coins + 100, ["idol"])


@rule("every/rooms.contents")
@every
@cases("added", [False, True], ids=["keyed", "added in play"])
def test_hidden_treasure_must_be_found_by_a_search_first(rules, added):
    table = crawl(rules, here="" if added else 'item = [{ name = "ruby", hidden = true, value = 90 }]')
    table.do(*["add treasure ruby worth 90 hidden"] * added)
    table.refused("take ruby")
    if rules != "brighter-worlds":
        table.do("Bran: search treasure", search=9 if rules == "dan-rulez" else 2)
    assert table.players_view.place.items == []
    table.do("Dov: search treasure", "take ruby", search=GOOD[rules])
    assert table.view.treasure == ["ruby"]


@rule("every/doors.kinds")
@every
@cases("held", ["stuck = true", 'barred = "2"', 'kind = "portcullis"\nbarred = "2"'], ids=["stuck", "bar", "gate"])
def test_a_held_door_stops_the_party_until_it_is_forced(rules, held):
    table = crawl(rules, held)
    assert table.do("go north").of("door_held")
    table.do("Cora: force north", force=BAD[rules], damage=1)
    table.refused("go north")
    table.do("Bran: force north", "go north", force=GOOD[rules])
    assert table.view.room == "2"


@rule("every/doors.kinds")
@cases(("rules", "roll"), [("old-school", 16), ("minimal", 16), ("classic", 4), ("dan-rulez", 8)])
@cases(
    ("held", "opens"),
    [("stuck = true", True), ('barred = "2"', False), ('kind = "portcullis"', False)],
    ids=["stuck", "bar", "gate"],
)
def test_a_barred_door_or_a_portcullis_is_stronger_than_a_stuck_door(rules, roll, held, opens):
    table = crawl(rules, held)
    table.do("Bran: force north", force=roll, damage=1)
    assert ("open" in door(table)) is opens


@rule("every/doors.kinds")
def test_in_brighter_worlds_a_strong_door_impairs_the_save():
    stuck, barred = (crawl("brighter-worlds", held) for held in ("stuck = true", 'barred = "2"'))
    dice = [table.do("Bran: force north").rolls("force")[0].details["dice"] for table in (stuck, barred)]
    assert [die.removeprefix("1") for die in dice] == ["d8", "d4"]


@rule("every/doors.kinds")
@every
@cases("kind", ["door", "portcullis"])
def test_a_bar_lifts_from_its_own_side_with_no_roll(rules, kind):
    table = crawl(rules, f'kind = "{kind}"\nbarred = "1"')
    assert not table.do("open north").rolls("force")
    assert ("open" in door(table), table.view.turn) == (True, 0)


@rule("every/doors.kinds")
@every
def test_a_lock_needs_all_its_keys_and_says_how_many_are_missing(rules):
    locks = {"red": "vault", "blue": "vault", "green": "vault", "tin": "shed"}
    keys = "".join(f'[[room.item]]\nname = "{name} key"\nkey = "{lock}"\n' for name, lock in locks.items())
    shed = '[[passage]]\nfrom = "1"\nto = "outside"\nside = "south"\nlocked = true\nkey = "shed"'
    table = crawl(rules, f'locked = true\nkey = "vault"\nkeys = 3\n{shed}', keys)
    table.do("take tin key", "take red key")
    assert "2 are missing" in table.do("open north").text
    table.do("take blue key")
    assert "1 is missing" in table.refused("unlock north")
    table.do("take green key", "go north")
    assert table.view.room == "2"


@rule("every/doors.kinds")
@every
def test_a_locked_door_can_be_picked(rules):
    table = crawl(rules, "locked = true")
    assert table.do("go north").of("door_held")
    table.do("pick north", "go north", pick=12 if rules == "dan-rulez" else GOOD[rules], oppose=2)
    assert table.view.room == "2"


@rule("every/doors.kinds")
@every
def test_a_door_can_be_closed_and_spiked_open_or_shut(rules):
    table = crawl(rules)
    spikes = table.sheet("Bran")["gear"]["spike"]
    table.refused("close north")
    table.do("open north", "spike north")
    assert door(table) == ["spiked", "open", "door"]
    table.do("close north")
    assert door(table) == ["door"]
    table.do("spike north")
    assert door(table) == ["spiked", "door"]
    assert table.sheet("Bran")["gear"].get("spike", 0) == spikes - 2


@rule("every/doors.kinds")
@every
def test_spiking_needs_a_spike(rules):
    table = crawl(rules)
    table.do("set Bran spike 0", "set Ada spike 0")
    table.refused("spike north")


@rule("old-school/light.dark")
def test_players_are_not_told_what_is_in_a_dark_room_until_there_is_light():
    table = Scripted(dungeon="sample")
    told = table.do("douse", "force west", "go west", force=1)
    assert "crowbar" in told.text
    assert not any("crowbar" in entry.text for entry in told.public)
    assert table.players_view.place.items == []
    table.do("relight")
    assert "crowbar" in table.players_view.place.items


@rule("every/rooms.names")
def test_a_known_route_goes_round_hazardous_ground():
    table = Scripted(
        dungeon="""
        room = [{ id = 1 }, { id = 2, hazard = {} }, { id = 3 }, { id = 4 }]
        passage = [
            { from = 1, to = 2, side = "north", kind = "opening" },
            { from = 2, to = 3, side = "north", kind = "opening" },
            { from = 3, to = 4, side = "east", kind = "opening", feet = 100 },
            { from = 4, to = 1, side = "south", back = "east", kind = "opening", feet = 100 },
        ]
        """
    )
    table.do("set light.relight true", "go north, north, east, south", save=20)
    told = table.do("go 3")
    assert [entry.text for entry in told.of("entered")] == [
        "The party goes east, to room 4.",
        "The party goes west, to room 3.",
    ]
