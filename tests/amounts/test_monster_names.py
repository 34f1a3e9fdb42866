"""The ways in which a bestiary's names are said."""

import pytest

from tenfoot.model.monster_index import MonsterIndex
from tenfoot.model.monsters import Monster

NAMES = (
    "Heron, Giant", "Newt (Giant), Marsh Widow", "Newt (Giant), Cliff Newt", "The Sump King", "Lesser Imp, Soot",
    "Imp, Soot", "Moth (2 heads)", "Moth (3 heads)", "Drake, Red", "Drake, Blue",
)  # fmt: skip


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("giant herons", "Heron, Giant"),
        ("heron", "Heron, Giant"),
        ("marsh widows", "Newt (Giant), Marsh Widow"),
        ("giant cliff newt", "Newt (Giant), Cliff Newt"),
        ("sump king", "The Sump King"),
        ("lesser soot imp", "Lesser Imp, Soot"),
        ("soot imps", "Imp, Soot"),
        ("moths", "Moth (2 heads)"),
        ("moth 3 heads", "Moth (3 heads)"),
        *((name, None) for name in ("drake", "giant newt", "giant", "", "the")),
    ],
)
def test_a_name_is_found_unless_it_could_be_two_monsters(said, meant):
    found = MonsterIndex([Monster(name=name) for name in NAMES]).find(said)
    assert (found and found.name) == meant
