"""The example dungeon's set pieces work, and the simulated party gets through them under every ruleset."""

import pytest
from support import BUILT_IN, GRANARY

from tenfoot import check_dungeon
from tenfoot.model.viewer import REFEREE
from tenfoot.playtest.bot.styles import STYLES
from tenfoot.playtest.delve import delve
from tenfoot.playtest.simulation import read_plan
from tenfoot.views.entries import log_of

every = pytest.mark.parametrize("rules", BUILT_IN)


def set_pieces(played):
    """The names of those that the party met."""
    log = log_of(played.journal.records(0, played.journal.head), REFEREE)
    tests = {
        "mixed lair": lambda one: one.type == "encounter" and len(one.details["groups"]) == 2,
        "slide": lambda one: one.details.get("code") == "no_way_back",
        "lever": lambda one: one.type == "used" and one.details["feature"] == "bronze lever",
        "flood stopped": lambda one: one.type == "timer_ended" and one.details["cancelled"],
        "sleepers": lambda one: one.type == "woke",
        "prize": lambda one: one.details.get("code") == "prize_won",
    }
    return {name for name, test in tests.items() if any(map(test, log))}


@every
def test_it_has_no_flaw(rules):
    assert check_dungeon(GRANARY, rules=rules) == []


@every
def test_parties_meet_every_set_piece_and_bring_out_the_prize(rules):
    plan = read_plan(rules, dungeon=GRANARY, seed=0, style=list(STYLES), party=None, sweep=None)
    for variant in plan.variants:
        delves = [delve(plan, variant, run) for run in range(1, 6)]
        assert "stuck" not in [played.ending for played in delves]
        assert any(played.state.party.outside and len(set_pieces(played)) == 6 for played in delves), variant.style.name
