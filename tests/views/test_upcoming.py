"""The strip of coming turns agrees with what then happens."""

import pytest
from support.offered import coming
from support.players import EVENING
from support.scripted import Scripted

from tenfoot.crawl import locked_game
from tenfoot.model.viewer import REFEREE
from tenfoot.rulesets.layers import BUILT_IN
from tenfoot.views.handouts.sheet import dues_of
from tenfoot.views.upcoming import upcoming

HORIZON = 12
_KINDS = {"light_out": "light", "timer_ended": "timer"}


def foretold(table, horizon):
    view = table.view
    with locked_game(table.crawl) as game:
        due = upcoming(game.situation(REFEREE), view, horizon)
    return {(one.kind, one.turns) for one in due if one.turns <= horizon}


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
    assert {due for due in foretold(table, HORIZON) if due[0] != "rest"} == what_happens(table, quiet=6)


@pytest.mark.parametrize(("rules", "every"), [("old-school", 48), ("classic", 6)])
def test_a_rest_in_the_turns_that_the_strip_marks_is_just_in_time(rules, every):
    marked = [due.turns for due in coming(Scripted(rules).crawl) if due.kind == "rest"]
    told = Scripted(rules).do(*["wait"] * (marked[0] - 1), "rest")
    assert not told.of("fatigue")
    assert told[-1].turn == marked[-1] == every


@pytest.mark.parametrize("rules", BUILT_IN)
def test_the_strip_and_the_printed_sheet_mark_the_same_turns(rules):
    """The sheet is for a party that keeps a light burning, and it has a mark for each kind of light."""
    table = Scripted(rules, house="light.relight = true", now=EVENING)
    with locked_game(table.crawl) as game:
        dues = list(dues_of(game.rules))
    strip, burning = foretold(table, 48), [light.kind for light in table.view.lights]
    for due in dues:
        kind, printed = due.kind.split()[0], [turn for turn in range(1, 49) if due.falls_on(turn)]
        if kind != "light" or due.tag.lower() in burning:
            marked = sorted(turn for what, turn in strip if what == kind)
            assert marked == (printed if kind == "check" else printed[: due.lasts]), due
    assert {kind for kind, _ in strip} <= {due.kind.split()[0] for due in dues}


def test_players_see_neither_checks_nor_secret_timers():
    table = Scripted()
    table.do("timer doom 2 secret", "timer song 3")
    assert [due.name for due in coming(table.crawl, "player")] == ["song", "torch", *["rest"] * 6]


def test_nothing_is_coming_outside():
    table = Scripted()
    table.do("leave")
    assert coming(table.crawl) == []
