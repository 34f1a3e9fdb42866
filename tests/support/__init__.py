"""What the tests share: where things are, and their markers."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"
BUILT_IN = ("old-school", "minimal", "classic", "brighter-worlds", "dan-rulez")
"""The games of the first release, for which most tests have expected values."""
FURTHER_GAMES = ("cairn", "real-time", "hazard-die", "dungeon-stack")
"""Built in too, and made of nothing but what any house rule can use."""
GAMES = (*BUILT_IN, *FURTHER_GAMES)
OWN_RULES = ROOT / "tests/conformance/own_rules.toml"
EXAMPLES = tuple(sorted((ROOT / "examples").glob("*.toml")))
EFFECTS_DUNGEON = ROOT / "tests/conformance/effects.toml"
GRANARY = ROOT / "examples/dungeons/drowned-granary.toml"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the shared folder is not beside this checkout")
rule = pytest.mark.rule
"""Names the rules that a test holds, as in @rule("classic/doors.force")."""


def as_trial(case):
    """A case that is too slow for every run of the tests."""
    return pytest.param(case, marks=pytest.mark.trial)
