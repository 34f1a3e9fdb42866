"""How the simulated party plays light, talk, and the mechanics that a house-rules file can add."""

import pytest
from support.small_dungeons import HALL, QUIET, beyond, chain, means, playtest

from tenfoot import simulate
from tenfoot.model.monsters import Monster
from tenfoot.model.stat_blocks import read_block
from tenfoot.model.state import MonsterGroup
from tenfoot.playtest.bot.styles import STYLES
from tenfoot.playtest.bot.talkers import can_be_talked_to
from tenfoot.playtest.delve import delve
from tenfoot.rulesets.layers import BUILT_IN
from tenfoot.rulesets.loading import load_rules

ARCH = 'kind = "archway"'


def lines(report):
    journal = delve(report.plan, report.plan.variants[0], 1).journal
    return [record.text for record in journal.records(1, journal.head)]


def lone_fighter(folder, gear):
    path = folder / "party.toml"
    path.write_text(f'[[character]]\nname = "Solo"\nclass = "fighter"\nhp = 20\ngear = {{ {gear} }}')
    return path


def every_third_turn(effects):
    return f'{QUIET}[triggers.it]\non = "turn"\nevery = 3\neffects = [{effects}]\n'


# Light


def test_no_turn_of_a_long_job_is_dark_and_the_dark_never_falls_while_there_is_fuel(tmp_path):
    house = (
        QUIET
        + 'force = { mechanic = "never" }\n[light]\ntorch = 2\n'
        + '[triggers.fear]\non = "dark"\neffects = [{ do = "harm", damage = 1 }]'
    )
    report = playtest(tmp_path, beyond(door="stuck = true\nbash_turns = 5"), house=house, runs=1)
    assert means(report, "rooms", "dark_turns", "harm") == [2, 0, 0]


def test_a_light_with_uses_is_lit_again_and_one_with_no_timer_is_not_reckoned_by_turns(tmp_path):
    house = every_third_turn('{ do = "darken" }') + '[light]\nuntimed = ["torch"]\nuses = { torch = 3 }'
    report = playtest(tmp_path, chain(60), "classic", house, runs=1, turns=17)
    assert means(report, "turns", "dark_turns", "torches", "torches_needed") == [17, 0, 2, 2]


def test_a_party_that_ran_out_lights_a_torch_as_soon_as_it_has_one(tmp_path):
    gift = '[triggers.gift]\nwhen = "dark"\nevery = 2\neffects = [{ do = "give", gear = "9 torches" }]'
    party = lone_fighter(tmp_path, "torch = 1")
    report = playtest(
        tmp_path, beyond(door=f"{ARCH}\nfeet = 240"), house=QUIET + gift, runs=1, party=party, style="greedy"
    )
    assert means(report, "dark_turns", "torches") == [1, 2]


# Talk


@pytest.mark.parametrize("rules", ["old-school", "classic", "dan-rulez"])
def test_it_talks_to_bandits_and_never_to_spiders(tmp_path, rules):
    def talks(monster):
        lair = beyond(f'occupants = {{ monster = "{monster}", temper = "open" }}', ARCH)
        return "talk" in lines(playtest(tmp_path, lair, rules, runs=1))

    assert (talks("bandit"), talks("giant spider")) == (True, False)


@pytest.mark.parametrize(("monster", "bait"), [("wolf", "food"), ("elf", "treasure")])
def test_it_drops_food_for_animals_and_treasure_for_others(tmp_path, monster, bait):
    purse = 'item = [{ name = "purse", coins = 30 }]'
    lair = beyond(f'occupants = {{ monster = "{monster}", number = "30", temper = "attacks" }}', ARCH, purse)
    assert f"flee south dropping {bait}" in lines(playtest(tmp_path, lair, "classic", runs=1))


def test_of_the_stock_monsters_just_the_clever_can_be_talked_to():
    for name, monster in load_rules("classic").monsters.items():
        assert can_be_talked_to(MonsterGroup(name, monster, 1, id=name)) == monster.clever, name


@pytest.mark.parametrize(
    ("name", "talks"),
    [
        ("crab spider", False), ("giant toad", False), ("fire giant", True), ("frog man", True), ("green slime", False),
        ("skeleton warriors", False), ("2d4 goblins riding wolves", True), ("Rats, gnawing a dead dwarf", False),
        ("wolf riders", True), ("Mirabel", True),
    ],
)  # fmt: skip
def test_a_bare_name_is_judged_by_the_first_kind_that_it_names(name, talks):
    assert can_be_talked_to(MonsterGroup(name, Monster(), 1)) == talks


@pytest.mark.parametrize(("attack", "talks"), [("2 x claw (1d4)", False), ("1 x bite or weapon (1d6)", True)])
def test_a_stat_block_of_an_unknown_kind_is_judged_by_its_attacks(attack, talks):
    monster = read_block(f"AC 7 [12], HD 2 (9hp), Att {attack}, MV 60' (20'), ML 7")
    assert can_be_talked_to(MonsterGroup("grue", monster, 1, id="grue")) == talks


def test_a_silent_monster_cannot_be_talked_to_whatever_it_is_called():
    assert not can_be_talked_to(MonsterGroup("clay soldier", Monster(silent=True), 1))


