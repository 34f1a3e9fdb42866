"""The sample is dangerous in several ways, and gives up some secrets, under every ruleset.

docs/playtesting.md has the figures for 200 delves.
"""

import pytest
from support import BUILT_IN

from tenfoot.playtest.simulation import simulate


@pytest.mark.parametrize("rules", BUILT_IN)
@pytest.mark.trial
def test_careful_parties_are_hurt_in_several_ways_and_find_secrets(rules):
    (result,) = simulate(rules, runs=100, seed=0, style="careful").results
    means = {name: metric.mean for name, metric in result.metrics.items()}
    for cause in ("traps", "doors", "hazards"):
        assert means[f"harm_{cause}"] < means["harm"] / 3, cause
    assert means["harm"] > 15
    assert means["deaths"] > 0
    assert means["secrets"] >= 0.5
