"""The strip of coming turns agrees with what then happens."""

import pytest
from support.offered import coming
from support.scripted import Scripted

from tenfoot.views.upcoming import HORIZON

_KINDS = {"light_out": "light", "timer_ended": "timer"}


def what_happens(table, quiet):
    happened = set()
    for turn in range(1, HORIZON + 1):
        told = table.do("wait", encounter=quiet)
        happened |= {(_KINDS[entry.type], turn) for entry in told if entry.type in _KINDS}
        happened |= {("check", turn) for _ in told.rolls("encounter")}
    return happened


@pytest.mark.parametrize("rules", ["old-school", "minimal", "classic", "brighter-worlds"])
@pytest.mark.parametrize(
    "before",
    [(), ("wait",), ("noise",), ("alarm",), ("douse",), ("light lantern", "timer ritual 5"), ("set torch 1",)],
    ids=" ".join,
)
def test_checks_lights_and_timers_fall_when_the_strip_says(rules, before):
    table = Scripted(rules, house="light.tracked = true")
    table.do(*before)
    foretold = {(due.kind, due.turns) for due in coming(table.crawl) if due.kind != "rest" and due.turns <= HORIZON}
    assert foretold == what_happens(table, quiet=6)


@pytest.mark.parametrize(("rules", "every"), [("old-school", 48), ("classic", 6)])
def test_a_rest_begun_when_the_strip_says_is_just_in_time(rules, every):
    (turns,) = (due.turns for due in coming(Scripted(rules).crawl) if due.kind == "rest")
    assert not Scripted(rules).do(*["wait"] * turns, "rest").of("fatigue")
    assert Scripted(rules).do(*["wait"] * turns, "rest")[-1].turn == every


def test_players_see_neither_checks_nor_secret_timers():
    table = Scripted()
    table.do("timer doom 2 secret", "timer song 3")
    assert [due.name for due in coming(table.crawl, "player")] == ["song", "torch", "rest"]


def test_nothing_is_coming_outside():
    table = Scripted()
    table.do("leave")
    assert coming(table.crawl) == []
