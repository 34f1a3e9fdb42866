"""One rule can be put back as the crawl began with it, whatever has been played since."""

import re

import pytest
from support import BUILT_IN
from support.scripted import Scripted

from tenfoot import Refused
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.orders import ChangeRules
from tenfoot.rulesets.amending import AS_IT_WAS, amended
from tenfoot.rulesets.changes import differences
from tenfoot.rulesets.loading import load_rules

HOUSE = 'light.lantern = 20\nrest.every = 30\ntables.wandering = { dice = "d2", rows = ["rats", "bats"] }'


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ("light.lantern 24", "light.lantern"),
        ("light.others { candle = 3 }", "light.others.candle"),
        ("rest.fatigue.2.attack -5", "rest.fatigue.2.attack"),
        ("doors.bash {}", "doors.bash"),
        ("doors.force 2-in-6", "doors.force"),
        ("traps.stock.death_gas.deadly false", "traps.stock.death_gas.deadly"),
        ("encounters.from brighter-worlds", "encounters.from"),
        ("rest.from classic", "rest.from"),
        ('tables.wandering { dice = "d2", rows = ["orcs", "elves"] }', "tables.wandering"),
        ("monsters.imp { level = 2 }", "monsters.imp"),
    ],
)
def test_it_puts_back_that_rule_alone(change, key):
    table, untouched = Scripted(house=HOUSE), Scripted(house=HOUSE)
    untouched.do("set light.torch 9")
    table.do(f"set {change}", "wait 2", "set light.torch 9", "wait")
    assert table.crawl._game.rules != untouched.crawl._game.rules
    table.do(f"set {key} as it was")
    assert table.crawl._game.rules == untouched.crawl._game.rules
    assert table.view.turn == 3


def test_a_table_goes_with_those_that_came_in_with_it(tmp_path):
    text = "## Wanderers\n\n1. Roll on Undead\n2. 1 rat\n\n## Undead\n\n1. 1 ghoul\n2. 1 wight\n"
    (tmp_path / "tables.md").write_text(text, encoding="utf-8")
    table, first = Scripted(), load_rules("old-school").tables
    assert "\n" not in table.do(f"set tables.wandering {tmp_path / 'tables.md'}#Wanderers").text
    assert len(table.crawl._game.rules.tables) == len(first) + 1
    table.do("set tables.wandering as it was")
    assert table.crawl._game.rules.tables == first


@pytest.mark.parametrize("game", BUILT_IN[1:])
def test_each_change_that_is_listed_can_be_put_back_unless_the_rest_depends_on_it(game):
    first, rules = load_rules(BUILT_IN[0]), load_rules(game)
    keys, put_back = [change.setting.key for change in differences(first, rules)], 0
    for key in keys:
        try:
            after, _, _ = amended(rules, ChangeRules(setting=key, value=AS_IT_WAS), first, Dungeon())
        except Refused as refusal:
            assert re.search("do not have|class|all the time", str(refusal))  # noqa: PT017
        else:
            put_back += 1
            assert {change.setting.key for change in differences(first, after)} == set(keys) - {key}
    assert put_back > len(keys) / 2


def test_what_cannot_be_put_back_is_refused():
    table = Scripted()
    assert "no setting" in table.refused("set light.lantren as it was")
    table.do("set encounters.from brighter-worlds")
    assert "Put the whole of it back" in table.refused("set encounters.faces as it was")