def test_an_author_makes_any_monster_a_talker_by_calling_it_clever():
    assert can_be_talked_to(MonsterGroup("spider", Monster(clever=True), 1, id="spider"))


# Choices, timers, rests, paces and costs

WAYS = """{ do = "choose", text = "Weary.", ways = [
    { name = "Press on", effects = [{ do = "harm", damage = 1 }] },
    { name = "Eat", effects = [{ do = "hunger", everyone = true }] },
    { name = "Halt", effects = [{ do = "rest" }] }] }"""


def chosen(report):
    return [line.removeprefix("choose ") for line in lines(report) if line.startswith("choose ")]


def test_of_several_ways_it_eats_while_it_has_food_and_then_rests(tmp_path):
    report = playtest(tmp_path, chain(60), "classic", every_third_turn(WAYS), runs=1, turns=15)
    meals = sum(one.gear["provision"] for one in report.plan.variants[0].party) // 4
    assert chosen(report)[: meals + 1] == ["Eat"] * meals + ["Halt"]
    assert means(report, "harm") == [0]


def test_a_party_that_is_hurt_chooses_to_rest(tmp_path):
    dart = 'id = "1"\nfeature = [{ name = "dart", effects = [{ do = "harm", damage = 1 }] }]'
    assert chosen(
        playtest(tmp_path, chain(60).replace('id = "1"', dart), "classic", every_third_turn(WAYS), runs=1, turns=4)
    ) == ["Halt"]


@pytest.mark.parametrize("turns", [1, 2])
def test_it_rests_on_the_turn_when_a_timer_would_hurt_it_unless_it_is_hasty(tmp_path, turns):
    harm = '{ do = "harm", damage = 1 }'
    timer = f'{{ do = "timer", name = "ache", turns = {turns}, unless = "resting", effects = [{harm}] }}'
    report = playtest(
        tmp_path, chain(90), "minimal", every_third_turn(timer), runs=1, turns=12, style=["careful", "hasty"]
    )
    assert (means(report, "harm"), means(report, "harm", result=1)) == ([0], [3])


def test_it_does_not_rest_against_a_fatigue_that_rest_cannot_ease(tmp_path):
    house = every_third_turn('{ do = "tire" }') + "[rest]\nevery = 0\neases_fatigue = false"
    report = playtest(tmp_path, chain(6), "classic", house, runs=1)
    assert means(report, "cleared", "fatigue") == [1, 1]
    assert not any(line.startswith("rest") for line in lines(report))


@pytest.mark.parametrize(
    ("gear", "rests"), [("torch = 12, provision = 1", True), ("torch = 12", False), ("torch = 5, provision = 1", False)]
)
def test_a_long_rest_is_taken_only_with_the_food_and_the_light_for_it(tmp_path, gear, rests):
    party = lone_fighter(tmp_path, gear)
    dart = HALL.format('feature = [{ name = "dart", effects = [{ do = "harm", damage = 10 }] }]')
    report = playtest(
        tmp_path, dart, "real-time", f"{QUIET}[encounters.during.resting]\nevery = 0", runs=1, party=party
    )
    assert ("rest" in lines(report), means(report, "turns")[0] > 48) == (rests, rests)
    assert means(report, "dark_turns") == [0]


def test_a_careful_party_takes_the_pace_that_finds_traps(tmp_path):
    paces = "[movement.paces.striding]\nsprings_traps = true\n[movement.paces.creeping]\nfinds_traps = true"
    pit = chain(4).replace('id = "2"', 'id = "2"\ntrap = [{ name = "pit", effect = { damage = "1" } }]')
    report = playtest(tmp_path, pit, "classic", QUIET + paces, runs=1, style=["careful", "greedy"])
    assert lines(report)[0] == "pace creeping"
    assert means(report, "traps_fired") == [0] < means(report, "traps_fired", result=1)


@pytest.mark.parametrize(("cost", "rooms"), [(1, 2), (9, 1)])
def test_it_breaks_a_door_down_only_if_someone_can_bear_the_cost(tmp_path, cost, rooms):
    house = f'{QUIET}force = {{ mechanic = "never" }}\nbash_costs = {{ stamina = {cost} }}'
    report = playtest(tmp_path, beyond(door='stuck = true\nmaterial = "iron"'), "dan-rulez", house, runs=1)
    assert means(report, "rooms", "deaths") == [rooms, 0]


@pytest.mark.parametrize("rules", BUILT_IN)
def test_no_party_gets_stuck_under_any_game(rules):
    for result in simulate(rules, style=list(STYLES), runs=1, expeditions=2).results:
        assert result.endings["stuck"] == 0
        assert result.metrics["rooms"].mean > 2


# What a report says of them


def test_a_report_says_that_a_changed_action_was_never_taken(tmp_path):
    (tmp_path / "forage.toml").write_text('extends = "classic"\n[actions.forage]\neffects = [{ do = "noise" }]')
    report = simulate(["classic", tmp_path / "forage.toml"], runs=1, turns=2)
    assert report.warnings()[-1].endswith('own actions, so these figures say nothing of "forage".')
    assert "own actions" not in " ".join(simulate(tmp_path / "forage.toml", runs=1, turns=2).warnings())
