"""Effects that lead to effects come to an end, and odds follow effects exactly."""

from fractions import Fraction

import pytest
from support import BUILT_IN
from support.effects import ARCH, OPENS, VAULT, feature, lever, monster, notices, power, table_of
from support.scripted import Scripted, two_rooms

from tenfoot import odds
from tenfoot.model.effects import MAX_EFFECTS

NOISE, ROLLS, SUMMONS = '{ do = "noise" }', '{ do = "roll", table = "echo" }', '{ do = "summon" }'


def many(effect):
    return ", ".join([effect] * MAX_EFFECTS)


def arriving(room):
    return feature(f'{{ do = "move", room = "{room}" }}', "arrive", name="slide")


IMP_AGAIN = power('{ do = "summon", monster = "imp" }', "encounter")
LOOPS = {
    "a table that rolls itself": (
        ROLLS,
        {"more": table_of("echo", *[f'text = "Again", effects = [{many(ROLLS)}]'] * 2)},
    ),
    "rooms that move the party to each other": ('{ do = "move", room = "2" }', {"beyond": arriving(2)}),
    "noise that makes noise": (NOISE, {"here": feature(many(NOISE), "noise", name="echo")}),
    "summons that summon": (
        SUMMONS,
        {"here": 'table = "echo"', "more": table_of("echo", *[f'monster = "imp", effects = [{many(SUMMONS)}]'] * 2)},
    ),
    "more groups than an encounter holds": (
        many('{ do = "summon", monster = "imp" }'),
        {"more": monster("imp", IMP_AGAIN)},
    ),
}


@pytest.mark.parametrize("rules", BUILT_IN)
@pytest.mark.parametrize("loop", LOOPS)
def test_a_loop_stops_and_only_the_referee_is_told(rules, loop):
    effects, parts = LOOPS[loop]
    table = lever(effects, rules, **parts)
    told = table.do("use lever")
    assert {entry.secret for entry in notices(told, "effects_cut_short")} == {True}
    assert len(told) < 1000


def test_two_rooms_that_move_the_party_to_each_other_let_it_go():
    table = Scripted(dungeon=two_rooms(here=arriving(2), beyond=arriving(1), door=ARCH))
    assert notices(table.log(), "effects_cut_short")
    assert notices(table.do("go"), "effects_cut_short")
    assert odds("go", crawl=table.crawl).exact


def test_a_face_that_makes_noise_stops():
    table = Scripted(
        "brighter-worlds", house=f"[encounters]\nfaces = [{{ effects = [{NOISE}] }}, {{ effects = [{NOISE}] }}]"
    )
    assert notices(table.do("noise"), "effects_cut_short")


def test_timers_that_start_timers_do_not_grow_without_end():
    again = many(f'{{ do = "timer", effects = [{ROLLS}] }}')
    table = lever(ROLLS, more=table_of("echo", *[f'text = "Tick", effects = [{again}]'] * 2))
    table.do("use lever", "wait 3")
    assert 20 < len(table.view.timers) <= 100


def exactly(table, line):
    chances = odds(line, crawl=table.crawl)
    assert chances.exact
    return {name: chance for name, chance in chances.outcomes.items() if chance}


def test_the_odds_of_a_feature_with_a_chance_and_harm():
    table = Scripted(dungeon=two_rooms(here=feature('{ do = "harm", damage = "2d6" }', more="chance = 2")))
    # Dov has 8 hit points, and 2d6 is 8 or more 15 times in 36.
    assert exactly(table, "Dov: use lever") == {"harmed": Fraction(2, 6), "death": Fraction(2, 6) * Fraction(15, 36)}


def test_the_odds_of_a_row_with_effects():
    rows = [
        'text = "Nothing"',
        f'text = "Grinding", effects = [{OPENS}]',
        f'text = "Both", effects = [{OPENS}, {{ do = "kill" }}]',
    ]
    table = lever(ROLLS, door=VAULT, more=table_of("echo", rows[0], *rows, rows[0]))
    assert exactly(table, "use lever") == {"opened": Fraction(2, 5), "death": Fraction(1, 5)}


def test_the_odds_of_a_wandering_row_with_effects():
    rows = table_of("odd", 'monster = "rat"', f'monster = "rat", effects = [{OPENS}]', 'event = true, text = "Drip"')
    table = Scripted(dungeon=two_rooms(here='table = "odd"', door=VAULT) + rows)
    assert exactly(table, "check") == {"opened": Fraction(1, 6 * 3), "encounter": Fraction(2, 6 * 3)}


@pytest.mark.parametrize(
    ("then", "deaths"),
    [
        ('{ do = "raise", figure = "hp", by = -4 }', Fraction(3, 6)),
        ('{ do = "harm", damage = "4" }', Fraction(3, 6)),
        ('{ do = "heal", amount = "2" }, { do = "harm", damage = "6" }', Fraction(3, 6)),
    ],
)
def test_odds_remember_how_hard_the_first_blow_was(then, deaths):
    table = lever(f'{{ do = "harm", damage = "1d6" }}, {then}')
    assert exactly(table, "Dov: use lever")["death"] == deaths  # A 4, 5 or 6 leaves him too little of his 8.


def test_the_odds_of_a_fight_count_the_blows_that_follow_a_power():
    figures = 'damage = "2"\nfigures = { hp = 1, ac = 40, attack = 40 }'
    imps = monster("imp", power('{ do = "harm", damage = "1d4" }', more="once = true,"), keys=figures)
    table = Scripted(dungeon=two_rooms() + imps, party='[[character]]\nname = "Edda"\nhp = 7\ngear = { torch = 2 }')
    table.do("encounter 2 imps", surprise=6)
    assert exactly(table, "fight")["death"] == Fraction(2, 4)  # Two blows of 2, and a 3 or 4 between them.
