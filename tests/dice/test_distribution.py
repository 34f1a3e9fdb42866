"""Exact distributions, against icepool."""

from fractions import Fraction

import icepool
import pytest
from icepool import d

from tenfoot.dice.distribution import OutOfReach, ways_to_roll
from tenfoot.dice.notation import MAX_EXPLOSIONS, one_of, parse

EXPLODING = d(4).explode(depth=MAX_EXPLOSIONS)


@pytest.mark.parametrize(
    ("text", "times", "die"),
    [
        ("d6", 1, d(6)),
        ("2d6x10", 1, (2 @ d(6)) * 10),
        ("d8-d4+2", 3, 3 @ (d(8) - d(4) + 2)),
        ("d66", 1, 10 * d(6) + d(6)),
        (one_of(66), 1, d(66)),
        ("d%", 1, d(100)),
        ("4d6kh3", 1, d(6).highest(4, 3)),
        ("2d20kl1", 2, 2 @ d(20).lowest(2)),
        ("2d4!", 1, 2 @ EXPLODING),
        ("2d4!kh1", 1, EXPLODING.highest(2)),
        ("d6x0+1", 1, icepool.Die([1])),
        ("4d6dl1", 1, d(6).highest(4, 3)),
        ("5d8dh2", 1, d(8).lowest(5, 3)),
        ("2d20kh", 1, d(20).highest(2)),
        ("1d6/2", 2, 2 @ d(3)),
        ("(1d4+1)*10", 1, (d(4) + 1) * 10),
        ("d6x100+3W6-(2d4+1)/3", 1, d(6) * 100 + 3 @ d(6) - (2 @ d(4) + 3) // 3),
        ("d6+1", 0, icepool.Die([0])),
    ],
)
def test_a_distribution_is_icepools(text, times, die):
    ways = ways_to_roll(parse(text), times)
    assert [(total, Fraction(weight, sum(ways.values()))) for total, weight in ways.items()] == [
        (total, die.probability(total)) for total in die.outcomes()
    ]


@pytest.mark.parametrize("text", ["100d1000", "100d6kh50", "(100d1000)/2", "100d1000!dl1"])
def test_a_vast_pool_is_out_of_reach(text):
    with pytest.raises(OutOfReach):
        ways_to_roll(parse(text))
