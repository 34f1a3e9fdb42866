import itertools
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tenfoot import Refused
from tenfoot.dice.inline import with_dice_rolled
from tenfoot.dice.notation import parse
from tenfoot.dice.sources import Request, Seeded, by_hand


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("d6", [4], 4),
        ("2D6+1", [3, 5], 9),
        (" 2d6 − 1 ", [3, 5], 7),
        ("2d6x10", [3, 4], 70),
        ("2d6×10", [3, 4], 70),
        ("d66", [2, 6], 26),
        ("d%", [100], 100),
        ("4d6kh3", [1, 6, 2, 5], 13),
        ("2d20kl1", [17, 3], 3),
        ("1d6!", [6, 6, 2], 14),
        ("d8+d4-2", [8, 1], 7),
        ("2-in-6", [5], 5),
        ("4d6dl1", [1, 6, 2, 5], 13),
        ("4d6d1", [1, 6, 2, 5], 13),
        ("4d6-L", [1, 6, 2, 5], 13),
        ("4d6dh2", [1, 6, 2, 5], 3),
        ("2d20kh", [3, 17], 17),
        ("2d20kl+2", [3, 17], 5),
        ("1d6/2", [1], 1),
        ("1d6 ÷ 2", [5], 3),
        ("1d6/2x10", [3], 20),
        ("10-1d6/2", [3], 8),
        ("(1d4+1)*10", [3], 40),
        ("10 x (1d4+1)", [3], 40),
        ("2-(d4+1)", [3], -2),
        ("3d6 x 1,000", [1, 2, 3], 6000),
        ("1W6", [4], 4),
        ("2w6+1", [4, 2], 7),
    ],
)
def test_dice_add_up_as_the_games_mean_them(text, faces, total):
    shown = iter(faces)
    assert parse(text).roll(lambda sides: next(shown))[1] == total
    assert next(shown, None) is None
    assert parse(parse(text).text) == parse(text)


def test_a_chance_knows_what_succeeds():
    assert (parse("2 in 6").succeeds_on, parse("2d6").succeeds_on) == (2, None)


@pytest.mark.parametrize(
    ("allowed", "refused"),
    [
        ("100d6", "101d6"),
        ("d1000", "d1001"),
        ("d6+1000000", "d6+1000001"),
        ("6-in-6", "7-in-6"),
        ("d2!", "d1!"),
        ("(50d6+1)x2+50d6/2", "(50d6+1)x2+51d6/2"),
        ("((d6+1)x1000+1)x1000", "((d6+1)x1000+1)x1001"),
        ("4d6dl3", "4d6dl4"),
        ("d6/1", "d6/0"),
    ],
)
def test_each_limit_holds_on_both_sides(allowed, refused):
    assert parse(allowed).terms
    with pytest.raises(Refused):
        parse(refused)


@pytest.mark.parametrize("text", ["", "d", "d0", "0d6", "2d6+", "2 3", "2d6kh3", "six", "d6 6", "1+" * 60 + "1"])
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(Refused):
        parse(text)


@pytest.mark.parametrize("text", ["1d6/1d6", "d6xd6", "6/d6", "(d6", "d6)", "()", "2(d6)", "d6/", "4d6d", "1,2d6"])
def test_arithmetic_that_has_no_sure_meaning_is_refused(text):
    with pytest.raises(Refused):
        parse(text)


@pytest.mark.parametrize(
    ("text", "rolled"),
    [
        ("(1d4+1) x 10 gp", "[(1d4+1)x10] gp"),
        ("1W6 Orks in W6", "[1d6] Orks in W6"),
        ("4d6dl1, or 2d20kh", "[4d6dl1], or [2d20kh]"),
        ("1d6/2 rats", "[1d6/2] rats"),
        ("claws 1d6/2d4", "claws [1d6]/[2d4]"),
        ("loses 1d4/2 rounds", "loses [1d4]/2 rounds"),
        ("Goblins (2d4+1)", "Goblins ([2d4+1])"),
    ],
)
def test_dice_are_found_in_a_sentence(text, rolled):
    assert with_dice_rolled(text, lambda dice: f"[{dice}]") == rolled


def test_an_explosion_ends():
    assert parse("d6!").roll(lambda sides: 6)[1] == 6 * 21


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("0123456789dDkhlx×%!+- in()/w", max_size=12), st.integers(0, 99))
def test_any_text_is_refused_or_rolls_within_its_bounds(text, seed):
    try:
        dice = parse(text)
    except Refused:
        return
    low, high = dice.bounds()
    assert low <= Seeded(seed).roll(Request(dice, "roll", "roll/", 0)).total <= high


@pytest.mark.parametrize(
    ("text", "dice"), [("2d6x10", 2), ("d66", 2), ("3d6kh2-1", 3), ("d6-d6", 2), ("3d6dl1/2", 3), ("(d6+1)x10-d6/4", 2)]
)
def test_the_possible_totals_are_those_that_brute_force_finds(text, dice):
    found = set()
    for faces in itertools.product(range(1, 7), repeat=dice):
        shown = iter(faces)
        found.add(parse(text).roll(lambda sides, shown=shown: next(shown))[1])
    assert set(parse(text).totals()) == found
    assert parse(text).bounds() == (min(found), max(found))


@pytest.mark.parametrize(
    ("text", "total"), [("d6", 7), ("d66", 17), ("2d6x10", 75), ("1d6!", 6), ("1d6/2", 4), ("(1d4+1)*10", 10)]
)
def test_an_impossible_total_is_refused(text, total):
    with pytest.raises(Refused, match="cannot come to"):
        by_hand(parse(text), "test", total)


def test_a_multiplied_roll_can_be_given_bare():
    assert by_hand(parse("2d6x10"), "distance", 7) == by_hand(parse("2d6x10"), "distance", 70)
    assert by_hand(parse("(1d4+1)x10"), "amount", 5).total == 50


def test_a_vast_roll_in_brackets_is_checked_against_its_bounds():
    assert by_hand(parse("(99d1000x1000+d1000)/7"), "amount", 20_000).total == 20_000


def test_seeded_dice_are_fair():
    counts = Counter(Seeded(1).roll(Request(parse("d6"), "x", "x/", nth)).total for nth in range(6000))
    chi_squared = sum((seen - 1000) ** 2 / 1000 for seen in counts.values())
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert chi_squared < 20.5  # The 0.1% point for five degrees of freedom.
