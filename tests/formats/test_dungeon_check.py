import json

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from support import SHARED, needs_shared
from support.scripted import two_rooms

from tenfoot import BadFile
from tenfoot.cli.main import main
from tenfoot.formats.dungeon_check import flaws
from tenfoot.formats.dungeon_toml import completed
from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.formats.dungeons import read_dungeon
from tenfoot.model.dungeon import Dungeon, Item, Passage, Room, Trap, TrapEffect
from tenfoot.model.monsters import Monster
from tenfoot.model.tables import Row, Table
from tenfoot.prep.dungeons import convert_dungeon

BEHIND = "fault key_behind_lock the door from a to b"


def way(ends, **facts):
    return Passage(*ends, **facts)


def lock(ends, key, **facts):
    return way(ends, locked=True, key=key, **facts)


@pytest.mark.parametrize(
    ("passages", "keys", "expected"),
    [
        ([way("ab"), way("bc", stuck=True)], {}, []),
        ([way("ab"), Passage("c", "outside")], {}, ["fault unreachable room c"]),
        ([way("ab"), way("bc", barred="b")], {}, []),
        ([way("ab"), way("bc", barred="c")], {}, ["fault barred the door from b to c"]),
        ([way("ab"), way("bc", barred="c", open=True)], {}, []),
        ([way("ab"), way("ac", barred="c"), way("bc")], {}, []),
        ([way("ab"), way("bc", kind="portcullis")], {}, ["warning no_lever the portcullis from b to c"]),
        ([lock("ab", "Gold"), way("ac")], {"c": "gold"}, []),
        ([lock("ab", "gold"), way("bc")], {"c": "gold"}, [BEHIND]),
        ([lock("ab", "x"), lock("ac", "y")], {"b": "y", "c": "x"}, [BEHIND]),
        ([lock("ab", "x", keys=2), way("ac")], {"a": "x", "c": "x"}, []),
        ([lock("ab", "x", keys=2), way("ac")], {"a": "x", "b": "x"}, [BEHIND]),
        ([lock("ab", "x"), way("bc"), way("ac", barred="c")], {"c": "x"}, [BEHIND]),
        ([lock("ab", "x"), way("bc")], {}, ["warning no_key the door from a to b"]),
        ([lock("ab", ""), way("bc")], {}, ["warning no_key the door from a to b"]),
        ([lock("ab", ""), way("bc"), way("ac")], {}, []),
        (
            [lock("ab", "gold"), way("bc")],
            {"a": "glod"},
            ["fault reference the door from a to b", "warning no_lock room a"],
        ),
        ([way("ab"), way("bc", secret=True)], {}, ["warning no_tell the secret door from b to c"]),
        ([way("ab"), way("bc", secret=True, tell="Scuffs.")], {}, []),
        ([way("ab"), way("bz")], {}, ["fault reference passage[2].to"]),
    ],
)
def test_flaws_are_found(passages, keys, expected):
    rooms = tuple(Room(id, items=(Item("key", key=keys[id]),) if id in keys else ()) for id in "abc")
    found = flaws(Dungeon(start="a", rooms=rooms, passages=tuple(passages)))
    assert [f"{flaw.severity} {flaw.kind} {flaw.where}" for flaw in found] == expected


CROWBAR, KIT = Item("rusty Crowbar"), Item("kit", supplies={"crowbars": 1})
SEALED = way("ab", stuck=True, tool="crowbar")


