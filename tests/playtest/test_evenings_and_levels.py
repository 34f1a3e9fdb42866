"""An evening, a party's level, several expeditions, and what is counted."""

import pytest
from support.small_dungeons import QUIET, beyond, chain, means, playtest

from tenfoot import Refused, simulate
from tenfoot.playtest.simulation import read_plan

ALWAYS_A_BANDIT = """
[encounters]
every = 3
chance = 6
on = []
loud_every = 0
[tables.wandering]
rows = [{ monster = "bandit" }]
[meeting]
reactions = [{ at_least = 2, stance = "glad", temper = "friendly" }]
"""


def test_an_evening_has_just_its_turns_and_their_checks_and_torches(tmp_path):
    report = playtest(tmp_path, chain(60), "classic", ALWAYS_A_BANDIT, turns=24)
    assert means(report, "turns", "wanderers", "occupants", "fuel", "torches_needed") == [24, 8, 0, 4, 4]


def test_a_walk_of_several_turns_does_not_outlast_the_evening(tmp_path):
    report = playtest(tmp_path, beyond(door='kind = "archway"\nfeet = 2000'), style="hasty", turns=3)
    assert means(report, "turns", "rooms") == [3, 1]


def test_an_evening_counts_the_treasure_in_hand_and_may_be_longer_than_the_style_would_stay(tmp_path):
    dungeon = chain(200).replace('id = "1"', 'id = "1"\nitem = [{ name = "idol", value = 70 }]')
    report = playtest(tmp_path, dungeon, house=f"{QUIET}[light]\ntorch = 99", style="hasty", turns=50, runs=1)
    assert means(report, "turns", "treasure") == [50, 70]


def test_occupants_are_counted_apart_from_wanderers(tmp_path):
    report = playtest(tmp_path, beyond('occupants = { monster = "bandit", temper = "friendly" }'))
    assert means(report, "encounters", "wanderers", "occupants") == [1, 0, 1]


def test_harm_stops_at_death(tmp_path):
    crusher = 'feature = [{ name = "roof", on = "arrive", effects = [{ do = "harm", damage = 500, everyone = true }] }]'
    for rules, health in (("classic", 20 + 10 + 14 + 8), ("dan-rulez", None)):
        report = playtest(tmp_path, beyond(crusher, 'kind = "archway"'), rules, runs=1)
        health = health or sum(one.figures["stamina"] for one in report.plan.variants[0].party)
        assert means(report, "harm", "deaths") == [health, 4]


def test_expeditions_go_on_with_fresh_supplies_until_the_place_is_cleared(tmp_path):
    house = f"{QUIET}[light]\ntorch = 3\nlantern = 3"
    once, twice, often = (playtest(tmp_path, chain(32), house=house, runs=1, expeditions=n) for n in (1, 2, 20))
    assert [means(report, "expeditions", "cleared") for report in (once, twice)] == [[1, 0], [2, 0]]
    assert means(once, "rooms") < means(twice, "rooms")
    assert means(often, "rooms", "cleared", "dark_turns") == [31, 1, 0]
    assert 2 < means(often, "expeditions")[0] < 20


def test_a_hurt_party_comes_back_healed_and_its_treasure_is_not_spent_in_town(tmp_path):
    dart = 'feature = [{ name = "dart", on = "arrive", once = true, effects = [{ do = "harm", damage = 19 }] }]'
    dungeon = (
        chain(5)
        .replace('id = "2"', f'id = "2"\n{dart}')
        .replace('id = "1"', 'id = "1"\nitem = [{ name = "purse", coins = 30 }]')
    )
    report = playtest(tmp_path, dungeon, house=f"{QUIET}[magic]\nspells = {{}}", runs=1, expeditions=5)
    assert means(report, "expeditions", "cleared", "harm", "treasure") == [2, 1, 19, 30]


def lair_on_the_way(number):
    rats = f'occupants = {{ monster = "giant rat", number = "{number}", temper = "unsure" }}'
    return beyond(rats, 'kind = "archway"') + beyond(number=3).replace('from = "1"', 'from = "2"')


def test_it_comes_back_to_fight_monsters_that_were_all_that_stood_in_its_way(tmp_path):
    once, twice = (playtest(tmp_path, lair_on_the_way(5), runs=1, level=9, expeditions=n) for n in (1, 5))
    assert means(once, "fights", "flights", "cleared") == [0, 2, 0]
    assert means(twice, "fights", "expeditions", "cleared") == [1, 2, 1]


def test_a_later_expedition_does_not_keep_walking_into_a_lair_that_it_fled(tmp_path):
    report = playtest(tmp_path, lair_on_the_way(40), runs=1, level=9, expeditions=3)
    assert means(report, "encounters") <= [2 * 3]


def test_it_learns_that_sleepers_who_have_woken_stay_in_their_room(tmp_path):
    alarm = 'feature = [{ name = "gong", effects = [{ do = "wake" }] }]'
    lair = lair_on_the_way(40).replace('temper = "unsure" }', f'temper = "unsure", asleep = true }}\n{alarm}')
    assert means(playtest(tmp_path, lair, runs=1), "flights") == [3]


def test_a_level_is_reached_by_the_rules_own_advancement():
    plan = read_plan("classic", level="1,3..7:4")
    bran, cora = ([variant.party[at].figures for variant in plan.variants] for at in (0, 2))
    # A fighter's d8 averages 4.5, and Constitution 14 adds 1. He is written at level 3, with 2 more attack than usual.
    assert [(one["level"], one["max_hp"], one["hp"], one["attack"]) for one in bran] == [
        (1, 7, 7, 2), (3, 20, 20, 2), (7, 42, 42, 7),
    ]  # fmt: skip
    assert [one["max_slots"] for one in cora] == [0, 2, 8]


def test_a_house_rule_for_advancement_holds_and_a_class_stops_at_its_last_level(tmp_path):
    (house := tmp_path / "house.toml").write_text(
        'extends = "classic"\n[experience.classes.fighter]\nneeds_xp = [1, 2, 3]\n'
        '[sheet.classes.fighter]\nhit_die = "9"'
    )
    bran, ada, *_ = read_plan(house, level=6).variants[0].party
    assert (bran.level, bran.figures["hp"], ada.level) == (4, 30, 6)


def test_a_sweep_of_levels_is_labelled():
    report = simulate(level=range(2, 5), runs=1, turns=1)
    assert [(one.level, one.label) for one in report.results] == [(n, f"level {n}") for n in (2, 3, 4)]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rules": "dan-rulez", "level": 2}, "no levels under dan-rulez"),
        ({"level": "5..2"}, "lower level first"),
        ({"level": "high"}, "such as 3"),
        ({"level": 0}, "from 1 to 40"),
        ({"level": "1..999999999"}, "from 1 to 40"),
        ({"level": "1..40"}, "the limit is 30"),
        ({"turns": 0}, "from 1 to 1,000 turns"),
        ({"expeditions": 51}, "from 1 to 50 expeditions"),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_mend(options, words):
    with pytest.raises(Refused, match=words):
        simulate(runs=1, **options)
