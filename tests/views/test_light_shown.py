"""Players learn of their light only as much as `light.shown` allows."""

import pytest
from support.offered import coming, offers
from support.scripted import Scripted, two_rooms

_LINES = ("wait", "douse", "relight", "light lantern", "refill", "look", "party")


def with_torch(shown, turns):
    table = Scripted(dungeon=two_rooms(), house=f'light.shown = "{shown}"')
    table.do(f"set torch {turns}")
    return table


def all_that_players_get(table, *lines):
    told = table.do(*lines, role="player")
    return told, table.players_view, table.log("player"), offers(table.crawl, "player"), coming(table.crawl, "player")


def test_exact_gives_the_turns_left():
    table = with_torch("exact", 4)
    assert table.players_view.lights[0].turns == 4
    assert ("torch", 4) in [(due.name, due.turns) for due in coming(table.crawl, "player")]
    assert "for 4 turns" in table.log("player").text


@pytest.mark.parametrize(("turns", "gauge"), [(6, "bright"), (3, "steady"), (1, "low")])
def test_vague_gives_only_a_word(turns, gauge):
    (light,) = with_torch("vague", turns).players_view.lights
    assert (light.turns, light.minutes, light.gauge) == (None, None, gauge)


@pytest.mark.parametrize(("shown", "one", "other"), [("vague", 5, 6), ("hidden", 2, 6)])
def test_torches_that_the_setting_does_not_tell_apart_give_players_the_same(shown, one, other):
    tables = with_torch(shown, one), with_torch(shown, other)
    for line in _LINES:
        assert all_that_players_get(tables[0], line) == all_that_players_get(tables[1], line)


@pytest.mark.parametrize(("shown", "warned"), [("exact", True), ("vague", True), ("hidden", False)])
def test_the_warning_is_kept_from_players_only_when_hidden(shown, warned):
    table = with_torch(shown, 2)
    assert table.do("wait").of("light_low")
    assert bool(table.log("player").of("light_low")) == warned
    assert table.view.lights[0].turns == 1
    table.do("wait")
    assert table.log("player").of("light_out")
