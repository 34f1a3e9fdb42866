"""A dungeon that a program holds as a mapping serves wherever a file does."""

import json
import re
import tomllib
from copy import deepcopy
from functools import reduce
from types import MappingProxyType

import pytest
from support import GRANARY

import tenfoot
from tenfoot import BadFile, Crawl
from tenfoot.formats.dungeons import read_dungeon
from tenfoot.formats.toml_writer import toml_file

CELLAR = {
    "title": "Cellar",
    "room": [{"id": 1, "name": "Stair"}, {"id": 2, "name": "Vault"}],
    "passage": [{"from": "outside", "to": 1}, {"from": 1, "to": 2, "side": "north", "kind": "door", "locked": True}],
}


def room(**keys):
    return {"room": [{"id": "1"}, {"id": "2", **keys}]}


def message_for(dungeon):
    with pytest.raises(BadFile) as error:
        Crawl.new(dungeon=dungeon)
    return str(error.value)


def test_a_files_keys_give_the_same_dungeon_and_are_left_as_they_were():
    value = tomllib.loads(GRANARY.read_text(encoding="utf-8"))
    before = deepcopy(value)
    assert read_dungeon(value) == read_dungeon(GRANARY)
    assert tenfoot.check_dungeon(value) == tenfoot.check_dungeon(GRANARY)
    assert value == before


def test_any_mapping_tuples_and_none_will_do_and_text_is_tidied_as_a_files_is():
    rooms = (MappingProxyType({"ID": 1, "name": "Cafe\u0301\u00a0wall", "text": None}),)
    assert read_dungeon(MappingProxyType({"room": rooms})) == read_dungeon({"room": {"id": "1", "name": "Café wall"}})


def test_a_generated_value_is_the_generated_file(tmp_path):
    tenfoot.generate_dungeon(tmp_path / "made.toml", seed=4, rooms=8)
    value = tenfoot.dungeon_from_seed(4, rooms=8)
    assert json.loads(json.dumps(value)) == value == tomllib.loads((tmp_path / "made.toml").read_text(encoding="utf-8"))


def test_each_function_takes_a_value_as_it_does_the_file(tmp_path):
    path = tmp_path / "cellar.toml"
    tenfoot.convert_dungeon(CELLAR, path)

    def results(source, name):
        tenfoot.stock_dungeon(source, tmp_path / name, seed=1)
        kept = tenfoot.add_dungeon(source, data=tmp_path / f"{name}-data")
        return (
            Crawl.new(dungeon=source, seed=1).log(),
            Crawl.new(dungeon=kept, seed=1, data=tmp_path / f"{name}-data").log(),
            tenfoot.simulate(dungeon=source, runs=2).as_dict(),
            tenfoot.odds("pick north", dungeon=source),
            (tmp_path / name).read_bytes(),
        )

    assert results(CELLAR, "value") == results(path, "file")


def test_a_table_file_is_looked_for_in_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert message_for(CELLAR | {"table": "bats.txt"}).startswith('dungeon["table"]: ')
    (tmp_path / "bats.txt").write_text("Bats\nRats\n", encoding="utf-8")
    assert len(read_dungeon(CELLAR | {"table": "bats.txt"}).tables["bats.txt"].rows) == 2


@pytest.mark.parametrize(
    ("value", "place"),
    [
        ({}, "dungeon"),
        (room(nmae="Vault"), 'dungeon["room"][1]["nmae"]'),
        (room(id="1"), 'dungeon["room"][1]["id"]'),
        (room(level=1.5), 'dungeon["room"][1]["level"]'),
        (room(trap=[{"name": "pit"}]), 'dungeon["room"][1]["trap"][0]'),
        (room() | {"passage": [{"from": 1, "to": 3}]}, 'dungeon["passage"][0]["to"]'),
        (room() | {"format": 2}, 'dungeon["format"]'),
    ],
)
def test_a_mistake_is_told_as_a_files_is_but_at_its_place_in_python(value, place, tmp_path):
    (tmp_path / "bad.toml").write_text(toml_file(value) + "\n# The end.", encoding="utf-8")
    where, _, mend = message_for(value).partition(": ")
    assert where == place
    assert message_for(tmp_path / "bad.toml").endswith(f": {mend}")


def holding_itself():
    value = room()
    value["room"].append(value)
    return value


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: room(name={"Vault"}), 'dungeon["room"][1]["name"]: a dungeon file cannot hold a set. Give'),
        (lambda: {"room": [None]}, 'dungeon["room"][0]: a dungeon file cannot hold None. Give'),
        (lambda: room() | {"tables": {6: "Bats"}}, 'dungeon["tables"]: one of its keys is of the type int. Make'),
        (lambda: room(name="\ud800"), 'dungeon["room"][1]["name"]: it has half of a surrogate pair'),
        (lambda: room(level=10**5000), 'dungeon["room"][1]["level"]: this number is huge'),
        (holding_itself, "or holds itself"),
        (lambda: room(text=reduce(lambda inner, _: [inner] * 10, range(20), "a" * 1000)), "larger than the limit"),
    ],
)
def test_what_no_file_could_hold_is_refused(make, message):
    assert message in message_for(make())


def test_a_value_can_be_visited_and_is_known_again(tmp_path):
    namesake = CELLAR | {"room": [{"id": 1, "name": "Well"}, {"id": 2}]}
    with Crawl.new("classic", dungeon=CELLAR, seed=1, path=tmp_path / "c") as crawl:
        crawl.do("leave")
        with pytest.raises(BadFile, match=re.escape('dungeon["room"][1]["id"]')):
            crawl.visit(room(id="1"))
        for dungeon, title in ((namesake, "Well"), (CELLAR, "Stair"), (namesake, "Well")):
            crawl.visit(dungeon, hours=0)
            crawl.do("return")
            assert title in crawl.view().place.title
            crawl.do("leave")
        view = crawl.view()
    with Crawl.open(tmp_path / "c") as crawl:
        assert crawl.view() == view
    assert len(view.sites) == 2
