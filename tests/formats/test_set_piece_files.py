"""Groups, factions, sleepers, timers and one-way passages in a dungeon's file: reading, showing and checking them."""

import time

import pytest
from support import GRANARY
from support.effects import ARCH, OPENS, SAYS, VAULT, feature, monster, power, table_of, third_room
from support.scripted import two_rooms

from tenfoot import BadFile, check_dungeon
from tenfoot.formats.dungeon_check import flaws
from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.formats.dungeons import dungeon_in, read_dungeon
from tenfoot.model.dungeon import Dungeon, Feature, Passage, Room
from tenfoot.model.effects import OpenEffect, RevealEffect
from tenfoot.views.dungeon_listing import dungeon_data, dungeon_text

cases = pytest.mark.parametrize
SLEEPERS = 'occupants = { monster = "skeleton", asleep = true, faction = "dead" }\n'
WAKES, WAKES_2 = '{ do = "wake" }', '{ do = "wake", room = "2" }'
ONE_WAY = f"{ARCH}\none_way = true"
BARRED = 'id = "vault"\nbarred = "3"'
BACK_TO_1 = '{ do = "move", room = "1" }'


def read(text):
    return dungeon_in("map.toml", text)


def kinds(text):
    return [flaw.kind for flaw in flaws(read(text))]


def refusal(text):
    with pytest.raises(BadFile) as error:
        read(text)
    return str(error.value)


@cases(
    ("effect", "place", "mend"),
    [
        ('{ do = "wake", room = "9" }', ".room", "Give the id"),
        ('{ do = "summon", room = "9" }', ".room", "Give the id"),
        ('{ do = "timer", room = "9" }', ".room", "Give the id"),
        ('{ do = "change table", table = "x", room = "9" }', ".room", "Give the id"),
        ('{ do = "change table", table = "x", level = 4 }', ".level", "no room is on level 4"),
        ('{ do = "change table", table = "x", level = 1, room = "1" }', ".level", "Keep one"),
        ('{ do = "wake", monster = "skeleton" }', ".monster", "is asleep in room 1. Give"),
        ('{ do = "wake", room = "2", monster = "skelton" }', ".monster", "Did you mean skeleton?"),
        ('{ do = "summon", room = "1" }', ".room", "Give it occupants"),
        ('{ do = "summon", room = "2", monster = "bat" }', ".monster", "Keep one"),
        ('{ do = "stop", timer = "flod" }, { do = "timer", name = "Flood" }', ".timer", "Did you mean flood?"),
        ('{ do = "attitude", faction = "deed", temper = "open" }', ".faction", "Did you mean dead?"),
        ('{ do = "timer", room = "2", effects = [{ do = "reveal", what = "lever" }] }', ".effects[1].what", "room 2"),
    ],
)
def test_an_effect_that_names_what_is_not_there_is_refused(effect, place, mend):
    words = refusal(two_rooms(here=feature(effect), beyond=SLEEPERS))
    assert f"room[1].feature[1].effects[1]{place}: " in words
    assert words.startswith("map.toml, line ")
    assert mend in words


REVEALS = 'effects = [{ do = "reveal", what = "gem" }]'
GEM = 'item = [{ name = "gem", hidden = true }]'


