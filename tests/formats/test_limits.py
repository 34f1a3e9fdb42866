"""Each limit of the dungeon and party readers, from both sides."""

import json

import pytest

from tenfoot import BadFile
from tenfoot.errors import Refused
from tenfoot.formats.document import Document
from tenfoot.formats.dungeons import dungeon_in
from tenfoot.formats.party_cells import gear_in

ROOM = '[[room]]\nid = "1"\n'


def notes(number):
    return json.dumps({"rects": [{"x": 0, "y": 0, "w": 2, "h": 2}], "notes": [{"pos": {"x": 0, "y": 0}}] * number})


def tables(number):
    return ROOM + "[tables]\n" + "".join(f't{at} = ["Bats"]\n' for at in range(number))


@pytest.mark.parametrize(("make", "limit"), [(notes, 10_000), (tables, 1000)])
def test_a_dungeons_limit_holds_on_both_sides(make, limit):
    assert dungeon_in("d", make(limit)).rooms
    with pytest.raises(BadFile, match=f"{limit:,}"):
        dungeon_in("d", make(limit + 1))


@pytest.mark.parametrize(
    "make", [lambda n: ".".join("a" * n) + " = 1", lambda n: "a = " + "[" * (n - 1) + "]" * (n - 1)]
)
def test_toml_may_be_nested_30_deep(make):
    assert Document("d", make(30)).data
    with pytest.raises(BadFile, match="Simplify it"):
        Document("d", make(31))


def test_many_dots_in_prose_are_no_key_but_an_unfinished_key_of_thousands_of_parts_is():
    numbers = ". ".join(map(str, range(40)))
    assert Document("d", f'note = "Pews, {numbers}"').data == {"note": f"Pews, {numbers}"}
    with pytest.raises(BadFile, match="Simplify it"):
        Document("d", "a." * 100_000)


def test_a_list_of_gear_has_at_most_500_entries():
    assert gear_in("rope," * 500) == {"rope": 500}
    with pytest.raises(Refused, match="more than 500"):
        gear_in("rope," * 501)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("title = 0x" + "f" * 5000, "line 1: .* a number is huge"),
        (json.dumps({"cells": [[4] * 400] * 376}), "150,000 squares of floor"),
        (ROOM + "".join(f"key{at} = 1\n" for at in range(99)), "There are more.$"),
        ('// mine\n{"rects": []}', "not valid JSON"),
    ],
    ids=["number", "floor", "mistakes", "comment"],
)
def test_an_outsize_or_broken_dungeon_is_refused_with_the_cause(text, cause):
    with pytest.raises(BadFile, match=cause):
        dungeon_in("d", text)
