"""The editor's routes and forms, for a dungeon of the library and for a crawl."""

import json
import re
from html import unescape
from typing import get_args

import pytest
from support.editing import edit, in_library, room_in, state

from tenfoot.formats.dungeon_check import flaws
from tenfoot.formats.dungeons import import_dungeon
from tenfoot.formats.editing import edited
from tenfoot.formats.schema import struct_of
from tenfoot.model.dungeon import Dungeon, Item, KeySection, Occupants, Passage, Room, Trap
from tenfoot.model.effects import ChooseEffect, Effect
from tenfoot.web.editor.addresses import part_at
from tenfoot.web.editor.drawing import ChosenPart, EditorQuery, drawn
from tenfoot.web.editor.editable import EditorState, RulesStock
from tenfoot.web.editor.key_list import key_lines
from tenfoot.web.editor.labels import COMMON, ELSEWHERE
from tenfoot.web.editor.pasted import PastedText, edits_for, rows_text
from tenfoot.web.editor.revisions import revision_of

pytestmark = pytest.mark.xdist_group("editor")

SAMPLE = import_dungeon("sample").dungeon


@pytest.fixture
def server(editors_server):
    return editors_server


@pytest.fixture(params=["library", "crawl"])
def editor(request, server):
    name, url = in_library(server)
    return url if request.param == "library" else server.begin(library=name) + "edit/"


def revise(*at, **keys):
    return {"edit": "revise", "at": at, "keys": keys}


def step(server, editor, way, revision=None):
    return server.http.post(editor + way, json={"revision": revision or state(server, editor)["revision"]})


def test_an_edit_is_saved_and_can_be_undone_and_redone(server, editor):
    answer = edit(server, editor, revise("room", "2", name="A ledge")).json()
    assert answer == {"summary": "Changed room 2", "revision": state(server, editor)["revision"]}
    assert step(server, editor, "undo").status_code == 200
    assert "name" not in room_in(server, editor, "2")
    assert step(server, editor, "redo").status_code == 200
    assert room_in(server, editor, "2")["name"] == "A ledge"
    assert step(server, editor, "redo").json()["code"] == "history"


@pytest.mark.parametrize("editor", ["library", pytest.param("crawl", marks=pytest.mark.trial)], indirect=True)
def test_a_page_that_has_fallen_behind_overwrites_nothing(server, editor):
    things = ({"edit": "add", "at": ["room", "2", "item"], "keys": {"name": name}} for name in ("cup", "rope"))
    seen = edit(server, editor, *things).json()["revision"]
    edit(server, editor, revise("room", "1", name="Theirs"), {"edit": "remove", "at": ["room", "2", "item", 0]})
    for late in (
        revise("room", "1", name="Mine"),
        revise("room", "2", "item", 0, value=5),
        {"edit": "remove", "at": ["room", "1"]},
    ):
        assert edit(server, editor, late, revision=seen).status_code == 409
    assert step(server, editor, "undo", seen).status_code == 409
    assert edit(server, editor, revise("room", "3", name="Mine"), revision="unknown").status_code == 409
    assert edit(server, editor, revise("room", "1", smell="tar"), revision=seen).status_code == 200
    assert room_in(server, editor, "1").items() >= {"name": "Theirs", "smell": "tar"}.items()
    assert room_in(server, editor, "2")["item"] == [{"name": "rope"}]


def test_play_goes_on_around_the_editor_and_is_not_undone_there(server):
    table = server.begin(library=in_library(server)[0])
    editor = table + "edit/"
    seen = state(server, editor)["revision"]
    server.do(table, "go 2", encounter=6)
    assert edit(server, editor, revise("room", "2", name="Mossy ledge"), revision=seen).status_code == 200
    assert "Mossy ledge" in server.http.get(server.players).text
    server.do(table, "note onward")
    assert not state(server, editor)["can_undo"]
    assert step(server, editor, "undo").json()["code"] == "history"


def test_only_the_referee_reaches_the_editor(server, editor):
    wrong = editor.replace(server.referee, re.sub(r"/p/", "/r/", server.players))
    for url in (wrong, server.players + "edit/"):
        assert {server.http.get(url + tail).status_code for tail in ("", "state", "pictures/a")} == {404}
        assert {server.http.post(url + tail, json={}).status_code for tail in ("edits", "undo", "view")} == {404}


def test_bad_edits_and_addresses_are_explained(server):
    editor = in_library(server)[1]
    assert "whole number" in edit(server, editor, revise("room", "1", level="deep")).json()["error"]
    assert edit(server, editor, {"edit": "burn"}).status_code == 400
    for query in ("room=99", "section=7", "section=x", "part=y"):
        assert 'data-room="1"' in server.http.get(f"{editor}?{query}").text


