"""Rolling up fills in whatever is left out, and keeps whatever is given."""

import pytest
from support import BUILT_IN
from support.scripted import Scripted

from tenfoot import Crawl


def rolled(rules, given=""):
    crawl = Crawl.new(rules, party="none", seed=1)
    crawl.do(f"create Zed {given}")
    while crawl.view().asking:
        crawl.do("no")
    return crawl._game.state.party.members[0].figures


@pytest.mark.parametrize("rules", BUILT_IN)
def test_any_one_figure_may_be_given(rules):
    usual = rolled(rules)
    for name, value in usual.items():
        figures = rolled(rules, f"{name}={value}")
        assert (figures[name], figures.keys()) == (value, usual.keys()), name


@pytest.mark.parametrize("rules", ["classic", "old-school", "real-time"])
@pytest.mark.parametrize("given", ["hp=14", "max_hp=14"])
def test_hit_points_that_are_given_change_nothing_else(rules, given):
    usual = rolled(rules, "class=fighter level=2")
    assert rolled(rules, f"class=fighter level=2 {given}") == usual | {"hp": 14, "max_hp": 14}


def test_a_higher_level_brings_its_attack_bonus():
    assert [rolled("classic", f"class=fighter level=7 {given}")["attack"] for given in ("", "attack=1")] == [5, 1]


def test_an_armour_class_that_is_given_decides_the_weight_of_armour():
    def speed(given):
        table = Scripted("classic", party="none")
        table.do(f"create Zed class=fighter dex=10 {given}")
        return table.view.speed

    assert speed("ac=10") == speed("armour=none") > speed("")
