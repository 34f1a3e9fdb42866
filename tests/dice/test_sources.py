import pytest
from msgspec.structs import replace

from tenfoot.dice.notation import parse
from tenfoot.dice.sources import Request, Seeded


@pytest.mark.parametrize("text", ["d6", "d1000", "2d6", "2d6x10", "3d6+2", "10d1000", "d%", "20-d4", "1d8-1"])
def test_the_quick_ways_to_roll_give_what_the_general_one_does(text):
    quick = parse(text)
    assert quick.one_die or quick.handful
    general = replace(quick, one_die=0, handful=None)
    for nth in range(50):
        assert Seeded(1).roll(Request(quick, "roll", "k", nth)) == Seeded(1).roll(Request(general, "roll", "k", nth))