def shown(dungeon, chosen, unfolded=()):
    now = EditorState(dungeon, revision_of(dungeon), False, False, RulesStock(("darts",), {}))
    return drawn(now, EditorQuery(chosen, unfolded=frozenset(unfolded)))


def test_every_key_of_a_thing_has_a_field_and_every_effect_a_form():
    dungeon = Dungeon(start="1", rooms=(Room("1", items=(Item("<b>cup"),)),))
    at = '["room","1","item",0'
    part = shown(dungeon, ChosenPart("room", "1"), [f"{at}]", f'{at},"more"]']).part
    asked = {json.loads(unescape(draft))[-1] for draft in re.findall(r'data-draft="([^"]+)"', part)}
    assert set(Item.__struct_encode_fields__) - asked == {"trap", "effects"}
    assert "<b>cup" not in part
    for effect in get_args(Effect):
        new = f'{at},"effects","new","{effect.__struct_config__.tag}"]'
        part = shown(dungeon, ChosenPart("room", "1"), [f"{at}]", f'{at},"more"]', new]).part
        form = part.partition("data-makes")[2]
        assert all(f'name="{field.encode_name}"' in form for field in struct_of(effect).fields if field.required)


def test_a_choice_shows_its_ways():
    dungeon = Dungeon(start="1", rooms=(Room("1", items=(Item("cup", effects=(ChooseEffect("Drink?"),)),)),))
    at = '["room","1","item",0'
    unfolded = [f"{at}]", f'{at},"more"]', f'{at},"effects",0]', f'{at},"effects",0,"ways",0]']
    assert 'value="Yes"' in shown(dungeon, ChosenPart("room", "1"), unfolded).part


def test_labels_name_only_keys_that_the_model_has():
    for kind, keys in (*COMMON.items(), *ELSEWHERE.items()):
        assert set(keys) <= set(kind.__struct_encode_fields__), kind


def test_findings_are_shown_on_the_part_concerned():
    rooms = (Room("a", traps=(Trap("pit", "chasm"),)), Room("b", occupants=Occupants("rat", asleep=True)), Room("c"))
    dungeon = Dungeon(start="a", rooms=rooms, passages=(Passage("a", "b", id="ab", secret=True),))
    assert {(flaw.kind, flaw.at) for flaw in flaws(dungeon)} == {
        ("unreachable", ("room", "c")),
        ("never_wakes", ("room", "b", "occupants", 0)),
        ("no_tell", ("room", "a", "trap", 0)),
        ("no_tell", ("passage", "ab")),
    }
    assert all(part_at(dungeon, flaw.at) for flaw in flaws(dungeon))
    trap, door = shown(dungeon, ChosenPart("room", "a")).part.split('class="part-card"')[1:]
    assert "no stock trap" in trap
    assert "no tell" in door
    assert "No way leads to it" in shown(dungeon, ChosenPart("room", "c")).part


def test_the_list_keeps_sections_in_the_books_order():
    sections = tuple(map(KeySection, ("Preface", "Cellar", "Interlude", "Crypt", "Appendix")))
    rooms = (Room("1", section="Cellar"), Room("2", section="Crypt", level=2))
    lines = list(key_lines(Dungeon(rooms=rooms, sections=sections), {}))[3:]
    assert [line.key if line.kind == "room" else line.name for line in lines] == [
        "Preface", "Level 1", "Cellar", "1", "Interlude", "Level 2", "Crypt", "2", "Appendix",
    ]  # fmt: skip


def pasted(dungeon, kind, name, text):
    return edited(dungeon, edits_for(dungeon, PastedText(kind, name, text)).edits).dungeon


def test_rows_that_are_not_retyped_keep_all_that_they_had():
    assert SAMPLE.tables
    for name, table in SAMPLE.tables.items():
        assert pasted(SAMPLE, "rows", name, rows_text(table)).tables[name] == table
    dungeon = pasted(SAMPLE, "table", "Vermin", "1-3 2d4 rats\n4-6 1d6 bats")
    table = pasted(dungeon, "rows", "vermin", "1-2: 2d4 rats\n3-8: 3 wolves").tables["vermin"]
    assert (table.dice, [(row.max, row.monster) for row in table.rows]) == ("d8", [(2, "rat"), (8, "wolf")])


def test_a_stat_block_takes_the_place_of_the_last():
    dungeon = pasted(SAMPLE, "monster", "Eel", "AC 6 [13], HD 2, Att 2 × bite (1d3), ML 9")
    eel = pasted(dungeon, "stats", "eel", "AC 4 [15], HD 5, Att 1 × bite (1d8)").monsters["eel"]
    assert (eel.level, eel.figures["ac"], len(eel.blows), "morale" in eel.figures) == (5, 15, 1, False)
