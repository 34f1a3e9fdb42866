"""Plurals, in whatever letter case a table or a referee gives a name."""

import pytest

from tenfoot.words import plural, singular


@pytest.mark.parametrize(
    ("one", "several"),
    [
        ("wolf", "wolves"),
        ("Dire Wolf", "Dire Wolves"),
        ("WOLF", "WOLVES"),
        ("Lizard Man", "Lizard Men"),
        ("HARPY", "HARPIES"),
        ("Zombie", "Zombies"),
        ("LICH", "LICHES"),
        ("monkey", "monkeys"),
        ("Walking Dead", "Walking Dead"),
        ("Swarm Of Bats", "Swarms Of Bats"),
        ("flask of Oil", "flasks of Oil"),
    ],
)
def test_a_name_keeps_its_capitals_in_either_number(one, several):
    assert (plural(one), singular(several)) == (several, one)