@cases(
    ("parts", "words"),
    [
        ({"here": feature(SAYS, "pass", more='of = "lever"')}, "a way out of it"),
        ({"here": feature(SAYS, "search", more='of = "lever"')}, "an item or another feature"),
        ({"here": feature(SAYS, "turn", more='of = "vault"'), "door": VAULT}, 'nothing is handled on "turn"'),
        ({"beyond": feature(SAYS, "pass", more='of = "slide"'), "door": f'id = "slide"\n{ONE_WAY}'}, "a way out"),
        ({"door": REVEALS}, 'room 1 or 2 has no "gem"'),
        ({"door": f"{ONE_WAY}\n{REVEALS}", "beyond": GEM}, 'room 1 has no "gem"'),
        ({"here": f'item = [{{ name = "box", {REVEALS} }}]', "beyond": GEM}, 'room 1 has no "gem"'),
        ({"door": f'{ARCH}\non = "open"\neffects = [{SAYS}]'}, "nothing here to open"),
        ({"door": 'one_way = true\nbarred = "2"'}, 'Write barred = "1"'),
        ({"door": '[[passage]]\nfrom = "outside"\nto = "1"\none_way = true'}, "passage[2].one_way: "),
        ({"here": 'occupants = { monster = "orc", noise_wakes = true }'}, "occupants.noise_wakes: they are awake"),
        ({"here": 'occupants = [{ monster = "a" }, { monster = "b", hp = [3, 4] }]'}, "occupants[2].hp: there are"),
        ({"here": 'occupants = { monster = "orc", stats = "big" }'}, "no stat block"),
    ],
)
def test_keys_that_could_never_work_are_refused(parts, words):
    assert words in refusal(two_rooms(**parts))


@cases(("on", "of"), [("use", "box"), ("examine", "idol"), ("search", "box"), ("open", "vault"), ("pass", "vault")])
def test_a_feature_may_wait_for_each_way_of_handling_something(on, of):
    here = 'item = [{ name = "box" }]' + feature(SAYS, name="idol") + feature(SAYS, on, more=f'of = "{of}"')
    assert read(two_rooms(here=here, door=VAULT)).rooms[0].features[1].of == of


def test_the_check_finds_a_change_to_a_table_that_is_nowhere(tmp_path):
    text = two_rooms(here=feature('{ do = "change table", table = "omens" }'))
    (tmp_path / "map.toml").write_text(text, encoding="utf-8")
    assert [flaw.kind for flaw in check_dungeon(tmp_path / "map.toml")] == ["reference"]


MIXED = (
    two_rooms(
        here='occupants = [{ monster = "orcs", number = "1d4", leader = "Gar", faction = "Red" }, '
        '{ monster = "heron", stats = "AC 6 [13], HD 2, ML 7", hp = [9], asleep = true, noise_wakes = true }]',
        beyond='trap = [{ name = "pin", stock = "darts", chance = 0 }]',
        door=f'{ONE_WAY}\nonce = true\nchance = 2\neffects = [{{ do = "timer", room = "2", times = 3 }}]',
    )
    + table_of("odd", 'monster = "orc", with = [{ monster = "wolf", number = "2" }]', 'text = "Drips", event = true')
    + "[factions.red]\n[monsters.orc]\nfigures = { ac = 14 }"
)


@cases("dungeon", [lambda: read(MIXED), lambda: read_dungeon(GRANARY)])
def test_they_are_written_out_and_read_back_the_same(dungeon):
    assert read(dungeon_toml(dungeon())) == dungeon()


def test_every_group_is_shown():
    dungeon = read(f'table = "odd"\n{MIXED}')
    data, text = dungeon_data(dungeon), dungeon_text(dungeon)
    shown = [(one["name"], one["number"], one["figures"]) for one in data["rooms"][0]["monsters"]]
    assert shown == [("orc", "1d4", {"ac": 14}), ("heron", "1", {"ac": 13, "morale": 7, "attack": 1})]
    assert (data["rooms"][1]["monsters"], data["doors"][0]["one_way"]) == ([], True)
    for words in ("led by Gar", "AC 6 [13], HD 2, ML 7, asleep", "one way", "1 orc and 2 wolf", "Factions\n  Red"):
        assert words in text


OPENING = f"effects = [{OPENS}]"