@pytest.mark.parametrize(
    ("passages", "things", "expected"),
    [
        ([SEALED, way("ac")], {"c": CROWBAR}, ""),
        ([SEALED, way("ac")], {"c": KIT}, ""),
        ([SEALED, way("ac"), way("bc")], {}, ""),
        ([replace(SEALED, stuck=False), way("ac")], {}, ""),
        ([replace(SEALED, open=True), way("ac")], {}, ""),
        ([SEALED, way("ac")], {}, "the dungeon holds none"),
        ([replace(SEALED, stuck=None), way("ac")], {}, "the dungeon holds none"),
        ([SEALED, way("bc")], {"c": CROWBAR}, "the one in room c cannot be reached first"),
        ([SEALED, lock("ac", "x")], {"b": Item("key", key="x")}, "the dungeon holds none"),
    ],
)
def test_a_door_that_is_the_only_way_on_needs_its_tool_on_the_near_side(passages, things, expected):
    rooms = tuple(Room(id, items=(things[id],) if id in things else ()) for id in "abc")
    found = flaws(Dungeon(start="a", rooms=rooms, passages=tuple(passages)))
    problem = f'the only way on is to force it with the tool "crowbar", and {expected}.'
    warnings = [("warning", "no_tool", "the door from a to b", problem)] if expected else []
    assert [(flaw.severity, flaw.kind, flaw.where, flaw.problem) for flaw in found] == warnings


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        (two_rooms(), 0, "no faults"),
        (two_rooms(door="secret = true"), 0, "Warning: the secret door from 1 to 2: it has no tell."),
        (two_rooms(door='barred = "2"'), 1, 'write barred = "1"'),
        (two_rooms(door='trap = { name = "nip", stock = "drats" }'), 1, "Did you mean darts?"),
        (two_rooms(here='table = "rats"'), 1, 'line 5: room[1].table: there is no table "rats"'),
    ],
)
def test_only_a_fault_fails_the_command(tmp_path, text, status, words):
    (tmp_path / "map").write_text(text, encoding="utf-8")
    result = CliRunner().invoke(main, ["dungeon", "check", str(tmp_path / "map")])
    assert (result.exit_code, words in result.output) == (status, True), result.output


def test_the_sample_is_flawless_and_converts_without_loss(tmp_path):
    checked = CliRunner().invoke(main, ["dungeon", "check", "sample", "--json"])
    assert json.loads(checked.output) == {"faults": 0, "warnings": 0, "flaws": []}
    convert = ["dungeon", "convert", "sample", str(tmp_path / "out.toml")]
    assert [CliRunner().invoke(main, convert).exit_code for _ in range(2)] == [0, 1]
    assert read_dungeon(tmp_path / "out.toml") == read_dungeon("sample")


@needs_shared
def test_real_one_page_dungeons_have_no_fault_and_convert_without_loss(tmp_path):
    for export in (SHARED / "samples/watabou").iterdir():
        convert_dungeon(export, tmp_path / export.name)
        dungeon = read_dungeon(tmp_path / export.name)
        assert dungeon == read_dungeon(export)
        assert "fault" not in {flaw.severity for flaw in flaws(dungeon)}


awkward = st.sampled_from(['"', '"""', "\\", "\n", "\r", " ", "\t", "\xa0", "\0", "“", "2 rats", "word " * 25, "```"])
texts = st.lists(awkward | st.sampled_from("é#=[.\x7f\u2028😀"), max_size=6).map(lambda parts: "".join(parts).strip())


@settings(derandomize=True, deadline=None, max_examples=50)
@given(text=texts, name=texts)
def test_any_text_reads_back_as_it_was_written(tmp_path_factory, text, name):
    name = f"x{name[:90]}x"
    trap = Trap(name, effect=TrapEffect(text))
    dungeon = Dungeon(
        story=text,
        rooms=(Room("1", note=text, items=(Item(name, supplies={name.lower(): 1}, trap=trap),), traps=(trap,)),),
        passages=(Passage("1", "outside", stuck=False, trap=trap), Passage("1", "outside", id=name)),
        monsters={name.lower(): Monster(moods=(name, name)), "blank": Monster()},
        tables={name.lower(): Table("d2", (Row(1, 1, text), Row(2, 2, monster=name)))},
    )
    path = tmp_path_factory.getbasetemp() / "written.toml"
    path.write_text(dungeon_toml(dungeon), encoding="utf-8")
    assert read_dungeon(path) == completed(dungeon)


def test_only_ids_of_the_authors_own_are_written():
    ways = (Passage("1", "outside"), Passage("1", "outside", id="gate"))
    text = dungeon_toml(completed(replace(Dungeon(), rooms=(Room("1"),), passages=ways)))
    assert [line for line in text.splitlines() if line.startswith("id")] == ['id = "1"', 'id = "gate"']


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.sampled_from([b"", b'{"cells": [[', b'{"rects": [{', b"\xff\xfe{\0", b"[[room]]\n"]), st.binary(max_size=30))
def test_any_bytes_give_a_dungeon_or_a_bad_file(tmp_path_factory, opening, rest):
    path = tmp_path_factory.getbasetemp() / "bytes"
    path.write_bytes(opening + rest)
    try:
        assert read_dungeon(path).rooms
    except BadFile as error:
        assert str(error).startswith(str(path))  # noqa: PT017
