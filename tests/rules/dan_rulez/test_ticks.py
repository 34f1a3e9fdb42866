"""Ticks, and raising Advanced Skills with them."""

import pytest
from support import rule
from support.scripted import Scripted

from tenfoot import export_party

ticks = rule("dan-rulez/advance.ticks")
FIVE = ("locks", "trapping", "awareness", "knife fighting", "run")


def succeeded(*skills, **options):
    """Ada has Skill 5, Locks 3, Trapping 3, Awareness 1, Knife Fighting 2 and Run 2."""
    table = Scripted("dan-rulez", **options)
    table.do(*(f"Ada: test {skill}" for skill in skills), check=2)
    return table


def to_try(table):
    return {skill for skill, tried in table.sheet("Ada")["ticks"].items() if tried}


@ticks
def test_only_a_success_with_an_advanced_skill_earns_a_tick():
    table = succeeded("locks", "locks", "swimming", "skill")
    table.do("Ada: test run", check=12)
    table.do("Ada: search traps", search=2)
    assert table.sheet("Ada")["ticks"] == {"locks": True, "trapping": True}


@ticks
@pytest.mark.parametrize(("rolls", "expected"), [([11, 3], {"axe fighting": True}), ([3, 11], {})])
def test_winning_an_exchange_ticks_the_weapons_skill(rolls, expected):
    table = Scripted("dan-rulez")
    table.do("encounter 1 ogre", surprise=6, reaction=3)
    stack = 2 * len(table.view.characters) + table.view.encounter.groups[0].figures["initiative"]
    table.do("fight", initiative=[1, stack], attack=rolls, damage=1)
    assert table.sheet("Bran")["ticks"] == expected


@ticks
def test_a_secret_roll_earns_none():
    table = Scripted("dan-rulez", house="listening.secret = true\nlistening.needs_quiet = false")
    assert table.do("Ada: listen", listen=2).rolls("listen")[0].secret
    assert table.sheet("Ada")["ticks"] == {}


@ticks
@pytest.mark.parametrize("rest", [("sleep",), ("leave", "sleep"), ("leave", "return after 3 days")])
def test_a_rest_raises_a_skill_on_2d6_above_its_total_and_clears_the_ticks(rest):
    table = succeeded("awareness", "locks", house="encounters.every = 0")
    told = table.do(*rest, improve=[7, 8])
    sheet = table.sheet("Ada")
    assert (sheet["skills"]["awareness"], sheet["skills"]["locks"], sheet["ticks"]) == (2, 3, {})
    assert "Ada raises Awareness to 2. The ticks are cleared." in told.text


@ticks
def test_a_breather_tries_nothing():
    table = succeeded("locks")
    assert not table.do("rest", "leave", "return after 1 hour").rolls("improve")
    assert to_try(table) == {"locks"}


@ticks
@pytest.mark.parametrize(("rolls", "rank"), [([12, 12], 8), ([12, 11], 7), ([11], 7)])
def test_from_12_it_takes_two_12s_running(rolls, rank):
    table = succeeded("locks")
    table.do("set Ada locks 7", "leave", "sleep", improve=rolls)
    assert table.sheet("Ada")["skills"]["locks"] == rank


@ticks
def test_with_more_than_three_the_lowest_are_tried_and_nobody_is_asked():
    table = succeeded(*FIVE)
    told = table.do("leave", "return after 3 days", improve=12)
    assert told.of("ticks_spent")[0].details["raised"] == {"awareness": 2, "knife fighting": 3, "run": 3}
    assert (table.view.asking, table.sheet("Ada")["ticks"]) == (None, {})


@ticks
def test_the_player_chooses_beforehand():
    table = succeeded(*FIVE)
    table.do("improve locks", role="player")
    assert to_try(table) == {"locks", "awareness", "knife fighting"}
    table.do("Ada: improve trap and run", role="player")
    assert to_try(table) == {"locks", "trapping", "run"}
    assert "no more than 3" in table.refused("improve locks, trapping, run, awareness")
    assert "no ticks" in table.refused("Bran: improve run")
    told = table.do("leave", "sleep", improve=12)
    assert told.of("ticks_spent")[0].details["raised"] == {"locks": 4, "trapping": 4, "run": 3}


def test_the_referee_awards_a_tick():
    table = Scripted("dan-rulez")
    assert table.do("award Ada a tick in knife").text == "Ada gains a tick in Knife Fighting."
    assert "already" in table.refused("award Ada tick knife")
    assert "Advanced Skill" in table.refused("award Ada a tick in swimming")


def test_one_setting_turns_ticks_off():
    table = succeeded("locks", house="experience.counted = false")
    assert table.sheet("Ada")["ticks"] == {}
    assert "no ticks" in table.refused("award Ada a tick in locks")


@pytest.mark.parametrize("kind", ["toml", "csv"])
def test_ticks_and_the_choice_among_them_are_exported(kind, tmp_path):
    table = succeeded(*FIVE)
    table.do("improve trapping")
    export_party(table.crawl, tmp_path / f"party.{kind}")
    assert Scripted("dan-rulez", party=tmp_path / f"party.{kind}").sheet("Ada")["ticks"] == table.sheet("Ada")["ticks"]
