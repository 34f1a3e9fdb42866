"""Bottlenecks and loops, in dungeons that are built to have them."""

import random

import pytest

from tenfoot.formats.dungeon_toml import completed
from tenfoot.model.dungeon import Dungeon, Feature, Passage, Room
from tenfoot.model.effects import MoveEffect
from tenfoot.playtest.connections import Bottleneck, connections_of


def dungeon(joins, *more, rooms=""):
    """Each pair of letters is a door. The party begins in room a."""
    ways = [Passage(*pair) for pair in joins.split()] + list(more)
    ids = sorted({"a", *rooms, *(end for way in ways for end in (way.start, way.end))})
    return completed(Dungeon(start="a", rooms=tuple(map(Room, ids)), passages=tuple(ways)))


def test_one_door_between_two_loops_is_the_bottleneck():
    found = connections_of(dungeon("ab bc ca de ef fg gd", Passage("d", "c", secret=True)))
    assert found.bottlenecks == [Bottleneck("door", ("c", "d"), 4, secret=True)]
    assert [sorted(loop.rooms) for loop in found.loops] == [list("abc"), list("defg")]
    assert (found.loop_count, found.cut_off) == (2, [])


def test_a_room_where_two_loops_meet_is_a_bottleneck_with_no_such_door():
    assert connections_of(dungeon("ab bc ca cd de ec")).bottlenecks == [Bottleneck("room", ("c",), 2)]


def test_a_second_door_between_two_rooms_is_no_loop_but_leaves_only_the_room_as_a_bottleneck():
    found = connections_of(dungeon("ab ba bc cd db"))
    assert (found.loop_count, found.bottlenecks) == (1, [Bottleneck("room", ("b",), 2)])


def test_a_long_corridor_is_not_listed_at_every_door():
    line = " ".join(chr(97 + n) + chr(98 + n) for n in range(20))
    assert [one.behind for one in connections_of(dungeon(line)).bottlenecks] == [11, 8, 15, 6, 4, 20]


def test_a_loop_needs_a_secret_door_only_if_it_cannot_be_walked_without():
    found = connections_of(dungeon("ab bc cd da", Passage("a", "c", secret=True)))
    assert [(len(loop.rooms), loop.secret) for loop in found.loops] == [(4, False), (3, True)]


def test_a_one_way_door_is_no_way_in_and_a_slide_is():
    assert connections_of(dungeon("ab", Passage("c", "a", one_way=True), rooms="z")).cut_off == ["c", "z"]
    slide = Room("a", features=(Feature(name="slide", effects=(MoveEffect(room="c"),)),))
    joined = dungeon("ab cd")
    assert connections_of(Dungeon(start="a", rooms=(slide, *joined.rooms[1:]), passages=joined.passages)).cut_off == []


@pytest.mark.parametrize("seed", range(20))
def test_walling_up_a_bottleneck_cuts_off_just_what_is_behind_it(seed):
    chance, letters = random.Random(seed), "abcdefghijklmn"
    pairs = {tuple(sorted(chance.sample(letters, 2))) for _ in range(16)}

    def reached(ways):
        rooms = {"a"}
        while more := {end for way in ways if rooms & set(way) for end in way} - rooms:
            rooms |= more
        return rooms

    found, whole = connections_of(dungeon(" ".join(map("".join, sorted(pairs))), rooms=letters)), reached(pairs)
    assert set(found.cut_off) == set(letters) - whole
    assert found.loop_count == sum(near in whole for near, _ in pairs) - len(whole) + 1
    for one in found.bottlenecks:
        left = reached([way for way in pairs if not set(one.rooms) <= set(way)])
        assert one.behind == len(whole - left) - (one.kind == "room")
    for loop in found.loops:
        assert {tuple(sorted(pair)) for pair in zip(loop.rooms, loop.rooms[1:] + loop.rooms[:1], strict=True)} <= pairs
