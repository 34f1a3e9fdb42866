"""The dice behind estimated odds."""

from collections import Counter

import pytest
from icepool import d

from tenfoot.dice.sampling import PLAYS_A_SET, Sampling


def plays(number, *dice):
    source, rolled = Sampling(lambda: None), []
    for _ in range(number):
        source.begin_play()
        rolled.append(tuple(source.total(one, "attack", 1) for one in dice))
    return rolled


@pytest.mark.parametrize(
    ("dice", "die"),
    [("d20", d(20)), ("2d6+1", 2 @ d(6) + 1), ("2d20kh1", d(20).highest(2)), ("3", d(1) + 2), ("30d6", 30 @ d(6))],
)
def test_totals_come_as_often_as_they_should(dice, die):
    tally = Counter(total for (total,) in plays(4000, dice))
    assert tally.keys() <= set(die.outcomes())
    for total in die.outcomes():
        assert tally[total] / 4000 == pytest.approx(die.probability(total), abs=0.012)


def test_each_roll_is_spread_evenly_over_a_set_of_plays():
    for nth_roll in zip(*plays(PLAYS_A_SET, *[f"d{PLAYS_A_SET}"] * 5), strict=True):
        assert sorted(nth_roll) == list(range(1, PLAYS_A_SET + 1))


def test_the_rolls_of_one_play_are_independent():
    tally = Counter(plays(8000, "d2", "d2", "d2"))
    assert [times / 8000 for times in tally.values()] == pytest.approx([1 / 8] * 8, abs=0.015)