@cases(
    "parts",
    [
        {"here": f'item = [{{ name = "idol", {OPENING} }}]'},
        {"door": OPENING},
        {"door": f'trap = {{ name = "wire", tell = "A wire", {OPENING} }}'},
        {"here": f'occupants = {{ monster = "orc", {OPENING} }}'},
        {"here": f'occupants = {{ monster = "orc", asleep = true, {OPENING} }}' + feature(WAKES)},
        {"here": feature(f'{{ do = "timer", room = "3", {OPENING} }}')},
        {"here": feature(OPENS, "pass")},
    ],
)
def test_the_check_follows_whatever_opens_a_door(parts):
    assert kinds(two_rooms(**parts) + third_room(door=BARRED)) == []


@cases(
    ("parts", "door", "more"),
    [
        ({"here": feature(OPENS, more="chance = 0")}, "", []),
        ({"here": f'occupants = {{ monster = "orc", asleep = true, {OPENING} }}'}, "", ["never_wakes"]),
        ({"beyond": feature(OPENS, "pass", more='of = "vault"')}, "", []),
        ({}, OPENING, []),
    ],
)
def test_but_not_what_the_party_cannot_set_off_first(parts, door, more):
    assert kinds(two_rooms(**parts) + third_room(door=f"{BARRED}\n{door}")) == ["barred", *more]


def test_a_one_way_passage_is_followed_one_way():
    backwards = '[[passage]]\nfrom = "3"\nto = "2"\none_way = true'
    assert kinds(two_rooms() + third_room() + backwards) == ["unreachable"]


@cases(
    "parts",
    [{"door": f"effects = [{BACK_TO_1}]"}, {"beyond": feature(BACK_TO_1, "arrive", more="hidden = true")}],
)
def test_nothing_is_reached_past_a_teleporter_that_always_works(parts):
    assert set(kinds(two_rooms(**parts) + third_room(door=ARCH))) == {"unreachable"}


def test_a_place_that_can_be_entered_and_never_left_is_warned_of_once():
    (flaw,) = flaws(read(two_rooms(door=ONE_WAY) + third_room(door=ARCH)))
    assert (flaw.severity, flaw.kind, flaw.where) == ("warning", "no_way_out", "room 2")


@cases(
    "way_out",
    [feature(BACK_TO_1), '[[passage]]\nfrom = "3"\nto = "outside"', '[[passage]]\nfrom = "3"\nto = "1"\nbarred = "3"'],
)
def test_any_way_on_from_it_is_enough(way_out):
    assert kinds(two_rooms(door=ONE_WAY) + third_room(way_out, door=ARCH)) == []


@cases(
    ("here", "more", "expected"),
    [
        ("", "", ["never_wakes"]),
        (feature(WAKES_2), "", []),
        (feature(WAKES), "", ["never_wakes", "no_sleepers"]),
        ("", third_room(feature(WAKES_2)), ["unreachable", "never_wakes"]),
        ('occupants = { monster = "imp" }', monster("imp", power(WAKES_2)), []),
        ('table = "odd"', table_of("odd", f'text = "Gong", effects = [{WAKES}]', 'text = "Drips"'), []),
        (feature(WAKES_2), "[factions.deed]", ["no_members"]),
    ],
)
def test_sleepers_need_something_that_wakes_them_and_factions_need_members(here, more, expected):
    assert kinds(two_rooms(here=here, beyond=SLEEPERS) + more) == expected


def test_a_hidden_lever_needs_a_tell_or_something_to_show_it():
    assert kinds(two_rooms(here=feature(SAYS, more="hidden = true"))) == ["no_tell"]


def test_a_lever_in_each_of_thousands_of_rooms_is_checked_quickly():
    ids = range(3000)
    levers = ((Feature("lever", effects=(OpenEffect(f"d{n}"), RevealEffect("lever"))),) for n in ids)
    rooms = (*(Room(str(n), features=lever) for n, lever in enumerate(levers)), Room(str(len(ids))))
    doors = tuple(Passage(str(n), str(n + 1), id=f"d{n}", locked=True) for n in ids)
    began = time.process_time()
    assert flaws(Dungeon(rooms=rooms, passages=doors)) == []
    assert time.process_time() - began < 3
