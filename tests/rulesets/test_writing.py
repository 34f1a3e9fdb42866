"""Rules that are written out read back the same."""

import tomllib

import pytest
from msgspec.structs import replace
from support import EXAMPLES, GAMES

from tenfoot.rulesets.loading import load_rules, with_setting
from tenfoot.rulesets.writing import rules_toml

HOUSE_RULES = {
    "a number": 'extends = "classic"\nlight.torch = 4',
    "a borrowed procedure": 'extends = "old-school"\nencounters.from = "brighter-worlds"',
    "another mechanic": 'extends = "classic"\ndoors.force = { mechanic = "always" }',
    "a plain chance": 'extends = "classic"\ndoors.pick = "2-in-6"',
    "a default restored": 'extends = "classic"\ndoors.stuck = 0\ntraps.stock.darts.hits = "1"',
    "a procedure with fewer keys": 'extends = "old-school"\nmagic.from = "brighter-worlds"',
    "an emptied group": 'extends = "old-school"\ndoors.bash = {}',
    "an emptied list": 'extends = "old-school"\nrest.fatigue = []',
    "a table": 'extends = "minimal"\ntables.wandering = { dice = "d2", rows = ["Ünter \\"rats\\"", "2d4 orcs"] }',
    "a monster made afresh": 'extends = "classic"\nmonsters.troll = { level = 2, speed = 120, damage = "d4" }',
    "a counter with no limit": 'extends = "classic"\ncounters.alarm = { start = 2 }',
    "a name taken out": 'extends = "classic"\nmovement.armour.light = "taken out"',
    "a monster": 'extends = "minimal"\nmonsters."bog hag" = { level = 3, moods = ["sly"] }',
}


def read_back(rules, tmp_path):
    path = tmp_path / "written.toml"
    path.write_text(rules_toml(rules), encoding="utf-8")
    return replace(load_rules(path), name=rules.name, summary=rules.summary)


@pytest.mark.parametrize("name", GAMES)
def test_a_built_in_ruleset_is_written_as_its_name(name):
    assert tomllib.loads(rules_toml(load_rules(name))) == {"extends": name}


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_examples_read_back(path, tmp_path):
    assert read_back(load_rules(path), tmp_path) == load_rules(path)


@pytest.mark.parametrize("change", HOUSE_RULES)
def test_house_rules_read_back(change, tmp_path):
    (tmp_path / "house.toml").write_text(HOUSE_RULES[change], encoding="utf-8")
    rules = load_rules(tmp_path / "house.toml")
    assert read_back(rules, tmp_path) == rules


def test_a_group_that_has_lost_entries_reads_back(tmp_path):
    rules = with_setting(with_setting(load_rules("old-school"), "doors.bash", "{}"), "doors.bash", "{ oak = 2 }")
    assert list(read_back(rules, tmp_path).doors.bash.items()) == [("oak", 2)]
